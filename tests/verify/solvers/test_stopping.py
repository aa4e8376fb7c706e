"""Both solvers get a pigeonhole formula that they would never finish."""

import signal
import subprocess
import sys
import time

import pytest

PROGRAM = """
import itertools, sys
from typing import Annotated
from sudoku_verify.cli import app, options
from sudoku_verify.cli.signatures import Option
from sudoku_verify.cli.commands import fuzz
from sudoku_verify.cli.output import reporting
from sudoku_verify.runtime.deadline import Deadline

pigeons = [list(range(30 * p + 1, 30 * p + 31)) for p in range(31)]
holes = [[-a, -b] for hole in zip(*pigeons) for a, b in itertools.combinations(hole, 2)]

@reporting
def command(solver: Annotated[str, Option()] = "", timeout: options.Timeout = None):
    if solver == "cadical":
        from sudoku_verify.solvers.cadical import Cadical
        solve = Cadical(pigeons + holes).solve
    elif solver == "z3":
        from sudoku_verify.solvers.z3_solver import Z3Solver
        z3 = Z3Solver()
        text = [f"(declare-const v{v} Bool)" for pigeon in pigeons for v in pigeon]
        text += [f"(assert (or {' '.join(f'v{v}' for v in pigeon)}))" for pigeon in pigeons]
        text += [f"(assert (not (and v{-a} v{-b})))" for a, b in holes]
        z3.add_text("".join(text))
        solve = z3.check
    else:
        def solve(deadline):
            while True:
                pass
    print("solving", file=sys.stderr, flush=True)
    solve(deadline=Deadline(timeout))

fuzz.command = command
app.main()
"""
SOLVERS = ["z3", "cadical", "a loop that ignores its deadline"]


def start(*arguments):
    command = [sys.executable, "-c", PROGRAM, "fuzz", "--solver", *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def finish(child):
    try:
        out, err = child.communicate(timeout=60)
    finally:
        child.kill()
    assert "Traceback" not in err
    return child.returncode, out


@pytest.mark.parametrize("solver", SOLVERS)
def test_ctrl_c_gives_unknown_and_exit_130(solver):
    child = start(solver)
    assert child.stderr.readline() == "solving\n"
    time.sleep(0.3)
    child.send_signal(signal.SIGINT)
    assert finish(child) == (130, "UNKNOWN: interrupted\n")


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_timeout_gives_unknown_and_exit_3(solver):
    assert finish(start(solver, "--timeout", "0.2")) == (3, "UNKNOWN: the time ran out\n")
