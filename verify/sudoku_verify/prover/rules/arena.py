"""Rounds of a game on move sets: the fast path beside `sudoku_models.referee`."""

from enum import Enum
from typing import NamedTuple

from sudoku_models import Position, Role
from sudoku_verify.prover.rules.players import Memory, PythonPlayer, RulePlayer
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.search.completion import complete
from sudoku_verify.search.extension.decide import Refuted, decide
from sudoku_verify.search.layout import bits
from sudoku_verify.search.move_sets import MoveSets

Line = tuple[int, ...]
"""The opponent's moves in one game, by number."""

_GUESSES = 2000
_BITS_OF_SOLUTIONS_KEPT = 1 << 27


class End(Enum):
    """How a game has ended for the strategy. An opponent with no legal move needs no mark."""

    WON = "won"
    LOST = "lost"


class State(NamedTuple):
    """The opponent is to move. In the Solver-Spoiler game, `solution` contains the position."""

    position: int
    legal: int
    memory: Memory
    solution: int = 0
    end: End | None = None


class Arena:
    """One strategy's games from one start. If it `opens`, the strategy moves first."""

    def __init__(
        self,
        player: RulePlayer | PythonPlayer,
        role: Role | None,
        sets: MoveSets,
        start: Position,
        opens: bool,
    ) -> None:
        self.player, self.role, self.sets, self.opens = player, role, sets, opens
        """`role` is None in the Sudoku game."""
        self.start = sets.set_of(start)
        self.rules_used: set[int] = set()
        self._solutions: dict[int, int] = {}

    def begin(self, deadline: Deadline) -> State:
        state = State(self.start, self.sets.legal(self.start), self.player.first_memory)
        state = self._judged(state, deadline)
        return self._answered(state, 0, deadline) if self.opens else state

    def round(self, state: State, move: int, deadline: Deadline) -> State:
        """The opponent's legal move, and the strategy's answer."""
        deadline.check()
        return self._answered(self._with(state, move, state.memory, deadline), move, deadline)

    def moves_made(self, state: State) -> int:
        """By the strategy."""
        return ((state.position ^ self.start).bit_count() + self.opens) // 2

    def _answered(self, state: State, last: int, deadline: Deadline) -> State:
        if state.end:
            return state
        move, memory, rule = self.player.answer(state.position, state.legal, last, state.memory)
        self.rules_used.add(rule)
        if not state.legal >> move & 1:
            return state._replace(end=End.LOST)
        return self._with(state, move, memory, deadline)

    def _with(self, state: State, move: int, memory: Memory, deadline: Deadline) -> State:
        position, legal = state.position | 1 << move, state.legal & ~self.sets.conflicts[move]
        return self._judged(State(position, legal, memory, state.solution), deadline)

    def _judged(self, state: State, deadline: Deadline) -> State:
        if self.role is None:
            return state
        if self.sets.is_full(state.position):
            winner = Role.SOLVER
        elif state.solution and not state.position & ~state.solution:
            return state
        elif solution := self._solution(state.position, deadline):
            return state._replace(solution=solution)
        else:
            winner = Role.SPOILER
        return state._replace(end=End.WON if winner is self.role else End.LOST)

    def _solution(self, position: int, deadline: Deadline) -> int:
        """A solution that contains the position, or 0 if there is none."""
        if position not in self._solutions:
            if len(self._solutions) * (self.sets.layout.move_count + 256) > _BITS_OF_SOLUTIONS_KEPT:
                self._solutions.clear()
            self._solutions[position] = self._completed(position, deadline)
        return self._solutions[position]

    def _completed(self, position: int, deadline: Deadline) -> int:
        found = complete(self.sets.layout, bits(position), budget=_GUESSES, deadline=deadline)
        if found.solutions:
            return self.sets.solution(found.solutions[0])
        if found.is_exhaustive:
            return 0
        decision = decide(self.sets.position(position), deadline)
        return 0 if isinstance(decision, Refuted) else self.sets.set_of(decision.solution)
