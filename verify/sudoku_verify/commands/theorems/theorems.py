"""Build the Lean sources, and audit each theorem."""

from sudoku_verify.arguments import require_type
from sudoku_verify.commands.theorems.result import TheoremResult
from sudoku_verify.commands.theorems.statements import Statement, read_statements
from sudoku_verify.evidence.audit import Audit, audit
from sudoku_verify.evidence.result import Result, Verdict
from sudoku_verify.evidence.run import settle
from sudoku_verify.runtime.deadline import Deadline, Progress, silent
from sudoku_verify.solvers.lean import SOURCES, cached_project


def theorems(
    *ids: str, timeout: float | None = None, progress: Progress = silent
) -> tuple[TheoremResult, ...]:
    """One result for each theorem that these ids or globs name, or else for all.

    Without Lean each is `unknown`, and its reason says how to get Lean.
    """
    for id_ in ids:
        require_type("each id", id_, str)
    deadline, statements = Deadline(timeout), read_statements(SOURCES, ids)
    modules = sorted({module for statement in statements for module in statement.modules})
    audits: list[Audit] = []
    version = None

    def answer() -> Result:
        nonlocal version
        with cached_project(SOURCES, deadline, progress) as project:
            version = project.version()
            audits.extend(audit(project, modules, [statement.name for statement in statements]))
        return unsettled

    unsettled = Result(verdict=Verdict.UNKNOWN)
    run = settle(deadline, answer, unsettled)
    found = audits or [Audit(None, (), run.reason)] * len(statements)
    pairs = zip(statements, found, strict=True)
    return tuple(_result(*pair, run.seconds, version) for pair in pairs)


def _result(
    statement: Statement, found: Audit, seconds: float, version: str | None
) -> TheoremResult:
    return TheoremResult(
        verdict=Verdict.PROVED if found.evidence else Verdict.UNKNOWN,
        evidence=found.evidence,
        seconds=seconds,
        reason=found.objection,
        id=statement.id,
        statement=statement.words,
        lean=found.printed,
        axioms=found.axioms,
        lean_version=version,
    )
