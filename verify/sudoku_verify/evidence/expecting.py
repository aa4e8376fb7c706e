"""How the evidence that a result has compares with what a ledger expects of it."""

from sudoku_verify.evidence.result import Evidence


def satisfies(found: Evidence | None, expected: object) -> bool:
    """`verified` stands in for any weaker proof. Nothing else stands in for another."""
    weaker = [e for e in Evidence if e.is_proof and not is_from_lean(e)]
    return found == expected or (found is Evidence.VERIFIED and expected in weaker)


def is_from_lean(evidence: Evidence | None) -> bool:
    return evidence in (Evidence.FORMAL, Evidence.VERIFIED)
