// ML-DSA as command lists, which the controller runs, or the CPU in the assisted partition.
//
// The matrix is made a column at a time, so only the k sums of its rows need slots. Signing keeps
// nothing between two rounds but its seeds: it unpacks the key, and draws the mask, when it needs
// to.
#include <string.h>

#include "schemes/lists/builder.h"
#include "schemes/ml_dsa/partition.h"

enum { SEED_BYTES = 32, DIGEST_BYTES = 64, T1_BITS = 10, CANDIDATE_BITS = 24 };

// The slots. The first four serve the matrix, and then the products with the challenge.
enum { FACTOR = 0, VECTOR = 2, DRAWN = 3, SUM = 4 };
enum { OPERAND = 0, ADDEND = 1, CHALLENGE = 2, PRODUCT = 3 };

// The notes. Key generation has rho' in the place of mu, and K in that of the mask's seed.
enum {
  HINTS = RINGVP_IN_SLOT(NOTES, 0),
  RHO = HINTS + 96,
  MU = RHO + SEED_BYTES,
  MASK_SEED = MU + DIGEST_BYTES,
  COMMITMENT = MASK_SEED + DIGEST_BYTES,
};

// The buffers.
enum { SEED, PUBLIC_KEY, SECRET_KEY };
enum { KEY, SIGNATURE, MESSAGE, RND = MESSAGE + MESSAGE_PARTS, NONCES };

// Where the parts of a secret key start, and how long things are, in bytes.
enum { K_AT = SEED_BYTES, TR_AT = 2 * SEED_BYTES, S1_AT = TR_AT + DIGEST_BYTES };
static struct {
  unsigned s2, t0, secret_key, public_key, hints, signature;
} at;

static const struct ml_dsa_parameters* p;
static struct built_list keygen_list, signing_list, verification_list;

// Polynomial i of a packed vector.
static uint32_t nth(unsigned buffer, unsigned first, unsigned i, unsigned bits) {
  return RINGVP_IN_BUFFER(buffer, first + i * 32 * bits);
}

static void hash(uint32_t from, unsigned size, uint32_t tail) {
  ADD(RINGVP_ABSORB(RINGVP_RATE_SHAKE256, from, size, tail));
}

static void hash_more(uint32_t from, unsigned size, uint32_t tail) {
  ADD(RINGVP_ABSORB(0, from, size, tail));
}

static void finish_hash(uint32_t to, unsigned size) {
  hash_more(0, 0, RINGVP_SUFFIX_SHAKE);
  ADD(RINGVP_SQUEEZE(to, size));
}

static void hash_message(uint32_t tr) {
  hash(tr, DIGEST_BYTES, 0);
  for (unsigned i = 0; i < MESSAGE_PARTS; ++i)
    hash_more(RINGVP_IN_BUFFER(MESSAGE + i, 0), RINGVP_THE_REST, 0);
  finish_hash(MU, DIGEST_BYTES);
}

static void load(unsigned slot, uint32_t from, enum ringvp_packer_format format, unsigned bits,
                 unsigned offset) {
  ADD(RINGVP_COPY(RINGVP_IN_SLOT(ARRIVING, 0), from, 32 * bits));
  ADD(RINGVP_UNPACK(slot, ARRIVING, format, bits, offset));
}

static void store(uint32_t to, unsigned bytes, unsigned bits) {
  ADD(RINGVP_COPY(to, RINGVP_IN_SLOT(bytes, 0), 32 * bits));
}

static void inverse(unsigned w, unsigned d, unsigned u, unsigned options) {
  ADD(RINGVP_MULTIPLY(INVERSE, w, d, 0, u, 0, options));
}

// Adds column j of the matrix times DRAWN to the sums. `meanwhile` overlaps the second entry, by
// when the transform is done with DRAWN.
static void multiply_column(unsigned j, void (*meanwhile)(unsigned j)) {
  ADD(RINGVP_MULTIPLY(TRANSFORM, VECTOR, DRAWN, 0, 0, 0, 0));
  for (unsigned i = 0; i < p->k; ++i) {
    ADD(RINGVP_ABSORB(RINGVP_RATE_SHAKE128, RHO, SEED_BYTES,
                      j | i << 8 | RINGVP_SUFFIX_SHAKE << 16));
    ADD(RINGVP_SAMPLE(SPONGE_UNIFORM, FACTOR + i % 2, CANDIDATE_BITS));
    if (i == 1 && meanwhile) meanwhile(j);
    ADD(RINGVP_MULTIPLY(BASE_MULTIPLY, SUM + i, FACTOR + i % 2, VECTOR, SUM + i, 0,
                        j > 0 ? RINGVP_MULTIPLIER_OPTIONS_ADD_U : 0));
  }
}

static void draw_secret(unsigned slot, unsigned nonce) {
  hash(MU, DIGEST_BYTES, nonce | RINGVP_SUFFIX_SHAKE << 16);
  ADD(RINGVP_SAMPLE(SPONGE_BOUNDED, slot, p->eta));
}

static void store_s1(unsigned j) {
  ADD(RINGVP_PACK(LEAVING, DRAWN, RINGVP_PACKER_FORMAT_OFFSET, p->eta_bits, p->eta));
  store(nth(SECRET_KEY, S1_AT, j, p->eta_bits), LEAVING, p->eta_bits);
}

static void store_key_row(unsigned i) {
  ADD(RINGVP_PACK(LEAVING, i % SUM, RINGVP_PACKER_FORMAT_OFFSET, p->eta_bits, p->eta));
  ADD(RINGVP_PACK(ARRIVING, SUM + i, RINGVP_PACKER_FORMAT_LOW, DROPPED_BITS, 0));
  store(nth(SECRET_KEY, at.s2, i, p->eta_bits), LEAVING, p->eta_bits);
  ADD(RINGVP_PACK(LEAVING, SUM + i, RINGVP_PACKER_FORMAT_HIGH, T1_BITS, 0));
  store(nth(SECRET_KEY, at.t0, i, DROPPED_BITS), ARRIVING, DROPPED_BITS);
  store(nth(PUBLIC_KEY, SEED_BYTES, i, T1_BITS), LEAVING, T1_BITS);
}

static __attribute__((cold)) void write_keygen(void) {
  hash(RINGVP_IN_BUFFER(SEED, 0), SEED_BYTES, p->k | p->l << 8 | RINGVP_SUFFIX_SHAKE << 16);
  ADD(RINGVP_SQUEEZE(RHO, 2 * SEED_BYTES + DIGEST_BYTES));
  ADD(RINGVP_COPY(RINGVP_IN_BUFFER(PUBLIC_KEY, 0), RHO, SEED_BYTES));
  ADD(RINGVP_COPY(RINGVP_IN_BUFFER(SECRET_KEY, 0), RHO, SEED_BYTES));
  ADD(RINGVP_COPY(RINGVP_IN_BUFFER(SECRET_KEY, K_AT), MASK_SEED, SEED_BYTES));
  for (unsigned j = 0; j < p->l; ++j) {
    draw_secret(DRAWN, j);
    multiply_column(j, store_s1);
  }
  // Three rows are under way at once, and s2 takes the slots below the sums in turn.
  draw_secret(0, p->l);
  for (unsigned i = 0; i < p->k; ++i) {
    if (i + 1 < p->k) draw_secret((i + 1) % SUM, p->l + i + 1);
    inverse(SUM + i, SUM + i, i % SUM, RINGVP_MULTIPLIER_OPTIONS_ADD_U);
    if (i > 0) store_key_row(i - 1);
  }
  store_key_row(p->k - 1);
  ringvp_add_erasure();
  hash(RINGVP_IN_BUFFER(PUBLIC_KEY, 0), RINGVP_THE_REST, RINGVP_SUFFIX_SHAKE);
  ADD(RINGVP_SQUEEZE(RINGVP_IN_BUFFER(SECRET_KEY, TR_AT), DIGEST_BYTES));
}

static void draw_mask(unsigned slot, unsigned j) {
  hash(MASK_SEED, DIGEST_BYTES, 0);
  hash_more(RINGVP_IN_BUFFER(NONCES, 2 * j), 2, RINGVP_SUFFIX_SHAKE);
  ADD(RINGVP_SAMPLE(SPONGE_MASK, slot, p->z_bits));
}

static void draw_challenge(uint32_t commitment) {
  hash(commitment, p->challenge_bytes, RINGVP_SUFFIX_SHAKE);
  ADD(RINGVP_SAMPLE(SPONGE_CHALLENGE, CHALLENGE, p->tau));
  ADD(RINGVP_TRANSFORM(CHALLENGE));
}

static void hash_high_part(unsigned slot) {
  ADD(RINGVP_PACK(LEAVING, slot, RINGVP_PACKER_FORMAT_PLAIN, p->w1_bits, 0));
  hash_more(RINGVP_IN_SLOT(LEAVING, 0), 32 * p->w1_bits, 0);
}

static void transform_operand(uint32_t from, enum ringvp_packer_format format, unsigned bits) {
  load(OPERAND, from, format, bits, p->eta);
  ADD(RINGVP_TRANSFORM(OPERAND));
}

static void multiply_by_challenge(void) {
  ADD(RINGVP_MULTIPLY(BASE_MULTIPLY, PRODUCT, OPERAND, CHALLENGE, 0, 0, 0));
}

// No polynomial of z that fails its check leaves the blocks.
static void release_z(void) {
  ADD(RINGVP_CHECK(PRODUCT, p->gamma1 - p->beta));
  ringvp_add_skip();
  ADD(RINGVP_PACK(LEAVING, PRODUCT, RINGVP_PACKER_FORMAT_OFFSET, p->z_bits, p->gamma1));
}

static void store_z(unsigned j) {
  store(nth(SIGNATURE, p->challenge_bytes, j, p->z_bits), LEAVING, p->z_bits);
}

static void make_hints(unsigned i) {
  ADD(RINGVP_CONVERT(MAKE_HINTS, NOTES, SUM + i, ADDEND, 0, p->w1_bits, p->gamma2 - p->beta));
}

// The sums become w, and the commitment is the hash of its high parts.
static void write_commitment(void) {
  for (unsigned j = 0; j < p->l; ++j) {
    draw_mask(DRAWN, j);
    multiply_column(j, NULL);
  }
  inverse(SUM, SUM, 0, 0);
  hash(MU, DIGEST_BYTES, 0);
  for (unsigned i = 0; i < p->k; ++i) {
    if (i + 1 < p->k) inverse(SUM + i + 1, SUM + i + 1, 0, 0);
    ADD(RINGVP_CONVERT(DECOMPOSE, PRODUCT, SUM + i, SUM + i, 0, p->w1_bits, 0));
    hash_high_part(PRODUCT);
  }
  finish_hash(COMMITMENT, p->challenge_bytes);
}

// A round starts at the entry, and a rejection skips to the end with the packer's flag set. Each
// result is checked while the next operand is transformed.
static __attribute__((cold)) void write_signing(void) {
  ADD(RINGVP_COPY(RHO, RINGVP_IN_BUFFER(KEY, 0), SEED_BYTES));
  hash_message(RINGVP_IN_BUFFER(KEY, TR_AT));
  hash(RINGVP_IN_BUFFER(KEY, K_AT), SEED_BYTES, 0);
  hash_more(RINGVP_IN_BUFFER(RND, 0), SEED_BYTES, 0);
  hash_more(MU, DIGEST_BYTES, 0);
  finish_hash(MASK_SEED, DIGEST_BYTES);

  ringvp_mark_entry();
  write_commitment();
  draw_challenge(COMMITMENT);
  for (unsigned j = 0; j < p->l; ++j) {
    transform_operand(nth(KEY, S1_AT, j, p->eta_bits), RINGVP_PACKER_FORMAT_OFFSET, p->eta_bits);
    draw_mask(ADDEND, j);
    if (j > 0) release_z();
    multiply_by_challenge();
    inverse(PRODUCT, PRODUCT, ADDEND, RINGVP_MULTIPLIER_OPTIONS_ADD_U);
    if (j > 0) store_z(j - 1);
  }
  ADD(RINGVP_CONVERT(START_HINTS, NOTES, NOTES, NOTES, 0, 0, p->omega));
  for (unsigned i = 0; i < p->k; ++i) {
    transform_operand(nth(KEY, at.s2, i, p->eta_bits), RINGVP_PACKER_FORMAT_OFFSET, p->eta_bits);
    i == 0 ? release_z() : make_hints(i - 1);
    multiply_by_challenge();
    inverse(SUM + i, PRODUCT, SUM + i,
            RINGVP_MULTIPLIER_OPTIONS_NEGATE | RINGVP_MULTIPLIER_OPTIONS_ADD_U);
    i == 0 ? store_z(p->l - 1) : ringvp_add_skip();
    transform_operand(nth(KEY, at.t0, i, DROPPED_BITS), RINGVP_PACKER_FORMAT_LOW, DROPPED_BITS);
    multiply_by_challenge();
    inverse(ADDEND, PRODUCT, 0, 0);
  }
  make_hints(p->k - 1);
  ringvp_add_skip();
  ADD(RINGVP_CONVERT(PAD_HINTS, NOTES, NOTES, NOTES, 0, 0, 0));
  ADD(RINGVP_COPY(RINGVP_IN_BUFFER(SIGNATURE, 0), COMMITMENT, p->challenge_bytes));
  ADD(RINGVP_COPY(RINGVP_IN_BUFFER(SIGNATURE, at.hints), HINTS, p->omega + p->k));
  ringvp_add_erasure();
  ringvp_land_skips();
}

static void use_hints(unsigned i) {
  ADD(RINGVP_CONVERT(USE_HINTS, SUM + i, SUM + i, NOTES, 0, p->w1_bits, 0));
}

// The next polynomial of z is fetched while the column before it is worked on.
static void fetch_z(unsigned j) {
  load(DRAWN, nth(SIGNATURE, p->challenge_bytes, j, p->z_bits), RINGVP_PACKER_FORMAT_OFFSET,
       p->z_bits, p->gamma1);
}

static void fetch_next_z(unsigned j) {
  if (j + 1 < p->l) fetch_z(j + 1);
}

// The flag gathers all that can be wrong with a signature.
static __attribute__((cold)) void write_verification(void) {
  fetch_z(0);
  hash(RINGVP_IN_BUFFER(KEY, 0), RINGVP_THE_REST, RINGVP_SUFFIX_SHAKE);
  ADD(RINGVP_SQUEEZE(MASK_SEED, DIGEST_BYTES));
  hash_message(MASK_SEED);
  ADD(RINGVP_COPY(RHO, RINGVP_IN_BUFFER(KEY, 0), SEED_BYTES));
  ADD(RINGVP_COPY(HINTS, RINGVP_IN_BUFFER(SIGNATURE, at.hints), RINGVP_THE_REST));
  for (unsigned j = 0; j < p->l; ++j) {
    ADD(RINGVP_CHECK(DRAWN, p->gamma1 - p->beta));
    multiply_column(j, fetch_next_z);
  }

  draw_challenge(RINGVP_IN_BUFFER(SIGNATURE, 0));
  ADD(RINGVP_CONVERT(START_HINTS, NOTES, NOTES, NOTES, 0, 0, p->omega));
  hash(MU, DIGEST_BYTES, 0);
  for (unsigned i = 0; i < p->k; ++i) {
    transform_operand(nth(KEY, SEED_BYTES, i, T1_BITS), RINGVP_PACKER_FORMAT_HIGH, T1_BITS);
    if (i > 0) use_hints(i - 1);
    ADD(RINGVP_MULTIPLY(BASE_MULTIPLY, SUM + i, OPERAND, CHALLENGE, SUM + i, 0,
                        RINGVP_MULTIPLIER_OPTIONS_NEGATE | RINGVP_MULTIPLIER_OPTIONS_ADD_U));
    inverse(SUM + i, SUM + i, 0, 0);
    if (i > 0) hash_high_part(SUM + i - 1);
  }
  use_hints(p->k - 1);
  hash_high_part(SUM + p->k - 1);
  ADD(RINGVP_CONVERT(CHECK_PADDING, NOTES, NOTES, NOTES, 0, 0, 0));
  finish_hash(RINGVP_IN_SLOT(LEAVING, 0), p->challenge_bytes);
  ADD(RINGVP_COPY(RINGVP_IN_SLOT(ARRIVING, 0), RINGVP_IN_BUFFER(SIGNATURE, 0), p->challenge_bytes));
  ADD(RINGVP_COMPARE(LEAVING, ARRIVING, p->challenge_bytes / 4));
}

enum ringvp_result ringvp_ml_dsa_build_lists(void) {
  p = ringvp_ml_dsa_parameters();
  at.s2 = S1_AT + 32 * p->l * p->eta_bits;
  at.t0 = at.s2 + 32 * p->k * p->eta_bits;
  at.secret_key = at.t0 + 32 * p->k * DROPPED_BITS;
  at.public_key = SEED_BYTES + 32 * p->k * T1_BITS;
  at.hints = p->challenge_bytes + 32 * p->l * p->z_bits;
  at.signature = at.hints + p->omega + p->k;
  RINGVP_TRY(ringvp_build_list(&keygen_list, write_keygen));
  RINGVP_TRY(ringvp_build_list(&signing_list, write_signing));
  return ringvp_build_list(&verification_list, write_verification);
}

static enum ringvp_result run(const struct built_list* list, unsigned first,
                              const struct ringvp_buffer* buffers, size_t count) {
  return erased(ringvp_list_run(list->steps + first, list->length - first, buffers, count));
}

static enum ringvp_result keygen(const uint8_t* seed, uint8_t* public_key, uint8_t* secret_key) {
  const struct ringvp_buffer buffers[] = {[SEED] = {seed, SEED_BYTES, false},
                                          [PUBLIC_KEY] = {public_key, at.public_key, true},
                                          [SECRET_KEY] = {secret_key, at.secret_key, true}};
  return run(&keygen_list, 0, buffers, 3);
}

#define PART(i) [MESSAGE + (i)] = {message->parts[i].bytes, message->parts[i].size, false}

static enum ringvp_result sign(const uint8_t* secret_key, const struct ml_dsa_message* message,
                               const uint8_t* rnd, uint8_t* signature) {
  uint16_t nonces[MAX_COLUMNS];
  const struct ringvp_buffer buffers[] = {[KEY] = {secret_key, at.secret_key, false},
                                          [SIGNATURE] = {signature, at.signature, true},
                                          PART(0),
                                          PART(1),
                                          PART(2),
                                          [RND] = {rnd, SEED_BYTES, false},
                                          [NONCES] = {nonces, sizeof nonces, false}};
  for (unsigned round = 0; round < MAX_ROUNDS; ++round) {
    for (unsigned j = 0; j < p->l; ++j) nonces[j] = round * p->l + j;
    const enum ringvp_result result =
        run(&signing_list, round == 0 ? 0 : signing_list.entry, buffers, NONCES + 1);
    if (result != RINGVP_CHECK_FAILED) return result;
  }
  memset(signature, 0, at.signature);
  return ringvp_erase_after(RINGVP_INVALID_KEY);
}

static enum ringvp_result verify(const uint8_t* public_key, const struct ml_dsa_message* message,
                                 const uint8_t* signature) {
  const struct ringvp_buffer buffers[] = {[KEY] = {public_key, at.public_key, false},
                                          [SIGNATURE] = {signature, at.signature, false},
                                          PART(0),
                                          PART(1),
                                          PART(2)};
  const enum ringvp_result result = run(&verification_list, 0, buffers, RND);
  return result == RINGVP_CHECK_FAILED ? RINGVP_INVALID_SIGNATURE : result;
}

const struct ml_dsa_partition ringvp_ml_dsa_listed = {keygen, sign, verify};
