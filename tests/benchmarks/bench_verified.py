"""The verified checker against `sudoku_check`, on the stored certificates. It needs Lean.

With `build`, time a clean build as well: first use, and then every theorem.
"""

import gzip
import os
import sys
import tempfile
from pathlib import Path

from sudoku_verify.evidence.audit import audited_checker
from sudoku_verify.runtime.deadline import NEVER, silent
from tests.benchmarks import harness

STORED = sorted(Path(__file__).parents[2].glob("proofs/certificates/*"))
LARGEST = ["maximal-4x4", "minimum-3x4", "trap-3x3-spoiler-first"]


def compare(name, files, checker):
    """Both read the same unpacked text, each in one process."""
    with tempfile.NamedTemporaryFile(suffix=".jsonl") as text:
        for file in files:
            data = file.read_bytes()
            text.write(gzip.decompress(data) if file.suffix == ".gz" else data)
        text.flush()
        lean = min(harness.program("sh", "-c", '"$0" < "$1"', checker, text.name) for _ in range(3))
        python = harness.process("-m", "sudoku_check", text.name, repeat=3)
    harness.ratio(f"{name}, Lean over Python", lean, python, "at most 2")


def clean_build():
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"XDG_CACHE_HOME": cache}
        first_use = harness.command("check", STORED[0], "--verified", env=env, timeout=1200)
        harness.show("first use: the build and the audit (target: 240 s)", first_use)
        harness.show("then every theorem", harness.command("theorems", env=env, timeout=1200))
        harness.show("every theorem again", harness.command("theorems", env=env))


def main():
    checker = audited_checker(NEVER, silent)
    compare("all stored certificates", STORED, checker)
    for name in LARGEST:
        compare(name, [file for file in STORED if file.name.startswith(name)], checker)
    plain = harness.command("check", *STORED, repeat=3)
    both = harness.command("check", *STORED, "--verified", repeat=3)
    harness.ratio("check --verified, which runs both, over check", both, plain)
    if "build" in sys.argv[1:]:
        clean_build()


if __name__ == "__main__":
    main()
