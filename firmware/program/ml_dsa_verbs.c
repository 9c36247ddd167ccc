#include <stdio.h>
#include <string.h>

#include <ringvp/design.h>
#include <ringvp/ml_dsa.h>

#include "program/campaign.h"
#include "program/ml_dsa_operands.h"
#include "program/verb.h"
#include "schemes/ml_dsa/internal.h"
#include "schemes/sponge.h"

#define SIGN_USAGE "SK MESSAGE SIGNATURE [--context FILE] [--rnd FILE] [--internal]"
#define VERIFY_USAGE "PK MESSAGE SIGNATURE [--context FILE] [--internal]"

// The rounds of a signature vary, so the default run makes this many.
enum { SIGNATURES = 32 };

static bool holds(const struct operand* operand, const void* bytes) {
  return memcmp(operand->data, bytes, operand->bytes) == 0;
}

// Makes the keys and the last signature again, with no block at all.
static bool software_agrees(void) {
  ringvp_sponge_use_hardware(false);
  uint8_t* secret_key = allocate(dsa.secret_key.bytes);
  uint8_t* result = allocate(dsa.signature.bytes);  // A public key is shorter.
  const uint8_t prefix[2] = {0};
  const struct ml_dsa_message message = {
      {{prefix, sizeof prefix}, {dsa.message.data, dsa.message.bytes}}};
  return ringvp_ml_dsa_software.keygen(dsa.seed.data, result, secret_key) == RINGVP_OK &&
         holds(&dsa.public_key, result) && holds(&dsa.secret_key, secret_key) &&
         ringvp_ml_dsa_software.sign(secret_key, &message, dsa.rnd.data, result) == RINGVP_OK &&
         holds(&dsa.signature, result);
}

static void run_default(char** arguments) {
  (void)arguments;
  start_ml_dsa();
  read_or_draw(NULL, &dsa.seed);
  require(measure("keygen", ml_dsa_keygen), "keygen");
  for (unsigned i = 0; i < SIGNATURES; ++i) {
    read_or_draw(NULL, &dsa.message);
    read_or_draw(NULL, &dsa.rnd);
    require(measure("sign", ml_dsa_sign), "sign");
    require(measure("verify", ml_dsa_verify), "verify");
  }
  uint8_t* message = dsa.message.data;
  *message ^= 1;
  if (ml_dsa_verify() != RINGVP_INVALID_SIGNATURE) fail("verify accepted an altered message");
  *message ^= 1;
  if (ringvp_design()->partition != RINGVP_PARTITION_SOFTWARE && !software_agrees()) {
    fail("the hardware disagrees with the firmware's arithmetic");
  }
  printf("keygen, %d times sign and verify: ok\n", SIGNATURES);
}

static void run_keygen(char** arguments) {
  start_ml_dsa();
  read_or_draw(arguments[2], &dsa.seed);
  struct output* public_file = open_output(arguments[0]);
  struct output* secret_file = open_output(arguments[1]);
  require(measure("keygen", ml_dsa_keygen), "keygen");
  write_operand(public_file, &dsa.public_key);
  write_operand(secret_file, &dsa.secret_key);
  commit_outputs();
}

static enum ringvp_result sign_internal(void) {
  const struct ml_dsa_message message = {{{dsa.message.data, dsa.message.bytes}}};
  return ringvp_ml_dsa_sign_internal(dsa.secret_key.data, &message, dsa.rnd.data,
                                     dsa.signature.data);
}

static enum ringvp_result verify_internal(void) {
  const struct ml_dsa_message message = {{{dsa.message.data, dsa.message.bytes}}};
  return ringvp_ml_dsa_verify_internal(dsa.public_key.data, &message, dsa.signature.data);
}

// What `sign` and `verify` are asked to do. An option that is not given is null.
struct request {
  const char *key, *message, *signature;
  const char *context, *internal, *rnd;
};

static struct request parse_request(char** arguments, bool signs) {
  struct request request = {0};
  const struct option options[] = {{"--context", &request.context, false},
                                   {"--internal", &request.internal, true},
                                   {signs ? "--rnd" : NULL, &request.rnd, false},
                                   {0}};
  const char* usage = signs ? "sign " SIGN_USAGE : "verify " VERIFY_USAGE;
  if (take_options(arguments, options, usage) != 3) refuse("usage: %s", usage);
  if (request.internal && request.context) {
    refuse("--internal puts nothing before the message, so it takes no --context");
  }
  request.key = arguments[0];
  request.message = arguments[1];
  request.signature = arguments[2];
  return request;
}

static void read_message(const struct request* request) {
  dsa.message = read_byte_string(request->message);
  if (!request->context) return;
  dsa.context = read_byte_string(request->context);
  if (dsa.context.bytes > RINGVP_ML_DSA_MAX_CONTEXT) {
    refuse("%s: a context has at most %d bytes, but the file has %zu", request->context,
           RINGVP_ML_DSA_MAX_CONTEXT, dsa.context.bytes);
  }
}

static void run_sign(char** arguments) {
  const struct request request = parse_request(arguments, true);
  start_ml_dsa();
  read_operand(request.key, &dsa.secret_key);
  read_or_draw(request.rnd, &dsa.rnd);
  read_message(&request);
  struct output* file = open_output(request.signature);
  const enum ringvp_result result = measure("sign", request.internal ? sign_internal : ml_dsa_sign);
  if (result == RINGVP_INVALID_KEY) {
    refuse("%s: invalid secret key: %d rounds gave no signature (FIPS 204, appendix C)",
           request.key, MAX_ROUNDS);
  }
  require(result, "sign");
  write_operand(file, &dsa.signature);
  commit_outputs();
}

static void run_verify(char** arguments) {
  const struct request request = parse_request(arguments, false);
  start_ml_dsa();
  read_operand(request.key, &dsa.public_key);
  read_operand(request.signature, &dsa.signature);
  read_message(&request);
  const enum ringvp_result result =
      measure("verify", request.internal ? verify_internal : ml_dsa_verify);
  if (result == RINGVP_INVALID_SIGNATURE) fail("%s: the signature is not valid", request.signature);
  require(result, "verify");
  puts("the signature is valid");
}

const struct verb ml_dsa_verbs[] = {
    {"", "", 0, 0, run_default},
    {"keygen", "PK SK [SEED]", 2, 3, run_keygen},
    {"sign", SIGN_USAGE, 3, 8, run_sign},
    {"verify", VERIFY_USAGE, 3, 8, run_verify},
    {"campaign", ML_DSA_CAMPAIGN_USAGE, 0, 7, ml_dsa_campaign},
    {0},
};
