"""How far `prove` reaches on strategies that see the board. Name rows to run only those."""

import json
import re
import sys
import tempfile
from functools import cache
from pathlib import Path

from tests.benchmarks.harness import command, process, ratio, show

EXAMPLES = Path(__file__).parents[2] / "examples" / "strategies"
RESTORE = (EXAMPLES / "restore-symmetry.toml").read_text()
FOUR_CLUES = "r1c1=1 r1c2=2 r4c3=2 r4c4=1"
FIRST_LEGAL = '[[rule]]\nchoose = ["i", "j", "y"]\nwhen = "legal(i, j, y)"\nplay = ["i", "j", "y"]'
PYTHON_MIRROR = """
from sudoku_verify import Move, PythonStrategy, prove, read_position
mirror = lambda position, game: Move.of(5 - game[-1].row, 5 - game[-1].column, game[-1].label)
print(prove(PythonStrategy("second", mirror), read_position("1200000000000021").position).verdict)
"""


def flawed_mirror(when, play='["r", "c", "x"]', remember="R"):
    return (
        f'role = "second"\n[memory]\nR = 0\n[[rule]]\nwhen = "{when}"\nplay = {play}\n'
        f'[[rule]]\nplay = ["N+1-r", "N+1-c", "x"]\nremember = {{ R = "{remember}" }}'
    )


@cache
def yardstick():
    return command("prove", "-n", 3, repeat=3)


def prove(name, text, *arguments, target="a minute", seconds=60):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "strategy.toml"
        path.write_text(text)
        run = command("prove", path, *arguments, "--json", "--timeout", seconds, exits=(0, 1, 3))
    record = json.loads(run.out)
    name += f" ({record['verdict']} by {' and '.join(record['methods']) or 'no method'}"
    name += f", {len(record['game'])} moves)" if record["game"] else ")"
    if target == "at most 10":
        ratio(f"{name} / prove -n 3", run, yardstick(), target)
    else:
        show(f"{name}, target {target}", run)


def invariant():
    prove("restore-symmetry, 16x16", RESTORE, "-n", 4, target="at most 10")
    even = "--all-sizes", "--assume", "N % 2 == 0"
    prove("restore-symmetry, all even sides", RESTORE, *even, target="at most 10")


def no_invariant():
    bare = re.sub(r"invariant = .*", "", RESTORE)
    prove("restore-symmetry with no invariant, 6x6", bare, "-n", 2, "-k", 3, target="proved")
    prove("restore-symmetry with no invariant, 16x16", bare, "-n", 4, target="proved")


def spelling():
    beside = '["r", "c + 1 if c % 2 else c - 1", "x + 1 if x % 2 else x - 1"]'
    text = f'role = "second"\n[[rule]]\nplay = {beside}'
    prove("a reply spelt as a rule, 100x100", text, "-n", 10, target="certified")
    prove("the same, all even k", text, "--all-sizes", "--assume", "k % 2 == 0", target="proved")


def found_invariant():
    swapped = "(3 - {0} if {0} <= 2 else {0})".format
    image = "(i + 3) % 8 + 1", "5 - j if j <= 4 else 13 - j"
    mirrors = {
        "a guarded mirror": ("", "not at(9-r, 9-c)", ["9-r", "9-c", swapped("x")]),
        "a chosen label": ("y", f"legal(9-r, 9-c, y) and y == {swapped('x')}", ["9-r", "9-c", "y"]),
        "an unusual symmetry restored": (
            "ij",
            f"at(i, j) and not at({', '.join(image)})",
            [*image, swapped("at(i, j)")],
        ),
    }
    for name, (choose, when, play) in mirrors.items():
        text = f'role = "second"\n[[rule]]\nchoose = {[*choose]}\nwhen = "{when}"\nplay = {play}'
        prove(f"{name}, 8x8", text, "-n", 2, "-k", 4, target="proved in 10 s")


def four_clues():
    start = "-n", 2, "--from", FOUR_CLUES
    for role in ("first", "second", "solver", "spoiler"):
        prove(f"first legal move as {role}, 4x4", f'role = "{role}"\n{FIRST_LEGAL}', *start)
    # A memory that holds the whole game leaves the table of states nothing to merge.
    diary = flawed_mirror("R < 0", remember="64 * R + 16 * (r-1) + 4 * (c-1) + x - 1")
    prove("a mirror that remembers every move, 4x4", diary, *start)


def python_function():
    run = process("-c", PYTHON_MIRROR)
    show(f"a Python mirror that sees the whole game, 4x4 ({run.out.strip()}), target a minute", run)


def rare_flaw():
    when = "at(1, 2) == 3 and at(4, 7) == 6 and at(6, 1) == 8 and x == 5"
    prove("three entries and a label, 8x8", flawed_mirror(when), "-n", 2, "-k", 4)


def deep_flaw():
    flaws = {
        "one move in round 11": flawed_mirror("filled == 21 and r == 3 and c == 14 and x == 9"),
        "x == r in 10 rounds running": flawed_mirror("R == 10", remember="(R + 1) * (x == r)"),
        "a legal slip in round 11": flawed_mirror(
            "filled == 21 and r == 2", '["N+1-r", "N+1-c", "x % N + 1"]'
        ),
    }
    for name, text in flaws.items():
        prove(f"{name}, 16x16", text, "-n", 4)


def spoiler():
    text = (EXAMPLES / "row-fill-rules.toml").read_text()
    prove("row-fill as rules, 6x6", text, "-n", 2, "-k", 3, target="proved", seconds=600)
    prove("row-fill as rules, 9x9", text, "-n", 3, target="proved", seconds=600)


ROWS = (
    invariant,
    no_invariant,
    spelling,
    found_invariant,
    four_clues,
    python_function,
    rare_flaw,
    deep_flaw,
    spoiler,
)

if __name__ == "__main__":
    for row in ROWS:
        if row.__name__ in sys.argv[1:] or not sys.argv[1:]:
            row()
