"""From the questions to all that can be known about them."""

from collections.abc import Sequence
from contextlib import suppress

from sudoku_models import BadInput, Position
from sudoku_models.games import Ending
from sudoku_models.rule_play import MemoryOverflow
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.prover import methods
from sudoku_verify.prover.catalogue import is_arbitrary_reply
from sudoku_verify.prover.hidden_state import KeepsState
from sudoku_verify.prover.knowledge import Knowledge
from sudoku_verify.prover.live_play import play_live_if_stateful
from sudoku_verify.prover.question import Question
from sudoku_verify.prover.result import Method
from sudoku_verify.prover.schedule import Schedule, try_once
from sudoku_verify.prover.sizes import Sizes
from sudoku_verify.runtime.errors import OutOfTime, Stopped
from sudoku_verify.runtime.work import OutOfWork, Work

_USUAL_SECONDS = 60
"""A run with no time-out gives up after this many seconds' worth of work."""
_SECONDS_WITH_NO_PROOF_TO_FIND = 15
_SECONDS_FOR_THE_HINT = 5
_SECONDS_FOR_A_SECOND_OPINION = 0.3
_SECONDS_FOR_OBLIGATIONS_ASKED_FOR = 15
_SECONDS_FOR_DEAD_RULES = 1


def investigate(known: Sequence[Knowledge], prover: Prover) -> None:
    """There is one question for each order of play, and the strategy must win in them all."""
    try:
        for each in known:
            _look_for_obstacles(each, prover)
        schedule = Schedule(methods.METHODS, known, prover)
        with suppress(OutOfWork):
            schedule.run(_budget(known[0], prover))
        if schedule.is_open and not known[0].no_proof:
            known[0].notes.append("The work allowed is used up. With --timeout, it goes on.")
        with suppress(OutOfTime):  # what is known stands
            _follow_up(known, prover)
    except MemoryOverflow as error:
        raise Stopped(str(error)) from None
    except KeepsState as error:
        for each in known:
            each.forget(str(error))
    except BadInput as error:
        # The alarm of a time-out can ring inside the user's function, which is no fault in it.
        raise error.__cause__ if isinstance(error.__cause__, Stopped) else error  # noqa: B904


def _can_be_proved(known: Knowledge) -> bool:
    """Whether some method applies that does more than look for a lost game on small boards."""
    plans = (plan for plan in methods.METHODS if plan is not methods.SMALL_BOARDS)
    return any(not plan.unmet(known.question) for plan in plans)


def _no_method_for(question: Question) -> str:
    if not isinstance(question.where, Sizes):
        return "no method applies"
    is_named = question.game.ending is Ending.SOLVER_SPOILER
    whom = f"a {question.seat.role.title()}" if is_named else "such a strategy under these rules"
    return f"no method proves {whom} for all sizes"


def _budget(known: Knowledge, prover: Prover) -> Work:
    """A run that is given a time-out may use all of that time."""
    if prover.deadline.timeout is not None:
        return Work()
    return Work.worth(_SECONDS_WITH_NO_PROOF_TO_FIND if known.no_proof else _USUAL_SECONDS)


def _look_for_obstacles(known: Knowledge, prover: Prover) -> None:
    subject, where = known.question.subject, known.question.where
    if not _can_be_proved(known):
        known.no_proof = _no_method_for(known.question)
    if isinstance(where, Sizes) and not where.is_inhabited(prover):
        known.obstacle = "Z3 cannot tell whether any size meets the condition"
    if isinstance(where, Position) and is_arbitrary_reply(subject):
        play_live_if_stateful(known, subject, prover)


def _follow_up(known: Sequence[Knowledge], prover: Prover) -> None:
    for each in [each for each in known if each.refutation] or known:
        if not each.is_open and not any(proof.invariant for proof in each.proofs):
            try_once(methods.THE_HINT, each, prover, Work.worth(_SECONDS_FOR_THE_HINT))
        # Z3 gives a pairing a second opinion, and the obligations that a user may ask for.
        is_asked = prover.export is not None or prover.cross_check
        seconds = _SECONDS_FOR_OBLIGATIONS_ASKED_FOR if is_asked else _SECONDS_FOR_A_SECOND_OPINION
        for plan in (methods.REPLY_INDUCTION, methods.TWO_ROUNDS):
            if [proof.method for proof in each.proofs] == [Method.PAIRING]:
                try_once(plan, each, prover, Work.worth(seconds))

    used = set[int]().union(*(each.rules_used for each in known))
    for each in known:
        each.rules_used |= used
        if any(proof.has_played for proof in each.proofs):
            each.dead_rules = each.unused_rules
        elif each.unused_rules:
            try_once(methods.DEAD_RULES, each, prover, Work.worth(_SECONDS_FOR_DEAD_RULES))
