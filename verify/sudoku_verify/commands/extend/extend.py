"""Answer everything that is asked about one position, under one certificate."""

from contextlib import suppress
from typing import Any

from attrs import evolve

from sudoku_models import BadInput, Board, Clash, Position
from sudoku_verify.arguments import position_of
from sudoku_verify.commands.extend.core import Output, core_from
from sudoku_verify.commands.extend.export import export_formula
from sudoku_verify.commands.extend.options import (
    COUNT_LIMIT,
    SHRINK_SECONDS,
    Effort,
    Engine,
    Request,
)
from sudoku_verify.commands.extend.proper import Part, minimality, tally, uniqueness
from sudoku_verify.commands.extend.result import ExtendResult
from sudoku_verify.commands.extend.search import Proof, complete
from sudoku_verify.evidence.certificates import certify, claim_about, move_lists
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.reading.boards import MAX_CELLS
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.runtime.files import FileName, require_writable
from sudoku_verify.runtime.signals import backstop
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
    if export is not None:
        export_formula(position, request.engine, export, 1)
    return answer(position, request, certificate)


def answer(position: Position, request: Request, certificate: Output) -> ExtendResult:
    if position.board.cell_count > MAX_CELLS:
        raise BadInput(f"the {position.board} has more than {MAX_CELLS:,} cells, the limit")
    effort = request.start()
    try:
        fields = _findings(position, request, effort, certificate)
    except OutOfTime as error:
        fields = {"verdict": Verdict.UNKNOWN, "reason": str(error)}
    if fields["verdict"] is not Verdict.UNKNOWN:
        fields["evidence"] = Evidence.CERTIFIED
    return ExtendResult(
        board=position.board, position=position, seconds=effort.deadline.elapsed, **fields
    )


def _findings(
    position: Position, request: Request, effort: Effort, certificate: Output
) -> dict[str, Any]:
    with backstop(effort.deadline):  # the largest layouts take seconds
        layout = layout_of(position.board)
    clues = layout.numbers(position)
    # The model names a clash well, but is slow to find that there is none.
    clash = None if layout.is_legal(clues) else position.clash()
    if clash is not None:
        fields = _illegal(position, clash, certificate)
    elif isinstance(found := complete(layout, clues, effort), Proof):
        fields = _unextendable(position, found, request, effort, certificate)
    else:
        return _extendable(position, found, request, effort, certificate)
    if request.unique:
        fields["unique"] = False
    if request.count:
        fields.update(count=0, count_complete=True)
    return {**fields, "extendable_turned": _extends_turned(position, effort)}


def _illegal(position: Position, clash: Clash, certificate: Output) -> dict[str, Any]:
    core = Position(position.board, [clash.first, clash.second])
    claim = claim_about(position.board, "clash", position=move_lists(position))
    certify(claim, [move_lists(core)], certificate)
    return {"verdict": Verdict.ILLEGAL, "core": core, "clash": clash, "reason": str(clash)}


def _unextendable(
    position: Position, proof: Proof, request: Request, effort: Effort, certificate: Output
) -> dict[str, Any]:
    shrink = float("inf") if request.minimal else request.shrink
    core = core_from(position, proof, effort, shrink, certificate)
    fields = {"core": core.clues, "core_minimal": core.minimal, "reasons": core.reasons}
    spare = tuple(sorted(position.moves - core.clues.moves))
    if request.minimal and (spare or core.minimal):
        fields.update(minimal=not spare, spare=spare)
    return {"verdict": Verdict.UNEXTENDABLE, **fields}


def _extendable(
    position: Position, solution: list[int], request: Request, effort: Effort, certificate: Output
) -> dict[str, Any]:
    layout = layout_of(position.board)
    clues, rows = layout.numbers(position), layout.rows(solution)
    claim = claim_about(position.board, "completion", position=move_lists(position))
    fields: dict[str, Any] = {"verdict": Verdict.EXTENDABLE, "solution_": rows}
    parts: list[Part] = []
    try:
        if request.unique:
            parts.append(uniqueness(layout, clues, solution, effort))
        if request.minimal:
            parts.append(minimality(layout, clues, effort))
        if request.count:
            parts.append(tally(layout, clues, request.count_limit, effort))
    except OutOfTime as error:
        certify(claim, [rows])
        reason = f"there is a solution, but the rest is open: {error}"
        return {**fields, "verdict": Verdict.UNKNOWN, "reason": reason}
    evidence: list[Any] = [rows]
    for part in parts:
        fields |= part.fields
        claim |= part.claim
        evidence += part.evidence
    certify(claim, evidence, certificate, effort.deadline)
    return fields


def _extends_turned(position: Position, effort: Effort) -> bool | None:
    """Programs disagree on whether 2x3 boxes are two cells high or two wide."""
    board = position.board
    if board.n == board.k or 1 in board.box_shape or board.regions is not None:
        return None
    layout = layout_of(Board(board.k, board.n, diagonals=board.diagonals))
    clues = layout.numbers(position)
    budget = effort.deadline.within(_SECONDS_FOR_TURNED_BOXES)
    with suppress(OutOfTime):
        found = layout.is_legal(clues) and complete(layout, clues, evolve(effort, deadline=budget))
        if isinstance(found, list):
            claim = claim_about(layout.board, "completion", position=move_lists(position))
            certify(claim, [layout.rows(found)])
            return True
    return None
