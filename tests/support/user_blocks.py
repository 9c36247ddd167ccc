"""Designs with Verilog of their own."""

import json
import subprocess

from product import PROGRAM, SOURCE

VERILOG = SOURCE / "tests" / "models" / "verilog"
OUR_MAC = [
    SOURCE / "models/accelerators/multiplier/rtl/mac_multiplier.sv",
    SOURCE / "models/accelerators/multiplier/rtl/reducer.sv",
    SOURCE / "models/block/rtl/modular_adder.sv",
]
KARATSUBA = SOURCE / "firmware/hardware/multiplier/karatsuba.sv"
OSU018 = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib"

# The body is on line 6.
INSTRUCTION = """module Cfu #(parameter STEP = 1) (
  input clk, input reset, input cmd_valid, output cmd_ready, input [9:0] cmd_payload_function_id,
  input [31:0] cmd_payload_inputs_0, input [31:0] cmd_payload_inputs_1,
  output rsp_valid, input rsp_ready, output [31:0] rsp_payload_outputs_0);
  wire [31:0] a = cmd_payload_inputs_0, b = cmd_payload_inputs_1;
  {body}
endmodule
"""
AT_ONCE = "assign {rsp_valid, cmd_ready} = {cmd_valid, rsp_ready};"
ADDER = AT_ONCE + " assign rsp_payload_outputs_0 = a + STEP * b;"


def write_design(folder, kind, sources, base="software", name="mine", more=""):
    """Gives the options that choose it."""
    listed = json.dumps(list(map(str, sources)))
    text = f'base = "{base}"\n[block.{name}]\nkind = "{kind}"\nsources = {listed}\n{more}\n'
    (folder / "design.toml").write_text(text)
    return ["--design", "design.toml"]


def write_instruction(folder, body=ADDER, **options):
    (folder / "mine.v").write_text(INSTRUCTION.format(body=body))
    return write_design(folder, "instruction", ["mine.v"], **options)


def example(folder, kind):
    """Makes and builds a new project. Gives the options that run its firmware on its design."""
    project = folder / kind
    subprocess.run([PROGRAM, "new", project, "--hardware", kind], check=True)
    script = "cmake -B build -G Ninja && cmake --build build"
    subprocess.run(script, shell=True, cwd=project, check=True, capture_output=True)
    return [project / "build/firmware.elf", "--design", project / "design.toml"]


def copy_of(path, folder, old="", new=""):
    text = path.read_text()
    assert old in text
    (folder / path.name).write_text(text.replace(old, new))
    return path.name
