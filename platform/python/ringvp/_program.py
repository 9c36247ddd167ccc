"""Finds the program, and spells its command lines."""

import os
import signal
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

File = str | os.PathLike[str]
Report = dict[str, Any]


class Error(Exception):
    """The program refused its input, or could not do what was asked."""

    __module__ = "ringvp"


@cache
def program() -> Path:
    """The package lies somewhere below the prefix that it was installed to with the program."""
    for prefix in Path(__file__).resolve().parents:
        if (prefix / "bin/ringvp").is_file():
            return prefix / "bin/ringvp"
    raise Error(f"the installation is incomplete: no bin/ringvp belongs to {__file__}")


def as_word(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return ",".join(map(as_word, value))
    return os.fsdecode(value) if isinstance(value, os.PathLike | bytes) else str(value)


def option_words(name: str, value: object) -> list[str]:
    flag = "--" + name.replace("_", "-")
    if value is None:
        return []
    if name == "activity" and isinstance(value, bool):
        value = "on" if value else "off"
    if isinstance(value, bool):
        return [flag] if value else []
    if isinstance(value, Mapping):
        return [f"{flag}={key}={as_word(item)}" for key, item in value.items()]
    if isinstance(value, list | tuple) and name not in ("check", "components"):
        return [f"{flag}={as_word(item)}" for item in value]
    return [f"{flag}={as_word(value)}"]


def command_line(
    command: str,
    operands: Iterable[File | None],
    options: Mapping[str, object],
    args: Sequence[object] = (),
) -> list[str]:
    if isinstance(args, str | bytes):
        raise Error(f"args takes a list of words, such as [{args!r}]")
    names = [as_word(operand) for operand in operands if operand is not None]
    words = [str(program()), command, "--quiet"]
    words += [f"./{name}" if name.startswith("-") else name for name in names]
    words += [word for name, value in options.items() for word in option_words(name, value)]
    return words + (["--", *map(as_word, args)] if args else [])


def with_ours(options: Mapping[str, object], **ours: object) -> dict[str, object]:
    for name in ours.keys() & options.keys():
        raise Error(f"{name} is no option here, since the result is returned")
    return {**options, **ours}


def failure(status: int, messages: bytes) -> Error:
    if status < 0:
        return Error(f"the program was killed: {signal.strsignal(-status)}")
    text = messages.decode(errors="replace").strip().removeprefix("ringvp: ")
    return Error(text or f"the program ended with status {status}")
