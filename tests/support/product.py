"""Where the built product is, and how to run it."""

import json
import os
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("RINGVP_BUILD", SOURCE / "build"))
PROGRAM = BUILD / "bin" / "ringvp"
SHARE = BUILD / "share" / "ringvp"
PYTHON_PACKAGES = BUILD / "lib" / "python3" / "dist-packages"
BUNDLED_FIRMWARE = SHARE / "firmware" / "ringvp.elf"


def published(name):
    """A file or folder of published data, which is kept outside the project."""
    path = SOURCE.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"the published data {name} is absent")
    return path


def published_vectors(name):
    return published(f"vectors/{name}")


def settings(values):
    return [word for key, value in values.items() for word in ("--set", f"{key}={value}")]


class Ringvp:
    """Runs the program in a folder of the test's own."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, status=0, stdin="", timeout=300):
        result = subprocess.run(
            [PROGRAM, *map(str, arguments)],
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=timeout,
        )
        assert status is None or result.returncode == status, result.stdout + result.stderr
        return result

    def raw(self, *arguments, stdin=b"", status=0):
        """The standard output of a quiet run, as bytes."""
        command = [PROGRAM, "run", "--quiet", *map(str, arguments)]
        result = subprocess.run(
            command, cwd=self.folder, input=stdin, capture_output=True, timeout=300
        )
        assert result.returncode == status, result.stderr
        return result.stdout

    def report(self, command, *arguments, **options):
        return json.loads(self(command, "--json", "-", *arguments, **options).stdout)

    def with_report(self, command, *arguments, **options):
        """The result, with both its streams as a user sees them, and the report."""
        result = self(command, "--json", "report.json", *arguments, **options)
        return result, json.loads((self.folder / "report.json").read_text())
