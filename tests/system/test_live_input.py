"""A script that waits for a prompt and then types: by a pipe, or by the UART's port."""

import json
import re
import signal
import socket
import subprocess
from contextlib import contextmanager

import pytest
from background import started
from cross import assemble, compile_stock
from product import PROGRAM
from sdk_program import SdkProgram

# As an RTOS's console does, it listens long before its prompt. It answers in capitals, up to a q.
SHELL = r"""
#include <ringvp/block.h>
#include <ringvp/timer.h>
#include <ringvp/uart.h>
int main(int argc, char** argv) {
  uint8_t byte;
  ringvp_uart_read(&byte, 50);
  ringvp_uart_write("ready>\n", 7);
  do {
    if (argc == 1) ringvp_uart_read(&byte, RINGVP_FOREVER);
    while (argc > 1 && ringvp_uart_poll(&byte) != RINGVP_OK) {}
    byte ^= byte == '\n' ? 0 : 'a' ^ 'A';
    ringvp_uart_write(&byte, 1);
  } while (byte != 'Q');
  return 0;
}
"""
WAYS = pytest.mark.parametrize("way", [[], ["--", "polling"]], ids=["sleeping", "polling"])


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    return SdkProgram(tmp_path_factory.mktemp("shell"), SHELL).elf


@contextmanager
def on_a_port(*words):
    with started(PROGRAM, "run", "--uart", 0, *words) as process:
        port = re.search(r"UART's client on 127.0.0.1:(\d+)$", process.stderr.readline())[1]
        yield process, int(port)


@contextmanager
def connected(port):
    with socket.create_connection(("127.0.0.1", port), timeout=60) as link, link.makefile() as said:
        yield link, said


@WAYS
def test_live_input_lets_the_prompt_come_first(shell, way):
    with started(PROGRAM, "run", shell, "--live-input", *way, stdin=subprocess.PIPE) as process:
        assert process.stdout.readline() == "ready>\n"
        for line in ("one\n", "two\n"):
            print(line, end="", file=process.stdin, flush=True)
            assert process.stdout.readline() == line.upper()
        assert process.communicate("q", timeout=60)[0] == "Q"
        assert process.returncode == 0


def test_without_it_a_silent_pipe_gets_a_hint_and_the_run_stays_the_same(shell, ringvp, tmp_path):
    command = [PROGRAM, "run", shell, "--json", "late.json"]
    with started(*command, stdin=subprocess.PIPE, cwd=tmp_path) as process:
        assert "--live-input" in process.stderr.readline()
        assert process.communicate(".abq", timeout=60)[0] == "ready>\nABQ"
    late = json.loads((tmp_path / "late.json").read_text())
    assert late | {"host": 0} == ringvp.report("run", shell, stdin=".abq") | {"host": 0}


def test_polling_for_ever_after_the_end_of_input_gets_a_hint(tmp_path):
    elf = assemble(tmp_path, "li s0, 0x10000000\n1: lb t0, 5(s0)\nj 1b")
    with started(PROGRAM, "run", elf, "--max-cycles", 1e8) as process:
        assert "whose input has ended" in process.stderr.readline()


@WAYS
def test_the_uart_talks_on_its_port(shell, way):
    with on_a_port(shell, *way) as (process, port), connected(port) as (link, said):
        assert said.readline() == "ready>\n"
        link.sendall(b"one\n")
        assert said.readline() == "ONE\n"
        link.sendall(b"q, and more that is never read" * 1000)
        assert said.read() == "Q"
        assert (process.wait(60), process.stdout.read()) == (0, "")


def test_a_client_that_leaves_ends_the_input(shell):
    with on_a_port(shell) as (process, port), connected(port) as (link, said):
        assert said.readline() == "ready>\n"
        link.sendall(b"bye")
        link.shutdown(socket.SHUT_WR)
        assert said.read() == "BYE"
        assert process.wait(60) == 125


def test_output_waits_for_the_client_and_semihosting_stays_on_the_console(tmp_path):
    text = '#include <stdio.h>\nint main(void) { puts("host"); *(volatile char*)0x10000000 = 65; }'
    with on_a_port(compile_stock(tmp_path, text)) as (process, port):
        assert process.stdout.readline() == "host\n"
        with connected(port) as (_, said):
            assert said.read() == "A"
        assert process.wait(60) == 0


def test_a_port_in_use_is_explained_and_ctrl_c_ends_the_wait(shell, ringvp):
    with on_a_port(shell) as (process, port):
        assert f"--uart {port}: " in ringvp("run", "--uart", port, status=2).stderr
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130


def test_until_output_stops_at_the_byte_that_completes_the_text(shell, ringvp):
    result, report = ringvp.with_report("run", shell, "--until-output", "ABAC", stdin=".ababacxyz")
    assert (result.stdout, report["exit"]) == ("ready>\nABABAC", {"reason": "until", "code": 0})
    assert report["warnings"] == []
    with on_a_port(shell, "--until-output", "dy>") as (process, port), connected(port) as (_, said):
        assert (said.read(), process.wait(60)) == ("ready>", 0)


def test_until_output_hears_semihosting_and_says_if_the_text_never_comes(ringvp):
    assert ringvp.report("run", "--until-output", "decrypt: ok")["exit"]["reason"] == "until"
    (warning,) = ringvp.report("run", "--until-output", "OK", "--strict", status=1)["warnings"]
    assert warning["message"] == "the firmware never printed 'OK'"


@pytest.mark.parametrize("port", ["65536", "-1", "ttyS0"])
def test_what_is_no_port_is_refused(ringvp, port):
    assert re.search("--uart.*65535", ringvp("run", f"--uart={port}", status=2).stderr)
