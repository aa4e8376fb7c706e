"""What `fuzz` returns."""

from attrs import frozen

from sudoku_verify.evidence.result import Result


@frozen
class PropertyOutcome:
    """A case that misses the premise shows little, so both counts are given."""

    name: str
    premise: str
    cases: int
    met_premise: int
    failure: str | None = None


@frozen(kw_only=True)
class FuzzResult(Result):
    """`agree`, which is only `tested`, or `disagree`, which is a fault in this tool."""

    command = "fuzz"

    seed: int
    properties: tuple[PropertyOutcome, ...]
