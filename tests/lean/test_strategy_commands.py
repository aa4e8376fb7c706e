"""`prove --certificate` and `check` on a strategy file, with Lean and without it."""

import json
import shutil

import pytest

from sudoku_check import Malformed, check_file

needs_lean = pytest.mark.skipif(not shutil.which("lake"), reason="Lean's lake is not installed")

QUESTIONS = {
    "restore-symmetry": ("-n", 2),
    "centre-then-complement": ("-n", 1, "-k", 3),
    "singles-first": ("-n", 2, "--from", "1200340000430021"),
}


@pytest.fixture
def prove(cli, root, tmp_path):
    def run(name, *flags):
        strategy, file = root / "examples" / "strategies" / f"{name}.toml", tmp_path / "proof.jsonl"
        return cli(
            "prove", strategy, *QUESTIONS[name], "--certificate", file, "--json", *flags
        ), file

    return run


@pytest.fixture
def samples(root):
    return root / "tests" / "samples" / "v1" / "strategy-certificates"


@needs_lean
@pytest.mark.parametrize("name", QUESTIONS)
def test_a_verified_proof_assumes_nothing(prove, name):
    record = prove(name, "--verified")[0].record
    assert (record["verdict"], record["evidence"], record["assumes"]) == ("proved", "verified", [])


@needs_lean
@pytest.mark.parametrize("name", QUESTIONS)
def test_a_certificate_that_lean_has_not_seen_is_verified_later(cli, prove, name):
    run, file = prove(name)
    assert run.record["evidence"] != "verified"
    checked = cli("check", file, "--verified", "--json")
    assert checked.code == 0
    assert {record["evidence"] for record in checked.records} == {"verified"}


def test_a_lost_game_writes_no_certificate(prove):
    run, file = prove("restore-symmetry", "--diagonals")
    assert run.record["verdict"] == "refuted"
    assert not file.exists()


@pytest.mark.parametrize("name", ["induction", "unrolling", "every-game", "two-rounds"])
def test_without_lean_a_sample_is_proved_again(cli, samples, name):
    run = cli("check", samples / f"{name}.jsonl", "--json")
    assert run.code == 0
    for record in run.records:
        assert record["evidence"] in ("solver", "exhaustive", "certified")
        assert bool(record["assumes"]) == (record["evidence"] == "solver")
    with pytest.raises(Malformed):
        next(check_file(samples / f"{name}.jsonl"))


@pytest.mark.parametrize(
    ("name", "forgery", "code"),
    [
        ("induction", {"diagonals": True}, 1),
        ("induction", {"misere": True}, 1),
        ("induction", {"position": [[1, 1, 1], [1, 2, 1]]}, 1),
        ("unrolling", {"within": 0}, 1),
        ("induction", {"within": 1}, 2),
        ("induction", {"position": [[5, 1, 1]]}, 2),
        ("induction", {"shortest": True}, 2),
        ("two-rounds", {"side": "first"}, 2),
    ],
)
def test_without_lean_a_forgery_fails(cli, samples, tmp_path, name, forgery, code):
    header, method = map(json.loads, (samples / f"{name}.jsonl").read_text().splitlines())
    header["claim"] |= forgery
    (tmp_path / "forged.jsonl").write_text(f"{json.dumps(header)}\n{json.dumps(method)}\n")
    assert cli("check", tmp_path / "forged.jsonl").code == code
