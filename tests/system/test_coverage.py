"""`--coverage`, beside gcov on the host and as genhtml reads it."""

import json
import re
import subprocess

import pytest
from cross import assemble, compile_stock

PROGRAM = """\
volatile int sink;
void never(void) {
  sink = 1;
}
void dropped_by_the_linker(void) {
  sink = 2;
}
__attribute__((noinline)) void count_down(volatile int* left) {
  while (--*left > 0) {}
}
int classify(int value) {
  if (value % 3 == 0)
    return 7;
  if (value > 100)
    never();
  return sink;
}
int main(void) {
  for (int i = 0; i < 40; ++i)
    sink += classify(i);
  sink = 5;
  count_down(&sink);
  return 0;
}
"""


def covered(ringvp, elf, source, **options):
    """The counts of a file's lines, and of its functions."""
    ringvp("run", elf, "--coverage", "out.info", **options)
    records = (ringvp.folder / "out.info").read_text().split("end_of_record")
    (record,) = (record for record in records if f"SF:{source}\n" in record)
    lines = {int(line): int(count) for line, count in re.findall(r"\nDA:(\d+),(\d+)", record)}
    return lines, {name: int(count) for count, name in re.findall(r"FNDA:(\d+),(.*)", record)}


def by_gcov(folder):
    subprocess.run("gcc --coverage program.c -o host && ./host", shell=True, cwd=folder, check=True)
    output = subprocess.check_output(["gcov", "-jt", "host-program.gcda"], cwd=folder)
    (file,) = json.loads(output)["files"]
    return (
        {line["line_number"]: line["count"] for line in file["lines"]},
        {function["name"]: function["execution_count"] for function in file["functions"]},
    )


def test_counts_are_those_of_gcov(ringvp, tmp_path):
    elf = compile_stock(tmp_path, PROGRAM, flags=["-O0", "-ffunction-sections"])
    lines, functions = covered(ringvp, elf, tmp_path / "program.c")
    their_lines, their_functions = by_gcov(tmp_path)
    assert functions == their_functions
    assert {line: lines.get(line) for line in their_lines} == their_lines
    assert {PROGRAM.splitlines()[line - 1] for line in lines.keys() - their_lines} <= {"}"}


def test_a_loop_at_a_function_s_start_is_no_call(ringvp, tmp_path):
    elf = compile_stock(tmp_path, PROGRAM, flags=["-O2"])
    lines, functions = covered(ringvp, elf, tmp_path / "program.c")
    assert (functions["count_down"], functions["never"], lines[3], lines[21]) == (1, 0, 0, 1)


def test_genhtml_reads_it_and_no_figure_changes(ringvp, tmp_path):
    elf = compile_stock(tmp_path, PROGRAM, flags=["-O0"])
    result, report = ringvp.with_report("run", elf, "--coverage", "out.info")
    assert report | {"host": 0} == ringvp.report("run", elf) | {"host": 0}
    page = subprocess.run(["genhtml", "-o", "html", "out.info"], cwd=tmp_path, capture_output=True)
    assert (page.returncode, page.stderr) == (0, b"")
    (ours,) = re.findall(r"coverage: (\d+ of \d+ lines)", result.stderr)
    assert f"({ours})" in page.stdout.decode()


def test_a_crash_has_its_coverage_up_to_the_fatal_line(ringvp, tmp_path):
    elf = assemble(tmp_path, "nop\nunimp\nnop")
    lines, _ = covered(ringvp, elf, tmp_path / "program.S", status=125)
    assert list(lines.values()) == [1, 1, 0]


@pytest.mark.parametrize("flags", [["-g0"], ["-s"]])
def test_firmware_without_line_numbers_is_refused(ringvp, tmp_path, flags):
    elf = assemble(tmp_path, "pass", flags=flags)
    assert "build it with -g" in ringvp("run", elf, "--coverage", "out.info", status=2).stderr
    assert not (tmp_path / "out.info").exists()


@pytest.mark.slow
def test_clang_s_functions_are_found_too(ringvp, tmp_path):
    (tmp_path / "other.c").write_text(PROGRAM)
    clang = ["clang", "--target=riscv32", "-march=rv32imc", "-gdwarf-5", "-c", "other.c"]
    subprocess.run(clang, cwd=tmp_path, check=True)
    elf = compile_stock(tmp_path, "", flags=[tmp_path / "other.o"])
    assert covered(ringvp, elf, tmp_path / "other.c")[1]["classify"] == 40


def test_the_bundled_firmware_keeps_its_files_and_names_no_build_folder(ringvp, tmp_path):
    ringvp("run", "--coverage", "run.info")
    files = re.findall(r"SF:(?:\./)?(.*)", (tmp_path / "run.info").read_text())
    assert {"firmware/runtime/entry.S", "firmware/drivers/block.c"} < set(files)
