"""Solver's side of the proof."""

from attrs import frozen

from sudoku_verify.search.layout import bits
from sudoku_verify.search.move_sets import MoveSets
from sudoku_verify.search.symmetry import Symmetry


@frozen(eq=False)
class Defence:
    """From this position, at his turn, Spoiler `needs` at least so many moves: infinitely many if
    Solver wins. Each of his moves is in one of the `solutions`, or has one of the `replies`.

    A promised one has neither: its proof is left to `Endgames`.
    """

    position: int
    needs: float
    solutions: tuple[int, ...] = ()
    replies: tuple["Reply", ...] = ()
    symmetries: tuple[Symmetry, ...] = ()
    is_promised: bool = False


@frozen(eq=False)
class Reply:
    """Spoiler's `play` and Solver's `reply` lead to the defence's position, once that is turned."""

    play: int
    reply: int
    defence: Defence
    symmetry: Symmetry | None


def mildest_first(sets: MoveSets, position: int, among: int = -1) -> list[int]:
    """The legal moves, each as a set. One that bars few others meets requirements that were close
    to being blocked, which makes it a good guess at Solver's best reply."""
    legal, conflicts = sets.legal(position), sets.conflicts
    ranked = sorted(bits(legal & among), key=lambda move: (conflicts[move] & legal).bit_count())
    return [1 << move for move in ranked]
