"""The folders depend on each other only as the architecture says."""

import graphlib
import re
import subprocess
from pathlib import Path

import pytest
from product import SOURCE

ALLOWED = {
    "traces": r"traces/",
    "models": r"models/|traces/(probe|power_domain|signal|column|toggles|vector_unit)\.h",
    "platform": r"platform/|models/|traces/",
    "firmware": r"$^",
}
# From the bottom up. A folder may use only those before it.
LEVELS = {
    "models": "registers lattice bus cpu peripherals block verilog accelerators subsystem",
    "platform": "base design chip simulation results workflows cli python data",
}
LAYERS = ("traces", "models", "platform")
BLOCKS = sorted(path.parent.name for path in SOURCE.glob("models/accelerators/*/*.rdl"))


def sources(folder):
    for path in sorted((SOURCE / folder).rglob("*")):
        if path.suffix in (".h", ".c", ".cpp"):
            yield str(path.relative_to(SOURCE)), path.read_text()


def includes(folder):
    for path, text in sources(folder):
        for name in re.findall(r'^#include [<"](.*?)[>"]', text, re.MULTILINE):
            yield path, name


@pytest.mark.parametrize("folder", ALLOWED)
def test_a_folder_includes_only_what_lies_below_it(folder):
    found = list(includes(folder))
    assert len(found) > 20
    ours = [pair for pair in found if pair[1].split("/")[0] in (*ALLOWED, "tests")]
    assert [pair for pair in ours if not re.match(ALLOWED[folder], pair[1])] == []


@pytest.mark.parametrize("layer", LEVELS)
def test_a_layer_s_levels_are_used_in_their_order(layer):
    levels = LEVELS[layer].split()
    assert {path.name for path in (SOURCE / layer).iterdir()} == {*levels, "CMakeLists.txt"}

    def level(path):
        return levels.index(path.split("/")[1])

    inner = [pair for pair in includes(layer) if pair[1].startswith(layer)]
    assert [(path, name) for path, name in inner if level(name) > level(path)] == []


def test_no_folders_include_each_other_in_a_circle():
    def folder(path):
        # A folder of one host's code is part of its parent.
        return str(Path(path).parent).removesuffix("/x86")

    order = graphlib.TopologicalSorter()
    for layer in LAYERS:
        for path, name in includes(layer):
            if name.startswith(LAYERS) and folder(name) != folder(path):
                order.add(folder(path), folder(name))
    assert len(list(order.static_order())) > 25


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_s_code_is_in_its_namespace(layer):
    # The installed C++ interface, and its example, are in no layer's.
    installed = "platform/chip/embedding/"
    outside = [path for path, text in sources(layer) if f"\nnamespace ringvp::{layer}" not in text]
    of_libraries = ("platform/base/toml_library.cpp", "models/cpu/x86/asmjit_names.h")
    assert [path for path in outside if not path.startswith((installed, *of_libraries))] == []


def test_no_cmake_file_reaches_into_another_folder():
    lists = [path for layer in LAYERS for path in (SOURCE / layer).rglob("CMakeLists.txt")]
    assert len(lists) > 25
    assert [
        path for path in lists if re.search(r"\.\./|PROJECT_SOURCE_DIR", path.read_text())
    ] == []


def test_only_a_block_s_own_folder_includes_it():
    users = {
        # The controller programs these, and the papers count the multiplier's flip-flops.
        "keccak": ["models/accelerators/controller/"],
        "packer": ["models/accelerators/controller/"],
        "sampler": ["models/accelerators/controller/"],
        "multiplier": ["models/accelerators/controller/", "platform/workflows/reproduce/"],
    }
    assert len(BLOCKS) >= 4
    for block in BLOCKS:
        own = f"models/accelerators/{block}/"
        found = {path for layer in LAYERS for path, name in includes(layer) if name.startswith(own)}
        assert [path for path in found if not path.startswith((own, *users.get(block, [])))] == []


def test_only_its_descriptor_and_the_register_map_name_a_scheme():
    naming = [
        path
        for layer in LAYERS
        for path, text in sources(layer)
        if re.search(r'Scheme::|"(ring-lwe|matrix-lwe|ml-kem)"|bool ml_kem', text)
    ]
    assert {str(Path(path).parent) for path in naming} == {
        "models/registers",
        "platform/design/schemes",
    }


def test_traces_and_datapaths_know_no_systemc():
    plain = [*includes("traces"), *(p for p in includes("models") if "/datapaths/" in p[0])]
    assert [pair for pair in plain if re.match("systemc|tlm|models/bus/", pair[1])] == []


@pytest.mark.slow
def test_all_headers_can_be_included_together(tmp_path):
    """Link-time optimisation finds two classes of one name, but not two aliases or constants."""
    headers = [path for name in LAYERS for path in (SOURCE / name).rglob("*.h")]
    # Only the build knows where that library is.
    headers.remove(SOURCE / "traces/formats/fst_library.h")
    (tmp_path / "all.cpp").write_text("".join(f'#include "{path}"\n' for path in sorted(headers)))
    options = ["-std=c++20", "-fsyntax-only", f"-I{SOURCE}"]
    subprocess.run(["c++", *options, tmp_path / "all.cpp"], check=True)
