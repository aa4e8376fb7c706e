"""Play every game, round by round, with a table of the states that each round reaches."""

import math
from contextlib import suppress
from itertools import count

from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.prover.knowledge import Knowledge, Proof, Refutation
from sudoku_verify.prover.play.players import Memory
from sudoku_verify.prover.play.referee import End, FastReferee, Line, State
from sudoku_verify.prover.replay import lost_game
from sudoku_verify.prover.result import Method
from sudoku_verify.prover.schedule import Turn
from sudoku_verify.runtime.work import OutOfWork, Work
from sudoku_verify.search.layout import lowest

_STEPS_A_PAYMENT = 16
_BYTES_FOR_STATES = 400_000_000
_BYTES_AROUND_A_STATE = 450


def every_game(known: Knowledge, prover: Prover) -> Turn:
    referee = FastReferee(known.question, prover.deadline)
    referee.rules_used = known.rules_used
    search = EveryGame(referee)

    def turn() -> None:
        with suppress(OutOfWork):
            search.run(prover.work)
        referee.player.confirm()
        known.note_safe(search.safe_rounds)
        if not search.is_over:
            raise OutOfWork
        if search.lost is not None:
            refute_by(search.lost, Method.EVERY_GAME, known, referee, is_shortest=True)
        elif search.is_won:
            moves = referee.seat.own_moves(search.longest) if referee.seat.is_spoiler else None
            known.prove(Proof(method=Method.EVERY_GAME, has_played=True, moves=moves))

    return turn


def refute_by(
    line: Line, method: Method, known: Knowledge, referee: FastReferee, is_shortest: bool = False
) -> None:
    referee.player.confirm()
    loss = lost_game(known.question, referee.moves(line), referee.deadline)
    referee.player.confirm()
    known.refute(
        Refutation(method=method, question=known.question, loss=loss, is_shortest=is_shortest)
    )


class EveryGame:
    """A breadth-first search, so a `lost` game is a shortest one. It can stop and go on.

    No game is lost in which the opponent makes at most `safe_rounds` moves. The `longest` game
    that has been won has that many moves in all.
    """

    def __init__(self, referee: FastReferee) -> None:
        self.safe_rounds = -1
        self.lost: Line | None = None
        self.longest = 0
        self._referee = referee
        bytes_a_state = _BYTES_AROUND_A_STATE + referee.sets.layout.move_count // 2
        self._room = _BYTES_FOR_STATES // bytes_a_state
        self._is_whole = True
        self._waiting: list[tuple[State, Line]] = []
        self._tried = 0
        # The position shows how many moves have been played, and so whose turn it is.
        self._reached: dict[tuple[int, Memory], tuple[State, Line]] = {}

    @property
    def is_over(self) -> bool:
        return self.lost is not None or (self.safe_rounds >= 0 and not self._waiting)

    @property
    def is_won(self) -> bool:
        """Whether every game has been played, and none lost."""
        return self.is_over and self.lost is None and self._is_whole

    def run(self, work: Work, rounds: float = math.inf) -> None:
        """Go on to the end, or until these `rounds` are safe."""
        for step in count():
            if self.is_over or self.safe_rounds >= rounds:
                return
            if step % _STEPS_A_PAYMENT == 0:
                self._referee.pay(work)
            if self.safe_rounds < 0:
                self._note(self._referee.begin(), ())
            else:
                self._try_next_move()
            if self.lost is None and not self._waiting:
                self._next_round()

    def _try_next_move(self) -> None:
        state, line = self._waiting[-1]
        move = lowest(state.legal ^ self._tried)
        self._note(self._referee.round(state, move), (*line, move))
        self._tried |= 1 << move
        if self._tried == state.legal:
            self._waiting.pop()
            self._tried = 0

    def _note(self, state: State, line: Line) -> None:
        if state.end is End.LOST:
            self.lost = line
        elif state.end:
            self.longest = max(self.longest, state.played)
        elif len(self._reached) < self._room:
            self._reached.setdefault((state.position, state.memory), (state, line))
        else:
            self._is_whole = False

    def _next_round(self) -> None:
        # With states left out, a further round would prove nothing.
        self._waiting = list(reversed(self._reached.values())) if self._is_whole else []
        self._reached = {}
        self.safe_rounds += 1
