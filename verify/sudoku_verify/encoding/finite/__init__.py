"""Finite boards and their strategies, as formulas."""
