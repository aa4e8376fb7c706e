"""The methods that put formulas to a solver."""
