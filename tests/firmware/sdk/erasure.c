// Makes one call of a scheme, and then writes all that the chip still holds to files. The operands
// come from the files a to d, and lie on the heap, which is left out.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <ringvp/design.h>
#include <ringvp/keccak.h>
#include <ringvp/lwe.h>
#include <ringvp/ml_kem.h>
#include <ringvp/polyram.h>
#include <ringvp/sampler.h>

enum { OPERAND_BYTES = 4096, PAINT = 0x5a5a5a5a };

extern uint32_t __data_start[], __bss_end[];

static void save(const char* path, const void* data, size_t size) {
  const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0644);
  if (write(file, data, size) != (ssize_t)size) exit(3);
  close(file);
}

static void* load(const char* path) {
  void* data = calloc(OPERAND_BYTES, 1);
  const int file = open(path, O_RDONLY);
  if (file >= 0 && read(file, data, OPERAND_BYTES) >= 0) close(file);
  return data;
}

static void save_blocks(void) {
  const struct ringvp_design* design = ringvp_design();
  const unsigned count = design->wide_slots + design->small_slots;
  uint16_t* values = calloc(count * design->n + 1, sizeof *values);
  for (unsigned i = 0; i < count; ++i) {
    const unsigned slot = i < design->wide_slots ? i : RINGVP_SMALL(i - design->wide_slots);
    (void)ringvp_polyram_read(slot, values + i * design->n);
  }
  save("slots", values, count * design->n * sizeof *values);

  uint32_t state[RINGVP_KECCAK_WORDS] = {0};
  (void)ringvp_keccak_squeeze(state, RINGVP_KECCAK_WORDS);
  save("keccak", state, sizeof state);

  enum { PACKED_BYTES = 256 * 12 / 8 };
  uint32_t* packed = calloc(3, PACKED_BYTES);
  for (unsigned i = 0; i < 3 * PACKED_BYTES / 4 && ringvp_has(RINGVP_BLOCK_PACKER); ++i) {
    const uintptr_t slot = RINGVP_POLYRAM_BASE + RINGVP_BYTES(i % 3) * 0x800;
    packed[i] = ((const volatile uint32_t*)slot)[i / 3];
  }
  save("packed", packed, 3 * PACKED_BYTES);

  // The stream cannot be read, but the sampler shows what it would make of it.
  if (design->scheme != RINGVP_SCHEME_ML_KEM || !ringvp_has(RINGVP_BLOCK_SAMPLER)) return;
  RINGVP_SAMPLER->target = 0;
  RINGVP_SAMPLER->eta = 3;
  RINGVP_SAMPLER->command = RINGVP_SAMPLER_COMMAND_STREAM_BINOMIAL;
  (void)ringvp_wait(RINGVP_BLOCK_SAMPLER, RINGVP_FOREVER);
  (void)ringvp_polyram_read(0, values);
  save("stream", values, design->n * sizeof *values);
}

static __attribute__((noinline)) enum ringvp_result call(const char* name, void* a, void* b,
                                                         void* c, void* d) {
  switch (name[0]) {
    case 'k':
      return ringvp_ml_kem_keygen(a, b, c);
    case 'e':
      return ringvp_ml_kem_encapsulate(a, b, c, d);
    case 'd':
      return ringvp_ml_kem_decapsulate(a, b, c);
    default:
      RINGVP_TRY(ringvp_lwe_keygen(a, b));
      RINGVP_TRY(ringvp_lwe_encrypt(a, c, d));
      RINGVP_TRY(ringvp_lwe_decrypt(b, d, c));
      return name[0] == 'l' ? ringvp_lwe_erase() : RINGVP_OK;
  }
}

// The first argument is keygen, encapsulate, decapsulate, lwe or unerased-lwe.
int main(int argc, char** argv) {
  if (argc != 2 || (ringvp_ml_kem_init() != RINGVP_OK && ringvp_lwe_init() != RINGVP_OK)) return 2;
  void *a = load("a"), *b = load("b"), *c = load("c"), *d = load("d");
  uint32_t* top;
  __asm__ volatile("mv %0, sp" : "=r"(top));
  const size_t words = top - __data_start;
  volatile uint32_t* copy = calloc(words, sizeof *copy);

  // Neither loop may call a function, which would use the stack.
  for (volatile uint32_t* word = __bss_end; word < top; ++word) *word = PAINT;
  const enum ringvp_result result = call(argv[1], a, b, c, d);
  for (size_t i = 0; i < words; ++i) copy[i] = ((volatile uint32_t*)__data_start)[i];

  const size_t data_words = __bss_end - __data_start;
  save("data", (const void*)copy, data_words * sizeof *copy);
  save("stack", (const void*)(copy + data_words), (words - data_words) * sizeof *copy);
  save("b", b, OPERAND_BYTES);
  save("c", c, OPERAND_BYTES);
  save_blocks();
  puts(ringvp_result_text(result));
  return 0;
}
