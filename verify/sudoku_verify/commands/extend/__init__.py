"""Decide whether a position extends to a solution, and say why."""
