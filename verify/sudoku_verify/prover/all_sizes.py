"""Decide a strategy for every n and k at once, or find a smallest size on which it fails."""

from collections.abc import Sequence
from itertools import islice

import z3
from attrs import evolve

from sudoku_models import Board, Position, Strategy
from sudoku_verify.encoding.finite import link
from sudoku_verify.encoding.finite.rules import Term
from sudoku_verify.encoding.finite.strategies import StrategyTerms
from sudoku_verify.evidence.obligations import Attempt, Obligation, Prover
from sudoku_verify.prover.catalogue import Family, Subject, cases_from, cases_of, player_of
from sudoku_verify.prover.induction import BY_INDUCTION, Induction, induct
from sudoku_verify.prover.linking import link_obligations
from sudoku_verify.prover.result import ProveResult
from sudoku_verify.prover.sizes import Sizes
from sudoku_verify.prover.unrolling import TWO_ROUNDS_SUFFICE, find_loss, unroll
from sudoku_verify.runtime.errors import Disagreement

SIZES_TRIED = 35
"""The smallest sizes are searched one by one for a lost game: this many reach side 12."""


def decide_for(
    question: ProveResult, sizes: Sizes, subject: Subject, prover: Prover
) -> ProveResult:
    terms = evolve(sizes.terms(), arithmetic=link.OPAQUE)
    given = sizes.given(terms)
    cases, ruled_out = _possible_cases(cases_of(subject, terms), given, prover)
    question = evolve(question, player=player_of(cases))
    if not sizes.is_inhabited(prover):
        return evolve(question, reason="Z3 cannot tell whether any size meets the condition")

    # Few lemmas make a short proof, so each is added only once the others have fallen short.
    for count in range(1, len(link.LEMMAS) + 1):
        lemmas = link.LEMMAS[:count]
        steps = induct((Induction(terms, c, [*given, c.condition], lemmas) for c in cases), prover)
        if not steps.has_failed:
            break
    attempt = ruled_out + steps
    if attempt.holds:
        attempt = prover.attempt(link_obligations(lemmas)) + attempt
        return prover.conclude(question, attempt, assumes=(BY_INDUCTION,))
    question = evolve(question, reason="the induction does not go through")
    if isinstance(subject, Family):
        return prover.record(question, attempt)
    return _search(question, attempt, sizes, subject, prover)


def _possible_cases(
    cases: Sequence[StrategyTerms], given: Sequence[Term], prover: Prover
) -> tuple[list[StrategyTerms], Attempt]:
    """The cases that some size may fall under, and the proof that none falls under the rest."""
    kept, ruled_out = list(cases), Attempt()
    for case in cases:
        if len(kept) > 1 and not z3.is_true(case.condition):
            statement = f"the condition rules out that {case.case}"
            attempt = prover.attempt([Obligation("sizes", statement, given, ~case.condition)])
            if attempt.holds:
                kept.remove(case)
                ruled_out += attempt
    return kept, ruled_out


def _search(
    question: ProveResult, induction: Attempt, sizes: Sizes, strategy: Strategy, prover: Prover
) -> ProveResult:
    """Look for a lost game on the smallest boards, and then with the size left to Z3."""

    def on(board: Board, note: str) -> tuple[Attempt, ProveResult | None]:
        rounds, loss = find_loss(Position(board), strategy, prover)
        if loss is None:
            return rounds, None
        player = player_of(cases_from(Position(board), strategy))
        there = evolve(question, board=board, player=player).noting(note)
        return rounds, prover.record(there.refuted_by(loss), rounds)

    linked = prover.attempt(link_obligations(link.lemmas_for(sizes.terms())))
    if not linked.holds:
        return prover.record(question, induction)
    among = "" if sizes.assume is None else " that meets the condition"
    safe = 0
    for board in islice(sizes.smallest(), SIZES_TRIED):
        rounds, refuted = on(board, f"No smaller size{among} fails.")
        if refuted is not None:
            return refuted
        if not rounds.holds:
            break
        safe += 1

    rounds = _unrolled(sizes, strategy, prover)
    if rounds.holds:
        return prover.conclude(question, linked + rounds, assumes=(TWO_ROUNDS_SUFFICE,))
    if rounds.has_failed:
        board = _shrunk(sizes, strategy, prover, rounds)
        rounds, refuted = on(board, "This is the smallest size found.")
        if refuted is not None:
            return refuted
        if rounds.holds:
            raise Disagreement(f"Z3 both finds and rules out a lost game on the {board}")
    tried = f", but no game is lost on the {safe} smallest boards" if safe else ""
    return prover.record(evolve(question, reason=f"{question.reason}{tried}"), induction)


def _unrolled(sizes: Sizes, strategy: Strategy, prover: Prover, *bounds: Term) -> Attempt:
    terms, attempt = sizes.terms(), Attempt()
    for case in cases_of(strategy, terms):
        given = [*sizes.given(terms), *bounds, case.condition]
        if attempt.holds:
            attempt += prover.attempt(each.obligation for each in unroll(terms, case, given))
    return attempt


def _shrunk(sizes: Sizes, strategy: Strategy, prover: Prover, failed: Attempt) -> Board:
    """Bisect on the side, for as long as Z3 keeps answering."""
    terms, safe_side = sizes.terms(), 0
    while (side := failed.value(terms.side)) > safe_side + 1:
        middle = (safe_side + side) // 2
        attempt = _unrolled(sizes, strategy, prover, terms.side > safe_side, terms.side <= middle)
        if attempt.has_failed:
            failed = attempt
        elif attempt.holds:
            safe_side = middle
        else:
            break
    board = sizes.board(failed.value(terms.n), failed.value(terms.k))
    if not sizes.includes(board):
        raise Disagreement(f"Z3 takes the {board} to meet the condition, and the model does not")
    return board
