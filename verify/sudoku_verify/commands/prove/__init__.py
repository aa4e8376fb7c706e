"""Prove a strategy safe, or find a game that it loses."""
