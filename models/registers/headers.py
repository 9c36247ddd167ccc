"""The register map as C++ for the models and as a C header for firmware."""

from collections.abc import Iterable, Iterator
from itertools import chain

from register_map import NOTICE, Block, Chip, Choice, Register, enumerations, shared_registers


def _enumerator(name: str, choice: Choice) -> Iterator[str]:
    if choice.description:
        yield f"// {choice.description}"
    yield f"{name} = {choice.value},"


def _cpp_registers(registers: tuple[Register, ...]) -> Iterator[str]:
    for reg in registers:
        yield (
            f'inline constexpr RegisterSpec {reg.name}{{"{reg.name}", {reg.offset:#04x}, '
            f"{reg.count}, {reg.reset:#x}, {reg.readable:#x}, {reg.writable:#x}}};"
        )
        for flag in reg.flags:
            yield f"inline constexpr std::uint32_t {reg.name}_{flag.name} = {flag.mask:#x};"


def _cpp_block(block: Block, presence_bit: int = 0) -> Iterator[str]:
    for enumeration in enumerations([block]):
        name = enumeration.name.title().replace("_", "")
        yield f"enum class {name} : std::uint32_t {{"
        for choice in enumeration.choices:
            yield from _enumerator(choice.name, choice)
        yield "};\n\n// A value that is none of those has an empty name."
        yield f"constexpr std::string_view name_of({name} value) {{\nswitch (value) {{"
        for choice in enumeration.choices:
            yield f'case {name}::{choice.name}: return "{choice.name}";'
        yield "}\nreturn {};\n}\n"
    yield f"namespace {block.name} {{"
    yield f"inline constexpr std::uint32_t base = {block.base:#010x};"
    yield f"inline constexpr std::uint32_t size = {block.size:#x};"
    yield from _cpp_registers(block.registers)
    names = ", ".join(reg.name for reg in block.registers)
    yield f"inline constexpr std::array<RegisterSpec, {len(block.registers)}> all{{{names}}};"
    wiring = f", {block.line}, {presence_bit:#x}" if presence_bit else ""
    yield f'inline Device device() {{ return {{"{block.name}", base, size, all{wiring}}}; }}'
    yield f"}}  // namespace {block.name}\n"


def _cpp_header(*parts: Iterable[str]) -> Iterator[str]:
    yield f'// {NOTICE}\n#pragma once\n\n#include "models/registers/device.h"\n'
    yield "namespace ringvp::models::regs {\n"
    yield from chain(*parts)
    yield "}  // namespace ringvp::models::regs"


def accelerator_header(chip: Chip, block: Block) -> Iterator[str]:
    return _cpp_header(_cpp_block(block, 1 << chip.index(block)))


def chip_header(chip: Chip) -> Iterator[str]:
    """All that belongs to no single accelerator."""
    return _cpp_header(
        ["// Every accelerator has these registers.\nnamespace accelerator {"],
        _cpp_registers(shared_registers(chip.accelerators[0])),
        ["}  // namespace accelerator\n"],
        *(_cpp_block(block) for block in chip.blocks if block.line is None),
        [f"inline constexpr unsigned uart_line = {chip.lines['uart']};\n"],
    )


def block_list(chip: Chip) -> Iterator[str]:
    calls = [f"describe_{block.name}()" for block in chip.accelerators]
    yield f'// {NOTICE}\n#include "models/subsystem/bundled_blocks.h"\n'
    yield "namespace ringvp::models {\n"
    yield "// Each is defined in its block's folder."
    yield from (f"BlockDescriptor {call};" for call in calls)
    yield "\nconst std::vector<BlockDescriptor>& bundled_blocks() {"
    yield f"static const std::vector<BlockDescriptor> blocks = {{{', '.join(calls)}}};"
    yield "return blocks;\n}\n\n}  // namespace ringvp::models"


def _c_struct(block: Block) -> Iterator[str]:
    yield f"struct ringvp_{block.name}_registers {{"
    end = 0
    for reg in block.registers:
        if reg.offset > end:
            yield f"const uint32_t reserved_{end:x}[{(reg.offset - end) // 4}];"
        yield f"// {reg.offset:#04x}: {reg.description}"
        extent = f"[{reg.count}]" if reg.count > 1 else ""
        yield f"{'' if reg.writable else 'const '}uint32_t {reg.name}{extent};"
        end = reg.offset + 4 * reg.count
    yield "};"


def c_header(chip: Chip) -> Iterator[str]:
    yield f"// {NOTICE}\n#pragma once\n\n#include <stdint.h>\n"
    yield "// The accelerators.\nenum ringvp_block {"
    for block in sorted(chip.accelerators, key=chip.index):
        yield f"RINGVP_BLOCK_{block.name.upper()} = {chip.index(block)},"
    yield "};"
    yield f"#define RINGVP_BLOCK_COUNT {max(map(chip.index, chip.accelerators)) + 1}\n"
    yield "// The lines of the interrupt controller.\nenum ringvp_line {"
    yield from (f"RINGVP_LINE_{name.upper()} = {line}," for name, line in chip.lines.items())
    yield "};\n"
    for enumeration in enumerations(chip.blocks):
        yield f"enum ringvp_{enumeration.name} {{"
        for choice in enumeration.choices:
            yield from _enumerator(f"ringvp_{enumeration.name}_{choice.name}".upper(), choice)
        yield "};\n"
    for block in chip.blocks:
        prefix = f"RINGVP_{block.name.upper()}"
        yield f"// {block.description}"
        if block.registers:
            yield from _c_struct(block)
            yield f"#define {prefix} ((volatile struct {prefix.lower()}_registers*){prefix}_BASE)"
        yield f"#define {prefix}_BASE {block.base:#010x}u"
        for reg in block.registers:
            if reg.name == "identity":
                yield f"#define {prefix}_IDENTITY {reg.reset:#010x}u"
            for flag in reg.flags:
                yield f"#define {prefix}_{reg.name.upper()}_{flag.name.upper()} {flag.mask:#x}u"
        yield ""
