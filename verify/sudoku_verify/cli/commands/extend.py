"""`sudoku-verify extend`."""

from collections.abc import Iterator
from typing import Annotated

from attrs import evolve

from sudoku_models import BadInput
from sudoku_verify.cli import console, inputs, options
from sudoku_verify.cli.output import reporting
from sudoku_verify.cli.signatures import Option
from sudoku_verify.commands.extend.options import COUNT_LIMIT, SHRINK_SECONDS
from sudoku_verify.evidence.result import Result
from sudoku_verify.search.extension.engine import Engine

Unique = Annotated[bool, Option("--unique", help="Require that there is one solution only.")]
Minimal = Annotated[bool, Option("--minimal", help="Require that no clue is spare.")]
Count = Annotated[bool, Option("--count", help="Count the solutions.")]
Repair = Annotated[
    bool, Option("--repair", help="Find the fewest clues to remove, the suspects and every clash.")
]
Moves = Annotated[bool, Option("--moves", help="Sort the legal moves: safe, forced or fatal.")]
CountLimit = Annotated[
    int | None,
    Option("--count-limit", metavar="M", help=f"Count, up to M; {COUNT_LIMIT:,} by default."),
]
Shrink = Annotated[
    float,
    Option("--shrink", metavar="SECONDS", help="Work for shrinking a core, as rough seconds."),
]
Solver = Annotated[Engine, Option("--engine", help="The solver for what deduction leaves open.")]


@reporting
def command(
    flags: inputs.ReadFlags,
    source: inputs.Input = None,
    unique: Unique = False,
    minimal: Minimal = False,
    count: Count = False,
    count_limit: CountLimit = None,
    repair: Repair = False,
    moves: Moves = False,
    shrink: Shrink = SHRINK_SECONDS,
    engine: Solver = Engine.CADICAL,
    jobs: options.Jobs = None,
    certificate: options.Certificate = None,
    verified: options.Verified = False,
    export: options.Export = None,
    timeout: options.Timeout = None,
    seed: options.Seed = 0,
) -> Iterator[Result]:
    """Complete each position, or show why it has no completion.

    With --regions and no INPUT, decide each layout in that file. --timeout is for each position.
    """
    from sudoku_verify.commands.extend.batch import extend_all
    from sudoku_verify.reading.positions import read_positions

    if source is not None:
        entries = read_positions(source, flags.options())
    elif not flags.regions:
        raise BadInput("give INPUT (a file, - or a position such as 'r1c2=3'), or --regions FILE")
    elif evolve(flags, regions=None, diagonals=False, extra=None) != inputs.ReadFlags():
        raise BadInput(
            "a file of layouts gives its own boards: only --diagonals and --extra can change them"
        )
    else:
        layouts = evolve(flags, regions=None, format="regions")
        entries = read_positions(flags.regions[0], layouts.options())
    return extend_all(
        entries,
        unique=unique,
        minimal=minimal,
        count=count or count_limit is not None,
        count_limit=COUNT_LIMIT if count_limit is None else count_limit,
        repair=repair,
        moves=moves,
        shrink=shrink,
        engine=engine,
        jobs=jobs,
        certificate=certificate,
        export=export,
        timeout=timeout,
        seed=seed,
        verified=verified,
        progress=console.progress,
    )
