// Checks of the runtime and the drivers. The first argument names one; it prints what fails.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <ringvp/controller.h>
#include <ringvp/keccak.h>
#include <ringvp/lwe.h>
#include <ringvp/ml_kem.h>
#include <ringvp/multiplier.h>
#include <ringvp/power.h>
#include <ringvp/random.h>
#include <ringvp/sampler.h>
#include <ringvp/timer.h>
#include <ringvp/uart.h>

static int failures;

#define CHECK(condition) check(condition, __LINE__, #condition)

static void check(bool holds, int line, const char* text) {
  if (!holds) printf("line %d: %s\n", line, text);
  failures += !holds;
}

static _Alignas(4) uint16_t zeros[512], room[512];
static _Alignas(4) uint8_t message[32];
static volatile int alarms, calls;
static volatile enum ringvp_result reported;

static struct ringvp_frame* on_alarm(struct ringvp_frame* frame) {
  ++alarms;
  return frame;
}

static void on_done(enum ringvp_result result, void* context) {
  calls += *(int*)context;
  reported = result;
}

static enum ringvp_result start_decrypt(void) {
  return ringvp_controller_start_decrypt(zeros, NULL, zeros, zeros, message);
}

static int constructed;
static _Thread_local volatile int local = 7, local_zero;
static __attribute__((constructor)) void construct(void) { constructed = 1; }

static void c_library(void) {
  CHECK(constructed == 1 && local == 7 && local_zero == 0 && errno == 0);
  CHECK(strtol("99999999999", NULL, 10) > 0 && errno == ERANGE);
  FILE* file = fopen("written", "w");
  CHECK(file && fprintf(file, "%.2f", 1.5) == 4 && fclose(file) == 0);
}

static void timer(void) {
  const uint64_t start = ringvp_ticks();
  ringvp_alarm(start + 50 * RINGVP_TICKS_PER_US, on_alarm);
  ringvp_delay_us(100);
  CHECK(alarms == 0 && ringvp_ticks() - start >= 100 * RINGVP_TICKS_PER_US);
  ringvp_interrupts_enable();
  ringvp_delay_us(1000);
  CHECK(alarms == 1);
  ringvp_alarm(ringvp_ticks() + 1000000000, on_alarm);
  ringvp_alarm(0, NULL);
  ringvp_delay_us(100);
  CHECK(alarms == 1);
}

static struct ringvp_frame* answer_call(struct ringvp_frame* frame) {
  frame->a0 += 1;
  frame->pc += 4;
  return frame;
}

static void exception(void) {
  ringvp_on_exception(answer_call);
  register int value __asm__("a0") = 41;
  __asm__ volatile("ecall" : "+r"(value));
  CHECK(value == 42);
}

static void crash(void) {
  ringvp_interrupts_enable();
  __asm__ volatile("unimp");
}

static void uart(void) {
  uint8_t byte = 0;
  while (byte != '.' && ringvp_uart_read(&byte, RINGVP_FOREVER) == RINGVP_OK) {
    ringvp_uart_write(&byte, 1);
  }
  CHECK(ringvp_uart_read(&byte, 100) == RINGVP_TIMEOUT);
}

static void generator(void) {
  ringvp_random(message, 16);
  for (int i = 0; i < 16; ++i) printf("%02x", message[i]);
}

static void time_out(void) {
  CHECK(start_decrypt() == RINGVP_OK);
  CHECK(start_decrypt() == RINGVP_BUSY && ringvp_poll(RINGVP_BLOCK_CONTROLLER) == RINGVP_BUSY);
  const uint64_t start = ringvp_cycles();
  CHECK(ringvp_wait(RINGVP_BLOCK_CONTROLLER, 100) == RINGVP_TIMEOUT);
  const uint64_t waited = ringvp_cycles() - start;
  CHECK(waited >= 10000 && waited < 12000);

  // The wait shares the timer with the alarm.
  ringvp_interrupts_enable();
  ringvp_alarm(ringvp_ticks() + 50 * RINGVP_TICKS_PER_US, on_alarm);
  CHECK(ringvp_wait(RINGVP_BLOCK_CONTROLLER, 10) == RINGVP_TIMEOUT && alarms == 0);
  CHECK(ringvp_wait(RINGVP_BLOCK_CONTROLLER, 10000) == RINGVP_OK && alarms == 1);
}

static void notify(void) {
  int step = 1;
  ringvp_interrupts_enable();
  CHECK(start_decrypt() == RINGVP_OK);
  CHECK(ringvp_notify(RINGVP_BLOCK_CONTROLLER, on_done, &step) == RINGVP_OK && calls == 0);
  ringvp_delay_us(1000);
  CHECK(calls == 1 && reported == RINGVP_OK);

  CHECK(start_decrypt() == RINGVP_OK);
  CHECK(ringvp_wait(RINGVP_BLOCK_CONTROLLER, RINGVP_FOREVER) == RINGVP_OK && calls == 1);
  CHECK(ringvp_notify(RINGVP_BLOCK_CONTROLLER, on_done, &step) == RINGVP_OK);
  ringvp_delay_us(1);
  CHECK(calls == 2);
}

static void results(void) {
  CHECK(ringvp_keccak_start_permute() == RINGVP_ABSENT);
  CHECK(ringvp_wait(RINGVP_BLOCK_KECCAK, 1) == RINGVP_ABSENT);
  CHECK(ringvp_ml_kem_init() == RINGVP_UNSUPPORTED);
  CHECK(ringvp_lwe_keygen(room, room) == RINGVP_UNSUPPORTED && ringvp_lwe_init() == RINGVP_OK);
  CHECK(ringvp_lwe_keygen(room + 1, room) == RINGVP_BAD_OPERAND);
  CHECK(ringvp_polyram_write(RINGVP_WIDE(9), zeros) == RINGVP_BAD_OPERAND);
  CHECK(ringvp_polyram_read(RINGVP_WIDE(0), room + 1) == RINGVP_BAD_OPERAND);
  CHECK(ringvp_sampler_start_noise(32) == RINGVP_BAD_OPERAND);

  CHECK(ringvp_sampler_start_uniform(RINGVP_SMALL(0)) == RINGVP_OK);
  CHECK(ringvp_wait(RINGVP_BLOCK_SAMPLER, 1000) == RINGVP_BAD_OPERAND);
  CHECK(ringvp_poll(RINGVP_BLOCK_SAMPLER) == RINGVP_OK);
  const struct ringvp_product product = {0};
  CHECK(ringvp_multiplier_start(RINGVP_MULTIPLIER_COMMAND_TRANSFORM, product) == RINGVP_OK);
  CHECK(ringvp_wait(RINGVP_BLOCK_MULTIPLIER, 1000) == RINGVP_UNSUPPORTED);
  CHECK(ringvp_multiplier_start_erase(1) == RINGVP_OK);
  CHECK(ringvp_wait(RINGVP_BLOCK_MULTIPLIER, 1000) == RINGVP_UNSUPPORTED);
  CHECK(ringvp_controller_start_decrypt(NULL, NULL, zeros, zeros, message) == RINGVP_OK);
  CHECK(ringvp_wait(RINGVP_BLOCK_CONTROLLER, 10000) == RINGVP_BUS_ERROR);
  CHECK(start_decrypt() == RINGVP_OK && ringvp_wait(RINGVP_BLOCK_CONTROLLER, 10000) == RINGVP_OK);
}

// Prints SHA3-256 of nothing.
static void keccak(void) {
  const uint32_t suffix = 0x06, padding = 0x80000000;
  uint32_t hash[8] = {0};
  CHECK(ringvp_keccak_clear() == RINGVP_OK);
  CHECK(ringvp_keccak_absorb(50, &suffix, 1) == RINGVP_BAD_OPERAND);
  CHECK(ringvp_keccak_absorb(0, &suffix, 1) == RINGVP_OK);
  CHECK(ringvp_keccak_absorb(33, &padding, 1) == RINGVP_OK);

  // Another task has the block meanwhile, and reaches the last word.
  uint32_t saved[RINGVP_KECCAK_WORDS], other[RINGVP_KECCAK_WORDS];
  CHECK(ringvp_keccak_squeeze(saved, 51) == RINGVP_BAD_OPERAND);
  CHECK(ringvp_keccak_squeeze(saved, 50) == RINGVP_OK);
  CHECK(ringvp_keccak_absorb(49, &suffix, 1) == RINGVP_OK);
  CHECK(ringvp_keccak_squeeze(other, 50) == RINGVP_OK && other[49] == suffix);
  CHECK(ringvp_keccak_start_permute() == RINGVP_OK);
  CHECK(ringvp_wait(RINGVP_BLOCK_KECCAK, 10) == RINGVP_OK);
  CHECK(ringvp_keccak_write_state(saved) == RINGVP_OK);

  CHECK(ringvp_keccak_start_permute() == RINGVP_OK);
  CHECK(ringvp_wait(RINGVP_BLOCK_KECCAK, 10) == RINGVP_OK);
  CHECK(ringvp_keccak_squeeze(hash, 8) == RINGVP_OK);
  for (int i = 0; i < 32; ++i) printf("%02x", ((const uint8_t*)hash)[i]);
}

static void erase(void) {
  room[255] = 1;
  CHECK(ringvp_polyram_write(1, room) == RINGVP_OK && ringvp_polyram_write(2, room) == RINGVP_OK);
  CHECK(ringvp_multiplier_start_erase(1 << 1 | 1 << 7) == RINGVP_OK);
  CHECK(ringvp_wait(RINGVP_BLOCK_MULTIPLIER, 100) == RINGVP_OK);
  for (unsigned slot = 1; slot < 8; slot += slot == 2 ? 5 : 1) {
    CHECK(ringvp_polyram_read(slot, room) == RINGVP_OK && room[255] == (slot == 2));
  }
}

// Erasing must not touch blocks that are off, and must seed a sampler that is on.
static void lwe_erase(void) {
  CHECK(ringvp_lwe_erase() == RINGVP_UNSUPPORTED && ringvp_lwe_init() == RINGVP_OK);
  CHECK(ringvp_lwe_keygen(zeros, room) == RINGVP_OK && ringvp_lwe_erase() == RINGVP_OK);
  ringvp_accelerators_hold();
  CHECK(ringvp_lwe_erase() == RINGVP_OK && ringvp_lwe_keygen(zeros, room) == RINGVP_OK);
}

// ML-KEM-512 has eight slots.
static void refusals(void) {
  CHECK(ringvp_multiplier_start_erase(1 << 1 | 1 << 8) == RINGVP_OK);
  CHECK(ringvp_wait(RINGVP_BLOCK_MULTIPLIER, 100) == RINGVP_BAD_OPERAND);
  RINGVP_KECCAK->command = RINGVP_KECCAK_COMMAND_PERMUTE;
  RINGVP_KECCAK->state[0] = 0;
  CHECK(RINGVP_KECCAK->error == RINGVP_KECCAK_ERROR_BUSY);
  CHECK(ringvp_wait(RINGVP_BLOCK_KECCAK, 10) == RINGVP_OK && RINGVP_KECCAK->state[0] == 0x40e1dde7);
}

int main(int argc, char** argv) {
  static const struct {
    const char* name;
    void (*run)(void);
  } checks[] = {{"c_library", c_library}, {"timer", timer},   {"exception", exception},
                {"crash", crash},         {"uart", uart},     {"generator", generator},
                {"time_out", time_out},   {"notify", notify}, {"results", results},
                {"keccak", keccak},       {"erase", erase},   {"lwe_erase", lwe_erase},
                {"refusals", refusals}};
  for (size_t i = 0; argc == 2 && i < sizeof checks / sizeof *checks; ++i) {
    if (strcmp(argv[1], checks[i].name) != 0) continue;
    checks[i].run();
    return failures;
  }
  return 2;
}
