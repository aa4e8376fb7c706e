"""The Sudoku game with its usual rules, where a position has a nimber."""
