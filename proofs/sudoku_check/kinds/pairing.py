"""A strategy is safe in the Sudoku game, because its replies pair off the moves.

Suppose that the pairing takes groups to groups, and that the legal position after the opening is
its own image. Then so is the position after each reply. There, the image of a legal move is
legal too, and stays legal once that move is made, unless the two conflict with each other.
"""

from collections.abc import Iterator
from typing import Any

from sudoku_check.errors import require
from sudoku_check.rules import Board, Cell, Move, spell

FIELDS = frozenset({"strategy", "opening", "position"})


def statement(board: Board, claim: dict[str, Any]) -> str:
    _replies(board, claim["strategy"])
    position, opening = board.moves(claim.get("position", [])), board.moves(claim["opening"])
    require(len(opening) <= 1, "an opening is one move or none")
    name = claim["strategy"] if isinstance(claim["strategy"], str) else "the tabulated strategy"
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

    require(board.is_kept_by(cells), "a group is torn apart")
    start = board.moves(claim.get("position", [])) + opening
    require(board.is_legal(start), "the start, with the opening, is illegal")
    images = {(*cells[move[:-1]], labels[move[-1]]) for move in start}
    require(images == set(start), "the start, with the opening, is not its own image")

    # A move conflicts with its image if they share a cell, or else a label and a group.
    taken = {slot for move in start for slot in board.slots(move)}
    kept = [label for label in board.labels if labels[label] == label]
    for cell, image in cells.items():
        if cell == image or not set(board.groups_of(cell)).isdisjoint(board.groups_of(image)):
            for label in board.labels if cell == image else kept:
                move = (*cell, label)
                is_legal = taken.isdisjoint(board.slots(move))
                require(not is_legal, f"{spell([move])} is legal, and conflicts with its reply")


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
