"""For your own tests: Hypothesis strategies, and a pytest helper for ledgers."""

from sudoku_verify.fuzz.generators import (
    KINDS,
    boards,
    games,
    legal_positions,
    moves,
    positions,
    symmetries,
)
from sudoku_verify.testing.ledgers import ledger_tests
from sudoku_verify.testing.opponents import as_strategy, games_against

__all__ = [
    "KINDS",
    "as_strategy",
    "boards",
    "games",
    "games_against",
    "ledger_tests",
    "legal_positions",
    "moves",
    "positions",
    "symmetries",
]
