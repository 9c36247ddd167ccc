// A key, ciphertext or message in memory, and its form in a file.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "program/output.h"

struct operand {
  const char* name;  // for messages: "a public key"
  bool hexadecimal;  // bytes, or else 16-bit values in decimal
  size_t bytes;
  size_t lines, last_line;  // Every line but the last has n values.
  void* data;
};

// These allocate the data.
struct operand polynomials(const char* name, size_t lines, size_t last_line);
struct operand byte_string(const char* name, size_t bytes);

// Refuses a file that does not hold exactly one such operand.
void read_operand(const char* path, const struct operand* operand);

// Reads the operand if there is a path, and otherwise fills it with random bytes.
void read_or_draw(const char* path, const struct operand* operand);

// Reads any number of bytes, or none, into new memory.
struct operand read_byte_string(const char* path);

// Reads one or more operands of that form into new memory, one after another.
void* read_operands(const char* path, const struct operand* form, size_t* count);

void write_operand(struct output* output, const struct operand* operand);
