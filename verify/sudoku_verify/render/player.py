"""The markup and data for playing against a Spoiler certificate. assets/player.js runs it."""

import json
from typing import Any

from sudoku_models import Board, Position
from sudoku_models.move import cell_name
from sudoku_verify.evidence.certificates import board_from_fields
from sudoku_verify.render import svg
from sudoku_verify.render.figure import Figure, figure_of
from sudoku_verify.render.groups import families_of
from sudoku_verify.render.report import Playable


def player(block: Playable) -> str:
    """The empty board is drawn as any other is, and a button lies over each of its squares."""
    board = board_from_fields(block.claim)
    empty = figure_of(Position(board), whole=True, sample_groups=False)
    data = _data(board, block) | {"layout": _layout(empty)}
    # Escaping every < keeps the data from closing its element.
    script = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    squares = '<button type="button" tabindex="-1"></button>' * board.cell_count
    labels = "".join(f'<button type="button">{label}</button>' for label in board.labels)
    typing = "type a label" if board.side < 10 else "press Enter to reach the labels"
    peers = " Hatched cells share an extra group with the chosen one." * bool(board.groups)
    return f"""<section class="player" hidden>
<h2>Play against the certificate</h2>
<p>You are Solver, and want to finish the grid. Click a cell and then a label, or move with the
arrow keys and {typing}. Spoiler's moves are underlined, and the latest move is boxed. When he has
won, circles show where.{peers}</p>
<div class="beside">
<div class="sheet"><div aria-hidden="true">{svg.inline(empty)}</div>
<div class="squares" role="group" aria-label="Board">{squares}</div></div>
<div>
<div class="labels" role="group" aria-label="Labels">{labels}</div>
<p class="status" role="status"></p>
<p><button type="button" class="undo">Undo</button>
<button type="button" class="restart">Start again</button></p>
<ol class="log" aria-label="Moves"></ol>
</div>
</div>
<script type="application/json">{script}</script>
</section>
<noscript><p>With scripts allowed, you can play against the certificate here.</p></noscript>"""


def _data(board: Board, block: Playable) -> dict[str, Any]:
    """The page needs to know where a trap ends, but not the proof that it ends there."""
    number = {cell: index for index, cell in enumerate(board.cells())}
    variant = {n: f" ({f.name})" for f in families_of(board) if f.name for n in f.groups}
    traps = [line for line in block.evidence if "labels" not in line]
    groups = [
        {
            "name": f"{group}{variant.get(group.index[0], '') * (group.kind == 'group')}",
            "cells": [number[cell] for cell in board.cells_of(group)],
            "isExtra": group.kind == "group",
        }
        for group in board.all_groups()
    ]
    return {
        "side": board.side,
        "cells": list(number),
        "names": list(map(cell_name, number)),
        "groups": sorted(groups, key=lambda group: group["isExtra"] is True),
        "position": block.claim["position"],
        "moves": block.claim["moves"],
        "symmetries": [line for line in block.evidence if "labels" in line],
        "traps": [{k: v for k, v in trap.items() if k != "refutation"} for trap in traps],
    }


def _layout(figure: Figure) -> dict[str, object]:
    """Where the squares lie in the drawing, as properties for assets/player.css."""
    frame, columns = svg.frame_of(figure), len(figure.column_names)
    width, height = frame.size
    return {
        "--columns": columns,
        "--left": f"{frame.left / width:.3%}",
        "--top": f"{frame.top / height:.3%}",
        "--width": f"{frame.width * columns / width:.3%}",
        "--height": f"{frame.height * len(figure.squares) / height:.3%}",
    }
