"""The verified checker's program, as one process that judges certificate after certificate."""

import subprocess
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread

from attrs import define, frozen

from sudoku_verify.runtime.children import tethered
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import Stopped

_SECONDS_A_LOOK = 0.1


@frozen
class Answer:
    """`valid`, `invalid`, `malformed` or `unknown`, and the claim in Lean's own words."""

    verdict: str
    statement: str
    reason: str


@define
class LeanChecker:
    """`send` a certificate's lines, then ask for the `answer`. It starts when first needed."""

    program: Path
    _child: subprocess.Popen[bytes] | None = None
    _answers: SimpleQueue[bytes] | None = None

    def send(self, line: str) -> None:
        child = self._child or self._start()
        assert child.stdin is not None
        with suppress(BrokenPipeError):  # `answer` reports it
            child.stdin.write(f"{line}\n".encode())
            if not line:
                child.stdin.flush()

    def answer(self, deadline: Deadline) -> Answer:
        self.send("")
        assert self._answers is not None
        while True:
            deadline.check()
            with suppress(Empty):
                if line := self._answers.get(timeout=_SECONDS_A_LOOK):
                    return Answer(*line.decode().removesuffix("\n").split("\t"))
                raise Stopped("the verified checker died, perhaps for want of memory")

    def close(self) -> None:
        """End the process, and with it any certificate that is half sent."""
        if child := self._child:
            self._child = None
            child.terminate()  # its tether takes along whatever it has started
            with suppress(BrokenPipeError), child:
                pass

    def _start(self) -> subprocess.Popen[bytes]:
        command, pipe = tethered([str(self.program), "--batch"]), subprocess.PIPE
        self._child = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, start_new_session=True
        )
        self._answers = SimpleQueue()
        Thread(target=_relay, args=(self._child.stdout, self._answers), daemon=True).start()
        return self._child


def _relay(lines: Iterable[bytes], answers: SimpleQueue[bytes]) -> None:
    """A read cannot watch the deadline, and a wait on a queue can. An empty line is the end."""
    with suppress(ValueError):  # the pipe was closed
        for line in lines:
            answers.put(line)
    answers.put(b"")
