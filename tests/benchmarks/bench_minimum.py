"""Certified minima: `python -m tests.benchmarks.bench_minimum [--16x16 | --projection]`.

--16x16 times that board with one worker and with two.
--projection estimates larger boards.
"""

import hashlib
import json
import sys
import tempfile
import time
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import mean, stdev

from sudoku_models import Board, Position
from sudoku_verify.runtime.checkpoint import pack
from sudoku_verify.runtime.deadline import NEVER
from sudoku_verify.search.classes import Classes
from sudoku_verify.search.minima.batches import complete_batch, link_batch
from sudoku_verify.search.minima.search import LARGEST_BATCH
from tests.benchmarks.harness import command, process, ratio, show

BOXES = [(1, 2), (1, 3), (1, 4), (1, 5), (1, 6), (2, 2), (2, 3), (2, 4), (2, 5), (3, 3), (3, 4)]
PEER_SECONDS = 30
WALKS = 100


def minimum(n, k, *options, **timing):
    return command(
        "unextendable", "-n", n, "-k", k, "--prove-minimum", "--json", *options, **timing
    )


def quantified_query(n, k, clues):
    """Ask Z3 for a legal position of at most that many clues which no solution contains."""
    import z3

    board = Board(n, k)
    moves = [(cell, label) for cell in board.cells() for label in board.labels]
    groups = [[(cell, label) for label in board.labels] for cell in board.cells()]
    groups += [[(c, x) for c in board.cells_of(u)] for u in board.units() for x in board.labels]
    clue, played = ({m: z3.Bool(f"{name}{m}") for m in moves} for name in ("clue", "played"))

    def legal(chosen):
        pairs = {pair for group in groups for pair in combinations(group, 2)}
        return [z3.Not(z3.And(chosen[a], chosen[b])) for a, b in sorted(pairs)]

    full = [z3.Or([played[move] for move in group]) for group in groups]
    completes = z3.And(*legal(played), *full, *(z3.Implies(clue[m], played[m]) for m in moves))
    solver = z3.Solver()
    solver.add(*legal(clue), z3.AtMost(*clue.values(), clues))
    solver.add(z3.ForAll(list(played.values()), z3.Not(completes)))
    print(solver.check())


def against_z3(n, k, ours):
    fewer = json.loads(ours.out)["clues"] - 1
    peer = process("-m", __spec__.name, "--z3", n, k, fewer, timeout=PEER_SECONDS)
    ratio(f"{n}x{k} boxes, quantified Z3 ({peer.out.strip() or 'no answer'}) / ours", peer, ours)


def one_worker_and_two(n, k, *options):
    with tempfile.TemporaryDirectory() as folder:
        timings = []
        for jobs in (1, 2):
            path = Path(folder, f"{jobs}.jsonl.gz")
            timings.append(minimum(n, k, *options, "--jobs", jobs, "--certificate", path))
            digest = hashlib.sha256(path.read_bytes()).hexdigest()
            print(f"  --jobs {jobs}: {path.stat().st_size:,} bytes, SHA-256 {digest}")
        name = " ".join([f"{n}x{k} boxes", *options])
        ratio(f"{name}, one worker / two", *timings, target="1.7 or more")
        show(f"{name}, the check alone", command("check", path))


def walk(classes, size, random):
    """A random class one clue short, its children, and an unbiased estimate of the level's size.

    This is Knuth's estimate of a tree's size, with each class's weight shared among its links.
    """

    def name(moves):
        return tuple(classes.canonical(list(moves))[0])

    def children(parent):
        return [name([*parent, move]) for move in classes.moves(list(parent))]

    parent, weight = (), 1.0
    for _ in range(size):
        child = random.choice(choices := children(parent))
        parents = set(map(name, combinations(child, len(child) - 1)))
        weight *= len(choices) / sum(children(each).count(child) for each in parents)
        before, parent = parent, child
    return before, choices, weight


def project(n, k):
    """What the last level would cost, if n+k-1 is the minimum here too."""
    start, size, random = Position(Board(n, k)), n + k - 3, Random(0)
    classes = Classes(start)
    walks = (walk(classes, size, random) for _ in range(WALKS))
    parents, families, weights = zip(*walks, strict=True)

    def as_clues(names):
        return [tuple(tuple(classes.layout.move(m).as_list()) for m in name) for name in names]

    count, error = mean(weights), stdev(weights) / WALKS**0.5
    batch = list(dict.fromkeys(child for family in families for child in family))[:LARGEST_BATCH]
    started = time.process_time()
    stored = len(pack(complete_batch(start, as_clues(sorted(batch)), NEVER))) / len(batch)
    seconds = (time.process_time() - started) / len(batch)
    started = time.process_time()
    links = sum(len(line["links"]) for line in link_batch(start, as_clues(parents), NEVER)["lines"])
    # A class is reached by about one link for each of its clues.
    seconds += size * (time.process_time() - started) / links
    print(
        f"{start.board}: {count:,.0f} ± {error:,.0f} classes of {size} clues, "
        f"{1000 * seconds:.1f} ms each: {count * seconds / 3600:.2f} core-hours of search, "
        f"{count * stored / 1e6:,.0f} MB of solutions",
        flush=True,
    )


def main():
    ours = {}
    for n, k in BOXES:
        ours[n, k] = minimum(n, k, repeat=3 if n * k < 10 else 1)
        record = json.loads(ours[n, k].out)
        show(f"{n}x{k} boxes, minimum {record['clues']} ({record['evidence']})", ours[n, k])
    proof = command("prove", "-n", 3, repeat=3)
    ratio("9x9 minimum / prove -n 3", ours[3, 3], proof, target="10 or less")
    against_z3(2, 2, ours[2, 2])
    against_z3(3, 3, ours[3, 3])
    show("100x100, no spare clue", command("unextendable", "-n", 10))
    one_worker_and_two(2, 5, "--all")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main()
        case ["--16x16"]:
            one_worker_and_two(4, 4)
        case ["--projection"]:
            for shape in [(4, 4), (4, 5), (5, 5)]:
                project(*shape)
        case ["--z3", *numbers]:
            quantified_query(*map(int, numbers))
        case _:
            sys.exit(__doc__)
