"""The markup and data for playing against a Spoiler certificate. assets/player.js runs it."""

import json
from typing import Any

from sudoku_models import Board, Cell
from sudoku_models.move import cell_name
from sudoku_verify.evidence.certificates import board_from_fields
from sudoku_verify.render.figure import group_of
from sudoku_verify.render.report import Playable


def player(block: Playable) -> str:
    board = board_from_fields(block.claim)
    # Escaping every < keeps the data from closing its element.
    data = json.dumps(_data(board, block), separators=(",", ":")).replace("<", "\\u003c")
    labels = "".join(f'<button type="button">{label}</button>' for label in board.labels)
    typing = "type a label" if board.side < 10 else "press Enter to reach the labels"
    return f"""<section class="player" hidden>
<h2>Play against the certificate</h2>
<p>You are Solver, and want to fill the {board}. Click a cell and then a label, or move with the
arrow keys and {typing}. Spoiler's moves are underlined.</p>
<div class="beside">
<div class="sheet">{_grid(board)}</div>
<div>
<div class="labels" role="group" aria-label="Labels">{labels}</div>
<p class="status" role="status"></p>
<p><button type="button" class="undo">Undo</button>
<button type="button" class="restart">Start again</button></p>
<ol class="log" aria-label="Moves"></ol>
</div>
</div>
<script type="application/json">{data}</script>
</section>
<noscript><p>With scripts allowed, you can play against the certificate here.</p></noscript>"""


def _data(board: Board, block: Playable) -> dict[str, Any]:
    """The page needs to know where a trap ends, but not the proof that it ends there."""
    number = {cell: index for index, cell in enumerate(board.cells())}
    traps = [line for line in block.evidence if "labels" not in line]
    return {
        "side": board.side,
        "cells": list(number),
        "names": list(map(cell_name, number)),
        "units": [[str(unit), [number[c] for c in board.cells_of(unit)]] for unit in board.units()],
        "position": block.claim["position"],
        "moves": block.claim["moves"],
        "symmetries": [line for line in block.evidence if "labels" in line],
        "traps": [{k: v for k, v in trap.items() if k != "refutation"} for trap in traps],
    }


def _grid(board: Board) -> str:
    cells, side = list(board.cells()), board.side

    def square(index: int, cell: Cell) -> str:
        neighbours = {"left": index - 1 if index % side else -1, "top": index - side}
        walls = [
            f"wall-{where}"
            for where, other in neighbours.items()
            if other < 0 or group_of(board, cells[other]) != group_of(board, cell)
        ]
        diagonal = any(unit.kind == "diagonal" for unit in board.units_of(cell))
        classes = " ".join(walls + ["diagonal"] * diagonal)
        return f'<td class="{classes}"><button type="button" tabindex="-1"></button></td>'

    def row(start: int) -> str:
        name = cell_name((*cells[start][:-1], 0)).replace("c0", "").replace(",0)", ",*)")
        squares = (square(index, cells[index]) for index in range(start, start + side))
        return f'<tr><th scope="row">{name}</th>{"".join(squares)}</tr>'

    head = "".join(f'<th scope="col">c{column}</th>' for column in board.labels)
    rows = "\n".join(map(row, range(0, len(cells), side)))
    return f'<table aria-label="Board"><thead><tr><th></th>{head}</tr></thead>\n{rows}</table>'
