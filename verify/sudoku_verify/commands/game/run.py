"""What one run of `game` is given, beside its question."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from attrs import frozen

from sudoku_verify.evidence.certificates import Claim, certify
from sudoku_verify.evidence.result import Evidence, Result
from sudoku_verify.evidence.run import settle_in_stages
from sudoku_verify.evidence.verifying import verifying_each
from sudoku_verify.runtime.deadline import Deadline, Progress
from sudoku_verify.runtime.files import FileName

R = TypeVar("R", bound=Result)


@frozen
class Run:
    deadline: Deadline
    certificate: FileName | None
    verified: bool
    seed: int
    progress: Progress

    @property
    def wants_certificate(self) -> bool:
        return self.verified or self.certificate is not None

    def certify(self, claim: Claim, evidence: Iterable[Any]) -> Evidence:
        return certify(claim, evidence, self.certificate, self.deadline)

    def settle(self, question: R, stages: Iterator[R]) -> R:
        checked = verifying_each(self.verified, stages, self.deadline, self.progress)
        return settle_in_stages(self.deadline, question, checked)
