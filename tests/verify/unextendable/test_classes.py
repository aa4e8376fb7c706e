from functools import cache
from itertools import combinations, permutations, product

import pytest
from sudoku_verify.commands.unextendable.classes import Classes
from sudoku_verify.commands.unextendable.grid import Grid, clues_of, with_clues
from sudoku_verify.commands.unextendable.images import image_with, variations
from sudoku_verify.commands.unextendable.pool import Pool

from sudoku_models import Board, Move, Position, Symmetry
from sudoku_models.move import all_moves, conflict
from sudoku_models.solutions import is_extendable
from sudoku_verify.commands.unextendable.unextendable import unextendable


def class_counts(start, depth):
    classes, level, counts = Classes(start), {()}, []
    for _ in range(depth):
        level = {classes.canonical((*p, move))[0] for p in level for move in classes.moves(p)}
        counts.append(len(level))
    return counts


def shape(clues):
    names = {}
    return tuple((r, c, names.setdefault(x, len(names))) for r, c, x in sorted(clues))


@cache
def group_of(board):
    orders = list(permutations(board.labels))
    return [g for g in product(orders, orders) if Symmetry(g, board.labels).preserves(board)]


@cache
def orbits(board, size):
    """One position of each class, by applying every symmetry to every legal position."""
    group, moves = group_of(board), list(all_moves(board))
    clashes = {pair for pair in combinations(moves, 2) if conflict(board, *pair)}
    legal = (
        some for some in combinations(moves, size) if clashes.isdisjoint(combinations(some, 2))
    )
    unseen, found = {shape(clues_of(some)) for some in legal}, []
    while unseen:
        found.append(clues := min(unseen))
        unseen -= {shape((f[r - 1], g[c - 1], x) for r, c, x in clues) for f, g in group}
    return [Position(board, (Move.of(r, c, x + 1) for r, c, x in clues)) for clues in found]


@pytest.mark.parametrize(
    ("board", "counts"),
    [
        (Board(1, 5), [1, 4, 11, 52, 221]),
        (Board(3), [1, 11, 74, 881]),
        (Board(4), [1, 11, 74, 1067]),
    ],
)
def test_class_counts_are_the_known_ones(board, counts):
    assert class_counts(Position(board), len(counts)) == counts


@pytest.mark.parametrize("board", [Board(2), Board(2, diagonals=True)], ids=str)
def test_class_counts_on_4x4_are_those_of_brute_force(board):
    assert class_counts(Position(board), 3) == [len(orbits(board, size)) for size in (1, 2, 3)]


def test_all_lists_the_classes_that_brute_force_finds_unextendable():
    board = Board(2)
    classes = Classes(Position(board))
    spoiled = [position for position in orbits(board, 3) if not is_extendable(position)]
    listed = unextendable(board, all_classes=True).positions
    assert sorted(classes.canonical(clues_of(p))[0] for p in spoiled) == list(map(clues_of, listed))


def test_a_class_keeps_the_start_where_it_is():
    start = Position(Board(3), [Move.of(5, 9, 7)])
    name, lines = Classes(start).canonical(((9, 9, 3), (6, 4, 7)))
    assert with_clues(start, name).is_legal
    assert Symmetry(lines, start.board.labels).of_position(start) == start


def test_images_of_varied_solutions_complete_what_stalls_a_solver_in_a_cube():
    board = Board(2, dimensions=3)
    grid = Grid(board)

    def turned(i, places):
        return ((i - 1) << places | (i - 1) >> 3 - places) & 7

    regular = tuple(1 + (turned(x, 0) ^ turned(y, 1) ^ turned(z, 2)) for x, y, z in grid.cells)
    clues = ((1, 1, 1, 1), (1, 1, 2, 2), (1, 2, 3, 1), (1, 2, 5, 2))
    alone, stock = Pool(grid), variations(grid, regular)
    assert image_with(clues, alone, alone.add(regular)) is None
    image = next(filter(None, (image_with(clues, stock, i) for i in range(len(stock.solutions)))))
    assert Position(board, map(Move, grid.cells, image)).is_solution
    a, b, c, d = (image[grid.number[clue[:-1]]] for clue in clues)
    assert a == c != b == d
