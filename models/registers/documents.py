"""The register map as a CMSIS-SVD file for debuggers and as a page of the manual."""

from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from register_map import NOTICE, Chip, Field, Register

INTRODUCTION = """\
# Registers

Registers are 32 bits wide and take aligned 32-bit accesses. Bits that are not listed read as zero.
Writing 1 to a bit marked "write 1 to clear" clears it. A block that the design lacks gives an
access fault.

The same map is in the C header `<ringvp/registers.h>` and in the CMSIS-SVD file `ringvp.svd`, both
in `share/ringvp/sdk`. [Firmware](firmware.md) describes the drivers.
"""


def _access(readable: bool, writable: bool) -> str:
    if readable and writable:
        return "read-write"
    return "read-only" if readable else "write-only"


def _add(parent: Element, tag: str, **children: object) -> Element:
    element = SubElement(parent, tag)
    for name, text in children.items():
        if text != "":
            SubElement(element, name).text = str(text)
    return element


def _add_field(fields: Element, field: Field) -> None:
    element = _add(
        fields,
        "field",
        name=field.name,
        description=field.description,
        bitOffset=field.low,
        bitWidth=field.width,
        access=_access(field.readable, field.writable),
        modifiedWriteValues="oneToClear" if field.one_clears else "",
        readAction="modify" if field.read_has_effect else "",
    )
    if field.enumeration:
        values = _add(element, "enumeratedValues")
        for each in field.enumeration.choices:
            _add(
                values,
                "enumeratedValue",
                name=each.name,
                description=each.description,
                value=each.value,
            )


def _add_register(registers: Element, reg: Register) -> None:
    is_array = reg.count > 1
    element = _add(
        registers,
        "register",
        dim=reg.count if is_array else "",
        dimIncrement=4 if is_array else "",
        name=reg.name + ("[%s]" if is_array else ""),
        description=reg.description,
        addressOffset=hex(reg.offset),
        access=_access(reg.readable != 0, reg.writable != 0),
        resetValue=f"{reg.reset:#010x}",
    )
    fields = _add(element, "fields")
    for field in reg.fields:
        _add_field(fields, field)


def svd(chip: Chip) -> Iterator[str]:
    device = _add(
        Element("root"),
        "device",
        name="ringvp",
        version="1",
        description="A RISC-V chip with lattice-cryptography accelerators.",
        addressUnitBits=8,
        width=32,
        size=32,
        resetMask="0xffffffff",
    )
    device.set("schemaVersion", "1.3")
    peripherals = _add(device, "peripherals")
    for block in chip.blocks:
        peripheral = _add(
            peripherals,
            "peripheral",
            name=block.name.upper(),
            description=block.description,
            baseAddress=f"{block.base:#010x}",
        )
        usage = "registers" if block.registers else "buffer"
        _add(peripheral, "addressBlock", offset=0, size=hex(block.size), usage=usage)
        if block.line is not None:
            _add(peripheral, "interrupt", name=block.name.upper(), value=block.line)
        if block.registers:
            registers = _add(peripheral, "registers")
            for reg in block.registers:
                _add_register(registers, reg)
    ElementTree.indent(device)
    yield f'<?xml version="1.0" encoding="utf-8"?>\n<!-- {NOTICE} -->'
    yield ElementTree.tostring(device, encoding="unicode")


def _field_lines(reg: Register) -> Iterator[str]:
    for field in reg.fields:
        if field.width < 32:
            high = field.low + field.width - 1
            bits = f"Bit {high}" if field.width == 1 else f"Bits {high}:{field.low}"
            clears = " (write 1 to clear)" if field.one_clears else ""
            yield f"{bits} `{field.name}`{clears}. {field.description}".strip()
        for each in field.enumeration.choices if field.enumeration else ():
            yield f"{each.value} = `{each.name}`. {each.description}".strip()


def manual_page(chip: Chip) -> Iterator[str]:
    yield f"<!-- {NOTICE} -->"
    yield INTRODUCTION.rstrip()
    for block in chip.blocks:
        line = f", PLIC line {block.line}" if block.line is not None else ""
        yield f"\n## {block.name}\n\nAt `{block.base:#010x}`{line}. {block.description}"
        if block.registers:
            yield "\n| Offset | Register | Access | Reset | Meaning |\n|---|---|---|---|---|"
        for reg in block.registers:
            name = reg.name + (f"[{reg.count}]" if reg.count > 1 else "")
            access = _access(reg.readable != 0, reg.writable != 0)
            set_by_design = block.name == "config" and reg.name != "identity"
            reset = "" if set_by_design else f"`{reg.reset:#x}`"
            meaning = "<br>".join([reg.description, *_field_lines(reg)])
            yield f"| `{reg.offset:#05x}` | `{name}` | {access} | {reset} | {meaning} |"
