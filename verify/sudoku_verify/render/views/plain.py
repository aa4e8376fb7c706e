"""A result with nothing to show but its reason."""

from sudoku_verify.evidence.result import Result
from sudoku_verify.render.report import Report


def describe(result: Result) -> Report:
    return Report(result, result.reason or "no answer")
