"""Unextendable positions: one with no spare clue, and the smallest that a board has."""
