from functools import cache
from itertools import chain, combinations, permutations, product

import pytest

from sudoku_models import Board, Move, Position, Symmetry
from sudoku_models.move import all_moves, conflict
from sudoku_models.solutions import is_extendable
from sudoku_verify.commands.unextendable.unextendable import unextendable
from sudoku_verify.runtime.deadline import NEVER
from sudoku_verify.search import images
from sudoku_verify.search.classes import Classes
from sudoku_verify.search.layout import layout_of
from sudoku_verify.search.minima.merging import one_of_each_class


def class_counts(start, depth):
    classes, level, counts = Classes(start), {()}, []
    for _ in range(depth):
        children = ([*parent, move] for parent in level for move in classes.moves(list(parent)))
        level = {tuple(classes.canonical(child)[0]) for child in children}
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
    unseen, found = {shape(move.as_list() for move in some) for some in legal}, []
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


@pytest.mark.parametrize(
    "board", [Board(2), Board(2, diagonals=True), Board(2, groups=[[(1, 1), (4, 4)]])], ids=str
)
def test_class_counts_on_4x4_are_those_of_brute_force(board):
    assert class_counts(Position(board), 3) == [len(orbits(board, size)) for size in (1, 2, 3)]


def test_all_lists_the_classes_that_brute_force_finds_unextendable():
    board = Board(2)
    classes = Classes(Position(board))
    spoiled = [position for position in orbits(board, 3) if not is_extendable(position)]
    listed = unextendable(board, all_classes=True).positions
    numbers = classes.layout.numbers
    assert sorted(classes.canonical(numbers(p))[0] for p in spoiled) == list(map(numbers, listed))


def test_all_merges_what_a_swap_of_columns_alone_joins():
    board = Board(1, 4, groups=[[(1, 1), (4, 4)]])
    listed = [*map(str, unextendable(board, all_classes=True).positions)]
    assert "r1c1=1 r2c2=1 r3c3=1" in listed
    assert "r1c1=1 r2c3=1 r3c2=1" not in listed


@pytest.mark.parametrize("group", [[(1, 1)], [(2, 1), (2, 2), (2, 3), (2, 4)], [(1, 1), (2, 2)]])
def test_a_group_that_forbids_nothing_splits_no_class(group):
    assert len(unextendable(Board(2, groups=[group]), all_classes=True).positions) == 3


def test_a_symmetry_may_exchange_the_clues_of_the_start():
    start = Position(Board(2), [Move.of(1, 1, 1), Move.of(3, 3, 2)])
    one, other = (start.play(Move.of(*clue)) for clue in [(1, 2, 3), (3, 4, 3)])
    third = start.play(Move.of(1, 2, 2))
    assert [*one_of_each_class(start, [one, other, third], NEVER)] == [one, third]


def test_positions_that_colours_cannot_tell_apart_stay_apart():
    """Two labels fill one cycle of twelve cells, or two cycles of six."""
    start = Position(Board(1, 6))

    def cycles(*following):
        pairs = [(Move.of(r, r, 1), Move.of(r, c, 2)) for r, c in enumerate(following, 1)]
        return Position(start.board, chain(*pairs))

    long, short, turned = (
        cycles(2, 3, 4, 5, 6, 1),
        cycles(2, 3, 1, 5, 6, 4),
        cycles(3, 4, 5, 6, 1, 2),
    )
    assert [*one_of_each_class(start, [long, short, turned], NEVER)] == [long, short]


def test_a_class_keeps_the_start_where_it_is():
    start = Position(Board(3), [Move.of(5, 9, 7)])
    layout = layout_of(start.board)
    added = [layout.number(Move.of(9, 9, 3)), layout.number(Move.of(6, 4, 7))]
    name, lines = Classes(start).canonical(added)
    assert layout.is_legal([*layout.numbers(start), *name])
    assert Symmetry(lines, start.board.labels).of_position(start) == start


def test_images_of_varied_solutions_complete_what_stalls_a_solver_in_a_cube(monkeypatch):
    board = Board(2, dimensions=3)
    layout = layout_of(board)

    def turned(i, places):
        return ((i - 1) << places | (i - 1) >> 3 - places) & 7

    regular = bytes(1 + (turned(x, 0) ^ turned(y, 1) ^ turned(z, 2)) for x, y, z in layout.cells)
    clues = [Move.of(1, 1, 1, 1), Move.of(1, 1, 2, 2), Move.of(1, 2, 3, 1), Move.of(1, 2, 5, 2)]
    numbers = list(map(layout.number, clues))
    image = images.Images(layout, regular).containing(numbers)
    assert layout.position(layout.numbers_in(image)).is_solution
    a, b, c, d = (image[layout.place(clue.cell)] for clue in clues)
    assert a == c != b == d
    monkeypatch.setattr(images, "_variations", lambda _, solution: [solution])
    assert images.Images(layout, regular).containing(numbers) is None
