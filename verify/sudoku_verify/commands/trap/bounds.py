"""What a run has proved so far. A bound counts only once the checker has accepted it."""

import math
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import BinaryIO

from attrs import evolve

from sudoku_verify.commands.trap.result import TrapResult
from sudoku_verify.evidence.certificates import Claim, certify, claim_about, move_lists
from sudoku_verify.evidence.result import Evidence
from sudoku_verify.runtime.deadline import Deadline, Progress
from sudoku_verify.runtime.files import FileName, replacing
from sudoku_verify.search.traps.defences import Defence
from sudoku_verify.search.traps.evidence import Line, lines_of
from sudoku_verify.search.traps.search import Search
from sudoku_verify.search.traps.wins import Trap


class Bounds(ExitStack):
    """As a context, it holds the latest certificate of each side in a temporary file."""

    def __init__(
        self, question: TrapResult, deadline: Deadline, progress: Progress, *, keep: bool
    ) -> None:
        super().__init__()
        self.result = question
        self.trap: Trap | None = None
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

    def add(self, search: Search, proof: Trap | Defence) -> None:
        if isinstance(proof, Trap):
            claim = self._claim("spoiler-wins", moves=proof.moves)
            evidence = tuple(lines_of(search, proof))
            self._win, granted = self._certified(claim, evidence)
            self.trap = proof
            self.result = evolve(
                self.result,
                moves=proof.moves,
                evidence=granted,
                win=(claim, evidence),
                strategy=None,
                assumes=(),
                line=(),
                threats=(),
                ending=None,
            )
        elif proof.needs == math.inf:
            claim = self._claim("solver-wins")
            self._defence, granted = self._certified(claim, lines_of(search, proof))
            self.result = evolve(self.result, at_least=None, evidence=granted)
        else:
            claim = self._claim("no-faster-win", moves=int(proof.needs))
            self._defence, _ = self._certified(claim, lines_of(search, proof))
            self.result = evolve(self.result, at_least=int(proof.needs))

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

    def _claim(self, kind: str, **bound: int) -> Claim:
        start, first = self.result.position, self.result.first.value
        return claim_about(start.board, kind, position=move_lists(start), first=first, **bound)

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
