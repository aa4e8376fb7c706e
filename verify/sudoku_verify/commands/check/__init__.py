"""`check`: the checker's word on certificate files."""
