#include <stdio.h>
#include <string.h>

#include <ringvp/lwe.h>
#include <ringvp/region.h>

enum { MAX_N = 1024 };

// Room for any Ring-LWE design. The DMA needs 4-byte boundaries.
static _Alignas(4) uint16_t public_key[2 * MAX_N], secret_key[2 * MAX_N], ciphertext[2 * MAX_N];
static _Alignas(4) uint8_t message[MAX_N / 8] = "Hello, lattice!", decrypted[MAX_N / 8];

// Each call uses the design's accelerators, and sleeps while they work.
static enum ringvp_result round_trip(void) {
  RINGVP_TRY(ringvp_lwe_init());
  if (ringvp_lwe_sizes().public_key > 2 * MAX_N) return RINGVP_UNSUPPORTED;
  RINGVP_TRY(ringvp_lwe_keygen(public_key, secret_key));

  ringvp_region_begin("encrypt");
  RINGVP_TRY(ringvp_lwe_encrypt(public_key, message, ciphertext));
  ringvp_region_end("encrypt");

  ringvp_region_begin("decrypt");
  RINGVP_TRY(ringvp_lwe_decrypt(secret_key, ciphertext, decrypted));
  ringvp_region_end("decrypt");
  return RINGVP_OK;
}

int main(void) {
  const enum ringvp_result result = round_trip();
  if (result != RINGVP_OK) {
    fprintf(stderr, "failed: %s\n", ringvp_result_text(result));
    return 1;
  }
  const size_t bytes = ringvp_lwe_sizes().message_bytes;
  printf("decrypted: %.*s\n", (int)bytes, (const char*)decrypted);
  // The scheme itself flips a bit for about one --seed in a hundred.
  return memcmp(message, decrypted, bytes) != 0;
}
