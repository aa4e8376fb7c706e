"""A batch that is cut short keeps what it has answered, and leaves nothing else."""

import os
import signal
import subprocess
import sys
import time

import pytest

from sudoku_verify import BadInput, Board, Position, check, extend_all
from sudoku_verify.cli import console

PUZZLES = "1.3..4..........\n12....3.........\n2.3..4..........\n1...............\n"


@pytest.mark.parametrize("name", ["kept.jsonl", "kept.jsonl.gz"])
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_keeps_the_certificates_of_the_printed_results(
    cli, monkeypatch, tmp_path, name, jobs
):
    shown = []

    def show(text):
        shown.append(text)
        if len(shown) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(console, "show", show)
    run = cli("extend", "-", "--certificate", tmp_path / name, "--jobs", jobs, stdin=PUZZLES)
    assert run.code == 130
    kept = [(result.verdict, result.claim["kind"]) for result in check(tmp_path / name)]
    assert kept == [("valid", "completion"), ("valid", "refutation")]


@pytest.mark.parametrize("stop", [KeyboardInterrupt, BadInput])
def test_a_stream_that_breaks_off_keeps_them_too(tmp_path, stop):
    def positions():
        yield from [Position(Board(2))] * 9
        raise stop

    taken = []
    with pytest.raises(stop):
        taken.extend(extend_all(positions(), certificate=tmp_path / "kept"))
    assert [result.ok for result in check(tmp_path / "kept")] == [True] * len(taken)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_draft_of_an_export(tmp_path, number):
    (tmp_path / "large.txt").write_text(("1" + "." * 624 + "\n") * 50)
    line = [sys.executable, "-m", "sudoku_verify", "extend", "large.txt", "--export=o", "--jobs=2"]
    with subprocess.Popen(line, cwd=tmp_path, stdout=subprocess.DEVNULL) as run:
        while not any(tmp_path.glob("o/.*.part")):
            assert run.poll() is None
            time.sleep(0.005)
        run.send_signal(number)
    assert not list(tmp_path.glob("o/.*"))
