"""Rule files as formulas, in two forms: bits for one board, and quantified terms for any size."""
