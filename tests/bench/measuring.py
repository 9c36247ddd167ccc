"""Runs programs for the benchmarks, and takes their CPU time."""

import json
import os
import subprocess

from product import PROGRAM


def usage_of(*command, statuses=(0,)):
    process = subprocess.Popen(
        list(map(str, command)), stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) in statuses, command
    return usage


def seconds(*command):
    """A leak that is found is no failure here."""
    usage = usage_of(*command, statuses=(0, 1) if "leakage" in command else (0,))
    return usage.ru_utime + usage.ru_stime


def least_seconds(commands, turns=3):
    """The commands take turns, so that a slow spell of the host hits them all."""
    times = [[seconds(*command) for command in commands] for _ in range(turns)]
    return [min(column) for column in zip(*times, strict=True)]


def run(*arguments):
    return [PROGRAM, "run", "--quiet", *arguments]


def report_of(folder, *arguments):
    usage_of(*run("--json", folder / "report.json", *arguments))
    return json.loads((folder / "report.json").read_text())
