// FIPS 204, algorithms 6 to 8, on the CPU and in a small stack.
//
// Each multiplies the matrix by a vector, one column at a time. The matrix is sampled as it is
// used, the k sums are kept compact, and the keys stay packed. The names are those of the standard.
#include <string.h>

#include <ringvp/ml_dsa.h>

#include "schemes/ml_dsa/polynomial.h"
#include "schemes/ml_dsa/rounding.h"
#include "schemes/sponge.h"

enum {
  T1_BITS = 23 - DROPPED_BITS,
  T0_TOP = 1 << (DROPPED_BITS - 1),
  // Where the parts of a secret key start, in words. It begins with rho, as a public key does.
  KEY_AT = SEED_WORDS,
  TR_AT = 2 * SEED_WORDS,
  S1_AT = TR_AT + HASH_WORDS,
  // The stack that an operation takes beside its sums, with some to spare.
  KEYGEN_STACK = 2048,
  SIGN_STACK = 4096,
};

// `index` counts through s1, and on through s2.
static unsigned s_at(const struct ml_dsa_parameters* p, unsigned index) {
  return S1_AT + index * packed_words(p->eta_bits);
}

static unsigned t0_at(const struct ml_dsa_parameters* p, unsigned row) {
  return s_at(p, p->l + p->k) + row * packed_words(DROPPED_BITS);
}

static unsigned t1_at(unsigned row) { return SEED_WORDS + row * packed_words(T1_BITS); }

// In a signature. The hints come after the last.
static unsigned z_at(const struct ml_dsa_parameters* p, unsigned column) {
  return p->challenge_bytes / 4 + column * packed_words(p->z_bits);
}

static void start_hash(const uint32_t* words, unsigned count) {
  ringvp_sponge_start(SHAKE256);
  ringvp_sponge_absorb(words, count);
}

static void finish_hash(uint32_t* hash, unsigned count) {
  ringvp_sponge_finish_bytes(SHAKE_SUFFIX);
  ringvp_sponge_squeeze(hash, count);
}

static void hash_public_key(uint32_t tr[HASH_WORDS], const uint32_t* public_key) {
  start_hash(public_key, t1_at(ringvp_ml_dsa_parameters()->k));
  finish_hash(tr, HASH_WORDS);
}

// `mu` may be `tr`.
static void hash_message(uint32_t mu[HASH_WORDS], const uint32_t tr[HASH_WORDS],
                         const struct ml_dsa_message* message) {
  start_hash(tr, HASH_WORDS);
  for (unsigned i = 0; i < MESSAGE_PARTS; ++i) {
    ringvp_sponge_absorb_bytes(message->parts[i].bytes, message->parts[i].size);
  }
  finish_hash(mu, HASH_WORDS);
}

// Transforms x, and adds its products with one column of the matrix to the sums.
static void add_column(struct compact* sums, const uint32_t* rho, unsigned column, int32_t x[N]) {
  const unsigned rows = ringvp_ml_dsa_parameters()->k;
  if (column == 0) erase_words((uint32_t*)sums, rows * sizeof *sums / 4);
  ringvp_ml_dsa_transform(x);
  for (unsigned row = 0; row < rows; ++row) {
    ringvp_ml_dsa_add_matrix_product(&sums[row], rho, row, column, x);
  }
}

static void invert_sum(int32_t x[N], const struct compact* sum) {
#pragma GCC unroll 4
  for (unsigned i = 0; i < N; ++i) x[i] = compact_get(sum, i);
  ringvp_ml_dsa_inverse(x);
}

// Packs a row of w1 where it lies, and adds it to the commitment's hash.
static void absorb_high_bits(int32_t w1[N]) {
  const unsigned bits = ringvp_ml_dsa_parameters()->w1_bits;
  ringvp_ml_dsa_pack((uint32_t*)w1, w1, bits);
  ringvp_sponge_absorb((const uint32_t*)w1, packed_words(bits));
}

static void draw_secret(int32_t s[N], const uint32_t* seed, unsigned index, uint32_t* secret_key) {
  const struct ml_dsa_parameters* p = ringvp_ml_dsa_parameters();
  const int32_t eta = (int32_t)p->eta;
  ringvp_ml_dsa_sample_secret(s, seed, index);
  ringvp_ml_dsa_pack(secret_key + s_at(p, index), s, p->eta_bits);
#pragma GCC unroll 4
  for (unsigned i = 0; i < N; ++i) s[i] = eta - s[i];
}

static __attribute__((noinline)) void make_keys(const uint32_t* seed, uint32_t* public_key,
                                                uint32_t* secret_key) {
  const struct ml_dsa_parameters* p = ringvp_ml_dsa_parameters();
  struct {
    uint32_t rho[SEED_WORDS], secret_seed[HASH_WORDS], key[SEED_WORDS];
  } seeds;
  start_hash(seed, SEED_WORDS);
  ringvp_sponge_finish(p->k | p->l << 8 | SHAKE_SUFFIX << 16);
  ringvp_sponge_squeeze((uint32_t*)&seeds, sizeof seeds / 4);
  ringvp_public(seeds.rho, sizeof seeds.rho);
  memcpy(public_key, seeds.rho, sizeof seeds.rho);
  memcpy(secret_key, seeds.rho, sizeof seeds.rho);
  memcpy(secret_key + KEY_AT, seeds.key, sizeof seeds.key);

  struct compact sums[p->k];
  int32_t x[N];
  for (unsigned column = 0; column < p->l; ++column) {
    draw_secret(x, seeds.secret_seed, column, secret_key);
    add_column(sums, seeds.rho, column, x);
  }
  for (unsigned row = 0; row < p->k; ++row) {
    struct compact* t = &sums[row];
    invert_sum(x, t);
    for (unsigned i = 0; i < N; ++i) compact_set(t, i, reduce(x[i]));
    draw_secret(x, seeds.secret_seed, p->l + row, secret_key);
    // Algorithm 35, in which t1 rounds half down.
    for (unsigned i = 0; i < N; ++i) {
      const int32_t value = add_q_if_negative(compact_get(t, i) + x[i], Q);
      x[i] = (value + T0_TOP - 1) >> DROPPED_BITS;
      t->high[i] = (int16_t)(T0_TOP - (value - (x[i] << DROPPED_BITS)));
    }
    ringvp_ml_dsa_pack(public_key + t1_at(row), x, T1_BITS);
    for (unsigned i = 0; i < N; ++i) x[i] = t->high[i];
    ringvp_ml_dsa_pack(secret_key + t0_at(p, row), x, DROPPED_BITS);
  }
  hash_public_key(secret_key + TR_AT, public_key);
}

// What a round of signing works on.
struct signer {
  const struct ml_dsa_parameters* p;
  const uint32_t* secret_key;
  uint32_t* signature;
  uint32_t mu[HASH_WORDS], mask_seed[HASH_WORDS];
  unsigned kappa;
  struct compact* w;  // and later w - c s2
  int32_t c[N];       // transformed
  int32_t x[N], y[N];
};

// Makes w and the challenge.
static void commit(struct signer* signer) {
  const struct ml_dsa_parameters* p = signer->p;
  const struct rounding by = rounding_of(p);
  int32_t* x = signer->x;
  for (unsigned column = 0; column < p->l; ++column) {
    ringvp_ml_dsa_sample_mask(signer->y, signer->mask_seed, signer->kappa + column, x);
    add_column(signer->w, signer->secret_key, column, signer->y);
  }
  start_hash(signer->mu, HASH_WORDS);
  for (struct compact* w = signer->w; w != signer->w + p->k; ++w) {
    invert_sum(x, w);
    for (unsigned i = 0; i < N; ++i) {
      const int32_t value = canonical(x[i]);
      compact_set(w, i, value);
      x[i] = decompose(value, by).high;
    }
    absorb_high_bits(x);
  }
  finish_hash(signer->signature, p->challenge_bytes / 4);
  ringvp_public(signer->signature, p->challenge_bytes);
  ringvp_ml_dsa_sample_challenge(signer->c, signer->signature);
  ringvp_ml_dsa_transform(signer->c);
}

// Sets x to the challenge times the polynomial that starts at that word of the secret key.
static void multiply_challenge(struct signer* signer, unsigned at, unsigned bits, int32_t top) {
  int32_t* x = signer->x;
  ringvp_ml_dsa_unpack(x, signer->secret_key + at, bits, top);
  ringvp_ml_dsa_transform(x);
#pragma GCC unroll 4
  for (unsigned i = 0; i < N; ++i) x[i] = montgomery_product(x[i], signer->c[i]);
  ringvp_ml_dsa_inverse(x);
}

// The three checks branch once for each polynomial. That shows where a round was rejected, which is
// independent of s1 and s2. They take no short cut that rests on the range of the secret, so that a
// malformed key signs as the standard says.
static inline bool is_rejected(int32_t margins) {
  return ringvp_public_value(mask_if_negative(margins)) != 0;
}

static bool low_bits_pass(struct signer* signer) {
  const struct ml_dsa_parameters* p = signer->p;
  const struct rounding by = rounding_of(p);
  const int32_t bound = p->gamma2 - p->beta;
  for (unsigned row = 0; row < p->k; ++row) {
    multiply_challenge(signer, s_at(p, p->l + row), p->eta_bits, (int32_t)p->eta);
    struct compact* w = &signer->w[row];
    int32_t margins = 0;
    for (unsigned i = 0; i < N; ++i) {
      const int32_t r = canonical(compact_get(w, i) - signer->x[i]);
      compact_set(w, i, r);
      margins |= margin(decompose(r, by).low, bound);
    }
    if (is_rejected(margins)) return false;
  }
  return true;
}

// There is no room to keep y, so it is sampled again.
static bool response_passes(struct signer* signer) {
  const struct ml_dsa_parameters* p = signer->p;
  const int32_t top = p->gamma1, bound = p->gamma1 - p->beta;
  int32_t* x = signer->x;
  for (unsigned column = 0; column < p->l; ++column) {
    ringvp_ml_dsa_sample_mask(signer->y, signer->mask_seed, signer->kappa + column, x);
    multiply_challenge(signer, s_at(p, column), p->eta_bits, (int32_t)p->eta);
    int32_t margins = 0;
    for (unsigned i = 0; i < N; ++i) {
      const int32_t z = signer->y[i] + reduce(x[i]);
      margins |= margin(z, bound);
      x[i] = top - z;
    }
    if (is_rejected(margins)) return false;
    ringvp_ml_dsa_pack(signer->signature + z_at(p, column), x, p->z_bits);
  }
  return true;
}

static bool hints_pass(struct signer* signer) {
  const struct ml_dsa_parameters* p = signer->p;
  const struct rounding by = rounding_of(p);
  uint32_t* hints = (uint32_t*)signer->y;
  int32_t* x = signer->x;
  int32_t margins = 0, unused = (int32_t)p->omega;
  for (unsigned row = 0; row < p->k; ++row) {
    multiply_challenge(signer, t0_at(p, row), DROPPED_BITS, T0_TOP);
    const struct compact* w = &signer->w[row];
    for (unsigned i = 0; i < N; ++i) {
      const int32_t r = compact_get(w, i), ct0 = reduce(x[i]);
      margins |= margin(ct0, by.gamma2);
      const int32_t change = decompose(r, by).high ^ decompose(canonical(r + ct0), by).high;
      x[i] = (int32_t)(mask_if_nonzero((uint32_t)change) & 1);
      unused -= x[i];
    }
    ringvp_ml_dsa_pack(hints + row * packed_words(1), x, 1);
  }
  if (is_rejected(margins | unused)) return false;
  ringvp_public(hints, 4 * p->k * packed_words(1));
  ringvp_ml_dsa_pack_hints((uint8_t*)(signer->signature + z_at(p, p->l)), hints);
  return true;
}

static __attribute__((noinline)) enum ringvp_result make_signature(
    const uint32_t* secret_key, const struct ml_dsa_message* message, const uint32_t* rnd,
    uint32_t* signature) {
  const struct ml_dsa_parameters* p = ringvp_ml_dsa_parameters();
  struct compact w[p->k];
  struct signer signer;
  signer.p = p;
  signer.secret_key = secret_key;
  signer.signature = signature;
  signer.w = w;
  hash_message(signer.mu, secret_key + TR_AT, message);
  start_hash(secret_key + KEY_AT, SEED_WORDS);
  ringvp_sponge_absorb(rnd, SEED_WORDS);
  ringvp_sponge_absorb(signer.mu, HASH_WORDS);
  finish_hash(signer.mask_seed, HASH_WORDS);
  for (signer.kappa = 0; signer.kappa < MAX_ROUNDS * p->l; signer.kappa += p->l) {
    commit(&signer);
    // The check that fails most often comes first.
    if (low_bits_pass(&signer) && response_passes(&signer) && hints_pass(&signer)) return RINGVP_OK;
  }
  memset(signature, 0, ringvp_ml_dsa_sizes().signature);
  return RINGVP_INVALID_KEY;
}

static unsigned sums_bytes(void) { return ringvp_ml_dsa_parameters()->k * sizeof(struct compact); }

static enum ringvp_result keygen(const uint8_t* seed, uint8_t* public_key, uint8_t* secret_key) {
  make_keys((const uint32_t*)seed, (uint32_t*)public_key, (uint32_t*)secret_key);
  ringvp_sponge_erase();
  erase_stack(sums_bytes() + KEYGEN_STACK);
  return RINGVP_OK;
}

static enum ringvp_result sign(const uint8_t* secret_key, const struct ml_dsa_message* message,
                               const uint8_t* rnd, uint8_t* signature) {
  const enum ringvp_result result = make_signature((const uint32_t*)secret_key, message,
                                                   (const uint32_t*)rnd, (uint32_t*)signature);
  ringvp_sponge_erase();
  erase_stack(sums_bytes() + SIGN_STACK);
  return result;
}

// Sets x to a row of A z - c t1 2^d, given that of A z.
static void approximate_row(int32_t x[N], const struct compact* sum, const int32_t c[N],
                            const uint32_t* t1) {
  ringvp_ml_dsa_unpack(x, t1, T1_BITS, 0);
#pragma GCC unroll 4
  for (unsigned i = 0; i < N; ++i) x[i] *= 1 << DROPPED_BITS;
  ringvp_ml_dsa_transform(x);
#pragma GCC unroll 2
  for (unsigned i = 0; i < N; ++i)
    x[i] = reduce(compact_get(sum, i) + montgomery_product(x[i], c[i]));
  ringvp_ml_dsa_inverse(x);
}

// Algorithm 40 on a row, whose hints are at the places from `hint` to `end`, in rising order.
static void use_hints(int32_t x[N], const uint8_t* hint, const uint8_t* end) {
  const struct rounding by = rounding_of(ringvp_ml_dsa_parameters());
  for (unsigned i = 0;; ++i) {
    for (const unsigned next = hint == end ? N : *hint++; i < next; ++i) {
      x[i] = decompose(canonical(x[i]), by).high;
    }
    if (i == N) return;
    x[i] = hinted_high_bits(canonical(x[i]), by);
  }
}

// Nothing here is secret.
static enum ringvp_result verify(const uint8_t* public_key_bytes,
                                 const struct ml_dsa_message* message,
                                 const uint8_t* signature_bytes) {
  const struct ml_dsa_parameters* p = ringvp_ml_dsa_parameters();
  const uint32_t* public_key = (const uint32_t*)public_key_bytes;
  const uint32_t* signature = (const uint32_t*)signature_bytes;
  const uint8_t* hints = (const uint8_t*)(signature + z_at(p, p->l));
  if (!ringvp_ml_dsa_hints_are_well_formed(hints)) return RINGVP_INVALID_SIGNATURE;

  struct compact sums[p->k];
  int32_t x[N], c[N];
  for (unsigned column = 0; column < p->l; ++column) {
    ringvp_ml_dsa_unpack(x, signature + z_at(p, column), p->z_bits, p->gamma1);
    int32_t margins = 0;
#pragma GCC unroll 4
    for (unsigned i = 0; i < N; ++i) margins |= margin(x[i], p->gamma1 - p->beta);
    if (margins < 0) return RINGVP_INVALID_SIGNATURE;
    add_column(sums, public_key, column, x);
  }
  ringvp_ml_dsa_sample_challenge(c, signature);
  ringvp_ml_dsa_transform(c);

  uint32_t hash[HASH_WORDS];
  hash_public_key(hash, public_key);
  hash_message(hash, hash, message);
  start_hash(hash, HASH_WORDS);
  const uint8_t* ends = hints + p->omega;
  for (unsigned row = 0; row < p->k; ++row) {
    approximate_row(x, &sums[row], c, public_key + t1_at(row));
    use_hints(x, hints + (row == 0 ? 0 : ends[row - 1]), hints + ends[row]);
    absorb_high_bits(x);
  }
  const unsigned words = p->challenge_bytes / 4;
  finish_hash(hash, words);
  return mask_if_different(hash, signature, words) ? RINGVP_INVALID_SIGNATURE : RINGVP_OK;
}

const struct ml_dsa_partition ringvp_ml_dsa_software = {keygen, sign, verify};
