"""Search a board's symmetries for a safe mirror strategy."""
