"""The search for the fewest clues that spoil a position."""
