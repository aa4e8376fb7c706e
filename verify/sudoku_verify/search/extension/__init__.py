"""Whether a position extends to a solution, with the steps of a proof where it does not."""
