"""`game`: nimbers against the plain mex rule, and maximal positions against plain SAT.

With `reach`, it tries larger nimbers. `rules` times certificates with no mirror, and `misere` the
5x5 Latin square.
"""

import json
import sys
from functools import cache
from itertools import count, product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sudoku_models import Board, Game, Player, Position
from sudoku_verify.search.layout import bits
from sudoku_verify.search.nimbers.graph import ConflictGraph
from tests.benchmarks.harness import command, process, ratio, show

PEER = ("-m", "tests.benchmarks.bench_game")
PEER_SECONDS = 15
JIGSAW = "1112\n1322\n3342\n3444\n"
"""The empty board with these regions has no safe mirror."""


def late(n, k, most, seed=2):
    """Seeded random moves, until at most `most` are legal."""
    board, random, played = Board(n, k), Random(seed), []
    graph = ConflictGraph.of(Position(board), 1000)
    legal = graph.everything
    while legal.bit_count() > most:
        played.append(random.choice(list(bits(legal))))
        legal &= ~graph.conflicts[played[-1]]
    return Position(board, [graph.moves[number] for number in played])


def plain_mex(n, k, most):
    """A table of positions, but no parts, no symmetry and no cut-offs."""
    graph = ConflictGraph.of(late(n, k, most), most)

    @cache
    def nimber(legal):
        reached = {nimber(legal & ~graph.conflicts[number]) for number in bits(legal)}
        return next(value for value in count() if value not in reached)

    print(nimber(graph.everything))


def plain_sat(n, k):
    """Print the size of each maximal position, as CaDiCaL lowers a bound on it."""
    from pysat.card import ITotalizer
    from pysat.solvers import Cadical195

    board = Board(n, k)
    graph, solver = ConflictGraph.of(Position(board), 1000), Cadical195()
    filled = [len(graph.moves) + 1 + cell for cell in range(board.cell_count)]
    for number, conflicts in enumerate(graph.conflicts):
        solver.add_clause([other + 1 for other in bits(conflicts)])
        solver.add_clause([-number - 1, filled[number // board.side]])
        solver.append_formula([-number - 1, -m - 1] for m in bits(conflicts) if m > number)
    more_than = ITotalizer(filled, ubound=len(filled), top_id=filled[-1])
    solver.append_formula(more_than.cnf.clauses)
    while solver.solve():
        size = sum(literal > 0 for literal in solver.get_model()[: len(graph.moves)])
        print(size, flush=True)
        solver.add_clause([-more_than.rhs[size - 1]])


def question(most, seed):
    start = late(2, 3, most, seed)
    name = f"6x6, {len(ConflictGraph.of(start, most).parts()[-1].moves)} interacting moves"
    return name, ("game", "-n", 2, "-k", 3, "--from", start, "--json")


def slowest_order(sides, *line):
    """The slowest run of a command line under any order of up to four turns."""
    lists = (order for length in (2, 3, 4) for order in product(sides, repeat=length))
    orders = {",".join(Game(order).turns) for order in lists if len(set(order)) == 2}
    runs = {order: command(*line, "--turns", order, "--json", exits=(0, 1)) for order in orders}
    assert {json.loads(run.out)["evidence"] for run in runs.values()} == {"certified"}
    order = max(runs, key=runs.get)
    asked = " ".join(str(word) for word in line if not isinstance(word, Path))
    show(f"{asked}, the slowest of {len(runs)} orders: {order} (target: 10 s)", runs[order])


def rules():
    with TemporaryDirectory() as folder:
        certified, regions = ("--certificate", Path(folder, "c.jsonl")), Path(folder, "regions.txt")
        for ending in ([], ["--misere"]):
            slowest_order(Player, "game", "-n", 2, *ending, *certified)
        regions.write_text(JIGSAW)
        run = command("game", "--regions", regions, *certified, "--json")
    record = json.loads(run.out)
    assert record["mirror"] is None
    show(f"a 4x4 jigsaw: {record['verdict']}, {record['evidence']} (target: 60 s)", run)


def misere():
    run = command("game", "-n", 1, "-k", 5, "--misere", "--json", exits=(0, 3), timeout=3600)
    show(f"misère on the 5x5 Latin square: {json.loads(run.out)['verdict']}", run)


def reach():
    for most, seed in [(58, 2), (58, 1), (66, 2)]:
        name, line = question(most, seed)
        ours = command(*line, "--timeout", 120, exits=(0, 3))
        record = json.loads(ours.out)
        show(f"{name}: {record['verdict']}, nimber {record['nimber']}", ours)


def main():
    for n, k, most in [(2, 2, 53), (2, 3, 40), (3, 3, 45)]:
        start = late(n, k, most)
        ours = command("game", "-n", n, "-k", k, "--from", start, "--json")
        plain = process(*PEER, "plain_mex", n, k, most, timeout=PEER_SECONDS)
        nimber = json.loads(ours.out)["nimber"]
        assert plain.timed_out or int(plain.out) == nimber
        legal = sum(1 for _ in start.legal_moves())
        ratio(f"{n * k}x{n * k}, {legal} legal moves, nimber {nimber}: plain / game", plain, ours)
    show("the winner for n = 1001", command("game", "-n", 1001))
    for n, k, target in [(2, 2, "exact"), (2, 3, "18"), (3, 3, "43")]:
        ours = command("game", "-n", n, "-k", k, "--shortest", "--json")
        plain = process(*PEER, "plain_sat", n, k, timeout=PEER_SECONDS)
        found = json.loads(ours.out)
        size = f"{found['size']} moves{', a minimum' * found['minimum']}"
        show(f"maximal on {n * k}x{n * k}: {size} (target: {target})", ours)
        show(f"  plain SAT: {(plain.out.split() or ['no'])[-1]} moves", plain)


if __name__ == "__main__":
    if sys.argv[1:]:
        rows = {"reach": reach, "rules": rules, "misere": misere}
        peers = {"plain_mex": plain_mex, "plain_sat": plain_sat}
        (rows | peers)[sys.argv[1]](*map(int, sys.argv[2:]))
    else:
        main()
