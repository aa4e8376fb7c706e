"""A strategy is safe in the Sudoku game, because its replies pair off the moves.

Among the moves that are legal after the opening, suppose that

1. the reply to each is one of them;
2. none conflicts with its own reply;
3. if one conflicts with another, then its reply conflicts with the other or the other's reply.

By 3, a pair that is played rules out both moves of any other pair, or neither. So by 1 the reply
to a legal move is always legal before that move, and by 2 after it. Every safe pairing meets all
three. A group whose image is a group needs no look, and nor does a clue whose reply is a clue.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations, product
from typing import Any

from sudoku_check.errors import Invalid, require
from sudoku_check.rules import Board, Cell, Group, Move, cell_name, spell

FIELDS = frozenset({"strategy", "opening", "position"})


def statement(board: Board, claim: dict[str, Any]) -> str:
    cells, labels = _replies(board, name := claim["strategy"])
    position, opening = board.moves(claim.get("position", [])), board.moves(claim["opening"])
    require(len(opening) <= 1, "an opening is one move or none")
    if not isinstance(name, str):
        name = (
            "the tabulated strategy that answers the cells in order with "
            f"{' '.join(map(cell_name, cells.values()))} "
            f"and the labels with {' '.join(map(str, labels.values()))}"
        )
    turn = f"first and opening with {spell(opening)}" if opening else "second"
    start = f"from {spell(position)} on the" if position else "on the empty"
    return f"{name}, playing {turn}, always has a legal reply {start} {board}"


def check(board: Board, claim: dict[str, Any], evidence: Iterator[Any]) -> None:
    """The evidence is two lines: the pairs of labels, then the pairs of cells."""
    labels = _swapping([(_label(board, a), _label(board, b)) for a, b in next(evidence)])
    cells = _swapping([(_cell(board, a), _cell(board, b)) for a, b in next(evidence)])
    require((cells, labels) == _replies(board, claim["strategy"]), "the strategy pairs otherwise")
    opening = board.moves(claim["opening"])
    if isinstance(claim["strategy"], str):
        require(opening == _opening(board, claim["strategy"]), "the strategy opens otherwise")

    start = board.moves(claim.get("position", [])) + opening
    require(board.is_legal(start), "the start, with the opening, is illegal")
    pairing = _Pairing(board, frozenset(start), cells, labels)
    pairing.require_legal_replies()
    pairing.require_no_conflict_within_a_pair()
    pairing.require_pairs_to_fall_together()


@dataclass(frozen=True)
class _Pairing:
    board: Board
    start: frozenset[Move]
    cells: dict[Cell, Cell]
    labels: dict[int, int]

    def require_legal_replies(self) -> None:
        """Replies come in pairs, so it is enough that each illegal move has an illegal reply."""
        for clue in sorted(self.start):
            cell, groups = clue[:-1], self.board.groups_of(clue[:-1])
            if self.reply(clue) in self.start and self.torn.isdisjoint(groups):
                continue
            rivals = [(*cell, label) for label in self.labels]
            rivals += [(*peer, clue[-1]) for group in groups for peer in self.board.groups[group]]
            for move in map(self.reply, rivals):
                if self.is_legal(move):
                    raise Invalid(f"{spell([move])} is legal, and its reply is not")

    def require_no_conflict_within_a_pair(self) -> None:
        """A move conflicts with its reply if they share a cell, or else a label and a group."""
        kept = [label for label, image in self.labels.items() if label == image]
        for cell, image in self.cells.items():
            if not set(self.board.groups_of(cell)).isdisjoint(self.board.groups_of(image)):
                for label in self.labels if cell == image else kept:
                    if self.is_legal(move := (*cell, label)):
                        raise Invalid(f"{spell([move])} is legal, and conflicts with its reply")

    def require_pairs_to_fall_together(self) -> None:
        """Moves in one cell have replies in one cell, and so it is for a group that is not torn."""
        for group, label in product(sorted(self.torn), self.labels):
            moves = filter(self.is_legal, ((*cell, label) for cell in self.board.groups[group]))
            for first, second in permutations(moves, 2):
                game = [first, self.reply(first), self.reply(second)]
                if self.board.is_legal(game):
                    raise Invalid(f"after {spell(game)}, the reply is illegal")

    def reply(self, move: Move) -> Move:
        return (*self.cells[move[:-1]], self.labels[move[-1]])

    @cached_property
    def is_legal(self) -> Callable[[Move], bool]:
        return self.board.allows(self.start)

    @cached_property
    def torn(self) -> set[Group]:
        """The groups whose images are not groups."""
        groups = {group: frozenset(cells) for group, cells in self.board.groups.items()}
        whole, image = set(groups.values()), self.cells.__getitem__
        return {name for name, its in groups.items() if frozenset(map(image, its)) not in whole}


def _replies(board: Board, strategy: Any) -> tuple[dict[Cell, Cell], dict[int, int]]:
    """The cell and the label with which the strategy answers each cell and each label."""
    if strategy in ("mirror", "complement"):
        cells = [tuple(board.side + 1 - i for i in cell) for cell in board.cells()]
        labels = list(board.labels if strategy == "mirror" else reversed(board.labels))
    else:
        is_tables = isinstance(strategy, dict) and strategy.keys() == {"cells", "labels"}
        require(is_tables, "the strategy must be mirror, complement, or tables of cells and labels")
        cells = [_cell(board, cell) for cell in strategy["cells"]]
        labels = [_label(board, label) for label in strategy["labels"]]
        fit = (len(cells), len(labels)) == (board.side**board.dimensions, board.side)
        require(fit, "the tables need one entry for each cell and each label")
    return dict(zip(board.cells(), cells, strict=True)), dict(enumerate(labels, start=1))


def _opening(board: Board, name: str) -> list[Move]:
    """Only complement opens, on an odd board, with the middle label in the centre."""
    centre = ((board.side + 1) // 2,) * (board.dimensions + 1)
    return [centre] if name == "complement" and board.side % 2 else []


def _swapping(pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    """The involution that swaps each pair. An item paired with itself stays."""
    images: dict[Any, Any] = {}
    for a, b in pairs:
        require(a not in images and b not in images, f"{a} or {b} is paired twice")
        images[a], images[b] = b, a
    return images


def _cell(board: Board, value: Any) -> Cell:
    return board.move([*value, 1])[:-1]


def _label(board: Board, value: Any) -> int:
    return board.move([1] * board.dimensions + [value])[-1]
