"""Solver's time and memory grow linearly, and far-away moves do not slow her."""

from tests.benchmarks.harness import Timing, process, ratio

# A process for each game keeps its memory apart. It reports the game's own CPU time.
GAME = """
import sys, time
from sudoku_models.infinite.board import InfiniteBoard
from sudoku_verify.commands.infinite.play import infinite_play

spoiler, rounds, n = sys.argv[1], *map(int, sys.argv[2:])
started = time.process_time()
result = infinite_play(board=InfiniteBoard(n or None), spoiler=spoiler, rounds=rounds)
assert result.deadlines_met == rounds
print(time.process_time() - started)
"""


def game(spoiler, rounds, n=0, repeat=2):
    runs = [process("-c", GAME, spoiler, rounds, n) for _ in range(repeat)]
    return min(Timing(float(run.out), run.megabytes) for run in runs)


def main():
    idle = game("random", 0).megabytes
    long_games = {}
    for spoiler, n in [("random", 0), ("far", 0), ("attack", 0), ("hoard", 3)]:
        name = f"{spoiler}, {n or 'inf'} x inf boxes"
        short, long = game(spoiler, 10_000, n), game(spoiler, 100_000, n)
        ratio(f"{name}: 100,000 rounds / 10,000", long, short, "at most 13")
        sizes = [
            f"{(timing.megabytes - idle) * 2**20 / moves:.0f}"
            for timing, moves in ((long, 200_000), (short, 20_000))
        ]
        print(f"{name}: bytes a move, 100,000 rounds / 10,000: {' / '.join(sizes)}")
        long_games[spoiler, n] = long
    ratio("Spoiler near 10^30 / near 0", long_games["far", 0], long_games["random", 0], "about 1")


if __name__ == "__main__":
    main()
