"""Games and proofs on infinite boards."""

from collections.abc import Callable, Iterator
from itertools import product

from sudoku_models.infinite import jigsaw
from sudoku_models.infinite.board import Axis, Coordinate, InfiniteBoard
from sudoku_models.infinite.labellings import Cell, Pair, full_label, sparse_label
from sudoku_verify.commands.infinite.result import InfinitePlayResult, InfiniteProveResult
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.render.figure import Figure, Mark, Square
from sudoku_verify.render.report import Block, Report, Table, Text, obligation_table

_AXES: tuple[Coordinate, ...] = ("band", "row", "stack", "column")
_HEADINGS = "Rows are band:row, and columns stack:column."
_WIDEST_NUMBER = 7


def describe(result: InfinitePlayResult | InfiniteProveResult) -> Report:
    return _proof(result) if isinstance(result, InfiniteProveResult) else _game(result)


def _game(result: InfinitePlayResult) -> Report:
    board = result.infinite_board
    if result.clash:
        return Report(result, f"the start on the {board}", [Text(f"{result.reason}.")])
    against = f" against the Spoiler {result.spoiler}" if result.spoiler else ""
    by_spoiler = len(result.moves) - result.given - len(result.by_solver)
    moves = f"Moves: {result.given:,} given, {len(result.by_solver):,} by Solver"
    within = "" if result.radius is None else f", among them all within radius {result.radius}"
    lines = [
        *([f"Stopped: {result.reason}."] if result.reason else []),
        moves + (f", {by_spoiler:,} by Spoiler." if result.spoiler else "."),
        f"Deadlines met: {result.deadlines_met:,} of {result.rounds:,}.",
        f"The first {result.settled:,} requirements are met{within}.",
    ]
    return Report(
        result, f"Solver plays{against} on the {board}", [*map(Text, lines), _play(result)]
    )


def _play(result: InfinitePlayResult) -> Figure:
    by_solver = set(result.by_solver)
    played = {move[:4]: (i, move.label) for i, move in enumerate(result.moves)}

    def square(cell: Cell) -> tuple[str, Mark | None]:
        if cell not in played:
            return "", None
        index, label = played[cell]
        return _short(label), Mark.ADDED if index in by_solver else Mark.FOCUS

    caption = f"{_HEADINGS} Labels in parentheses are not Solver's."
    return _window(result.infinite_board, result.window, square, caption)


def _short(number: int) -> str:
    text = str(number)
    return text if len(text) <= _WIDEST_NUMBER else f"{text[:2]}..{text[-2:]}"


def _window(
    board: InfiniteBoard,
    radius: int,
    square: Callable[[Cell], tuple[str, Mark | None]],
    caption: str,
) -> Figure:
    bands, rows, stacks, columns = (_near_zero(board.axes[c], radius) for c in _AXES)
    down, across = list(product(bands, rows)), list(product(stacks, columns))
    return Figure(
        tuple(f"{band}:{row}" for band, row in down),
        tuple(f"{stack}:{column}" for stack, column in across),
        tuple(
            tuple(Square(*square((*row, *column)), group=(row[0], column[0])) for column in across)
            for row in down
        ),
        caption,
    )


def _near_zero(axis: Axis, radius: int) -> range:
    if axis.size is not None:
        return range(1, min(axis.size, 2 * radius + 1) + 1)
    return range(0 if axis.naturals else -radius, radius + 1)


def _proof(result: InfiniteProveResult) -> Report:
    board = str(result.infinite_board)
    if result.all_sizes:
        board = board.replace("inf x", "n x") + ", for every finite n"
    blocks: list[Block]
    if len(result.claims) == 1:
        (claim,) = result.claims
        title, blocks = claim.id, [Text(f"Claim: {claim.statement}.")]
        if claim.id not in ("jigsaw-infinite", "asymmetric-block", "asymmetric-spoiler"):
            title += f" on the {board}"
        blocks += _illustrations(claim.id, result)
    else:
        rows = tuple((claim.id, claim.verdict, claim.statement) for claim in result.claims)
        title = f"{len(rows)} claims on the {board}"
        blocks = [Table(("Claim", "Verdict", "Statement"), rows)]
    if result.reason:
        opening = "False" if result.verdict is Verdict.REFUTED else "No verdict"
        blocks.insert(1, Text(f"{opening}: {result.reason}."))
    if result.obligations:
        blocks.append(obligation_table(result.obligations))
    return Report(result, title, blocks)


def _illustrations(claim: str, result: InfiniteProveResult) -> Iterator[Figure]:
    if claim == "jigsaw-infinite":
        yield _brick_wall()
    if claim == "full-is-not-solved" and not result.all_sizes:
        board = result.infinite_board
        yield _labelling(board, full_label, "The full labelling.")
        yield _labelling(board, sparse_label, "The sparse labelling.")


def _labelling(
    board: InfiniteBoard, label_of: Callable[[InfiniteBoard, Cell], Pair | None], name: str
) -> Figure:
    def square(cell: Cell) -> tuple[str, None]:
        return ",".join(map(str, label_of(board, cell) or ())), None

    return _window(board, 1, square, f"{name} {_HEADINGS}")


def _brick_wall() -> Figure:
    rows, columns = range(-3, 4), range(-4, 4)
    trap = {(row, column): str(label) for row, column, label in jigsaw.TRAP}
    return Figure(
        tuple(f"r{row}" for row in rows),
        tuple(f"c{column}" for column in columns),
        tuple(
            tuple(Square(trap.get((r, c), ""), None, jigsaw.region_of(r, c)) for c in columns)
            for r in rows
        ),
        "The brick wall, whose regions run on to the left and right. Row 0 has no place for a 0.",
    )
