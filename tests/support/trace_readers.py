"""Reads ringvp's trace files with other people's libraries, or by the format's grammar."""

import json
import re
from collections import Counter
from itertools import pairwise

import numpy as np
import pywellen


def changes_in(path):
    """For each variable of a VCD or FST file, its (time, value) pairs. An x is None."""
    waveform = pywellen.Waveform(str(path), multi_threaded=False)
    return {
        variable.full_name: [
            (time, value if isinstance(value, int) else number_of(value))
            for time, value in variable.tv
        ]
        for variable in waveform.all_vars()
    }


def number_of(digits):
    return None if "x" in digits else int(digits, 2)


def toggles_in(changes):
    return {
        name: sum((a ^ b).bit_count() for (_, a), (_, b) in pairwise(values) if None not in (a, b))
        for name, values in changes.items()
    }


def by_component(toggles):
    sums = Counter()
    for name, count in toggles.items():
        sums[name.split(".")[1]] += count
    return +sums


def read_saif(path, of_export=False):
    """The header's fields, and each bit's by (variable, bit number): either of the components'
    wires, or of the export's nets, which are named from its top module down."""
    stack = [[]]
    for token in re.findall(r"[()]|[^\s()]+", path.read_text()):
        if token == "(":
            stack.append([])
        else:
            item = stack.pop() if token == ")" else token
            stack[-1].append(item)
    [[[keyword, *entries]]] = stack
    assert keyword == "SAIFILE"
    bits = {}

    def visit(scope, name, *parts):
        for kind, *inside in parts:
            assert inside
            if kind == "INSTANCE":
                visit([*scope, name], *inside)
                continue
            assert kind == "NET"
            for net, *fields in inside:
                variable, bit = re.fullmatch(r"(\w+)(?:\\\[(\d+)\\\])?", net).groups()
                whole = ".".join([*scope, name, variable]).replace("\\", "")
                inner = whole.removeprefix("ringvp.accelerators.")
                if of_export == (inner != whole):
                    bits[inner, int(bit or 0)] = {field: int(value) for field, value in fields}

    [top] = [entry for entry in entries if entry[0] == "INSTANCE"]
    visit([], *top[1:])
    return {entry[0]: entry[1:] for entry in entries if entry is not top}, bits


class TraceSet:
    """STEM.npy and the files beside it."""

    def __init__(self, folder, stem="set"):
        self.record = json.loads((folder / f"{stem}.json").read_text())
        self.samples = np.load(folder / f"{stem}.npy")
        self.attached = {
            name: np.load(folder / attachment["file"])
            for name, attachment in self.record["attachments"].items()
        }

    @property
    def groups(self):
        return self.attached["group"][:, 0]
