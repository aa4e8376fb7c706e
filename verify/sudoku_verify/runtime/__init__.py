"""What every run needs: its deadline, signals, workers, checkpoints and files."""
