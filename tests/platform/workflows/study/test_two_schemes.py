"""Comparisons and studies that have both a scheme that signs and one that encrypts."""

import csv
import re

from studies import rows_in, run_study

# The Keccak block keeps these quick, and its speed gives each scheme two points to rank.
BOTH = """
designs = ["ml-kem-512", "ml-dsa-44"]
minimize = {objectives}
[sweep]
"scheme.partition" = "software"
"keccak.rounds_per_cycle" = [1, 2]
"""


def standing(ringvp, field):
    return [
        (row["name"], row["settings"]["keccak.rounds_per_cycle"])
        for row in rows_in(ringvp)
        if row[field]
    ]


def test_the_two_never_compete_and_a_bound_concerns_only_one(ringvp):
    fastest = [("ml-kem-512", 2), ("ml-dsa-44", 2)]
    run_study(ringvp, BOTH.format(objectives=["keygen.cycles"]))
    assert standing(ringvp, "pareto") == fastest
    run_study(ringvp, BOTH.format(objectives=["sign.cycles"]))
    assert standing(ringvp, "pareto") == fastest[1:]

    slow, fast = (row["regions"]["sign"]["cycles"] for row in rows_in(ringvp)[2:])
    bounds = f'[require]\n"sign.cycles".max = {(slow + fast) / 2}\nfailure_per_message.max = 1e-9'
    run_study(ringvp, BOTH.format(objectives=["decrypt.cycles", "sign.cycles"]) + bounds)
    assert standing(ringvp, "feasible") == [("ml-kem-512", 1), *fastest]
    assert standing(ringvp, "pareto") == fastest
    with (ringvp.folder / "out/results.csv").open() as file:
        lines = list(csv.DictReader(file))
    assert [line["sign.count"] for line in lines] == ["", "", "32", "32"]
    assert [line["decrypt.count"] for line in lines] == ["1", "1", "", ""]


def test_an_operation_that_no_design_has_is_refused(ringvp):
    text = BOTH.format(objectives=["decrypt.cycles"]).replace('"ml-kem-512", ', "")
    complaint = run_study(ringvp, text, status=2).stderr
    assert "no design here has the operation 'decrypt'; choose keygen, sign or verify" in complaint
    assert "'sign'" in run_study(ringvp, 'minimize = "sign.cycles"', status=2).stderr


def test_compare_says_of_how_many_signatures_it_gives_the_mean(ringvp):
    options = ["--set=scheme.partition=software", "--set=keccak.rounds_per_cycle=1"]
    result, report = ringvp.with_report("compare", "ml-kem-512", "ml-dsa-44", *options)
    sign = report["rows"][1]["regions"]["sign"]
    assert re.search(rf"sign, mean of 32 +{sign['cycles']:,.0f} ", result.stdout)
    assert re.search(r"\n +decrypt +\d", result.stdout)
    assert sign["kbit_per_s"] is None
