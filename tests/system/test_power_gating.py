"""The power domains: what is lost, what is misuse, and what each state costs."""

import csv
import json
import math

import pytest
from cross import assemble, words
from product import settings
from sdk_program import SdkProgram
from trace_readers import TraceSet

GATED = settings({"power.gating": "true"})
POWER = "li s0, 0x04009000; li s1, 1\n"

MISUSES = r"""
#include <string.h>
#include <ringvp/keccak.h>
#include <ringvp/multiplier.h>
#include <ringvp/power.h>
#include <ringvp/sampler.h>
#define SLOT ((volatile uint32_t*)RINGVP_POLYRAM_BASE)
#define IS(name) (strcmp(argv[1], name) == 0)
static void off_and_on(void) {
  ringvp_accelerators_hold();
  ringvp_accelerators_release();
  ringvp_accelerators_hold();
}
int main(int argc, char** argv) {
  static const uint32_t seed[5] = {1, 2, 3};
  if (IS("read") || IS("write") || IS("waking")) RINGVP_POWER->accelerators = 0;
  if (IS("read")) return RINGVP_MULTIPLIER->identity;  // read
  if (IS("write")) SLOT[0] = 1;  // write
  if (IS("waking")) return RINGVP_POWER->accelerators = 1, RINGVP_SAMPLER->identity;  // waking
  if (IS("slot")) return SLOT[0] = 5, off_and_on(), SLOT[0];  // slot
  if (IS("register")) RINGVP_MULTIPLIER->w = 1, off_and_on();
  if (IS("register")) return RINGVP_MULTIPLIER->w;  // register
  if (IS("operand") || IS("seed") || IS("busy")) {
    ringvp_sampler_start_seed(seed);
    ringvp_wait(RINGVP_BLOCK_SAMPLER, RINGVP_FOREVER);
    ringvp_sampler_start_uniform(0);
    if (IS("busy")) return RINGVP_POWER->accelerators = 0;  // busy
    ringvp_wait(RINGVP_BLOCK_SAMPLER, RINGVP_FOREVER);
    off_and_on();
    if (IS("seed")) return ringvp_sampler_start_noise(16);  // seed
    return ringvp_multiplier_start(1, (struct ringvp_product){.w = 1, .b = 16});  // operand
  }
  if (IS("keccak")) {
    ringvp_keccak_absorb(0, seed, 1);
    off_and_on();
    return RINGVP_KECCAK->state[0];  // keccak
  }
  if (IS("rewritten")) {
    SLOT[0] = RINGVP_MULTIPLIER->w = 1;
    ringvp_keccak_absorb(0, seed, 1);
    off_and_on();
    SLOT[0] = RINGVP_MULTIPLIER->w = 2;
    RINGVP_KECCAK->state[49] = 0;
    if (RINGVP_KECCAK->state[49] != 0) return 1;
    ringvp_keccak_clear();
    return SLOT[0] + RINGVP_MULTIPLIER->w + RINGVP_MULTIPLIER->d + RINGVP_KECCAK->state[0] - 4;
  }
}
"""
LOST = " was lost when the accelerators were switched off"
CHIP = [*GATED, *settings({"keccak.rounds_per_cycle": 1, "energy.technology": "sg13g2"})]


@pytest.fixture(scope="module")
def misuses(tmp_path_factory):
    return SdkProgram(tmp_path_factory.mktemp("misuses"), MISUSES)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("read", "the multiplier is switched off, so the read gives 0"),
        ("write", "the polyram is switched off, so the write is ignored"),
        ("waking", "the sampler is still waking, so the read gives 0"),
        ("slot", "read of slot 0, which" + LOST),
        ("register", "the value of multiplier.w" + LOST),
        ("busy", "the sampler is switched off while busy, and abandons uniform"),
        ("seed", "the sampler's seed" + LOST),
        ("operand", "the multiplier reads slot 0, which" + LOST),
        ("keccak", "the Keccak state" + LOST),
    ],
)
def test_misuse_has_its_source_line_and_what_is_lost_reads_as_zero(ringvp, misuses, name, message):
    warning = ringvp.report("run", misuses.elf, *CHIP, "--", name)["warnings"][0]
    assert warning["message"] == message
    assert f"main at {misuses.line(name)}" in warning["backtrace"]


def test_what_is_written_again_may_be_read(ringvp, misuses):
    ringvp("run", misuses.elf, *CHIP, "--strict", "--", "rewritten")


def test_a_chip_without_gating_has_no_power_controller(ringvp, tmp_path):
    result = ringvp("run", assemble(tmp_path, POWER + "sw zero, 4(s0)"), status=125)
    assert "(power.accelerators), which design schoolbook lacks" in result.stderr


def deep_sleep(ticks):
    return f"""
        li t0, 0x02004000; li t1, {ticks}; sw t1, 0(t0); li t0, 0x80; csrw mie, t0
        la t0, 1f; sw t0, 12(s0); sw s1, 8(s0); wfi
        finish 0x13333
        1:"""


def test_a_deep_sleep_keeps_only_ram_and_time(ringvp, tmp_path):
    text = f"""{POWER} li a0, 0x80010000; sw a0, 0(a0); csrw mscratch, a0
        {deep_sleep(1000)}
        mv a1, a0; csrr a2, mscratch; csrr a3, mie; li a0, 0x80010000; lw a4, 0(a0)
        li s0, 0x04009000; lw a5, 4(s0); lw a6, 8(s0); rdtime a7
        emit a1; emit a2; emit a3; emit a4; emit a5; emit a6; emit a7; pass"""
    *state, time = words(ringvp.raw(assemble(tmp_path, text), "--strict", *GATED))
    assert state == [0, 0, 0, 0x8001_0000, 0, 0]
    assert 1000 < time < 1020


def test_a_deep_sleep_without_a_way_back_is_explained(ringvp, tmp_path):
    result = ringvp("run", assemble(tmp_path, POWER + "sw s1, 8(s0); wfi"), *GATED, status=125)
    assert "power.resume is not set" in result.stderr
    assert "nothing can end the CPU's sleep" in result.stderr


TECHNOLOGY = """base = "sg13g2"
[power]
off_fraction = 0.25
wake_gate_pj = 0.5
inrush_uw = 100
"""
STATES = f"""{POWER}
    .macro spin; li t0, 1000; 2: addi t0, t0, -1; bnez t0, 2b; .endm
    begin on; spin; end on
    sw zero, 4(s0)
    begin off; spin; end off
    begin wake; sw s1, 4(s0); 3: lw t0, 4(s0); beq t0, s1, 3b; end wake
    begin deep; {deep_sleep(100_000)} end deep
    pass
    on: .asciz "on"; off: .asciz "off"; wake: .asciz "wake"; deep: .asciz "deep"
"""
CORE = ("polyram", "sampler", "multiplier", "controller")


@pytest.fixture
def states(tmp_path):
    (tmp_path / "mine.toml").write_text(TECHNOLOGY)
    return [assemble(tmp_path, STATES), *GATED, "--set", "energy.technology=mine.toml"]


def leakage_uw(region, *names):
    return (
        sum(region["components"][name]["static_nj"] for name in names) / region["latency_us"] * 1e3
    )


def test_leakage_is_counted_by_the_time_in_each_state(ringvp, states):
    report = ringvp.report("run", *states)
    on, off, deep = (report["regions"][name] for name in ("on", "off", "deep"))
    assert leakage_uw(off, *CORE) == 0
    assert leakage_uw(off, "cpu", "ram") == pytest.approx(leakage_uw(on, "cpu", "ram"))
    own = leakage_uw(on, "power")
    assert leakage_uw(off, "power") == pytest.approx(own + leakage_uw(on, *CORE) / 4)

    awake = leakage_uw(deep, "cpu") / leakage_uw(on, "cpu")
    assert awake * deep["latency_us"] == pytest.approx(deep["wake_us"], abs=0.3)
    switched = leakage_uw(on, *CORE) + (1 - awake) * leakage_uw(on, "cpu", "bus")
    assert leakage_uw(deep, "power") == pytest.approx(own + switched / 4, rel=1e-3)
    asleep_nj = report["sleep_uw"] * (deep["latency_us"] - deep["wake_us"]) / 1e3
    assert deep["energy_nj"] == pytest.approx(asleep_nj + deep["wake_nj"], rel=0.03)


def test_waking_takes_the_time_and_energy_of_charging_the_domain(ringvp, states):
    regions = ringvp.report("run", *states)["regions"]
    wake = regions["wake"]
    charge_nj = 0.5 * sum(wake["components"][name]["area_ge"] for name in CORE) / 1000
    assert wake["components"]["power"]["dynamic_nj"] == pytest.approx(charge_nj, rel=0.005)
    assert wake["latency_us"] == pytest.approx(charge_nj / 100 * 1000, abs=0.2)


def test_a_captured_trace_falls_to_the_level_of_the_sleep(ringvp, tmp_path, states):
    report = ringvp.report("run", *states)
    ringvp(
        "capture", *states, "--region=deep", "--count=1", "--components=ram,cpu", "--out=set.npy"
    )
    traces = TraceSet(tmp_path)
    ram_pj = leakage_uw(report["regions"]["on"], "ram") / 100
    step_pj = traces.record["scale_pj"]
    assert traces.samples[0, 5000] * step_pj == pytest.approx(ram_pj, abs=step_pj)
    assert traces.samples[0, -100] > traces.samples[0, 5000]


def test_traces_show_the_states_and_add_up_to_the_report(ringvp, tmp_path, states):
    traces = [f"--trace=t.{kind}" for kind in ("csv", "json", "svg", "vcd")]
    report = ringvp.report("run", *states, *traces, "--window", 7)
    assert report | {"host": 0} == ringvp.report("run", *states) | {"host": 0}
    with open(tmp_path / "t.csv") as table:
        rows = [{key: float(text) for key, text in row.items()} for row in csv.DictReader(table)]
    for name, component in report["components"].items():
        nanojoules = math.fsum(row[f"{name}_mw"] * row["duration_us"] for row in rows)
        assert nanojoules == pytest.approx(component["energy_nj"], rel=1e-4), name
    asleep = [row for row in rows if row["deep_sleep"]]
    assert all(row["accelerators_off"] for row in asleep)
    assert asleep[-1]["total_mw"] == pytest.approx(report["sleep_uw"] / 1000)

    events = json.loads((tmp_path / "t.json").read_text())["traceEvents"]
    slices = [event for event in events if event.get("cat") == "power" and event["ph"] == "X"]
    names = ["accelerators_off", "waking", "deep_sleep", "waking", "accelerators_off"]
    assert [event["name"] for event in slices] == names
    assert slices[2]["dur"] == pytest.approx(sum(row["duration_us"] for row in asleep))
    assert "deep_sleep" in (tmp_path / "t.svg").read_text()
    assert "deep_sleep" in (tmp_path / "t.vcd").read_text()
