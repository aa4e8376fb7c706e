"""The checker's word on one certificate."""

from sudoku_verify.commands.check.check import CheckResult
from sudoku_verify.render.report import Report, Text


def describe(result: CheckResult) -> Report:
    if result.statement is None:
        return Report(result, result.reason or result.file)
    rejection = [Text(f"Rejected: {result.reason}")] if result.reason else []
    return Report(result, result.file, [Text(f"Claim: {result.statement}"), *rejection])
