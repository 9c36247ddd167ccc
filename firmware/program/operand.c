#include "program/operand.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <ringvp/design.h>
#include <ringvp/random.h>

#include "program/number.h"
#include "program/text_reader.h"
#include "program/verb.h"

// A message counts a surplus of values only so far, since input may be endless.
enum { MAX_WORD = 64, MAX_COUNT = 100000 };

static const char* or_more(size_t count) { return count == MAX_COUNT ? " or more" : ""; }

struct operand polynomials(const char* name, size_t lines, size_t last_line) {
  const size_t bytes = 2 * ((lines - 1) * ringvp_design()->n + last_line);
  return (struct operand){name, false, bytes, lines, last_line, allocate(bytes)};
}

struct operand byte_string(const char* name, size_t bytes) {
  return (struct operand){
      .name = name, .hexadecimal = true, .bytes = bytes, .data = allocate(bytes)};
}

static bool in_word(const struct text_reader* reader) { return reader->character > ' '; }

// Returns false at the end of the file.
static bool find_word(struct text_reader* reader) {
  while (reader->character == ' ' || reader->character == '\n') advance(reader);
  return in_word(reader);
}

static uint16_t read_coefficient(struct text_reader* reader, size_t index) {
  char word[MAX_WORD + 1];
  size_t length = 0;
  for (; in_word(reader) && length < MAX_WORD; advance(reader)) {
    word[length++] = (char)reader->character;
  }
  word[length] = '\0';
  const unsigned q = ringvp_design()->q;
  uint32_t value = 0;
  const enum number kind = in_word(reader) ? NUMBER_MALFORMED : parse_number(word, &value);
  if (kind == NUMBER_WHOLE && value < q) return value;
  refuse("%s:%u: coefficient %zu is '%s', but must be a whole decimal number from 0 to %u%s",
         reader->path, reader->line, index, word, q - 1,
         kind == NUMBER_NEGATIVE ? " (add q to a negative one)" : "");
}

static size_t line_length(const struct operand* form, size_t line) {
  return line + 1 == form->lines ? form->last_line : ringvp_design()->n;
}

static void read_polynomials(struct text_reader* reader, const struct operand* form,
                             uint16_t* values) {
  for (size_t line = 0; line < form->lines; ++line) {
    if (!find_word(reader)) {
      refuse("%s: %s has %zu line%s of values, but the file ends after %zu", reader->path,
             form->name, form->lines, form->lines == 1 ? "" : "s", line);
    }
    const size_t expected = line_length(form, line);
    size_t count = 0;
    for (; in_word(reader) && count < MAX_COUNT; ++count) {
      const uint16_t value = read_coefficient(reader, count);
      if (count < expected) *values++ = value;
      while (reader->character == ' ') advance(reader);
    }
    if (count != expected) {
      refuse("%s:%u: the line has %zu values%s, but in this design it needs %zu", reader->path,
             reader->line, count, or_more(count), expected);
    }
  }
}

static unsigned take_digit(struct text_reader* reader) {
  const int character = reader->character;
  if (!in_word(reader)) {
    refuse("%s:%u: an odd number of hexadecimal digits; each byte needs two", reader->path,
           reader->line);
  }
  if (!isxdigit(character)) {
    refuse("%s:%u: '%c' is not a hexadecimal digit", reader->path, reader->line, character);
  }
  advance(reader);
  return character <= '9' ? character - '0' : tolower(character) - 'a' + 10;
}

// A list of two-digit decimals is hexadecimal too, but means other bytes.
struct operand_reader {
  struct text_reader text;
  bool only_pairs_of_decimals, has_tens;
};

static void open_operands(struct operand_reader* reader, const char* path) {
  reader->only_pairs_of_decimals = true;
  reader->has_tens = false;
  open_text(&reader->text, path);
}

static void close_operands(struct operand_reader* reader) {
  close_text(&reader->text);
  if (!reader->only_pairs_of_decimals || !reader->has_tens) return;
  fprintf(stderr, "warning: %s looks like decimal numbers, but is read as hexadecimal\n",
          reader->text.path);
}

// Gives END_OF_TEXT at the end. A 0x before a byte is passed over.
static int read_byte(struct operand_reader* reader) {
  struct text_reader* text = &reader->text;
  if (!find_word(text)) return END_OF_TEXT;
  unsigned high = take_digit(text);
  const bool prefixed = high == 0 && tolower(text->character) == 'x';
  if (prefixed) {
    advance(text);
    high = take_digit(text);
  }
  const unsigned low = take_digit(text);
  if (prefixed || high > 9 || low > 9 || in_word(text)) reader->only_pairs_of_decimals = false;
  if (high != 0) reader->has_tens = true;
  return (int)(high << 4 | low);
}

// Stops short at the end of the file.
static size_t read_bytes(struct operand_reader* reader, uint8_t* bytes, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    const int byte = read_byte(reader);
    if (byte == END_OF_TEXT) return i;
    bytes[i] = byte;
  }
  return count;
}

void read_operand(const char* path, const struct operand* operand) {
  struct operand_reader reader;
  open_operands(&reader, path);
  if (operand->hexadecimal) {
    size_t count = read_bytes(&reader, operand->data, operand->bytes);
    while (count < MAX_COUNT && read_byte(&reader) != END_OF_TEXT) ++count;
    if (count != operand->bytes) {
      refuse("%s: the length is wrong: in this design %s has %zu bytes, but the file has %zu%s",
             path, operand->name, operand->bytes, count, or_more(count));
    }
  } else {
    read_polynomials(&reader.text, operand, operand->data);
    if (find_word(&reader.text)) {
      refuse("%s:%u: one line too many: %s has only %zu", path, reader.text.line, operand->name,
             operand->lines);
    }
  }
  close_operands(&reader);
}

void read_or_draw(const char* path, const struct operand* operand) {
  if (path) {
    read_operand(path, operand);
  } else {
    ringvp_random(operand->data, operand->bytes);
  }
}

static void* read_all(const char* path, const struct operand* form, size_t* count) {
  struct operand_reader reader;
  open_operands(&reader, path);
  uint8_t* all = NULL;
  for (*count = 0; find_word(&reader.text); ++*count) {
    // Doubles at each power of two.
    if ((*count & (*count - 1)) == 0) {
      uint8_t* larger = realloc(all, (*count ? 2 * *count : 1) * form->bytes);
      if (!larger) refuse("%s:%u: there is no memory left for more", path, reader.text.line);
      all = larger;
    }
    void* next = all + *count * form->bytes;
    if (!form->hexadecimal) {
      read_polynomials(&reader.text, form, next);
    } else if (read_bytes(&reader, next, form->bytes) != form->bytes) {
      refuse("%s: the length is wrong: it must be a multiple of the %zu bytes of %s", path,
             form->bytes, form->name);
    }
  }
  close_operands(&reader);
  return all;
}

struct operand read_byte_string(const char* path) {
  const struct operand byte = {.name = "a byte", .hexadecimal = true, .bytes = 1};
  struct operand string = {.name = "a string of bytes", .hexadecimal = true};
  string.data = read_all(path, &byte, &string.bytes);
  return string;
}

void* read_operands(const char* path, const struct operand* form, size_t* count) {
  void* all = read_all(path, form, count);
  if (*count == 0) refuse("%s: the file is empty, but needs at least %s", path, form->name);
  return all;
}

void write_operand(struct output* output, const struct operand* operand) {
  if (operand->hexadecimal) {
    const uint8_t* bytes = operand->data;
    for (size_t i = 0; i < 2 * operand->bytes; ++i) {
      put_character(output, "0123456789abcdef"[bytes[i / 2] >> (i % 2 ? 0 : 4) & 15]);
    }
    put_character(output, '\n');
    return;
  }
  const uint16_t* values = operand->data;
  for (size_t line = 0; line < operand->lines; ++line) {
    for (size_t left = line_length(operand, line); left > 0; --left) {
      put_number(output, *values++);
      put_character(output, left > 1 ? ' ' : '\n');
    }
  }
}
