"""A Python reply is judged by the table of its answers, which is fair only if it has no state.

One that shows state can still be refuted, by a game that it loses live, but it is never proved.
"""

from contextlib import suppress
from copy import deepcopy
from functools import partial
from random import Random

from sudoku_models import Loss, Move, Strategy
from sudoku_models.move import all_moves
from sudoku_models.referee import begin
from sudoku_verify.encoding.finite.strategies import answer_of, require_tabulable
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.prover.hidden_state import KeepsState, require_fixed_answers
from sudoku_verify.prover.knowledge import Knowledge, Refutation
from sudoku_verify.prover.question import Question
from sudoku_verify.prover.result import Method

GAMES = 200
_MOVES_OFFERED = 100_000


def play_live_if_stateful(known: Knowledge, strategy: Strategy, prover: Prover) -> None:
    """If it is, that closes the question to every method."""
    question, copy = known.question, _copy_of(strategy)
    board = require_tabulable(question.start.board)
    try:
        answer = partial(answer_of, copy, board)
        require_fixed_answers(copy, answer, [None, *all_moves(board)], prover.deadline)
    except KeepsState as state:
        known.notes.append(f"The strategy has state: {state.sign}. So it was played live.")
        known.obstacle = "no table of its replies can prove it, and it lost no random game"
        if loss := _live_loss(question, strategy, prover):
            known.refute(Refutation(method=Method.HOSTILE_PLAY, question=question, loss=loss))


def _copy_of(strategy: Strategy) -> Strategy:
    """A copy that no question has touched, or the strategy itself if it cannot be copied."""
    with suppress(Exception):
        return deepcopy(strategy)
    return strategy


def _live_loss(question: Question, strategy: Strategy, prover: Prover) -> Loss | None:
    """A game that a fresh copy loses to random moves, with no round that it can do without."""
    start, game = question.start, question.game
    random, moves = Random(prover.seed), list(all_moves(start.board))

    def played(offers: list[Move]) -> tuple[list[Move], Loss | None]:
        """Make those of the offers that are legal when their turn comes."""
        contest = begin(_copy_of(strategy), start, turns=game.turns, misere=game.misere)
        line: list[Move] = []
        for move in offers:
            prover.deadline.check()
            if not contest.is_decided and contest.position.allows(move):
                contest, line = contest.after(move), [*line, move]
        return line, contest.loss

    for _ in range(min(GAMES, 1 + _MOVES_OFFERED // len(moves))):
        line, loss = played(random.sample(moves, len(moves)))
        if loss is not None:
            for spared in line[::-1]:
                shorter, again = played([move for move in line if move != spared])
                if again is not None:
                    line, loss = shorter, again
            return loss
    return None
