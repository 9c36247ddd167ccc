"""A build from source: pip installs it, with the block that docs/adding-a-block.md adds."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from installation import EVERY_COMMAND
from product import SOURCE

pytestmark = pytest.mark.slow
GUIDE = (SOURCE / "docs/adding-a-block.md").read_text()


def add_the_block(project):
    for folder in ("cmake", "docs", "firmware", "models", "platform", "traces"):
        shutil.copytree(SOURCE / folder, project / folder)
    for file in ("CMakeLists.txt", "README.md", "pyproject.toml", ".clang-format"):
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


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """A fresh virtual environment, into which pip has installed the project with the guide's block.

    A whole build is slow, so this one serves all: it does not optimise, and it lets the linker
    check that no type has two definitions.
    """
    project, prefix = (tmp_path_factory.mktemp(name) for name in ("project", "environment"))
    add_the_block(project)
    subprocess.run([sys.executable, "models/registers/generate.py"], cwd=project, check=True)
    subprocess.run([sys.executable, "-m", "venv", prefix], check=True)
    defines = {
        "CMAKE_CXX_FLAGS_RELEASE": "-O0 -Werror -Werror=odr -Werror=lto-type-mismatch",
        "CMAKE_INTERPROCEDURAL_OPTIMIZATION": "ON",
    }
    options = [f"--config-settings=cmake.define.{name}={value}" for name, value in defines.items()]
    environment = os.environ | {"CMAKE_BUILD_PARALLEL_LEVEL": str(os.cpu_count())}
    subprocess.run([prefix / "bin/pip", "install", *options, project], env=environment, check=True)
    shutil.rmtree(project)
    return prefix


def test_pip_installs_the_module_the_program_and_the_sdk(ringvp, prefix, tmp_path):
    script = "import json, ringvp; print(json.dumps(ringvp.compare('approx-3')))"
    (row,) = json.loads(subprocess.check_output([prefix / "bin/python", "-Ic", script], cwd="/"))
    (expected,) = ringvp.report("compare", "approx-3")["rows"]
    assert row["regions"]["decrypt"]["cycles"] == expected["regions"]["decrypt"]["cycles"]
    steps = '"$0" new . && cmake -B build && cmake --build build && ctest --test-dir build'
    subprocess.run(["sh", "-c", steps, prefix / "bin/ringvp"], cwd=tmp_path, check=True)
    environment = {"PATH": f"{prefix}/bin:/usr/bin:/bin", "TMPDIR": tmp_path}
    subprocess.run(["bash", "-ec", EVERY_COMMAND], env=environment, input=b"", check=True)
    assert list(prefix.glob("lib/python*/site-packages/ringvp/py.typed"))


def test_missing_system_packages_are_named_together(tmp_path):
    hidden = [
        "-DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON",
        "-DCMAKE_IGNORE_PATH=/usr/share/javascript/chart.js",
    ]
    result = subprocess.run(
        ["cmake", "-S", SOURCE, "-B", tmp_path, *hidden], capture_output=True, text=True
    )
    assert result.returncode != 0
    assert "apt install libfmt-dev libjs-chart.js\n" in result.stderr


def words_of(line, number=float):
    return [number(word) if re.fullmatch(r"\d+\.\d+", word) else word for word in line.split()]


def roughly(word):
    """An energy includes leakage, which moves a little with the length of the SDK's start-up."""
    return pytest.approx(float(word), rel=0.02)


def test_a_new_folder_and_one_line_add_a_block_with_registers_energy_and_traces(
    ringvp, prefix, tmp_path
):
    environment = os.environ | {"PATH": f"{prefix}/bin:{os.environ['PATH']}"}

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
