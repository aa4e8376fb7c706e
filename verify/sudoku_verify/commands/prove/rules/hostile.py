"""Hostile play: look for a lost game that lies too deep to reach round by round, and shrink it."""

import math
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random

from sudoku_models import Role
from sudoku_verify.commands.prove.rules.arena import Arena, End, Line, State
from sudoku_verify.commands.prove.rules.players import RulePlayer
from sudoku_verify.commands.prove.rules.steering import Goal
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.search.layout import bits, lowest
from sudoku_verify.search.move_sets import MAX_MOVES, union

_WIDTHS = (1, 8, 64, MAX_MOVES)
"""How many moves an opponent tries at each turn. One of each plays, and all get equal work."""
_ROUNDS_OF_PATIENCE = 3

Search = Iterator[Line | None]
"""Yields after each move that it tries: the lost game if that was one."""


class Opponents:
    """Random players, each with a taste for some part of the board and a goal to steer for."""

    def __init__(self, arena: Arena, goals: Sequence[Goal], seed: int) -> None:
        self.arena, self.games = arena, 0
        self.favourites = 0
        """Moves that are worth trying early, such as those of a state that broke an induction."""
        self._goals, self._times_met = goals, Counter[Goal]()
        self._random, self._deadline = Random(seed), NEVER
        self._searches: dict[int, Search] = {}
        self._longest: Line = ()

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
            # Beating a Spoiler takes a whole game, so take up the longest one again near its end.
            is_resumed = self.arena.role is Role.SPOILER and self._random.random() < 0.7
            kept = len(self._longest) - int(self._random.expovariate(0.2)) - 1
            yield from self._game(width, self._longest[: max(0, kept) * is_resumed])
            self.games += 1

    def _game(self, width: int, line: Line) -> Search:
        state, line = _played(self.arena, line, self._deadline)
        yield line if state.end is End.LOST else None
        goals, taste = self._goals_in_order(), 0
        sees_last, best, patience = self._random.random() < 0.5, math.inf, _ROUNDS_OF_PATIENCE
        while state.legal and not state.end:
            taste = taste if taste & state.legal else self._taste(state)
            tried = self._sample(state.legal & taste or state.legal, width)
            goal = goals[-1] if goals else None
            distance, move, state = yield from self._best(state, line, tried, goal, sees_last)
            line = (*line, move)
            if len(line) >= len(self._longest):
                self._longest = line
            best, patience = (distance, patience) if distance < best else (best, patience - 1)
            if goal and (distance < 0 or not patience):
                self._times_met[goals.pop()] += distance < 0
                best, patience = math.inf, _ROUNDS_OF_PATIENCE

    def _best(
        self, state: State, line: Line, moves: Iterable[int], goal: Goal | None, sees_last: bool
    ) -> Generator[Line | None, None, tuple[float, int, State]]:
        """The move that comes nearest to the goal, with its distance: -1 if it meets it."""
        options = []
        for move in moves:
            after = self.arena.round(state, move, self._deadline)
            distance = math.inf if after.end or not after.legal else 0
            if goal and not distance:
                distance = self._distance(goal, state, move, after, sees_last)
            yield (*line, move) if after.end is End.LOST else None
            options.append((distance, move, after))
            options = [min(options, key=lambda option: option[0])]
            if distance < 0:
                break
        return options[0]

    def _distance(self, goal: Goal, state: State, move: int, after: State, sees_last: bool) -> int:
        player = self.arena.player
        assert isinstance(player, RulePlayer)
        legal = state.legal & ~self.arena.sets.conflicts[move]
        player.machine.load(state.position | 1 << move, legal, move, state.memory)
        if goal() == 0:
            return -1
        # What a move does for the goal just by being the last one is gone a round later.
        player.machine.load(after.position, after.legal, move * sees_last, after.memory)
        return goal()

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
