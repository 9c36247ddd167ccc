#include <ringvp/transform.h>

#include <stddef.h>

#include <ringvp/design.h>
#include <ringvp/multiplier.h>

#include "drivers/driver.h"
#include "schemes/secrets.h"
#include "schemes/switched.h"

enum { N = 256, Q16 = 3329, Q32 = 8380417 };
enum { RESULT, LEFT, RIGHT, SLOTS };

// How the polynomials of one ring get into a slot, as residues, and out again.
struct format {
  uint32_t q, bytes;
  void (*load)(volatile void* slot, const void* polynomial);
  void (*store)(void* polynomial, const volatile void* slot);
};

// For x below 2^32 / q, the low half of x ceil(2^32 / q) is the remainder over q.
static void load16(volatile void* slot, const void* polynomial) {
  // The barriers keep GCC from multiplying by long chains of shifts.
  const uint32_t q = value_barrier(Q16), fraction = value_barrier(UINT32_MAX / Q16 + 1);
  const uint32_t bias = value_barrier(10 * Q16);
#pragma GCC unroll 16
  for (int i = 0; i < N; ++i) {
    const uint32_t positive = (uint32_t)((const int16_t*)polynomial)[i] + bias;
    ((volatile uint16_t*)slot)[i] = (uint64_t)(positive * fraction) * q >> 32;
  }
}

static void store16(void* polynomial, const volatile void* slot) {
  if ((uintptr_t)polynomial % 4 == 0) return ringvp_copy_words(polynomial, slot, N / 2);
  for (int i = 0; i < N; ++i) ((int16_t*)polynomial)[i] = ((const volatile int16_t*)slot)[i];
}

// q is 2^23 - 8191, so taking q times the rounded x / 2^23 away leaves less than 2^22 + 2^21.
static void load32(volatile void* slot, const void* polynomial) {
#pragma GCC unroll 16
  for (int i = 0; i < N; ++i) {
    const int32_t x = ((const int32_t*)polynomial)[i];
    const uint32_t multiple = (uint32_t)(((x >> 22) + 1) >> 1) * Q32;
    ((volatile int32_t*)slot)[i] = add_q_if_negative((int32_t)((uint32_t)x - multiple), Q32);
  }
}

static void store32(void* polynomial, const volatile void* slot) {
  ringvp_copy_words(polynomial, slot, N);
}

static const struct format format16 = {Q16, N * sizeof(int16_t), load16, store16};
static const struct format format32 = {Q32, N * sizeof(int32_t), load32, store32};

static enum ringvp_result finish(enum ringvp_result started) {
  RINGVP_TRY(started);
  return ringvp_wait(RINGVP_BLOCK_MULTIPLIER, RINGVP_FOREVER);
}

// The result is the sum of `count` operations, on the polynomials of `a` and, if it is there, `b`.
struct request {
  enum ringvp_multiplier_command command;
  void* result;
  const void *a, *b;
  unsigned count;
};

static enum ringvp_result compute(const struct format* format, const struct request* request) {
  struct ringvp_product product = {.w = RESULT, .d = LEFT, .b = RIGHT, .u = RESULT};
  for (unsigned i = 0; i < request->count; ++i) {
    format->load(slot_address(LEFT), (const char*)request->a + i * format->bytes);
    if (request->b) format->load(slot_address(RIGHT), (const char*)request->b + i * format->bytes);
    RINGVP_TRY(finish(ringvp_multiplier_start(request->command, product)));
    product.options = RINGVP_MULTIPLIER_OPTIONS_ADD_U;
  }
  format->store(request->result, slot_address(RESULT));
  return RINGVP_OK;
}

static enum ringvp_result compute_and_erase(const struct format* format,
                                            const struct request* request) {
  RINGVP_TRY(ringvp_ready(RINGVP_BLOCK_MULTIPLIER));
  const enum ringvp_result result = compute(format, request);
  const enum ringvp_result erasure = finish(ringvp_multiplier_start_erase((1u << SLOTS) - 1));
  return result != RINGVP_OK ? result : erasure;
}

static enum ringvp_result serve(const struct format* format, struct request request) {
  const struct ringvp_design* design = ringvp_design();
  if (!ringvp_has(RINGVP_BLOCK_MULTIPLIER)) return RINGVP_ABSENT;
  if (design->scheme == RINGVP_SCHEME_RING_LWE || design->q != format->q) return RINGVP_UNSUPPORTED;
  if (request.count == 0) return RINGVP_BAD_OPERAND;
  return SWITCHED(compute_and_erase(format, &request));
}

static enum ringvp_result in_place(const struct format* format,
                                   enum ringvp_multiplier_command command, void* polynomial) {
  return serve(format, (struct request){command, polynomial, polynomial, NULL, 1});
}

enum ringvp_result ringvp_transform_forward16(int16_t polynomial[256]) {
  return in_place(&format16, RINGVP_MULTIPLIER_COMMAND_TRANSFORM, polynomial);
}

enum ringvp_result ringvp_transform_inverse16(int16_t polynomial[256]) {
  return in_place(&format16, RINGVP_MULTIPLIER_COMMAND_INVERSE, polynomial);
}

enum ringvp_result ringvp_transform_multiply16(int16_t sum[256], const int16_t* a, const int16_t* b,
                                               unsigned count) {
  return serve(&format16,
               (struct request){RINGVP_MULTIPLIER_COMMAND_BASE_MULTIPLY, sum, a, b, count});
}

enum ringvp_result ringvp_transform_forward32(int32_t polynomial[256]) {
  return in_place(&format32, RINGVP_MULTIPLIER_COMMAND_TRANSFORM, polynomial);
}

enum ringvp_result ringvp_transform_inverse32(int32_t polynomial[256]) {
  return in_place(&format32, RINGVP_MULTIPLIER_COMMAND_INVERSE, polynomial);
}

enum ringvp_result ringvp_transform_multiply32(int32_t sum[256], const int32_t* a, const int32_t* b,
                                               unsigned count) {
  return serve(&format32,
               (struct request){RINGVP_MULTIPLIER_COMMAND_BASE_MULTIPLY, sum, a, b, count});
}
