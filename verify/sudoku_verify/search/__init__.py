"""What the searches share: moves as bits, symmetries and completion."""
