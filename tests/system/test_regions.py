"""Markers, `--until` and `--max-cycles`, on programs whose cycles can be counted by eye."""

import pytest
from cross import assemble

# `begin` and `end` take 3 cycles each: two for the name's address, then the marker.
NAMES = '\n.data\na: .asciz "a"\nb: .asciz "b"\n'
LOOP = "li s0, 4\n1: begin a\nmv s1, s0\n2: addi s1, s1, -1\nbnez s1, 2b\nend a\n"
LOOP += "addi s0, s0, -1\nbnez s0, 1b\npass"


@pytest.fixture
def run(ringvp, tmp_path):
    def program(text, *options, names=NAMES, status=0):
        elf = assemble(tmp_path, ".option norvc\n" + text + names)
        return ringvp.report("run", elf, *options, status=status)

    return program


def messages(report):
    return [warning["message"] for warning in report["warnings"]]


def test_a_region_s_figures_are_means_over_its_executions(run):
    region = run(LOOP)["regions"]["a"]
    cycles = [4 + 4 * rounds - 2 for rounds in (4, 3, 2, 1)]
    assert (region["count"], region["cycles"]) == (4, sum(cycles) / 4)
    assert (region["min_cycles"], region["max_cycles"]) == (min(cycles), max(cycles))


def test_regions_may_overlap_and_a_region_nested_in_itself_counts_once(run):
    text = "begin a\nbegin b\nbegin a\nend a\nend a\nmul t0, t0, t0\nend b\npass"
    found = run(text)["regions"]
    assert {name: (region["count"], region["cycles"]) for name, region in found.items()} == {
        "a": (1, 12),
        "b": (1, 15),
    }


def test_a_region_counts_the_interrupts_within_it(run):
    text = """
        la t0, handler; csrw mtvec, t0; csrsi mie, 8; csrsi mstatus, 8
        li s0, 0x02000000; li s1, 1
        begin a; sw s1, 0(s0); nop; end a
        begin b; sw zero, 0(s0); nop; end b
        pass
        handler: sw zero, 0(s0); mret"""
    a, b = run(text)["regions"].values()
    assert b["interrupt_cycles"] == 0 < a["interrupt_cycles"] == a["cycles"] - b["cycles"]


def test_an_unfinished_execution_is_dropped_with_a_warning(run):
    report = run("begin a\nend a\nbegin a\nbegin b\npass")
    assert {name: region["count"] for name, region in report["regions"].items()} == {"a": 1}
    assert ["unfinished" in message for message in messages(report)] == [True, True]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("end a", "has not begun"),
        ("slti x0, x0, 0x521", "0x00000000 holds no name"),
        ("li t0, 0x87ffffff\nsb t0, 0(t0)\nslti x0, t0, 0x521", "0x87ffffff holds no name"),
        ("begin long", "no name of 1 to 64 bytes"),
        ("la t0, huge\nslti x0, t0, 0x523", "region 'a' is not open"),
        ("begin a\nla t0, huge\nslti x0, t0, 0x523\nend a", "limit of 1 MiB"),
        ("begin a\nla t0, wild\nslti x0, t0, 0x523\nend a", "not in RAM"),
    ],
)
def test_a_bad_marker_is_ignored_with_a_warning(run, text, complaint):
    names = NAMES + f'long: .asciz "{"x" * 65}"\nhuge: .word a, b, a, -1\nwild: .word a, b, -4, 8'
    (message,) = messages(run(text + "\npass", names=names))
    assert complaint in message


def test_any_bytes_in_a_name_stay_text(run):
    report = run("begin a\nend a\npass", names='\na: .asciz "é \\"\\033\\377"')
    assert list(report["regions"]) == ['é "\\x1b\\xff']


def test_a_marker_wins_over_a_function_of_its_name(run):
    text = "call f\npass\n.type f, @function\nf: nop\nbegin name\nend name\nret"
    region = run(text, "--region", "f", names='\n.data\nname: .asciz "f"')["regions"]["f"]
    assert (region["count"], region["cycles"]) == (1, 3)


def test_until_a_function_whose_name_is_also_text_says_what_to_add(run):
    text = "call a\npass\n.type a, @function\na: ret"
    names = '\n.data\n.asciz "a"'
    assert "add --region a" in messages(run(text, "--until", "a", names=names))[0]
    assert run(text, "--until", "a", "--region", "a", names=names)["exit"]["reason"] == "until"


@pytest.mark.parametrize(("until", "count"), [("a", 1), ("a:3", 3), ("a:2.0", 2)])
def test_until_stops_with_success_after_that_execution(run, until, count):
    report = run(LOOP, "--until", until, "--strict")
    assert report["exit"] == {"reason": "until", "code": 0}
    assert report["regions"]["a"]["count"] == count


def test_until_a_region_that_never_comes_is_pointed_out(run):
    report = run(LOOP, "--until", "c")
    assert report["exit"]["reason"] == "exit"
    assert messages(report) == ["region 'c' never finished; try a"]


def test_until_a_count_that_is_never_reached_is_pointed_out(run):
    assert messages(run(LOOP, "--until", "a:5")) == ["region 'a' finished only 4 of 5 times"]


def test_a_misspelt_until_is_pointed_out_before_an_endless_run(ringvp):
    errors = ringvp("run", "--until", "decrpyt", "--max-cycles", 100, "--", "campaign", status=124)
    assert errors.stderr.startswith("ringvp: --until: ")


@pytest.mark.parametrize("until", ["a:0", "a:-1", "a:1.5", "a:", ":2"])
def test_until_refuses_a_bad_count(ringvp, until):
    assert "REGION:N" in ringvp("run", "--until", until, status=2).stderr


@pytest.mark.parametrize(
    "text",
    [
        "j .",
        "1: div t0, t0, t1\nj 1b",
        "la t0, 1f\ncsrw mtvec, t0\n1: nop\necall",
        "li t0, 0x02004000\nli t1, -1\nsw t1, 0(t0)\nsw zero, 4(t0)\nli t0, 128\ncsrw mie, t0\nwfi",
        "1: begin a\nend a\nj 1b",
        "la t0, 1f\n1: lw t1, 0(t0)\nsw t1, 0(t0)\nj 1b",
    ],
    ids=["spin", "divide", "traps", "sleep", "markers", "rewriting"],
)
def test_max_cycles_ends_a_run_on_that_very_cycle(run, text):
    report = run(text, "--max-cycles", "100_003", status=124)
    assert (report["exit"], report["cycles"]) == ({"reason": "limit", "code": 124}, 100_003)


def test_max_cycles_counts_an_operation_as_far_as_it_came(ringvp):
    def busy(limit):
        report = ringvp.report("run", "--max-cycles", limit, status=124)
        return report["components"]["multiplier"]["busy_cycles"]

    start = ringvp.report("run", "--until", "keygen")["cycles"] - 30_000
    assert busy(start + 10_000) - busy(start) == 10_000


def test_too_many_regions_are_refused(ringvp, tmp_path):
    text = "li s0, 0x80100000\nli s1, 0x01010101\n1: sw s1, 0(s0)\nslti x0, s0, 0x521\n"
    elf = assemble(tmp_path, text + "addi s1, s1, 2\nj 1b")
    assert "more than 4096 distinct regions" in ringvp("run", elf, status=2).stderr


def test_an_execution_that_its_task_abandons_does_not_keep_the_others_from_a_capture(
    ringvp, tmp_path
):
    text = """
        li sp, 0x80100000; begin job
        li sp, 0x80200000; .rept 4; begin job; nop; end job; .endr
        pass; job: .string "job"
        """
    options = ["--region", "job", "--count", 3, "--out", "set.npy"]
    assert ringvp.report("capture", assemble(tmp_path, text), *options)["count"] == 3
