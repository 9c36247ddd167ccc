// ML-KEM as command lists. Seeds, messages and shared keys stay in a byte slot, so no secret passes
// through RAM but the caller's own.
#include <string.h>

#include "schemes/lists/builder.h"
#include "schemes/lists/by_controller.h"
#include "schemes/ml_kem/partition.h"

enum { POLYNOMIAL_BYTES = 4 * POLYNOMIAL_WORDS };
enum { ETA2 = 2, KEY_BITS = 12 };

// The slots. Factors and sums alternate, so that the next is made while the last is in use.
enum { FACTOR = 0, SUM = 2, ADDEND = 4, MESSAGE = 5, VECTOR = 6 };

// The notes. Each hash finds its input, and leaves its output, in neighbours.
enum {
  M = RINGVP_IN_SLOT(NOTES, 0),
  KEY_HASH = M + SEED_BYTES,
  SHARED_KEY = KEY_HASH + SEED_BYTES,
  COINS = SHARED_KEY + SEED_BYTES,
  RHO = COINS + SEED_BYTES,
  SIGMA = RHO + SEED_BYTES,
  REJECTION = SIGMA + SEED_BYTES,
};

// The buffers. The key of a decapsulation is the secret one.
enum { SEED, PUBLIC_KEY, SECRET_KEY };
enum { KEY, CIPHERTEXT, RESULT, RANDOMNESS };

static struct built_list keygen_list, encapsulation_list, decapsulation_list;
static struct ml_kem_parameters p;
static struct ml_kem_layout at;

static void draw_noise(unsigned slot, unsigned eta, uint32_t seed, unsigned nonce) {
  ADD(RINGVP_ABSORB(RINGVP_RATE_SHAKE256, seed, SEED_BYTES, nonce | RINGVP_SUFFIX_SHAKE << 8));
  ADD(RINGVP_SAMPLE(SPONGE_BINOMIAL, slot, eta));
}

static void draw_factor(unsigned slot, unsigned first, unsigned second) {
  ADD(RINGVP_ABSORB(RINGVP_RATE_SHAKE128, RHO, SEED_BYTES,
                    first | second << 8 | RINGVP_SUFFIX_SHAKE << 16));
  ADD(RINGVP_SAMPLE(SPONGE_UNIFORM, slot, KEY_BITS));
}

static void load(unsigned slot, uint32_t from, enum ringvp_packer_format format, unsigned bits) {
  ADD(RINGVP_COPY(RINGVP_IN_SLOT(ARRIVING, 0), from, 32 * bits));
  ADD(RINGVP_UNPACK(slot, ARRIVING, format, bits, 0));
}

static void store(uint32_t to, unsigned bits) {
  ADD(RINGVP_COPY(to, RINGVP_IN_SLOT(LEAVING, 0), 32 * bits));
}

static void multiply(unsigned sum, unsigned factor, unsigned column, bool adds) {
  ADD(RINGVP_MULTIPLY(BASE_MULTIPLY, sum, factor, VECTOR + column, sum, 0,
                      adds ? RINGVP_MULTIPLIER_OPTIONS_ADD_U : 0));
}

static void hash_key(uint32_t key, uint32_t to) {
  ADD(RINGVP_ABSORB(RINGVP_RATE_SHA3_256, key, 4 * at.key_words, RINGVP_SUFFIX_SHA3));
  ADD(RINGVP_SQUEEZE(to, SEED_BYTES));
}

static void store_key(unsigned slot, uint32_t to) {
  ADD(RINGVP_PACK(LEAVING, slot, RINGVP_PACKER_FORMAT_PLAIN, KEY_BITS, 0));
  store(to, KEY_BITS);
}

static void store_public_row(unsigned i) {
  store_key(SUM + i % 2, RINGVP_IN_BUFFER(PUBLIC_KEY, i * POLYNOMIAL_BYTES));
  store(RINGVP_IN_BUFFER(SECRET_KEY, 4 * at.key + i * POLYNOMIAL_BYTES), KEY_BITS);
}

// What is finished is packed while the sampler works on the next row.
static __attribute__((cold)) void write_keygen(void) {
  ADD(RINGVP_ABSORB(RINGVP_RATE_SHA3_512, RINGVP_IN_BUFFER(SEED, 0), SEED_BYTES,
                    p.k | RINGVP_SUFFIX_SHA3 << 8));
  ADD(RINGVP_SQUEEZE(RHO, 2 * SEED_BYTES));
  ringvp_mark_entry();
  for (unsigned i = 0; i < p.k; ++i) {
    draw_noise(VECTOR + i, p.eta1, SIGMA, i);
    ADD(RINGVP_TRANSFORM(VECTOR + i));
  }
  for (unsigned i = 0; i < p.k; ++i) {
    const unsigned sum = SUM + i % 2;
    draw_noise(sum, p.eta1, SIGMA, p.k + i);
    if (i > 0) store_public_row(i - 1);
    ADD(RINGVP_TRANSFORM(sum));
    for (unsigned j = 0; j < p.k; ++j) {
      draw_factor(FACTOR + j % 2, j, i);
      if (j == 0) store_key(VECTOR + i, RINGVP_IN_BUFFER(SECRET_KEY, i * POLYNOMIAL_BYTES));
      multiply(sum, FACTOR + j % 2, j, true);
    }
  }
  const unsigned vector_bytes = p.k * POLYNOMIAL_BYTES;
  ADD(RINGVP_COPY(RINGVP_IN_BUFFER(PUBLIC_KEY, vector_bytes), RHO, SEED_BYTES));
  ADD(RINGVP_COPY(RINGVP_IN_BUFFER(SECRET_KEY, 4 * at.key + vector_bytes), RHO, SEED_BYTES));
  ADD(RINGVP_COPY(RINGVP_IN_BUFFER(SECRET_KEY, 4 * at.z), RINGVP_IN_BUFFER(SEED, SEED_BYTES),
                  SEED_BYTES));
  store_public_row(p.k - 1);
  ringvp_add_erasure();
  hash_key(RINGVP_IN_BUFFER(PUBLIC_KEY, 0), RINGVP_IN_BUFFER(SECRET_KEY, 4 * at.hash));
  ADD(RINGVP_ERASE_KECCAK);
}

// The last of the k + 1 rows of a ciphertext is v.
static unsigned bits_of_row(unsigned i) { return i < p.k ? p.du : p.dv; }

static uint32_t place_of_row(unsigned i) { return RINGVP_IN_BUFFER(CIPHERTEXT, i * 32 * p.du); }

static void compress_row(unsigned i) {
  ADD(RINGVP_PACK(LEAVING, SUM + i % 2, RINGVP_PACKER_FORMAT_SCALED, bits_of_row(i), 0));
}

static void store_row(unsigned i) { store(place_of_row(i), bits_of_row(i)); }

static void compare_row(unsigned i) {
  ADD(RINGVP_COPY(RINGVP_IN_SLOT(ARRIVING, 0), place_of_row(i), 32 * bits_of_row(i)));
  ADD(RINGVP_COMPARE(LEAVING, ARRIVING, 8 * bits_of_row(i)));
}

// G, and K-PKE.Encrypt of M. A row is compressed and delivered while the next is made.
static void encrypt(uint32_t key, enum ringvp_packer_format key_format, void (*deliver)(unsigned)) {
  ADD(RINGVP_ABSORB(RINGVP_RATE_SHA3_512, M, 2 * SEED_BYTES, RINGVP_SUFFIX_SHA3));
  ADD(RINGVP_SQUEEZE(SHARED_KEY, 2 * SEED_BYTES));
  ADD(RINGVP_COPY(RHO, key + p.k * POLYNOMIAL_BYTES, SEED_BYTES));
  for (unsigned i = 0; i < p.k; ++i) {
    draw_noise(VECTOR + i, p.eta1, COINS, i);
    if (i == 0) ADD(RINGVP_UNPACK(MESSAGE, NOTES, RINGVP_PACKER_FORMAT_SCALED, 1, 0));
    ADD(RINGVP_TRANSFORM(VECTOR + i));
  }
  for (unsigned i = 0; i <= p.k; ++i) {
    const unsigned sum = SUM + i % 2;
    for (unsigned j = 0; j < p.k; ++j) {
      const unsigned factor = FACTOR + j % 2;
      i < p.k ? draw_factor(factor, i, j)
              : load(factor, key + j * POLYNOMIAL_BYTES, key_format, KEY_BITS);
      if (i > 0 && j == 1) deliver(i - 1);
      if (j + 1 == p.k && i == p.k) draw_noise(ADDEND, ETA2, COINS, p.k + i);
      multiply(sum, factor, j, j > 0);
      if (i > 0 && j == 0) compress_row(i - 1);
    }
    if (i < p.k) draw_noise(ADDEND, ETA2, COINS, p.k + i);
    ADD(RINGVP_MULTIPLY(
        INVERSE, sum, sum, 0, ADDEND, MESSAGE,
        RINGVP_MULTIPLIER_OPTIONS_ADD_U | (i == p.k ? RINGVP_MULTIPLIER_OPTIONS_ADD_V : 0)));
  }
  compress_row(p.k);
  deliver(p.k);
}

// Unpacking the key exactly is the modulus check.
static __attribute__((cold)) void write_encapsulation(void) {
  ADD(RINGVP_COPY(M, RINGVP_IN_BUFFER(RANDOMNESS, 0), SEED_BYTES));
  hash_key(RINGVP_IN_BUFFER(KEY, 0), KEY_HASH);
  encrypt(RINGVP_IN_BUFFER(KEY, 0), RINGVP_PACKER_FORMAT_EXACT, store_row);
  ringvp_add_skip();
  ADD(RINGVP_COPY(RINGVP_IN_BUFFER(RESULT, 0), SHARED_KEY, SEED_BYTES));
  ringvp_land_skips();
  ringvp_add_erasure();
}

// The packer's flag first holds the hash check, and then whether the ciphertext is rejected. That
// only steers a selection, and is cleared before the CPU can see it.
static __attribute__((cold)) void write_decapsulation(void) {
  const uint32_t public_key = RINGVP_IN_BUFFER(KEY, 4 * at.key);
  hash_key(public_key, RINGVP_IN_SLOT(LEAVING, 0));
  ADD(RINGVP_COPY(RINGVP_IN_SLOT(ARRIVING, 0), RINGVP_IN_BUFFER(KEY, 4 * at.hash), SEED_BYTES));
  ADD(RINGVP_COMPARE(LEAVING, ARRIVING, SEED_WORDS));
  ADD(RINGVP_COPY(KEY_HASH, RINGVP_IN_BUFFER(KEY, 4 * at.hash), SEED_BYTES));
  ringvp_add_skip();

  for (unsigned i = 0; i < p.k; ++i) {
    load(VECTOR + i, place_of_row(i), RINGVP_PACKER_FORMAT_SCALED, p.du);
    ADD(RINGVP_TRANSFORM(VECTOR + i));
  }
  for (unsigned j = 0; j < p.k; ++j) {
    load(FACTOR + j % 2, RINGVP_IN_BUFFER(KEY, j * POLYNOMIAL_BYTES), RINGVP_PACKER_FORMAT_PLAIN,
         KEY_BITS);
    multiply(SUM, FACTOR + j % 2, j, j > 0);
  }
  load(ADDEND, place_of_row(p.k), RINGVP_PACKER_FORMAT_SCALED, p.dv);
  ADD(RINGVP_MULTIPLY(INVERSE, SUM, SUM, 0, ADDEND, 0,
                      RINGVP_MULTIPLIER_OPTIONS_NEGATE | RINGVP_MULTIPLIER_OPTIONS_ADD_U));
  ADD(RINGVP_ABSORB(RINGVP_RATE_SHAKE256, RINGVP_IN_BUFFER(KEY, 4 * at.z), SEED_BYTES, 0));
  ADD(RINGVP_ABSORB(0, RINGVP_IN_BUFFER(CIPHERTEXT, 0), RINGVP_THE_REST, RINGVP_SUFFIX_SHAKE));
  ADD(RINGVP_SQUEEZE(REJECTION, SEED_BYTES));
  ADD(RINGVP_PACK(NOTES, SUM, RINGVP_PACKER_FORMAT_SCALED, 1, 0));

  encrypt(public_key, RINGVP_PACKER_FORMAT_PLAIN, compare_row);
  ADD(RINGVP_COPY(RINGVP_IN_SLOT(LEAVING, 0), SHARED_KEY, SEED_BYTES));
  ADD(RINGVP_COPY(RINGVP_IN_SLOT(ARRIVING, 0), REJECTION, SEED_BYTES));
  ADD(RINGVP_CONVERT(SELECT, NOTES, LEAVING, ARRIVING, 0, 0, SEED_WORDS));
  ADD(RINGVP_SET(RINGVP_BLOCK_PACKER, offsetof(struct ringvp_packer_registers, failed), 0));
  ADD(RINGVP_COPY(RINGVP_IN_BUFFER(RESULT, 0), M, SEED_BYTES));
  ringvp_land_skips();
  ringvp_add_erasure();
}

enum ringvp_result ringvp_ml_kem_build_lists(void) {
  p = ringvp_ml_kem_parameters();
  at = ringvp_ml_kem_layout();
  RINGVP_TRY(ringvp_build_list(&keygen_list, write_keygen));
  RINGVP_TRY(ringvp_build_list(&encapsulation_list, write_encapsulation));
  return ringvp_build_list(&decapsulation_list, write_decapsulation);
}

static inline __attribute__((always_inline)) enum ringvp_result run(
    const struct built_list* list, unsigned first, const struct ringvp_buffer* buffers,
    size_t count) {
  RINGVP_TRY(start_list(list->steps + first, list->length - first, buffers, count));
  return erased(ringvp_await_list());
}

static inline __attribute__((always_inline)) enum ringvp_result run_keygen(unsigned first,
                                                                           const uint32_t* seed,
                                                                           uint32_t* public_key,
                                                                           uint32_t* secret_key) {
  const struct ringvp_buffer buffers[] = {[SEED] = {seed, 2 * SEED_BYTES, false},
                                          [PUBLIC_KEY] = {public_key, 4 * at.key_words, true},
                                          [SECRET_KEY] = {secret_key, 4 * at.end, true}};
  return run(&keygen_list, first, buffers, 3);
}

static enum ringvp_result keygen(const uint32_t* seed, uint32_t* public_key, uint32_t* secret_key) {
  return run_keygen(0, seed, public_key, secret_key);
}

// From its entry on, the list reads only the seed's second half.
static enum ringvp_result keygen_from(const uint32_t* rho, const uint32_t* sigma, const uint32_t* z,
                                      uint32_t* public_key, uint32_t* secret_key) {
  static const struct ringvp_step steps[] = {
      RINGVP_COPY(RHO, RINGVP_IN_BUFFER(0, 0), SEED_BYTES),
      RINGVP_COPY(SIGMA, RINGVP_IN_BUFFER(1, 0), SEED_BYTES)};
  const struct ringvp_buffer buffers[] = {{rho, SEED_BYTES, false}, {sigma, SEED_BYTES, false}};
  RINGVP_TRY(ringvp_list_run(steps, 2, buffers, 2));
  return run_keygen(keygen_list.entry, z - SEED_WORDS, public_key, secret_key);
}

static enum ringvp_result encapsulate(const uint32_t* key, const uint32_t* message,
                                      uint32_t* ciphertext, uint32_t* shared_key) {
  const struct ringvp_buffer buffers[] = {
      [KEY] = {key, 4 * at.key_words, false},
      [CIPHERTEXT] = {ciphertext, 4 * at.ciphertext_words, true},
      [RESULT] = {shared_key, SEED_BYTES, true},
      [RANDOMNESS] = {message, SEED_BYTES, false}};
  const enum ringvp_result result = run(&encapsulation_list, 0, buffers, 4);
  if (result != RINGVP_CHECK_FAILED) return result;
  memset(ciphertext, 0, 4 * at.ciphertext_words);
  return RINGVP_INVALID_KEY;
}

static enum ringvp_result decapsulate(const uint32_t* key, const uint32_t* ciphertext,
                                      uint32_t* shared_key) {
  const struct ringvp_buffer buffers[] = {
      [KEY] = {key, 4 * at.end, false},
      [CIPHERTEXT] = {ciphertext, 4 * at.ciphertext_words, false},
      [RESULT] = {shared_key, SEED_BYTES, true}};
  const enum ringvp_result result = run(&decapsulation_list, 0, buffers, 3);
  return result == RINGVP_CHECK_FAILED ? RINGVP_INVALID_KEY : result;
}

const struct ml_kem_partition ringvp_ml_kem_listed = {keygen, keygen_from, encapsulate,
                                                      decapsulate};
