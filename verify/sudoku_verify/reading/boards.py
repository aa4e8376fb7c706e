"""Choose the board, from what the user asks for and what the input shows."""

from functools import lru_cache, reduce
from math import isqrt

from attrs import evolve

from sudoku_models import BadInput, Board, with_variant
from sudoku_models.move import cell_name
from sudoku_verify.reading.values import ReadOptions

MAX_SIDE = 1024
MAX_CELLS = MAX_SIDE**2
USUAL_SIDES = (4, 6, 9, 16, 25)


def within_limits(board: Board) -> Board:
    if max(board.n, board.k) > MAX_SIDE or board.cell_count > MAX_CELLS:
        raise BadInput(
            f"the board is too large: the limit is {MAX_CELLS:,} cells, a side of {MAX_SIDE}"
        )
    return board


def asked_board(options: ReadOptions, dimensions: int = 2) -> Board:
    """The board that the options give by themselves."""
    return with_extras(asked_boxes(options, dimensions), options)


def with_extras(board: Board, options: ReadOptions) -> Board:
    """The board with the diagonals and the groups that the options add."""
    if not (options.diagonals or options.groups or options.variants):
        return board
    for name, group in zip(options.group_names, options.groups, strict=False):
        if len(group) > board.side:
            raise BadInput(f"{name}: there are {len(group)} cells, but only {board.side} labels")
        if off := next((cell for cell in group if not board.has_cell(cell)), None):
            raise BadInput(f"{name}: {cell_name(off)} is off the {board}")
    named = reduce(with_variant, dict.fromkeys(options.variants), evolve(board, groups=())).groups
    # A result that is read back under the options that made it keeps its board.
    groups = board.groups
    for added in (options.groups, named):
        held = set(map(frozenset, groups))
        groups += tuple(group for group in added if frozenset(group) not in held)
    return evolve(board, diagonals=board.diagonals or options.diagonals, groups=groups)


def asked_boxes(options: ReadOptions, dimensions: int = 2) -> Board:
    """The side and the boxes or regions of `asked_board`."""
    if options.dimensions is not None:
        dimensions = options.dimensions
    if options.regions is not None and options.n is None and options.k is None:
        n, k = 1, len(options.regions)
    else:
        n = 3 if options.n is None else options.n
        k = n if options.k is None else options.k
    return Board(n, k, regions=options.regions, dimensions=dimensions)


def asked_side(options: ReadOptions) -> int | None:
    if options.n is None and options.regions is None:
        return None
    return asked_boxes(options).side


def gives_boxes(options: ReadOptions) -> bool:
    return (options.n, options.k, options.regions) != (None, None, None)


def squarest(side: int) -> Board:
    """The boxes that are nearest to square, no higher than they are wide."""
    n = next(n for n in range(isqrt(side), 0, -1) if side % n == 0)
    return Board(n, side // n)


def box_numbers(n: int, k: int) -> list[int]:
    """The box of each cell, row by row, counted from 0."""
    return [row // n * n + column // k for row in range(n * k) for column in range(n * k)]


@lru_cache(maxsize=64)
def usual_board(cell_count: int, dimensions: int) -> Board:
    """The board to assume for so many cells."""
    if dimensions > 2:
        board = Board(round(cell_count ** (1 / dimensions**2)), dimensions=dimensions)
        if board.cell_count != cell_count:
            raise BadInput(f"no board in {dimensions} dimensions has {cell_count} cells")
        return board
    side = isqrt(cell_count)
    if side**2 != cell_count or not side:
        below, above = (f"{s}x{s} has {s * s}" for s in (side or 1, (side or 1) + 1))
        raise BadInput(f"{cell_count} cells make no square board: {below}, and {above}")
    return squarest(side)


@lru_cache(maxsize=64)
def chosen_board(shown: Board, options: ReadOptions) -> Board:
    """The input fixes the side. The options may change the boxes and add groups."""
    if options.dimensions not in (None, shown.dimensions):
        raise BadInput(f"the input has {shown.dimensions} dimensions, not {options.dimensions}")
    board = shown
    if gives_boxes(options):
        if options.n is None and options.k and shown.side % options.k == 0:
            options = evolve(options, n=shown.side // options.k)
        board = asked_boxes(options, shown.dimensions)
        if board.side != shown.side:
            raise BadInput(_mismatch(shown, board))
        if board.regions is None and shown.regions is not None:
            board = shown
        board = evolve(board, diagonals=shown.diagonals, groups=shown.groups)
    return with_extras(within_limits(board), options)


def _mismatch(shown: Board, asked: Board) -> str:
    reason = f"the input has side {shown.side}, but the options give the {asked}"
    if asked.regions is not None:
        return reason
    return f"{reason}; -n and -k are the height and width of a box, as in -n {shown.n} -k {shown.k}"
