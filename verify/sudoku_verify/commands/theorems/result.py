"""What `theorems` returns for each theorem."""

from attrs import frozen

from sudoku_verify.evidence.result import Result


@frozen(kw_only=True)
class TheoremResult(Result):
    """`proved`, or `unknown` with a `reason`.

    `statement` is in words, and `lean` is the statement as Lean prints it.
    One run of Lean checks all the theorems that were asked for, and `seconds` is its time.
    """

    command = "theorems"

    id: str
    statement: str
    lean: str | None = None
    axioms: tuple[str, ...] = ()
    lean_version: str | None = None
