"""Any game: the general search, and the certificate of what it finds."""
