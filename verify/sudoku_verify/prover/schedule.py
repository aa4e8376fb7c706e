"""The one driver. Methods take turns, in rounds of work that double, so none starves another.

Work is counted and never timed, so a question gets the same answer at any load.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pkgutil import resolve_name

from attrs import define, evolve, frozen

from sudoku_verify.encoding.rule_files.states import Unencodable
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.prover.knowledge import Knowledge
from sudoku_verify.prover.question import Question
from sudoku_verify.runtime.work import OutOfWork, Work

_FIRST_ROUND = 40_000

Turn = Callable[[], None]
"""It returns once the method has nothing more to try. After `OutOfWork` it is called again."""
Begin = Callable[[Knowledge, Prover], Turn]
"""Sets up a method, whose turns add what they learn to the knowledge."""


def afresh(method: Callable[[Knowledge, Prover], None]) -> Begin:
    """For a method that keeps nothing between turns. The prover remembers its obligations."""
    return lambda known, prover: partial(method, known, prover)


@frozen
class Need:
    """With `words`, it is one that a user could meet, and an `unknown` names it."""

    is_met: Callable[[Question], bool]
    words: str | None = None


@frozen
class Plan:
    """How to run a method. Its `share` of each round is relative to the others'.

    `source` names its `Begin` in this package. That is loaded at its first turn, since most
    questions are settled in less time than it takes to load every method.
    """

    name: str
    source: str
    needs: tuple[Need, ...]
    share: Callable[[Knowledge], float] = lambda _: 1

    def begin(self, known: Knowledge, prover: Prover) -> Turn:
        begin: Begin = resolve_name(f"{__package__}.{self.source}")
        return begin(known, prover)

    def unmet(self, question: Question) -> Need | None:
        return next((need for need in self.needs if not need.is_met(question)), None)


@define(eq=False)
class _Task:
    """One method at one question. What a turn leaves or overdraws is carried to the next."""

    plan: Plan
    known: Knowledge
    prover: Prover
    turn: Turn | None = None
    is_done: bool = False

    def take_turn(self, units: float) -> float:
        """The work that it used."""
        account = self.prover.work
        account.left += units
        before = account.left
        with suppress(OutOfWork):
            self.prover.deadline.check()
            account.check()
            with suppress(Unencodable):
                self.turn = self.turn or self.plan.begin(self.known, self.prover)
                self.turn()
            self.is_done = True
        return before - account.left


def try_once(plan: Plan, known: Knowledge, prover: Prover, work: Work) -> None:
    """One turn, even at a question that is settled."""
    if not plan.unmet(known.question):
        _Task(plan, known, evolve(prover, work=Work(0))).take_turn(work.left)


class Schedule:
    """Works until one of the questions is refuted, or all are settled, or no method is left."""

    def __init__(self, plans: Iterable[Plan], known: Sequence[Knowledge], prover: Prover) -> None:
        self._known = known
        self._tasks = [
            _Task(plan, each, evolve(prover, work=Work(0)))
            for plan in plans
            for each in known
            if plan.unmet(each.question) is None
        ]
        self._turns = self._in_rounds()

    def run(self, work: Work) -> None:
        """Raises `OutOfWork` between two turns, and a further call goes on from there."""
        while self.is_open:
            work.check()
            task, units = next(self._turns)
            work.charge(task.take_turn(min(units, work.left)))

    def _in_rounds(self) -> Iterator[tuple[_Task, float]]:
        units = _FIRST_ROUND
        while True:
            for task in filter(self._is_waiting, self._tasks):
                yield task, units * task.plan.share(task.known)
            units *= 2

    def _is_waiting(self, task: _Task) -> bool:
        return task.known.is_open and not task.is_done

    @property
    def is_open(self) -> bool:
        is_refuted = any(each.refutation for each in self._known)
        return not is_refuted and any(map(self._is_waiting, self._tasks))
