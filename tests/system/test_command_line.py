"""Help, and command lines that are wrong."""

import re
import subprocess

import pytest
from product import BUILD, SOURCE


def test_the_version_is_the_project_s(ringvp):
    version = re.search(r"project\(ringvp VERSION (\S+)", (SOURCE / "CMakeLists.txt").read_text())
    assert ringvp("--version").stdout == f"ringvp {version[1]}\n"


def test_every_command_has_help_with_examples_of_its_own_options(ringvp):
    commands = re.findall(r"(?m)^  (\w+)  +[A-Z]", ringvp("--help").stdout)
    assert {"compare", "run", "designs", "new"} < set(commands)
    for command in commands:
        text = ringvp(command, "--help").stdout
        assert text == ringvp("help", command).stdout
        description, examples = text.split("Examples:")
        assert f"ringvp {command}" in examples
        assert max(map(len, description.splitlines())) <= 100
        for flag in re.findall(r" (--\w[\w-]*)", re.sub(r" -- .*", "", examples)):
            assert re.search(rf"(?m)^  {flag}\b", description), (command, flag)


def test_help_after_the_separator_is_the_firmware_s(ringvp):
    assert "keygen PUBLIC SECRET" in ringvp("run", "--", "--help").stdout


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("", "no command"),
        ("rnu", "nearest is run"),
        ("--vers", "--version"),
        ("--design signed run", "after the command"),
        ("run --des signed", "nearest is --design"),
        ("run --max 5", "nearest is --max-cycles"),
        ("run --qui", "nearest is --quiet"),
        ("run -q", "no option -q"),
        ("run --quiet=yes", "--quiet"),
        ("run --design", "--design"),
        ("run --json --quiet", "--json needs a value"),
        ("run --seed 1 --seed 2", "given twice"),
        ("run --seed -1", "whole number from 0"),
        ("run --seed 18446744073709551616", "whole number from 0"),
        ("run --max-cycles 0", "whole number from 1"),
        ("run --max-cycles 1,000", "whole number from 1"),
        ("run --activity maybe", "on or off"),
        ("run --gdb 65536", "0 to 65535"),
        ("run --dir absent", "no such folder"),
        ("run a.elf keygen", "after --"),
        ("run keygen", "after --"),
        ("run --json same --profile ./same", "two outputs"),
        ("compare --jobs 0", "whole number from 1"),
        ("designs --set ring.q=4096", "needs a design"),
        ("new", "needs DIR"),
    ],
)
def test_a_bad_command_line_is_explained(ringvp, words, complaint):
    result = ringvp(*words.split(), status=2)
    assert result.stdout == "" and complaint in result.stderr


@pytest.mark.parametrize("number", ["1000", "1e3", "1_000", "0x3e8", "1000.0"])
def test_a_number_may_be_written_in_any_usual_way(ringvp, number):
    assert ringvp.report("run", f"--max-cycles={number}", status=124)["cycles"] == 1000


def test_every_seed_is_kept_exactly(ringvp):
    assert ringvp.report("run", "--seed", 2**64 - 1)["seed"] == 2**64 - 1


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("ringvp des", "designs"),
        ("ringvp run --ma", "--max-cycles"),
        ("ringvp run --design signed", "signed signed-dual"),
        ("ringvp run --set ring", "ring.n= ring.q="),
        ("ringvp run --log b", "bus"),
        ("ringvp compare signed nt", "ntt-256"),
    ],
)
def test_bash_completes_commands_options_and_values(line, offered):
    script = f"""source "$0"; COMP_WORDS=({line}); COMP_CWORD={line.count(" ")}
        _ringvp; echo "${{COMPREPLY[*]}}" """
    command = ["bash", "-c", script, BUILD / "share/bash-completion/completions/ringvp"]
    assert subprocess.run(command, capture_output=True, text=True).stdout == offered + "\n"


def test_the_help_on_studies_names_all_that_are_shipped(ringvp):
    words = re.findall(r"[\w-]+", ringvp("study", "--help").stdout)
    assert {path.stem for path in (SOURCE / "platform/data/studies").glob("*.toml")} < set(words)


def test_the_brief_comparison_fits_a_terminal_and_has_each_decryption(ringvp):
    result, report = ringvp.with_report("compare", "--brief")
    lines = result.stdout.splitlines()
    assert len(lines) < 24 and max(map(len, lines)) <= 80
    shown = [line.split()[:2] for line in lines[1 : 1 + len(report["rows"])]]
    assert shown == [
        [row["name"], f"{row['regions']['decrypt']['cycles']:,.0f}"] for row in report["rows"]
    ]


def test_the_brief_comparison_still_names_an_impossible_clock(ringvp):
    assert "cannot pass" not in ringvp("compare", "--brief", "signed").stdout
    assert (
        "signed cannot pass"
        in ringvp("compare", "--brief", "signed", "--set=clock.mhz=2000").stdout
    )
