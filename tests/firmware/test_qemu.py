"""The bundled firmware where there is no configuration block."""

import shutil

import pytest
from cross import run_on_qemu
from lwe_reference import centred, read_hex, read_rows, ring_product
from sdk_program import SdkProgram


def test_the_default_run_passes_on_qemu(qemu):
    result = qemu()
    assert (result.returncode, result.stdout) == (0, "keygen, encrypt, decrypt: ok\n")


def test_qemu_and_the_chip_read_each_other_s_files(qemu, chip, tmp_path):
    assert qemu("keygen", "public", "secret").returncode == 0
    (a, p), (secret,) = read_rows(tmp_path / "public"), read_rows(tmp_path / "secret")
    assert 3.8 < centred(p + ring_product(a, secret, 7681), 7681).std() < 5.2
    message = bytes(range(32))
    (tmp_path / "message").write_text(message.hex())
    chip("schoolbook")("encrypt", "public", "message", "cipher")
    assert qemu("decrypt", "secret", "cipher", "out").returncode == 0
    assert read_hex(tmp_path / "out") == message


def test_a_refusal_reaches_qemu_s_status_and_standard_error(qemu):
    result = qemu("errors", "none")
    assert (result.returncode, result.stdout) == (2, "")
    assert "COUNT must be" in result.stderr


ECHO = r"""
#include <stdio.h>
int main(int argc, char** argv) {
  for (int i = 0; i < argc; ++i) printf("<%s>", argv[i]);
}
"""


@pytest.mark.parametrize("name", ["echo.elf", "echo", "my programs/say it"])
@pytest.mark.parametrize("words", [[], ["one", "program.elf"]])
def test_the_sdk_gives_the_same_arguments_on_qemu_as_here(ringvp, tmp_path, name, words):
    elf = tmp_path / name
    elf.parent.mkdir(exist_ok=True)
    shutil.copy(SdkProgram(tmp_path, ECHO).elf, elf)
    options = ["-semihosting", *(["-append", " ".join(words)] if words else [])]
    expected = "".join(f"<{word}>" for word in ["firmware", *words])
    assert run_on_qemu(elf, *options).stdout.decode() == expected
    assert ringvp("run", elf, "--", *words).stdout == expected
