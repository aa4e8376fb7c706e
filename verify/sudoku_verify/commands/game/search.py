"""Nimbers by search. The nimber of independent parts is the exclusive or of theirs.

Of a large part we ask only whether it has one given nimber, because the first option with that
nimber settles the question.
"""

from collections import defaultdict
from functools import reduce
from itertools import count
from operator import xor

from attrs import define

from sudoku_verify.commands.game.graph import ConflictGraph
from sudoku_verify.runtime.deadline import NEVER, Deadline, Progress, silent
from sudoku_verify.search.layout import bits

MAX_POSITIONS = 6_000_000
"""Each takes some 100 bytes."""

MOST_SMALL = 18
"""Up to this many moves, the plain mex of all options is quicker than keeping bounds."""

# A shape costs as much as many positions, and late in a game few parts share one. So each
# size of part has a credit, which a new shape spends and a repeated one refills.
_FIRST_CREDIT = 200
_CREDIT_FOR_A_REPEAT = 4


class OutOfReach(Exception):
    """The position is too large for the search."""


@define
class _Bound:
    """A part's nimber is at least `least`, and no more if that `is_exact`."""

    least: int = 0
    is_exact: bool = False


_Split = tuple[int, _Bound, int]
"""The largest part of a set of moves, its bound, and the nimber of all the other parts."""


class NimberSearch:
    def __init__(
        self,
        graph: ConflictGraph,
        deadline: Deadline = NEVER,
        progress: Progress = silent,
        limit: int = MAX_POSITIONS,
        most_small: int = MOST_SMALL,
    ) -> None:
        self._graph, self._deadline, self._progress, self._limit = graph, deadline, progress, limit
        self._most_small = most_small
        self._small: dict[int, int] = {0: 0}
        self._large: dict[int, _Split] = {}
        self._by_shape: dict[tuple[int, ...], _Bound] = {}
        self._credit: dict[int, int] = defaultdict(lambda: _FIRST_CREDIT)

    def nimber(self, moves: int) -> int:
        """The nimber of the game in which just these moves are legal."""
        if moves.bit_count() <= self._most_small:
            return self._small[moves] if moves in self._small else self._mex(moves)
        return next(value for value in count() if self.has_nimber(moves, value))

    def has_nimber(self, moves: int, value: int) -> bool:
        if moves.bit_count() <= self._most_small:
            return self.nimber(moves) == value
        part, bound, others = self._large.get(moves) or self._split(moves)
        value ^= others
        while not bound.is_exact and bound.least <= value:
            self._tighten(part, bound)
        return bound.is_exact and bound.least == value

    def _mex(self, moves: int) -> int:
        """The least nimber that no option has. Most of the time goes here, hence the bare loop."""
        small, conflicts = self._small, self._graph.conflicts
        part = self._graph.first_part(moves)
        if part != moves:
            value = self.nimber(part) ^ self.nimber(moves ^ part)
        else:
            reached = 0
            while part:
                number = part.bit_length() - 1
                part ^= 1 << number
                known = small.get(option := moves & ~conflicts[number])
                reached |= 1 << (self._mex(option) if known is None else known)
            value = (~reached & (reached + 1)).bit_length() - 1
        if len(small) % 4096 == 0:
            self._check_limits()
        small[moves] = value
        return value

    def _tighten(self, part: int, bound: _Bound) -> None:
        """The nimber is `bound.least` unless one of the options has that nimber."""
        conflicts, value = self._graph.conflicts, bound.least
        options = sorted({part & ~conflicts[number] for number in bits(part)}, key=int.bit_count)
        settled = filter(None, map(self._large.get, options))
        is_known = any(b.is_exact and b.least ^ others == value for _, b, others in settled)
        if is_known or any(self.has_nimber(option, value) for option in options):
            bound.least += 1
        else:
            bound.is_exact = True

    def _split(self, moves: int) -> _Split:
        *smaller, part = sorted(self._graph.parts(moves), key=int.bit_count)
        others = reduce(xor, map(self.nimber, smaller), 0)
        if part.bit_count() <= self._most_small:
            bound = _Bound(self.nimber(part), is_exact=True)
        elif smaller:
            _, bound, _ = self._large.get(part) or self._split(part)
        else:
            bound = self._shared_bound(part)
        if len(self._large) % 256 == 0:
            self._check_limits()
        split = self._large[moves] = (part, bound, others)
        return split

    def _shared_bound(self, part: int) -> _Bound:
        bound = fresh = _Bound()
        if self._credit[size := part.bit_count()] > 0:
            bound = self._by_shape.setdefault(self._graph.shape(part), fresh)
            self._credit[size] += -1 if bound is fresh else _CREDIT_FOR_A_REPEAT
        return bound

    def _check_limits(self) -> None:
        self._deadline.check()
        seen = len(self._small) + len(self._large)
        if seen >= self._limit:
            raise OutOfReach(f"the search reached its limit of {self._limit:,} positions")
        self._progress(f"{seen:,} positions")
