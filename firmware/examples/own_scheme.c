// A scheme that ringvp does not know, as three command lists: encryption from Ring-LWR, in which
// rounding takes the place of most noise. It is an example, and not a scheme to rely on.
//
//   keygen   b = round(a s)
//   encrypt  u = round(a r), v = round(b r + m q/2)
//   decrypt  m = round(v - u s)
//
// Run it with --set controller.lists=true, on any design with n = 256 and a q of 13 to 16 bits.
#include <stdio.h>
#include <string.h>

#include <ringvp/list.h>
#include <ringvp/lwe.h>
#include <ringvp/random.h>
#include <ringvp/region.h>

enum { SEED_BYTES = 32, ETA = 2, B_BITS = 10, V_BITS = 4 };
// A polynomial of 256 fields takes 32 bytes for each bit.
enum { B_BYTES = 32 * B_BITS, V_BYTES = 32 * V_BITS };

enum { A, S, B, RESULT, ADDEND, IN = RINGVP_BYTES(0), OUT = RINGVP_BYTES(1) };  // slots
enum { PUBLIC, SEED, CIPHERTEXT, MESSAGE };                                     // buffers

#define DRAW_A                                                                 \
  RINGVP_ABSORB(RINGVP_RATE_SHAKE128, RINGVP_IN_BUFFER(PUBLIC, 0), SEED_BYTES, \
                RINGVP_SUFFIX_SHAKE),                                          \
      RINGVP_SAMPLE(SPONGE_UNIFORM, A, 16)
#define DRAW_S                                                                                     \
  RINGVP_ABSORB(RINGVP_RATE_SHAKE256, RINGVP_IN_BUFFER(SEED, 0), SEED_BYTES, RINGVP_SUFFIX_SHAKE), \
      RINGVP_SAMPLE(SPONGE_BINOMIAL, S, ETA)
#define TIMES_S(w, d, options) RINGVP_MULTIPLY(MULTIPLY, w, d, S, ADDEND, 0, options)
#define LOAD(slot, from, bits)                           \
  RINGVP_COPY(RINGVP_IN_SLOT(IN, 0), from, 32 * (bits)), \
      RINGVP_UNPACK(slot, IN, RINGVP_PACKER_FORMAT_SCALED, bits, 0)
#define ROUND(to, slot, bits)                                   \
  RINGVP_PACK(OUT, slot, RINGVP_PACKER_FORMAT_SCALED, bits, 0), \
      RINGVP_COPY(to, RINGVP_IN_SLOT(OUT, 0), 32 * (bits))

static const struct ringvp_step keygen[] = {
    DRAW_A,
    DRAW_S,
    TIMES_S(RESULT, A, 0),
    ROUND(RINGVP_IN_BUFFER(PUBLIC, SEED_BYTES), RESULT, B_BITS),
};

// The packer loads b and m during the first product, and rounds u during the second.
static const struct ringvp_step encrypt[] = {
    DRAW_A,
    DRAW_S,
    TIMES_S(RESULT, A, 0),
    LOAD(B, RINGVP_IN_BUFFER(PUBLIC, SEED_BYTES), B_BITS),
    LOAD(ADDEND, RINGVP_IN_BUFFER(MESSAGE, 0), 1),
    TIMES_S(ADDEND, B, RINGVP_MULTIPLIER_OPTIONS_ADD_U),
    ROUND(RINGVP_IN_BUFFER(CIPHERTEXT, 0), RESULT, B_BITS),
    ROUND(RINGVP_IN_BUFFER(CIPHERTEXT, B_BYTES), ADDEND, V_BITS),
};

static const struct ringvp_step decrypt[] = {
    DRAW_S,
    LOAD(B, RINGVP_IN_BUFFER(CIPHERTEXT, 0), B_BITS),
    LOAD(ADDEND, RINGVP_IN_BUFFER(CIPHERTEXT, B_BYTES), V_BITS),
    TIMES_S(RESULT, B, RINGVP_MULTIPLIER_OPTIONS_NEGATE | RINGVP_MULTIPLIER_OPTIONS_ADD_U),
    ROUND(RINGVP_IN_BUFFER(MESSAGE, 0), RESULT, 1),
};

static _Alignas(4) uint8_t public_key[SEED_BYTES + B_BYTES], secret_key[SEED_BYTES],
    coins[SEED_BYTES], ciphertext[B_BYTES + V_BYTES], message[32], decrypted[32];

static enum ringvp_result run(const char* region, const struct ringvp_step* steps, size_t bytes,
                              const uint8_t* seed, uint8_t* text, unsigned result) {
  const struct ringvp_buffer buffers[] = {
      [PUBLIC] = {public_key, sizeof public_key, result == PUBLIC},
      [SEED] = {seed, SEED_BYTES, false},
      [CIPHERTEXT] = {ciphertext, sizeof ciphertext, result == CIPHERTEXT},
      [MESSAGE] = {text, sizeof message, result == MESSAGE}};
  ringvp_region_begin(region);
  const enum ringvp_result outcome = ringvp_list_run(steps, bytes / sizeof *steps, buffers, 4);
  ringvp_region_end(region);
  return outcome;
}

static enum ringvp_result round_trip(void) {
  ringvp_random(public_key, SEED_BYTES);
  ringvp_random(secret_key, sizeof secret_key);
  ringvp_random(coins, sizeof coins);
  ringvp_random(message, sizeof message);
  RINGVP_TRY(run("keygen", keygen, sizeof keygen, secret_key, message, PUBLIC));
  RINGVP_TRY(run("encrypt", encrypt, sizeof encrypt, coins, message, CIPHERTEXT));
  RINGVP_TRY(run("decrypt", decrypt, sizeof decrypt, secret_key, decrypted, MESSAGE));
  // The design's own scheme knows how to erase its blocks.
  RINGVP_TRY(ringvp_lwe_init());
  return ringvp_lwe_erase();
}

int main(void) {
  const enum ringvp_result result = round_trip();
  if (result != RINGVP_OK) {
    fprintf(stderr, "%s\n", ringvp_result_text(result));
    return 1;
  }
  const bool came_back = memcmp(message, decrypted, sizeof message) == 0;
  puts(came_back ? "the message came back" : "the message is wrong");
  return !came_back;
}
