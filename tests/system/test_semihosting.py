"""What firmware may ask of the host, and what it may not."""

import errno
import os
import subprocess

import pytest
from cross import LAYOUT, PICOLIBC, assemble, compile_stock, gcc, run_on_qemu, words

# Makes the calls that its arguments spell, and prints each result and error number. A call is
# its number and four fields: a number, =TEXT for an address, or # for that text's length.
CALLER = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long call(long operation, void* argument) {
  register long a0 __asm__("a0") = operation;
  register void* a1 __asm__("a1") = argument;
  __asm__ volatile(".option push\n.option norvc\nslli x0, x0, 31\nebreak\nsrai x0, x0, 7\n"
                   ".option pop" : "+r"(a0) : "r"(a1) : "memory");
  return a0;
}

int main(int argc, char** argv) {
  for (char** word = argv + 1; word + 5 <= argv + argc; word += 5) {
    unsigned long fields[4];
    char* text = "";
    for (int i = 0; i < 4; ++i) {
      char* field = word[i + 1];
      if (*field == '=') text = field + 1;
      fields[i] = *field == '=' ? (unsigned long)text
                : *field == '#' ? strlen(text) : strtoul(field, NULL, 0);
    }
    const long operation = strtoul(*word, NULL, 0);
    const long result = call(operation, operation == 4 ? (void*)fields[0] : fields);
    const int moved_nothing = (operation == 5 || operation == 6) && result == (long)fields[2];
    printf("%ld %ld %s\n", result, result == -1 || moved_nothing ? call(0x13, NULL) : 0, text);
  }
  return 0;
}
"""
OPEN, CLOSE, WRITE_STRING, WRITE, READ, SEEK, LENGTH = 1, 2, 4, 5, 6, 0xA, 0xC
REMOVE, RENAME, SYSTEM, TIME, TEMPORARY, IS_TERMINAL = 0xE, 0xF, 0x12, 0x11, 0xD, 9
READING, UPDATING, WRITING, APPENDING = 0, 2, 4, 8
DENIED = (-1, errno.EACCES)


@pytest.fixture(scope="module")
def caller(tmp_path_factory):
    return compile_stock(tmp_path_factory.mktemp("caller"), CALLER)


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home/inner").mkdir(parents=True)
    (tmp_path / "home/mine").write_text("hello")
    (tmp_path / "home-too").mkdir()
    (tmp_path / "home-too/secret").write_text("secret")
    return tmp_path / "home"


@pytest.fixture
def calls(ringvp, caller, home):
    def make(*requests):
        fields = [word for request in requests for word in (*request, 0, 0, 0, 0)[:5]]
        make.result = ringvp("run", caller, "--quiet", "--dir", home, "--", *fields, timeout=60)
        return [tuple(map(int, line.split()[:2])) for line in make.result.stdout.splitlines()]

    return make


def opening(path, mode=READING):
    return (OPEN, f"={path}", mode, "#")


def test_files_can_be_written_read_renamed_and_removed(calls, home):
    results = calls(
        *[opening("inner/../é", WRITING), (WRITE, 1, "=abc", "#"), (CLOSE, 1)],
        *[opening(home / "é", APPENDING), (WRITE, 1, "=def", "#"), (LENGTH, 1), (CLOSE, 1)],
        *[(RENAME, "=é", "#", "=inner/b", "#"), (REMOVE, "=mine", "#")],
        *[opening("inner/b"), (SEEK, 1, 2), (READ, 1, "=......", "#")],
    )
    assert [result for result, _ in results] == [1, 0, 0, 1, 0, 6, 0, 0, 0, 1, 0, 2]
    assert " cdef..\n" in calls.result.stdout and not (home / "mine").exists()
    assert (home / "inner/b").read_text() == "abcdef" and calls.result.stderr == ""


@pytest.mark.parametrize(
    "path",
    [
        "../home-too/secret",
        "../home-too/new",
        "{outside}/secret",
        "inner/../../home-too/secret",
        "absent/../../home-too/secret",
        "out/secret",
        "out/new",
        "absent/../out/secret",
        "out/../home-too/secret",
        "inner/out/secret",
    ],
)
def test_no_path_leads_out_of_the_folder(calls, home, path):
    outside = home.parent / "home-too"
    (home / "out").symlink_to(outside)
    (home / "inner/out").symlink_to("../out")
    path = path.format(outside=outside)
    results = calls(
        *(opening(path, mode) for mode in (READING, UPDATING, WRITING, APPENDING)),
        (REMOVE, f"={path}", "#"),
        (RENAME, f"={path}", "#", "=stolen", "#"),
        (RENAME, "=mine", "#", f"={path}", "#"),
    )
    assert results == [DENIED] * 7 and "see --dir" in calls.result.stderr
    assert {file.name: file.read_text() for file in outside.iterdir()} == {"secret": "secret"}


@pytest.mark.parametrize("target", ["secret", "absent"])
def test_a_link_to_a_file_outside_cannot_be_used(calls, home, target):
    (home / "link").symlink_to(f"../home-too/{target}")
    assert calls(opening("link", WRITING), (RENAME, "=mine", "#", "=link", "#")) == [DENIED] * 2
    assert [file.read_text() for file in (home.parent / "home-too").iterdir()] == ["secret"]


def test_a_link_within_the_folder_works_and_removing_it_keeps_its_file(calls, home):
    (home / "link").symlink_to("mine")
    assert calls(opening("link"), (LENGTH, 1), (REMOVE, "=link", "#")) == [(1, 0), (5, 0), (0, 0)]
    assert sorted(os.listdir(home)) == ["inner", "mine"]


def test_nothing_but_regular_files_opens_and_no_command_runs(calls, home):
    os.mkfifo(home / "pipe")
    results = calls(
        *[opening("pipe"), opening("inner"), (RENAME, "=.", "#", "=b", "#"), (SYSTEM, "=true", "#")]
    )
    assert results == [DENIED, (-1, errno.EISDIR), DENIED, (-1, errno.ENOSYS)]
    assert "may not run a command" in calls.result.stderr


def test_wild_handles_addresses_and_lengths_fail_at_once(calls, home):
    cases = [
        (opening("mine", UPDATING), (1, 0)),
        ((WRITE, 1, 0x8000_0000, 0xFFFF_FFFF), (-1, errno.EFAULT)),
        ((WRITE, 1, 0x1000_0000, 1), (1, errno.EFAULT)),
        ((WRITE_STRING, 0x10), (-1, errno.EFAULT)),
        ((READ, 1, 0x8400_0000, 0x7FFF_FFFF), (0x7FFF_FFFF - 5, 0)),
        ((SEEK, 1, 0), (0, 0)),
        ((READ, 1, 0x87FF_FFFF, 5), (5, errno.EFAULT)),
        ((OPEN, 0x8000_0000, 0, 0xFFFF_FFFF), (-1, errno.ENAMETOOLONG)),
        (opening("mine", 12), (-1, errno.EINVAL)),
        ((CLOSE, 99), (-1, errno.EBADF)),
        ((0xFFFF_FFFF,), (-1, errno.ENOSYS)),
        ((TIME,), (0, 0)),
    ]
    assert calls(*(request for request, _ in cases)) == [result for _, result in cases]
    assert (home / "mine").read_text() == "hello" and "not all in RAM" in calls.result.stderr


def test_open_files_are_limited(ringvp, tmp_path):
    text = "#include <semihost.h>\nint main(void) { int n = 0;"
    text += 'while (sys_semihost_open("program.c", 0) > 0) ++n; return n != 256; }'
    assert ringvp.report("run", compile_stock(tmp_path, text))["exit"]["code"] == 0


ON_HANDLES = [
    *[(opening("new", WRITING), (1, 0)), (opening("mine"), (2, 0))],
    *[((READ, handle, "=........", "#"), (8, errno.EBADF)) for handle in (1, 99)],
    *[((WRITE, handle, "=........", "#"), (8, errno.EBADF)) for handle in (2, 99)],
    *[((operation, 99), (-1, errno.EBADF)) for operation in (CLOSE, SEEK, LENGTH)],
]
ON_NAMES = [
    ((REMOVE, "=absent", "#"), (-1, errno.ENOENT)),
    ((RENAME, "=absent", "#", "=other", "#"), (-1, errno.ENOENT)),
    (opening("absent"), (-1, errno.ENOENT)),
    (opening("x" * 300), (-1, errno.ENAMETOOLONG)),
    (opening(":semihosting-features", WRITING), DENIED),
    ((TEMPORARY, "=..", 1, "#"), (-1, errno.ENAMETOOLONG)),
]


def test_a_bad_handle_is_no_terminal_and_a_temporary_s_number_is_a_byte(calls):
    results = calls((IS_TERMINAL, 99), (TEMPORARY, "=" + "." * 40, 256, "#"))
    assert results == [(-1, errno.EBADF), (-1, errno.EINVAL)]


@pytest.mark.parametrize("cases", [ON_HANDLES, ON_NAMES], ids=["handles", "names"])
def test_failures_have_the_specification_s_values_as_on_qemu(calls, caller, home, cases):
    requests = [request for request, _ in cases]
    ours = calls(*requests)
    assert (ours, calls.result.stderr) == ([result for _, result in cases], "")

    (home / "caller.elf").write_bytes(caller.read_bytes())
    config = ",".join(f"arg={word}" for request in requests for word in (*request, 0, 0, 0, 0)[:5])
    qemu = run_on_qemu(home / "caller.elf", "-semihosting-config", f"enable=on,{config}")
    theirs = [int(line.split()[0]) for line in (qemu.stdout + qemu.stderr).splitlines()]
    assert theirs == [result for result, _ in ours]


def test_a_failed_look_at_the_clock_spoils_both_registers(ringvp, tmp_path):
    call = ".option norvc\nslli x0, x0, 31\nebreak\nsrai x0, x0, 7\n"
    elf = assemble(tmp_path, f"li a0, 0x30\nli a1, 8\n{call}emit a0\nemit a1\npass")
    assert words(ringvp.raw(elf)) == [0xFFFF_FFFF] * 2


def test_a_temporary_name_is_the_same_in_every_run_but_its_file_is_the_run_s_own(calls, home):
    ask = (TEMPORARY, "=" + "." * 40, 7, "#")
    assert calls(ask, ask, (TEMPORARY, "=" + "." * 40, 8, "#")) == [(0, 0)] * 3
    name, again, other = (line.split()[2] for line in calls.result.stdout.splitlines())
    assert name == again != other

    (home / name).write_text("another's")
    write = [opening(name, WRITING), (WRITE, 1, "=abc", "#"), (CLOSE, 1)]
    keep = (RENAME, f"={name}", "#", "=kept", "#")
    results = calls(
        ask, opening(name), *write, opening(name), (LENGTH, 1), (CLOSE, 1), keep, *write
    )
    assert [result for result, _ in results] == [0, -1, 1, 0, 0, 1, 3, 0, 0, 1, 0, 0]
    files = {file.name: file.read_text() for file in home.iterdir() if file.is_file()}
    assert files == {"mine": "hello", "kept": "abc", name: "another's"}


def test_reading_on_past_the_end_of_input_is_pointed_out(ringvp, tmp_path):
    text = "#include <stdio.h>\nint main(int n, char** v) { n = n > 1 ? 1e9 : 5;"
    elf = compile_stock(tmp_path, text + "while (n-- && getchar() != EOF) {} return 0; }")
    assert ringvp.report("run", elf, stdin="abc")["warnings"] == []
    report = ringvp.report("run", elf, "--max-cycles", 1e6, "--", "on", stdin="abc", status=124)
    (warning,) = report["warnings"]
    assert "past the end of standard input" in warning["message"]
    assert any("main at program.c" in place for place in warning["backtrace"])


# Start-up code in the manner of each picolibc, and in that of firmware that reads the line itself.
START_UP = r"""
#define _DEFAULT_SOURCE
#include <semihost.h>
#include <string.h>
static char line[1024];
char* volatile arguments[64];
__asm__(".section .reset, \"ax\"\n.globl _start\n_start:\n.option push\n.option norelax\n"
        "la gp, __global_pointer$\n.option pop\nla sp, __stack\ncall start\n.text");
void start(void) {
  int count = 0;
  if (INVENTS == 2) arguments[count++] = "program-name";
  sys_semihost_get_cmdline(line, sizeof line);
  for (char *rest = line, *word; *line && (word = strsep(&rest, " "));) arguments[count++] = word;
  if (INVENTS == 1 && count == 0) arguments[count++] = "program-name";
  for (int i = 0; i < count; ++i) sys_semihost_write0(arguments[i]), sys_semihost_write0(";");
  sys_semihost_exit(ADP_Stopped_ApplicationExit, 0);
}
"""


@pytest.mark.parametrize("optimisation", ["-O0", "-O2"])
@pytest.mark.parametrize(
    ("invents", "name"),
    [(2, "program-name;"), (1, "program-name;"), (0, "")],
    ids=["always", "for an empty line", "never"],
)
def test_arguments_suit_start_up_code_whenever_it_invents_a_name(
    ringvp, tmp_path, invents, name, optimisation
):
    (tmp_path / "start.c").write_text(START_UP)
    options = [*PICOLIBC, *LAYOUT, "--oslib=semihost", optimisation, f"-DINVENTS={invents}"]
    elf = gcc(tmp_path / "start.elf", *options, tmp_path / "start.c")
    subprocess.run(["riscv64-unknown-elf-strip", elf], check=True)
    assert ringvp("run", elf, "--", "one", "two").stdout == name + "one;two;"
    assert ringvp("run", elf).stdout == name
