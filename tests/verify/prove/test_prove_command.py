import pytest
import z3


def test_a_proof_shows_its_obligations_and_its_certificate_checks(cli, tmp_path):
    run = cli("prove", "--certificate", tmp_path / "proof.jsonl")
    assert run.code == 0
    assert "PROVED (certified): complement is safe on the 9x9 board with 3x3 boxes" in run.out
    assert "the invariant returns" in run.out
    assert cli("check", tmp_path / "proof.jsonl").code == 0


def test_a_refutation_marks_the_reply_and_the_cell_that_it_clashes_with(cli, root):
    arguments = "prove", root / "examples/strategies/next-label.toml", "-n", 2
    run = cli(*arguments, "--json")
    assert (run.code, run.record["verdict"], run.record["player"]) == (1, "refuted", "second")
    assert len(run.record["game"]) == 3
    assert run.record["clash"] in run.record["game"]
    assert run.record["clash"][2] == run.record["reply"][2]
    drawn = cli(*arguments).out
    assert any(f"[{x}]" in drawn and f"!{x}!" in drawn for x in range(1, 5))


def test_tables_show_the_size_of_the_board(cli, root):
    record = cli("prove", root / "examples/strategies/label-table.toml", "--json").record
    assert (record["verdict"], record["n"], record["k"]) == ("proved", 2, 2)


def test_the_starter_file_is_proved_as_it_says(cli, tmp_path):
    path = tmp_path / "my-strategy.toml"
    path.write_text(cli("starter").out)
    assert cli("prove", path, "-n", 2).code == 0
    assert cli("prove", path, "--all-sizes", "--assume", "N % 2 == 0").code == 0


def test_each_exported_obligation_stands_alone(cli, tmp_path):
    run = cli("prove", "--all-sizes", "--export", tmp_path, "--json")
    files = sorted(tmp_path.iterdir())
    assert len(files) == len(run.record["obligations"]) > 10
    for file in files:
        solver = z3.Solver(ctx=z3.Context())
        solver.from_file(str(file))
        assert solver.check() == z3.unsat


@pytest.mark.parametrize("size", [("-n", 3), ("--all-sizes",)])
def test_a_timeout_is_unknown(cli, size):
    run = cli("prove", *size, "--timeout", 0, "--json")
    assert (run.code, run.record["verdict"], run.record["evidence"]) == (3, "unknown", None)


def test_a_proof_that_cvc5_cannot_confirm_is_unknown(cli, monkeypatch):
    monkeypatch.setattr(
        "sudoku_verify.solvers.cvc5_solver.answers", lambda scripts, _: ["unknown"] * len(scripts)
    )
    assert cli("prove", "-n", 200, "--cross-check").code == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["miror"], "unknown strategy 'miror' (use mirror"),
        (["absent.toml"], "cannot read absent.toml"),
        (["-n", 0], "n must be"),
        (["-n", 10**16], "at most 1e+30"),
        (["-n", 3, "--all-sizes"], "takes no -n"),
        (["--assume", "n > 1"], "needs --all-sizes"),
        (["--all-sizes", "--assume", "r > 1"], "--assume: at character 1"),
        (["--all-sizes", "--assume", "N < n"], "no size meets"),
        (["--all-sizes", "--assume", "n == k and N == 125"], "no size meets"),
        (["--all-sizes", "--certificate", "proof.jsonl"], "one strategy on one board"),
        (["--all-sizes", "--diagonals", "--dimensions", 3], "two dimensions"),
        (["-n", 1001, "--certificate", "proof.jsonl"], "at most 65,536 cells"),
        (["any-involution", "--diagonals"], "without diagonals"),
        (["mirror", "--first", "solver"], "for the Solver-Spoiler game"),
        (["row-fill", "--all-sizes", "--assume", "n > 1"], "row-fill takes no"),
        (["examples/strategies/label-table.toml", "-n", 3], "line 6: label: the table has 4"),
        (["examples/strategies/label-table.toml", "--all-sizes"], "one size of board"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(cli, root, monkeypatch, arguments, cause):
    monkeypatch.chdir(root)
    run = cli("prove", *arguments)
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err
