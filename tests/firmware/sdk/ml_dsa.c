// Checks of ML-DSA's calls that the bundled program's verbs cannot make. The argument names one.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <ringvp/block.h>
#include <ringvp/design.h>
#include <ringvp/ml_dsa.h>
#include <ringvp/random.h>
#include <ringvp/region.h>

#define CHECK(condition) \
  if (!(condition)) printf("line %d: %s\n", __LINE__, #condition)

enum { STACK_WORDS = 4096, PAINT = 0x5a5a5a5a };

extern uint32_t __data_start[];

static uint8_t *seed, *public_key, *secret_key, *signature;

static void keygen(void) { CHECK(ringvp_ml_dsa_keygen(seed, public_key, secret_key) == RINGVP_OK); }

static void sign(void) {
  CHECK(ringvp_ml_dsa_sign(secret_key, NULL, 0, NULL, 0, seed, signature) == RINGVP_OK);
}

static void verify(void) {
  CHECK(ringvp_ml_dsa_verify(public_key, NULL, 0, NULL, 0, signature) == RINGVP_OK);
}

static void print_unaligned_signatures(void) {
  _Alignas(4) uint8_t text[256];
  for (unsigned i = 0; i < sizeof text; ++i) text[i] = i;
  keygen();
  for (unsigned at = 0; at < 4; ++at) {
    const uint8_t *message = text + at, *context = text + 3 - at;
    CHECK(ringvp_ml_dsa_sign(secret_key, message, 205, context, at, NULL, signature) == RINGVP_OK);
    CHECK(ringvp_ml_dsa_verify(public_key, message, 205, context, at, signature) == RINGVP_OK);
    for (size_t i = 0; i < ringvp_ml_dsa_sizes().signature; ++i) printf("%02x", signature[i]);
    putchar('\n');
  }
}

static void check_results(void) {
  const enum ringvp_result bad = RINGVP_BAD_OPERAND;
  CHECK(ringvp_ml_dsa_keygen(signature + 1, public_key, secret_key) == bad);
  CHECK(ringvp_ml_dsa_sign(secret_key, NULL, 0, NULL, 0, NULL, signature + 2) == bad);
  CHECK(ringvp_ml_dsa_sign(secret_key, NULL, 0, public_key, 256, NULL, signature) == bad);
  CHECK(ringvp_ml_dsa_verify(public_key + 3, NULL, 0, NULL, 0, signature) == bad);
  CHECK(ringvp_ml_dsa_verify(public_key, NULL, 0, public_key, 256, signature) == bad);
  CHECK(ringvp_ml_dsa_verify(public_key, NULL, 0, NULL, 0, signature) == RINGVP_INVALID_SIGNATURE);
}

// Key generation may end by hashing the public key, which leaves a state that anyone can work out.
static bool keccak_holds_no_secret(void) {
  if (!ringvp_has(RINGVP_BLOCK_KECCAK)) return true;
  const uint32_t* tr = (const uint32_t*)(secret_key + 64);
  bool is_zero = true, holds_tr = true;
  for (unsigned i = 0; i < 50; ++i) is_zero &= RINGVP_KECCAK->state[i] == 0;
  for (unsigned i = 0; i < 16; ++i) holds_tr &= RINGVP_KECCAK->state[i] == tr[i];
  return is_zero || holds_tr;
}

static bool slots_are_zero(void) {
  bool are_zero = true;
  for (unsigned slot = 0; slot < ringvp_design()->wide_slots; ++slot) {
    const volatile uint32_t* words = (const volatile uint32_t*)(RINGVP_POLYRAM_BASE + 0x800 * slot);
    for (unsigned i = 0; i < 256; ++i) are_zero &= words[i] == 0;
  }
  return are_zero;
}

// A CPU that only drives the blocks may leave addresses behind, and counts of rounds and steps.
static bool is_bookkeeping(uint32_t word) {
  const bool is_address = word >> 20 == (uintptr_t)__data_start >> 20;
  return ringvp_design()->partition != RINGVP_PARTITION_SOFTWARE &&
         (is_address || (word & 0xfc00fc00) == 0);
}

// Runs the operation with one secret and then another. Whatever then differs in RAM below `end` has
// come from a secret.
static void check_erasure(void (*operation)(void), const uint32_t* end) {
  const size_t words = end - __data_start;
  volatile uint32_t* copies = malloc(2 * words * sizeof *copies);
  for (unsigned turn = 0; turn < 2; ++turn) {
    memset(seed, (int)turn + 1, 32);
    if (operation != keygen) keygen();
    operation();
    for (size_t i = 0; i < words; ++i) copies[turn * words + i] = __data_start[i];
    CHECK(keccak_holds_no_secret());
    CHECK(slots_are_zero());
  }
  // The frames at the top of the stack hold this function's own counters.
  const uint32_t* own = __builtin_frame_address(0);
  for (size_t i = 0; i < words; ++i) {
    const uint32_t* word = __data_start + i;
    if (copies[i] == copies[words + i] || (word >= own - 48 && word < own)) continue;
    if (is_bookkeeping(copies[i]) && is_bookkeeping(copies[words + i])) continue;
    printf("%p differs\n", (const void*)word);
  }
}

// Signs for ever with fresh s1, s2 and t0, and all else alike. So each execution has the same
// challenges, and the flow check can follow it past their sampling.
static void sign_with_one_challenge(void) {
  for (;;) {
    ringvp_random(seed, 32);
    keygen();
    memset(secret_key, 0, 128);
    memset(seed, 0, 32);
    ringvp_region_begin("sign");
    sign();
    ringvp_region_end("sign");
  }
}

static __attribute__((noinline)) void print_stack_depth(void (*operation)(void)) {
  volatile uint32_t* top;
  __asm__ volatile("mv %0, sp" : "=r"(top));
  for (int i = 1; i <= STACK_WORDS; ++i) top[-i] = PAINT;
  operation();
  int depth = STACK_WORDS;
  while (top[-depth] == PAINT) --depth;
  printf("%d\n", 4 * depth);
}

int main(int argc, char** argv) {
  CHECK(ringvp_ml_dsa_keygen(NULL, NULL, NULL) == RINGVP_UNSUPPORTED);
  if (argc != 2 || ringvp_ml_dsa_init() != RINGVP_OK) return 2;
  // The operands lie above all that the scheme has.
  const uint32_t* end = sbrk(0);
  const struct ringvp_ml_dsa_sizes sizes = ringvp_ml_dsa_sizes();
  seed = calloc(32, 1);
  public_key = calloc(sizes.public_key, 1);
  secret_key = calloc(sizes.secret_key, 1);
  signature = calloc(sizes.signature, 1);
  if (strcmp(argv[1], "unaligned") == 0) {
    print_unaligned_signatures();
  } else if (strcmp(argv[1], "results") == 0) {
    check_results();
  } else if (strcmp(argv[1], "erasure") == 0) {
    check_erasure(keygen, end);
    check_erasure(sign, end);
  } else if (strcmp(argv[1], "challenge") == 0) {
    sign_with_one_challenge();
  } else if (strcmp(argv[1], "stack") == 0) {
    print_stack_depth(keygen);
    print_stack_depth(sign);
    print_stack_depth(verify);
  } else {
    return 2;
  }
  return 0;
}
