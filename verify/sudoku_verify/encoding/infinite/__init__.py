"""Infinite boards, as formulas."""
