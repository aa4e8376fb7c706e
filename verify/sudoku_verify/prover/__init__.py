"""One question about a strategy, one result, and the methods that can answer it."""
