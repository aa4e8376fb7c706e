"""What a run has proved so far. A bound counts only once the checker has accepted it."""

import math
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import BinaryIO

from attrs import evolve

from sudoku_verify.commands.trap.result import TrapResult
from sudoku_verify.evidence.certificates import Claim, certify
from sudoku_verify.evidence.result import Evidence
from sudoku_verify.runtime.deadline import Deadline, Progress
from sudoku_verify.runtime.files import FileName, replacing
from sudoku_verify.search.traps.evidence import Line


class Bounds(ExitStack):
    """As a context, it holds the latest certificate of each side in a temporary file."""

    def __init__(
        self, question: TrapResult, deadline: Deadline, progress: Progress, *, keep: bool
    ) -> None:
        super().__init__()
        self.result = question
        self._deadline, self._progress, self._keep = deadline, progress, keep
        self._win: BinaryIO | None = None
        self._defence: BinaryIO | None = None

    @property
    def least(self) -> float:
        """The moves that Spoiler needs at least: infinitely many if Solver wins."""
        return math.inf if self.result.at_least is None else self.result.at_least

    @property
    def most(self) -> float:
        return math.inf if self.result.moves is None else self.result.moves

    @property
    def is_optimal(self) -> bool:
        return self.least == self.most < math.inf

    def add_win(self, moves: int, claim: Claim, lines: Iterable[Line]) -> None:
        evidence = tuple(lines)
        self._win, granted = self._certified(claim, evidence)
        self.result = evolve(
            self.result,
            moves=moves,
            evidence=granted,
            win=(claim, evidence),
            strategy=None,
            assumes=(),
            line=(),
            threats=(),
            ending=None,
        )

    def add_defence(self, needs: float, claim: Claim, lines: Iterable[Line]) -> None:
        self._defence, granted = self._certified(claim, lines)
        if needs == math.inf:
            self.result = evolve(self.result, at_least=None, evidence=granted)
        else:
            self.result = evolve(self.result, at_least=int(needs))

    def write(self, name: FileName, *, both: bool) -> bool:
        """The winner's certificate, then the lower bound's if `both`. False if there is none."""
        wanted = both or self.most == math.inf
        parts = [part for part in (self._win, self._defence if wanted else None) if part]
        if parts:
            with replacing(name) as file:
                for part in parts:
                    part.seek(0)
                    copyfileobj(part, file)
        return bool(parts)

    def _certified(
        self, claim: Claim, evidence: Iterable[Line]
    ) -> tuple[BinaryIO | None, Evidence]:
        def announced() -> Iterator[Line]:
            for count, line in enumerate(evidence):
                if count % 64 == 0:
                    self._progress(f"checking a {claim['kind']} certificate: {count:,} lines")
                yield line

        file = self.enter_context(TemporaryFile()) if self._keep else None  # noqa: SIM115
        return file, certify(claim, announced(), file, self._deadline)

    def __str__(self) -> str:
        end = "or more" if self.most == math.inf else f"to {self.most}"
        return f"Spoiler needs {self.least} {end} moves"
