"""A game at the keyboard, against the proved strategies."""
