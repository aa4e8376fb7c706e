"""The pairing certificate: a proof, with no solver, that a mirror strategy is safe."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from sudoku_check import check_claim
from sudoku_check.rules import MAX_CELLS
from sudoku_models import Board, Cell, Complement, Conjugate, Mirror, Move, Position, Strategy
from sudoku_models.expressions import Expression
from sudoku_models.formula_strategy import FormulaStrategy, coordinate_names
from sudoku_models.formulas import free_names
from sudoku_models.move import all_moves
from sudoku_verify.evidence.certificates import Claim, claim_about, move_lists

MAX_MOVES_ASKED = 50_000
"""A strategy that may treat a cell and a label together is asked about every move, up to here."""

Item = TypeVar("Item", int, Cell)


class Pairing(NamedTuple):
    """The arguments of `certify`."""

    claim: Claim
    evidence: list[Any]


def pairing_of(board: Board, strategy: Strategy, start: Position | None = None) -> Pairing | None:
    """The certificate that `strategy` is safe from `start`, or from the empty board.

    None is no refutation: a strategy can be safe without being a pairing.
    """
    if board.cell_count > MAX_CELLS:
        return None
    try:
        opening, tables = strategy.opening(board), _tables(board, strategy)
    except ZeroDivisionError:
        return None
    if tables is None or not (opening is None or opening.is_on(board)):
        return None
    cells, labels = tables
    is_opened = start is not None and opening in start.moves
    stated: str | dict[str, Any] = strategy.name
    # Any strategy may call itself "mirror", so only its type earns it the name.
    if type(strategy) not in (Mirror, Complement) or is_opened:
        stated = {"cells": [list(cell) for cell in cells.values()], "labels": [*labels.values()]}
    openings = [opening] if opening and not is_opened else []
    claim = claim_about(board, "pairing", strategy=stated, opening=move_lists(openings))
    if start is not None and start.moves:
        claim["position"] = move_lists(start)
    evidence = [
        [[a, b] for a, b in _pairs(labels)],
        [[list(a), list(b)] for a, b in _pairs(cells)],
    ]
    return Pairing(claim, evidence) if check_claim(claim, evidence).valid else None


def _tables(board: Board, strategy: Strategy) -> tuple[dict[Cell, Cell], dict[int, int]] | None:
    """The answer to each cell and to each label, if those two tables are the whole strategy."""
    corner = (1,) * board.dimensions
    cells = {cell: strategy.reply(board, Move(cell, 1)).cell for cell in board.cells()}
    labels = {label: strategy.reply(board, Move(corner, label)).label for label in board.labels}
    if not all(cell in cells for cell in cells.values()):
        return None
    if not all(label in labels for label in labels.values()):
        return None
    is_whole = _treats_cell_and_label_apart(strategy) or (
        board.cell_count * board.side <= MAX_MOVES_ASKED
        and all(
            strategy.reply(board, move) == Move(cells[move.cell], labels[move.label])
            for move in all_moves(board)
        )
    )
    return (cells, labels) if is_whole else None


def _treats_cell_and_label_apart(strategy: Strategy) -> bool:
    """Whether its form alone shows that. A subclass could reply as it likes, hence `type`."""
    if type(strategy) is Conjugate:
        return _treats_cell_and_label_apart(strategy.strategy)
    if type(strategy) is FormulaStrategy:
        coordinates = set(coordinate_names(strategy.dimensions))
        formulas = strategy.cell if isinstance(strategy.cell, tuple) else ()
        return not any("x" in free_names(formula.root) for formula in formulas) and not (
            isinstance(strategy.label, Expression) and coordinates & free_names(strategy.label.root)
        )
    return type(strategy) in (Mirror, Complement)


def _pairs(table: Mapping[Item, Item]) -> list[tuple[Item, Item]]:
    return [(item, image) for item, image in table.items() if item <= image]
