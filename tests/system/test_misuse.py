"""The chip explains misuse, crashes and sleeps that cannot end."""

import re

import pytest
from cross import assemble
from sdk_program import SdkProgram

PROGRAM = r"""
#include <stdio.h>
#include <string.h>
#include <ringvp/controller.h>
#include <ringvp/interrupt.h>
#include <ringvp/multiplier.h>
#include <ringvp/sampler.h>

#define M RINGVP_MULTIPLIER
#define C RINGVP_CONTROLLER
#define SLOT(n) ((volatile uint16_t*)(0x04100000 + 0x800 * (n)))
#define SHOW(value) printf("%lx", (unsigned long)(value))

_Alignas(4) uint16_t zeros[256], large[256], huge[256];
_Alignas(4) uint8_t message[32];

void start(void) {
  ringvp_polyram_write(0, zeros);
  ringvp_polyram_write(16, zeros);
  M->b = 16, M->w = 1, M->command = 1;
}
void spin(void) { while (C->status & RINGVP_CONTROLLER_STATUS_BUSY) {} }
void nothing(void) {}

void busy(void) {
  start();
  M->command = 1;  // busy
  SHOW(M->error);
}
void early(void) {
  start();
  SHOW(SLOT(1)[255]);  // early
}
void changed(void) {
  start();
  SLOT(0)[3] = 7;  // changed
  SHOW(SLOT(0)[3]);
}
void unwritten(void) {
  ringvp_polyram_write(16, zeros);
  M->d = 2, M->b = 16, M->w = 1, M->command = 1;  // unwritten
  SHOW(M->status);
}
void range(void) {
  SLOT(0)[5] = 7700;  // range
  SHOW(SLOT(0)[5]);
}
void wide(void) {
  SLOT(16)[5] = 33;  // wide
  SHOW(SLOT(16)[5]);
}
void read_only(void) {
  *(volatile uint32_t*)&M->identity = 0;  // read_only
  SHOW(M->identity);
}
void reserved(void) {
  *(volatile uint32_t*)0x04002ff0 = 1;  // reserved
  SHOW(*(volatile uint32_t*)0x04002ff0);
}
void unknown(void) {
  M->command = 99;  // unknown
  SHOW(M->error);
}
void slot(void) {
  M->d = 9, M->command = 1;  // slot
  SHOW(M->error);
}
void unseeded(void) {
  ringvp_sampler_start_noise(16);  // unseeded
  SHOW(RINGVP_SAMPLER->status);
}
void nowhere(void) {
  ringvp_controller_start_decrypt(zeros, NULL, (uint16_t*)0x7000, zeros, message);  // nowhere
  spin();
  SHOW(C->fault + C->error);
}
void dma_range(void) {
  memset(huge, 0xff, sizeof huge);
  ringvp_controller_start_decrypt(zeros, NULL, huge, zeros, message);  // dma_range
  spin();
  SHOW(C->error);
}
void ram_early(void) {
  ringvp_controller_start_decrypt(zeros, NULL, zeros, zeros, message);
  SHOW(message[31]);  // ram_early
}
void ram_changed(void) {
  ringvp_controller_start_decrypt(zeros, NULL, large, zeros, message);
  large[200] = 1;  // ram_changed
  SHOW(C->status);
}

void repeats(void) {
  for (int i = 0; i < 50; ++i) {
    M->command = 99;  // repeats
    nothing();
  }
  M->command = 99;  // elsewhere
}
__attribute__((optimize("O2"))) void unrolled(void) {
#pragma GCC unroll 8
  for (int i = 0; i < 64; ++i) SLOT(0)[i] = 8000;
}

static inline __attribute__((always_inline)) int inner(int* pointer) {
  return *pointer;  // inner
}
int outer(int depth) {
  if (depth == 0) return inner((int*)0x20);  // outer
  return outer(depth - 1) + 1;  // recursion
}
void crash(void) {
  outer(2);  // crash
}
void crash_with_vector(void) {
  ringvp_interrupts_enable();
  outer(2);  // crash_with_vector
}
int bottomless(int depth) {
  volatile char frame[40000];
  frame[0] = 1;
  return depth < 0 ? 0 : bottomless(depth + 1) + frame[0];
}
void overflow(void) { bottomless(0); }
void wild(void) {
  ((void (*)(void))0x1234)();  // wild
}
struct ringvp_frame* careless(struct ringvp_frame* frame) {
  M->command = 99;
  frame->pc += 4;
  return frame;
}
void handled(void) {
  ringvp_on_exception(careless);
  __asm__ volatile("ecall");  // handled
}
void absent(void) { SHOW(RINGVP_KECCAK->status); }

void await(int enable, int route) {
  start();
  M->interrupt_enable = enable;
  ((volatile uint32_t*)0x0c000000)[66] = route;
  ((volatile uint32_t*)0x0c002000)[2] = 4;
  __asm__ volatile("csrs mie, %0" : : "r"(0x800));
  ringvp_sleep();  // asleep
}
void muted(void) { await(0, 1); }
void unrouted(void) { await(1, 0); }
void deaf(void) { ringvp_sleep(); }

int main(int argc, char** argv) {
#define TASK(name) if (!strcmp(argv[1], #name)) name();
  TASKS
  return argc - 2;
}
"""
TASKS = re.findall(r"void (\w+)\(void\) \{", PROGRAM)

# What the warning says, and what the hardware did nevertheless.
MISUSE = {
    "busy": ("command while busy", 1),
    "early": ("slot 1 is read before its result is done", 0),
    "changed": ("slot 0 is changed while in use", 7),
    "unwritten": ("reads slot 2, which was never written", 1),
    "range": ("7700 is not below q = 7681", 19),
    "wide": ("too wide for the multiplier: 33 is not in -31 to 31", 1),
    "read_only": ("read-only register multiplier.identity", 0x4D550001),
    "reserved": ("reserved offset 0xff0 of multiplier", 0),
    "unknown": ("it has no command 99", 2),
    "slot": ("d is slot 9, which this design lacks", 4),
    "unseeded": ("never seeded", 1),
    "nowhere": ("DMA to nowhere: there is no memory at 0x00007000", 0x7008),
    "dma_range": ("65535 is not below q", 0),
    "ram_early": ("result message is read before the controller is done", 0),
    "ram_changed": ("operand c1 is changed while in use", 1),
}


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    text = PROGRAM.replace("TASKS", " ".join(f"TASK({name})" for name in TASKS))
    return SdkProgram(tmp_path_factory.mktemp("misuse"), text)


@pytest.fixture
def run(ringvp, program):
    def task(name, *options, status=0, arguments=()):
        words = [program.elf, "--design", "signed", *options, "--", name, *arguments]
        return ringvp.with_report("run", *words, status=status)

    return task


@pytest.mark.parametrize("task", MISUSE)
def test_misuse_gives_one_warning_with_its_cycle_function_and_line(run, program, task):
    text, effect = MISUSE[task]
    result, report = run(task)
    (warning,) = report["warnings"]
    assert text in warning["message"]
    assert 0 < warning["cycle"] < report["cycles"] and warning["pc"] >= 0x8000_0000
    assert f"warning: cycle {warning['cycle']}: {warning['message']}\n" in result.stderr
    assert f"{task} at {program.line(task)}\n    called from main" in result.stderr
    assert int(result.stdout, 16) == effect


def test_a_warning_s_cycle_is_that_of_the_access(run):
    result, report = run("reserved", "--log", "bus")
    assert re.search(rf" {report['warnings'][0]['cycle']}  cpu +write +0x04002ff0", result.stderr)


def test_repeats_are_counted_and_not_printed_again(run, program):
    result, report = run("repeats")
    assert [(warning["count"], warning["backtrace"][0]) for warning in report["warnings"]] == [
        (50, f"repeats at {program.line('repeats')}"),
        (1, f"repeats at {program.line('elsewhere')}"),
    ]
    assert result.stderr.count("no command 99") == 2 and "50 times" in result.stderr


@pytest.mark.parametrize(("task", "count"), [("unrolled", 64), ("dma_range", 256)])
def test_one_mistake_is_one_warning_wherever_the_cpu_is(run, task, count):
    assert [warning["count"] for warning in run(task)[1]["warnings"]] == [count]


def test_warnings_past_the_limit_are_counted(ringvp, tmp_path):
    elf = assemble(
        tmp_path, "li a0, 0x04002000\n.rept 1200\nsw a0, 0(a0)\n.endr\npass", flags=["-s"]
    )
    warnings = ringvp.report("run", elf)["warnings"]
    assert len(warnings) == 1001 and warnings[-1]["message"] == "200 more warnings are left out"


def test_strict_fails_a_run_only_for_a_warning(run):
    assert "--strict" in run("busy", "--strict", status=1)[0].stderr
    run("busy", "--strict", arguments=["a", "b", "c"], status=3)
    run("nothing", "--strict")


def test_quiet_keeps_the_warnings(run):
    errors = run("busy", "--quiet")[0].stderr
    assert "command while busy" in errors and "energy" not in errors


@pytest.mark.parametrize("task", ["crash", "crash_with_vector"])
def test_a_crash_names_its_cause_and_prints_a_backtrace(run, program, task):
    result, report = run(task, status=125)
    assert report["exit"] == {"reason": "trap", "code": 125}
    assert re.search(r"load access fault at 0x00000020.*pc 0x8\w{7} in inner", result.stderr)
    places = re.findall(r"(?m)^    (?:in|called from) (\w+) at (\S+)$", result.stderr)
    lines = [program.line(name) for name in ("inner", "outer", "recursion", "recursion", task)]
    assert [line for _, line in places[:-1]] == lines
    assert [name for name, _ in places] == ["inner", "outer", "outer", "outer", task, "main"]


def test_a_backtrace_goes_on_from_a_handler_to_the_code_that_trapped(run, program):
    (warning,) = run("handled")[1]["warnings"]
    assert warning["backtrace"][0].startswith("careless")
    assert warning["backtrace"][-2] == f"handled at {program.line('handled')}"


def test_a_stack_that_overflows_is_named(run, ringvp, tmp_path):
    errors = run("overflow", status=125)[0].stderr
    assert "the stack seems to have overflowed" in errors and "called from overflow" in errors
    elf = assemble(tmp_path, "la sp, 1f\n1: unimp")
    assert "sp 0x80000008 is in the code" in ringvp("run", elf, status=125).stderr
    assert "overflow" not in run("crash", status=125)[0].stderr


def test_a_wild_jump_shows_where_it_came_from(run, program):
    errors = run("wild", status=125)[0].stderr
    assert "0x00001234 is not in RAM" in errors
    assert f"called from wild at {program.line('wild')}\n    called from main" in errors


def test_touching_an_absent_block_names_it(run):
    assert "(keccak.status), which design signed lacks" in run("absent", status=125)[0].stderr


@pytest.mark.parametrize(
    ("task", "reason"),
    [
        ("deaf", "mie enables no interrupt"),
        ("muted", "the multiplier is done, but its interrupt_enable is 0"),
        ("unrouted", "the multiplier is done and interrupts, but"),
    ],
)
def test_a_hopeless_sleep_says_what_it_awaited(run, task, reason):
    result, report = run(task, status=125)
    assert report["exit"] == {"reason": "deadlock", "code": 125}
    assert reason in result.stderr and f"called from {task} at" in result.stderr
