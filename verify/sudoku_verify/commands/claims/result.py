"""What `claims` returns for each row."""

from typing import Any

from attrs import field, frozen

from sudoku_verify.evidence.result import ExitCode, Result, Verdict


@frozen(kw_only=True)
class ClaimResult(Result):
    """The verdict that a row's command gave. Where that is not `as_expected`, `reason` says how.

    `result` is the command's own JSON: of a batch, the first object that was not as expected.
    `not_run` says why a row was skipped. `theorem_not_run` says why Lean did not check the row's
    `theorem`, so that the evidence is only its command's. `not_verified` says why a row that was
    to be verified has weaker evidence.
    """

    command = "claims"

    id: str
    statement: str
    run: str | None
    expected: Verdict
    as_expected: bool
    scope: str | None = None
    credit: str | None = None
    correction: str | None = None
    result: dict[str, Any] | None = field(default=None, hash=False)
    topic: str | None = None
    theorem: str | None = None
    not_run: str | None = None
    theorem_not_run: str | None = None
    not_verified: str | None = None

    @property
    def exit_code(self) -> ExitCode:
        if self.as_expected:
            return ExitCode.YES
        return ExitCode.NO if super().exit_code is ExitCode.YES else super().exit_code
