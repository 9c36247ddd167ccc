#include "program/output.h"

#include <errno.h>
#include <semihost.h>
#include <stdlib.h>
#include <string.h>

#include "program/text_reader.h"
#include "program/verb.h"

enum { MAX_OUTPUTS = 2, BUFFER_BYTES = 1024 };

struct output {
  const char* path;
  char* draft;  // where it is written until it is whole; null for the console
  int handle;
  unsigned size;
  char* buffer;
};

static struct output outputs[MAX_OUTPUTS];
static unsigned output_count;

static void remove_drafts(void) {
  for (unsigned i = 0; i < output_count; ++i) {
    if (outputs[i].handle >= 0) sys_semihost_close(outputs[i].handle);
    sys_semihost_remove(outputs[i].draft);
  }
}

static void flush(struct output* output) {
  if (sys_semihost_write(output->handle, output->buffer, output->size) != 0) {
    refuse("%s: %s", output->path, host_error());
  }
  output->size = 0;
}

// A folder or a read-only file in the way would otherwise show only at the end.
static void check_replaceable(const char* path) {
  const int handle = sys_semihost_open(path, SH_OPEN_R_PLUS_B);
  if (handle >= 0) {
    sys_semihost_close(handle);
  } else if (sys_semihost_errno() != ENOENT || *path == '\0') {
    refuse("%s: %s", path, host_error());
  }
}

// Two spellings of one path show in that a byte written to one draft appears in the other.
static bool share_a_file(const struct output* first, const struct output* second) {
  sys_semihost_write(second->handle, " ", 1);
  sys_semihost_seek(second->handle, 0);
  return sys_semihost_flen(first->handle) != 0;
}

static struct output* open_console(void) {
  static struct output console = {.path = "standard output"};
  if (!console.buffer) {
    console.handle = sys_semihost_open(":tt", SH_OPEN_W);
    console.buffer = allocate(BUFFER_BYTES);
  }
  return &console;
}

struct output* open_output(const char* path) {
  // ringvp knows this ending, and guards such a draft and its file as it does its own outputs.
  static const char suffix[] = ".ringvp-draft";
  if (strcmp(path, "-") == 0) return open_console();
  check_replaceable(path);
  struct output* output = &outputs[output_count];
  *output = (struct output){.path = path,
                            .draft = allocate(strlen(path) + sizeof suffix),
                            .buffer = allocate(BUFFER_BYTES)};
  memcpy(stpcpy(output->draft, path), suffix, sizeof suffix);
  output->handle = sys_semihost_open(output->draft, SH_OPEN_W_B);
  if (output->handle < 0) refuse("%s: %s", path, host_error());
  if (output_count++ == 0) {
    atexit(remove_drafts);
  } else if (share_a_file(outputs, output)) {
    refuse("%s: the two outputs need different files", path);
  }
  return output;
}

void put_character(struct output* output, char character) {
  if (output->size == BUFFER_BYTES) flush(output);
  output->buffer[output->size++] = character;
  if (character == '\n' && !output->draft) flush(output);
}

void put_number(struct output* output, int32_t number) {
  if (number < 0) put_character(output, '-');
  char digits[10];
  int count = 0;
  for (uint32_t rest = abs(number); rest != 0 || count == 0; rest /= 10) {
    digits[count++] = (char)('0' + rest % 10);
  }
  while (count > 0) put_character(output, digits[--count]);
}

void commit_outputs(void) {
  for (struct output* output = outputs; output != outputs + output_count; ++output) {
    flush(output);
    const int closed = sys_semihost_close(output->handle);
    output->handle = -1;
    if (closed != 0) refuse("%s: %s", output->path, host_error());
  }
  for (struct output* output = outputs; output != outputs + output_count; ++output) {
    if (sys_semihost_rename(output->draft, output->path) != 0) {
      refuse("%s: %s", output->path, host_error());
    }
  }
  output_count = 0;
}
