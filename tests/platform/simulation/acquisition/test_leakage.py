"""`ringvp leakage`: planted leaks are found where they are, and sound code passes."""

from xml.etree import ElementTree

import numpy as np
import pytest
from scalib.metrics import Ttest
from scipy import stats
from trace_readers import TraceSet

SMALL = ["--set", "ring.n=16"]
CONSTANT_TIME = ["--check", "timing,flow"]

BRANCH = """
static void work(void) {
  sink = 0;
  if (secret[0] & 1) {  // planted
    sink = 1;
    sink = 2;
  }
}"""
LOOK_UP = """
static void work(void) {
  sink = 0;
  uint8_t entry = table[secret[3]];  // planted
  sink = entry;
}"""
EARLY_EXIT = """
static void work(void) {
  for (int i = 0; i < 16; ++i) {
    if (secret[i] != table[i]) return;  // planted
    sink = i;
  }
}"""
SOUND = """
__attribute__((noinline)) static void work(void) {
  uint8_t difference = 0;
  for (int i = 0; i < 16; ++i) difference |= secret[i] ^ table[i];
  sink = difference;
}"""


def leakage(ringvp, count, *options, region="decrypt", status=0):
    report = ringvp.report("leakage", "--region", region, "--count", count, *options, status=status)
    assert report["count"] == count and report["leaks"] == (status == 1)
    return report


def test_schoolbook_leaks_in_power_within_1000_traces(ringvp):
    report = leakage(ringvp, 1000, "--plot", "t.svg", status=1)
    assert not report["timing"]["leaks"] and not report["flow"]["leaks"]
    power = report["power"]
    assert power["leaks"] and power["max_t"] > 3 * power["threshold"]
    assert max(power["components"], key=lambda c: power["components"][c]["leaking_samples"]) == (
        "multiplier"
    )
    assert "Welch's t" in ElementTree.parse(ringvp.folder / "t.svg").getroot().itertext()


def test_the_control_campaign_does_not_leak(ringvp):
    power = leakage(ringvp, 1000, "--", "campaign", "--vary", "none")["power"]
    assert 3.5 < power["max_t"] < power["threshold"]
    assert power["threshold"] == pytest.approx(stats.t.isf(1e-5 / 2 / power["samples"], 998))


def test_t_agrees_with_scalib_and_scipy(ringvp):
    options = [*SMALL, "--noise-pj", 2]
    power = leakage(ringvp, 2000, *options, status=1)["power"]
    ringvp("capture", "--region", "decrypt", "--count", 2000, "--out", "set.npy", *options)
    traces = TraceSet(ringvp.folder)
    test = Ttest(d=1)
    test.fit_u(traces.samples, traces.groups.astype(np.uint16))
    scalib = np.abs(test.get_ttest()[0])
    assert power["max_t"] == pytest.approx(scalib.max(), rel=2e-3)  # it divides by n, not n - 1
    assert power["max_t_cycle"] == scalib.argmax()
    groups = [traces.samples[traces.groups == group].astype(float) for group in (0, 1)]
    exact = np.abs(stats.ttest_ind(*groups, equal_var=False).statistic)
    assert power["max_t"] == pytest.approx(exact.max())
    leaking = sum(part["leaking_samples"] for part in power["components"].values())
    assert leaking == np.count_nonzero(exact > power["threshold"])


@pytest.mark.parametrize(
    "work, kind, slower",
    [(BRANCH, "branch", True), (LOOK_UP, "address", False), (EARLY_EXIT, "branch", True)],
    ids=["branch", "look-up", "early exit"],
)
def test_a_planted_leak_is_found_at_its_line(ringvp, campaign, work, kind, slower):
    elf = campaign(work)
    lines = elf.with_suffix(".c").read_text().splitlines()
    line = 1 + next(i for i, text in enumerate(lines) if "planted" in text)
    report = leakage(ringvp, 200, elf, *CONSTANT_TIME, region="work", status=1)
    flow = report["flow"]
    assert (flow["line"], flow["function"], flow["places"][0]["kind"]) == (line, "work", kind)
    assert report["timing"]["leaks"] == slower
    assert report["power"] is None
    text = ringvp("leakage", elf, "--region", "work", "--count", 200, status=1).stdout
    assert f"campaign.c:{line}" in text


def test_constant_time_code_passes_but_its_power_leaks_in_its_function(ringvp, campaign):
    report = leakage(ringvp, 500, campaign(SOUND), region="work", status=1)
    assert not report["timing"]["leaks"] and not report["flow"]["leaks"]
    assert report["power"]["components"]["cpu"]["function"] == "work"


def test_timing_finds_a_division_that_flow_cannot(ringvp, campaign):
    elf = campaign("static void work(void) { sink = 1000u / secret[0]; }")
    report = leakage(ringvp, 100, elf, *CONSTANT_TIME, region="work", status=1)
    assert report["timing"]["leaks"] and not report["flow"]["leaks"]


def test_interrupts_are_left_out_of_timing_and_flow(ringvp, campaign):
    work = """
    #define TIMER(address) (*(volatile uint32_t*)(address))
    __attribute__((interrupt, aligned(4))) static void handler(void) { TIMER(0x02004004) = -1; }
    static void work(void) {
      __asm__ volatile("csrw mtvec, %0; csrw mie, %1; csrsi mstatus, 8" : : "r"(handler), "r"(128));
      TIMER(0x02004000) = TIMER(0x0200bff8) + 5 + execution % 20;
      TIMER(0x02004004) = group - 1;  // it fires in group 1 only
      for (int i = 0; i < 100; ++i) sink = i;
    }"""
    elf = campaign(work)
    region = ringvp.report("run", elf, "--until", "work:100")["regions"]["work"]
    assert region["interrupt_cycles"] > 0
    leakage(ringvp, 100, elf, *CONSTANT_TIME, region="work")


@pytest.mark.parametrize(
    "options",
    [
        ["--design", "schoolbook"],
        ["--design", "binary-256"],
        ["--design", "ntt-256", "--set", "scheme.partition=assisted"],
        ["--design", "software"],
        ["--design", "ml-kem-512"],
        ["--design", "ml-kem-768"],
        ["--design", "ml-kem-1024"],
        ["--design", "ml-kem-768", "--", "campaign", "--vary", "input"],
        ["--design", "ml-kem-512", "--set", "scheme.partition=software"],
    ],
    ids=" ".join,
)
def test_the_bundled_decryption_takes_one_time_and_one_path(ringvp, options):
    report = leakage(ringvp, 30, *CONSTANT_TIME, *options)
    groups = report["timing"]["groups"]
    assert len({group[edge] for group in groups for edge in ("min_cycles", "max_cycles")}) == 1
    assert report["flow"]["instructions"] > 20


def test_ml_kem_decapsulation_leaks_in_power(ringvp):
    report = leakage(ringvp, 300, "--design", "ml-kem-512", "--check", "power", status=1)
    assert "multiplier" in report["power"]["components"]


@pytest.mark.parametrize(
    "work, message",
    [
        ("group = 0;", "each group needs at least 2"),
        ("group = 7;", "neither 0 nor 1"),
    ],
)
def test_no_verdict_is_given_without_two_groups(ringvp, campaign, work, message):
    elf = campaign(f"static void work(void) {{ {work} }}")
    assert message in ringvp("leakage", elf, "--region", "work", "--count", 50, status=2).stderr


def test_flow_alone_needs_no_group(ringvp, campaign):
    elf = campaign(SOUND)
    options = ["leakage", elf, "--region", "draw", "--count", 10]
    assert "no attachment 'group'" in ringvp(*options, status=2).stderr
    assert "passes" in ringvp(*options, "--check", "flow").stdout


@pytest.mark.parametrize(
    ("check", "count", "message"),
    [
        ("timing", 12, "too few to show a difference of distributions"),
        ("power", 10, "too few to show even a bare word"),
    ],
)
def test_a_check_with_too_few_executions_to_fail_does_not_pass(ringvp, check, count, message):
    command = ["leakage", "--region", "decrypt", "--check", check, "--count"]
    control = ["--", "campaign", "--vary", "none"]
    result, report = ringvp.with_report(*command, count, *control, status=2)
    assert message in result.stdout and "passes" not in result.stdout
    assert not (report["conclusive"] or report[check]["conclusive"] or report["leaks"])
    assert "20 executions" in ringvp(*command, 20, *control).stdout.split("passes")[1]


def test_flow_does_not_pass_on_one_fixed_secret(ringvp, campaign):
    elf = campaign("static void work(void) { group = 0; }")
    options = ["--region", "work", "--count", 50, "--check", "flow"]
    assert "in group 0" in ringvp("leakage", elf, *options, status=2).stdout


@pytest.mark.parametrize("design", ["software", "software-matrix"])
def test_software_key_generation_with_a_table_takes_one_path(ringvp, design):
    options = ["--design", design, *SMALL, "--set", "sampler.kind=cdt"]
    leakage(ringvp, 30, *options, *CONSTANT_TIME, region="keygen")


def test_a_run_cut_short_never_passes(ringvp):
    options = ["--region", "decrypt", "--count", 1000, "--max-cycles", 500_000, *CONSTANT_TIME]
    assert "of the 1,000" in ringvp("leakage", *SMALL, *options, status=124).stderr


@pytest.mark.parametrize(
    "options, message",
    [
        (["--check", "cache"], "timing,flow,power,secrets"),
        (["--plot", "t.png"], ".svg"),
        (["--plot", "absent/t.svg"], "cannot write absent/t.svg"),
        (["--plot", "t.svg", "--check", "flow"], "needs the power check"),
        (["--cycle-range", "70000:80000"], "takes 66"),
    ],
)
def test_a_bad_request_is_refused_at_once(ringvp, options, message):
    command = ["leakage", "--region", "decrypt", "--count", 1e9, *options]
    assert message in ringvp(*command, status=2, timeout=20).stderr
