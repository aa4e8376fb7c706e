"""How far `prove --verified` reaches on strategies. Name rows to run only those."""

import json
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.bench_rules import EXAMPLES, FIRST_LEGAL, FOUR_CLUES, flawed_mirror
from tests.benchmarks.harness import command, ratio, show

_HOUR = 3600


def verify(name, text, *arguments, target="a minute"):
    """The whole command, and then the referee's share of it."""
    with tempfile.TemporaryDirectory() as folder:
        strategy, certificate = Path(folder) / "strategy.toml", Path(folder) / "proof.jsonl"
        strategy.write_text(text)
        flags = "--verified", "--json", "--timeout", _HOUR, "--certificate", certificate
        run = command("prove", strategy, *arguments, *flags, exits=(0, 1), timeout=_HOUR)
        record = json.loads(run.out)
        show(f"{name} ({record['verdict']}, {record['evidence']}), target {target}", run)
        if certificate.exists():
            check = command("check", certificate, "--verified", timeout=_HOUR)
            ratio("  check --verified / prove --verified", check, run)


def example(name, size, *arguments, **options):
    verify(f"{name}, {size}", (EXAMPLES / f"{name}.toml").read_text(), *arguments, **options)


def mirrors():
    example("restore-symmetry", "6x6", "-n", 2, "-k", 3, target="10 s")
    example("centre-then-complement", "9x9", "-n", 3)


def four_clues():
    start = "-n", 2, "--from", FOUR_CLUES
    for role in ("first", "second", "solver", "spoiler"):
        verify(f"first legal move as {role}, 4x4", f'role = "{role}"\n{FIRST_LEGAL}', *start)
    diary = flawed_mirror("R < 0", remember="64 * R + 16 * (r-1) + 4 * (c-1) + x - 1")
    verify("a mirror that remembers every move, 4x4", diary, *start)


def spoiler():
    example("row-fill-rules", "6x6", "-n", 2, "-k", 3, target="two minutes")


def large_spoiler():
    example("row-fill-rules", "9x9", "-n", 3, "--first", "solver", target="proved")


ROWS = (mirrors, four_clues, spoiler, large_spoiler)

if __name__ == "__main__":
    command("prove", "-n", 2, "--verified", timeout=_HOUR)  # so that no row builds the checker
    for row in ROWS:
        if row.__name__ in sys.argv[1:] or not sys.argv[1:]:
            row()
