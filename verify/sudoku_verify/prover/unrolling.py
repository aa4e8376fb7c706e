"""Real games from the start, with the opponent's moves left to the solver.

Two rounds are enough. A reply fails alone, or against the start, the opening or one earlier round.
Replies depend on nothing but the last move, so the game without its other rounds is legal and
fails too.
"""

from collections.abc import Iterable, Sequence

import z3
from attrs import frozen

from sudoku_models import IllegalMove, Loss, Move, Position, Strategy, play_against
from sudoku_verify.encoding.finite import link
from sudoku_verify.encoding.finite.rules import BoardTerms, MoveTerms, Term
from sudoku_verify.encoding.finite.strategies import StrategyTerms
from sudoku_verify.evidence.obligations import Attempt, Obligation, Prover
from sudoku_verify.prover.catalogue import cases_from
from sudoku_verify.runtime.errors import Disagreement

ROUNDS = 2
TWO_ROUNDS_SUFFICE = (
    "a lost game is still lost with only its last round and the round that the reply clashes with"
)


@frozen(eq=False)
class Unrolled:
    """That no game is lost in this round. A counter-model gives the opponent's `moves`."""

    obligation: Obligation
    moves: tuple[MoveTerms, ...] = ()


def find_loss(start: Position, strategy: Strategy, prover: Prover) -> tuple[Attempt, Loss | None]:
    """A shortest lost game, found by Z3 and replayed by the model."""
    terms = BoardTerms.of(start.board)
    [case] = cases_from(start, strategy)
    unrolled = unroll(terms, case, [], start)
    rounds = prover.attempt(each.obligation for each in unrolled)
    if not rounds.has_failed:
        return rounds, None
    moves = [move.read(rounds.value) for move in unrolled[len(rounds.outcomes) - 1].moves]
    try:
        reached = play_against(strategy, start, moves)
    except IllegalMove as error:
        raise Disagreement(f"the model rejects Z3's game: {error}") from error
    if not isinstance(reached, Loss):
        raise Disagreement(f"the model survives Z3's winning moves {' '.join(map(str, moves))}")
    return rounds, reached


def unroll(
    board: BoardTerms, strategy: StrategyTerms, given: Sequence[Term], start: Iterable[Move] = ()
) -> list[Unrolled]:
    """The opening and then each round, so that the first to fail gives a shortest game."""
    case = f" ({strategy.case})" if strategy.case else ""
    game, known, unrolled = list(map(MoveTerms.of, start)), list(given), []

    def obligation(name: str, says: str, goal: Term) -> Obligation:
        over = Obligation(f"no-{name}{case}", "no game gets this far", [], z3.Not(z3.And(known)))
        return Obligation(f"{name}{case}", says, known, goal, if_vacuous=over)

    for opening in strategy.start:
        is_legal = _follows(board, game, opening)
        unrolled.append(Unrolled(obligation("opening", "the opening is legal", is_legal)))
        game, known = [*game, opening], [*known, is_legal]
    moves: tuple[MoveTerms, ...] = ()
    for number in range(1, ROUNDS + 1):
        move = board.any_move(f"move{number}")
        reply, moves = strategy.reply(move), (*moves, move)
        known += link.facts_about_cells(board, link.lemmas_for(board), [move.cell])
        known.append(_follows(board, game, move))
        is_answered = _follows(board, [*game, move], reply)
        says = f"every reply in round {number} is legal"
        unrolled.append(Unrolled(obligation(f"round-{number}", says, is_answered), moves))
        game, known = [*game, move, reply], [*known, is_answered]
    return unrolled


def _follows(board: BoardTerms, game: Sequence[MoveTerms], move: MoveTerms) -> Term:
    return z3.And(board.has_move(move), *(z3.Not(board.conflict(each, move)) for each in game))
