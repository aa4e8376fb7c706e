"""Solutions as a Boolean formula: every requirement is met, and no slot is taken twice."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations

from attrs import evolve, frozen

from sudoku_models import Board, Position
from sudoku_verify.search.layout import layout_of

MAX_CLAUSES = 20_000_000
_MOST_VARIABLES_OF_A_SMALL_FORMULA = 500

Clause = Sequence[int]


@frozen
class Formula:
    """The variables count from 1. There are no helpers, so a solver's lemmas speak of moves."""

    variables: int
    required: Sequence[Clause]
    """In each of these, some literal is true."""
    exclusive: Sequence[Sequence[int]]
    """In each of these, at most one variable is true."""

    def clauses(self) -> Iterator[Clause]:
        """The required clauses, in order, and then each pair of rivals."""
        pairs: Iterator[Iterable[Clause]]
        if self.variables <= _MOST_VARIABLES_OF_A_SMALL_FORMULA:
            # A pair in two slots comes twice. To avoid that would take longer than the search.
            pairs = (combinations([-v for v in each], 2) for each in self.exclusive)
        else:
            pairs = ([(-v, -rival) for rival in rivals] for v, rivals in self.rivals())
        return chain(self.required, chain.from_iterable(pairs))

    def rivals(self) -> Iterator[tuple[int, list[int]]]:
        """Each variable, with the later ones that it excludes."""
        sets_of: defaultdict[int, list[Sequence[int]]] = defaultdict(list)
        for members in self.exclusive:
            for variable in members:
                sets_of[variable].append(members)
        for variable, sets in sets_of.items():
            yield variable, [rival for rival in set().union(*sets) if rival > variable]


def of_board(board: Board) -> Formula:
    """The rules of the empty board. A variable is a move's number in its `Layout`."""
    layout = layout_of(board)
    slots = [layout.ways(slot) for slot in range(layout.slot_count)]
    return Formula(layout.move_count, slots[: layout.requirement_count], slots)


def of_position(position: Position) -> Formula:
    rules, clues = of_board(position.board), layout_of(position.board).numbers(position)
    return evolve(rules, required=[*rules.required, *([clue] for clue in clues)])


def clause_bound(sizes: Iterable[int]) -> int:
    """At most how many clauses slots with so many ways give."""
    return sum(1 + size * (size - 1) // 2 for size in sizes)


def dimacs(formula: Formula) -> Iterator[str]:
    """The text, in small pieces. Those that are empty only let a caller look at the clock."""
    count = len(formula.required)
    for _, rivals in formula.rivals():
        count += len(rivals)
        yield ""
    yield f"p cnf {formula.variables} {count}\n"
    for clause in formula.required:
        yield " ".join(map(str, (*clause, "0\n")))
    for variable, rivals in formula.rivals():
        yield "".join([f"-{variable} -{rival} 0\n" for rival in rivals])
