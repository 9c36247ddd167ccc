#include "program/verb.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "program/number.h"

static _Noreturn void stop(int status, const char* format, va_list arguments) {
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  exit(status);
}

void refuse(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  stop(2, format, arguments);
}

void fail(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  stop(1, format, arguments);
}

void require(enum ringvp_result result, const char* operation) {
  if (result != RINGVP_OK) fail("%s failed: %s", operation, ringvp_result_text(result));
}

void* allocate(size_t bytes) {
  void* memory = calloc(bytes, 1);
  if (!memory) refuse("there is no memory left for %zu bytes", bytes);
  return memory;
}

int take_options(char** arguments, const struct option* options, const char* usage) {
  int left = 0;
  for (char** next = arguments; *next;) {
    char* word = *next++;
    if (strncmp(word, "--", 2) != 0) {
      arguments[left++] = word;
      continue;
    }
    const struct option* option = options;
    const size_t length = strcspn(word, "=");
    while (option->name && (strncmp(option->name, word, length) != 0 || option->name[length])) {
      ++option;
    }
    if (!option->name || (option->is_flag && word[length])) {
      refuse("unexpected '%s'; usage: %s", word, usage);
    }
    *option->value = option->is_flag ? word : word[length] ? word + length + 1 : *next++;
    if (!*option->value) refuse("%s needs a value", word);
  }
  arguments[left] = NULL;
  return left;
}

uint32_t parse_count(const char* text) {
  uint32_t count = 0;
  if (parse_number(text, &count) != NUMBER_WHOLE || count == 0) {
    refuse("COUNT must be a whole number from 1 to 4294967295, not '%s'", text);
  }
  return count;
}
