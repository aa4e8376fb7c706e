"""Hypothesis strategies for boards, positions, symmetries and games.

A parameter of type `Boards` takes one board, or a Hypothesis strategy for boards. Each
shrinks to a smallest example, because any move can be dropped with no change to the others.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import chain, compress, cycle, permutations, product
from math import isqrt
from random import Random
from typing import TypeVar

from attrs import evolve
from hypothesis import strategies as st

from sudoku_models import BadInput, Board, Cell, Move, Position, Symmetry
from sudoku_models.board import has_only_boxes
from sudoku_models.move import all_moves

Boards = Board | st.SearchStrategy[Board]

KINDS = ("boxes", "diagonals", "jigsaw", "dimensions", "groups")

T = TypeVar("T")

_SEEDS = st.integers(0, 2**32)
_MOST_BYTES = 1024
"""Hypothesis has room for only so many in an example."""


def boards(
    max_side: int = 6, *, min_side: int = 1, kinds: Collection[str] = ("boxes",)
) -> st.SearchStrategy[Board]:
    """Boards of these `kinds`, from `KINDS`. The smallest in three dimensions has side 8."""
    if unknown := set(kinds) - set(KINDS):
        raise BadInput(f"unknown kind of board {min(unknown)!r}; known: {', '.join(KINDS)}")
    sides = range(max(min_side, 1), max_side + 1)
    if not sides:
        raise BadInput(f"no board has a side from {min_side} to {max_side}")
    # Boxes that are not lines exercise more of the rules, so they come up more often.
    composite = [side for side in sides if any(side % n == 0 for n in range(2, isqrt(side) + 1))]
    boxed = (st.sampled_from(sides) | st.sampled_from(composite or sides)).flatmap(_boxed)
    cubes = [Board(n, dimensions=d) for n in (2, 3) for d in (3, 4) if n**d in sides]
    # From the simplest on, for that is the way in which they shrink.
    by_kind = {
        "boxes": boxed,
        "diagonals": boxed.map(lambda board: evolve(board, diagonals=True)),
        "jigsaw": boxed.flatmap(_jigsaws),
        "groups": boxed.flatmap(_with_groups),
        "dimensions": st.sampled_from(cubes) if cubes else st.nothing(),
    }
    return st.one_of([strategy for kind, strategy in by_kind.items() if kind in kinds])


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
    offers = draw(_up_to(chosen.side if max_moves is None else max_moves, moves(chosen)))
    if max_moves is None:
        return chosen, list(_whole_game(chosen, tuple(offers), draw(_SEEDS)))
    return chosen, _legal_ones(chosen, offers)


@st.composite
def legal_positions(draw: st.DrawFn, board: Boards, max_moves: int | None = None) -> Position:
    """Positions that play can reach. Without `max_moves`, anything from empty to maximal."""
    if max_moves is not None:
        return Position(*draw(games(board, max_moves)))
    chosen = draw_board(draw, board)
    line = _whole_game(chosen, (), draw(_SEEDS))
    # Some go on to the end. A byte is seldom 0, until shrinking finds its move of no use.
    line = line[: draw(st.integers(0, len(line) + len(line) // 4))]
    size = min(chosen.cell_count, _MOST_BYTES)
    is_kept = draw(st.binary(min_size=size, max_size=size))
    return Position(chosen, compress(line, cycle(is_kept)))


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
    return evolve(draw(st.sampled_from(_turns(board))), labels=labels)


def draw_board(draw: st.DrawFn, board: Boards) -> Board:
    return board if isinstance(board, Board) else draw(board)


def _boxed(side: int) -> st.SearchStrategy[Board]:
    shapes = [(n, side // n) for n in range(1, side + 1) if side % n == 0]
    return st.sampled_from([Board(*s) for s in shapes for _ in range(1 if 1 in s else 3)])


@lru_cache(maxsize=4)
def _turns(board: Board) -> list[Symmetry]:
    flips = product((board.labels, board.labels[::-1]), repeat=board.dimensions)
    turns = product(flips, permutations(range(1, board.dimensions + 1)))
    candidates = (Symmetry(lines, board.labels, axes) for lines, axes in turns)
    return [turn for turn in candidates if turn.preserves(board)]


def _up_to(most: int, items: st.SearchStrategy[T]) -> st.SearchStrategy[list[T]]:
    """A plain list has about five items. Lists of lists are longer, and shrink just as freely."""
    if most <= 10:
        return st.lists(items, max_size=most)
    runs = st.lists(_up_to(most // 4, items), max_size=8)
    return runs.map(lambda drawn: [*chain(*drawn)][:most])


@lru_cache(maxsize=4)
def _whole_game(board: Board, first: tuple[Move, ...], seed: int) -> tuple[Move, ...]:
    """With the seed 0, it goes on row by row."""
    rest = list(all_moves(board))
    if seed:
        Random(seed).shuffle(rest)
    return tuple(_legal_ones(board, [*first, *rest]))


def _legal_ones(board: Board, offers: list[Move]) -> list[Move]:
    position, line = Position(board), []
    for move in offers:
        if position.allows(move):
            position = position.play(move)
            line.append(move)
    return line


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
    sizes = st.integers(1, boxed.side) | st.sampled_from([min(2, boxed.side), boxed.side])
    group = sizes.flatmap(lambda size: st.lists(cells, min_size=size, max_size=size, unique=True))
    groups = draw(st.lists(group, min_size=1, max_size=3))
    if draw(st.booleans()):
        groups += [[tuple(boxed.side + 1 - i for i in cell) for cell in each] for each in groups]
    return evolve(boxed, groups=groups)
