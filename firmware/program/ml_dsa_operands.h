// The operands that the verbs of ML-DSA work on.
#pragma once

#include <ringvp/result.h>

#include "program/operand.h"

struct ml_dsa_operands {
  struct operand seed, public_key, secret_key, message, context, rnd, signature;
};

extern struct ml_dsa_operands dsa;

// Starts the scheme, and allocates the operands. The message has 32 bytes, and the context none.
void start_ml_dsa(void);

// The three operations, on those operands.
enum ringvp_result ml_dsa_keygen(void);
enum ringvp_result ml_dsa_sign(void);
enum ringvp_result ml_dsa_verify(void);

#define ML_DSA_CAMPAIGN_USAGE "[keygen|sign|verify] " CAMPAIGN_OPTIONS

_Noreturn void ml_dsa_campaign(char** arguments);
