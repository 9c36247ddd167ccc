"""Work for each kind of a user's block, and the same Verilog under Verilator alone."""

import json
import subprocess
from string import Template

from cross import assemble
from product import BUILD, SOURCE
from user_blocks import OUR_MAC, write_design

EXAMPLES = SOURCE / "firmware/hardware"

# It prints the cycles that it simulates in a CPU second.
HARNESS = Template("""
#include <cstdio>
#include <ctime>
#include "Vpeer.h"
int main() {
  Vpeer top;
  long cycles = 0;
  unsigned data = 1;
  const auto tick = [&] { top.$clock = 0; top.eval(); top.$clock = 1; top.eval(); ++cycles; };
  while (std::clock() < CLOCKS_PER_SEC / 2) {
    for (int i = 0; i < 200; ++i) { data = data * 69069 + 1; $work }
  }
  std::printf("%f", 1.0 * cycles * CLOCKS_PER_SEC / std::clock());
}
""")
BUTTERFLIES = """
top.cmd_valid = top.rsp_ready = 1; top.cmd_payload_function_id = i != 0;
top.cmd_payload_inputs_0 = data; top.cmd_payload_inputs_1 = ~data; tick(); tick();
top.cmd_valid = 0; tick();
"""
ROUNDS = """
top.PRESETn = top.PSEL = top.PENABLE = top.PWRITE = 1; top.PADDR = 0; top.PWDATA = data; tick();
top.PADDR = 64; top.PWDATA = 1; tick(); top.PSEL = 0; while (top.busy) tick();
"""
# The CPU does next to nothing else, which is the worst case for ringvp.
INSTRUCTIONS = """
li a0, 1234; li a3, 3000000; li a4, 69069; .insn r 0x0b, 0, 0, x0, a0, a0
1: mul a0, a0, a4; not a1, a0; .insn r 0x0b, 1, 0, a2, a0, a1; addi a3, a3, -1; bnez a3, 1b; pass
"""
ACCESSES = """
li s0, 0x05000000; li a3, 100000; li a1, 1
1: sw a3, 0(s0); sw a1, 64(s0); li a0, 22; 2: addi a0, a0, -1; bnez a0, 2b
addi a3, a3, -1; bnez a3, 1b; pass
"""


def peers_of(folder, source, clock, work):
    (folder / "peer.cpp").write_text(HARNESS.substitute(clock=clock, work=work))
    fastest = ["-O3", "--x-assign", "fast", "--x-initial", "fast", "-MAKEFLAGS", "OPT_FAST=-O3"]
    build = ["verilator", "--cc", "--exe", "--build", "-Wno-lint", "--prefix", "Vpeer", *fastest]
    variants = {"bare": [], "covered": ["--coverage-toggle"]}
    for name, more in variants.items():
        files = ["--Mdir", folder / name, source, folder / "peer.cpp"]
        subprocess.run([*build, *more, *files], check=True, capture_output=True)
    return lambda: {
        name: float(subprocess.check_output(folder / name / "Vpeer")) for name in variants
    }


def peers_of_our_mac():
    rates = json.loads(subprocess.check_output([BUILD / "bin" / "multiplier_bench"]))
    return {"bare": rates["verilator"], "covered": rates["verilator_coverage"]}


def cases(folder):
    """Yields a kind, the options of its run, and a function that measures its peers."""
    write_design(folder, "multiplier", OUR_MAC, "signed")
    campaign = ["--until", "decrypt:150", "--", "campaign", "--vary", "none"]
    yield "multiplier", ["--design", folder / "design.toml", *campaign], peers_of_our_mac
    for kind, name, clock, work, program in [
        ("peripheral", "chacha.sv", "PCLK", ROUNDS, ACCESSES),
        ("instruction", "butterfly.v", "clk", BUTTERFLIES, INSTRUCTIONS),
    ]:
        place, source = folder / kind, EXAMPLES / kind / name
        place.mkdir()
        write_design(place, kind, [source])
        options = [assemble(place, program), "--design", place / "design.toml"]
        yield kind, options, peers_of(place, source, clock, work)
