"""Hostile play: look for a lost game that lies too deep to reach round by round."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle
from random import Random
from typing import NamedTuple

from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.prover.knowledge import Knowledge
from sudoku_verify.prover.play.every_game import refute_by
from sudoku_verify.prover.play.goals import Goal, goals_of
from sudoku_verify.prover.play.referee import End, FastReferee, Line, State
from sudoku_verify.prover.play.rule_player import RulePlayer
from sudoku_verify.prover.play.shrinking import shrunk
from sudoku_verify.prover.result import Method
from sudoku_verify.prover.schedule import Turn
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.runtime.work import Work
from sudoku_verify.search.layout import bits, lowest
from sudoku_verify.search.move_sets import MAX_MOVES, union

_WIDTHS = (1, 8, 64, MAX_MOVES)
"""How many moves an opponent tries at each turn. One of each plays, and all get equal work."""
_ROUNDS_OF_PATIENCE = 3
_MET = -1
_COST_OF_STEERING = 4
"""A distance takes this much more work than a truth value, since it stops at no false part."""

Search = Iterator[Line | None]
"""Yields after each move that it tries: the lost game if that was one."""


def hostile_play(known: Knowledge, prover: Prover) -> Turn:
    referee = FastReferee(known.question, prover.deadline)
    referee.rules_used = known.rules_used
    player = referee.player
    goals = goals_of(known.question.rules, player.machine) if isinstance(player, RulePlayer) else []
    opponents = Opponents(referee, goals, prover.seed)

    def turn() -> None:
        if (setback := known.broken_hint or known.setback) and (state := setback.state):
            opponents.favourites = referee.sets.set_of(filter(None, (*state.position, state.move)))
        line = opponents.hunt(prover.work)
        refute_by(line, Method.HOSTILE_PLAY, known, referee)
        with suppress(OutOfTime):  # the longer game stands
            if (shorter := shrunk(referee, line)) != line:
                refute_by(shorter, Method.HOSTILE_PLAY, known, referee)

    return turn


class _Option(NamedTuple):
    """A move, the state after its round, and that state's distance from the goal, or `_MET`."""

    distance: float
    move: int
    after: State


class Opponents:
    """Random players, each with a taste for some part of the board and a goal to steer for."""

    def __init__(self, referee: FastReferee, goals: Sequence[Goal], seed: int) -> None:
        self.favourites = 0
        """Moves that are worth trying early, such as those of a state that broke an induction."""
        self._referee, self._sets, self._random = referee, referee.sets, Random(seed)
        self._goals, self._times_met = goals, Counter[Goal]()
        self._searches = cycle([self._games(width) for width in _WIDTHS])
        self._longest: list[tuple[State, Line]] = []

    def hunt(self, work: Work) -> Line:
        """A lost game. After `OutOfWork`, a further call goes on from there."""
        while True:
            self._referee.pay(work)
            if (line := next(next(self._searches))) is not None:
                return line

    def _games(self, width: int) -> Search:
        while True:
            if self._referee.seat.is_spoiler and self._random.random() < 0.9:
                yield from self._outlasting()
            else:
                yield from self._game(width)

    def _outlasting(self) -> Search:
        """Beating Spoiler takes a whole game. So go back a little in the longest, and play on."""
        kept = len(self._longest) - int(self._random.expovariate(0.15))
        path = self._longest[: max(0, kept)] or [(self._referee.begin(), ())]
        state, line = path[-1]
        yield line if state.end is End.LOST else None
        while not state.end:
            inside = self._sample(state.legal & state.solution, _WIDTHS[1])
            for move in inside + self._sample(state.legal, _WIDTHS[1]):
                after = self._referee.round(state, move)
                yield (*line, move) if after.end is End.LOST else None
                if not after.end:
                    path.append((after, (*line, move)))
                    break
            state, line = after, (*line, move)
        self._longest = max(path, self._longest, key=len)

    def _game(self, width: int) -> Search:
        state, line = self._referee.begin(), Line()
        yield line if state.end is End.LOST else None
        goals, taste = self._goals_in_order(), 0
        sees_last, record, patience = self._random.random() < 0.5, math.inf, _ROUNDS_OF_PATIENCE
        while not state.end:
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
        after = self._referee.round(state, move)
        if after.end:
            return _Option(math.inf, move, after)
        if goal is None or self._distance_at_once(goal, state, move) == 0:
            return _Option(_MET, move, after)
        # What a move does for the goal just by being the last one is gone a round later.
        distance = self._distance(goal, after, move * sees_last)
        return _Option(distance, move, after)

    def _towards(self, goal: Goal, state: State, tried: list[int]) -> list[int]:
        """A move that meets the goal, or else `tried` and the moves in two cells that it needs."""
        if aimed := self._aimed(goal, state, tried[0]):
            return [aimed]
        self._distance(goal, state, 0)
        cells = self._random.sample(sorted(goal.cells), min(2, len(goal.cells)))
        return [*bits(state.legal & union(self._sets.ways[cell] for cell in cells)), *tried]

    def _aimed(self, goal: Goal, state: State, move: int) -> int | None:
        """A move that meets the goal, sought by changing the label, the column and the row."""
        side = self._sets.side
        for stride in (1, side, side * side):
            first = move - (move - 1) // stride % side * stride
            others = range(first, first + side * stride, stride)
            moves = [move, *(other for other in others if state.legal >> other & 1)]
            move = min(moves, key=partial(self._distance_at_once, goal, state))
        return None if self._distance_at_once(goal, state, move) else move

    def _distance_at_once(self, goal: Goal, state: State, move: int) -> int:
        """At the strategy's turn, after this move."""
        legal = state.legal & ~self._sets.conflicts[move]
        return self._distance(goal, State(state.position | 1 << move, legal, state.memory), move)

    def _distance(self, goal: Goal, state: State, last: int) -> int:
        referee = self._referee
        referee.deadline.check()
        before = referee.player.work_done
        distance = goal.distance(state.position, state.legal, last, state.memory)
        evaluated = referee.player.work_done - before
        referee.work_done += referee.units_a_round + _COST_OF_STEERING * evaluated
        return distance

    def _goals_in_order(self) -> list[Goal]:
        """The next goal is the last. Those that have seldom been met tend to come sooner."""
        weights = {
            goal: self._random.random() / (1 + self._times_met[goal]) for goal in self._goals
        }
        return sorted(weights, key=weights.__getitem__) if self._random.random() < 0.85 else []

    def _taste(self, state: State) -> int:
        """The moves to keep to for as long as any is legal: all, or a label's, or a unit's."""
        sets, random = self._sets, self._random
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
