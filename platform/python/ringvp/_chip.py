"""A simulation that a script drives, in a process of its own."""

import json
import operator
import socket
import subprocess
import tempfile
import warnings
import weakref
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from types import MappingProxyType
from typing import Any, overload

from ringvp._program import Error, File, Report, command_line, failure, with_ours

Place = str | int
SHOWN_BYTES = 200
MOST_MIB = 16


def as_bytes(data: str | bytes) -> bytes:
    encoded = data.encode() if isinstance(data, str) else memoryview(data).tobytes()
    if len(encoded) > MOST_MIB << 20:
        raise Error(f"a call moves at most {MOST_MIB} MiB")
    return encoded


def as_place(place: Place) -> Place:
    return place if isinstance(place, str) else operator.index(place)


class Chip:
    """Firmware on a design, from before its first instruction. It runs only within a call.

    A call that waits for something raises `Error` if the firmware ends first, or if `max_cycles`
    pass. The chip can then still be looked at, and run on. Other keywords are options of `run`.
    """

    __module__ = "ringvp"

    def __init__(
        self,
        firmware: File | None = None,
        *,
        args: Sequence[object] = (),
        max_cycles: float = 10**9,
        **options: object,
    ) -> None:
        self._max_cycles = max_cycles
        self._is_strict = bool(options.get("strict"))
        self._output = bytearray()
        self._taken = 0
        self._report: Report | None = None
        resources = ExitStack()
        self._release = weakref.finalize(self, resources.close)
        self._folder = Path(resources.enter_context(tempfile.TemporaryDirectory(prefix="ringvp-")))
        ours, theirs = socket.socketpair()
        self._socket = resources.enter_context(ours)
        self._socket.settimeout(None)
        self._replies = resources.enter_context(ours.makefile("rb"))
        options = with_ours(options, worker=theirs.fileno(), json=self._folder / "report.json")
        with theirs, open(self._folder / "messages", "wb") as messages:
            # In a session of its own, Ctrl-C at a prompt does not end a chip that stands still.
            self._worker = subprocess.Popen(
                command_line("run", [firmware], options, args),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=messages,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        resources.callback(stop, self._worker, ours)
        self._exchange(b"")

    def __enter__(self) -> "Chip":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the simulation where it stands."""
        self._release()

    def send(self, data: str | bytes) -> None:
        """Gives the firmware input, which it gets through the UART or standard input."""
        self._ask("send", bytes=as_bytes(data).hex())

    @overload
    def expect(self, text: str, max_cycles: float | None = None) -> str: ...
    @overload
    def expect(self, text: bytes, max_cycles: float | None = None) -> bytes: ...
    def expect(self, text: str | bytes, max_cycles: float | None = None) -> str | bytes:
        """Runs until the firmware has printed `text`, and gives all since the last such text."""
        wanted = as_bytes(text)
        if self._output.find(wanted, self._taken) < 0:
            heard = self._output[max(self._taken, len(self._output) - len(wanted)) :]
            self._await(repr(text), max_cycles, text=wanted.hex(), heard=heard.hex())
        start, self._taken = self._taken, self._output.index(wanted, self._taken) + len(wanted)
        taken = bytes(self._output[start : self._taken])
        return taken.decode(errors="backslashreplace") if isinstance(text, str) else taken

    def run_until(self, place: Place, max_cycles: float | None = None) -> None:
        """Runs until the CPU is next about to execute a function or an address."""
        name = place if isinstance(place, str) else f"{place:#x}"
        self._await(name, max_cycles, place=as_place(place))

    def run_for(self, cycles: float) -> None:
        """Runs for so many cycles, and to the end of the instruction that it is then in."""
        reason = self._ask("run", cycles=int(cycles))["reason"]
        if reason != "deadline":
            raise Error(f"the chip did not run for {int(cycles)} cycles: {reason}")

    def read(self, place: Place, size: int) -> bytes:
        """Reads at a symbol or an address, without side effects."""
        reply = self._ask("read", place=as_place(place), size=operator.index(size))
        return bytes.fromhex(reply["value"])

    def write(self, place: Place, data: bytes) -> None:
        """Writes at a symbol or an address, in no time."""
        self._ask("write", place=as_place(place), bytes=as_bytes(data).hex())

    @property
    def cycles(self) -> int:
        return int(self._report["cycles"] if self._report else self._ask("cycles")["value"])

    @property
    def energy_nj(self) -> float:
        return float(self._report["energy_nj"] if self._report else self._ask("energy")["value"])

    @property
    def registers(self) -> Mapping[str, int]:
        """`pc` and the integer registers, by names such as `a0`, as they are now."""
        return MappingProxyType(self._ask("registers")["value"])

    @property
    def output(self) -> str:
        """All that the firmware has printed."""
        return self._output.decode(errors="backslashreplace")

    def finish(self, max_cycles: float | None = None) -> Report:
        """Ends the input, and runs until the firmware ends or only waits for more.

        Gives the report of `run`, whose reason is `limit` if `max_cycles` passed first. With 0
        it stops at once.
        """
        if self._report is None:
            self._ask("finish", cycles=self._cycles(max_cycles))
            status, path = self._worker.wait(), self._folder / "report.json"
            report = json.loads(path.read_bytes()) if path.exists() else None
            if report is None or (status != 0 and report["exit"]["code"] == 0):
                raise self._death()
            self._report = report
            self.close()
        return self._report

    def _cycles(self, max_cycles: float | None) -> int:
        return int(min(self._max_cycles if max_cycles is None else max_cycles, 2**62))

    def _await(self, name: str, max_cycles: float | None, **goal: object) -> None:
        cycles = self._cycles(max_cycles)
        reason = self._ask("run", cycles=cycles, **goal)["reason"]
        if reason == "arrived":
            return
        reason = f"{cycles} cycles have passed (max_cycles)" if reason == "deadline" else reason
        last = self._output[-SHOWN_BYTES:].decode(errors="backslashreplace")
        raise Error(f"{name} did not come: {reason}; the last output is {last!r}")

    def _ask(self, verb: str, **fields: object) -> dict[str, Any]:
        reply = self._exchange(json.dumps({"do": verb, **fields}).encode() + b"\n")
        if "error" in reply:
            raise Error(reply["error"])
        return reply

    def _exchange(self, request: bytes) -> dict[str, Any]:
        if not self._release.alive:
            raise Error("the chip is closed")
        try:
            self._socket.sendall(request)
            line = self._replies.readline()
        except ConnectionError:
            line = b""
        except BaseException:
            # The reply to an interrupted request would be taken for that of the next.
            self.close()
            raise
        if not line.endswith(b"\n"):
            raise self._death()
        reply: dict[str, Any] = json.loads(line)
        self._output += bytes.fromhex(reply.get("output", ""))
        for warning in reply.get("warnings", ()):
            if self._is_strict:
                raise Error(f"warning: {warning}")
            warnings.warn(warning, RuntimeWarning, stacklevel=1)
        return reply

    def _death(self) -> Error:
        error = failure(self._worker.wait(), (self._folder / "messages").read_bytes())
        self.close()
        return error


def stop(worker: "subprocess.Popen[bytes]", connection: socket.socket) -> None:
    """A worker whose script has gone ends by itself, and removes its unfinished files."""
    connection.shutdown(socket.SHUT_RDWR)
    try:
        worker.wait(timeout=2)
    except subprocess.TimeoutExpired:
        worker.kill()
        worker.wait()
