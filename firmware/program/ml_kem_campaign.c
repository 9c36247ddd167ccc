// Sampling the matrix takes a time that depends on the public key. So every execution of a campaign
// has the same matrix, and the groups differ only in what is secret.
#include <string.h>

#include <ringvp/power.h>
#include <ringvp/random.h>

#include "program/campaign.h"
#include "program/ml_kem_operands.h"
#include "program/verb.h"
#include "schemes/ml_kem/pke.h"

static struct operand rho;

static void draw_seed(void) { ringvp_random(kem.seed.data, kem.seed.bytes); }
static void draw_message(void) { ringvp_random(kem.message.data, kem.message.bytes); }

// The seed serves as sigma and z.
static enum ringvp_result keygen(void) {
  const uint32_t* sigma = kem.seed.data;
  return ringvp_ml_kem_keygen_from(rho.data, sigma, sigma + SEED_WORDS, kem.encapsulation_key.data,
                                   kem.decapsulation_key.data);
}

static uint32_t* public_part(void) {
  return (uint32_t*)kem.decapsulation_key.data + ringvp_ml_kem_parameters().k * POLYNOMIAL_WORDS;
}

static void read_secret(const char* path) {
  read_operand(path, &kem.decapsulation_key);
  require_valid_key(ml_kem_decapsulate(), path);
  memcpy(kem.encapsulation_key.data, public_part(), kem.encapsulation_key.bytes);
}

// A new s and z around the same public key.
static void draw_secret(void) {
  uint32_t sigma[SEED_WORDS];
  ringvp_random(sigma, sizeof sigma);
  require(ringvp_pke_draw_secret(sigma, kem.decapsulation_key.data), "sampling");
  uint8_t* end = (uint8_t*)kem.decapsulation_key.data + kem.decapsulation_key.bytes;
  ringvp_random(end - sizeof sigma, sizeof sigma);
}

// An encapsulation, with one bit flipped in half the cases, so that both outcomes occur.
static void draw_ciphertext(void) {
  draw_message();
  require(ml_kem_encapsulate(), "encapsulate");
  uint32_t choice = 0;
  ringvp_random(&choice, sizeof choice);
  ((uint8_t*)kem.ciphertext.data)[(choice >> 4) % kem.ciphertext.bytes] ^= (choice & 1)
                                                                           << (choice >> 1 & 7);
}

void ml_kem_campaign(char** arguments) {
  const struct campaign campaign = parse_campaign(arguments, &encryption_operations);
  // The sampler is used between the scheme's calls.
  ringvp_accelerators_hold();
  start_ml_kem();
  draw_seed();
  draw_message();
  require(ml_kem_keygen(), "keygen");
  rho = byte_string("a matrix seed", 4 * SEED_WORDS);
  ringvp_random(rho.data, rho.bytes);
  const struct campaign_steps steps[] = {
      [KEYGEN] = {.secret = &kem.seed, .input = &rho, .draw_secret = draw_seed, .run = keygen},
      [ENCRYPT] = {.secret = &kem.message,
                   .input = &kem.encapsulation_key,
                   .draw_secret = draw_message,
                   .run = ml_kem_encapsulate},
      [DECRYPT] = {.secret = &kem.decapsulation_key,
                   .input = &kem.ciphertext,
                   .read_secret = read_secret,
                   .draw_secret = draw_secret,
                   .draw_input = draw_ciphertext,
                   .run = ml_kem_decapsulate},
  };
  run_campaign(&campaign, &steps[campaign.operation]);
}
