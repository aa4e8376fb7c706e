"""Results, certificates and obligations: the only routes to a verdict."""
