"""Pin a release: `python -m tests.release.record NAME`, with that release on PYTHONPATH.

It writes snapshots/NAME.json, and any stored sample below that is missing. Neither is edited
afterwards: a failing test means that the code must change. For a later release, add its new
commands and samples to the lists here, and record it under a new name.
"""

import io
import json
import os
import shlex
import shutil
import sqlite3
import sys
import tempfile
from contextlib import chdir, closing, redirect_stdout, suppress
from pathlib import Path
from unittest.mock import patch

from sudoku_verify import Board, Move, Position, unextendable
from sudoku_verify.cli.app import run
from tests.release import surface

SNAPSHOTS = Path(__file__).parent / "snapshots"
SAMPLES = Path(__file__).parent.parent / "samples" / "v1"
REGIONS = [[1, 1, 1, 2], [3, 1, 2, 2], [3, 3, 4, 2], [3, 4, 4, 4]]
JIGSAW = "".join(str(region) for row in REGIONS for region in row)

COMMANDS = [
    *("", "prove", "starter", "synthesize", "extend", "unextendable", "trap", "game", "check"),
    *("fuzz", "claims", "play", "infinite extend", "infinite play", "infinite prove"),
    *("theorems", "schema"),
]

# Each runs in a copy of the samples' folder.
RUNS = [
    "starter",
    "play mirror -n 2",
    "play miror",
    "prove mirror -n 2 --json",
    "prove mirror -n 3 --json",
    "prove mirror -n 0 --json",
    "prove mirror -n 2 --timeout 0 --json",
    "prove mirror --all-sizes --assume 'N % 2 == 0' --json",
    "prove row-fill -n 2 --first spoiler --json",
    "prove strategies/starter.toml -n 2 --json",
    "prove strategies/synthesized.toml -n 2 --diagonals --json",
    "prove strategies/centre-first.toml -n 1 -k 3 --json",
    "prove strategies/cube.toml -n 2 --dimensions 3 --json",
    "prove strategies/label-table.toml -n 2 --json",
    "prove strategies/next-label.toml -n 2 --json",
    "synthesize -n 2 --diagonals --json",
    "synthesize --regions 1112132233443244 --json",
    "extend r1c1=1 -n 2 --count --json",
    "extend r1c1=1 -n 2 --unique --minimal --json",
    "extend 'r1c1=1 r1c2=2 r2c3=3' -n 2 --json",
    "extend 'r1c1=1 r1c2=1' -n 2 --json",
    "extend r9c9=1 -n 2 --json",
    "extend saved-game.json --json",
    "unextendable -n 2 --json",
    "unextendable -n 2 --all --jobs 1 --json",
    "unextendable -n 1 --json",
    "unextendable --prove-minimum --jobs 1 --timeout 0 --json",
    "trap -n 2 --first spoiler --shortest --json",
    "trap -n 1 -k 3 --json",
    "trap -n 2 --timeout 0 --json",
    "game -n 2 --json",
    "game -n 1 -k 2 --from r1c1=1 --json",
    "game -n 1 -k 3 --shortest --json",
    "infinite extend '[[0, 0, 0, 0, 7]]' --radius 1 --json",
    "infinite extend '[[0, 0, 0, 0, 7], [0, 0, 0, 1, 7]]' --json",
    "infinite play --rounds 5 --json",
    "infinite prove solver-countable --json",
    "infinite prove asymmetric-spoiler --all-sizes --json",
    "check minimum.jsonl --json",
    "check certificates/false-clash.jsonl --json",
    "check ledger.toml --json",
    "fuzz --only z3_any_dimension_matches_the_model --examples 2 --json",
    "claims ledger.toml --slow --jobs 1 --json",
    "claims ledger-with-certificates.toml --jobs 1 --json",
    "schema",
    "starter --role spoiler",
    "prove mirror -n 2 --from r1c1=1 --json",
    "prove any-involution -n 3 --json",
    "prove higher-dimensions --json",
    "prove row-fill --all-sizes --json",
    "prove strategies/rules-with-invariant.toml -n 2 --json",
    "prove strategies/rules-with-invariant.toml -n 3 --json",
    "prove strategies/rules-with-invariant.toml --all-sizes --assume 'N % 2 == 0' --json",
    "prove strategies/rules-with-memory.toml -n 2 --first solver --json",
    "prove strategies/starter-first.toml -n 1 -k 3 --json",
    "prove strategies/starter-second.toml -n 2 --json",
    "prove strategies/starter-solver.toml -n 2 --from 1200340000430021 --json",
    "prove strategies/starter-spoiler.toml -n 2 --from 1234340000000000 --json",
    "prove strategies/own-names.toml -n 2 --json",
    "synthesize -n 2 --from r1c2=3 --json",
    "extend r1c1=1 -n 2 --extra anti-knight --count --json",
    "extend 'r1c1=1 r4c4=1' -n 2 --extra groups.json --json",
    "extend 'r1c1=1 r1c2=1 r3c2=1 r4c4=2' -n 2 --repair --json",
    "extend 'r1c1=1 r1c2=2 r2c3=3' -n 2 --repair --json",
    "extend 'r1c1=1 r1c2=2 r2c3=1 r3c3=3' -n 2 --moves --json",
    "extend 2x3:1_2zg6 --json",
    "unextendable -n 2 --from 'r1c1=1 r1c2=2' --json",
    "trap -n 2 --extra anti-knight --from r1c1=1 --first spoiler --json",
    "trap --depth 3 --jobs 1 --json",
    "game -n 2 --diagonals --json",
    "theorems mirror-even --timeout 0 --json",
]

# The command that writes each sample, with what is typed into it.
STORED = {
    "certificates/diagonals.jsonl.gz": (
        "unextendable -n 2 --diagonals --prove-minimum --jobs 1 --certificate",
        "",
    ),
    "certificates/jigsaw.jsonl.gz": (f"unextendable --regions {JIGSAW} --certificate", ""),
    "certificates/cube.jsonl.gz": ("unextendable -n 2 --dimensions 3 --certificate", ""),
    "certificates/all-classes.jsonl.gz": ("unextendable -n 2 --all --jobs 1 --certificate", ""),
    "strategies/synthesized.toml": ("synthesize -n 2 --diagonals --output", ""),
    "games/strategy-file.json": ("play strategies/label-table.toml -n 2 --save", "r1c2=3\n"),
    "games/diagonals.json": ("play mirror -n 2 --diagonals --save", "r1c2=3\n"),
    "games/spoiler.json": ("play --as spoiler -n 1 -k 3 --from r1c1=1 --save", "r2c3=1\n"),
    "games/rules.json": ("play strategies/starter-second.toml -n 2 --save", "r1c2=3\n"),
    "certificates/trap-with-groups.jsonl.gz": (
        "trap -n 2 -k 3 --extra disjoint --shortest --jobs 1 --certificate",
        "",
    ),
    "certificates/pairing-from-a-start.jsonl.gz": (
        "synthesize -n 2 --from r1c2=3 --certificate",
        "",
    ),
}

# The command that prints each sample.
PRINTED = {
    f"strategies/starter-{role}.toml": f"starter --role {role}"
    for role in ("first", "second", "solver", "spoiler")
}

# Each kind of board has its own canonical form, which a checkpoint's keys depend on.
SEARCHES = {
    "minimum": ("-n 3 --prove-minimum", Board(3), False),
    "all": ("-n 2 -k 3 --all", Board(2, 3), True),
    "latin": ("-n 1 -k 4 --all", Board(1, 4), True),
    "diagonals": ("-n 2 -k 3 --diagonals --all", Board(2, 3, diagonals=True), True),
    "jigsaw": (f"--regions {JIGSAW} --all", Board.jigsaw(REGIONS), True),
    "from": ("-n 2 -k 3 --from r1c1=1 --all", Position(Board(2, 3), [Move.of(1, 1, 1)]), True),
}
ANSWER = ("verdict", "evidence", "clues", "minimum", "classes")

TRAPS = {
    "trap-depth": "--first spoiler --depth 4",
    "trap-groups": "-n 2 -k 3 --extra disjoint --shortest",
    "trap-from": "-n 1 -k 5 --from r1c1=1 --shortest",
}
TRAP_ANSWER = ("verdict", "evidence", "moves", "at_least", "optimal")


def cli(line, typed=""):
    stdin = io.TextIOWrapper(io.BytesIO(typed.encode()))
    with patch("sys.stdin", stdin), redirect_stdout(io.StringIO()) as out:
        return run(shlex.split(line)), out.getvalue()


def outcome(line):
    code, out = cli(line)
    return surface.outcome(code, [*map(json.loads, out.splitlines())] if "--json" in line else [])


def keys(checkpoint):
    with closing(sqlite3.connect(checkpoint)) as file:
        return [key for (key,) in file.execute("SELECT key FROM batches ORDER BY rowid")]


def batches(checkpoint):
    return len(keys(checkpoint))


def search(name, flags, start, all_classes):
    """Run it whole, and then again as far as its last batch, which leaves the sample."""
    record = json.loads(cli(f"unextendable {flags} --jobs 1 --checkpoint {name} --json")[1])
    total, sample = batches(name), SAMPLES / "checkpoints" / f"{name}.sqlite"

    def interrupt(_):
        if batches(sample) == total - 1:
            raise KeyboardInterrupt

    if not sample.exists():
        with suppress(KeyboardInterrupt):
            options = {"all_classes": all_classes, "checkpoint": sample, "progress": interrupt}
            unextendable(start, prove_minimum=True, **options)
    answer = {key: record[key] for key in ANSWER}
    return {
        "flags": flags,
        "batches": total,
        "answer": answer,
        "listed": len(record["positions"] or ()),
    }


def trap_search(name, flags):
    """Run it whole. The sample lacks the last batch, unless that is the only one."""
    record = json.loads(cli(f"trap {flags} --jobs 1 --checkpoint {name} --json")[1])
    done, sample = keys(name), SAMPLES / "checkpoints" / f"{name}.sqlite"
    if not sample.exists():
        with closing(sqlite3.connect(shutil.copy(name, sample))) as file, file:
            file.executemany("DELETE FROM batches WHERE key = ?", [[key] for key in done[1:][-1:]])
    return {"flags": flags, "keys": done, "answer": {key: record[key] for key in TRAP_ANSWER}}


def as_text(value, depth=0):
    """JSON with one line for each signature, flag or list of fields."""
    if depth == 3 or not (isinstance(value, dict) and value):
        return json.dumps(value)
    lines = (
        f"{' ' * (depth + 1)}{json.dumps(k)}: {as_text(v, depth + 1)}" for k, v in value.items()
    )
    return "{\n" + ",\n".join(lines) + "}"


def main(name):
    os.environ["COLUMNS"] = "80"
    with chdir(SAMPLES):
        for file, line in PRINTED.items():
            if not Path(file).exists():
                Path(file).write_text(cli(line)[1])
        for file, (line, typed) in STORED.items():
            if not Path(file).exists():
                cli(f"{line} {file}", typed)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(SAMPLES, folder, dirs_exist_ok=True)
        snapshot = {
            "api": surface.api(),
            "usage": {command: surface.usage(cli(f"{command} --help")[1]) for command in COMMANDS},
            "runs": {line: outcome(line) for line in RUNS},
            "checkpoints": {key: search(key, *value) for key, value in SEARCHES.items()},
            "traps": {key: trap_search(key, flags) for key, flags in TRAPS.items()},
        }
    (SNAPSHOTS / f"{name}.json").write_text(as_text(snapshot) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
