// What C++ needs of a runtime, since the toolchain may have no libstdc++. A program's own
// definitions take their places.
#include <stdio.h>
#include <stdlib.h>

#define REPLACEABLE(symbol) __asm__(symbol) __attribute__((weak))

void* ringvp_new(size_t size) REPLACEABLE("_Znwj");
void* ringvp_new_array(size_t size) REPLACEABLE("_Znaj");
void ringvp_delete(void* memory) REPLACEABLE("_ZdlPv");
void ringvp_delete_array(void* memory) REPLACEABLE("_ZdaPv");
void ringvp_delete_sized(void* memory, size_t size) REPLACEABLE("_ZdlPvj");
void ringvp_delete_sized_array(void* memory, size_t size) REPLACEABLE("_ZdaPvj");
void ringvp_pure_virtual(void) REPLACEABLE("__cxa_pure_virtual");

static _Noreturn void fail(const char* message) {
  fputs(message, stderr);
  _Exit(EXIT_FAILURE);
}

// Without exceptions, `new` has no way to tell its caller.
void* ringvp_new(size_t size) {
  void* const memory = malloc(size == 0 ? 1 : size);
  if (!memory) fail("new: out of memory\n");
  return memory;
}

void* ringvp_new_array(size_t size) { return ringvp_new(size); }
void ringvp_delete(void* memory) { free(memory); }
void ringvp_delete_array(void* memory) { ringvp_delete(memory); }

void ringvp_delete_sized(void* memory, size_t size) {
  (void)size;
  ringvp_delete(memory);
}

void ringvp_delete_sized_array(void* memory, size_t size) {
  (void)size;
  ringvp_delete_array(memory);
}

void ringvp_pure_virtual(void) { fail("a pure virtual function was called\n"); }
