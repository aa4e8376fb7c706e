"""A mirror strategy in words, and as a strategy file with formulas where it has them."""

import json
from collections.abc import Sequence
from textwrap import wrap

from sudoku_models import Board, Move, Symmetry
from sudoku_models.formula_strategy import coordinate_names


def strategy_file(board: Board, symmetry: Symmetry, opening: Move | None) -> str:
    player = "second" if opening is None else "first"
    lines = [
        *(f"# {line}" for line in wrap(f"A mirror for the {player} player on the {board}.", 76)),
        'name = "synthesized"',
        f"opening = {[] if opening is None else [opening.as_list()]}",
        *_cell_keys(board, symmetry),
        f"label = {json.dumps(_formula(symmetry.labels, 'x') or symmetry.labels)}",
    ]
    return "\n".join(lines) + "\n"


def in_words(symmetry: Symmetry, opening: Move | None) -> str:
    flat = len(symmetry.axes) == 2
    steps = []
    if list(symmetry.axes) != sorted(symmetry.axes):
        steps.append("transpose" if flat else f"take the axes in the order {list(symmetry.axes)}")
    names = ["rows", "columns"] if flat else [f"axis {axis}" for axis in sorted(symmetry.axes)]
    for name, images in zip([*names, "labels"], [*symmetry.lines, symmetry.labels], strict=True):
        if list(images) == sorted(images):
            steps.append(f"keep {name}")
        elif list(images) == sorted(images, reverse=True):
            steps.append(f"reverse {name}")
        else:
            steps.append(f"send {name} 1..{len(images)} to {' '.join(map(str, images))}")
    first = "Play second" if opening is None else f"Open with {opening}"
    return f"{first}, and answer each move with its image: {', '.join(steps)}."


def _cell_keys(board: Board, symmetry: Symmetry) -> list[str]:
    names = coordinate_names(board.dimensions)
    sources = zip(symmetry.lines, symmetry.axes, strict=True)
    formulas = [_formula(line, names[axis - 1]) for line, axis in sources]
    if None in formulas:
        entries = [f"{list(symmetry.of_cell(cell))}," for cell in board.cells()]
        rows = (entries[i : i + board.side] for i in range(0, len(entries), board.side))
        return ["cells = [", *("  " + " ".join(row) for row in rows), "]"]
    if board.dimensions == 2:
        return [f'row = "{formulas[0]}"', f'col = "{formulas[1]}"']
    return [f"cell = {json.dumps(formulas)}"]


def _formula(images: Sequence[int], name: str) -> str | None:
    if list(images) == sorted(images):
        return name
    return f"N + 1 - {name}" if list(images) == sorted(images, reverse=True) else None
