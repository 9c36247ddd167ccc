#include <ringvp/block.h>
#include <ringvp/lwe.h>
#include <ringvp/power.h>
#include <ringvp/random.h>

#include "program/campaign.h"
#include "program/lwe_operands.h"
#include "program/verb.h"
#include "schemes/generator.h"
#include "schemes/lwe/noise.h"
#include "schemes/lwe/partition.h"

static void draw_uniform(const struct operand* operand) {
  require(ringvp_lwe_draw_uniform(operand->data, operand->bytes / 2), "sampling");
}

static void draw_secret(void) {
  size_t trials = 0;
  require(ringvp_lwe_draw_noise(lwe.secret.data, lwe.secret.bytes / 2, &trials), "sampling");
}

static void draw_ciphertext(void) { draw_uniform(&lwe.ciphertext); }
static void draw_public_key(void) { draw_uniform(&lwe.public_key); }
static void draw_message(void) { ringvp_random(lwe.message.data, lwe.message.bytes); }

static void import_secret(void) {
  require(ringvp_lwe_import_secret(lwe.secret.data, lwe.secret_key), "loading the secret");
}

// Keygen draws its own secret, so the only way to fix that is to fix the seed it draws from.
static struct operand seed;
static uint32_t campaign_key[GENERATOR_KEY_WORDS], public_seed[GENERATOR_KEY_WORDS];

static void draw_seed(void) { ringvp_random(seed.data, seed.bytes); }

// Software draws the public `a` by rejection, so every execution must have the same.
static void start_from_seed(void) {
  ringvp_noise_seed = seed.data;
  ringvp_generator_rekey(ringvp_has(RINGVP_BLOCK_SAMPLER) ? seed.data : public_seed);
  require(ringvp_lwe_seed_sampler(), "seeding the sampler");
}

// A rehearsal learns the secret to attach: within the region, joining shares would leak it.
static void rehearse_keygen(void) {
  ringvp_random(campaign_key, sizeof campaign_key);
  start_from_seed();
  require(lwe_keygen(), "keygen");
  ringvp_lwe_export_secret(lwe.secret_key, lwe.secret.data);
  start_from_seed();
}

static void leave_seed(void) { ringvp_generator_rekey(campaign_key); }

void lwe_campaign(char** arguments) {
  const struct campaign campaign = parse_campaign(arguments, &encryption_operations);
  if (campaign.operation == KEYGEN && campaign.secret_path) {
    refuse("keygen draws its own secret, so it cannot take --secret");
  }
  // The sampler is used between the scheme's calls.
  ringvp_accelerators_hold();
  start_lwe();
  seed = byte_string("a seed", sizeof campaign_key);
  const struct campaign_steps steps[] = {
      [KEYGEN] = {.secret = &seed,
                  .shown_secret = &lwe.secret,
                  .input = &lwe.public_key,
                  .draw_secret = draw_seed,
                  .prepare = rehearse_keygen,
                  .run = lwe_keygen,
                  .finish = leave_seed},
      [ENCRYPT] = {.secret = &lwe.message,
                   .input = &lwe.public_key,
                   .draw_secret = draw_message,
                   .draw_input = draw_public_key,
                   .run = lwe_encrypt},
      [DECRYPT] = {.secret = &lwe.secret,
                   .input = &lwe.ciphertext,
                   .read_secret = read_lwe_secret,
                   .draw_secret = draw_secret,
                   .draw_input = draw_ciphertext,
                   .prepare = import_secret,
                   .run = lwe_decrypt},
  };
  if (campaign.operation == KEYGEN) ringvp_random(public_seed, sizeof public_seed);
  steps[campaign.operation].draw_secret();
  run_campaign(&campaign, &steps[campaign.operation]);
}
