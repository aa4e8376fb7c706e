"""The evidence for an answer that no checker, solver or proof assistant vouches for."""

from sudoku_verify.evidence.result import Evidence
from sudoku_verify.runtime.errors import Disagreement


def replayed(finding: object) -> Evidence:
    """`finding` is what the model made of a witness, such as a `Loss` or a clash."""
    if not finding:
        raise Disagreement("the model does not confirm the witness")
    return Evidence.REPLAYED


def exhausted() -> Evidence:
    """For a search that ran to its end. One that is cut short raises `Stopped` before this."""
    return Evidence.EXHAUSTIVE


def sampled() -> Evidence:
    """For examples that were tried, which prove nothing."""
    return Evidence.TESTED
