"""Boots the SDK's example shell, types on its UART, and holds it to an energy budget.

Run it with `pytest test_shell.py`. For firmware of your own, give Chip the path of its ELF file.
"""

from collections.abc import Iterator

import pytest

import ringvp


@pytest.fixture
def shell() -> Iterator[ringvp.Chip]:
    with ringvp.Chip("shell", design="ml-kem-768", strict=True) as chip:
        chip.expect("ready> ")
        yield chip


def test_an_unknown_command_is_refused(shell: ringvp.Chip) -> None:
    shell.send("dance\n")
    assert "unknown command" in shell.expect("ready> ")


def test_a_key_pair_fits_the_energy_budget(shell: ringvp.Chip) -> None:
    before = shell.energy_nj
    shell.send("keygen\n")
    assert "ok" in shell.expect("ready> ")
    assert shell.energy_nj - before < 2500
    assert shell.finish()["regions"]["keygen"]["stack_bytes"] < 4096
