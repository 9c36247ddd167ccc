// A shell on the UART, for ML-KEM. It sleeps until a line has been typed.
#include <string.h>

#include <ringvp/block.h>
#include <ringvp/ml_kem.h>
#include <ringvp/random.h>
#include <ringvp/region.h>
#include <ringvp/uart.h>

enum { LONGEST_LINE = 32, LARGEST_PUBLIC_KEY = 1568, LARGEST_SECRET_KEY = 3168 };

static _Alignas(4) uint8_t public_key[LARGEST_PUBLIC_KEY], secret_key[LARGEST_SECRET_KEY];

static void print(const char* text) { ringvp_uart_write(text, strlen(text)); }

// What does not fit is dropped.
static void read_line(char line[LONGEST_LINE]) {
  size_t length = 0;
  uint8_t byte;
  while (ringvp_uart_read(&byte, RINGVP_FOREVER) == RINGVP_OK && byte != '\n') {
    if (byte != '\r' && length < LONGEST_LINE - 1) line[length++] = (char)byte;
  }
  line[length] = '\0';
}

static __attribute__((noinline)) const char* handle_command(const char* line) {
  if (strcmp(line, "keygen") != 0) return "unknown command; try keygen or quit";
  _Alignas(4) uint8_t seed[64];
  ringvp_random(seed, sizeof seed);
  ringvp_region_begin("keygen");
  const enum ringvp_result result = ringvp_ml_kem_keygen(seed, public_key, secret_key);
  ringvp_region_end("keygen");
  return result == RINGVP_OK ? "ok" : ringvp_result_text(result);
}

int main(void) {
  if (ringvp_ml_kem_init() != RINGVP_OK) {
    print("this needs a design for ML-KEM, such as ml-kem-768\n");
    return 1;
  }
  for (char line[LONGEST_LINE];;) {
    print("ready> ");
    read_line(line);
    if (strcmp(line, "quit") == 0) return 0;
    print(handle_command(line));
    print("\n");
  }
}
