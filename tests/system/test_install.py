"""An installation works by itself, wherever it is."""

import json
import os
import re
import subprocess

import pytest
from installation import EVERY_COMMAND
from product import BUILD, SOURCE

pytestmark = pytest.mark.slow


def shell(script, *wrapper, **environment):
    result = subprocess.run(
        [*wrapper, "bash", "-eu", "-c", script],
        env={**os.environ, **{name: str(value) for name, value in environment.items()}},
        input="",
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Runs a script with a moved prefix on the path, and with the checkout hidden."""
    isolate = ["unshare", "--map-root-user", "--mount"] if os.geteuid() else ["unshare", "--mount"]
    if subprocess.run([*isolate, "true"]).returncode != 0:
        pytest.skip("there is no mount namespace in which to hide the checkout")
    folder = tmp_path_factory.mktemp("install")
    subprocess.run(["cmake", "--install", BUILD, "--prefix", folder / "first"], check=True)
    prefix = (folder / "first").rename(folder / "déplacé here")
    hide = 'cd /; mount -t tmpfs none "$build"; mount -t tmpfs none "$source"\n'
    places = {"build": BUILD, "source": SOURCE, "prefix": prefix, "share": prefix / "share/ringvp"}
    places["PYTHONPATH"] = prefix / "lib/python3/dist-packages"
    path = f"{prefix}/bin:/usr/bin:/bin"
    return lambda script: shell(hide + script, *isolate, PATH=path, TMPDIR=folder, **places)


def test_a_moved_prefix_runs_every_command_and_builds_firmware(installed):
    output = installed(
        EVERY_COMMAND
        + """
        ringvp calibrate --design binary-256 --out mine.toml \
          --liberty /usr/share/qflow/tech/osu018/osu018_stdcells.lib
        ringvp compare binary-256 --set energy.technology=mine.toml
        cd project && cmake -B build && cmake --build build && ctest --test-dir build
        """
    )
    assert "100% tests passed" in output


def test_the_page_on_your_own_hardware_leads_to_a_pareto_plot(installed):
    page = (SOURCE / "docs/your-own-hardware.md").read_text()
    design = SOURCE / "firmware/hardware/multiplier/design.toml"
    assert f"```toml\n{design.read_text()}```" in page
    steps = "".join(re.findall(r"(?s)```bash\n(.*?)```", page))
    script = f"""cd "$(mktemp -d)"; export RINGVP_CACHE=$PWD/cache
        {{ {steps} }} >&2; grep -q karatsuba study/report.html; cat study/results.json"""
    rows = json.loads(installed(script))["rows"]
    own = [row for row in rows if "block" in row["design"]]
    assert [(row["status"], row["basis"]) for row in own] == 3 * [("ok", "calibrated")]
    assert [row["status"] for row in rows if row not in own] == 4 * ["ok"]
    assert any(row["pareto"] for row in own)
    for row in rows:
        decrypt = row["regions"]["decrypt"]
        name = (
            f"`UNITS` = {row['settings']['block.karatsuba.parameters.UNITS']}"
            if row in own
            else f"`{row['name']}`"
        )
        shown = re.search(rf"\| {name} \| (\S+) \| (\S+) \| (\S+) \|", page).groups()
        figures = [row["area_ge"] / 1000, decrypt["latency_us"], decrypt["energy_nj"] / 1000]
        assert list(map(float, shown)) == pytest.approx(figures, rel=0.05)


def test_the_accelerators_attach_to_another_platform(installed):
    output = installed(
        """
        cd "$(mktemp -d)"
        cmake -S "$share/embedding-example" -B build -DCMAKE_PREFIX_PATH="$prefix" >&2
        cmake --build build >&2
        build/my_platform
        """
    )
    assert re.search(r"[1-9][\d.]* nJ", output)


def test_the_manual_page_and_the_completion_know_the_options(installed):
    page = installed('MANWIDTH=200 man --warnings -l "$prefix/share/man/man1/ringvp.1" 2>&1')
    assert "--max-cycles N" in page
    assert not re.search("troff:|<standard input>", page)

    def completions(*words):
        return installed(
            f"""
            source "$prefix/share/bash-completion/completions/ringvp"
            COMP_WORDS=(ringvp {" ".join(words)}); COMP_CWORD={len(words)}; set +e
            _ringvp; echo "${{COMPREPLY[@]}}"
            """
        ).split()

    assert completions("comp") == ["compare"]
    assert completions("run", "--unt") == ["--until", "--until-output"]
    assert completions("run", "--design", "appr") == ["approx-1", "approx-2", "approx-3"]
    assert completions("compare", "--set", "ring.") == ["ring.n=", "ring.q="]


def test_the_package_brings_all_that_it_needs_into_a_bare_debian(tmp_path):
    if os.geteuid() != 0 or subprocess.run(["unshare", "--mount", "true"]).returncode != 0:
        pytest.skip("debootstrap needs root, and the right to mount")
    subprocess.run(["cpack", "-B", tmp_path / "package"], cwd=BUILD, check=True)
    (package,) = (tmp_path / "package").glob("*.deb")
    install = """
        apt-get update -qq
        apt-get install -y -qq --no-install-recommends /mnt/*.deb python3 >/dev/null
        if command -v riscv64-unknown-elf-gcc; then exit 1; fi
        """
    bare = [SOURCE / "tests/system/in_bare_debian.sh", package.parent]
    assert "ml-kem-1024" in shell(install + EVERY_COMMAND, *bare)
