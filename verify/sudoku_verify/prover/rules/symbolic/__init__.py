"""The methods that put a rule file to Z3: induction, unrolling, and the search for dead rules."""
