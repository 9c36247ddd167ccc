"""The fields of the JSON reports, which scripts depend on, and how they add up."""

import json
import tomllib

import pytest

COMPONENT = "busy_cycles toggles dynamic_nj static_nj energy_nj area_ge basis error_bound"
REGION = """count cycles min_cycles max_cycles interrupt_cycles core_cycles instructions latency_us
    ops_per_s kbit_per_s toggles dynamic_nj static_nj energy_nj core_energy_nj estimated_share
    wake_us wake_nj stack_bytes components"""
ANALYSIS = """sigma message_bits public_key_bytes secret_key_bytes ciphertext_bytes failure_per_bit
    log2_failure_per_bit failure_per_message security_notion bkz_block_size
    classical_security_bits quantum_security_bits quantum_sieve_bits signature_bytes
    security_category log2_failure_per_message security_bits attacks"""
RUN = """schema name design seed exit cycles instructions toggles energy_nj estimated_share corner
    sleep_uw sleep_estimated_share memory components regions warnings host"""
ROW = f"""name design settings status reason warnings area_ge fmax_mhz cpu_fmax_mhz clock_limit_mhz
    corner idle_uw sleep_uw sleep_estimated_share basis {ANALYSIS} memory regions"""


def has_fields(record, fields):
    assert sorted(record) == sorted(fields.split())


def test_a_run_s_report_has_exactly_the_documented_fields(ringvp):
    report = ringvp.report("run", "--set", "clock.mhz=5000", "--set", "keccak.rounds_per_cycle=1")
    has_fields(report, RUN)
    has_fields(report["exit"], "reason code")
    has_fields(report["host"], "cpu_seconds vector_target engine")
    has_fields(report["regions"], "keygen encrypt decrypt")
    (warning,) = report["warnings"]
    has_fields(warning, "message cycle pc count backtrace")
    assert "top clock" in warning["message"] and warning["cycle"] is warning["pc"] is None
    for record in (report, *report["regions"].values()):
        has_fields(record["components"], "cpu ram bus polyram sampler multiplier controller keccak")
        for component in record["components"].values():
            has_fields(component, COMPONENT)
    has_fields(report["regions"]["decrypt"], REGION)
    assert (report["schema"], report["name"], report["seed"]) == (1, "schoolbook", 1)


def test_components_add_up_and_rates_follow_from_the_clock(ringvp):
    report = ringvp.report("run", "--design", "approx-3", "--set", "clock.mhz=50")
    for record in (report, *report["regions"].values()):
        for field in ("toggles", "energy_nj"):
            parts = [component[field] for component in record["components"].values()]
            assert sum(parts) == pytest.approx(record[field], rel=1e-12)
    region = report["regions"]["decrypt"]
    assert region["latency_us"] == pytest.approx(region["cycles"] / 50)
    assert region["ops_per_s"] == pytest.approx(50e6 / region["cycles"])
    assert region["kbit_per_s"] == pytest.approx(region["ops_per_s"] * 0.256)
    assert region["energy_nj"] == pytest.approx(region["dynamic_nj"] + region["static_nj"])
    assert 0 < region["core_energy_nj"] < region["energy_nj"]


def test_software_has_no_core_and_no_accelerators(ringvp):
    report = ringvp.report("run", "--design", "software")
    has_fields(report["components"], "cpu ram bus")
    assert report["regions"]["decrypt"]["core_cycles"] is None
    assert report["regions"]["decrypt"]["core_energy_nj"] is None


def test_what_a_decrypt_only_core_leaves_to_firmware_has_no_core_figures(ringvp):
    regions = ringvp.report("run", "--set", "scheme.accelerate=decrypt")["regions"]
    assert regions["encrypt"]["core_cycles"] is regions["encrypt"]["core_energy_nj"] is None
    assert regions["decrypt"]["core_cycles"] >= 256 * 256


def test_the_design_is_nested_as_its_file_is(ringvp):
    printed = ringvp("designs", "approx-2", "--set", "ring.q=4096").stdout
    assert ringvp("designs", "--design", "approx-2", "--set", "ring.q=4096").stdout == printed
    report = ringvp.report("run", "--design", "approx-2", "--set", "ring.q=4096")
    assert report["design"] == tomllib.loads(printed) and report["design"]["ring"]["q"] == 4096


def test_a_row_of_compare_is_a_run_and_an_analysis(ringvp):
    change = ["--set", "multiplier.magnitude_bits=3"]
    report = ringvp.report("compare", "signed", "approx-3", *change)
    has_fields(report, "schema rows")
    invalid, row = report["rows"]
    has_fields(invalid, ROW)
    has_fields(row, ROW)
    assert invalid["status"] == "invalid" and "narrower than its noise" in invalid["reason"]
    assert invalid["area_ge"] is None
    assert (row["status"], row["reason"]) == ("ok", None)
    assert row["settings"] == {"multiplier.magnitude_bits": 3}
    assert row["regions"] == ringvp.report("run", "--design", "approx-3", *change)["regions"]
    analysis = ringvp.report("analyze", "--design", "approx-3", *change)
    has_fields(analysis, f"schema name design warnings {ANALYSIS}")
    assert all(row[field] == analysis[field] for field in ANALYSIS.split())


def test_compare_does_not_depend_on_the_jobs_and_fails_with_a_row(ringvp):
    designs = ["signed", "ntt-256", "binary-256"]
    assert len({ringvp("compare", *designs, "--jobs", jobs).stdout for jobs in (1, 3)}) == 1
    (row,) = ringvp.report("compare", "signed", "--max-cycles", 1000, status=1)["rows"]
    assert row["status"] == "failed" and "--max-cycles" in row["reason"]


def test_standard_output_is_the_firmware_s_or_else_the_report_s(ringvp):
    verb = ["--", "errors", 1]
    plain = ringvp("run", *verb)
    assert plain.stdout == "bits=256 errors=0 messages=1 failed=0\n" and "energy nJ" in plain.stderr
    assert ringvp("run", "--quiet", *verb).stderr == ""
    moved = ringvp("run", "--quiet", "--json", "-", *verb)
    assert moved.stderr == plain.stdout and json.loads(moved.stdout)["schema"] == 1
