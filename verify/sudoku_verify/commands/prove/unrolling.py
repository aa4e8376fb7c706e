"""Real games from the start, with the opponent's moves left to the solver.

Two rounds are enough. A reply fails alone, or against the opening or one earlier round. Replies
depend on nothing but the last move, so the game without its other rounds is legal and fails too.
"""

from collections.abc import Sequence

from attrs import frozen

from sudoku_verify.encoding.finite import link, rules
from sudoku_verify.encoding.finite.rules import BoardTerms, MoveTerms, Term
from sudoku_verify.encoding.finite.strategies import StrategyTerms
from sudoku_verify.evidence.obligations import Obligation

ROUNDS = 2
TWO_ROUNDS_SUFFICE = (
    "a lost game is still lost with only its last round and the round that the reply clashes with"
)


@frozen(eq=False)
class Unrolled:
    """That no game is lost in this round. A counter-model gives the opponent's `moves`."""

    obligation: Obligation
    moves: tuple[MoveTerms, ...]


def unroll(board: BoardTerms, strategy: StrategyTerms, given: Sequence[Term]) -> list[Unrolled]:
    """The opening and then each round, so that the first to fail gives a shortest game."""
    case = f" ({strategy.case})" if strategy.case else ""
    unrolled = [
        Unrolled(Obligation(f"opening{case}", "the opening is legal", given, board.has_move(o)), ())
        for o in strategy.start
    ]
    game, legal = strategy.start, [*given, *map(board.has_move, strategy.start)]
    moves: tuple[MoveTerms, ...] = ()
    for number in range(1, ROUNDS + 1):
        move = board.any_move(f"move{number}")
        reply, moves = strategy.reply(move), (*moves, move)
        legal += link.facts_about_cells(board, link.lemmas_for(board), [move.cell])
        legal.append(_follows(board, game, move))
        is_answered = _follows(board, [*game, move], reply)
        statement = f"every reply in round {number} is legal"
        obligation = Obligation(f"round-{number}{case}", statement, legal, is_answered)
        unrolled.append(Unrolled(obligation, moves))
        game, legal = [*game, move, reply], [*legal, is_answered]
    return unrolled


def _follows(board: BoardTerms, game: Sequence[MoveTerms], move: MoveTerms) -> Term:
    return rules.allows(board, rules.position_of(game), move, [played.cell for played in game])
