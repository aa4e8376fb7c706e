"""Hostile play: look for a lost game that lies too deep to reach round by round, and shrink it."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from sudoku_models import Role
from sudoku_verify.prover.rules.arena import Arena, End, Line, State
from sudoku_verify.prover.rules.steering import Goal
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.search.layout import bits, lowest
from sudoku_verify.search.move_sets import MAX_MOVES, union

_WIDTHS = (1, 8, 64, MAX_MOVES)
"""How many moves an opponent tries at each turn. One of each plays, and all get equal work."""
_ROUNDS_OF_PATIENCE = 3
_MET = -1

Search = Iterator[Line | None]
"""Yields after each move that it tries: the lost game if that was one."""


class _Option(NamedTuple):
    """A move, the state after its round, and that state's distance from the goal, or `_MET`."""

    distance: float
    move: int
    after: State


class Opponents:
    """Random players, each with a taste for some part of the board and a goal to steer for."""

    def __init__(self, arena: Arena, goals: Sequence[Goal], seed: int) -> None:
        self.arena = arena
        self.favourites = 0
        """Moves that are worth trying early, such as those of a state that broke an induction."""
        self._goals, self._times_met = goals, Counter[Goal]()
        self._random, self._deadline = Random(seed), NEVER
        self._searches: dict[int, Search] = {}
        self._longest: list[tuple[State, Line]] = []

    def hunt(self, deadline: Deadline, work: float = math.inf) -> Line | None:
        """A lost game, if one turns up within `work` moves. A further call goes on from there."""
        self._deadline = deadline
        while work > 0:
            for width in _WIDTHS:
                work -= 1
                deadline.check()
                # A search that a time-out stops from inside is lost, so it is not put back.
                search = self._searches.pop(width, None) or self._games(width)
                if (line := next(search)) is not None:
                    return line
                self._searches[width] = search
        return None

    def _games(self, width: int) -> Search:
        while True:
            if self.arena.role is Role.SPOILER and self._random.random() < 0.9:
                yield from self._outlasting()
            else:
                yield from self._game(width)

    def _outlasting(self) -> Search:
        """Beating Spoiler takes a whole game. So go back a little in the longest, and play on."""
        kept = len(self._longest) - int(self._random.expovariate(0.15))
        path = self._longest[: max(0, kept)] or [(self.arena.begin(self._deadline), ())]
        state, line = path[-1]
        yield line if state.end is End.LOST else None
        while not state.end:
            inside = self._sample(state.legal & state.solution, _WIDTHS[1])
            for move in inside + self._sample(state.legal, _WIDTHS[1]):
                after = self.arena.round(state, move, self._deadline)
                yield (*line, move) if after.end is End.LOST else None
                if not after.end:
                    path.append((after, (*line, move)))
                    break
            state, line = after, (*line, move)
        self._longest = max(path, self._longest, key=len)

    def _game(self, width: int) -> Search:
        state, line = self.arena.begin(self._deadline), Line()
        yield line if state.end is End.LOST else None
        goals, taste = self._goals_in_order(), 0
        sees_last, record, patience = self._random.random() < 0.5, math.inf, _ROUNDS_OF_PATIENCE
        while state.legal and not state.end:
            taste = taste if taste & state.legal else self._taste(state)
            tried = self._sample(state.legal & taste or state.legal, width)
            goal = goals[-1] if goals else None
            if goal and width > 1:
                tried = self._towards(goal, state, tried)
            best = None
            for move in tried:
                option = self._option(state, move, goal, sees_last)
                yield (*line, move) if option.after.end is End.LOST else None
                best = option if best is None or option.distance < best.distance else best
                if goal and best.distance < record < math.inf:
                    break
            assert best is not None
            state, line = best.after, (*line, best.move)
            patience -= best.distance >= record
            record = min(record, best.distance)
            if goal and (best.distance == _MET or not patience):
                self._times_met[goals.pop()] += best.distance == _MET
                record, patience = math.inf, _ROUNDS_OF_PATIENCE
                # A slip that a goal has brought about mostly shows in any play that follows.
                width = width if goals or self._random.random() < 0.2 else 1

    def _option(self, state: State, move: int, goal: Goal | None, sees_last: bool) -> _Option:
        after = self.arena.round(state, move, self._deadline)
        if after.end or not after.legal:
            return _Option(math.inf, move, after)
        if goal is None or self._distance_at_once(goal, state, move) == 0:
            return _Option(_MET, move, after)
        # What a move does for the goal just by being the last one is gone a round later.
        distance = goal.distance(after.position, after.legal, move * sees_last, after.memory)
        return _Option(distance, move, after)

    def _towards(self, goal: Goal, state: State, tried: list[int]) -> list[int]:
        """A move that meets the goal, or else `tried` and the moves in two cells that it needs."""
        if aimed := self._aimed(goal, state, tried[0]):
            return [aimed]
        goal.distance(state.position, state.legal, 0, state.memory)
        cells = self._random.sample(sorted(goal.cells), min(2, len(goal.cells)))
        return [*bits(state.legal & union(self.arena.sets.ways[cell] for cell in cells)), *tried]

    def _aimed(self, goal: Goal, state: State, move: int) -> int | None:
        """A move that meets the goal, sought by changing the label, the column and the row."""
        side = self.arena.sets.side
        for stride in (1, side, side * side):
            first = move - (move - 1) // stride % side * stride
            others = range(first, first + side * stride, stride)
            moves = [move, *(other for other in others if state.legal >> other & 1)]
            move = min(moves, key=partial(self._distance_at_once, goal, state))
        return None if self._distance_at_once(goal, state, move) else move

    def _distance_at_once(self, goal: Goal, state: State, move: int) -> int:
        """At the strategy's turn, after this move."""
        self._deadline.check()
        legal = state.legal & ~self.arena.sets.conflicts[move]
        return goal.distance(state.position | 1 << move, legal, move, state.memory)

    def _goals_in_order(self) -> list[Goal]:
        """The next goal is the last. Those that have seldom been met tend to come sooner."""
        weights = {
            goal: self._random.random() / (1 + self._times_met[goal]) for goal in self._goals
        }
        return sorted(weights, key=weights.__getitem__) if self._random.random() < 0.85 else []

    def _taste(self, state: State) -> int:
        """The moves to keep to for as long as any is legal: all, or a label's, or a unit's."""
        sets, random = self.arena.sets, self._random
        label = sets.first_labels << random.randrange(sets.side)
        unit = union(sets.ways[cell] for cell in random.choice(sets.layout.units))
        special = (label, unit, self.favourites or unit, state.solution or label)
        return random.choice(special) if random.random() < 0.4 else sets.everything

    def _sample(self, moves: int, width: int) -> list[int]:
        if moves.bit_count() <= 4 * width:
            listed = list(bits(moves))
            return self._random.sample(listed, min(width, len(listed)))
        starts = (self._random.randrange(moves.bit_length()) for _ in range(width))
        return [start + lowest(moves >> start) for start in starts]


def shrunk(arena: Arena, line: Line, deadline: Deadline) -> Line:
    """A lost game that is no longer than this one, and as short as the time allows."""
    with suppress(OutOfTime):
        while shorter := next(_shorter_games(arena, line, deadline), None):
            line = shorter
    return line


def _shorter_games(arena: Arena, line: Line, deadline: Deadline) -> Iterator[Line]:
    """Those with a run of moves left out, and then those that another last move ends sooner."""
    length = len(line) // 2
    while length:
        for start in range(0, len(line), length):
            state, played = _played(arena, line[:start] + line[start + length :], deadline)
            if state.end is End.LOST:
                yield played
        length //= 2
    prefixes = [line[:end] for end in range(len(line) - 1)]
    for moves in prefixes + [line[:gap] + line[gap + 1 : -1] for gap in range(len(line) - 2)]:
        state, played = _played(arena, moves, deadline)
        for move in () if state.end else bits(state.legal):
            if arena.round(state, move, deadline).end is End.LOST:
                yield (*played, move)


def _played(arena: Arena, moves: Line, deadline: Deadline) -> tuple[State, Line]:
    """Play those of the moves that are legal, until the game ends."""
    state, played = arena.begin(deadline), []
    for move in moves:
        if not state.end and state.legal >> move & 1:
            state = arena.round(state, move, deadline)
            played.append(move)
    return state, tuple(played)
