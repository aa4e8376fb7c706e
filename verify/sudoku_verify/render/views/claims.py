"""One row of a ledger."""

from sudoku_verify.commands.claims.result import ClaimResult
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.render.report import Fact, Report, Tone, tone_of

# A row states what its run shows, so any other verdict, "unextendable" say, bears the row out.
_TONES = {Verdict.REFUTED: Tone.NO, Verdict.UNKNOWN: Tone.UNKNOWN, Verdict.OPEN: Tone.OPEN}


def describe(result: ClaimResult) -> Report:
    is_open = result.verdict is Verdict.OPEN
    lines = {
        "NOT AS EXPECTED": None if result.as_expected else result.reason,
        "Claim": result.statement,
        "Not run": result.not_run,
        "Open": "nothing was run, and nothing is proved." if is_open else None,
        "Correction": result.correction,
        "Scope": result.scope,
        "Credit": result.credit,
        "Run": result.run,
        "Lean theorem": result.theorem,
        "Not checked by Lean here": result.theorem_not_run,
        "Not verified": result.not_verified,
    }
    tone = Tone.SKIPPED if result.not_run else _TONES.get(result.verdict, Tone.YES)
    return Report(
        result,
        result.id,
        (Fact(heading, text) for heading, text in lines.items() if text),
        tone=tone_of(result, tone) if result.as_expected else Tone.FAILED,
        verdict="not run" if result.not_run else result.verdict,
        topic=result.topic or "Claims",
        gist=result.statement,
    )
