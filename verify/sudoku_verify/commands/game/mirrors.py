"""A safe mirror settles the winner where no search could."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import frozen

from sudoku_models import Complement, Mirror, Move, Position, Strategy
from sudoku_verify.commands.game.run import Run
from sudoku_verify.commands.synthesize.writing import in_words
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.prover.mirror_search import (
    MAX_CELLS,
    MAX_CLUES,
    Found,
    find_mirror,
    is_searchable,
    safe_half_turn,
)
from sudoku_verify.prover.pairing import pairing_of
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.runtime.work import OutOfWork, Work

_SECONDS_OF_Z3 = 30
"""As a budget of work, so that the answer does not depend on the load."""


@frozen
class SafeMirror:
    """The first player wins by making `opening`, and the second if there is none."""

    in_words: str
    opening: Move | None
    evidence: Evidence
    assumes: tuple[str, ...] = ()


def safe_mirror(start: Position, run: Run) -> SafeMirror | None:
    """None says only that we found none."""
    board = start.board
    if board.cell_count > MAX_CELLS:
        return _proved(start, run)
    found = _found(start, run)
    if found is None:
        return None
    pairing = pairing_of(board, found.strategy(board), start)
    if pairing is None:
        raise Disagreement(f"the checker rejects the mirror {found}")
    return SafeMirror(in_words(found.symmetry, found.opening), found.opening, run.certify(*pairing))


def _found(start: Position, run: Run) -> Found | None:
    if not is_searchable(start.board) or len(start.moves) > MAX_CLUES:
        return safe_half_turn(start)
    with suppress(OutOfWork):
        return find_mirror(start, run.deadline, seed=run.seed, work=Work.worth(_SECONDS_OF_Z3))
    return None


def _proved(start: Position, run: Run) -> SafeMirror | None:
    from sudoku_verify.commands.prove.prove import prove

    for strategy, opening in _built_in_mirrors(start):
        proof = prove(strategy, start.board, timeout=run.deadline.remaining, seed=run.seed)
        run.deadline.check()
        if proof.verdict is Verdict.PROVED and proof.evidence:
            first = "Play second" if opening is None else f"Open with {opening}"
            words = f"{first}, and answer each move as `{strategy.name}` does."
            return SafeMirror(words, opening, proof.evidence, proof.assumes)
    return None


def _built_in_mirrors(start: Position) -> Iterator[tuple[Strategy, Move | None]]:
    """Each built-in strategy that leads to the start, or to the start and one more move.

    It leads to any legal position that holds its opening and is its own image, for the opponent
    may play one move of each pair. So if it is safe from the empty board, it is safe from there.
    """
    board = start.board
    strategies: list[Strategy] = [Mirror(), Complement()]
    for strategy in strategies:
        opening = strategy.opening(board)
        replies = {strategy.reply(board, move) for move in start.moves}
        missing = (replies | {opening} if opening else replies) - start.moves
        if len(missing) <= 1 and all(map(start.allows, missing)):
            yield strategy, min(missing, default=None)
