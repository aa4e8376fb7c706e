"""Answer everything that is asked about one position, under one certificate."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from attrs import evolve, frozen

from sudoku_models import BadInput, Board, Clash, Position
from sudoku_verify.arguments import position_of
from sudoku_verify.commands.extend.core import Output, core_from
from sudoku_verify.commands.extend.export import export_formula
from sudoku_verify.commands.extend.options import (
    COUNT_LIMIT,
    SHRINK_SECONDS,
    Engine,
    Request,
)
from sudoku_verify.commands.extend.proper import Part, minimality, tally, uniqueness
from sudoku_verify.commands.extend.result import ExtendResult
from sudoku_verify.commands.extend.search import Proof, Search
from sudoku_verify.evidence.certificates import (
    Claim,
    board_fields,
    certify,
    claim_about,
    move_lists,
)
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.evidence.run import settle_in_stages
from sudoku_verify.reading.boards import MAX_CELLS
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import Stopped
from sudoku_verify.runtime.files import FileName, require_writable
from sudoku_verify.search.layout import layout_of

_SECONDS_FOR_TURNED_BOXES = 5.0


def extend(
    position: Position | Board,
    *,
    unique: bool = False,
    minimal: bool = False,
    count: bool = False,
    count_limit: int = COUNT_LIMIT,
    shrink: float = SHRINK_SECONDS,
    engine: str = Engine.CADICAL,
    timeout: float | None = None,
    seed: int = 0,
    certificate: FileName | None = None,
    export: FileName | None = None,
) -> ExtendResult:
    """Complete a position, or show the clues that leave it no completion, and why.

    `unique` requires that there is one solution only, and `minimal` that no clue follows from the
    others. `count` counts solutions up to `count_limit`. An unextendable position's core is shrunk
    for at most `shrink` seconds.
    """
    position = position_of(position)
    request = Request(
        unique=unique,
        minimal=minimal,
        count=count,
        count_limit=count_limit,
        shrink=shrink,
        engine=engine,
        timeout=timeout,
        seed=seed,
    )
    if certificate is not None:
        require_writable(certificate)
    return answer(position, request, certificate, export)


def answer(
    position: Position,
    request: Request,
    certificate: Output,
    export: FileName | None = None,
    number: int = 1,
) -> ExtendResult:
    """`number` is the position's place in its batch."""
    if position.board.cell_count > MAX_CELLS:
        raise BadInput(f"the {position.board} has more than {MAX_CELLS:,} cells, the limit")
    deadline = Deadline(request.timeout)

    def stages() -> Iterator[ExtendResult]:
        if export is not None:
            export_formula(position, request.engine, export, number, deadline)
        search = Search(layout_of(position.board), deadline, request.engine, request.seed)
        yield from _Question(position, request, search, certificate).stages()

    question = ExtendResult(verdict=Verdict.UNKNOWN, board=position.board, position=position)
    return settle_in_stages(deadline, question, stages())


@frozen
class _Question:
    position: Position
    request: Request
    search: Search
    certificate: Output

    def stages(self) -> Iterator[ExtendResult]:
        position, request, layout = self.position, self.request, self.search.layout
        clues = layout.numbers(position)
        # The model names a clash well, but is slow to find that there is none.
        if not layout.is_legal(clues) and (clash := position.clash()):
            result = self._illegal(clash)
        elif isinstance(found := self.search.complete(clues), Proof):
            result = self._unextendable(found)
        else:
            yield from self._extendable(clues, found)
            return
        if request.unique:
            result = evolve(result, unique=False)
        if request.count:
            result = evolve(result, count=0, count_complete=True)
        yield result
        if self._extends_turned():
            yield evolve(result, extendable_turned=True)

    def _result(self, verdict: Verdict, **fields: Any) -> ExtendResult:
        evidence = None if verdict is Verdict.UNKNOWN else Evidence.CERTIFIED
        position = self.position
        return ExtendResult(
            verdict=verdict, evidence=evidence, board=position.board, position=position, **fields
        )

    def _claim(self, kind: str) -> Claim:
        return claim_about(self.position.board, kind, position=move_lists(self.position))

    def _illegal(self, clash: Clash) -> ExtendResult:
        core = Position(self.position.board, [clash.first, clash.second])
        certify(self._claim("clash"), [move_lists(core)], self.certificate)
        return self._result(Verdict.ILLEGAL, core=core, clash=clash, reason=str(clash))

    def _unextendable(self, proof: Proof) -> ExtendResult:
        shrink = math.inf if self.request.minimal else self.request.shrink
        core = core_from(self.position, proof, self.search, shrink, self.certificate)
        result = self._result(
            Verdict.UNEXTENDABLE, core=core.clues, core_minimal=core.minimal, reasons=core.reasons
        )
        spare = tuple(sorted(self.position.moves - core.clues.moves))
        if self.request.minimal and (spare or core.minimal):
            return evolve(result, minimal=not spare, spare=spare)
        return result

    def _extendable(self, clues: list[int], solution: list[int]) -> Iterator[ExtendResult]:
        request, search = self.request, self.search
        claim, rows = self._claim("completion"), search.layout.rows(solution)
        if request.unique or request.minimal or request.count:
            certify(claim, [rows])
            yield self._result(Verdict.UNKNOWN, solution_=rows)
        parts: list[Part] = []
        if request.unique:
            parts.append(uniqueness(search, clues, solution))
        if request.minimal:
            parts.append(minimality(search, clues))
        if request.count:
            parts.append(tally(search, clues, request.count_limit))
        fields: dict[str, Any] = {}
        evidence: list[Any] = [rows]
        for part in parts:
            fields |= part.fields
            claim |= part.claim
            evidence += part.evidence
        certify(claim, evidence, self.certificate, search.deadline)
        yield self._result(Verdict.EXTENDABLE, solution_=rows, **fields)

    def _extends_turned(self) -> bool:
        """Programs disagree on whether 2x3 boxes are two cells high or two wide."""
        board = self.position.board
        if (
            board.n == board.k
            or 1 in board.box_shape
            or not evolve(board, diagonals=False).is_plain
        ):
            return False
        layout = layout_of(evolve(board, n=board.k, k=board.n))
        budget = self.search.deadline.within(_SECONDS_FOR_TURNED_BOXES)
        clues, search = (
            layout.numbers(self.position),
            evolve(self.search, layout=layout, deadline=budget),
        )
        with suppress(Stopped):
            if layout.is_legal(clues) and isinstance(found := search.complete(clues), list):
                certify(
                    self._claim("completion") | board_fields(layout.board), [layout.rows(found)]
                )
                return True
        return False
