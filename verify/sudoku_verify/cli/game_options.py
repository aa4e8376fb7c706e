"""The options that change the rules of play, for parameters named `turns` and `misere`."""

from typing import Annotated

from sudoku_verify.cli.signatures import Option

Turns = Annotated[
    str | None,
    Option("--turns", metavar="SIDE,SIDE,...", help="The order of turns, which repeats."),
]
Misere = Annotated[
    bool, Option("--misere", help="In the Sudoku game, the side with no legal move wins.")
]
