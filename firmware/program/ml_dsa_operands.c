#include "program/ml_dsa_operands.h"

#include <ringvp/ml_dsa.h>

#include "program/verb.h"

struct ml_dsa_operands dsa;

void start_ml_dsa(void) {
  require(ringvp_ml_dsa_init(), "starting ML-DSA");
  const struct ringvp_ml_dsa_sizes sizes = ringvp_ml_dsa_sizes();
  dsa = (struct ml_dsa_operands){
      .seed = byte_string("a seed", 32),
      .public_key = byte_string("a public key", sizes.public_key),
      .secret_key = byte_string("a secret key", sizes.secret_key),
      .message = byte_string("a message", 32),
      .rnd = byte_string("rnd", 32),
      .signature = byte_string("a signature", sizes.signature),
  };
}

enum ringvp_result ml_dsa_keygen(void) {
  return ringvp_ml_dsa_keygen(dsa.seed.data, dsa.public_key.data, dsa.secret_key.data);
}

enum ringvp_result ml_dsa_sign(void) {
  return ringvp_ml_dsa_sign(dsa.secret_key.data, dsa.message.data, dsa.message.bytes,
                            dsa.context.data, dsa.context.bytes, dsa.rnd.data, dsa.signature.data);
}

enum ringvp_result ml_dsa_verify(void) {
  return ringvp_ml_dsa_verify(dsa.public_key.data, dsa.message.data, dsa.message.bytes,
                              dsa.context.data, dsa.context.bytes, dsa.signature.data);
}
