"""The register map as SystemVerilog: a package of its numbers, and each block's register file."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from register_map import (
    NOTICE,
    SHARED_REGISTERS,
    Block,
    Chip,
    Register,
    enumerations,
    shared_registers,
)


def _constants(prefix: str, registers: tuple[Register, ...]) -> Iterator[str]:
    for reg in registers:
        name = prefix + reg.name.upper()
        yield f"  localparam [11:0] {name} = 12'h{reg.offset:03x};"
        for flag in reg.flags:
            yield f"  localparam [31:0] {name}_{flag.name.upper()} = 32'h{flag.mask:x};"


def _own_registers(block: Block) -> tuple[Register, ...]:
    return tuple(reg for reg in block.registers if reg.name not in SHARED_REGISTERS)


def map_package(chip: Chip) -> Iterator[str]:
    yield f"// {NOTICE}"
    yield "// The blocks' addresses, and their registers' offsets, flags and values."
    yield "package ringvp;\n  // verilator lint_off UNUSEDPARAM"
    yield f"  localparam int BLOCKS = {max(map(chip.index, chip.accelerators)) + 1};"
    yield from _constants("", shared_registers(chip.accelerators[0]))
    for block in chip.blocks:
        prefix = block.name.upper() + "_"
        yield f"\n  localparam [31:0] {prefix}BASE = 32'h{block.base:08x};"
        if block in chip.accelerators:
            yield f"  localparam int {prefix}INDEX = {chip.index(block)};"
        yield from _constants(prefix, _own_registers(block))
        for enumeration in enumerations([block]):
            for choice in enumeration.choices:
                name = f"{enumeration.name}_{choice.name}".upper()
                yield f"  localparam [7:0] {name} = {choice.value};"
    yield "  // verilator lint_on UNUSEDPARAM\nendpackage"


@dataclass
class _Module:
    """The parts of a register file, to which each register adds its own."""

    parameters: list[str] = field(default_factory=list)
    ports: list[str] = field(default_factory=list)
    body: list[str] = field(default_factory=list)
    readings: list[str] = field(default_factory=list)
    operands: list[str] = field(default_factory=list)
    loads: list[str] = field(default_factory=list)


def _port(direction: str, bits: int, name: str) -> str:
    return f"{direction} {name}" if bits == 1 else f"{direction} [{bits - 1}:0] {name}"


def _add_storage(module: _Module, reg: Register, bits: int) -> None:
    name, present = reg.name, f"HAS_{reg.name.upper()}"
    module.parameters.append(f"parameter bit {present} = 1")
    module.ports.append(_port("output", bits * reg.count, name))
    module.operands.append(f"{present} && at_{name}")
    enable = f"store && at_{name}"
    written = f"write_data[{bits - 1}:0]"
    if reg.writable != (1 << bits) - 1:
        written += f" & {bits}'h{reg.writable:x}"
    if any(each.set_by_hardware for each in reg.fields):
        module.ports += [f"input {name}_load", _port("input", bits, f"{name}_next")]
        module.loads.append(f"{name}_load")
        enable, written = f"{enable} || {name}_load", f"{name}_load ? {name}_next : {written}"
    indent, value = "    ", name
    module.body.append(f"  if ({present}) begin : has_{name}")
    if reg.count > 1:
        module.body.append(f"    for (genvar i = 0; i < {reg.count}; i++) begin : word")
        module.body.append("      localparam int I = i;")
        enable += f" && 32'({name}_index) == I"
        indent, value = "      ", f"{name}[{bits}*I+:{bits}]"
    unused = f"    wire unused_index = &{name}_index;\n" if reg.count > 1 else ""
    module.body += [
        f"{indent}gated_register #({bits}, {reg.reset}) register (",
        f"{indent}    .clk(file_clk), .reset, .enable({enable}),",
        f"{indent}    .next({written}), .value({value}));",
        *(["    end"] if reg.count > 1 else []),
        f"  end else begin : no_{name}\n{unused}    assign {name} = 0;\n  end",
    ]


def _add_register(module: _Module, block: Block, reg: Register) -> None:
    name = reg.name
    offset = "ringvp::" + f"{block.name}_{name}".upper()
    bits = (reg.readable | reg.writable).bit_length()
    declare = "assign" if reg.is_external else "wire"
    value = name
    module.body.append("")
    if reg.count == 1:
        module.body.append(f"  {declare} at_{name} = offset == {offset};")
    else:
        index_bits = (reg.count - 1).bit_length()
        shape = "" if reg.is_external else f" [{index_bits - 1}:0]"
        module.body += [
            f"  {declare} at_{name} = offset >= {offset} && offset < {offset} + {4 * reg.count};",
            f"  {declare}{shape} {name}_index = {index_bits}'((offset - {offset}) >> 2);",
        ]
        if reg.is_external:
            module.ports.append(_port("output", index_bits, f"{name}_index"))
        elif reg.readable:
            # Synthesis would build a shifter across all the words for a variable part-select.
            module.body += [
                f"  wire [{bits - 1}:0] {name}_words[{1 << index_bits}];",
                f"  for (genvar i = 0; i < {1 << index_bits}; i++) begin : split_{name}",
                f"    assign {name}_words[i] = {name}[{bits}*(i%{reg.count})+:{bits}];",
                "  end",
            ]
            value = f"{name}_words[{name}_index]"

    if reg.is_external:
        module.ports.append(f"output at_{name}")
        module.ports += [_port("input", bits, name)] if reg.readable else []
    elif reg.writable:
        _add_storage(module, reg, bits)
    elif any(each.set_by_hardware for each in reg.fields):
        module.ports.append(_port("input", bits * reg.count, name))
    else:
        value = f"32'h{reg.reset:x}"
    if any(each.read_has_effect for each in reg.fields):
        module.ports = ["input read", *module.ports, f"output {name}_read"]
        module.body.append(f"  assign {name}_read = read && at_{name};")
    if reg.readable:
        module.readings.append(f"(at_{name} ? 32'({value}) : 0)")


def register_file(block: Block) -> Iterator[str]:
    """All of a block's registers but the four that `command_status` has."""
    module = _Module(ports=["input [11:0] offset", "output [31:0] register_data"])
    for reg in _own_registers(block):
        _add_register(module, block, reg)
    yield f"// {NOTICE}"
    if module.operands:
        yield "// A register whose parameter is 0 is left out, and reads as 0."
        yield (
            f"module {block.name}_registers #(\n    " + ",\n    ".join(module.parameters) + "\n) ("
        )
        storing = ["input clk", "input reset", "input store", "input [31:0] write_data"]
        module.ports = [*storing, "output is_operand", *module.ports]
    else:
        yield f"module {block.name}_registers ("
    yield "    " + ",\n    ".join(module.ports) + "\n);"
    if module.operands:
        enable = " || ".join(["reset", "store", *module.loads])
        inputs = ["write_data", *(load.replace("_load", "_next") for load in module.loads)]
        yield f"  wire file_clk;\n  wire unused = &{{{', '.join(inputs)}}};"
        yield f"  ringvp_clock_gate gate (.clk, .enable({enable}), .gated(file_clk));"
    yield from module.body
    if module.operands:
        yield "\n  assign is_operand =\n      " + " ||\n      ".join(module.operands) + ";"
    yield "\n  assign register_data =\n      " + " |\n      ".join(module.readings) + ";\nendmodule"
