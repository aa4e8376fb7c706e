"""`extend` beside OR-Tools CP-SAT, CaDiCaL and Z3, as whole commands.

Usage: python -m tests.benchmarks.bench_extend [ROW...]. Rows that need the public corpus are
skipped without it. We certify every answer; the peers check nothing.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from sudoku_models import Board, Move, Position, Symmetry
from sudoku_verify.evidence.certificates import board_fields, move_lists
from sudoku_verify.reading.positions import read_layouts, read_position, read_positions
from sudoku_verify.runtime.deadline import NEVER
from sudoku_verify.search.extension.colouring import build_by_matchings
from sudoku_verify.search.extension.pencil import Pencil
from sudoku_verify.search.layout import layout_of
from tests.benchmarks.harness import Timing, call, command, process, ratio, release, show
from tests.verify.extend.positions import crowded_row

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"
PEERS = ("CP-SAT", "CaDiCaL", "Z3")


def written(folder, positions, spaced=False):
    """A file of them: 9x9 puzzles as lines or as spaced grids, and others as JSON."""
    lines = (json.dumps({**board_fields(p.board), "position": move_lists(p)}) for p in positions)
    if all(position.board == Board(3) for position in positions):
        gap, end = (" ", "\n") if spaced else ("", "")
        grids = (position.rows() for position in positions)
        lines = ("".join(gap.join(str(x or ".") for x in row) + end for row in g) for g in grids)
    file = folder / "positions.txt"
    file.write_text("\n".join(lines) + "\n")
    return file


def ours(folder, positions, *flags, expect="extendable", repeat=1, spaced=False, run=command):
    file = written(folder, positions, spaced)
    timing = run("extend", file, "--json", *flags, exits=(0, 1), repeat=repeat)
    answers = [(r["verdict"], r["evidence"]) for r in map(json.loads, timing.out.splitlines())]
    assert answers == [(expect, "certified")] * len(positions)
    return timing._replace(out="")


def qqwing(file):
    with file.open() as puzzles:
        line = ["qqwing", "--solve", "--one-line"]
        return call(lambda: subprocess.run(line, stdin=puzzles, capture_output=True, check=True))


def peer(folder, name, positions, timeout, expect="extendable"):
    file = folder / "problems.jsonl"
    with file.open("w") as lines:
        for position in positions:
            clues = [label for row in position.rows() for label in row]
            print(
                json.dumps({"units": layout_of(position.board).units, "clues": clues}), file=lines
            )
    timing = process(Path(__file__).with_name("extend_peers.py"), name, file, timeout=timeout)
    assert timing.timed_out or timing.out.split() == [expect] * len(positions)
    return timing


def total(timings):
    return Timing(sum(t.seconds for t in timings), timed_out=any(t.timed_out for t in timings))


def hard_puzzles(copies):
    random = Random(0)

    def lines():
        return [3 * b + i for b in random.sample(range(3), 3) for i in random.sample((1, 2, 3), 3)]

    def disguised(position):
        labels, axes = random.sample(range(1, 10), 9), random.sample((1, 2), 2)
        return Symmetry([lines(), lines()], labels, axes).of_position(position)

    puzzles = [entry.position for entry in read_positions(CORPUS / "pytudes/sudoku-top95.txt")]
    return [disguised(puzzle) for _ in range(copies) for puzzle in puzzles]


def partly_filled(board, clues):
    """Clues from a random solution, which is far from any pattern."""
    layout, random = layout_of(board), Random(0)
    solution = build_by_matchings(Pencil.of(layout, []), random, NEVER)
    return layout.position(random.sample(solution, clues))


def hard(folder):
    puzzles = hard_puzzles(8)
    mine, alone = ours(folder, puzzles, repeat=2), ours(folder, puzzles, "--jobs", 1)
    cp_sat = peer(folder, "CP-SAT", puzzles, 60)
    ratio("760 hard 9x9, CP-SAT / extend", cp_sat, mine, "at least 5")
    ratio("760 hard 9x9, CP-SAT / extend --jobs 1", cp_sat, alone)
    for name in ("CaDiCaL", "CaDiCaL-reused", "Z3"):
        ratio(f"760 hard 9x9, {name} / extend", peer(folder, name, puzzles, 8), mine)


def many(folder):
    puzzles = hard_puzzles(100)
    mine = ours(folder, puzzles, repeat=3)
    if shutil.which("qqwing"):
        theirs = min(qqwing(written(folder, puzzles)) for _ in range(2))
        ratio("9,500 hard 9x9, qqwing / extend", theirs, mine, "at least 2")
    ratio("9,500 hard 9x9, release / extend", ours(folder, puzzles, run=release), mine)


def grids(folder):
    puzzles = hard_puzzles(100)
    mine, cp_sat = (
        ours(folder, puzzles, spaced=True, repeat=2),
        peer(folder, "CP-SAT", puzzles, 300),
    )
    ratio("9,500 spaced grids, CP-SAT / extend", cp_sat, mine, "at least 5")


def unique(folder):
    puzzles = hard_puzzles(8)
    mine, old = (ours(folder, puzzles, "--unique", run=run) for run in (command, release))
    ratio("760 hard 9x9 with --unique, release / extend", old, mine, "at least 2")


def diagnosis(folder):
    """The slowest of twenty, each a whole command."""
    random, repairs, moves = Random(0), [], []
    for number, puzzle in enumerate(hard_puzzles(1)[:20]):
        clues = random.sample(sorted(puzzle.moves), 1 + number % 2)
        wrong = [Move(c.cell, (c.label + random.randrange(8)) % 9 + 1) for c in clues]
        typed = Position(puzzle.board, puzzle.moves.symmetric_difference(clues + wrong))
        repairs.append(command("extend", typed, "--repair", exits=(0, 1)))
        moves.append(command("extend", puzzle.without(clues[0]), "--moves"))
    show("--repair, one or two mistyped clues (target: about 1 s)", max(repairs))
    show("--moves, a hard 9x9 less a clue (target: a few seconds)", max(moves))


def counting(folder):
    positions = [crowded_row()]
    mine = ours(folder, positions, expect="unextendable", repeat=3)
    for name, timeout, target in (("CP-SAT", 30, "at least 30"), ("CaDiCaL", 4, ""), ("Z3", 4, "")):
        theirs = peer(folder, name, positions, timeout, "unextendable")
        ratio(f"25x25 counting obstruction, {name} / extend", theirs, mine, target)


def large(folder):
    cases = {path.stem: read_position(path).position for path in sorted(CORPUS.glob("mzn*/*.dzn"))}
    for board in map(Board, (4, 5, 6)):
        size = f"{board.side}x{board.side}"
        cases[f"empty {size}"] = Position(board)
        cases[f"45% filled {size}"] = partly_filled(board, round(0.45 * board.cell_count))
    mine = {case: ours(folder, [position]) for case, position in cases.items()}
    for name in PEERS:
        # A peer that has used twice our total has lost, so its later cases are cut short.
        left, timings = 2 * total(mine.values()).seconds, []
        for case, position in cases.items():
            timings.append(peer(folder, name, [position], max(left, mine[case].seconds)))
            left -= timings[-1].seconds
            if timings[-1].seconds < mine[case].seconds:
                ratio(f"{case}, where {name} wins, {name} / extend", timings[-1], mine[case])
        ratio(f"large boards, {name} / extend", total(timings), total(mine.values()), "at least 1")


def jigsaws(folder):
    files = sorted(CORPUS.glob("iss/*invalid*"))
    empty = [entry.position for file in files for entry in read_layouts(file)]
    fixed = [Position(p.board, [Move.of(1, x, x) for x in p.board.labels]) for p in empty]
    theirs = peer(folder, "CaDiCaL", fixed, 60, "unextendable")
    name = f"{len(empty)} impossible jigsaws"
    mine = ours(folder, empty, expect="unextendable")
    ratio(f"{name}, extend / CaDiCaL with row 1 fixed", mine, theirs, "at most 20")


def sparse(folder):
    small = ours(folder, [partly_filled(Board(3), 25)], repeat=3)
    huge = ours(folder, [partly_filled(Board(10), 25)], repeat=3)
    ratio("100x100 with 25 clues / one 9x9", huge, small, "at most 10, under 500 MB")
    show("100x100 with 500 clues", ours(folder, [partly_filled(Board(10), 500)]))


def scaling(folder):
    puzzles = hard_puzzles(8)
    short, long = ours(folder, puzzles), ours(folder, puzzles * 10)
    ratio("7,600 hard 9x9 / 760", long, short, "at most 11, in flat memory")


ROWS = {
    row.__name__: row
    for row in (scaling, sparse, hard, many, grids, unique, diagnosis, counting, large, jigsaws)
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or ROWS:
            if CORPUS.is_dir() or name in ("counting", "sparse"):
                ROWS[name](Path(scratch))
            else:
                print(f"{name}: skipped, since the public corpus is not beside this checkout")
