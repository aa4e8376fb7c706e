"""Who wins the Solver-Spoiler game, and how fast."""
