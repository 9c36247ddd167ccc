// The bundled program's verbs, and how they fail.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <ringvp/region.h>
#include <ringvp/result.h>

struct verb {
  const char* name;  // empty for the default run, null at the end of a table
  const char* usage;
  int least, most;                // arguments
  void (*run)(char** arguments);  // They end with a null pointer.
};

extern const struct verb lwe_verbs[], ml_kem_verbs[], ml_dsa_verbs[];

// Ends the program with status 2: the input is bad.
_Noreturn void refuse(const char* format, ...) __attribute__((format(printf, 1, 2)));

// Ends the program with status 1: the chip did something wrong.
_Noreturn void fail(const char* format, ...) __attribute__((format(printf, 1, 2)));

// Fails unless the result is RINGVP_OK.
void require(enum ringvp_result result, const char* operation);

// Zeroed memory, which lasts until the program ends.
void* allocate(size_t bytes);

struct option {
  const char* name;    // null at the end of a table
  const char** value;  // It is set if the option is given: for a flag, to the name.
  bool is_flag;
};

// Takes `NAME VALUE` and `NAME=VALUE` out of a verb's arguments, and gives how many are left.
int take_options(char** arguments, const struct option* options, const char* usage);

// The COUNT of a verb: at least 1.
uint32_t parse_count(const char* text);

// Runs an operation in a region of that name.
static inline enum ringvp_result measure(const char* region, enum ringvp_result (*run)(void)) {
  ringvp_region_begin(region);
  const enum ringvp_result result = run();
  ringvp_region_end(region);
  return result;
}
