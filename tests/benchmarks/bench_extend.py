"""`extend` beside OR-Tools CP-SAT, CaDiCaL and Z3, as whole commands.

Usage: python -m tests.benchmarks.bench_extend [ROW...]. Rows that need the public corpus are
skipped without it. We certify every answer; the peers check nothing.
"""

import json
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from random import Random

from sudoku_models import Board, Move, Position, Symmetry
from sudoku_verify.evidence.certificates import board_fields, move_lists
from sudoku_verify.reading.positions import read_layouts, read_position, read_positions
from sudoku_verify.runtime.deadline import NEVER
from sudoku_verify.search.extension.colouring import build_by_matchings
from sudoku_verify.search.extension.pencil import Pencil
from sudoku_verify.search.layout import layout_of
from tests.benchmarks.harness import Timing, command, process, program, ratio, show
from tests.verify.extend.positions import crowded_row

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"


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


def ours(folder, positions, *flags, expect="extendable", repeat=1, spaced=False):
    file = written(folder, positions, spaced)
    timing = command("extend", file, "--json", *flags, exits=(0, 1), repeat=repeat)
    answers = [(r["verdict"], r["evidence"]) for r in map(json.loads, timing.out.splitlines())]
    assert answers == [(expect, "certified")] * len(positions)
    return timing._replace(out="")


def qqwing(file, flags):
    line = f'exec qqwing {flags} --one-line <"$0"'
    return min(program("sh", "-c", line, file)._replace(out="") for _ in range(3))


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
    return Timing(sum(t.seconds for t in timings), cpu_seconds=sum(t.cpu_seconds for t in timings))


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
        theirs = qqwing(written(folder, puzzles), "--solve")
        ratio("9,500 hard 9x9, qqwing / extend", theirs, mine, "at least 3")


def grids(folder):
    puzzles = hard_puzzles(100)
    mine, cp_sat = (
        ours(folder, puzzles, spaced=True, repeat=2),
        peer(folder, "CP-SAT", puzzles, 300),
    )
    ratio("9,500 spaced grids, CP-SAT / extend", cp_sat, mine, "at least 5")


def unique(folder):
    puzzles = hard_puzzles(16)
    mine = ours(folder, puzzles, "--unique", repeat=3)
    if shutil.which("qqwing"):
        theirs = qqwing(written(folder, puzzles), "--solve --count-solutions")
        ratio("1,520 hard 9x9, extend --unique / qqwing", mine, theirs, "at most 2")


def start_up(_):
    for line in ("extend r1c1=1", "extend examples/proper.txt", "game -n 2", "trap -n 2"):
        show(f"{line} (target: 0.3 s)", command(*line.split(), repeat=10))


def shuffled(position, random):
    """A Latin square with its rows, its columns and its labels in another order."""
    rows, columns, labels = (
        random.sample(position.board.labels, position.board.side) for _ in "rcx"
    )
    return Symmetry([rows, columns], labels).of_position(position)


def within_a_minute(folder, position):
    timing = command("extend", written(folder, [position]), "--json", "--timeout", 60, exits=(0, 3))
    is_solved = json.loads(timing.out)["evidence"] == "certified"
    return timing._replace(out="", timed_out=not is_solved)


def race(folder, cases, names):
    """A minute for each case and each solver. Every solver has one core, so two run at a time."""

    def run(task):
        case, name = task
        own = Path(tempfile.mkdtemp(dir=folder))
        is_ours = name == "extend"
        timing = (
            within_a_minute(own, cases[case]) if is_ours else peer(own, name, [cases[case]], 60)
        )
        show(f"{case}, {name}", timing)
        return name, timing

    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(run, product(cases, names)))
    for name in names:
        solved = [timing for who, timing in results if who == name and not timing.timed_out]
        show(f"{name} completes {len(solved)} of {len(cases)}, in all", total(solved))


def squares_with_holes(seed=None):
    squares = {path.stem: read_position(path).position for path in sorted(CORPUS.glob("qwh/*.pls"))}
    random = Random(seed)
    return {name: p if seed is None else shuffled(p, random) for name, p in squares.items()}


def holes(folder):
    race(folder, squares_with_holes(), ["extend"])


def holes_shuffled(folder):
    race(folder, squares_with_holes(seed=0), ["extend"])


def holes_peers(folder):
    race(folder, squares_with_holes(seed=0), ["CaDiCaL", "CP-SAT"])


def dense(folder):
    cases = {path.stem: read_position(path).position for path in sorted(CORPUS.glob("mzn*/*.dzn"))}
    for board in map(Board, (5, 6)):
        cases[f"45% filled, side {board.side}"] = partly_filled(
            board, round(0.45 * board.cell_count)
        )
    race(folder, cases, ["extend", "CaDiCaL", "CP-SAT"])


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
    for row in (
        *(start_up, scaling, sparse, hard, many, grids, unique, diagnosis, counting, jigsaws),
        *(dense, holes, holes_shuffled, holes_peers),
    )
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or ROWS:
            if CORPUS.is_dir() or name in ("counting", "sparse", "start_up"):
                ROWS[name](Path(scratch))
            else:
                print(f"{name}: skipped, since the public corpus is not beside this checkout")
