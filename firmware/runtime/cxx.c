// What C++ needs of a runtime, since the toolchain may have no libstdc++. A program's own
// definitions take their places.
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

#define REPLACEABLE(symbol) __asm__(symbol) __attribute__((weak))

void* ringvp_new(size_t size) REPLACEABLE("_Znwj");
void* ringvp_new_array(size_t size) REPLACEABLE("_Znaj");
void* ringvp_new_aligned(size_t size, size_t alignment) REPLACEABLE("_ZnwjSt11align_val_t");
void* ringvp_new_aligned_array(size_t size, size_t alignment) REPLACEABLE("_ZnajSt11align_val_t");
void ringvp_delete(void* memory) REPLACEABLE("_ZdlPv");
void ringvp_pure_virtual(void) REPLACEABLE("__cxa_pure_virtual");

// The other forms of `delete` also get a size or an alignment, which they do not need.
#define DELETE_AS(name, symbol, function)      \
  void name(void* memory) REPLACEABLE(symbol); \
  void name(void* memory) { function(memory); }
DELETE_AS(ringvp_delete_array, "_ZdaPv", ringvp_delete)
DELETE_AS(ringvp_delete_sized, "_ZdlPvj", ringvp_delete)
DELETE_AS(ringvp_delete_sized_array, "_ZdaPvj", ringvp_delete_array)
DELETE_AS(ringvp_delete_aligned, "_ZdlPvSt11align_val_t", free)
DELETE_AS(ringvp_delete_aligned_array, "_ZdaPvSt11align_val_t", ringvp_delete_aligned)
DELETE_AS(ringvp_delete_sized_aligned, "_ZdlPvjSt11align_val_t", ringvp_delete_aligned)
DELETE_AS(ringvp_delete_sized_aligned_array, "_ZdaPvjSt11align_val_t", ringvp_delete_aligned_array)

static _Noreturn void fail(const char* message) {
  fputs(message, stderr);
  _Exit(EXIT_FAILURE);
}

// Without exceptions, `new` has no way to tell its caller.
static void* or_fail(void* memory) {
  if (!memory) fail("new: out of memory\n");
  return memory;
}

void* ringvp_new(size_t size) { return or_fail(malloc(size == 0 ? 1 : size)); }
void* ringvp_new_array(size_t size) { return ringvp_new(size); }

void* ringvp_new_aligned(size_t size, size_t alignment) {
  return or_fail(memalign(alignment, size == 0 ? 1 : size));
}

void* ringvp_new_aligned_array(size_t size, size_t alignment) {
  return ringvp_new_aligned(size, alignment);
}

void ringvp_delete(void* memory) { free(memory); }
void ringvp_pure_virtual(void) { fail("a pure virtual function was called\n"); }
