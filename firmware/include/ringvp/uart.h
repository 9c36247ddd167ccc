// The 16550 UART. printf and the rest of stdio use semihosting instead.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <ringvp/result.h>

#ifdef __cplusplus
extern "C" {
#endif

// Sleeps while the line is busy, and returns once the last byte is in the FIFO.
void ringvp_uart_write(const void* data, size_t size);

// Takes a received byte, or gives RINGVP_BUSY if none has come.
enum ringvp_result ringvp_uart_poll(uint8_t* byte);

// Sleeps until a byte has come and takes it, or gives RINGVP_TIMEOUT. RINGVP_FOREVER is allowed.
enum ringvp_result ringvp_uart_read(uint8_t* byte, uint32_t timeout_us);

#ifdef __cplusplus
}
#endif
