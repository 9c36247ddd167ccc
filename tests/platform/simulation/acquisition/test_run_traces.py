"""`run --trace`: other people's readers must find in the files what the report says."""

import json
import subprocess
from collections import Counter
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import pywellen
from cross import assemble, compile_stock
from lwe_reference import ring_product, write_rows
from product import PROGRAM, settings
from trace_readers import by_component, changes_in, read_saif, toggles_in

FORMATS = ["vcd", "fst", "saif", "csv", "svg", "json"]
SMALL = ["--set", "ring.n=16"]
TWICE = ["--until", "decrypt:2", "--", "campaign"]


def traces(*formats):
    return [word for extension in formats for word in ("--trace", f"t.{extension}")]


def check_against(folder, measured, count=1):
    """Holds t.vcd, t.fst, t.saif and t.csv to a report's or a region's figures."""
    components = measured["components"]
    changes = changes_in(folder / "t.vcd")
    assert changes_in(folder / "t.fst") == changes
    toggles = toggles_in(changes)
    assert by_component(toggles) == +Counter(
        {name: round(count * part["toggles"]) for name, part in components.items()}
    )

    header, bits = read_saif(folder / "t.saif")
    from_saif = Counter()
    for (name, _), bit in bits.items():
        from_saif[name] += bit["TC"]
        assert bit["T0"] + bit["T1"] + bit["TX"] == int(header["DURATION"][0])
    assert dict(from_saif) == toggles

    table = pd.read_csv(folder / "t.csv")
    assert list(table) == ["time_us", "duration_us", *(f"{c}_mw" for c in components), "total_mw"]
    energy_nj = table.mul(table.duration_us, axis=0).sum() / count
    assert energy_nj.total_mw == pytest.approx(measured["energy_nj"], rel=1e-4)
    for name, part in components.items():
        assert energy_nj[f"{name}_mw"] == pytest.approx(part["energy_nj"], rel=1e-4), name


def test_every_file_of_a_whole_run_agrees_with_the_report_and_changes_no_figure(ringvp):
    report = ringvp.report("run", *SMALL, *traces(*FORMATS))
    check_against(ringvp.folder, report)
    assert report | {"host": 0} == ringvp.report("run", *SMALL) | {"host": 0}
    assert pywellen.Waveform(str(ringvp.folder / "t.vcd")).timescale.factor in (1, 10, 100)


@pytest.mark.parametrize(
    "design, changes",
    [
        ("signed", {"multiplier.lanes": 4, "bus.width_bits": 128, "clock.mhz": 33.3}),
        ("schoolbook", {"controller.shares": 2, "ram.wait_states": 2, "clock.gating": "false"}),
        ("approx-3", {"scheme.partition": "assisted", "polyram.kind": "flops"}),
        ("binary-256", {}),
        ("binary-shift-256", {}),
        ("fft-128", {"ring.n": 128}),
        ("ntt-256", {"multiplier.lanes": 2, "sampler.lanes": 2}),
        ("software", {}),
    ],
)
def test_the_files_of_a_region_agree_with_its_figures(ringvp, design, changes):
    options = ["--design", design, *settings({"ring.n": 16} | changes), "--trace-region", "encrypt"]
    options += [*traces(*FORMATS[:4]), "--until", "encrypt:2", "--", "campaign", "encrypt"]
    check_against(ringvp.folder, ringvp.report("run", *options)["regions"]["encrypt"], count=2)


@pytest.mark.slow
@pytest.mark.parametrize("design", ["schoolbook", "ml-kem-512"])
def test_a_full_size_decryption_agrees_with_its_figures(ringvp, design):
    options = ["--design", design, "--trace-region", "decrypt", *traces(*FORMATS[:4])]
    check_against(ringvp.folder, ringvp.report("run", *options)["regions"]["decrypt"])


def test_the_signals_are_the_real_values_in_their_cycles(ringvp):
    random = np.random.default_rng(1)
    secret, c1, c2 = random.integers(1, 7681, (3, 16))
    write_rows(ringvp.folder / "secret", secret)
    write_rows(ringvp.folder / "cipher", c1, c2)
    options = [
        "--trace-region",
        "decrypt",
        *traces("vcd"),
        "--",
        "decrypt",
        "secret",
        "cipher",
        "m",
    ]
    ringvp("run", *SMALL, *options)
    changes = changes_in(ringvp.folder / "t.vcd")
    times, results = zip(*changes["ringvp.polyram.multiplier.w_data"][1:], strict=True)
    assert list(results[::-1]) == list((ring_product(c1, secret, 7681) + c2) % 7681)
    assert set(np.diff(times)) == {160}  # 16 cycles of 10 ns
    assert [value for _, value in changes["ringvp.multiplier.d"][1:17]] == list(c1)
    assert [value for _, value in changes["ringvp.bus.irq_controller"]] == [0, 1, 0]


def test_saif_gives_the_time_that_each_bit_of_the_vcd_is_high(ringvp):
    ringvp("run", *SMALL, "--trace-region", "decrypt", *traces("vcd", "saif"), *TWICE)
    changes = changes_in(ringvp.folder / "t.vcd")
    end = int((ringvp.folder / "t.vcd").read_text().rsplit("\n#", 1)[1].split()[0])
    for (name, bit), fields in read_saif(ringvp.folder / "t.saif")[1].items():
        spans = pairwise([*changes[name], (end, None)])
        high = sum(to - since for (since, value), (to, _) in spans if (value or 0) >> bit & 1)
        assert fields["T1"] == high, (name, bit)


def test_components_narrow_every_file(ringvp):
    options = ["--components", "Multiplier, bus", "--trace-region", "decrypt"]
    region = ringvp.report("run", *SMALL, *options, *traces(*FORMATS))["regions"]["decrypt"]
    parts = {name: region["components"][name] for name in ("bus", "multiplier")}
    energy_nj = sum(part["energy_nj"] for part in parts.values())
    check_against(ringvp.folder, {"components": parts, "energy_nj": energy_nj})


def test_a_window_holds_the_mean_and_the_summary_gives_mean_and_peak(ringvp):
    options = [*SMALL, "--trace-region", "decrypt", *traces("csv")]
    ringvp("run", *options)
    fine = pd.read_csv(ringvp.folder / "t.csv").total_mw
    summary = ringvp("run", *options, "--window", 7).stderr
    coarse = pd.read_csv(ringvp.folder / "t.csv").total_mw
    assert list(coarse) == pytest.approx(list(fine.groupby(fine.index // 7).mean()), rel=1e-5)
    words = summary.split("power in decrypt:")[1].split()
    assert float(words[words.index("mean") + 1]) == pytest.approx(fine.mean(), rel=0.01)
    assert float(words[words.index("peak") + 1]) == pytest.approx(coarse.max(), rel=0.01)


def test_no_file_depends_on_the_engine(ringvp):
    def files(engine):
        options = ["--engine", engine, "--components", "multiplier,bus,polyram"]
        ringvp("run", *SMALL, *options, *traces(*FORMATS), *TWICE)
        return [(ringvp.folder / f"t.{extension}").read_bytes() for extension in FORMATS]

    assert files("auto") == files("interpreter")


def test_the_timeline_has_regions_operations_transfers_and_interrupts(ringvp):
    report = ringvp.report("run", *SMALL, *traces("json"))
    events = json.loads((ringvp.folder / "t.json").read_text())["traceEvents"]
    slices = pd.DataFrame([event for event in events if event["ph"] == "X"])
    assert set(slices.cat) == {"region", "operation", "bus", "interrupt"}
    regions = slices[slices.cat == "region"]
    assert dict(zip(regions.name, regions.dur, strict=True)) == pytest.approx(
        {name: region["latency_us"] for name, region in report["regions"].items()}
    )
    products = slices[slices.name == "multiply"]
    assert round(products.dur.sum() * 100) == report["components"]["multiplier"]["busy_cycles"]
    for _, track in slices.sort_values("ts").groupby("tid"):
        assert ((track.ts + track.dur).to_numpy()[:-1] <= track.ts.to_numpy()[1:] + 1e-6).all()


def test_a_region_name_stays_text_in_the_plot_and_the_timeline(ringvp):
    name = "</text><script>&\"é'"
    marker = json.dumps(name, ensure_ascii=False)
    source = f"""#include <ringvp/region.h>
    int main(void) {{ ringvp_region_begin({marker}); ringvp_region_end({marker}); }}"""
    elf = compile_stock(ringvp.folder, source)
    ringvp("run", elf, "--trace-region", name, *traces("svg", "json"))
    texts = list(ElementTree.parse(ringvp.folder / "t.svg").getroot().itertext())
    assert name in texts and "cpu" in texts
    events = json.loads((ringvp.folder / "t.json").read_text())["traceEvents"]
    assert name in [event["name"] for event in events]


def test_a_long_sleep_is_one_row_and_costs_no_time(ringvp):
    sleep = """
      li t0, 0x02004000
      sw zero, 4(t0)
      li t1, 600000000
      sw t1, 0(t0)
      li t0, 0x80
      csrw mie, t0
      wfi
      pass"""
    elf = assemble(ringvp.folder, sleep)
    report = ringvp.report("run", elf, *traces(*FORMATS), timeout=20)
    assert report["cycles"] > 6e9
    check_against(ringvp.folder, report)
    assert len(pd.read_csv(ringvp.folder / "t.csv")) < 100


@pytest.mark.slow
def test_memory_does_not_grow_with_the_run(ringvp):
    def peak_kib(count):
        command = ["/usr/bin/time", "-f%M", PROGRAM, "run", "--quiet", *traces(*FORMATS)]
        command += ["--until", f"decrypt:{count}", "--", "campaign"]
        result = subprocess.run(command, cwd=ringvp.folder, capture_output=True, check=True)
        return int(result.stderr.split()[-1])

    assert peak_kib(20) < 1.15 * peak_kib(2)
    for file in ringvp.folder.iterdir():
        file.unlink()


@pytest.mark.parametrize(
    "options, message",
    [
        (["--trace", "t.txt"], ".vcd, .fst, .saif, .csv, .svg or .json"),
        (["--trace", "absent/t.vcd"], "cannot write absent/t.vcd"),
        (["--trace", "t.json", "--json", "./t.json"], "named twice"),
        (["--trace", "t.vcd", "--activity", "off"], "--activity on"),
        (["--trace", "t.vcd", "--components", "keccak"], "multiplier"),
        (["--trace", "t.csv", "--window", "0"], "--window"),
    ],
)
def test_a_bad_request_is_refused_before_the_run(ringvp, options, message):
    assert message in ringvp("run", *options, "--", "campaign", status=2, timeout=20).stderr
    assert not list(ringvp.folder.iterdir())


def test_a_region_that_never_occurs_is_an_error_that_lists_the_others(ringvp):
    result = ringvp("run", *SMALL, "--trace-region", "sign", *traces("vcd"), status=2)
    assert "keygen, encrypt or decrypt" in result.stderr.splitlines()[-1]
    assert not list(ringvp.folder.iterdir())


def test_a_run_that_fails_still_leaves_its_trace(ringvp):
    report = ringvp.report("run", "--max-cycles", 5000, *traces(*FORMATS), status=124)
    check_against(ringvp.folder, report)


def test_ctrl_c_keeps_an_earlier_file_and_completes_the_new_ones(ringvp, interrupt):
    (ringvp.folder / "old.vcd").write_text("earlier")
    options = ["--trace", "old.vcd", *traces(*FORMATS[:4]), "--json", "report.json"]
    assert "old.vcd is left as it was" in interrupt("run", *options, "--", "campaign")
    assert (ringvp.folder / "old.vcd").read_text() == "earlier"
    check_against(ringvp.folder, json.loads((ringvp.folder / "report.json").read_text()))


@pytest.mark.parametrize("extension", FORMATS)
def test_a_full_disk_is_an_error_and_keeps_the_earlier_file(tmp_path, on_full_disk, extension):
    (tmp_path / f"t.{extension}").write_text("earlier")
    assert f"cannot write t.{extension}" in on_full_disk("run", *SMALL, *traces(extension))
