"""Shorten a lost game, so that a person can see the flaw in it."""

from collections.abc import Iterator
from contextlib import suppress

from sudoku_verify.prover.play.every_game import EveryGame
from sudoku_verify.prover.play.referee import End, FastReferee, Line, State
from sudoku_verify.runtime.work import OutOfWork, Work
from sudoku_verify.search.layout import bits

_SECONDS_OF_WORK = 4
_GAMES_SEARCHED_IN_FULL = 30_000


def shrunk(referee: FastReferee, line: Line) -> Line:
    """A lost game that is no longer than this one. It need not be a shortest."""
    work = Work.worth(_SECONDS_OF_WORK)
    with suppress(OutOfWork):
        end, _ = _played(referee, line, work)
        if referee.seat.is_spoiler and end.position.bit_count() >= referee.sets.layout.size - 1:
            return line  # every game that Solver wins by filling the board is as long
        while shorter := next(_shorter_games(referee, line, work), None):
            line = shorter
        if line and referee.begin().legal.bit_count() ** (len(line) - 1) <= _GAMES_SEARCHED_IN_FULL:
            search = EveryGame(referee)
            search.run(work, rounds=len(line) - 1)
            line = line if search.lost is None else search.lost
    return line


def _shorter_games(referee: FastReferee, line: Line, work: Work) -> Iterator[Line]:
    """Those with a run of moves left out, and then those that another last move ends sooner."""
    length = len(line) // 2
    while length:
        for start in range(0, len(line), length):
            state, played = _played(referee, line[:start] + line[start + length :], work)
            if state.end is End.LOST:
                yield played
        length //= 2
    prefixes = [line[:end] for end in range(len(line) - 1)]
    for moves in prefixes + [line[:gap] + line[gap + 1 : -1] for gap in range(len(line) - 2)]:
        state, played = _played(referee, moves, work)
        for move in () if state.end else bits(state.legal):
            referee.pay(work)
            if referee.round(state, move).end is End.LOST:
                yield (*played, move)


def _played(referee: FastReferee, moves: Line, work: Work) -> tuple[State, Line]:
    """Play those of the moves that are legal, until the game ends."""
    referee.pay(work)
    state, played = referee.begin(), []
    for move in moves:
        if not state.end and state.legal >> move & 1:
            state = referee.round(state, move)
            played.append(move)
    return state, tuple(played)
