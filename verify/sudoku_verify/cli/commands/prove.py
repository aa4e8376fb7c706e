"""`sudoku-verify prove`."""

from typing import Annotated

from sudoku_models import Role
from sudoku_verify.cli import game_options, inputs, options
from sudoku_verify.cli.output import reporting
from sudoku_verify.cli.signatures import Argument, Option
from sudoku_verify.evidence.result import Result

_STRATEGY = (
    "mirror, complement, any-involution, disguised-mirror, higher-dimensions, row-fill,"
    " or a TOML file. By default, the mirror strategy that suits the board."
)


@reporting
def command(
    flags: inputs.ReadFlags,
    strategy: Annotated[str | None, Argument(metavar="STRATEGY", help=_STRATEGY)] = None,
    source: inputs.From = None,
    all_sizes: Annotated[bool, Option("--all-sizes", help="One proof for every n and k.")] = False,
    assume: Annotated[
        str | None,
        Option(metavar="CONDITION", help="With --all-sizes, a condition such as 'N % 2 == 0'."),
    ] = None,
    first: Annotated[
        Role | None, Option(help="For a Solver or a Spoiler, who moves first; either by default.")
    ] = None,
    turns: game_options.Turns = None,
    misere: game_options.Misere = False,
    within: Annotated[
        int | None,
        Option(metavar="MOVES", min=0, help="Spoiler must win in at most this many of his moves."),
    ] = None,
    certificate: options.Certificate = None,
    verified: options.Verified = False,
    export: options.Export = None,
    cross_check: options.CrossCheck = False,
    timeout: options.Timeout = None,
    seed: options.Seed = 0,
) -> Result:
    """Prove that a strategy wins, or show a game that it loses."""
    from sudoku_verify.commands.prove.prove import prove

    is_sized = (flags.n, flags.k, source) != (None,) * 3 or bool(flags.regions or flags.extra)
    start, how_read = flags.start(source)
    result = prove(
        strategy,
        start if is_sized else None,
        all_sizes=all_sizes,
        assume=assume,
        diagonals=flags.diagonals and not is_sized,
        dimensions=2 if is_sized else flags.dimensions,
        first=first,
        turns=turns,
        misere=misere,
        within=within,
        certificate=certificate,
        verified=verified,
        export=export,
        cross_check=cross_check,
        timeout=timeout,
        seed=seed,
    )
    return how_read.added_to(result)
