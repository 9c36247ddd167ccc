// Ring-LWE with a code round its message, whoever does the arithmetic.
#include <ringvp/design.h>

#include "schemes/lwe/bch.h"
#include "schemes/lwe/modular.h"
#include "schemes/lwe/partition.h"

static struct lwe_partition uncoded;

static enum ringvp_result encrypt_codeword(const uint16_t* public_key, const uint8_t* message,
                                           uint16_t* ciphertext) {
  _Alignas(4) uint8_t codeword[MAX_N / 8];
  ringvp_bch_encode(message, codeword);
  return uncoded.encrypt(public_key, codeword, ciphertext);
}

static enum ringvp_result decrypt_codeword(uint16_t* secret_key, const uint16_t* ciphertext,
                                           uint8_t* message) {
  _Alignas(4) uint8_t codeword[MAX_N / 8];
  RINGVP_TRY(uncoded.decrypt(secret_key, ciphertext, codeword));
  ringvp_bch_decode(codeword, message);
  return RINGVP_OK;
}

enum ringvp_result ringvp_lwe_correct_calls(struct lwe_partition* partition) {
  RINGVP_TRY(ringvp_bch_init(ringvp_design()->n, ringvp_design()->corrects));
  uncoded = *partition;
  partition->encrypt = encrypt_codeword;
  partition->decrypt = decrypt_codeword;
  return RINGVP_OK;
}
