"""Shortest wins against plain minimax and the bounded formula, and the bounds on 9x9.

Name the rows to run: `small`, `peers`, `turns`, `reach`, and the slow `shortest` and `diagonals`.
"""

import json
import sys

from sudoku_models import Board, Game, Position, Role
from sudoku_verify.commands.trap.trap import trap
from sudoku_verify.fuzz.minimax import shortest_win, wins_in_z3
from sudoku_verify.search.extension.decide import Completed, decide
from tests.benchmarks import harness
from tests.benchmarks.bench_game import slowest_order

PATIENCE = 150
"""A peer is stopped at this many times our own time."""
SIX = Position(Board(2, 3))


def by_search(first):
    return trap(SIX, first=first, shortest=True).moves


def by_minimax(first):
    """With a table of positions, and the same SAT solver at its leaves."""

    def is_extendable(played):
        return isinstance(decide(Position(SIX.board, played)), Completed)

    return shortest_win(SIX, Game([first, first.other]), is_extendable)


def by_formula(first):
    return next(
        moves for moves in range(1, 19) if wins_in_z3(SIX, Game([first, first.other]), moves)
    )


def timed(method, first, seconds=600):
    """In a fresh process, leaving out the time that Python takes to start."""
    arguments = ("-m", __spec__.name, method.__name__, first)
    run = harness.process(*arguments, timeout=seconds + 2)
    if run.timed_out:
        return harness.Timing(seconds, timed_out=True)
    return harness.Timing(float(run.out))


def show_trap(*arguments, timeout=600):
    run = harness.command("trap", *arguments, "--json", exits=(0, 1, 3), timeout=timeout)
    name = " ".join(map(str, ("trap", *arguments)))
    if not run.timed_out:
        record = json.loads(run.out)
        name += f" ({record['verdict']}, {record['at_least']} to {record['moves']} moves)"
    harness.show(name, run)


def small():
    for first in Role:
        for n, k in [(1, 2), (1, 3), (1, 4), (2, 2), (2, 3)]:
            show_trap("-n", n, "-k", k, "--first", first, "--shortest")
        show_trap("--first", first)
    show_trap("--first", Role.SOLVER, "--depth", 4)


def peers():
    for first in Role:
        ours = timed(by_search, first)
        peer = min(timed(peer, first, PATIENCE * ours.seconds) for peer in (by_minimax, by_formula))
        name = f"6x6, {first} first, the faster peer / trap --shortest"
        harness.ratio(name, peer, ours, "at least 100")


def turns():
    """Each has a target of 10 s."""
    for n, k in [(2, 2), (1, 4)]:
        slowest_order(Role, "trap", "-n", n, "-k", k, "--shortest")
    show_trap("-n", 1, "-k", 4, "--turns", "solver,solver,solver,spoiler", "--shortest")


def reach():
    """The targets are 5 moves in 10 s, and from 5 to 8 moves or closer."""
    show_trap("-n", 2, "-k", 5)
    show_trap("-n", 2, "-k", 4, "--first", Role.SPOILER, "--shortest")
    show_trap("-n", 3, "-k", 4, "--shortest", "--timeout", 90)
    show_trap("-n", 2, "-k", 3, "--turns", "solver,solver,spoiler", "--timeout", 120)


def shortest():
    """With Solver first, the target is under 4 minutes and 2 GB. Memory is for one process."""
    for first in Role:
        show_trap("-n", 3, "--first", first, "--shortest", timeout=3600)


def diagonals():
    for first in Role:
        show_trap("--first", first, "--diagonals")


ROWS = {row.__name__: row for row in (small, peers, turns, reach, shortest, diagonals)}

if __name__ == "__main__":
    if sys.argv[1:2] in ([by_search.__name__], [by_minimax.__name__], [by_formula.__name__]):
        print(harness.call(globals()[sys.argv[1]], Role(sys.argv[2])).seconds)
    else:
        for name in sys.argv[1:] or ["small", "peers", "turns"]:
            ROWS[name]()
