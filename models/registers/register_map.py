"""Reads the SystemRDL description into plain records."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from systemrdl.compiler import RDLCompiler
from systemrdl.node import FieldNode, MemNode, RegNode, SignalNode

BLOCK_WINDOW = 0x1000
MOST_ACCELERATORS = 8
SHARED_REGISTERS = {"command": 0x04, "status": 0x08, "error": 0x0C, "interrupt_enable": 0x10}
NOTICE = "Generated from the .rdl files by generate.py. Do not edit."


@dataclass(frozen=True)
class Choice:
    name: str
    value: int
    description: str


@dataclass(frozen=True)
class Enumeration:
    name: str
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class Field:
    name: str
    description: str
    low: int
    width: int
    reset: int
    readable: bool
    writable: bool
    one_clears: bool
    read_has_effect: bool
    set_by_hardware: bool
    enumeration: Enumeration | None

    @property
    def mask(self) -> int:
        return ((1 << self.width) - 1) << self.low


@dataclass(frozen=True)
class Register:
    name: str
    description: str
    offset: int
    count: int
    fields: tuple[Field, ...]
    is_external: bool  # Its block holds it, and not the register file.

    @property
    def reset(self) -> int:
        return sum(field.reset << field.low for field in self.fields)

    @property
    def readable(self) -> int:
        return sum(field.mask for field in self.fields if field.readable)

    @property
    def writable(self) -> int:
        return sum(field.mask for field in self.fields if field.writable)

    @property
    def flags(self) -> list[Field]:
        return [field for field in self.fields if field.width == 1]


@dataclass(frozen=True)
class Block:
    """A block of registers, or a memory, which has none."""

    name: str
    description: str
    base: int
    size: int
    registers: tuple[Register, ...]
    line: int | None


@dataclass(frozen=True)
class Chip:
    blocks: list[Block]  # by address
    accelerators: list[Block]  # in the order of the address map's text
    lines: dict[str, int]  # every source of interrupts, by number

    def block(self, name: str) -> Block:
        return next(block for block in self.blocks if block.name == name)

    def index(self, accelerator: Block) -> int:
        """Firmware finds an accelerator's registers, line and bit of config.blocks by this."""
        return (accelerator.base - self.blocks[0].base) // BLOCK_WINDOW


def enumerations(blocks: list[Block]) -> list[Enumeration]:
    fields = (field for block in blocks for reg in block.registers for field in reg.fields)
    return list(dict.fromkeys(field.enumeration for field in fields if field.enumeration))


def shared_registers(accelerator: Block) -> tuple[Register, ...]:
    return tuple(reg for reg in accelerator.registers if reg.name in SHARED_REGISTERS)


def _description(node: Any) -> str:
    return re.sub(r"\s+", " ", node.get_property("desc") or "")


def _field(node: FieldNode) -> Field:
    encoding = node.get_property("encode")
    enumeration = None
    if encoding is not None:
        choices = (Choice(each.name, each.value, each.rdl_desc or "") for each in encoding)
        enumeration = Enumeration(encoding.type_name, tuple(choices))
    reset = node.get_property("reset")
    return Field(
        name=node.inst_name,
        description=_description(node),
        low=node.low,
        width=node.width,
        reset=reset if isinstance(reset, int) else 0,
        readable=node.is_sw_readable,
        writable=node.is_sw_writable,
        one_clears=node.get_property("woclr"),
        read_has_effect=node.get_property("swacc"),
        set_by_hardware=node.is_hw_writable,
        enumeration=enumeration,
    )


def _register(node: RegNode) -> Register:
    fields = tuple(map(_field, node.fields()))
    offset = node.raw_address_offset
    description = _description(node)
    return Register(node.inst_name, description, offset, node.n_elements, fields, node.external)


def _block(node: Any) -> Block:
    size = node.size if isinstance(node, MemNode) else BLOCK_WINDOW
    registers = tuple(map(_register, node.registers()))
    line = None if isinstance(node, MemNode) else node.get_property("interrupt_line")
    return Block(node.inst_name, _description(node), node.absolute_address, size, registers, line)


def _with_accelerator_flags(block: Block, chip: Chip) -> Block:
    def expand(reg: Register) -> Register:
        if reg.fields[0].name != "each_accelerator":
            return reg
        flags = (
            replace(reg.fields[0], name=each.name, low=chip.index(each), width=1)
            for each in sorted(chip.accelerators, key=chip.index)
        )
        return replace(reg, fields=(*flags, *reg.fields[1:]))

    return replace(block, registers=tuple(map(expand, block.registers)))


def _check_accelerators(chip: Chip) -> None:
    first = chip.blocks[0]
    for block in chip.accelerators:
        index = chip.index(block)
        if index >= MOST_ACCELERATORS or block.base % BLOCK_WINDOW:
            raise SystemExit(
                f"{block.name}: an accelerator is at {first.base:#x} + i * {BLOCK_WINDOW:#x}, "
                f"with i below {MOST_ACCELERATORS}"
            )
        if {reg.name: reg.offset for reg in shared_registers(block)} != SHARED_REGISTERS:
            places = ", ".join(f"{name} @ {offset:#x}" for name, offset in SHARED_REGISTERS.items())
            raise SystemExit(f"{block.name}: an accelerator must have {places}")
        line = chip.lines[first.name] + index
        if block.line != line:
            raise SystemExit(f"{block.name}: at {block.base:#x} its interrupt_line must be {line}")


def read_chip(models: Path) -> Chip:
    descriptions = sorted(models.glob("accelerators/*/*.rdl"))
    compiler = RDLCompiler()
    for path in [models / "registers/shared.rdl", *descriptions, models / "registers/ringvp.rdl"]:
        compiler.compile_file(str(path))
    children: list[Any] = list(compiler.elaborate("ringvp").top.children())
    nodes = sorted(children, key=lambda node: node.inst.inst_src_ref.line)
    blocks = [_block(node) for node in nodes if not isinstance(node, SignalNode)]
    lines = {
        node.inst_name: node.get_property("interrupt_line")
        for node in nodes
        if isinstance(node, SignalNode)
    }
    lines |= {block.name: block.line for block in blocks if block.line is not None}
    folders = {path.parent.name for path in descriptions}
    accelerators = [block for block in blocks if block.name in folders]
    if unplaced := folders - {block.name for block in accelerators}:
        raise SystemExit(f"the address map in ringvp.rdl has no block named {min(unplaced)}")
    chip = Chip(
        sorted(blocks, key=lambda block: block.base),
        accelerators,
        dict(sorted(lines.items(), key=lambda item: item[1])),
    )
    _check_accelerators(chip)
    return replace(chip, blocks=[_with_accelerator_flags(block, chip) for block in chip.blocks])
