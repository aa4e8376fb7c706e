"""The checker's word on one certificate."""

from sudoku_verify.commands.check.check import CheckResult
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.render.opening import Opening
from sudoku_verify.render.report import Fact, Report

_QUESTION = "Does the certificate in this file prove the claim that it makes?"
_ANSWERS = {
    Verdict.VALID: "Yes, so the claim is true.",
    Verdict.INVALID: "No. That does not make the claim false.",
}


def describe(result: CheckResult) -> Report:
    opening = Opening(answer=_ANSWERS.get(result.verdict), question=_QUESTION)
    if result.statement is None:
        return Report(result, result.reason or result.file, opening=opening)
    rejection = [Fact("Rejected", result.reason)] if result.reason else []
    blocks = [Fact("Claim", result.statement), *rejection]
    return Report(result, result.file, blocks, opening=opening, gist=result.statement)
