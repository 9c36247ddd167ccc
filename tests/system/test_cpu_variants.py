"""`cpu.isa` and `cpu.multiplier`: their spelling, their prices, and what a design lacks."""

import json

import pytest
from cross import assemble, compile_stock, words
from extensions import FULL_ISA
from product import SOURCE, settings

MARCH = [f"-march={FULL_ISA}"]


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ("RV32IMAC ", "rv32imac"),
        ("rv32imc_zbs_zba", "rv32imc_zba_zbs"),
        ("rv32imac_zicsr_zifencei_zbb", "rv32imac_zbb"),
        ("rv32imczbb", "rv32imc_zbb"),
        ("rv32imc_a", "rv32imac"),
        ("rv32imacb", FULL_ISA),
    ],
)
def test_an_instruction_set_has_one_name(ringvp, given, name):
    design = ringvp.report("designs", "signed", f"--set=cpu.isa={given}")["design"]
    assert design["cpu"] == {"isa": name, "multiplier": "fast"}


@pytest.mark.parametrize("isa", ["rv32im", "rv32gc", "rv64imc", "rv32imafc", "rv32imc_zbc", "zbb"])
def test_any_other_is_refused_with_those_that_there_are(ringvp, isa):
    assert "_zba, _zbb and _zbs" in ringvp("run", f"--set=cpu.isa={isa}", status=2).stderr


@pytest.mark.parametrize(
    ("text", "wider"),
    [
        ("amoadd.w a0, a0, (a1)", "rv32imac_zba"),
        ("rori a0, a0, 3", "rv32imc_zba_zbb"),
        ("bset a0, a0, a1", "rv32imc_zba_zbs"),
    ],
)
def test_a_missing_instruction_is_named_with_the_setting_that_adds_it(
    ringvp, tmp_path, text, wider
):
    elf = assemble(tmp_path, f"li a1, 0x80100000; {text}; pass", flags=MARCH)
    message = ringvp("run", elf, "--set=cpu.isa=rv32imc_zba", status=125).stderr
    assert f": {text.split()[0]} needs" in message
    assert f"add --set cpu.isa={wider};" in message
    ringvp("run", elf, f"--set=cpu.isa={wider}", "--strict")


def test_it_is_named_even_if_the_firmware_s_own_handler_takes_the_trap(ringvp, tmp_path):
    text = "int word; int main(void) { return __atomic_fetch_add(&word, 1, __ATOMIC_RELAXED); }"
    elf = compile_stock(tmp_path, text, flags=["-march=rv32imac"])
    assert "--set cpu.isa=rv32imac" in ringvp("run", elf, status=1).stderr
    ringvp("run", elf, "--set=cpu.isa=rv32imac")


def test_atomic_instructions_cost_their_accesses_and_trap_as_stores_do(ringvp, tmp_path):
    timed = ["amoor.w a0, a1, (s0)", "lr.w a0, (s0)", "sc.w a0, a1, (s0)"]
    faulting = ["lr.w a0, (s1)", "amoadd.w a0, a1, (s1)", "lr.w a0, (s2)", "amoadd.w a0, a1, (s2)"]
    measure = "csrr s3, mcycle; {}; csrr s4, mcycle; sub s3, s4, s3; emit s3\n"
    text = f"""
        la t0, skip; csrw mtvec, t0; li s0, 0x80100000; addi s1, s0, 2; li s2, 0x50000000
        {"".join(map(measure.format, timed))} {"; ".join(faulting)}
        lr.w a0, (s0); ecall; sc.w a0, a1, (s0); emit a0
        csrr a0, misa; emit a0; pass
        .balign 4; skip: csrr t0, mcause; emit t0
        csrr t0, mepc; addi t0, t0, 4; csrw mepc, t0; mret
        """
    output = ringvp.raw(assemble(tmp_path, text, flags=MARCH), "--set=cpu.isa=rv32imac")
    assert words(output) == [1 + 4, 1 + 2, 1 + 2, 4, 6, 5, 7, 11, 1, 0x40001105]


@pytest.mark.parametrize("technology", ["45nm-scaled", "osu018", "sg13g2", "sg13g2-slow"])
def test_each_variant_has_an_area_and_an_energy_of_its_own(ringvp, tmp_path, technology):
    elf = assemble(
        tmp_path,
        "li s0, 999; 1: add a0, a0, s0; xor a1, a1, a0; addi s0, s0, -1; bnez s0, 1b; pass",
    )
    cpus = []
    for isa, multiplier in [
        ("rv32imc", "fast"),
        ("rv32imac", "fast"),
        ("rv32imc_zbb", "fast"),
        ("rv32imc", "single-cycle"),
        ("rv32imc_zbs", "single-cycle"),
    ]:
        values = {"cpu.isa": isa, "cpu.multiplier": multiplier, "energy.technology": technology}
        report = ringvp.report("run", elf, "--strict", "--set=clock.mhz=50", *settings(values))
        cpus.append(report["components"]["cpu"])
    plain, *others = cpus
    assert all(cpu["area_ge"] > plain["area_ge"] and cpu["basis"] != "estimated" for cpu in others)
    assert len({cpu["area_ge"] for cpu in cpus}) == 5
    assert len({cpu["dynamic_nj"] for cpu in cpus}) == 4


def test_a_technology_without_the_variant_says_so(ringvp):
    old = SOURCE / "tests/released/88e1523/calibrated.toml"
    options = ["--set=cpu.multiplier=single-cycle", f"--set=energy.technology={old}"]
    (row,) = ringvp.report("compare", "software", *options)["rows"]
    assert any("no [ibex_single_cycle]" in warning for warning in row["warnings"])
    assert row["basis"] == "estimated"


@pytest.mark.parametrize("design", ["ml-kem-512-software", "software"])
@pytest.mark.parametrize("flash", [0, 256])
def test_the_bundled_firmware_uses_what_the_design_has(ringvp, design, flash):
    def instructions(isa):
        values = {"cpu.isa": isa, "flash.kib": flash}
        return ringvp.report("run", "--design", design, "--strict", *settings(values))[
            "instructions"
        ]

    assert instructions("rv32imac_zba") > instructions("rv32imc_zbb") > instructions(FULL_ISA)


def test_the_study_finds_a_keccak_block_better_than_rotations(ringvp):
    ringvp("study", "rotations-or-keccak", "--out", "out")
    rows = json.loads((ringvp.folder / "out/results.json").read_text())["rows"]
    page = (SOURCE / "docs/studies.md").read_text()
    for row in rows:
        cpu, decrypt = row["design"]["cpu"], row["regions"]["decrypt"]
        block = "yes" if row["design"]["keccak"]["rounds_per_cycle"] else "no"
        figures = f"{row['area_ge'] / 1000:.1f} | {decrypt['cycles'] / 1e6:.2f}"
        figures += f" | {decrypt['energy_nj'] / 1000:.0f}"
        assert f"| `{cpu['isa']}` | `{cpu['multiplier']}` | {block} | {figures} |" in page
