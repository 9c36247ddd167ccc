#include <ringvp/uart.h>

#include "runtime/runtime.h"

#define UART ((volatile uint8_t*)0x10000000)

enum { DATA = 0, INTERRUPT_ENABLE = 1, IDENTITY = 2, FIFO_CONTROL = 2, LINE_STATUS = 5 };
enum { FIFO_ENABLE = 0x01, FIFO_IS_ON = 0x80 };
enum { DATA_READY = 0x01, TRANSMITTER_EMPTY = 0x20, FIFO_BYTES = 16 };
enum { ON_INPUT = 0x01, ON_ROOM = 0x02 };

const struct wake_source ringvp_uart_input = {RINGVP_LINE_UART, &UART[INTERRUPT_ENABLE], ON_INPUT};
static const struct wake_source room = {RINGVP_LINE_UART, &UART[INTERRUPT_ENABLE], ON_ROOM};

// The CPU fills the FIFO, and sleeps until it is empty.
static __attribute__((noinline)) void write_to_slow_line(const uint8_t* next, const uint8_t* end) {
  bool has_fifo = false;
  while (next != end) {
    while (!(UART[LINE_STATUS] & TRANSMITTER_EMPTY)) ringvp_doze(&room, NEVER);
    if (!has_fifo && !(UART[IDENTITY] & FIFO_IS_ON)) UART[FIFO_CONTROL] = FIFO_ENABLE;
    has_fifo = true;
    const uint8_t* const last = end - next > FIFO_BYTES ? next + FIFO_BYTES : end;
    while (next != last) UART[DATA] = *next++;
  }
}

void ringvp_uart_write(const void* data, size_t size) {
  const uint8_t* bytes = data;
  for (size_t i = 0; i < size; ++i) {
    if (!(UART[LINE_STATUS] & TRANSMITTER_EMPTY))
      return write_to_slow_line(bytes + i, bytes + size);
    UART[DATA] = bytes[i];
  }
}

bool ringvp_uart_has_input(void) { return (UART[LINE_STATUS] & DATA_READY) != 0; }

enum ringvp_result ringvp_uart_poll(uint8_t* byte) {
  if (!ringvp_uart_has_input()) return RINGVP_BUSY;
  *byte = UART[DATA];
  return RINGVP_OK;
}

enum ringvp_result ringvp_uart_read(uint8_t* byte, uint32_t timeout_us) {
  const uint64_t deadline = ringvp_deadline(timeout_us);
  while (ringvp_uart_poll(byte) != RINGVP_OK) {
    if (!ringvp_doze(&ringvp_uart_input, deadline)) return RINGVP_TIMEOUT;
  }
  return RINGVP_OK;
}
