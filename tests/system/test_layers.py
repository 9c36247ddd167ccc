"""The folders depend on each other only as the architecture says."""

import re
import subprocess

import pytest
from product import SOURCE

ALLOWED = {
    "traces": r"traces/",
    "models": r"models/|traces/(probe|signal|toggles)\.h",
    "platform": r"platform/|models/|traces/",
    "firmware": r"$^",
}


def includes(folder):
    for path in sorted((SOURCE / folder).rglob("*")):
        if path.suffix in (".h", ".c", ".cpp"):
            for name in re.findall(r'^#include [<"](.*?)[>"]', path.read_text(), re.MULTILINE):
                yield str(path.relative_to(SOURCE)), name


@pytest.mark.parametrize("folder", ALLOWED)
def test_a_folder_includes_only_what_lies_below_it(folder):
    found = list(includes(folder))
    assert len(found) > 20
    ours = [pair for pair in found if pair[1].split("/")[0] in (*ALLOWED, "tests")]
    assert [pair for pair in ours if not re.match(ALLOWED[folder], pair[1])] == []


def test_traces_and_datapaths_know_no_systemc():
    plain = [*includes("traces"), *(p for p in includes("models") if "/datapaths/" in p[0])]
    assert [pair for pair in plain if re.match("systemc|tlm|models/bus/", pair[1])] == []


@pytest.mark.slow
def test_all_headers_can_be_included_together(tmp_path):
    """Link-time optimisation finds two classes of one name, but not two aliases or constants."""
    headers = [
        path for name in ("traces", "models", "platform") for path in (SOURCE / name).rglob("*.h")
    ]
    (tmp_path / "all.cpp").write_text("".join(f'#include "{path}"\n' for path in sorted(headers)))
    options = ["-std=c++20", "-fsyntax-only", f"-I{SOURCE}"]
    subprocess.run(["c++", *options, tmp_path / "all.cpp"], check=True)
