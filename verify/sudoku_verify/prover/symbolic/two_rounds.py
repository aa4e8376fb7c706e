"""Under the usual rules, a reply that is safe for two rounds is safe.

It fails alone, or against the start, the opening or one earlier round. It depends on nothing but
the last move, so the game without its other rounds is legal, and fails too.
"""

from contextlib import suppress
from itertools import islice

import z3
from attrs import evolve

from sudoku_models import Board, Player, Position
from sudoku_models.formula_strategy import LONGEST_SIDE_LISTED
from sudoku_verify.encoding.finite.rules import Term
from sudoku_verify.evidence.obligations import Attempt, Obligation, Prover
from sudoku_verify.prover.knowledge import Knowledge, Proof
from sudoku_verify.prover.question import Question
from sudoku_verify.prover.result import Method
from sudoku_verify.prover.schedule import afresh
from sudoku_verify.prover.seat import Seat
from sudoku_verify.prover.symbolic.asking import NO_FORM
from sudoku_verify.prover.symbolic.reply_form import reply_forms
from sudoku_verify.prover.symbolic.rounds import Rounds
from sudoku_verify.prover.symbolic.unrolling import (
    Unrolled,
    Unrolling,
    take_in,
    unrolling_of_reply,
)
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.runtime.work import OutOfWork

ROUNDS = 2
TWO_ROUNDS_SUFFICE = (
    "a lost game is still lost with only its last round and the round that the reply clashes with"
)
_UNITS_TO_BISECT = 5_000_000


@afresh
def on_one_board(known: Knowledge, prover: Prover) -> None:
    games = unrolling_of_reply(known.question, prover)
    unrolled = _two_rounds_of(games)
    take_in(unrolled, games.rounds, known, prover)
    if unrolled.safe == ROUNDS:
        known.prove(_proof(unrolled.attempt))


@afresh
def for_all_sizes(known: Knowledge, prover: Prover) -> None:
    """The size is left to Z3 too."""
    question = known.question
    attempt = _unrolled(question, prover)
    if attempt.holds:
        known.prove(_proof(attempt))
    elif attempt.has_failed:
        board = _shrunk(question, prover, attempt)
        there = Knowledge(evolve(question, where=Position(board)))
        if not question.fits(board) or there.question.reply is None:
            known.notes.append(f"Z3 finds a lost game on the {board}, too large to replay.")
            return
        on_one_board(there, prover)()
        if there.proofs:
            raise Disagreement(f"Z3 both finds and rules out a lost game on the {board}")
        if there.refutation:
            known.refute(there.refutation)
            known.notes.append("This is the smallest size found.")


def _proof(attempt: Attempt) -> Proof:
    return Proof(method=Method.TWO_ROUNDS, attempt=attempt, assumes=(TWO_ROUNDS_SUFFICE,))


def _two_rounds_of(games: Unrolling) -> Unrolled:
    return [Unrolled(-1, NO_FORM), *islice(games, ROUNDS + 1)][-1]


def _unrolled(question: Question, prover: Prover, *bounds: Term) -> Attempt:
    terms, attempt = question.sizes.terms(), Attempt()
    for case in question.cases_on(terms):
        seat = Seat(question.game, Player.SECOND if case.opening is None else Player.FIRST)
        given = [*question.sizes.given(terms), *bounds, case.condition]
        says = f"the condition rules out that {case.case}"
        none = Obligation("sizes", says, [], z3.Not(z3.And(given)))
        if (ruled_out := prover.attempt([none])).holds:
            attempt += ruled_out
            continue
        games = Unrolling(Rounds(seat, case), reply_forms(terms, [], given, prover), case=case.case)
        unrolled = _two_rounds_of(games)
        attempt += unrolled.attempt
        if not (unrolled.is_won or unrolled.safe == ROUNDS):
            return attempt if attempt.has_failed else NO_FORM
    return attempt


def _shrunk(question: Question, prover: Prover, failed: Attempt) -> Board:
    """Bisect on the side, for as long as Z3 keeps answering."""
    sizes, safe_side = question.sizes, 0
    terms = sizes.terms()
    with suppress(OutOfWork), prover.work.portion(_UNITS_TO_BISECT) as work:
        while (side := failed.value(terms.side)) > safe_side + 1:
            middle = (safe_side + side) // 2
            bounds = terms.side > safe_side, terms.side <= middle
            attempt = _unrolled(question, evolve(prover, work=work), *bounds)
            if attempt.has_failed:
                failed = attempt
            elif attempt.holds:
                safe_side = middle
            else:
                break
    board = sizes.board(failed.value(terms.n), failed.value(terms.k))
    if board.side <= LONGEST_SIDE_LISTED and not sizes.includes(board):
        raise Disagreement(f"Z3 takes the {board} to meet the condition, and the model does not")
    return board
