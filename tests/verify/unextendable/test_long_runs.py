"""Checkpoints, worker processes and Dask. Every server here is the test's own, on loopback."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import pytest

from sudoku_models import BadInput, Board, Move, Position
from sudoku_verify.commands.unextendable.unextendable import unextendable
from sudoku_verify.evidence.run import Interrupted
from sudoku_verify.runtime import workers

BOARD = Board(3)
COMMAND = [sys.executable, "-m", "sudoku_verify", "unextendable"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr("sudoku_verify.search.minima.search.SMALLEST_BATCH", 8)


def search(certificate, board=BOARD, **options):
    """The certificate of a minimum."""
    unextendable(board, prove_minimum=True, certificate=certificate, **options)
    return certificate.read_bytes()


def batches_in(checkpoint):
    with closing(sqlite3.connect(checkpoint)) as file:
        return file.execute("SELECT count(*) FROM batches").fetchone()[0]


def wait_until(condition):
    give_up = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.02)


def has_batches(checkpoint, count):
    return checkpoint.exists() and checkpoint.stat().st_size and batches_in(checkpoint) >= count


def test_an_interrupted_run_resumes_with_only_the_batches_left(small_batches, tmp_path):
    whole, rest, checkpoint = [], [], tmp_path / "checkpoint"
    expected = search(tmp_path / "a.gz", progress=whole.append)

    def interrupt(line):
        if "4-clue positions: 5 of 10" in line:
            assert "left" in line
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        search(tmp_path / "b.gz", checkpoint=checkpoint, progress=interrupt)
    assert (stopped.value.result.verdict, stopped.value.result.at_least) == ("unknown", 4)
    assert search(tmp_path / "b.gz", checkpoint=checkpoint, progress=rest.append) == expected
    searched = [line.split(",")[0] for line in rest if "reading back" not in line]
    assert searched == [f"completing 4-clue positions: {i} of 10 batches" for i in range(5, 10)]


def test_two_workers_write_the_same_certificate_as_one(small_batches, tmp_path):
    assert search(tmp_path / "two.gz", jobs=2) == search(tmp_path / "one.gz", jobs=1)


@posix
def test_a_killed_run_resumes_where_it_was(tmp_path):
    checkpoint = tmp_path / "checkpoint"
    arguments = ["-n", "3", "-k", "4", "--prove-minimum", "--jobs", "1", "--checkpoint", checkpoint]
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.DEVNULL) as run:
        wait_until(lambda: has_batches(checkpoint, 8))
        run.kill()
    assert run.returncode == -signal.SIGKILL
    lines = []
    result = unextendable(
        Board(3, 4), prove_minimum=True, checkpoint=checkpoint, progress=lines.append
    )
    assert (result.clues, result.evidence, result.classes[-1]) == (6, "certified", 971)
    assert sum("reading back" in line for line in lines) >= 8


@posix
@pytest.mark.parametrize(("how", "code"), [("ctrl-c", 130), ("kill", -9)])
def test_no_worker_outlives_the_command(how, code, tmp_path):
    checkpoint = tmp_path / "checkpoint"
    arguments = ["-n", "3", "-k", "4", "--all", "--jobs", "2", "--checkpoint", checkpoint]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *arguments], start_new_session=True, **pipes) as run:
        wait_until(lambda: has_batches(checkpoint, 9))
        if how == "ctrl-c":
            os.killpg(run.pid, signal.SIGINT)
        else:
            run.kill()
        # The workers share these pipes, which therefore close only once all are gone.
        _, err = run.communicate(timeout=60)
    assert run.returncode == code and "Traceback" not in err


@posix
def test_a_full_disk_is_one_line_and_the_checkpoint_survives(tmp_path):
    import resource

    checkpoint = tmp_path / "checkpoint"
    run = subprocess.run(
        [*COMMAND, "--prove-minimum", "--checkpoint", checkpoint],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    [line] = run.stderr.splitlines()
    assert run.returncode == 2 and "cannot write the checkpoint" in line
    assert batches_in(checkpoint) > 0
    assert search(tmp_path / "a", checkpoint=checkpoint) == search(tmp_path / "b")


@pytest.mark.parametrize(
    ("start", "edit", "cause"),
    [
        (Board(2, 3), None, "it is for the 4x4 board"),
        (Board(2, diagonals=True), None, "another search"),
        (Position(Board(2), [Move.of(1, 1, 1)]), None, "another search"),
        (Board(2), "PRAGMA user_version = 2", "has format 2"),
        (Board(2), "PRAGMA application_id = 0", "some other program's"),
        (Board(2), "UPDATE batches SET value = x'00'", "it is damaged"),
    ],
)
def test_a_foreign_checkpoint_is_refused_and_left_alone(start, edit, cause, tmp_path):
    checkpoint = tmp_path / "checkpoint"
    unextendable(Board(2), prove_minimum=True, checkpoint=checkpoint)
    with closing(sqlite3.connect(checkpoint)) as file, file:
        file.execute(edit or "SELECT 1")
    before = checkpoint.read_bytes()
    with pytest.raises(BadInput, match=cause):
        unextendable(start, prove_minimum=True, checkpoint=checkpoint)
    assert checkpoint.read_bytes() == before


def test_a_checkpoint_of_format_1_is_still_read(root, tmp_path):
    checkpoint, lines = tmp_path / "checkpoint", []
    checkpoint.write_bytes((root / "tests/samples/v1/minimum-checkpoint.sqlite").read_bytes())
    search(tmp_path / "c", Board(2, 3), checkpoint=checkpoint, progress=lines.append)
    assert lines and all("reading back" in line for line in lines)


@pytest.mark.parametrize("text", ["x", "my own notes\n" * 100])
def test_some_other_file_is_not_taken_for_a_checkpoint(text, tmp_path):
    (notes := tmp_path / "notes").write_text(text)
    with pytest.raises(BadInput, match="it is not a checkpoint"):
        unextendable(Board(2), prove_minimum=True, checkpoint=notes)
    assert notes.read_text() == text


def test_an_unreachable_scheduler_is_one_line(cli, monkeypatch, tmp_path):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "SECONDS_TO_CONNECT", 0.2)
    arguments = ["unextendable", "-n", 2, "--prove-minimum", "--checkpoint", tmp_path / "c"]
    cli(*arguments)
    before = (tmp_path / "c").read_bytes()
    with socket.create_server(("127.0.0.1", 0)) as ours:
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
    run = cli(*arguments, "--scheduler", address)
    [line] = run.err.splitlines()
    assert run.code == 2 and f"cannot reach the scheduler at {address}" in line
    assert (tmp_path / "c").read_bytes() == before


@pytest.fixture
def cluster(tmp_path):
    """A scheduler, and a function that starts a worker process for it."""
    distributed = pytest.importorskip("distributed")
    with ExitStack() as stack:
        local = distributed.LocalCluster(
            n_workers=0,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            silence_logs=50,
        )
        stack.enter_context(local)

        def start_worker(name):
            options = ["--host", "127.0.0.1", "--name", name, "--nthreads", "1", "--no-nanny"]
            options += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            options += ["--local-directory", tmp_path]
            command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address]
            worker = subprocess.Popen([*command, *options], stderr=subprocess.DEVNULL)
            stack.enter_context(worker)
            stack.callback(worker.kill)
            return worker

        yield local, start_worker


def test_dask_ends_the_same_though_a_worker_is_killed_midway(cluster, small_batches, tmp_path):
    local, start_worker = cluster
    processes = {name: start_worker(name) for name in ("one", "two")}
    wait_until(lambda: len(local.scheduler.workers) == 2)
    killed = []

    def kill_a_busy_worker(line):
        busy = [w.name for w in list(local.scheduler.workers.values()) if w.processing]
        if line.startswith("completing 4-clue") and busy and not killed:
            killed.append(busy[0])
            processes[busy[0]].kill()

    options = {"scheduler": local.scheduler_address, "progress": kill_a_busy_worker}
    on_dask = search(tmp_path / "dask", timeout=300, **options)
    assert killed and len(local.scheduler.workers) == 1
    assert on_dask == search(tmp_path / "here")


def test_a_scheduler_that_goes_away_is_an_error_and_not_a_wait(cluster, monkeypatch):
    local, _ = cluster
    monkeypatch.setattr(workers, "SECONDS_TO_CONNECT", 2)
    options = {"scheduler": local.scheduler_address, "progress": lambda _: local.close()}
    with pytest.raises(BadInput, match=r"the cluster at .* failed"):
        unextendable(BOARD, prove_minimum=True, timeout=60, **options)
