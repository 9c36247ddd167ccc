"""Finds the lines of a test's C that end in a comment, and what `leakage` says of them."""

import re


def marked_lines(text):
    """Each line that ends in `// KIND`, as (KIND, line)."""
    found = (re.search(r"// (branch|address|division)$", line) for line in text.splitlines())
    return sorted((match[1], i + 1) for i, match in enumerate(found) if match)


def reported_lines(report, file):
    """Each place as (kind, line), where the line is the innermost of its backtrace in `file`."""

    def line_of(place):
        return int(re.search(rf"{re.escape(file)}:(\d+)", " ".join(place["backtrace"]))[1])

    return sorted((place["kind"], line_of(place)) for place in report["secrets"]["places"])
