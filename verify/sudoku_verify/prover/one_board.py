"""Decide a strategy on one board: by induction, by unrolling, or by playing every game."""

from attrs import evolve

from sudoku_models import Board, Position, Strategy
from sudoku_verify.encoding.finite import link, rules
from sudoku_verify.encoding.finite.rules import BoardTerms
from sudoku_verify.evidence.certificates import certify, statement_of
from sudoku_verify.evidence.obligations import Attempt, Prover
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.evidence.witnesses import exhausted
from sudoku_verify.prover.catalogue import Family, Subject, cases_from, player_of
from sudoku_verify.prover.exploring import shortest_loss
from sudoku_verify.prover.induction import BY_INDUCTION, Induction, induct
from sudoku_verify.prover.linking import link_obligations
from sudoku_verify.prover.pairing import pairing_of
from sudoku_verify.prover.result import ProveResult, State
from sudoku_verify.prover.unrolling import TWO_ROUNDS_SUFFICE, find_loss
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.runtime.files import FileName

MAX_CELLS_EXPLORED = 16
CELLS_ALWAYS_CERTIFIED = 100 * 100


def decide_on(
    question: ProveResult,
    start: Position,
    subject: Subject,
    prover: Prover,
    certificate: FileName | None = None,
) -> ProveResult:
    board, terms = start.board, BoardTerms.of(start.board)
    cases, lemmas = cases_from(start, subject), link.lemmas_for(terms)
    question = evolve(question, player=player_of(cases))
    # The invariant speaks of the empty board. From elsewhere, unrolling alone decides.
    inductions = [] if start.moves else [Induction(terms, case, lemmas=lemmas) for case in cases]
    linked = prover.attempt(link_obligations(lemmas))
    attempt = linked + induct(inductions, prover) if linked.holds else linked
    if isinstance(subject, Family):
        return prover.conclude(question, attempt, assumes=(BY_INDUCTION,))

    # The checker's word settles it, even if Z3 gave up.
    is_wanted = certificate is not None or board.cell_count <= CELLS_ALWAYS_CERTIFIED
    if is_wanted and (pairing := pairing_of(board, subject, start)):
        if start.moves:
            attempt += find_loss(start, subject, prover)[0]
        if attempt.has_failed:
            raise Disagreement("the checker accepts a pairing, but Z3 breaks its proof")
        evidence = certify(*pairing, certificate, prover.deadline)
        certified = evolve(question, verdict=Verdict.PROVED, evidence=evidence)
        note = f"The checker accepted a pairing certificate: {statement_of(pairing.claim)}."
        return prover.record(certified.noting(note), attempt)

    if inductions and attempt.holds:
        result = prover.conclude(question, attempt, assumes=(BY_INDUCTION,))
    elif (searched := _search(question, linked, start, subject, prover)) is not None:
        result = searched
    else:
        is_broken = inductions and attempt.has_failed
        state = _broken_state(board, inductions[0], attempt) if is_broken else None
        reason = "there is no proof by induction, and Z3 gave up the search for a lost game"
        result = prover.record(evolve(question, reason=reason, state=state), attempt)
    if certificate is None:
        return result
    return result.noting("There is no pairing certificate, so none was written.")


def _search(
    question: ProveResult, linked: Attempt, start: Position, strategy: Strategy, prover: Prover
) -> ProveResult | None:
    """Look for a lost game, in a way that proves the strategy safe if there is none."""
    rounds, loss = find_loss(start, strategy, prover)
    if loss is None and start.board.cell_count <= MAX_CELLS_EXPLORED and not start.moves:
        explored = prover.deadline.attempt(
            prover.budget, lambda time: [shortest_loss(strategy, start.board, time)]
        )
        if explored == [None]:
            proved = evolve(question, verdict=Verdict.PROVED, evidence=exhausted())
            note = "The induction does not go through, so every game was played."
            return prover.record(proved.noting(note), rounds)
        [loss] = explored or [None]
        if loss is not None and rounds.holds:
            raise Disagreement(f"Z3 finds no lost game, but in the model {loss.reason}")
    if loss is not None:
        return prover.record(question.refuted_by(loss), rounds)
    if rounds.holds:
        return prover.conclude(question, linked + rounds, assumes=(TWO_ROUNDS_SUFFICE,))
    return None


def _broken_state(board: Board, induction: Induction, attempt: Attempt) -> State:
    """The counter-model is meaningful only in the cells that the hypotheses mention."""
    entries = (rules.entry(induction.position, c).read(attempt.value) for c in induction.cells)
    position = Position(board, {move for move in entries if move.is_on(board)})
    return State(position, induction.move.read(attempt.value))
