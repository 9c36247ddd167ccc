"""Clang takes the sources too, as the manual says and the fuzzers need."""

import json
import shlex
import subprocess

import pytest
from product import BUILD, SOURCE

pytestmark = pytest.mark.slow


def test_clang_accepts_every_source_of_the_program():
    layers = ["traces", "models", "platform"]
    ours = tuple(f"{root}/{layer}/" for root in (SOURCE, BUILD) for layer in layers)
    checked, complaints = 0, ""
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        if not entry["file"].startswith(ours):
            continue
        command = ["clang++", "-fsyntax-only", "-w", *shlex.split(entry["command"])[1:]]
        result = subprocess.run(command, cwd=entry["directory"], capture_output=True, text=True)
        checked += 1
        complaints += result.stderr
    assert complaints == ""
    assert checked > 50
