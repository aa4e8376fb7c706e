"""Every export is standard SMT-LIB, which cvc5 reads in its strict mode."""

import pytest
import z3

from sudoku_models import Board
from sudoku_verify.evidence.obligations import Engine
from sudoku_verify.reading.strategy_file import read_strategy
from sudoku_verify.solvers import cvc5_solver
from sudoku_verify.solvers.z3_solver import smtlib

cvc5 = pytest.importorskip("cvc5")


def read_strictly(script):
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("strict-parsing", "true")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "export")
    while not (command := parser.nextCommand()).isNull():
        if command.getCommandName() != "check-sat":
            assert "error" not in command.invoke(solver, parser.getSymbolManager())


@pytest.mark.parametrize(
    "command",
    [
        "prove -n 3",
        "prove -n 2 --extra anti-king --diagonals",
        "prove mirror -n 2 --from r1c1=1",
        "prove any-involution --all-sizes",
        "prove disguised-mirror -n 2",
        "prove higher-dimensions",
        "prove row-fill --all-sizes",
        "synthesize -n 2 --extra windoku --from r1c1=1",
        "synthesize -n 1",
        "prove examples/strategies/restore-symmetry.toml -n 4",
        "prove examples/strategies/restore-symmetry.toml --all-sizes --assume N%2==0",
        "infinite prove",
        "infinite prove --all-sizes",
    ],
)
def test_cvc5_reads_the_export(cli, tmp_path, command, root, monkeypatch):
    monkeypatch.chdir(root)
    assert cli(*command.split(), "--export", tmp_path).code in (0, 1)
    scripts = list(tmp_path.glob("*.smt2"))
    assert scripts
    for path in scripts:
        read_strictly(path.read_text(encoding="utf-8"))


def test_cvc5_reads_and_confirms_a_proof_in_bits(root, alone):
    strategy = read_strategy(root / "examples/strategies/centre-then-complement.toml", None)
    [proof] = alone("induction", strategy, Board(1, 3)).proofs
    scripts = [each.script() for each in proof.attempt.obligations if each.engine is Engine.BITS]
    for script in scripts:
        read_strictly(script)
    assert set(cvc5_solver.answers(scripts)) == {"unsat"}


def test_padding_short_operations_keeps_their_meaning():
    p, x = z3.Bool("p"), z3.Int("x")
    for formula in (z3.And([p]), z3.Or([p]), z3.And([]), z3.Or([]), z3.Sum([x]) > z3.Product([x])):
        script = smtlib(z3.Xor(formula, z3.Bool("q")))
        read_strictly(script)
        solver = z3.Solver()
        solver.add(z3.And(*z3.parse_smt2_string(script)) != z3.Xor(formula, z3.Bool("q")))
        assert solver.check() == z3.unsat


def test_no_time_means_no_export(cli, tmp_path):
    assert cli("prove", "row-fill", "--export", tmp_path, "--timeout", "0").code == 3
    assert not list(tmp_path.iterdir())
