#include "program/statistics.h"

#include <stdio.h>

#include <ringvp/design.h>

#include "program/output.h"
#include "program/verb.h"
#include "schemes/lwe/modular.h"

// The program's printf is the small one, which has no long long.
static void print_count(const char* label, unsigned long long count) {
  enum { BILLION = 1000000000 };
  const unsigned long low = count % BILLION;
  const unsigned long high = count / BILLION;
  high == 0 ? printf("%s%lu", label, low) : printf("%s%lu%09lu", label, high, low);
}

void write_noise(char** arguments, size_t (*draw)(uint16_t* values)) {
  const struct ringvp_design* design = ringvp_design();
  const uint32_t count = parse_count(arguments[0]);
  struct output* output = open_output(arguments[1]);
  uint16_t* values = allocate(design->n * sizeof *values);
  unsigned long long samples = 0;
  unsigned long long trials = 0;
  while (samples < count) {
    trials += draw(values);
    for (uint32_t i = 0; i < design->n && samples + i < count; ++i) {
      put_number(output, centre(values[i], (int32_t)design->q));
      put_character(output, '\n');
    }
    samples += design->n;
  }
  commit_outputs();
  if (design->scheme != RINGVP_SCHEME_ML_KEM &&
      (design->noise == RINGVP_NOISE_REJECTION || design->noise == RINGVP_NOISE_DEVROYE)) {
    print_count("samples=", samples);
    print_count(" trials=", trials);
    putchar('\n');
  }
}

void count_errors(char** arguments, size_t bits, unsigned (*round_trip)(void)) {
  const unsigned long long messages = parse_count(arguments[0]);
  unsigned long long errors = 0;
  unsigned long long failed = 0;
  for (uint32_t i = 0; i < messages; ++i) {
    const unsigned wrong = round_trip();
    errors += wrong;
    failed += wrong != 0;
  }
  print_count("bits=", messages * bits);
  print_count(" errors=", errors);
  print_count(" messages=", messages);
  print_count(" failed=", failed);
  putchar('\n');
}

unsigned differing_bits(const uint8_t* a, const uint8_t* b, size_t bytes) {
  unsigned count = 0;
  for (size_t i = 0; i < bytes; ++i) {
    for (unsigned difference = a[i] ^ b[i]; difference != 0; difference &= difference - 1) ++count;
  }
  return count;
}
