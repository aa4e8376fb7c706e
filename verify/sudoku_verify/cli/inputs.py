"""The flags that choose the board and say how to read input. Each set is one object."""

import os
from typing import Annotated, Any

from attrs import evolve, frozen

from sudoku_models import BadInput, Board, Position
from sudoku_models.board import Groups, Regions
from sudoku_models.variants import VARIANTS
from sudoku_verify.cli.signatures import Argument, Option
from sudoku_verify.evidence.result import Result
from sudoku_verify.reading.boards import asked_board
from sudoku_verify.reading.values import FORMATS, ReadOptions

_SOURCE = "A file, - for standard input, or the position itself."
_EXTRA = f"More groups in which no label repeats: {', '.join(VARIANTS)} or a JSON file. Repeatable."

Input = Annotated[str | None, Argument(metavar="INPUT", help=_SOURCE)]
From = Annotated[str | None, Option("--from", metavar="INPUT", help=f"Start there. {_SOURCE}")]
BoxRows = Annotated[
    int | None,
    Option("-n", metavar="N", help="Rows in a box. For 9x9 that is 3, the default."),
]
BoxColumns = Annotated[
    int | None,
    Option("-k", metavar="K", help="Columns in a box; n by default. The side is n times k."),
]
Diagonals = Annotated[bool, Option("--diagonals", help="Both long diagonals are units too.")]
RegionMaps = Annotated[
    list[str] | None,
    Option("--regions", metavar="FILE", help="A jigsaw region map, to replace the boxes."),
]
Dimensions = Annotated[
    int,
    Option("--dimensions", metavar="D", help="A board of side n^D in D dimensions."),
]
Extra = Annotated[list[str] | None, Option("--extra", metavar="NAME|FILE", help=_EXTRA)]
Format = Annotated[
    str | None,
    Option("--format", metavar="NAME", help=f"One of {', '.join(FORMATS)}; detected by default."),
]
Alphabet = Annotated[
    str | None,
    Option("--alphabet", metavar="SYMBOLS", help="The labels in order, such as 1-9A-G or 0-9A-F."),
]
State = Annotated[bool, Option("--state", help="Read a saved game with the player's digits.")]
Plain = Annotated[
    bool, Option("--plain", help="Leave out the rules that the input states, such as cages.")
]


@frozen
class HowRead:
    """What a result should say of the way in which its start was read."""

    notes: tuple[str, ...] = ()
    symbols: tuple[str, ...] | None = None

    def added_to(self, result: Any) -> Result:
        told: Result = evolve(result, notes=self.notes + result.notes, symbols=self.symbols)
        return told


@frozen(kw_only=True)
class BoardFlags:
    """The flags that choose a board, as they were typed."""

    n: BoxRows = None
    k: BoxColumns = None
    diagonals: Diagonals = False
    regions: RegionMaps = None
    dimensions: Dimensions = 2
    extra: Extra = None

    def __attrs_post_init__(self) -> None:
        if len(self.regions or ()) > 1:
            raise BadInput(
                "--regions is given twice, but a board has one region map;"
                " give further regions as groups, with --extra FILE"
            )

    def files(self) -> list[str]:
        """What these flags may name, and no output may replace."""
        return [*(self.regions or ()), *(self.extra or ())]

    def options(self) -> ReadOptions:
        extra = self.extra or ()
        files = {name: _groups(name) for name in extra if name not in VARIANTS}
        return ReadOptions(
            n=self.n,
            k=self.k,
            diagonals=self.diagonals,
            regions=_region_map(*self.regions) if self.regions else None,
            dimensions=None if self.dimensions == 2 else self.dimensions,  # 2 is the default too
            groups=[group for groups in files.values() for group in groups],
            group_names=[f"{f}, group {i + 1}" for f in files for i in range(len(files[f]))],
            variants=tuple(name for name in extra if name in VARIANTS),
        )

    def board(self) -> Board:
        return asked_board(self.options())


@frozen(kw_only=True)
class ReadFlags(BoardFlags):
    """Those, and the flags that say how to read a position."""

    format: Format = None
    alphabet: Alphabet = None
    state: State = False
    plain: Plain = False

    def options(self) -> ReadOptions:
        asked = super().options()
        return evolve(
            asked, format=self.format, alphabet=self.alphabet, state=self.state, plain=self.plain
        )

    def start(self, source: str | None) -> tuple[Board | Position, HowRead]:
        """The position that --from gives and how it was read, or else the board."""
        if source is not None:
            from sudoku_verify.reading.positions import read_position

            reading = read_position(source, self.options())
            if reading.notes and (clash := reading.position.clash()):
                # The command would refuse it too, but the notes may say why it is illegal.
                raise BadInput(" ".join([f"the start is illegal: {clash}.", *reading.notes]))
            return reading.position, HowRead((reading.how, *reading.notes), reading.symbols)
        if self.format or self.alphabet or self.state or self.plain:
            raise BadInput(
                "--format, --alphabet, --state and --plain say how to read --from, which is missing"
            )
        return self.board(), HowRead()


def _groups(name: str) -> Groups:
    from sudoku_verify.reading.groups import read_groups

    if not os.path.exists(name):  # noqa: PTH110 (pathlib raises for a name that is too long)
        known = ", ".join(VARIANTS)
        raise BadInput(f"--extra: {name!r:.60} is neither a file nor one of {known}")
    return read_groups(name)


def _region_map(source: str) -> Regions | None:
    from sudoku_verify.reading.positions import read_position

    try:
        return read_position(source, ReadOptions(format="regions")).position.board.regions
    except BadInput as error:
        raise BadInput(f"--regions: {error}") from None
