// The source of firmware.elf. It prints its arguments, and uses each way of waiting for hardware.
#include <stdio.h>
#include <string.h>

#include <ringvp/interrupt.h>
#include <ringvp/lwe.h>
#include <ringvp/region.h>
#include <ringvp/timer.h>
#include <ringvp/uart.h>

static _Alignas(4) uint16_t public_key[512], secret_key[512], ciphertext[512];
static _Alignas(4) uint8_t message[32] = "kept", decrypted[32];
static volatile bool rang;

static struct ringvp_frame* ring(struct ringvp_frame* frame) {
  rang = true;
  return frame;
}

static enum ringvp_result round_trip(void) {
  RINGVP_TRY(ringvp_lwe_keygen(public_key, secret_key));
  ringvp_region_begin("encrypt");
  RINGVP_TRY(ringvp_lwe_encrypt(public_key, message, ciphertext));
  ringvp_region_end("encrypt");
  ringvp_region_begin("decrypt");
  RINGVP_TRY(ringvp_lwe_decrypt(secret_key, ciphertext, decrypted));
  ringvp_attach("decrypt", "message", decrypted, 4);
  ringvp_region_end("decrypt");
  return RINGVP_OK;
}

int main(int argc, char** argv) {
  for (int i = 0; i < argc; ++i) puts(argv[i]);
  if (ringvp_lwe_init() != RINGVP_OK) return 1;
  for (int i = 0; i < argc; ++i) {
    if (round_trip() != RINGVP_OK) return 1;
  }
  ringvp_alarm(ringvp_ticks() + 50, ring);
  ringvp_interrupts_enable();
  ringvp_delay_us(20);
  uint8_t byte = 0;
  while (ringvp_uart_read(&byte, 100) == RINGVP_OK) ringvp_uart_write(&byte, 1);
  return !rang || memcmp(message, decrypted, 4) != 0;
}
