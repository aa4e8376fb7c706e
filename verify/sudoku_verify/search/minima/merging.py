"""Keep one position of each class, where the search's own classes use only some symmetries.

Here a symmetry is any permutation of the labels, and of the lines along each axis, that takes
conflicts to conflicts and the start to itself. It is sought by colouring the lines.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import permutations
from operator import eq

from sudoku_models import Board, Position
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.search.layout import layout_of

Fact = tuple[int, tuple[int, ...]]
"""A kind of fact, and the lines that it is about. The labels are the lines of one more axis."""
Facts = frozenset[Fact]
Colours = list[int]
"""For each line, a hash of what tells it from others. A symmetry keeps the colours."""

_PEERS, _GIVEN, _ADDED = range(3)


def one_of_each_class(
    start: Position, positions: Iterable[Position], deadline: Deadline
) -> Iterator[Position]:
    """The first of each. They must all hold the start."""
    board, peers = start.board, frozenset(_peers(start.board))
    by_axis = [axis for axis in range(board.dimensions + 1) for _ in board.labels]
    seen = defaultdict[tuple[int, ...], list[tuple[Facts, Colours]]](list)
    for position in positions:
        deadline.check()
        clues = frozenset(
            (_GIVEN if move in start.moves else _ADDED, _lines(board, move.as_list()))
            for move in position.moves
        )
        facts = peers | clues
        colours = _refined(facts, by_axis)
        rivals = seen[tuple(sorted(colours))]
        if not any(_match(facts, colours, peers | its, theirs, deadline) for its, theirs in rivals):
            rivals.append((clues, colours))
            yield position


def _peers(board: Board) -> Iterator[Fact]:
    """The cells that share a group. Those that share a line are sure to go on doing so."""
    layout = layout_of(board)
    for group in layout.groups:
        for one, other in permutations([layout.cells[cell] for cell in group], 2):
            if sum(map(eq, one, other)) < board.dimensions - 1:
                yield _PEERS, _lines(board, one) + _lines(board, other)


def _lines(board: Board, point: Iterable[int]) -> tuple[int, ...]:
    return tuple(axis * board.side + i - 1 for axis, i in enumerate(point))


def _match(facts: Facts, ours: Colours, others: Facts, theirs: Colours, deadline: Deadline) -> bool:
    """Whether a permutation that keeps the colours takes the facts to the others."""
    deadline.check()
    counts = Counter(ours)
    if counts != Counter(theirs):
        return False
    # Lines of one colour are mostly interchangeable, so any pairing of them is worth a try.
    image = dict(zip(_by_colour(ours), _by_colour(theirs), strict=True))
    if all((kind, tuple(map(image.__getitem__, lines))) in others for kind, lines in facts):
        return True
    alike = [line for line, colour in enumerate(ours) if counts[colour] > 1]
    if not alike:
        return False
    # The clues' lines come first, since a wrong choice among them shows soonest.
    used = {line for kind, lines in facts if kind != _PEERS for line in lines}
    line = min(alike, key=lambda line: (line not in used, counts[ours[line]]))
    marked = _refined(facts, _marking(ours, line))
    return any(
        _match(facts, marked, others, _refined(others, _marking(theirs, target)), deadline)
        for target, colour in enumerate(theirs)
        if colour == ours[line]
    )


def _refined(facts: Facts, colours: Colours) -> Colours:
    """Colour each line by the facts about it, until that tells no more lines apart."""
    while True:
        seen: list[list[tuple[int, int]]] = [[] for _ in colours]
        for kind, lines in facts:
            shade = hash((kind, *map(colours.__getitem__, lines)))
            for place, line in enumerate(lines):
                seen[line].append((shade, place))
        finer = [hash((old, *sorted(its))) for old, its in zip(colours, seen, strict=True)]
        if len(set(finer)) <= len(set(colours)):
            return finer
        colours = finer


def _marking(colours: Colours, line: int) -> Colours:
    return [hash((colour, each == line)) for each, colour in enumerate(colours)]


def _by_colour(colours: Colours) -> list[int]:
    return sorted(range(len(colours)), key=colours.__getitem__)
