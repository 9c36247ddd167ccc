"""Functions by the names that their source gives them."""

import re
import subprocess

import pytest
from cross import FIRMWARE, LAYOUT, PROGRAMS, assemble, gcc
from product import PROGRAM
from studies import rows_in, run_study

CXX = """
volatile int sink;
#define APART __attribute__((noinline))
#define WORK(rounds) for (int i = 0; i < rounds; ++i) sink = sink + 1
namespace lattice {
template <int N> struct Ring { APART static void add(int) { WORK(N); } };
template <int N> APART int fold() { WORK(N); return sink; }
APART void infer(int) { WORK(3); }
APART void scale(int) { WORK(5); }
APART void scale(char) { WORK(7); }
[[gnu::always_inline]] inline int fetch(int* from) { return *(volatile int*)from; }
APART int crash(int* from) { return fetch(from) + sink; }
}
struct Key { APART int size() const { WORK(19); return sink; } };
[[gnu::abi_tag("v2")]] APART void tagged() { WORK(23); }
namespace { APART void hidden() { WORK(11); } }
extern "C" int main() {
  lattice::Ring<13>::add(sink), lattice::fold<17>(), lattice::infer(sink), hidden();
  lattice::scale(sink), lattice::scale('a'), Key().size(), tagged();
  return lattice::crash((int*)sink) + 1;
}
"""
SHARED = "extern volatile int sink;\nstatic __attribute__((noinline)) void both(void) { ++sink; }\n"
UNIT = """
#include "shared.h"
static __attribute__((noinline)) void helper(void) {{ for (int i = 0; i < {0}; ++i) ++sink; }}
void unit_{0}(void) {{ helper(); both(); ++sink; }}
"""
MAIN = """
volatile int sink;
void unit_1(void), unit_50(void);
int main(void) { unit_1(); unit_50(); *(volatile int*)0x100000 = 0x5555; }
"""


def build(folder, sources, *flags):
    for name, text in sources.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    files = [folder / name for name in sources if not name.endswith(".h")]
    options = ["-nostdlib", *LAYOUT, f"-I{folder}", "-fno-exceptions", *flags]
    return gcc(folder / "program.elf", *options, PROGRAMS / "start.S", *files)


@pytest.fixture(scope="module", params=["-O0", "-O2"])
def cxx(request, tmp_path_factory):
    return build(tmp_path_factory.mktemp("cxx"), {"lattice.cpp": CXX}, request.param)


def test_a_cxx_function_is_a_region_by_any_of_its_names(ringvp, cxx):
    spellings = [
        ["lattice::infer", "infer", "lattice::infer(int)", "_ZN7lattice5inferEi"],
        ["lattice::scale(int)"],
        ["scale(char)"],
        ["hidden"],
        ["lattice::Ring<13>::add", "add"],
        ["lattice::fold<17>", "fold"],
        ["Key::size() const", "Key::size()", "size"],
        ["tagged"],
    ]
    options = [word for names in spellings for name in names for word in ("--region", name)]
    regions = ringvp.report("run", cxx, *options, status=125)["regions"]
    cycles = [{regions[name]["cycles"] for name in names} for names in spellings]
    assert all(len(same) == 1 for same in cycles)
    assert [*map(min, cycles)] == sorted(set(map(min, cycles)))
    assert ringvp.report("run", cxx, "--until", "lattice::infer")["exit"]["reason"] == "until"


def test_overloads_must_be_told_apart(ringvp, cxx):
    said = ringvp("run", cxx, "--region", "lattice::scale", status=2).stderr
    assert "2 functions" in said and "'lattice::scale(char)' or 'lattice::scale(int)'" in said


def test_profiles_and_backtraces_have_plain_names(ringvp, cxx, tmp_path):
    said = ringvp("run", cxx, "--profile", "calls", status=125).stderr
    assert re.search(
        r"in lattice::fetch\(int\*\) at .*\n.* lattice::crash\(int\*\).*\n.* main", said
    )
    profile = (tmp_path / "calls").read_text()
    assert "fn=lattice::infer(int)" in profile and "_Z" not in profile + said


def two_units(folder, first, second, *flags):
    sources = {"shared.h": SHARED, first: UNIT.format(1), second: UNIT.format(50), "main.c": MAIN}
    return build(folder, sources, "-O1", *flags)


@pytest.mark.parametrize("flag", ["-g", "-g0"])
@pytest.mark.parametrize("files", [("a.c", "b.c"), ("a/same.c", "b/same.c")])
def test_two_functions_of_one_name_are_refused_with_a_name_for_each(ringvp, tmp_path, files, flag):
    elf = two_units(tmp_path, *files, flag)
    said = ringvp("run", elf, "--region", "helper", status=2).stderr
    names = re.search(r"2 functions called 'helper'; name one as (\S+) or (\S+)", said).groups()
    assert files[0] != "a.c" or names == ("a.c:helper", "b.c:helper")
    regions = ringvp.report("run", elf, "--region", names[0], "--region", names[1])["regions"]
    short, long = (regions[name] for name in names)
    assert (short["count"], long["count"]) == (1, 1) and long["cycles"] > 20 * short["cycles"]


def test_every_command_refuses_such_a_name(ringvp, tmp_path):
    elf = two_units(tmp_path, "a.c", "b.c")
    for words in (
        ["run", elf, "--until", "helper"],
        ["run", elf, "--trace", "t.csv", "--trace-region", "helper"],
        ["leakage", elf, "--region", "helper", "--count", 2, "--check", "flow"],
        ["capture", elf, "--region", "helper", "--count", 2, "--out", "set.npy"],
    ):
        assert "name one as" in ringvp(*words, status=2).stderr
    text = 'firmware = "program.elf"\nminimize = ["{}helper.cycles"]'
    assert "study.toml:2: " in run_study(ringvp, text.format(""), status=2).stderr
    assert "1 on the Pareto front" in run_study(ringvp, text.format("a.c:")).stdout
    profile = ringvp("run", elf, "--profile", "-").stdout
    assert "fn=a.c:helper" in profile and "fn=b.c:helper" in profile


def test_a_folder_tells_files_of_one_name_apart(ringvp, tmp_path):
    elf = two_units(tmp_path, "a/same.c", "b/same.c")
    names = ["a/same.c:helper", "b/same.c:helper"]
    regions = ringvp.report("run", elf, "--region", names[0], "--region", names[1])["regions"]
    assert regions[names[1]]["cycles"] > 20 * regions[names[0]]["cycles"]


def test_such_a_name_is_explained_when_it_is_also_a_string(ringvp, tmp_path):
    (tmp_path / "text.c").write_text('const char complaint[] = "unknown helper";')
    elf = two_units(tmp_path, "a.c", "b.c", tmp_path / "text.c")
    advice = "name one as a.c:helper or b.c:helper"
    assert advice in ringvp("run", elf, "--region", "helper").stderr
    capture = ["capture", elf, "--region", "helper", "--count", 2, "--out", "set.npy"]
    assert advice in ringvp(*capture, status=2).stderr
    study = 'firmware = "program.elf"\nminimize = ["helper.cycles"]'
    assert advice in run_study(ringvp, study).stdout


SELF_TEST = """
#include <ringvp/region.h>
volatile int sink;
struct Kem { __attribute__((noinline)) static void encrypt() { sink = sink + 1; } };
extern "C" int main() {
  Kem::encrypt();
  for (;;) {
    ringvp_region_begin("encrypt");
    for (int i = 0; i < 100; ++i) Kem::encrypt();
    ringvp_region_end("encrypt");
  }
}
"""


def test_a_method_does_not_pass_for_a_marker_of_its_name(ringvp, tmp_path):
    elf = build(tmp_path, {"kem.cpp": SELF_TEST}, "-O1", f"-I{FIRMWARE}/include")

    def cycles(name, *options):
        return ringvp.report("run", elf, "--until", name, *options)["regions"][name]["cycles"]

    marked = cycles("encrypt")
    assert cycles("encrypt", "--region", "encrypt") == marked > 100 * cycles("Kem::encrypt")
    run_study(ringvp, 'firmware = "program.elf"\nuntil = "encrypt"\nminimize = ["encrypt.cycles"]')
    assert rows_in(ringvp)[0]["regions"]["encrypt"]["cycles"] == marked


def test_the_copies_of_a_header_s_function_are_one_function(ringvp, tmp_path):
    elf = two_units(tmp_path, "a.c", "b.c")
    assert ringvp.report("run", elf, "--region", "both")["regions"]["both"]["count"] == 2


NESTED = """
volatile int sink;
__attribute__((noinline)) int third(void) { return *(volatile int*)sink; }
__attribute__((noinline)) int second(void) { return third() + 1; }
__attribute__((noinline)) int first(void) { return second() + 1; }
int main(void) { return first() + 1; }
"""


@pytest.mark.parametrize("flag", ["-g", "-g0"])
@pytest.mark.parametrize("script", ["the SDK's", "the linker's own"])
def test_a_backtrace_follows_unwind_tables(ringvp, tmp_path, flag, script):
    flags = ["-O2", flag, "-fasynchronous-unwind-tables"]
    elf = build(tmp_path, {"nested.c": NESTED}, *flags)
    if script != "the SDK's":
        start = "li sp, 0x80100000\ncall main"
        elf = assemble(tmp_path, start, flags=[*flags, tmp_path / "nested.c"])
    said = ringvp("run", elf, status=125).stderr
    assert re.findall(r"(?m)^    (?:in|called from) (\w+)", said) == [
        "third",
        "second",
        "first",
        "main",
    ]


def test_a_profile_s_work_grows_only_as_the_number_of_functions(tmp_path):
    def host_instructions(count):
        calls = "".join(f"call f{i}\n" for i in range(count))
        bodies = "".join(f".type f{i}, @function\nf{i}: ret\n.size f{i}, 2\n" for i in range(count))
        elf = assemble(tmp_path, f"{calls}pass\n{bodies}")
        counter = ["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null"]
        words = ["run", elf, "--design", "software", "--engine", "interpreter", "--profile", "-"]
        result = subprocess.run([*counter, PROGRAM, *words], capture_output=True, text=True)
        assert f"fn=f{count - 1}\n" in result.stdout
        return int(re.search(r"Collected : (\d+)", result.stderr)[1])

    assert host_instructions(1200) < 2.2 * host_instructions(600)
