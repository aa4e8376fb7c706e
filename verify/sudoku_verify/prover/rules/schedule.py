"""Which method gets the time, and when. Cheap ones go first, and none may starve the others."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from sudoku_models import Role
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.prover.rules.inquiry import Inquiry
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import OutOfTime

USUAL_SECONDS = 60.0
"""A run with no time-out gives up after about this long."""

_FEW_MOVES = 48
"""As on 4x4 with four clues. With so few legal moves, playing every game is the sure way."""
_SECONDS_FOR_DEAD_RULES = 2.0
_SECONDS_FOR_A_LATE_INDUCTION = 5.0

Step = Callable[[Inquiry, Deadline], None]


def investigate(inquiries: Sequence[Inquiry], run: Deadline) -> None:
    """Work until one order of play is lost, or all are won, or the time is used up."""
    try_quickly(inquiries, run)
    for step, seconds in _steps(inquiries, run):
        if not _unsettled(inquiries):
            break
        _take(step, inquiries, run, seconds)
    # With the verdict known, the user still wants to hear about the invariant and the rules.
    for inquiry in [each for each in inquiries if each.lost] or inquiries:
        has_hint = isinstance(inquiry.strategy, RuleStrategy) and inquiry.strategy.invariant
        if has_hint and inquiry.induction is None:
            _spare(inquiry.induct, run, _SECONDS_FOR_A_LATE_INDUCTION)
    if frozenset.intersection(*(inquiry.unused_rules for inquiry in inquiries)):
        for inquiry in inquiries:
            _spare(inquiry.find_dead_rules, run, _SECONDS_FOR_DEAD_RULES / len(inquiries))


def try_quickly(inquiries: Sequence[Inquiry], run: Deadline) -> None:
    """A little play. It is counted in moves, so that easy cases end the same way on any machine."""
    board = inquiries[0].start.board
    work = max(400, 400_000 // (board.cell_count * board.side))
    seconds = min(USUAL_SECONDS, run.remaining) / 20
    for step in (Inquiry.play_every_game, Inquiry.play_hostile):
        _take(partial(step, work=work), inquiries, run, seconds)


def search(inquiries: Sequence[Inquiry], run: Deadline, seconds: float) -> None:
    """Look for a lost game alone, for about this long."""
    for step in (Inquiry.play_every_game, Inquiry.play_hostile, Inquiry.unroll):
        _take(step, inquiries, run, seconds / 3)


def passes(run: Deadline) -> Iterator[float]:
    """The seconds for each pass through the methods. A long time-out allows ever longer ones."""
    seconds = USUAL_SECONDS
    while run.remaining > 2 * seconds:
        yield seconds
        if run.timeout is None:
            return
        seconds *= 4
    yield run.remaining


def _steps(inquiries: Sequence[Inquiry], run: Deadline) -> Iterator[tuple[Step, float]]:
    """Each step has a share of what is left of its pass, so what one does not use goes on."""
    has_few_moves = inquiries[0].legal_moves <= _FEW_MOVES
    strategy = inquiries[0].strategy
    has_hard_step = strategy.role is Role.SPOILER and bool(getattr(strategy, "invariant", ()))
    for seconds in passes(run):
        this_pass = run.within(seconds)
        shares: list[tuple[Step, float]] = [
            (Inquiry.play_every_game, 0.9 * has_few_moves),
            (_induct_unless_failed, 0.9 if has_hard_step else 0.3),
            (Inquiry.play_hostile, 0.25),
            (Inquiry.play_every_game, 0.1),
            (Inquiry.unroll, 0.6),
            (Inquiry.play_every_game, 0.3),
            (Inquiry.play_hostile, 0.95),
        ]
        yield from ((step, share * this_pass.remaining) for step, share in shares if share)


def _induct_unless_failed(inquiry: Inquiry, deadline: Deadline) -> None:
    if inquiry.induction is None or not inquiry.induction.attempt.has_failed:
        inquiry.induct(deadline)


def _unsettled(inquiries: Sequence[Inquiry]) -> list[Inquiry]:
    is_lost = any(inquiry.lost for inquiry in inquiries)
    return [inquiry for inquiry in inquiries if inquiry.is_open and not is_lost]


def _take(step: Step, inquiries: Sequence[Inquiry], run: Deadline, seconds: float) -> None:
    budget, waiting = run.within(seconds), _unsettled(inquiries)
    for place, inquiry in enumerate(waiting):
        if _unsettled(inquiries):
            run.attempt(budget.remaining / (len(waiting) - place), partial(step, inquiry))


def _spare(step: Callable[[Deadline], None], run: Deadline, seconds: float) -> None:
    """A step that must leave time for the verdict to be written out and cross-checked."""
    with suppress(OutOfTime):
        step(run.within(min(seconds, run.remaining / 2)))
