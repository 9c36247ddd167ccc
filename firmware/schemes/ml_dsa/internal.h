// FIPS 204's algorithms 7 and 8 in the design's partition. They put no prefix before the message,
// so they are only for test vectors.
#pragma once

#include "schemes/ml_dsa/partition.h"

enum ringvp_result ringvp_ml_dsa_sign_internal(const uint8_t* secret_key,
                                               const struct ml_dsa_message* message,
                                               const uint8_t* rnd, uint8_t* signature);
enum ringvp_result ringvp_ml_dsa_verify_internal(const uint8_t* public_key,
                                                 const struct ml_dsa_message* message,
                                                 const uint8_t* signature);
