// Regions: the parts of a run that ringvp measures, traces and captures.
//
// The markers are HINT instructions, which do nothing on QEMU or on silicon. A name is at most 64
// bytes long. Regions may nest or overlap.
#pragma once

#include <stddef.h>

// ringvp_attach takes this one's address. Where nothing does, an optimiser knows it for a constant.
static char ringvp_attaching_file;

// A source file that attaches data is taken for the harness of a leakage test. What that has left
// in the scratch registers and on the buses would toggle inside a region, so 17 cycles clear it
// first.
static inline __attribute__((always_inline)) void ringvp_region_begin(const char* name) {
  if (!__builtin_constant_p(ringvp_attaching_file)) {
    __asm__ volatile(
        "lb t0, 0(%0)\n"
        ".irp scratch, t0,t1,t2,t3,t4,t5,t6,a0,a1,a2,a3,a4,a5,a6,a7\n"
        "li \\scratch, 0\n"
        ".endr"
        :
        : "r"(name)
        : "t0", "t1", "t2", "t3", "t4", "t5", "t6", "a0", "a1", "a2", "a3", "a4", "a5", "a6", "a7",
          "memory");
  }
  __asm__ volatile("slti x0, %0, 0x521" : : "r"(name) : "memory");
}

static inline __attribute__((always_inline)) void ringvp_region_end(const char* name) {
  __asm__ volatile("slti x0, %0, 0x522" : : "r"(name) : "memory");
}

// Stores `size` bytes, as they are now, with the present execution of an open region.
static inline __attribute__((always_inline)) void ringvp_attach(const char* region,
                                                                const char* name, const void* data,
                                                                size_t size) {
  const struct {
    const char* region;
    const char* name;
    const void* data;
    size_t size;
  } attachment = {region, name, data, size};
  __asm__ volatile("slti x0, %0, 0x523"
                   :
                   : "r"(&attachment), "X"(&ringvp_attaching_file)
                   : "memory");
}
