"""Spoiler's row-fill strategy, as formulas."""
