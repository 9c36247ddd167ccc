"""The instructions of A, Zba, Zbb and Zbs, by their operands."""

FULL_ISA = "rv32imac_zba_zbb_zbs"
BITS_OF_REGISTERS = [
    *["sh1add", "sh2add", "sh3add", "andn", "orn", "xnor", "min", "minu", "max", "maxu"],
    *["rol", "ror", "bset", "bclr", "binv", "bext"],
]
BITS_OF_IMMEDIATE = ["rori", "bseti", "bclri", "binvi", "bexti"]
BITS_OF_ONE = ["clz", "ctz", "cpop", "sext.b", "sext.h", "zext.h", "rev8", "orc.b"]
UPDATES = [
    f"amo{name}.w" for name in ["swap", "add", "xor", "and", "or", "min", "max", "minu", "maxu"]
]
