"""The commands that run to their end, and give a report."""

import json
import subprocess
import tempfile
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ringvp._program import File, Report, command_line, failure, with_ours

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def call(
    command: str,
    operands: Iterable[File | None],
    options: Mapping[str, object],
    args: Sequence[object] = (),
    stdin: bytes = b"",
) -> tuple[Report, "subprocess.CompletedProcess[bytes]"]:
    with tempfile.TemporaryDirectory(prefix="ringvp-") as folder:
        path = Path(folder, "report.json")
        words = command_line(command, operands, with_ours(options, json=path), args)
        process = subprocess.run(words, input=stdin, capture_output=True)
        if not path.exists():
            raise failure(process.returncode, process.stderr)
        return json.loads(path.read_bytes()), process


def compare(*designs: File, **options: object) -> list[Report]:
    """Gives a row for each design, or for each of the usual ones."""
    return list(call("compare", designs, options)[0]["rows"])


def analyze(design: File | None = None, **options: object) -> Report:
    """Gives a design's sizes, failure rate and security."""
    return call("analyze", [design], options)[0]


def study(file: File, out: File | None = None, **options: object) -> Report:
    """Runs a study. With `out` it keeps its files there, and resumes."""
    with tempfile.TemporaryDirectory(prefix="ringvp-") as folder:
        return call("study", [file], {"out": out or folder, **options})[0]


def run(
    firmware: File | None = None,
    *,
    args: Sequence[object] = (),
    input: str | bytes = b"",
    **options: object,
) -> Report:
    """Gives the report, however the firmware ends, with the texts `stdout` and `stderr` added."""
    stdin = input.encode() if isinstance(input, str) else input
    report, process = call("run", [firmware], options, args, stdin)
    if process.returncode != 0 and report["exit"]["code"] == 0:
        raise failure(process.returncode, process.stderr)
    report["stdout"] = process.stdout.decode(errors="backslashreplace")
    report["stderr"] = process.stderr.decode(errors="backslashreplace")
    return report


def leakage(
    firmware: File | None = None, *, args: Sequence[object] = (), **options: object
) -> Report:
    """Gives the checks' report. A leak is a result; too little to go on raises an error."""
    report, process = call("leakage", [firmware], options, args)
    if process.returncode != 0 and not report["leaks"]:
        raise failure(process.returncode, process.stderr)
    return report


@dataclass(frozen=True)
class Capture:
    """Each array has a row for each execution."""

    __module__ = "ringvp"

    traces: "NDArray[np.int16]"
    attachments: "dict[str, NDArray[np.uint8]]"
    report: Report

    @property
    def energy_pj(self) -> "NDArray[np.floating[Any]]":
        return self.traces * float(self.report["scale_pj"])


def capture(
    firmware: File | None = None,
    *,
    region: str,
    count: int,
    args: Sequence[object] = (),
    **options: object,
) -> Capture:
    """Records a power trace of each of `count` executions of a region."""
    # It takes longer to import than most commands take to run.
    import numpy as np

    with tempfile.TemporaryDirectory(prefix="ringvp-") as folder:
        out = Path(folder, "set.npy")
        options = with_ours(options, region=region, count=count, out=out)
        report, process = call("capture", [firmware], options, args)
        if process.returncode != 0:
            raise failure(process.returncode, process.stderr)
        for line in process.stderr.decode(errors="replace").splitlines():
            if line.startswith("ringvp: warning: "):
                warnings.warn(line.removeprefix("ringvp: warning: "), stacklevel=2)
        files = {name: Path(folder, entry["file"]) for name, entry in report["attachments"].items()}
        return Capture(np.load(out), {name: np.load(file) for name, file in files.items()}, report)
