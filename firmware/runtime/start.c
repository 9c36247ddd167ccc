#include <semihost.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <ringvp/design.h>

#include "runtime/runtime.h"

enum { MAX_COMMAND_LINE = 4096, MAX_ARGUMENTS = 64 };

int main(int argc, char** argv);
void __libc_init_array(void);

static _Noreturn void refuse_arguments(void) {
  fputs("firmware takes at most 64 arguments, of 4095 bytes in all\n", stderr);
  exit(2);
}

// Ends the word at `text` in place, and returns what follows it. In a word that starts with a
// double quote, spaces count and a backslash protects the next character.
static char* cut_word(char* text) {
  char* end = text;
  const bool quoted = *text == '"';
  if (quoted) ++text;
  while (*text != '\0' && *text != (quoted ? '"' : ' ')) {
    if (quoted && *text == '\\' && text[1] != '\0') ++text;
    *end++ = *text++;
  }
  if (*text != '\0') ++text;
  *end = '\0';
  return text;
}

static bool has_elf_extension(const char* path) {
  const char* extension = strrchr(path, '.');
  return extension && strcmp(extension, ".elf") == 0;
}

static bool is_elf_file(const char* path) {
  const int handle = sys_semihost_open(path, SH_OPEN_R_B);
  if (handle < 0) return false;
  char start[4] = {0};
  sys_semihost_read(handle, start, sizeof start);
  sys_semihost_close(handle);
  return memcmp(start, "\177ELF", sizeof start) == 0;
}

// QEMU puts the ELF's path before the words of -append, unquoted even if it has spaces. It puts
// nothing before those of -semihosting-config.
static char* after_own_path(char* line) {
  for (char* end = line;; ++end) {
    end += strcspn(end, " ");
    const char separator = *end;
    *end = '\0';
    const bool found = (!strchr(line, ' ') && has_elf_extension(line)) || is_elf_file(line);
    *end = separator;
    if (found) return end;
    if (separator == '\0') return line;
  }
}

_Noreturn void ringvp_start(void) {
  // A boot loader, or a debugger that loads the program again, may have left them enabled.
  ringvp_interrupts_disable();
  CSR_READ(mtvec, ringvp_inherited_vector);
  ringvp_read_design();
  ringvp_open_console();
  // ringvp reports an unhandled trap itself, with a backtrace. Elsewhere the runtime has to.
  if (!ringvp_design()->configured) ringvp_install_trap_vector();

  static char line[MAX_COMMAND_LINE];
  static char* arguments[MAX_ARGUMENTS + 2] = {"firmware"};
  int count = 1;
  if (sys_semihost_get_cmdline(line, sizeof line) != 0) refuse_arguments();
  for (char* text = ringvp_design()->configured ? line : after_own_path(line); *text != '\0';) {
    if (*text == ' ') {
      ++text;
      continue;
    }
    if (count > MAX_ARGUMENTS) refuse_arguments();
    arguments[count++] = text;
    text = cut_word(text);
  }
  __libc_init_array();
  exit(main(count, arguments));
}
