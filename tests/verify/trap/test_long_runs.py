"""Endgames and hunts in batches: workers, checkpoints and broken promises."""

import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from attrs import evolve

from sudoku_models import BadInput, Board, Role
from sudoku_verify.commands.trap import alternating
from sudoku_verify.commands.trap.trap import trap
from sudoku_verify.evidence.run import Interrupted
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.search.traps import endgames, hunt

SIX = {"start": Board(2, 3), "first": Role.SPOILER, "shortest": True}
NINE = {"start": Board(3), "first": Role.SPOILER, "depth": 4}


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(endgames, "POSITIONS_A_BATCH", 2)


def certificate(path, game=NINE, **options):
    trap(**game, certificate=path, **options)
    return path.read_bytes()


def batches_in(checkpoint):
    with closing(sqlite3.connect(checkpoint)) as file:
        return file.execute("SELECT count(*) FROM batches").fetchone()[0]


def test_two_workers_and_a_resumed_run_write_the_same_certificate(small_batches, tmp_path):
    rest, checkpoint = [], tmp_path / "checkpoint"

    def interrupt(line):
        if "every game of 4; defending endgames: 2 of" in line:
            assert "left" in line
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        certificate(tmp_path / "a", checkpoint=checkpoint, progress=interrupt)
    assert (stopped.value.result.verdict, stopped.value.result.at_least) == ("unknown", 4)
    resumed = certificate(tmp_path / "a", checkpoint=checkpoint, progress=rest.append)
    assert "every game of 4; defending endgames: 2 of" in next(x for x in rest if "batches" in x)
    assert resumed == certificate(tmp_path / "b", jobs=2)


@pytest.fixture
def hunt_alone(monkeypatch):
    """The other searches get nowhere until a win is known, so only the hunt can find one."""
    deepen = alternating.Alternating._deepen

    def held_back(self, work, limit):
        deepen(self, work, limit if self.bounds.result.moves else 2)

    monkeypatch.setattr(alternating.Alternating, "_deepen", held_back)
    monkeypatch.setattr(alternating.Alternating, "_chase", lambda *_: None)


def test_a_hunt_gives_one_certificate_with_any_workers_and_resumes(hunt_alone, root, tmp_path):
    kept = shutil.copy(root / "tests/samples/v1/checkpoints/trap-hunt.sqlite", tmp_path)
    alone, shared = certificate(tmp_path / "a", SIX), certificate(tmp_path / "b", SIX, jobs=2)
    assert alone == shared
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hunt, "hunt", lambda *_: pytest.fail("a batch is redone"))
        assert trap(**SIX, checkpoint=kept).moves == 4


def test_a_hunt_that_skips_a_reply_is_caught_by_the_checker(hunt_alone, monkeypatch):
    stored = hunt._stored
    monkeypatch.setattr(hunt, "_stored", lambda trap: stored(evolve(trap, cases=trap.cases[:1])))
    with pytest.raises(Disagreement, match="checker rejects"):
        trap(**SIX)


def test_a_cluster_writes_the_same_certificate(tmp_path):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with distributed.LocalCluster(n_workers=1, processes=False, **options) as cluster:
        theirs = certificate(tmp_path / "a", SIX, scheduler=cluster.scheduler_address)
    assert theirs == certificate(tmp_path / "b", SIX)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_a_killed_run_keeps_its_batches(tmp_path):
    checkpoint, lines = tmp_path / "checkpoint", []
    line = ["trap", "--first=spoiler", "--depth=5", "--jobs=1", f"--checkpoint={checkpoint}"]
    with subprocess.Popen([sys.executable, "-m", "sudoku_verify", *line]) as run:
        while not (
            checkpoint.exists() and checkpoint.stat().st_size and batches_in(checkpoint) > 2
        ):
            assert run.poll() is None
            time.sleep(0.02)
        run.kill()
    assert trap(**NINE, checkpoint=checkpoint, progress=lines.append).at_least == 5
    assert any("reading back" in x for x in lines) and not any("batches" in x for x in lines)


def test_the_stored_checkpoint_resumes_and_redoes_no_batch(root, tmp_path, monkeypatch):
    checkpoint = shutil.copy(root / "tests/samples/v1/trap-checkpoint.sqlite", tmp_path)
    monkeypatch.setattr(endgames, "defend", lambda *_: pytest.fail("a batch is redone"))
    assert trap(**SIX, checkpoint=checkpoint).optimal


def test_another_games_checkpoint_is_refused(root, tmp_path):
    checkpoint = shutil.copy(root / "tests/samples/v1/trap-checkpoint.sqlite", tmp_path)
    with pytest.raises(BadInput, match=r"another search.*Spoiler first"):
        trap(Board(2, 3), first=Role.SOLVER, checkpoint=checkpoint)


def test_the_answer_stands_when_promises_are_made_blindly(monkeypatch):
    monkeypatch.setattr(endgames.Endgames, "fork", lambda *_: 0)
    result = trap(Board(2, 3), shortest=True)
    assert (result.moves, result.optimal) == (3, True)


def test_a_worker_that_skips_a_move_is_caught_by_the_checker(monkeypatch):
    monkeypatch.setattr(endgames, "one_of_each", lambda moves, _: moves & -moves)
    with pytest.raises(Disagreement, match="checker rejects"):
        trap(**SIX)
