"""Who wins the Sudoku game from a position."""
