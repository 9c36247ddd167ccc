#include <stdio.h>
#include <string.h>

#include <ringvp/design.h>
#include <ringvp/power.h>
#include <ringvp/random.h>

#include "program/campaign.h"
#include "program/ml_kem_operands.h"
#include "program/statistics.h"
#include "program/verb.h"
#include "schemes/ml_kem/pke.h"

enum { KEY_BYTES = 32 };

static unsigned round_trip(void) {
  read_or_draw(NULL, &kem.seed);
  read_or_draw(NULL, &kem.message);
  require(measure("keygen", ml_kem_keygen), "keygen");
  require(measure("encrypt", ml_kem_encapsulate), "encapsulate");
  uint8_t sent[KEY_BYTES];
  memcpy(sent, kem.shared_key.data, KEY_BYTES);
  require(measure("decrypt", ml_kem_decapsulate), "decapsulate");
  return differing_bits(sent, kem.shared_key.data, KEY_BYTES);
}

static void run_default(char** arguments) {
  (void)arguments;
  start_ml_kem();
  if (round_trip() != 0) fail("encapsulation and decapsulation gave different keys");
  if (ringvp_design()->partition != RINGVP_PARTITION_SOFTWARE) {
    // Decapsulation encrypts again, so this checks the key and every byte of the ciphertext.
    uint8_t from_hardware[KEY_BYTES];
    memcpy(from_hardware, kem.shared_key.data, KEY_BYTES);
    ringvp_ml_kem_use_hardware(false);
    if (ml_kem_decapsulate() != RINGVP_OK ||
        memcmp(from_hardware, kem.shared_key.data, KEY_BYTES) != 0) {
      fail("the hardware disagrees with the firmware's arithmetic");
    }
  }
  puts("keygen, encapsulate, decapsulate: ok");
}

static void run_keygen(char** arguments) {
  start_ml_kem();
  read_or_draw(arguments[2], &kem.seed);
  struct output* public_file = open_output(arguments[0]);
  struct output* secret_file = open_output(arguments[1]);
  require(measure("keygen", ml_kem_keygen), "keygen");
  write_operand(public_file, &kem.encapsulation_key);
  write_operand(secret_file, &kem.decapsulation_key);
  commit_outputs();
}

static void run_encapsulate(char** arguments) {
  start_ml_kem();
  read_operand(arguments[0], &kem.encapsulation_key);
  read_or_draw(arguments[3], &kem.message);
  struct output* ciphertext_file = open_output(arguments[1]);
  struct output* key_file = open_output(arguments[2]);
  const enum ringvp_result result = measure("encrypt", ml_kem_encapsulate);
  if (result == RINGVP_INVALID_KEY) {
    refuse(
        "%s: invalid encapsulation key: a coefficient is not below the modulus 3329 "
        "(FIPS 203, section 7.2)",
        arguments[0]);
  }
  require(result, "encapsulate");
  write_operand(ciphertext_file, &kem.ciphertext);
  write_operand(key_file, &kem.shared_key);
  commit_outputs();
}

static void run_decapsulate(char** arguments) {
  start_ml_kem();
  read_operand(arguments[0], &kem.decapsulation_key);
  read_operand(arguments[1], &kem.ciphertext);
  struct output* file = open_output(arguments[2]);
  require_valid_key(measure("decrypt", ml_kem_decapsulate), arguments[0]);
  write_operand(file, &kem.shared_key);
  commit_outputs();
}

static size_t draw_noise(uint16_t* values) {
  uint32_t seed[SEED_WORDS];
  ringvp_random(seed, sizeof seed);
  require(ringvp_ml_kem_draw_noise(seed, values), "sampling");
  return 0;
}

static void run_noise(char** arguments) {
  ringvp_accelerators_hold();
  start_ml_kem();
  write_noise(arguments, draw_noise);
}

static void run_errors(char** arguments) {
  start_ml_kem();
  count_errors(arguments, 8 * KEY_BYTES, round_trip);
}

const struct verb ml_kem_verbs[] = {
    {"", "", 0, 0, run_default},
    {"keygen", "EK DK [SEED]", 2, 3, run_keygen},
    {"encapsulate", "EK CIPHER KEY [MESSAGE]", 3, 4, run_encapsulate},
    {"decapsulate", "DK CIPHER KEY", 3, 3, run_decapsulate},
    {"noise", "COUNT FILE", 2, 2, run_noise},
    {"errors", "COUNT", 1, 1, run_errors},
    {"campaign", CAMPAIGN_USAGE, 0, 7, ml_kem_campaign},
    {0},
};
