"""`sudoku-verify starter`."""

from enum import StrEnum
from typing import Annotated

from sudoku_verify.cli import console
from sudoku_verify.cli.signatures import Option
from sudoku_verify.cli.starters import STARTER, rule_starter


class Part(StrEnum):
    FIRST = "first"
    SECOND = "second"
    SOLVER = "solver"
    SPOILER = "spoiler"


def command(
    role: Annotated[
        Part | None, Option(help="Print a file of rules, which see the board, for this role.")
    ] = None,
) -> None:
    """Print a strategy file to start from."""
    console.show(STARTER if role is None else rule_starter(role))
