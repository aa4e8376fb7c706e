"""The search for a minimum, and its classes, against the model and brute force."""

from itertools import combinations, groupby, permutations, product

from hypothesis import strategies as st

from sudoku_models import Board, Cell, Move, Position, Symmetry
from sudoku_models.solutions import solutions
from sudoku_verify.commands.unextendable.unextendable import unextendable
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.property import agree, for_all
from sudoku_verify.search.classes import Classes


@st.composite
def _positions_with_symmetries(draw: st.DrawFn) -> tuple[Position, Symmetry]:
    position = draw(
        generators.legal_positions(generators.boards(8, kinds=generators.KINDS), max_moves=5)
    )
    return position, draw(generators.symmetries(position.board))


@st.composite
def _starts_with_additions(draw: st.DrawFn) -> tuple[Position, list[Move]]:
    board, line = draw(generators.games(generators.boards(6, kinds=generators.KINDS), max_moves=4))
    cut = draw(st.integers(0, len(line)))
    return Position(board, line[:cut]), line[cut:]


@st.composite
def _starts_with_few_solutions(draw: st.DrawFn) -> Position:
    board, line = draw(generators.games(generators.boards(4, min_side=2, kinds=generators.KINDS)))
    least = 2 if board.side == 4 else 0
    return Position(board, line[: draw(st.integers(least, least + 1))])


@for_all(_positions_with_symmetries(), premise="the symmetry moves a clue, and keeps the axes")
def symmetric_positions_have_one_class(case: tuple[Position, Symmetry]) -> bool:
    position, symmetry = case
    image = symmetry.of_position(position)
    if image == position or list(symmetry.axes) != sorted(symmetry.axes):
        return False
    classes = Classes(Position(position.board))
    one, other = (classes.canonical(classes.layout.numbers(each))[0] for each in (position, image))
    agree(one, other, "the classes of a position and of its image")
    return True


@for_all(_starts_with_additions(), premise="a move is legal")
def listed_moves_reach_every_class(case: tuple[Position, list[Move]]) -> bool:
    start, moves = case
    classes = Classes(start)
    added = list(map(classes.layout.number, moves))
    legal = list(map(classes.layout.number, Position(start.board, [*start, *moves]).legal_moves()))
    listed = classes.moves(added)
    agree(set(listed) - set(legal), set(), "listed moves that the model forbids")
    ours, all_ = (
        {tuple(classes.canonical([*added, m])[0]) for m in some} for some in (listed, legal)
    )
    agree(ours, all_, "the classes that the listed moves reach, and that all moves do")
    return bool(legal)


@for_all(_starts_with_few_solutions(), premise="it takes further clues to spoil the start")
def certified_minimum_is_the_least(start: Position) -> bool:
    smallest = _smallest_by_brute_force(start)
    fewest = len(smallest[0].moves - start.moves) if smallest else None
    agree(unextendable(start).clues, fewest, "the minimum, by search and by brute force")
    return bool(fewest)


@for_all(_starts_with_few_solutions(), premise="a class has several members")
def all_lists_each_class_once(start: Position) -> bool:
    symmetries, listed = _line_symmetries(start.board), unextendable(start, all_classes=True)

    def name(position: Position) -> list[tuple[Cell, int, bool]]:
        return min(_image(position, start, symmetry) for symmetry in symmetries)

    names = [*map(name, _smallest_by_brute_force(start))]
    classes = [each for each, _ in groupby(sorted(names))]
    agree(sorted(map(name, listed.positions or ())), classes, "the classes")
    return len(classes) < len(names)


def _line_symmetries(board: Board) -> list[Symmetry]:
    """Each permutation of the rows and of the columns that takes conflicts to conflicts."""
    peers = {pair for g in board.all_groups() for pair in permutations(board.cells_of(g), 2)}
    orders = product(permutations(board.labels), repeat=2)
    candidates = (Symmetry(lines, board.labels) for lines in orders)
    return [s for s in candidates if all((s.of_cell(a), s.of_cell(b)) in peers for a, b in peers)]


def _image(position: Position, start: Position, symmetry: Symmetry) -> list[tuple[Cell, int, bool]]:
    """With its labels named in order of appearance, and the start's clues marked."""
    names: dict[int, int] = {}
    clues = sorted((symmetry.of_cell(m.cell), m.label, m in start.moves) for m in position.moves)
    return [(cell, names.setdefault(x, len(names)), is_given) for cell, x, is_given in clues]


def _smallest_by_brute_force(start: Position) -> list[Position]:
    every = [solution.moves for solution in solutions(start)]
    legal = list(start.legal_moves())
    for size in range(len({move.cell for move in legal}) + 1):
        positions = (
            Position(start.board, start.moves.union(moves))
            for moves in combinations(legal, size)
            if len({move.cell for move in moves}) == size
            and not any(solution.issuperset(moves) for solution in every)
        )
        if spoiled := [position for position in positions if position.is_legal]:
            return spoiled
    return []
