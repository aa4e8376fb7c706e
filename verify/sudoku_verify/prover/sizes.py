"""The boards that a claim about all sizes speaks of."""

from collections.abc import Iterator
from typing import ClassVar

import z3
from attrs import frozen

from sudoku_models import BadInput, Board, formulas as f
from sudoku_models.expressions import Expression
from sudoku_models.formula_strategy import LONGEST_SIDE_LISTED, sizes_of
from sudoku_verify.encoding.finite import link
from sudoku_verify.encoding.finite.expressions import condition_terms
from sudoku_verify.encoding.finite.rules import BoardTerms, Term
from sudoku_verify.evidence.obligations import Obligation, Prover

MAX_SIDE = 10**30
_UNITS_TO_FIND_A_SIZE = 15_000_000


@frozen
class Sizes:
    """The boards of one kind whose n, k and N meet `assume`."""

    assume: Expression | None = None
    diagonals: bool = False
    dimensions: int = 2

    def board(self, n: int, k: int) -> Board:
        return Board(n, k, diagonals=self.diagonals, dimensions=self.dimensions)

    def includes(self, board: Board) -> bool:
        try:
            return self.assume is None or bool(self.assume.evaluate(sizes_of(board)))
        except ZeroDivisionError:
            return False

    def smallest(self) -> Iterator[Board]:
        """By side, then by n."""
        sides = range(1, LONGEST_SIDE_LISTED + 1)
        shapes = ((n, side // n) for side in sides for n in range(1, side + 1) if side % n == 0)
        if self.dimensions > 2:
            shapes = ((n, n) for n in sides if n**self.dimensions <= self._longest_side)
        return filter(self.includes, (self.board(n, k) for n, k in shapes))

    @property
    def _longest_side(self) -> float:
        """A range in the condition is known to be quick only up to the sides that are listed."""
        nodes = f.walk(self.assume.root) if self.assume else ()
        has_a_range = any(isinstance(node, f.Aggregate) for node in nodes)
        return LONGEST_SIDE_LISTED if has_a_range else MAX_SIDE

    def terms(self) -> BoardTerms:
        return BoardTerms.of_any_size(self.dimensions, self.diagonals)

    def given(self, terms: BoardTerms) -> list[Term]:
        given = [terms.n >= 1, terms.k >= 1, *link.facts_about_sizes(terms)]
        if self.assume is None:
            return given
        return [*given, *condition_terms(self.assume, terms.sizes)]

    def is_inhabited(self, prover: Prover) -> bool:
        """A claim about no board would mean nothing, and is refused. False if Z3 cannot tell."""
        if next(self.smallest(), None) is not None:
            return True
        none = Obligation("sizes", "no size", [], z3.Not(z3.And(self.given(self.terms()))))
        attempt = prover.attempt([none], _UNITS_TO_FIND_A_SIZE)
        if attempt.holds:
            raise BadInput(f"no size meets the condition {str(self.assume)!r:.80}")
        return attempt.has_failed

    def __str__(self) -> str:
        if self.dimensions > 2:
            return f"{self.dimensions}-dimensional boards of every size"
        return "boards of every size" + (" with diagonals" if self.diagonals else "")


@frozen
class EveryDimension:
    """The boards of any number of dimensions whose order n meets `assume`."""

    assume: Expression
    diagonals: ClassVar[bool] = False
    dimensions: ClassVar[None] = None

    def __str__(self) -> str:
        return "boards of any size and dimension"


def require_provable(board: Board) -> None:
    if board.side > MAX_SIDE:
        raise BadInput(f"the side of the board may be at most {MAX_SIDE:.0e}")
