"""The methods that play games, on sets of moves."""
