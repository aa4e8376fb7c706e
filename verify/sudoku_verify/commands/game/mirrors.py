"""A safe mirror settles the winner where no search could."""

from collections.abc import Iterator

from attrs import frozen

from sudoku_models import Complement, Mirror, Move, Position, Strategy, Symmetry
from sudoku_models.formula_strategy import FormulaStrategy
from sudoku_verify.commands.game.run import Run
from sudoku_verify.commands.prove.prove import prove
from sudoku_verify.commands.synthesize.writing import in_words
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.prover.mirror_search import MAX_CELLS, Found, find_mirror, is_searchable
from sudoku_verify.prover.pairing import pairing_of
from sudoku_verify.runtime.errors import Disagreement

_MOST_CLUES = 400
"""Z3's formula grows with the square of the clues."""
_Z3_SECONDS = 30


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
    if is_searchable(board) and len(start.moves) <= _MOST_CLUES:
        return _mirror_by_z3(start, run)
    for strategy, opening in _built_in_mirrors(start):
        if board.cell_count <= MAX_CELLS:
            turn = [board.labels[::-1]] * board.dimensions
            labels = board.labels if strategy == Mirror() else board.labels[::-1]
            found = Found(Symmetry(turn, labels), opening)
            if mirror := _certified(start, found, run):
                return mirror
            continue
        proof = prove(strategy, board, timeout=run.deadline.remaining, seed=run.seed)
        run.deadline.check()
        if proof.verdict is Verdict.PROVED and proof.evidence:
            first = "Play second" if opening is None else f"Open with {opening}"
            words = f"{first}, and answer each move as `{strategy.name}` does."
            return SafeMirror(words, opening, proof.evidence, proof.assumes)
    return None


def _mirror_by_z3(start: Position, run: Run) -> SafeMirror | None:
    found = run.deadline.attempt(
        _Z3_SECONDS, lambda budget: find_mirror(start, budget, seed=run.seed)
    )
    if found is None:
        return None
    if mirror := _certified(start, found, run):
        return mirror
    raise Disagreement(f"the checker rejects Z3's mirror {found}")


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


def _certified(start: Position, found: Found, run: Run) -> SafeMirror | None:
    strategy = FormulaStrategy(
        opening=[found.opening.as_list()] if found.opening else [],
        cells=[found.symmetry.of_cell(cell) for cell in start.board.cells()],
        label=found.symmetry.labels,
    )
    pairing = pairing_of(start.board, strategy, start)
    if pairing is None:
        return None
    evidence = run.certify(*pairing)
    return SafeMirror(in_words(found.symmetry, found.opening), found.opening, evidence)
