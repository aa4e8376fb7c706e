"""The data for playing against a Spoiler certificate. assets/player.js runs it."""

from typing import Any

from attrs import frozen

from sudoku_models import Board, Position
from sudoku_models.move import cell_name
from sudoku_verify.evidence.certificates import board_from_fields
from sudoku_verify.render.figure import Figure, Symbols, figure_of, symbol_of
from sudoku_verify.render.groups import families_of
from sudoku_verify.render.report import Playable
from sudoku_verify.render.shapes import board_sheet, frame_of


@frozen
class Player:
    empty: Figure
    data: dict[str, Any]


def player_of(block: Playable, symbols: Symbols) -> Player:
    board = board_from_fields(block.claim)
    empty = figure_of(Position(board), whole=True, sample_groups=False)
    labels = [symbol_of(label, symbols) for label in board.labels]
    has_keys = all(len(label) == 1 for label in labels)
    look = {"symbols": labels, "hasKeys": has_keys, "layout": _layout(empty)}
    return Player(empty, _data(board, block) | look)


def _data(board: Board, block: Playable) -> dict[str, Any]:
    """The page needs to know where a trap ends, but not the proof that it ends there."""
    number = {cell: index for index, cell in enumerate(board.cells())}
    variant = {n: f" ({f.name})" for f in families_of(board) if f.name for n in f.groups}
    lines = [line for line in block.evidence if "labels" not in line]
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
        "turns": block.claim.get("turns"),
        "moves": block.claim["within" if block.claim["kind"] == "game" else "moves"],
        "symmetries": [line for line in block.evidence if "labels" in line],
        "lines": [{k: v for k, v in line.items() if k != "refutation"} for line in lines],
    }


def _layout(figure: Figure) -> dict[str, object]:
    """Where the squares lie in the drawing, as properties for assets/player.css."""
    frame, columns = frame_of(figure), len(figure.column_names)
    sheet = board_sheet(figure)
    return {
        "--columns": columns,
        "--left": f"{frame.left / sheet.width:.3%}",
        "--top": f"{frame.top / sheet.height:.3%}",
        "--width": f"{frame.width * columns / sheet.width:.3%}",
        "--height": f"{frame.height * len(figure.squares) / sheet.height:.3%}",
    }
