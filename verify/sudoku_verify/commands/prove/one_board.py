"""Decide a strategy on one board: by induction, by unrolling, or by playing every game."""

from functools import partial

import z3
from attrs import evolve

from sudoku_models import Board, IllegalMove, Loss, Position, Strategy, play_against
from sudoku_verify.commands.prove.catalogue import Family, Subject, cases_of
from sudoku_verify.commands.prove.exploring import shortest_loss
from sudoku_verify.commands.prove.induction import Induction
from sudoku_verify.commands.prove.linking import link_obligations
from sudoku_verify.commands.prove.prover import BY_INDUCTION, Attempt, Finding, Prover, player_of
from sudoku_verify.commands.prove.result import State
from sudoku_verify.commands.prove.unrolling import TWO_ROUNDS_SUFFICE, unroll
from sudoku_verify.encoding.finite import link, rules
from sudoku_verify.encoding.finite.rules import BoardTerms
from sudoku_verify.encoding.finite.strategies import StrategyTerms
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.runtime.errors import Disagreement, OutOfTime

MAX_CELLS_EXPLORED = 16


def decide_on(board: Board, subject: Subject, prover: Prover) -> Finding:
    terms = BoardTerms.of(board)
    cases = cases_on(terms, subject)
    lemmas = link.lemmas_for(terms)
    inductions = [Induction(terms, case, lemmas=lemmas) for case in cases]
    linked = prover.attempt(link_obligations(lemmas))
    attempt = linked + prover.induct(inductions) if linked.holds else linked
    finding = partial(Finding, attempt=attempt, board=board, player=player_of(cases))
    if attempt.holds:
        return finding(verdict=Verdict.PROVED, evidence=Evidence.SOLVER, assumes=(BY_INDUCTION,))
    if isinstance(subject, Family):
        return finding(verdict=Verdict.UNKNOWN, reason="the induction does not go through")

    rounds, loss = find_loss(board, subject, prover)
    if loss is None and board.cell_count <= MAX_CELLS_EXPLORED:
        try:
            loss = shortest_loss(subject, board, prover.budget())
        except OutOfTime:
            prover.deadline.check()
        else:
            if loss is None:
                note = "The induction does not go through, so every game was played."
                return finding(verdict=Verdict.PROVED, evidence=Evidence.EXHAUSTIVE, notes=(note,))
            if rounds.holds:
                raise Disagreement(f"Z3 finds no lost game, but in the model {loss.reason}")
    if loss is not None:
        return finding(
            verdict=Verdict.REFUTED, evidence=Evidence.REPLAYED, attempt=rounds, loss=loss
        )
    if linked.holds and rounds.holds:
        return finding(
            verdict=Verdict.PROVED,
            evidence=Evidence.SOLVER,
            attempt=linked + rounds,
            assumes=(TWO_ROUNDS_SUFFICE,),
        )
    return finding(
        verdict=Verdict.UNKNOWN,
        reason="the induction does not go through, and Z3 gave up the search for a lost game",
        state=_broken_state(board, inductions[0], attempt) if attempt.has_failed else None,
    )


def find_loss(board: Board, strategy: Strategy, prover: Prover) -> tuple[Attempt, Loss | None]:
    """A shortest lost game, found by Z3 and replayed by the model."""
    terms = BoardTerms.of(board)
    [case] = cases_on(terms, strategy)
    unrolled = unroll(terms, case, [])
    rounds = prover.attempt(each.obligation for each in unrolled)
    if not rounds.has_failed:
        return rounds, None
    moves = [rounds.move(move) for move in unrolled[len(rounds.outcomes) - 1].moves]
    try:
        reached = play_against(strategy, board, moves)
    except IllegalMove as error:
        raise Disagreement(f"the model rejects Z3's game: {error}") from error
    if not isinstance(reached, Loss):
        raise Disagreement(f"the model survives Z3's winning moves {' '.join(map(str, moves))}")
    return rounds, reached


def cases_on(terms: BoardTerms, subject: Subject) -> list[StrategyTerms]:
    cases = [c for c in cases_of(subject, terms) if not z3.is_false(z3.simplify(c.condition))]
    return [evolve(cases[0], case="")] if len(cases) == 1 else cases


def _broken_state(board: Board, induction: Induction, attempt: Attempt) -> State:
    """The counter-model is meaningful only in the cells that the hypotheses mention."""
    entries = (attempt.move(rules.entry(induction.position, cell)) for cell in induction.cells)
    position = Position(board, {move for move in entries if move.is_on(board)})
    return State(position, attempt.move(induction.move))
