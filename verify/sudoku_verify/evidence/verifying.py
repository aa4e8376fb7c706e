"""Show certificates to the checker that is proved sound: the only route to `verified`."""

import json
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar, copy_context
from typing import Any, TypeVar

from sudoku_check import Malformed, Outcome, check_claim
from sudoku_check.certificate import FORMAT
from sudoku_verify.evidence.audit import audited_checker
from sudoku_verify.evidence.result import Evidence
from sudoku_verify.runtime.deadline import NEVER, Deadline, Progress, silent
from sudoku_verify.runtime.errors import Disagreement, Stopped
from sudoku_verify.solvers.lean_checker import Answer, LeanChecker

T = TypeVar("T")

KINDS_FOR_LEAN_ALONE = ("strategy",)
"""`sudoku_check` cannot follow these."""

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_in_use: ContextVar[LeanChecker | None] = ContextVar("checker", default=None)


def is_for_lean_alone(claim: Any) -> bool:
    return isinstance(claim, dict) and claim.get("kind") in KINDS_FOR_LEAN_ALONE


def checker_in_use() -> LeanChecker | None:
    return _in_use.get()


def is_verifying() -> bool:
    """A worker or a thread does not inherit this. Pass it on, to a `verifying` of its own."""
    return checker_in_use() is not None


@contextmanager
def verifying(
    is_on: bool, deadline: Deadline = NEVER, progress: Progress = silent
) -> Iterator[None]:
    """Within the block, every certificate goes to both checkers. Without Lean, raises `Stopped`."""
    if not is_on or is_verifying():
        yield
        return
    with closing(LeanChecker(audited_checker(deadline, progress))) as checker:
        token = _in_use.set(checker)
        try:
            yield
        finally:
            _in_use.reset(token)


def verifying_each(
    is_on: bool, items: Iterable[T], deadline: Deadline = NEVER, progress: Progress = silent
) -> Iterator[T]:
    """`verifying`, for lazy work. A block in a generator would hold for its consumer as well."""
    if not is_on or is_verifying():
        yield from items
        return
    with closing(LeanChecker(audited_checker(deadline, progress))) as checker:
        context, work = copy_context(), iter(items)
        context.run(_in_use.set, checker)
        while True:
            try:
                item = context.run(next, work)
            except StopIteration:
                return
            yield item


def judge_by_both(
    checker: LeanChecker, claim: Any, evidence: Iterable[Any], deadline: Deadline
) -> tuple[Outcome, Evidence | None]:
    """Their common verdict, with the claim in Lean's words. Raises `Malformed` if both say so."""
    try:
        plain, answer = _ask_both(checker, claim, evidence, deadline)
    except BaseException:
        checker.close()
        raise
    if answer.verdict == "unknown":
        raise Stopped(answer.reason)
    if plain is not None and plain.verdict != answer.verdict:
        raise Disagreement(f"sudoku_check says {_said(plain)}, but Lean's checker {_said(answer)}")
    reason = (plain or answer).reason
    if answer.verdict == "malformed":
        raise Malformed(reason)
    if answer.verdict == "valid":
        return Outcome(claim, answer.statement), Evidence.VERIFIED
    return Outcome(claim, answer.statement, reason), None


def _ask_both(
    checker: LeanChecker, claim: Any, evidence: Iterable[Any], deadline: Deadline
) -> tuple[Answer | None, Answer]:
    faults: list[Malformed] = []

    def sent() -> Iterator[Any]:
        try:
            for line in evidence:
                checker.send(encode(line))
                yield line
        except Malformed as fault:  # of the file, and so no verdict of either checker
            faults.append(fault)

    checker.send(encode({"format": FORMAT, "claim": claim}))
    lines = sent()
    plain = None if is_for_lean_alone(claim) else _plain_answer(claim, lines)
    deque(lines, maxlen=0)  # Lean sees all of it, wherever the other stopped
    if faults:
        raise faults[0]
    return plain, checker.answer(deadline)


def _plain_answer(claim: Any, evidence: Iterable[Any]) -> Answer:
    try:
        outcome = check_claim(claim, evidence)
    except Malformed as error:
        return Answer("malformed", "", str(error))
    return Answer("valid" if outcome.valid else "invalid", outcome.statement, outcome.reason or "")


def _said(answer: Answer) -> str:
    return f"{answer.verdict} ({answer.reason})" if answer.reason else answer.verdict
