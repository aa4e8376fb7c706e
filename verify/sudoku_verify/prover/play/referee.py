"""Rounds of a game on move sets: the fast path beside `sudoku_models.referee`."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple, assert_never

from sudoku_models import Move, Role
from sudoku_models.games import Ending, Side
from sudoku_models.python_strategy import PythonStrategy
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.prover.play.players import FastPlayer, Memory, PythonPlayer, ReplyPlayer
from sudoku_verify.prover.play.rule_player import RulePlayer
from sudoku_verify.prover.question import Question
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.work import Work
from sudoku_verify.search.completion import complete
from sudoku_verify.search.extension.decide import Refuted, decide
from sudoku_verify.search.layout import bits
from sudoku_verify.search.move_sets import MoveSets, move_sets_of

Line = tuple[int, ...]
"""The opponent's moves in one game, by number."""

_GUESSES = 2000
_BITS_OF_SOLUTIONS_KEPT = 1 << 27
_UNITS_A_ROUND = 14
_MOVES_A_UNIT = 400
_UNITS_FOR_CADICAL = 100_000


class End(Enum):
    """How a game has ended for the strategy."""

    WON = "won"
    LOST = "lost"


class State(NamedTuple):
    """The opponent is to move, unless the game has an `end`.

    In the Solver-Spoiler game, `solution` contains the position.
    """

    position: int
    legal: int
    memory: Memory
    played: int = 0
    solution: int = 0
    end: End | None = None


class FastReferee:
    """The games of one question. It counts its work, which `pay` charges to a budget."""

    def __init__(self, question: Question, deadline: Deadline) -> None:
        self.seat, self.deadline = question.seat, deadline
        self.sets = move_sets_of(question.start.board)
        self.player = _player(question, self.sets, deadline)
        self.start = self.sets.set_of(question.start)
        self.rules_used: set[int] = set()
        self.units_a_round = _UNITS_A_ROUND + self.sets.layout.move_count // _MOVES_A_UNIT
        self.work_done = 0
        self._work_paid = 0
        self._solutions: dict[int, int] = {}
        # Asked once, since every move of every game needs them.
        self._judged, self._limit = self._judge_for(question.game.ending), self.seat.limit
        self._is_to_move = [*map(self.seat.is_to_move, range(self.sets.layout.size + 1))]

    def begin(self) -> State:
        state = State(self.start, self.sets.legal(self.start), self.player.first_memory)
        return self._answered(self._judged(state), 0)

    def round(self, state: State, move: int) -> State:
        """The opponent's legal move, and all that the strategy then has."""
        return self._answered(self._with(state, move, state.memory), move)

    def pay(self, work: Work) -> None:
        """For all that has been played. Raises `OutOfWork` if that leaves nothing."""
        done = self.work_done + self.player.work_done
        work.charge(done - self._work_paid)
        self._work_paid = done
        work.check()

    def moves(self, line: Line) -> list[Move]:
        return [*map(self.sets.layout.move, line)]

    def _answered(self, state: State, last: int) -> State:
        self.deadline.check()
        self.work_done += self.units_a_round
        while not state.end and self._is_to_move[state.played]:
            move, memory, rule = self.player.answer(state.position, state.legal, last, state.memory)
            self.rules_used.add(rule)
            if not state.legal >> move & 1:
                return state._replace(end=End.LOST)
            state = self._with(state, move, memory)
        return state

    def _with(self, state: State, move: int, memory: Memory) -> State:
        position, legal = state.position | 1 << move, state.legal & ~self.sets.conflicts[move]
        played = state.played + 1
        memory = self.player.noted(memory, move, self._is_to_move[played])
        return self._judged(State(position, legal, memory, played, state.solution))

    def _judge_for(self, ending: Ending) -> Callable[[State], State]:
        match ending:
            case Ending.USUAL:
                return self._judged_as_usual
            case Ending.MISERE:
                return self._judged_as_misere
            case Ending.SOLVER_SPOILER:
                return self._judged_by_solutions
        assert_never(ending)

    def _judged_as_usual(self, state: State) -> State:
        """A strategy that has no legal move fails at its turn, as in the model."""
        goes_on = state.legal or self._is_to_move[state.played]
        return state if goes_on else self._won_by(self.seat.role, state)

    def _judged_as_misere(self, state: State) -> State:
        return state if state.legal else self._won_by(self.seat.game.mover(state.played), state)

    def _judged_by_solutions(self, state: State) -> State:
        if self.sets.is_full(state.position):
            return self._won_by(Role.SOLVER, state)
        if not state.solution or state.position & ~state.solution:
            state = state._replace(solution=self._solution(state.position))
        if not state.solution:
            return self._won_by(Role.SPOILER, state)
        return state._replace(end=End.LOST) if state.played == self._limit else state

    def _won_by(self, winner: Side, state: State) -> State:
        return State(*state[:-1], End.WON if winner is self.seat.role else End.LOST)

    def _solution(self, position: int) -> int:
        """A solution that contains the position, or 0 if there is none."""
        if position not in self._solutions:
            if len(self._solutions) * (self.sets.layout.move_count + 256) > _BITS_OF_SOLUTIONS_KEPT:
                self._solutions.clear()
            self._solutions[position] = self._completed(position)
        return self._solutions[position]

    def _completed(self, position: int) -> int:
        layout = self.sets.layout
        self.work_done += 30 + layout.size
        found = complete(layout, bits(position), budget=_GUESSES, deadline=self.deadline)
        if found.solutions:
            return self.sets.solution(found.solutions[0])
        if found.is_exhaustive:
            return 0
        self.work_done += _UNITS_FOR_CADICAL
        decision = decide(self.sets.position(position), self.deadline)
        return 0 if isinstance(decision, Refuted) else self.sets.set_of(decision.solution)


def _player(question: Question, sets: MoveSets, deadline: Deadline) -> FastPlayer:
    match question.strategy:
        case RuleStrategy() as rules:
            return RulePlayer(rules, sets)
        case PythonStrategy() as code:
            return PythonPlayer(code, sets, deadline)
        case reply:
            return ReplyPlayer(reply, sets)
