"""Strategies that see the board, in any of the four roles: rule files and Python objects."""
