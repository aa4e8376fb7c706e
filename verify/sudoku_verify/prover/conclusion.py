"""From what is known to the one result. It shows what settled the question, and no failed try."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from attrs import evolve

from sudoku_models import Role
from sudoku_models.formula_strategy import FormulaStrategy
from sudoku_models.python_strategy import PythonStrategy
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.evidence.certificates import certify, statement_of
from sudoku_verify.evidence.obligations import Attempt, Prover
from sudoku_verify.evidence.result import Verdict, weakest
from sudoku_verify.evidence.witnesses import exhausted
from sudoku_verify.prover.catalogue import ROW_FILL_STRATEGY, is_arbitrary_reply
from sudoku_verify.prover.knowledge import Knowledge, Proof, Refutation
from sudoku_verify.prover.methods import METHODS
from sudoku_verify.prover.question import Question
from sudoku_verify.prover.result import ProveResult, RulesResult
from sudoku_verify.prover.theorems import theorems_covering
from sudoku_verify.runtime.files import FileName

T = TypeVar("T")

_NO_STATE = "the strategy's move depends on nothing but the position and the game that it is given"
_NO_STATE_IN_A_REPLY = "the strategy's reply depends on nothing but the board and the last move"


def when_stopped(asked: ProveResult, known: Sequence[Knowledge]) -> ProveResult:
    result, no_proof = _so_far(asked, known), known[0].no_proof
    return result.noting(f"More time could only refute it: {no_proof}.") if no_proof else result


def _so_far(asked: ProveResult, known: Sequence[Knowledge]) -> ProveResult:
    """All that the methods have shown, short of a verdict."""
    rounds = min((each.safe_rounds for each in known if not each.proofs), default=-1)
    setbacks = (each.broken_hint or each.setback for each in known)
    return evolve(
        _with_remarks(asked, known),
        safe_rounds=rounds if rounds >= 0 else None,
        state=next((each.state for each in setbacks if each and each.state), None),
    )


def concluded(
    asked: ProveResult, known: Sequence[Knowledge], prover: Prover, certificate: FileName | None
) -> ProveResult:
    result = _with_remarks(evolve(asked, player=_player(known[0]) or asked.player), known)
    if refutations := [each.refutation for each in known if each.refutation]:
        return _refuted(result, min(refutations, key=lambda each: len(each.loss.game)), prover)
    if all(each.proofs for each in known):
        return _proved(result, known, prover, certificate)
    return _unknown(evolve(_so_far(asked, known), player=result.player), known, prover)


def _with_remarks(result: ProveResult, known: Sequence[Knowledge]) -> ProveResult:
    hints = (each.broken_hint for each in known)
    return evolve(
        result,
        state=next((hint.state for hint in hints if hint and hint.state), None),
        dead_rules=tuple(sorted(frozenset.intersection(*(each.dead_rules for each in known)))),
        notes=_once([*result.notes, *(note for each in known for note in each.notes)]),
    )


def _player(known: Knowledge) -> str | None:
    """A reply on many boards, or a family, may play first in some cases and second in others."""
    question = known.question
    if known.refutation:
        return known.refutation.question.seat.role
    return question.seat.role if question.has_a_seat else known.player


def _refuted(result: ProveResult, refutation: Refutation, prover: Prover) -> ProveResult:
    game = refutation.question.game
    names_the_opener = isinstance(result, RulesResult) and result.turns is None
    refuted = evolve(
        result.refuted_by(refutation.loss),
        board=refutation.question.start.board,
        first=Role(game.mover()) if names_the_opener else result.first,
        turns=game.turns,
        methods=(refutation.method,),
        is_shortest=refutation.is_shortest,
    )
    return prover.record(refuted, refutation.attempt)


def _proved(
    result: ProveResult, known: Sequence[Knowledge], prover: Prover, certificate: FileName | None
) -> ProveResult:
    """Each order of play shows its last proof: that on the file's invariant, if it holds."""
    question, proofs = known[0].question, [each.proofs[-1] for each in known]
    attempt = sum((proof.attempt for proof in proofs), Attempt())
    if known[0].proofs[0].pairing:
        proved = _certified(result, known[0].proofs, prover, certificate)
    elif not (proved := _by_obligations_or_play(result, proofs, attempt, prover)).ok:
        return proved
    elif question.wants_certificate:
        proved = _with_a_certificate(proved, known, prover, certificate)
    if not attempt.obligations and (prover.export or prover.cross_check):
        proved = proved.noting("This proof has no obligations to export or to cross-check.")
    invariants = [proof.invariant for proof in proofs if proof.invariant is not None]
    proved = evolve(
        proved,
        assumes=(*proved.assumes, *_assumed_of(question)),
        invariant=_once(text for each in invariants for text in each) if invariants else None,
        moves=_most_moves(known),
    )
    return evolve(proved, theorems=theorems_covering(proved, question))


def _certified(
    result: ProveResult, proofs: Sequence[Proof], prover: Prover, certificate: FileName | None
) -> ProveResult:
    """The checker's word settles it. Any other proof is listed beside that."""
    pairing, beside = proofs[0].pairing, proofs[-1]
    assert pairing is not None
    shown = [proof for proof in proofs if proof.pairing or proof.invariant]
    certified = evolve(
        result,
        verdict=Verdict.PROVED,
        evidence=certify(*pairing, certificate, prover.deadline),
        methods=tuple(proof.method for proof in shown),
    )
    # The checker's own words would spell out a whole table.
    is_named = isinstance(pairing.claim["strategy"], str)
    claim = f": {statement_of(pairing.claim)}" if is_named else " for the strategy's tables"
    note = f"The checker accepted a pairing certificate{claim}."
    return prover.record(certified.noting(note), beside.attempt)


def _with_a_certificate(
    proved: ProveResult, known: Sequence[Knowledge], prover: Prover, certificate: FileName | None
) -> ProveResult:
    """A file's strategy has one that the verified checker can follow."""
    from sudoku_verify.prover.certifying import StrategyProof, certify_strategy  # seldom needed

    question, strategy = known[0].question, known[0].question.subject
    if not isinstance(strategy, RuleStrategy | FormulaStrategy):
        return proved.noting("There is no pairing certificate, so none was written or checked.")
    proofs = []
    for each in known:
        # So that the bound which is reported is the one which is checked.
        proof = min(reversed(each.proofs), key=lambda proof: proof.moves or 0)
        proofs.append(StrategyProof(each.question.game, proof.invariant, proof.rounds, proof.moves))
    evidence = certify_strategy(
        strategy,
        question.start,
        proofs,
        certificate=certificate,
        verified=question.is_verified,
        deadline=prover.deadline,
    )
    return proved if evidence is None else evolve(proved, evidence=evidence, assumes=())


def _by_obligations_or_play(
    result: ProveResult, proofs: Sequence[Proof], attempt: Attempt, prover: Prover
) -> ProveResult:
    if attempt.obligations and not (result := prover.conclude(result, attempt)).ok:
        return result
    parts = [result.evidence, *(exhausted() for proof in proofs if proof.has_played)]
    return evolve(
        result,
        verdict=Verdict.PROVED,
        evidence=weakest(filter(None, parts)),
        methods=_once(proof.method for proof in proofs),
        assumes=_once(step for proof in proofs for step in proof.assumes),
    )


def _assumed_of(question: Question) -> tuple[str, ...]:
    subject = question.subject
    if isinstance(subject, PythonStrategy) and subject is not ROW_FILL_STRATEGY:
        return (_NO_STATE,)
    return (_NO_STATE_IN_A_REPLY,) if is_arbitrary_reply(subject) else ()


def _most_moves(known: Sequence[Knowledge]) -> int | None:
    """The tightest bound for each order of play, and the loosest of those."""
    bounds = [[proof.moves for proof in each.proofs if proof.moves is not None] for each in known]
    return max(map(min, bounds)) if all(bounds) else None


def _unknown(result: ProveResult, known: Sequence[Knowledge], prover: Prover) -> ProveResult:
    unsettled = next(each for each in known if not each.proofs)
    setback = unsettled.broken_hint or unsettled.setback
    attempt = setback.attempt if setback else Attempt()
    notes = (*result.notes, *_skipped(unsettled.question))
    result = evolve(result, reason=_why_unknown(unsettled), notes=_once(notes))
    return prover.record(result, attempt if result.state else attempt.without_witness())


def _why_unknown(known: Knowledge) -> str:
    if known.obstacle:
        return known.obstacle
    reason = known.no_proof or "no method settled it"
    if known.safe_boards:
        return f"{reason}, but no game is lost on the {known.safe_boards} smallest boards"
    return f"{reason}, and no lost game was found"


def _skipped(question: Question) -> Iterator[str]:
    """The methods that would apply, but for a need that the user could meet."""
    for plan in METHODS:
        need = plan.unmet(question)
        if need and need.words:
            yield f"Skipped: {plan.name}, which needs {need.words}."


def _once(items: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(items))
