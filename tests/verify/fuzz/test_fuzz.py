import subprocess
import sys

from hypothesis import strategies as st

from sudoku_verify.fuzz import fuzz as run
from sudoku_verify.fuzz.property import agree, for_all


@for_all(st.integers(0, 999), premise="the number is even")
def halving_undoes_doubling(number):
    agree(2 * number // 2, number, "half of the double")
    return number % 2 == 0


@for_all(st.integers(0, 999), premise="always")
def numbers_are_small(number):
    agree(number < 10, True, f"{number} is small")
    return True


def test_fuzz_counts_the_cases_that_met_each_premise(cli, monkeypatch):
    monkeypatch.setattr(run, "all_properties", lambda: [halving_undoes_doubling, numbers_are_small])
    done = cli("fuzz", "--only", "halving", "--examples", 30, "--json")
    [outcome] = done.record["properties"]
    assert (done.code, done.record["verdict"], done.record["evidence"]) == (0, "agree", "tested")
    assert 0 < outcome["met_premise"] < outcome["cases"] == 30


def test_a_disagreement_exits_4_with_the_shrunk_case(cli, monkeypatch):
    monkeypatch.setattr(run, "all_properties", lambda: [numbers_are_small])
    done = cli("fuzz")
    assert done.code == 4
    assert "10 is small" in done.out


def test_a_timeout_is_no_agreement(monkeypatch):
    monkeypatch.setattr(run, "all_properties", lambda: [halving_undoes_doubling])
    assert run.fuzz(timeout=0).verdict == "unknown"


def test_fuzz_leaves_nothing_in_the_working_folder(tmp_path):
    command = [sys.executable, "-m", "sudoku_verify", "fuzz", "--only", "any_text", "--examples=3"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert list(tmp_path.iterdir()) == []
