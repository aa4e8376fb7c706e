"""Find each kind of answer, and have the checker judge it."""

from collections.abc import Iterable
from contextlib import nullcontext
from itertools import chain
from typing import Any

from attrs import evolve

from sudoku_check.rules import MAX_CELLS
from sudoku_models import BadInput, Board, Position
from sudoku_models.board import has_only_boxes
from sudoku_verify.commands.extend.core import certified_core
from sudoku_verify.commands.extend.explain import explain
from sudoku_verify.commands.extend.result import Core, Reason
from sudoku_verify.commands.unextendable.result import UnextendableResult
from sudoku_verify.evidence.certificates import certify, claim_about, move_lists
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.evidence.witnesses import replayed
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.runtime.files import FileName, replacing
from sudoku_verify.search.extension.decide import Completed, Refuted, decide
from sudoku_verify.search.minima.blockade import blockade, blockade_size, is_blockaded
from sudoku_verify.search.minima.search import Search, Spoiled

MAX_CLUES = 20_000
MAX_LABELS_IN_A_CERTIFICATE = 5_000_000
"""To show that no clue is spare takes a whole solution for each."""

_NO_CLASS_IS_MISSING = (
    "the list has each class just once. That rests on the search, not on a certificate."
)


def find_minimal(
    board: Board, certificate: FileName | None, deadline: Deadline
) -> UnextendableResult:
    """An unextendable position with no spare clue."""
    start, clues = Position(board), blockade_size(board)
    if clues > MAX_CLUES:
        raise BadInput(f"the {board} needs {clues:,} clues, and the limit is {MAX_CLUES:,}")
    if board.cell_count > min(MAX_CELLS, MAX_LABELS_IN_A_CERTIFICATE // clues):
        return _replayed(board, certificate)
    if board.side == 1 or not has_only_boxes(board):
        decision = decide(start, deadline)
        if isinstance(decision, Refuted):
            return _certified_minimum(start, [(start, decision)], (), certificate, deadline)
        if _is_unspoilable(start, decision):
            return _certified_none(start, decision, certificate, deadline)
    proposal = blockade(board)
    core = certified_core(proposal, deadline, certificate=certificate)
    if certificate is not None and core.clues != proposal:
        # The file should speak of the answer, not of the proposal that it was cut from.
        core = certified_core(core.clues, deadline, certificate=certificate)
    return _found(start, core.clues, [core], core.evidence)


def find_minimum(search: Search, certificate: FileName | None) -> UnextendableResult:
    """A smallest unextendable position that contains the search's start, or one of each class."""
    start, deadline = search.start, search.stages.deadline
    decision = decide(start, deadline)
    positions: list[Position] = []
    if isinstance(decision, Refuted):
        positions = [start]
        result = _certified_minimum(start, [(start, decision)], (), certificate, deadline)
    elif _is_unspoilable(start, decision):
        result = _certified_none(start, decision, certificate, deadline)
    else:
        # Trying the blockade first spares the search its largest level, and lets the checker
        # keep pace with it. Should anything smaller turn up, that takes the blockade's place.
        hopeful = has_only_boxes(start.board) and not (start.moves or search.all_classes)
        positions = [blockade(start.board)] if hopeful else search.smallest()
        try:
            result = _searched(search, positions, decision.solution, certificate)
        except Spoiled as smaller:
            result = _searched(search, smaller.positions, decision.solution, certificate)
    return evolve(result, positions=tuple(positions) if search.all_classes else None)


def _searched(
    search: Search, positions: list[Position], solution: Position, certificate: FileName | None
) -> UnextendableResult:
    start, deadline = search.start, search.stages.deadline
    refuted = [(position, _refutation(position, deadline)) for position in positions]
    lower_bound = search.lower_bound(len(positions[0].moves), solution)
    result = _certified_minimum(start, refuted, lower_bound, certificate, deadline)
    assumes = (_NO_CLASS_IS_MISSING,) if search.all_classes else ()
    return evolve(result, classes=tuple(search.classes.values()), assumes=assumes)


def _is_unspoilable(start: Position, completed: Completed) -> bool:
    """Whether one solution has every legal move. Otherwise some legal moves do spoil the start.

    For let a legal move put x where that solution does not, and look for the solution's x in the
    same row. Play the move, and the rest of that other cell's column: the cell has no label left.
    """
    return completed.solution.moves.issuperset(start.legal_moves())


def _refutation(position: Position, deadline: Deadline) -> Refuted:
    decision = decide(position, deadline)
    if isinstance(decision, Completed):
        raise Disagreement(f"the search takes {position} to be unextendable, but it has a solution")
    return decision


def _certified_minimum(
    start: Position,
    refuted: list[tuple[Position, Refuted]],
    lower_bound: Iterable[Any],
    certificate: FileName | None,
    deadline: Deadline,
) -> UnextendableResult:
    """The first position gets the claim of the minimum, and each other one a refutation."""
    board, (position, proof) = start.board, refuted[0]
    claim = claim_about(board, "minimum", start=move_lists(start), position=move_lists(position))
    evidence = chain([{"core": move_lists(proof.core)}], proof.steps, lower_bound)
    with nullcontext() if certificate is None else replacing(certificate) as file:
        granted = certify(claim, evidence, file, deadline)
        for other, why in refuted[1:]:
            fields = {"position": move_lists(other), "core": move_lists(why.core)}
            certify(claim_about(board, "refutation", **fields), why.steps, file, deadline)
    # A clue of the start may be spare, but in a smallest position no other can be.
    cores = [
        Core(why.core, not start.moves, tuple(explain(why.core, why.steps))) for _, why in refuted
    ]
    return evolve(_found(start, position, cores, granted), minimal=True, minimum=True)


def _certified_none(
    start: Position, completed: Completed, certificate: FileName | None, deadline: Deadline
) -> UnextendableResult:
    claim = claim_about(start.board, "unspoilable", position=move_lists(start))
    granted = certify(claim, [completed.solution.rows()], certificate, deadline)
    return UnextendableResult(
        verdict=Verdict.NONE,
        evidence=granted,
        board=start.board,
        reason="every legal move lies in one and the same solution",
        start=start,
    )


def _replayed(board: Board, certificate: FileName | None) -> UnextendableResult:
    """Beyond the checker's reach, the model can still see that the first row is blocked."""
    if certificate is not None or not has_only_boxes(board):
        limit = f"more than {MAX_LABELS_IN_A_CERTIFICATE:,} labels"
        raise BadInput(f"the {board} is too large to certify: its evidence would hold {limit}")
    position = blockade(board)
    evidence = replayed(position.is_legal and is_blockaded(position))
    line = "row 1" if board.dimensions == 2 else f"line ({'1,' * (board.dimensions - 1)}*)"
    why = Reason(f"1 has no place left in {line}: each cell there is filled, or sees a 1.")
    result = _found(Position(board), position, [Core(position, False, (why,))], evidence)
    return evolve(result, reason="the board is too large to certify, or to look for a spare clue")


def _found(
    start: Position, position: Position, cores: list[Core], evidence: Evidence | None
) -> UnextendableResult:
    return UnextendableResult(
        verdict=Verdict.FOUND,
        evidence=evidence,
        board=start.board,
        start=start,
        position=position,
        clues=len(position.moves) - len(start.moves),
        minimal=cores[0].minimal,
        reasons=cores[0].reasons,
        cores=tuple(cores),
    )
