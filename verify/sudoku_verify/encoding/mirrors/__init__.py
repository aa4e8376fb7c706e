"""Every mirror strategy of a board at once, with the involution and the opening as unknowns."""
