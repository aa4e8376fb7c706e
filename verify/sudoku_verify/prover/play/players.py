"""A strategy's turns on move sets, for the fast referee."""

import sys
from abc import ABC, abstractmethod
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

from sudoku_models import Move, Position, Strategy
from sudoku_models.python_strategy import PythonStrategy, without_history
from sudoku_verify.prover.hidden_state import Watch
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.search.layout import bits
from sudoku_verify.search.move_sets import MoveSets

Memory = tuple[int, ...]
"""All that a strategy knows, beside the position and the opponent's last move."""

_ENTRIES_KEPT = 200_000
_UNITS_A_CALL = 10
_CALLS_A_MEASUREMENT = 64
_EVENTS_A_UNIT = 6


class Answer(NamedTuple):
    """`move` is 0 if there is none on the board, and `rule` if no rule was reached."""

    move: int
    memory: Memory
    rule: int = 0


class FastPlayer(ABC):
    first_memory: Memory = ()

    @abstractmethod
    def answer(self, position: int, legal: int, last: int, memory: Memory) -> Answer:
        """`last` is the opponent's latest move, or 0."""

    def noted(self, memory: Memory, move: int, is_next: bool) -> Memory:
        """The memory after a move by either side, when the strategy `is_next` to move or not."""
        return memory

    def confirm(self) -> None:  # noqa: B027 (only Python code has anything to confirm)
        """Before anything rests on its answers, raise `KeepsState` if they may not repeat."""

    @property
    def work_done(self) -> int:
        """So far, beyond what any turn costs."""
        return 0


class ReplyPlayer(FastPlayer):
    def __init__(self, strategy: Strategy, sets: MoveSets) -> None:
        self._strategy, self._sets = strategy, sets
        self._reply_to = cache(self._new_reply)

    def answer(self, position: int, legal: int, last: int, memory: Memory) -> Answer:
        return Answer(self._reply_to(last), memory)

    def _new_reply(self, last: int) -> int:
        strategy, sets = self._strategy, self._sets
        try:
            if not last:
                return _number(strategy.opening(sets.board), sets)
            return _number(strategy.reply(sets.board, sets.layout.move(last)), sets)
        except ZeroDivisionError:
            return 0


class PythonPlayer(FastPlayer):
    """The memory is the game so far, or as much of it as the strategy will be shown."""

    def __init__(self, strategy: PythonStrategy, sets: MoveSets, deadline: Deadline) -> None:
        self._strategy, self._sets, self._watch = strategy, sets, Watch(strategy, deadline)
        self._calls = self._work = self._units_a_call = 0
        self._move = cache(sets.layout.move)
        # Many games pass through one position, and making it costs more than most strategies do.
        self._position = lru_cache(_ENTRIES_KEPT // sets.layout.size)(self._new_position)

    def answer(self, position: int, legal: int, last: int, memory: Memory) -> Answer:
        is_measured = self._calls % _CALLS_A_MEASUREMENT == 0
        self._calls += 1
        reply = self._watch.ask(self._measured if is_measured else self._reply, position, memory)
        self._work += self._units_a_call
        return Answer(_number(reply, self._sets), memory)

    def noted(self, memory: Memory, move: int, is_next: bool) -> Memory:
        game, shown = (*memory, move), self._strategy.last_moves
        if shown is None:
            return game
        # If the opponent is next, then one of the moves to be shown is still to come.
        kept = shown if is_next else shown - 1
        return game[max(0, len(game) - kept) :]

    def confirm(self) -> None:
        self._watch.confirm()

    @property
    def work_done(self) -> int:
        return self._work

    def _measured(self, position: int, game: Memory) -> Move | None:
        """The user's code may do any amount of work, so count the calls and returns within it."""
        if sys.getprofile() is not None:  # a real profiler has the hook
            return self._reply(position, game)
        events = count()
        sys.setprofile(lambda *_: next(events))
        try:
            return self._reply(position, game)
        finally:
            sys.setprofile(None)
            self._units_a_call = _UNITS_A_CALL + next(events) // _EVENTS_A_UNIT

    def _reply(self, position: int, game: Memory) -> Move | None:
        try:
            return self._strategy.reply(self._position(position), tuple(map(self._move, game)))
        except ZeroDivisionError:
            return None

    def _new_position(self, position: int) -> Position:
        return without_history(Position(self._sets.board, map(self._move, bits(position))))


def _number(move: Move | None, sets: MoveSets) -> int:
    return sets.layout.number(move) if move and move.is_on(sets.board) else 0
