"""The guide to adding a block, followed in a copy of the sources."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from product import SOURCE

pytestmark = pytest.mark.slow
GUIDE = (SOURCE / "docs/adding-a-block.md").read_text()


def add_the_block(project):
    for folder in ("cmake", "docs", "firmware", "models", "platform", "traces"):
        shutil.copytree(SOURCE / folder, project / folder)
    for file in ("CMakeLists.txt", "README.md", ".clang-format"):
        shutil.copy(SOURCE / file, project)
    files = re.findall(r"(?s)Save this as\s`(models/\S+)`:\n\n```\w+\n(.*?)```", GUIDE)
    (folder,) = {(project / name).parent for name, _ in files}
    folder.mkdir()
    for name, text in files:
        (project / name).write_text(text)
    (line,) = re.findall(r"(?m)^ *gcd_block gcd @.*\n", GUIDE)
    address_map = project / "models/registers/ringvp.rdl"
    address_map.write_text(
        re.sub(
            r" *packer_block packer @.*\n", lambda found: found[0] + line, address_map.read_text()
        )
    )


def build(project):
    """Does what `./dev registers` and `./dev build` do, but without optimising.

    A whole build is slow, so this one also lets the linker check that no type has two definitions.
    """
    subprocess.run([sys.executable, "models/registers/generate.py"], cwd=project, check=True)
    flags = "-DCMAKE_CXX_FLAGS_RELEASE=-O0 -Werror -Werror=odr -Werror=lto-type-mismatch"
    at_link_time = "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON"
    subprocess.run(["cmake", "-Bbuild", "-GNinja", flags, at_link_time], cwd=project, check=True)
    subprocess.run(["ninja", "-Cbuild", f"-j{os.cpu_count()}", "ringvp"], cwd=project, check=True)


def words_of(line, number=float):
    return [number(word) if re.fullmatch(r"\d+\.\d+", word) else word for word in line.split()]


def roughly(word):
    """An energy includes leakage, which moves a little with the length of the SDK's start-up."""
    return pytest.approx(float(word), rel=0.02)


def test_a_new_folder_and_one_line_add_a_block_with_registers_energy_and_traces(ringvp, tmp_path):
    project = tmp_path / "project"
    add_the_block(project)
    build(project)
    environment = os.environ | {"PATH": f"{project}/build/bin:{os.environ['PATH']}"}

    def shell(script):
        options = {"cwd": tmp_path, "env": environment, "capture_output": True, "text": True}
        result = subprocess.run(["bash", "-ec", script], **options)
        assert result.returncode == 0, result.stdout + result.stderr
        return result

    (script,) = re.findall(r"(?ms)^```bash\n(.*?)^```", GUIDE)
    result = shell(script)
    (shown,) = re.findall(r"(?ms)^```text\n(.*?)^```", GUIDE)
    printed = [words_of(line) for line in (result.stdout + result.stderr).splitlines()]
    for line in shown.splitlines():
        assert line == "..." or words_of(line, roughly) in printed, result.stdout + result.stderr

    a, b, steps = 1071, 462, 0
    while a and b:
        a, b, steps = (a - b, b, steps + 1) if a >= b else (a, b - a, steps + 1)
    report = json.loads((tmp_path / "try/gcd.json").read_text())
    block = report["components"]["gcd"]
    assert block["busy_cycles"] == report["regions"]["gcd"]["core_cycles"] == steps
    assert block["toggles"] > 0 and block["dynamic_nj"] > 0 and block["area_ge"] > 0

    with open(tmp_path / "try/gcd.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    traced_nj = sum(float(row["gcd_mw"]) * float(row["duration_us"]) for row in rows)
    assert traced_nj == pytest.approx(block["energy_nj"], rel=1e-4)
    waves = (tmp_path / "try/gcd.vcd").read_text()
    assert "$scope module gcd $end" in waves and " irq_gcd " in waves
    assert re.search(rf"(?m)^b0*{21:b} ", waves)

    def cycles(rows):
        return [[region["cycles"] for region in row["regions"].values()] for row in rows]

    others = json.loads(shell("ringvp compare approx-3 ml-kem-512 --json -").stdout)["rows"]
    assert cycles(others) == cycles(ringvp.report("compare", "approx-3", "ml-kem-512")["rows"])
