// Every signature of a campaign has a fresh rnd, so its rounds vary alike in both groups, and the
// same matrix, whose sampling takes a time that depends on the public key.
#include <string.h>

#include "program/campaign.h"
#include "program/ml_dsa_operands.h"
#include "program/verb.h"

enum { SIGN = 1, VERIFY = 2 };

static struct operand rho;  // the matrix's seed, with which the public key begins

static void draw_seed(void) { read_or_draw(NULL, &dsa.seed); }
static void draw_message(void) { read_or_draw(NULL, &dsa.message); }
static void draw_rnd(void) { read_or_draw(NULL, &dsa.rnd); }

static void read_secret_key(const char* path) {
  read_operand(path, &dsa.secret_key);
  memcpy(rho.data, dsa.secret_key.data, rho.bytes);
}

// No public key matches the result, but signing cannot tell.
static void draw_secret_key(void) {
  uint8_t kept[32];
  memcpy(kept, rho.data, sizeof kept);
  draw_seed();
  require(ml_dsa_keygen(), "keygen");
  memcpy(rho.data, kept, sizeof kept);
  memcpy(dsa.secret_key.data, kept, sizeof kept);
}

// With rnd an analyst can work out every round, and the signature is what an attacker sees.
static enum ringvp_result sign(void) {
  const enum ringvp_result result = ml_dsa_sign();
  ringvp_attach("sign", "rnd", dsa.rnd.data, dsa.rnd.bytes);
  ringvp_attach("sign", "signature", dsa.signature.data, dsa.signature.bytes);
  return result;
}

static void prepare_signature(void) {
  require(ml_dsa_keygen(), "keygen");
  draw_rnd();
  require(ml_dsa_sign(), "sign");
}

static enum ringvp_result verify(void) {
  const enum ringvp_result result = ml_dsa_verify();
  ringvp_attach("verify", "signature", dsa.signature.data, dsa.signature.bytes);
  return result;
}

void ml_dsa_campaign(char** arguments) {
  static const struct campaign_operations operations = {
      {"keygen", "sign", "verify"}, SIGN, "campaign " ML_DSA_CAMPAIGN_USAGE};
  const struct campaign campaign = parse_campaign(arguments, &operations);
  start_ml_dsa();
  draw_seed();
  require(ml_dsa_keygen(), "keygen");
  rho = dsa.public_key;
  rho.bytes = 32;
  const struct campaign_steps steps[] = {
      [KEYGEN] = {.secret = &dsa.seed,
                  .input = &rho,
                  .draw_secret = draw_seed,
                  .run = ml_dsa_keygen},
      [SIGN] = {.secret = &dsa.secret_key,
                .input = &dsa.message,
                .read_secret = read_secret_key,
                .draw_secret = draw_secret_key,
                .draw_input = draw_message,
                .prepare = draw_rnd,
                .run = sign},
      // Verification has no secret, so the key pair takes its place.
      [VERIFY] = {.secret = &dsa.seed,
                  .shown_secret = &dsa.public_key,
                  .input = &dsa.message,
                  .draw_secret = draw_seed,
                  .draw_input = draw_message,
                  .prepare = prepare_signature,
                  .run = verify},
  };
  run_campaign(&campaign, &steps[campaign.operation]);
}
