"""Induction over the rounds of a game, on the user's invariant or on one that is found.

To find one, start from many guesses, and drop each that the others do not keep true, until all
that are left keep each other. That is the Houdini algorithm of Flanagan and Leino.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from attrs import evolve

from sudoku_models import Position, Role
from sudoku_models.expressions import Expression
from sudoku_models.rule_play import holds
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.encoding.finite import link
from sudoku_verify.encoding.rule_files.states import Unencodable
from sudoku_verify.evidence.obligations import Attempt, Prover
from sudoku_verify.prover.induction import BY_INDUCTION
from sudoku_verify.prover.linking import link_obligations
from sudoku_verify.prover.rules.findings import Induction, Question
from sudoku_verify.prover.rules.symbolic import rounds
from sudoku_verify.prover.rules.symbolic.candidates import candidates, parse
from sudoku_verify.prover.rules.symbolic.forms import (
    for_all_sizes,
    forms_for,
    lemmas_of,
    up_to_renaming,
)
from sudoku_verify.prover.rules.symbolic.samples import Sample, samples
from sudoku_verify.prover.rules.symbolic.steps import Checked, Invariant, Steps
from sudoku_verify.prover.sizes import Sizes
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.runtime.threads import using_z3

MAX_CELLS_SAMPLED = 64 * 64
SIZES_SAMPLED = 8
_FEW_ENTRIES = (1, 3, 7, 15)
_SECONDS_TO_SIMPLIFY = 1.0


@using_z3()
def induct(question: Question, prover: Prover, may_search: bool = True) -> Induction:
    """On the user's invariant and, unless that serves or it `may_search` not, on one found."""
    strategy, start = question.strategy, question.start
    example = next(samples(question, prover), None)
    forms = [*up_to_renaming(question, prover.deadline), *forms_for(question, prover.deadline)]
    lemmas = lemmas_of(question, prover)
    steps = Steps(strategy, question.opens, forms, lemmas, prover, example)
    given = _proof(steps, strategy.invariant, start) if strategy.invariant else None
    if given and not (given.holds or may_search):
        return given
    try:
        result = given if given and given.holds else _search(steps, [question], prover, start)
    except OutOfTime:
        if given is None:
            raise
        return given
    if result.holds and strategy.role is Role.SPOILER:
        result = _with_bound(result, steps, question)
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
    broken = next(
        filter(None, (induct(q, prover, may_search=False).broken for q in small if wanted)), None
    )
    return evolve(result if result.holds else tried[0], broken=broken)


def _proof(steps: Steps, invariant: Invariant, start: Position | None) -> Induction:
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
            return _unproved(_plainest(checked, steps, start), attempt, texts, start)
    assumes = (BY_INDUCTION, *rounds.assumed(steps.strategy), *steps.assumes)
    return Induction(holds=True, attempt=attempt, invariant=texts, assumes=assumes)


def _unproved(
    checked: Checked, attempt: Attempt, texts: tuple[str, ...], start: Position | None
) -> Induction:
    how = "does not go through" if attempt.has_failed else "is not settled by Z3"
    return Induction(
        holds=False,
        attempt=attempt,
        invariant=texts,
        broken=checked.broken(start.board) if start else None,
        reason=f"the induction {how}",
    )


def _plainest(checked: Checked, steps: Steps, start: Position | None) -> Checked:
    """Left to itself Z3 fills half of the board, so ask for a state with few entries."""
    if start and checked.within and checked.attempt.has_failed:
        with suppress(OutOfTime, Unencodable):
            for entries in _FEW_ENTRIES:
                few = parse(f"filled <= {len(start.moves) + entries}", steps.strategy)
                if (plainer := checked.within(few, _SECONDS_TO_SIMPLIFY)).attempt.has_failed:
                    return evolve(plainer, claim=checked.claim)
    return checked


def _search(
    steps: Steps, questions: Sequence[Question], prover: Prover, start: Position | None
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
            return _proof(steps, _pruned(steps, kept), start)
    # Fewer formulas would make the reply no safer.
    return _unproved(
        _plainest(safe, steps, start), safe.attempt, tuple(guess.text for guess in kept), start
    )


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


def _with_bound(proof: Induction, steps: Steps, question: Question) -> Induction:
    """Spoiler makes every other move, and never the last. His invariant may bound `filled` too."""
    clues, opens = len(question.start.moves), question.opens
    most = (question.start.board.cell_count - clues - 1 + opens) // 2
    invariant = [parse(text, question.strategy) for text in proof.invariant]
    too_few, bound = 0, Attempt()
    while most > too_few + 1 and any("filled" in text for text in proof.invariant):
        moves = (too_few + most) // 2
        limit = parse(f"filled < {clues + 2 * moves - opens}", question.strategy)
        says = f"the game goes on only while he has made fewer than {moves} moves"
        try:
            attempt = steps.implies(invariant, limit, "moves", says).attempt
        except OutOfTime:
            break  # the proof stands, with a looser bound
        if attempt.holds:
            most, bound = moves, attempt
        else:
            too_few = moves
    return evolve(proof, moves=most, attempt=proof.attempt + bound)
