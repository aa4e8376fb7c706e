"""A Python strategy is judged by the table of its replies, which is fair only if it has no state.

So it is asked again in other orders, and played. One that shows state can still be refuted, by a
game that it loses live, but it is never proved.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import chain, product
from random import Random

from sudoku_models import Board, Loss, Move, Position, Strategy
from sudoku_models.move import all_moves
from sudoku_models.referee import begin
from sudoku_verify.encoding.finite.strategies import answer_of, require_tabulable
from sudoku_verify.prover.hidden_state import snapshot
from sudoku_verify.runtime.deadline import Deadline

MAX_QUESTIONS = 20_000
"""After the first three passes. That covers every pair of moves on the 4x4 board."""
GAMES = 200


def copy_of(strategy: Strategy) -> Strategy:
    """A copy that no question has touched, or the strategy itself if it cannot be copied."""
    with suppress(Exception):
        return deepcopy(strategy)
    return strategy


def sign_of_state(strategy: Strategy, board: Board, deadline: Deadline, seed: int) -> str | None:
    """In words, a question to which it gives two answers, or what changes in it."""
    require_tabulable(board)
    questions: list[Move | None] = [None, *all_moves(board)]
    table = {move: answer_of(strategy, board, move) for move in questions}
    # A cache is full by now, so whatever changes after this is state.
    settled = snapshot(strategy)
    for order in _other_orders(questions, Random(seed)):
        for move in order:
            deadline.check()
            if answer_of(strategy, board, move) != table[move]:
                return "its opening varies" if move is None else f"its reply to {move} varies"
        for before, (name, value) in zip(settled, snapshot(strategy), strict=False):
            if before != (name, value):
                return f"{name} changes"
    return None


def live_loss(strategy: Strategy, start: Position, deadline: Deadline, seed: int) -> Loss | None:
    """A game that a fresh copy loses to random moves, with no round that it can do without."""
    random, moves = Random(seed), list(all_moves(start.board))

    def played(offers: list[Move]) -> tuple[list[Move], Loss | None]:
        """Make those of the offers that are legal when their turn comes."""
        contest = begin(copy_of(strategy), start)
        line: list[Move] = []
        for move in offers:
            deadline.check()
            if not contest.is_decided and contest.position.allows(move):
                contest, line = contest.after(move), [*line, move]
        return line, contest.loss

    for _ in range(min(GAMES, 1 + 100_000 // len(moves))):
        line, loss = played(random.sample(moves, len(moves)))
        if loss is not None:
            for spared in line[::-1]:
                shorter, again = played([move for move in line if move != spared])
                if again is not None:
                    line, loss = shorter, again
            return loss
    return None


def _other_orders(questions: list[Move | None], random: Random) -> Iterator[Iterable[Move | None]]:
    yield reversed(questions)
    yield random.sample(questions, len(questions))
    if 2 * len(questions) ** 2 <= MAX_QUESTIONS:
        yield chain.from_iterable(product(questions, repeat=2))
    else:
        yield random.choices(questions, k=MAX_QUESTIONS)
