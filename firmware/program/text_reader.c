#include "program/text_reader.h"

#include <errno.h>
#include <semihost.h>
#include <string.h>

#include "program/verb.h"

enum { BYTE_ORDER_MARK = 0xfeff, NO_BREAK_SPACE = 0xa0, MAX_FILE_BYTES = 64 << 20 };

const char* host_error(void) {
  const int error = sys_semihost_errno();
  if (error == EACCES || error == EPERM) {
    return "Permission denied (firmware reaches only the working directory, or that of --dir)";
  }
  // The number is the host's, and above ERANGE that means something else to picolibc.
  enum { LINUX_ENAMETOOLONG = 36, LINUX_ELOOP = 40, LINUX_EDQUOT = 122 };
  if (error == LINUX_ENAMETOOLONG) return strerror(ENAMETOOLONG);
  if (error == LINUX_ELOOP) return strerror(ELOOP);
  return strerror(error == LINUX_EDQUOT ? ENOSPC : error > ERANGE ? EIO : error);
}

static void refill(struct text_reader* reader) {
  const uintptr_t unread = sys_semihost_read(reader->handle, reader->buffer, sizeof reader->buffer);
  reader->position = 0;
  reader->size = sizeof reader->buffer - unread;
}

static int next_byte(struct text_reader* reader) {
  if (reader->position == reader->size) refill(reader);
  return reader->position < reader->size ? reader->buffer[reader->position++] : END_OF_TEXT;
}

// Exact only for ASCII and for the two other characters that matter here.
static int next_code_point(struct text_reader* reader) {
  const int first = next_byte(reader);
  if (first == END_OF_TEXT) return END_OF_TEXT;
  if (reader->encoding != UTF_8) {
    const int second = next_byte(reader);
    if (second == END_OF_TEXT) return '?';
    return reader->encoding == UTF_16_LITTLE ? second << 8 | first : first << 8 | second;
  }
  if (first != 0xc2 && first != 0xef) return first;
  int code = first & 0x0f;
  for (int more = first == 0xef ? 2 : 1; more > 0; --more) {
    const int byte = next_byte(reader);
    if (byte == END_OF_TEXT) return '?';
    if (byte >> 6 != 2) {
      --reader->position;
      return '?';
    }
    code = code << 6 | (byte & 0x3f);
  }
  return code;
}

void advance(struct text_reader* reader) {
  if (reader->character == '\n') ++reader->line;
  int code = next_code_point(reader);
  if (code == '\n' && reader->after_return) code = next_code_point(reader);
  if (code == '#') {
    while (code != '\n' && code != '\r' && code != END_OF_TEXT) code = next_code_point(reader);
  }
  reader->after_return = code == '\r';
  switch (code) {
    case '\r':
    case '\n':
      reader->character = '\n';
      break;
    case '\t':
    case ',':
    case ';':
    case '"':
    case '[':
    case ']':
    case NO_BREAK_SPACE:
    case BYTE_ORDER_MARK:
      reader->character = ' ';
      break;
    default:
      reader->character = code == END_OF_TEXT || (code >= ' ' && code <= '~') ? code : '?';
  }
}

void open_text(struct text_reader* reader, const char* path) {
  *reader = (struct text_reader){.path = path, .line = 1};
  reader->handle = sys_semihost_open(strcmp(path, "-") == 0 ? ":tt" : path, SH_OPEN_R_B);
  if (reader->handle < 0) refuse("%s: %s", path, host_error());
  if ((intptr_t)sys_semihost_flen(reader->handle) > MAX_FILE_BYTES) {
    refuse("%s: a file may have at most 64 MiB", path);
  }
  refill(reader);
  // UTF-16 starts with its mark, or with an ASCII character beside a zero.
  const uint8_t* start = reader->buffer;
  if (reader->size >= 2 && (start[0] == 0xff || (start[0] != 0 && start[1] == 0))) {
    reader->encoding = UTF_16_LITTLE;
  } else if (reader->size >= 2 && (start[0] == 0xfe || start[0] == 0)) {
    reader->encoding = UTF_16_BIG;
  }
  advance(reader);
}

void close_text(struct text_reader* reader) { sys_semihost_close(reader->handle); }
