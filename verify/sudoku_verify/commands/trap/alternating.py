"""The steps of `trap` that need alternate turns. Both bounds improve for as long as they run."""

import math
from contextlib import suppress
from functools import cached_property
from itertools import count

from attrs import define, evolve

from sudoku_models import Role
from sudoku_models.row_fill import RowFill
from sudoku_verify.commands.trap import main_line
from sudoku_verify.commands.trap.bounds import Bounds
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.runtime.stages import Stages
from sudoku_verify.runtime.threads import using_z3
from sudoku_verify.runtime.work import OutOfWork, Work
from sudoku_verify.search.move_sets import is_searchable
from sudoku_verify.search.traps.defences import Defence
from sudoku_verify.search.traps.evidence import claim_of, lines_of
from sudoku_verify.search.traps.hunt import Hunt
from sudoku_verify.search.traps.search import Search
from sudoku_verify.search.traps.wins import Trap

_SMALL_SIDE = 6
"""Up to this side the complete search is quick, so the win is always the shortest."""
_LARGE_SIDE = 25
"""Beyond this side, the tables of a search take longer than row-fill's theorem."""
_SHORT_CHASE, _LONG_CHASE = 3.0, 30.0
"""The seconds' worth of work that the first chase gets, where something else is waiting."""
_FIRST_POSITIONS = 512

_COUNT_OF_MOVES = (
    "Row-fill's length is counted on paper: a move for each empty cell of its row but the last"
    " two, then a fork and a block."
)
_ANY_OPENING = "A symmetry of the board takes any first move to row-fill's opening."


@define(slots=False)
class Alternating:
    bounds: Bounds
    stages: Stages
    shortest: bool
    depth: float
    _trap: Trap | None = None
    _chased: int = 0
    """The chase has seen no win in fewer moves."""

    def solve(self, *, wants_certificate: bool) -> None:
        """The quick ways to a win, and then rounds of search."""
        start = self.bounds.result.position
        board = start.board
        has_theorem = board.is_plain and len(start.moves) <= 1 and board.side > _SMALL_SIDE
        if board.side <= _SMALL_SIDE:
            self.shortest = True
        elif board.side <= _LARGE_SIDE or not has_theorem:
            self._deepen(Work(), 1)
            if has_theorem:
                patience = _LONG_CHASE if wants_certificate else _SHORT_CHASE
            else:
                patience = _LONG_CHASE if self.shortest else math.inf
            self._chase(Work.worth(patience))
        if has_theorem and self.bounds.most == math.inf:
            self._cite_row_fill()
        if is_searchable(board):
            self._take_rounds()

    @cached_property
    def _search(self) -> Search:
        return Search(self.bounds.result.position.board, self.stages)

    @property
    def _question(self) -> tuple[int, Role]:
        return self._search.sets.set_of(self.bounds.result.position), self.bounds.result.first

    @property
    def _is_open(self) -> bool:
        least, most = self.bounds.least, self.bounds.most
        return least < most and least <= self.depth and (self.shortest or most == math.inf)

    def _take_rounds(self) -> None:
        """Each round is longer than the last, and gives the lower bound what the hunt has had."""
        positions = _FIRST_POSITIONS
        for number in count():
            if self._is_open:
                self._deepen(Work(positions * self._search.cost), self.depth)
            if self._is_open:
                self._chase(Work(positions * self._search.cost))
            if not self._is_open:
                return
            hunt = Hunt(self._search, width=round(4 * 2 ** (number / 2)))
            self._hunt(hunt)
            positions = max(2 * positions, hunt.positions)

    def _deepen(self, work: Work, limit: float) -> None:
        """Raise the lower bound until it meets the upper, or passes the limit."""
        bounds, search = self.bounds, self._search
        with suppress(OutOfWork):
            while bounds.least < bounds.most and bounds.least <= min(limit, self.depth):
                moves = int(bounds.least)
                search.task, search.work = f"{bounds}; every game of {moves}", work
                self._add(search.settle(*self._question, moves))

    def _chase(self, work: Work) -> None:
        """Short wins are sought first, since to miss one costs little."""
        bounds, search = self.bounds, self._search
        # A win of row-fill's own length is still worth having, for its certificate.
        longest = min(bounds.most - (self._trap is not None), self.depth, search.sets.side + 1)
        with suppress(OutOfWork):
            while bounds.least < bounds.most and max(self._chased, bounds.least) <= longest:
                moves = max(self._chased, int(bounds.least))
                search.task, search.work = f"{bounds}; chasing a win in {moves}", work
                if found := search.chase(*self._question, moves):
                    self._add(found)
                    return
                self._chased = moves + 1

    def _hunt(self, hunt: Hunt) -> None:
        """A win far above the lower bound is as far out of this search's reach."""
        bounds = self.bounds
        while self._is_open:
            moves = int(min(bounds.most - 1, bounds.least + 2, self.depth))
            self._search.task = f"{bounds}; a win in {moves}, at width {hunt.width}"
            if not (found := hunt.win(*self._question, moves)):
                return
            self._add(found)

    def _add(self, proof: Trap | Defence) -> None:
        bounds, search = self.bounds, self._search
        search.work = Work()
        claim = claim_of(bounds.result.position, bounds.result.first, proof)
        if isinstance(proof, Trap):
            bounds.add_win(proof.moves, claim, lines_of(search, proof))
            self._trap = proof
        else:
            bounds.add_defence(proof.needs, claim, lines_of(search, proof))
        if isinstance(proof, Trap) or bounds.least == bounds.most:
            self._draw()

    def _cite_row_fill(self) -> None:
        """One entry is a game's first move, so the other player is the one who began."""
        question, deadline = self.bounds.result, self.stages.deadline
        board, entries = question.position.board, len(question.position.moves)
        opener = question.first.other if entries else question.first
        moves = board.side - 1 + (opener is Role.SPOILER and not entries)
        if moves > self.depth:
            return
        with using_z3():
            from sudoku_verify.commands.prove.prove import prove

        timeout = None if deadline.timeout is None else deadline.remaining
        proof = prove(RowFill.name, board, first=opener, timeout=timeout)
        deadline.check()
        if proof.verdict is Verdict.PROVED:
            turned = (_ANY_OPENING,) if entries and opener is Role.SPOILER else ()
            self.bounds.result = evolve(
                question,
                moves=moves,
                evidence=proof.evidence,
                strategy=RowFill.name,
                assumes=(*proof.assumes, _COUNT_OF_MOVES, *turned),
            )
            self._draw()

    def _draw(self) -> None:
        bounds = self.bounds
        result = evolve(bounds.result, optimal=bounds.is_optimal)
        if self._trap:
            bounds.result = main_line.by_trap(result, self._search, self._trap)
        elif bounds.least == math.inf:
            bounds.result = main_line.by_defence(result, self._search)
        elif result.position.board.side <= _LARGE_SIDE:
            bounds.result = main_line.by_row_fill(result, self._search)
