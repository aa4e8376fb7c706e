"""One package a command, under the command's own name."""
