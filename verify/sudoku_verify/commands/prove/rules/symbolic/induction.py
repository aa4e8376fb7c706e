"""Induction over the rounds of a game, on the user's invariant or on one that is found.

To find one, start from many guesses, and drop each that the others do not keep true, until all
that are left keep each other. That is the Houdini algorithm of Flanagan and Leino.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from attrs import evolve

from sudoku_models import Board, Position, Role
from sudoku_models.expressions import Expression
from sudoku_models.rule_play import holds
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.commands.prove.induction import BY_INDUCTION
from sudoku_verify.commands.prove.linking import link_obligations
from sudoku_verify.commands.prove.rules.findings import Induction, Question
from sudoku_verify.commands.prove.rules.symbolic import rounds
from sudoku_verify.commands.prove.rules.symbolic.candidates import candidates
from sudoku_verify.commands.prove.rules.symbolic.forms import for_all_sizes, forms_for, lemmas_of
from sudoku_verify.commands.prove.rules.symbolic.samples import Sample, samples
from sudoku_verify.commands.prove.rules.symbolic.steps import Checked, Invariant, Steps
from sudoku_verify.commands.prove.sizes import Sizes
from sudoku_verify.encoding.finite import link
from sudoku_verify.evidence.obligations import Attempt, Prover
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.runtime.threads import using_z3

MAX_CELLS_SAMPLED = 64 * 64
SIZES_SAMPLED = 8


@using_z3()
def induct(question: Question, prover: Prover) -> Induction:
    strategy, board = question.strategy, question.start.board
    example = next(samples(question, prover), None)
    forms, lemmas = forms_for(question, prover.deadline), lemmas_of(question, prover)
    steps = Steps(strategy, question.opens, forms, lemmas, prover, example)
    given = _proof(steps, strategy.invariant, board) if strategy.invariant else None
    try:
        result = given if given and given.holds else _search(steps, [question], prover, board)
    except OutOfTime:
        if given is None:
            raise
        return given
    if result.holds and strategy.role is Role.SPOILER:
        result = evolve(result, moves=_most_moves(steps, result, question))
    if given is None or given.holds:
        return result
    return evolve(result, broken=given.broken) if result.holds else given


@using_z3()
def induct_for(sizes: Sizes, strategy: RuleStrategy, opens: bool, prover: Prover) -> Induction:
    """For every size at once, from the empty board."""
    boards = list(islice(sizes.smallest(), SIZES_SAMPLED))
    if isinstance(strategy.role, Role) or not boards:
        reason = "an induction for all sizes takes the role first or second, and a size to try"
        return Induction(holds=False, reason=reason)
    questions = [Question(strategy, Position(board), opens) for board in boards]
    # On the board of side 1 there may be no round at all.
    typical = next((each for each in questions if each.start.board.side > 1), questions[0])
    example = next(samples(typical, prover), None)

    def proofs() -> Iterator[Induction]:
        # Few lemmas make a short proof, so the rest come in only once the first falls short.
        for lemmas in (link.LEMMAS[:1], link.LEMMAS):
            forms = for_all_sizes(sizes, strategy, lemmas, typical.start.board)
            linked = prover.attempt(link_obligations(lemmas))
            steps = Steps(strategy, opens, forms, linked, prover, example)
            if strategy.invariant:
                yield _proof(steps, strategy.invariant, None)
            yield _search(steps, questions, prover, None)

    tried = []
    for result in proofs():
        tried.append(result)
        if result.holds:
            break
    if tried[0].holds:
        return tried[0]
    # A state of no particular size cannot be drawn, so look for one on a small board.
    small = (each for each in questions if each.start.board.side <= 6)
    wanted = strategy.invariant or not result.holds
    broken = next(filter(None, (induct(q, prover).broken for q in small if wanted)), None)
    return evolve(result if result.holds else tried[0], broken=broken)


def _proof(steps: Steps, invariant: Invariant, board: Board | None) -> Induction:
    def obligations() -> Iterator[Checked]:
        names = [f"-{i}" if len(invariant) > 1 else "" for i in range(1, len(invariant) + 1)]
        yield steps.start_is_safe()
        yield from map(steps.begins, invariant, names)
        yield steps.is_safe(invariant)
        yield from (steps.returns(invariant, *each) for each in zip(invariant, names, strict=True))

    attempt, texts = steps.lemmas, tuple(formula.text for formula in invariant)
    for checked in obligations():
        attempt += checked.attempt
        if not attempt.holds:
            return _unproved(checked, attempt, texts, board)
    assumes = (BY_INDUCTION, *rounds.assumed(steps.strategy))
    return Induction(holds=True, attempt=attempt, invariant=texts, assumes=assumes)


def _unproved(
    checked: Checked, attempt: Attempt, texts: tuple[str, ...], board: Board | None
) -> Induction:
    how = "does not go through" if attempt.has_failed else "is not settled by Z3"
    return Induction(
        holds=False,
        attempt=attempt,
        invariant=texts,
        broken=checked.broken(board) if board else None,
        reason=f"the induction {how}",
    )


def _search(
    steps: Steps, questions: Sequence[Question], prover: Prover, board: Board | None
) -> Induction:
    """Houdini. Random games rule out most of the guesses, far faster than Z3 would."""
    kept = candidates(steps.strategy)
    for question in questions:
        if question.start.board.cell_count <= MAX_CELLS_SAMPLED:
            for sample in samples(question, prover):
                kept = [guess for guess in kept if _is_true(guess, sample, prover)]
    kept = [guess for guess in kept if steps.begins(guess, "").attempt.holds]
    while (safe := steps.is_safe(kept)).attempt.holds:
        before = len(kept)
        for guess in list(kept):
            if not steps.returns(kept, guess, "").attempt.holds:
                kept.remove(guess)
        if len(kept) == before:
            return _proof(steps, _pruned(steps, kept), board)
    # Fewer formulas would make the reply no safer.
    return _unproved(safe, safe.attempt, tuple(guess.text for guess in kept), board)


def _pruned(steps: Steps, invariant: Invariant) -> Invariant:
    """Without the formulas that the proof plainly does not need, the longest first."""
    if isinstance(steps.strategy.role, Role):
        return invariant  # no proof is plain there
    for formula in sorted(invariant, key=lambda each: -len(each.text)):
        rest = [each for each in invariant if each is not formula]
        if steps.is_plainly_enough(rest):
            invariant = rest
    return invariant


def _is_true(guess: Expression, sample: Sample, prover: Prover) -> bool:
    prover.deadline.check()
    return holds(guess, sample.position, sample.last, sample.memory)


def _most_moves(steps: Steps, proof: Induction, question: Question) -> int:
    """He makes at most every other move, and never the last."""
    empty = question.start.board.cell_count - len(question.start.moves)
    return (empty - 1 + question.opens) // 2
