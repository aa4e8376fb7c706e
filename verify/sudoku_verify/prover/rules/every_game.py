"""Play every game, round by round, with a table of the states that each round reaches."""

import math

from sudoku_verify.prover.rules.arena import Arena, End, Line, State
from sudoku_verify.prover.rules.players import Memory
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.search.layout import lowest

_BYTES_FOR_STATES = 400_000_000
_BYTES_AROUND_A_STATE = 450


class EveryGame:
    """A breadth-first search, so a `lost` game is a shortest one. It can stop and go on.

    No game is lost in which the opponent makes at most `safe_rounds` moves.
    """

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.safe_rounds = -1
        self.lost: Line | None = None
        self.states = 0
        self.most_moves = 0
        """That the strategy has made in a game which has ended."""
        self._room = _BYTES_FOR_STATES // (
            _BYTES_AROUND_A_STATE + arena.sets.layout.move_count // 2
        )
        self._is_whole = True
        self._waiting: list[tuple[State, Line]] = []
        self._tried = 0
        self._reached: dict[tuple[int, Memory], tuple[State, Line]] = {}

    @property
    def is_over(self) -> bool:
        return self.lost is not None or (self.safe_rounds >= 0 and not self._waiting)

    @property
    def is_won(self) -> bool:
        """Whether every game has been played, and none lost."""
        return self.is_over and self.lost is None and self._is_whole

    def run(self, deadline: Deadline, work: float = math.inf, rounds: float = math.inf) -> None:
        """Go on for at most `work` moves of the opponent's, or until these `rounds` are safe."""
        while not self.is_over and work > 0 and self.safe_rounds < rounds:
            work -= 1
            if self.safe_rounds < 0:
                self._note(self.arena.begin(deadline), ())
            else:
                self._try_next_move(deadline)
            if self.lost is None and not self._waiting:
                self._next_round()

    def _try_next_move(self, deadline: Deadline) -> None:
        state, line = self._waiting[-1]
        move = lowest(state.legal ^ self._tried)
        self._note(self.arena.round(state, move, deadline), (*line, move))
        self._tried |= 1 << move
        if self._tried == state.legal:
            self._waiting.pop()
            self._tried = 0

    def _note(self, state: State, line: Line) -> None:
        if state.end is End.LOST:
            self.lost = line
        elif state.end or not state.legal:
            self.most_moves = max(self.most_moves, self.arena.moves_made(state))
        elif len(self._reached) < self._room:
            self._reached.setdefault((state.position, state.memory), (state, line))
        else:
            self._is_whole = False

    def _next_round(self) -> None:
        self.states += len(self._reached)
        # With states left out, a further round would prove nothing.
        self._waiting = list(reversed(self._reached.values())) if self._is_whole else []
        self._reached = {}
        self.safe_rounds += 1
