"""The theorem that Spoiler wins by filling a row."""
