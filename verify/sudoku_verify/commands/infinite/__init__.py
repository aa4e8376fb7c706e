"""Infinite boards: Solver's play, and the lemmas behind it."""
