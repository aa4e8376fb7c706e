"""`sudoku-verify infinite extend`, `play` and `prove`."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

import click

from sudoku_models import BadInput, Role
from sudoku_models.infinite.board import InfiniteBoard
from sudoku_verify.cli import console, options
from sudoku_verify.cli.output import reporting
from sudoku_verify.cli.signatures import Argument, Option, click_command
from sudoku_verify.evidence.result import Result

BoxRows = Annotated[
    str | None,
    Option("-n", metavar="N", help="Rows in a box: inf (the default), a number or a list."),
]
BoxColumns = Annotated[
    str | None,
    Option("-k", metavar="K", help="Columns in a box: inf (the default), a number or a list."),
]
Naturals = Annotated[
    bool, Option("--naturals", help="Infinite coordinates and labels run from 0 up.")
]
Window = Annotated[int, Option("--window", metavar="W", help="Draw the cells within W of 0.")]
_MOVES = "a JSON list of moves [band, row, stack, column, label]: a file, -, or the list itself."


@reporting
def extend(
    source: Annotated[str, Argument(metavar="INPUT", help=f"The start, as {_MOVES}")],
    radius: Annotated[
        int, Option("--radius", metavar="R", help="Meet every requirement within R of 0.")
    ] = 1,
    n: BoxRows = None,
    k: BoxColumns = None,
    naturals: Naturals = False,
    window: Window = 1,
    timeout: options.Timeout = None,
) -> Result:
    """Extend a finite position towards a solution."""
    from sudoku_verify.commands.infinite.play import infinite_extend

    start, board = _start_and_board(source, n, k, naturals)
    return infinite_extend(
        start, board, radius=radius, window=window, timeout=timeout, progress=console.progress
    )


@reporting
def play(
    spoiler: Annotated[
        str,
        Option(
            "--spoiler",
            metavar="NAME",
            help="random, attack, hoard, far, or your own FILE.py:FUNCTION or MODULE:FUNCTION.",
        ),
    ] = "random",
    rounds: Annotated[int, Option("--rounds", metavar="R", help="Turns for each player.")] = 200,
    first: Annotated[Role, Option("--first", help="Who moves first.")] = Role.SOLVER,
    moves_per_turn: Annotated[
        int, Option("--moves-per-turn", metavar="M", help="Ask Spoiler M times a turn.")
    ] = 1,
    source: Annotated[
        str | None, Option("--from", metavar="INPUT", help=f"The start, as {_MOVES}")
    ] = None,
    n: BoxRows = None,
    k: BoxColumns = None,
    naturals: Naturals = False,
    window: Window = 1,
    seed: options.Seed = 0,
    timeout: options.Timeout = None,
) -> Result:
    """Run Solver's strategy against a Spoiler."""
    from sudoku_verify.commands.infinite.play import infinite_play

    start, board = _start_and_board(source, n, k, naturals)
    with redirect_stdout(sys.stderr):  # a user's Spoiler may print, and stdout is for the result
        return infinite_play(
            start,
            board,
            spoiler=spoiler,
            rounds=rounds,
            first=first,
            moves_per_turn=moves_per_turn,
            window=window,
            seed=seed,
            timeout=timeout,
            progress=console.progress,
        )


@reporting
def prove(
    claim: Annotated[
        str | None,
        Argument(
            metavar="CLAIM",
            help="One claim, such as solver-countable. Left out: all that hold on the board.",
        ),
    ] = None,
    n: BoxRows = None,
    k: BoxColumns = None,
    naturals: Naturals = False,
    all_sizes: Annotated[
        bool, Option("--all-sizes", help="Every finite n at once, with k infinite.")
    ] = False,
    timeout: options.Timeout = None,
    export: options.Export = None,
    cross_check: options.CrossCheck = False,
    seed: options.Seed = 0,
) -> Result:
    """Prove the lemmas behind Solver's win, and the other claims."""
    from sudoku_verify.commands.infinite.prove import infinite_prove

    return infinite_prove(
        claim,
        _board(n, k, naturals),
        all_sizes=all_sizes,
        timeout=timeout,
        export=export,
        cross_check=cross_check,
        seed=seed,
    )


command = click.Group(
    "infinite",
    [click_command(each.__name__, each) for each in (extend, play, prove)],
    help="Play and prove on infinite boards.",
)


def _start_and_board(
    source: str | None, n: str | None, k: str | None, naturals: bool
) -> tuple[list[object], InfiniteBoard]:
    """A saved result brings its own board, unless an option describes another."""
    from sudoku_verify.reading.infinite_moves import read_infinite_moves

    board = _board(n, k, naturals)
    start, saved = ([], None) if source is None else read_infinite_moves(source)
    return start, saved if saved and (n, k, naturals) == (None, None, False) else board


def _board(n: str | None, k: str | None, naturals: bool) -> InfiniteBoard:
    return InfiniteBoard(_side("-n", n), _side("-k", k), naturals=naturals)


def _side(option: str, text: str | None) -> int | None:
    if text is None or text.lower() == "inf":
        return None
    try:
        return int(text)
    except ValueError:
        raise BadInput(f"{option} takes a whole number or inf, not {text!r}") from None
