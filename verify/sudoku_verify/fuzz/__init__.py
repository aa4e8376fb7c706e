"""Hypothesis compares the models with the encodings, the searches and the checker."""
