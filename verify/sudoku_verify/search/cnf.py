"""Solutions as a Boolean formula: of the moves that meet a requirement, exactly one is played."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from sudoku_models import Board, Position
from sudoku_verify.search.layout import layout_of

MAX_CLAUSES = 20_000_000

Group = Sequence[int]
"""Variables of which exactly one is true."""


def board_groups(board: Board) -> list[Group]:
    """The rules of the empty board. A variable is a move's number in its `Layout`."""
    layout = layout_of(board)
    return [layout.ways(requirement) for requirement in range(layout.requirement_count)]


def position_groups(position: Position) -> list[Group]:
    clues = layout_of(position.board).numbers(position)
    return [*board_groups(position.board), *([clue] for clue in clues)]


def clauses(groups: Sequence[Group]) -> Iterator[Sequence[int]]:
    """Each group as it stands, then each pair of rivals once.

    There are no helper variables, so every lemma that a solver learns speaks of moves alone.
    """
    yield from groups
    groups_of: defaultdict[int, list[Group]] = defaultdict(list)
    for group in groups:
        for variable in group:
            groups_of[variable].append(group)
    for variable, its_groups in groups_of.items():
        rivals = set().union(*its_groups)
        yield from [(-variable, -rival) for rival in rivals if rival > variable]


def clause_bound(sizes: Iterable[int]) -> int:
    """At most how many clauses groups of these sizes give."""
    return sum(1 + size * (size - 1) // 2 for size in sizes)


def dimacs(groups: Sequence[Group], variables: int) -> str:
    lines = [" ".join(map(str, (*clause, 0))) for clause in clauses(groups)]
    return "\n".join([f"p cnf {variables} {len(lines)}", *lines, ""])
