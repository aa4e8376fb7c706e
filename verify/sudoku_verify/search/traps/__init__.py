"""Spoiler's traps and Solver's defences, when the two take turns."""
