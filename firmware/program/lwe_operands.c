#include "program/lwe_operands.h"

#include <ringvp/design.h>
#include <ringvp/lwe.h>

#include "program/verb.h"
#include "schemes/lwe/modular.h"

struct lwe_operands lwe;

void start_lwe(void) {
  require(ringvp_lwe_init(), "starting the scheme");
  const struct ringvp_lwe_sizes sizes = ringvp_lwe_sizes();
  const size_t n = ringvp_design()->n;
  lwe = (struct lwe_operands){
      .public_key = polynomials("a public key", sizes.public_key / n, n),
      .secret = polynomials("a secret", sizes.secret / n, n),
      .ciphertext = polynomials("a ciphertext", 2, sizes.ciphertext - n),
      .message = byte_string("a message", sizes.message_bytes),
      .secret_key = allocate(sizes.secret_key * sizeof(uint16_t)),
      .decrypted = byte_string("a message", sizes.message_bytes),
  };
}

enum ringvp_result lwe_keygen(void) {
  return ringvp_lwe_keygen(lwe.public_key.data, lwe.secret_key);
}

enum ringvp_result lwe_encrypt(void) {
  return ringvp_lwe_encrypt(lwe.public_key.data, lwe.message.data, lwe.ciphertext.data);
}

enum ringvp_result lwe_decrypt(void) {
  return ringvp_lwe_decrypt(lwe.secret_key, lwe.ciphertext.data, lwe.decrypted.data);
}

void read_lwe_secret(const char* path) {
  read_operand(path, &lwe.secret);
  const uint16_t* secret = lwe.secret.data;
  if (ringvp_lwe_import_secret(secret, lwe.secret_key) == RINGVP_OK) return;
  const struct ringvp_design* design = ringvp_design();
  for (unsigned i = 0;; ++i) {
    const long value = centre(secret[i], (int32_t)design->q);
    if (value >= design->small_min && value <= design->small_max) continue;
    refuse(
        "%s: the secret is too wide for this design's multiplier, which holds values from %ld to "
        "%ld: coefficient %u is %ld",
        path, (long)design->small_min, (long)design->small_max, i, value);
  }
}
