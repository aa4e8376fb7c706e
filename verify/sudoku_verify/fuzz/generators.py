"""Hypothesis strategies for boards, positions, symmetries and games.

A parameter of type `Boards` takes one board, or a Hypothesis strategy for boards.
"""

from collections.abc import Collection, Sequence
from itertools import permutations
from random import Random

from attrs import evolve
from hypothesis import strategies as st

from sudoku_models import BadInput, Board, Cell, Move, Position, Symmetry
from sudoku_models.board import has_only_boxes
from sudoku_models.move import all_moves

Boards = Board | st.SearchStrategy[Board]

KINDS = ("boxes", "diagonals", "jigsaw", "dimensions", "groups")


def boards(
    max_side: int = 6, *, min_side: int = 1, kinds: Collection[str] = ("boxes",)
) -> st.SearchStrategy[Board]:
    """Boards of these `kinds`, from `KINDS`. The smallest in three dimensions has side 8."""
    if unknown := set(kinds) - set(KINDS):
        raise BadInput(f"unknown kind of board {min(unknown)!r}; known: {', '.join(KINDS)}")
    sides = range(min_side, max_side + 1)
    shapes = [(n, side // n) for side in sides for n in range(1, side + 1) if side % n == 0]
    if not shapes:
        raise BadInput(f"no board has a side from {min_side} to {max_side}")
    # Boxes that are not lines exercise more of the rules, so they come up more often.
    shapes += 2 * [shape for shape in shapes if 1 not in shape]
    cubes = [Board(n, dimensions=d) for d in (3, 4) for n in (2, 3) if n**d in sides]
    by_kind = {
        "boxes": st.sampled_from([Board(n, k) for n, k in shapes]),
        "diagonals": st.sampled_from([Board(n, k, diagonals=True) for n, k in shapes]),
        "jigsaw": st.sampled_from([Board(n, k) for n, k in shapes]).flatmap(_jigsaws),
        "dimensions": st.sampled_from(cubes) if cubes else st.nothing(),
        "groups": st.sampled_from([Board(n, k) for n, k in shapes]).flatmap(_with_groups),
    }
    return st.one_of([by_kind[kind] for kind in kinds])


def moves(board: Board) -> st.SearchStrategy[Move]:
    """Any move on the board, legal or not."""
    numbers = [st.integers(1, board.side)] * (board.dimensions + 1)
    return st.tuples(*numbers).map(lambda drawn: Move.of(*drawn))


@st.composite
def positions(draw: st.DrawFn, board: Boards, max_moves: int = 12) -> Position:
    """Arbitrary positions, many of them illegal."""
    chosen = draw_board(draw, board)
    drawn = draw(st.lists(moves(chosen), max_size=max_moves))
    return Position(chosen, {move.cell: move for move in drawn}.values())


@st.composite
def games(draw: st.DrawFn, board: Boards, max_moves: int | None = None) -> tuple[Board, list[Move]]:
    """A board and legal moves in the order played. Without `max_moves`, play to the end."""
    chosen = draw_board(draw, board)
    if max_moves is None:
        offers = list(all_moves(chosen))
        Random(draw(st.integers(0, 2**32))).shuffle(offers)
    else:
        count = draw(st.integers(0, max_moves))
        offers = draw(st.lists(moves(chosen), min_size=count, max_size=count))
    position, line = Position(chosen), []
    for move in offers:
        if position.allows(move):
            position = position.play(move)
            line.append(move)
    return chosen, line


@st.composite
def legal_positions(draw: st.DrawFn, board: Boards, max_moves: int | None = None) -> Position:
    """Positions that play can reach. Without `max_moves`, anything from empty to maximal."""
    chosen, line = draw(games(board, max_moves))
    stop = len(line) if max_moves is not None else draw(st.integers(0, len(line)))
    return Position(chosen, line[:stop])


@st.composite
def symmetries(draw: st.DrawFn, board: Board) -> Symmetry:
    """Symmetries of the board. With more than boxes: its turns, flips and relabellings."""
    labels = draw(st.permutations(board.labels))
    shape = board.box_shape
    orders = [
        axes
        for axes in permutations(range(1, board.dimensions + 1))
        if tuple(shape[axis - 1] for axis in axes) == shape
    ]
    if has_only_boxes(board):
        lines = [draw(_line_orders(board.side, length)) for length in shape]
        return Symmetry(lines, labels, draw(st.sampled_from(orders)))
    ways = (board.labels, board.labels[::-1])
    turns = [
        Symmetry([r, c], labels, axes) for r in ways for c in ways for axes in [(1, 2), (2, 1)]
    ]
    return draw(st.sampled_from([turn for turn in turns if turn.preserves(board)]))


def draw_board(draw: st.DrawFn, board: Boards) -> Board:
    return board if isinstance(board, Board) else draw(board)


@st.composite
def _line_orders(draw: st.DrawFn, side: int, length: int) -> Sequence[int]:
    """Permute the bands, and the lines within each."""
    return [
        band * length + line
        for band in draw(st.permutations(range(side // length)))
        for line in draw(st.permutations(range(1, length + 1)))
    ]


@st.composite
def _jigsaws(draw: st.DrawFn, boxed: Board) -> Board:
    """Boxes that have traded a few cells. The regions need not be connected, or solvable."""
    region: dict[Cell, int] = {cell: boxed.units_of(cell)[2].index[0] for cell in boxed.cells()}
    cells = st.sampled_from(list(region))
    for first, second in draw(st.lists(st.tuples(cells, cells), max_size=3)):
        region[first], region[second] = region[second], region[first]
    return Board.jigsaw([region[row, column] for column in boxed.labels] for row in boxed.labels)


@st.composite
def _with_groups(draw: st.DrawFn, boxed: Board) -> Board:
    """A few extra groups, of any size up to a unit's. Some boards get their half-turns too."""
    cells = st.sampled_from(list(boxed.cells()))
    sizes = st.sampled_from([min(2, boxed.side), boxed.side]) | st.integers(1, boxed.side)
    group = sizes.flatmap(lambda size: st.lists(cells, min_size=size, max_size=size, unique=True))
    groups = draw(st.lists(group, min_size=1, max_size=3))
    if draw(st.booleans()):
        groups += [[tuple(boxed.side + 1 - i for i in cell) for cell in each] for each in groups]
    return evolve(boxed, groups=groups)
