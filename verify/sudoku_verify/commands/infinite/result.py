"""What the `infinite` commands return."""

from typing import ClassVar

from attrs import field, frozen

from sudoku_models.infinite.board import InfiniteBoard, InfiniteMove
from sudoku_verify.evidence.outcomes import ObligationOutcome
from sudoku_verify.evidence.result import NOT_IN_JSON, Result, Verdict


@frozen(kw_only=True)
class InfiniteResult(Result):
    """A result on the board with `n` by `k` boxes, where None is infinite."""

    command: ClassVar[str] = "infinite"

    n: int | None
    k: int | None
    naturals: bool

    @property
    def infinite_board(self) -> InfiniteBoard:
        return InfiniteBoard(self.n, self.k, naturals=self.naturals)


@frozen(kw_only=True)
class InfinitePlayResult(InfiniteResult):
    """A game. `moves` are in order of play: the first `given` are the start, and Solver's stand
    at the indices `by_solver`. The first `settled` requirements are met, and so are all within
    `radius` of 0.
    """

    moves: tuple[InfiniteMove, ...] = field(repr=False)
    given: int
    by_solver: tuple[int, ...] = field(default=(), repr=False)
    spoiler: str | None = None
    rounds: int = 0
    deadlines_met: int = 0
    settled: int = 0
    radius: int | None = None
    clash: tuple[InfiniteMove, InfiniteMove] | None = None
    window: int = field(default=1, metadata=NOT_IN_JSON)


@frozen
class ClaimOutcome:
    """`obligations` names the lemmas on which the verdict rests."""

    id: str
    statement: str
    verdict: Verdict
    obligations: tuple[str, ...]


@frozen(kw_only=True)
class InfiniteProveResult(InfiniteResult):
    """With `all_sizes`, `n` is every finite number at once. `moves` is the jigsaw's trap.

    `theorems` are the ids of the Lean theorems that settle the claims with no step left on paper.
    """

    all_sizes: bool
    claims: tuple[ClaimOutcome, ...]
    obligations: tuple[ObligationOutcome, ...] = ()
    moves: tuple[tuple[int, int, int], ...] = ()
    theorems: tuple[str, ...] = ()
