"""One row of a ledger."""

from sudoku_verify.commands.claims.result import ClaimResult
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.render.report import Report, Text


def describe(result: ClaimResult) -> Report:
    is_open = result.verdict is Verdict.OPEN
    lines = {
        "NOT AS EXPECTED": result.reason,
        "Claim": result.statement,
        "Open": "nothing was run, and nothing is proved." if is_open else None,
        "Correction": result.correction,
        "Scope": result.scope,
        "Credit": result.credit,
        "Run": result.run,
    }
    return Report(result, result.id, (Text(f"{k}: {text}") for k, text in lines.items() if text))
