"""A machine that runs short gives `unknown`, in one line. It never gives a no, and never hangs."""

import errno
import multiprocessing
import os
import subprocess
import sys
import threading

import pytest

from sudoku_verify import BadInput, Board, Position, extend, extend_all, trap
from sudoku_verify.runtime import pool
from sudoku_verify.runtime.errors import WorkerDied, shortage_in
from sudoku_verify.search.traps import endgames

SHORTAGES = [
    MemoryError(),
    OSError(errno.EMFILE, "Too many open files"),
    OSError(errno.ENOMEM, "Cannot allocate memory"),
    ImportError("libz3.so: failed to map segment from shared object"),
    RuntimeError("can't start new thread"),
]


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.mark.parametrize("error", SHORTAGES, ids=repr)
def test_a_shortage_within_a_search_is_unknown(monkeypatch, error):
    monkeypatch.setattr("sudoku_verify.commands.extend.question.layout_of", raising(error))
    result = extend(Board(2))
    assert (result.verdict, result.reason) == ("unknown", shortage_in(error))


@pytest.mark.parametrize("error", SHORTAGES, ids=repr)
def test_a_shortage_anywhere_else_is_one_line_and_exit_3(cli, monkeypatch, error):
    monkeypatch.setattr("sudoku_verify.reading.positions.read_positions", raising(error))
    run = cli("extend", "r1c1=1")
    assert (run.code, run.err) == (3, f"unknown: {shortage_in(error)}\n")


def test_bad_input_is_no_shortage_whatever_it_quotes():
    assert shortage_in(BadInput("cannot read 'out of memory'")) is None
    assert shortage_in(FileNotFoundError(errno.ENOENT, "no such file", "out of memory")) is None


@pytest.mark.skipif(os.name != "posix", reason="needs ulimit")
@pytest.mark.parametrize("handles", [6, 12, 14, 15])
def test_workers_that_cannot_start_do_not_hang_a_batch(tmp_path, handles):
    (tmp_path / "two.txt").write_text("1.3..4..........\n" * 2)
    line = f'ulimit -n {handles}; exec "$0" -m sudoku_verify extend two.txt --export o --jobs 2'
    run = subprocess.run(
        ["sh", "-c", line, sys.executable], cwd=tmp_path, capture_output=True, text=True, timeout=99
    )
    assert (run.returncode, run.stderr.count("\n")) in [(3, 1), (0, 1)]


@pytest.mark.parametrize("threads", [0, 1])
def test_a_pool_whose_threads_cannot_start_leaves_no_worker(monkeypatch, threads):
    starts = [threading.Thread.start] * threads
    refuse = raising(RuntimeError("can't start new thread"))
    monkeypatch.setattr(threading.Thread, "start", lambda t: (starts or [refuse]).pop()(t))
    others = set(multiprocessing.active_children())
    with pytest.raises((RuntimeError, WorkerDied)) as caught, pool.process_pool(2):
        pass
    assert isinstance(caught.value, WorkerDied) or shortage_in(caught.value)
    for child in set(multiprocessing.active_children()) - others:
        child.join(60)
        assert not child.is_alive()


def both_with_two_jobs():
    endgames.POSITIONS_A_BATCH = 2
    batch = [result.verdict for result in extend_all([Position(Board(2))] * 2, jobs=2)]
    return batch, trap(Board(2, 3), first="spoiler", shortest=True, jobs=2).moves


def test_inside_a_worker_of_multiprocessing_the_work_runs_in_that_process(root):
    script = (
        f"import multiprocessing; from {__name__} import both_with_two_jobs as both\n"
        "with multiprocessing.Pool(1) as pool: batch, moves = pool.apply(both)\n"
        "print(*batch, moves)"
    )
    said = subprocess.check_output([sys.executable, "-c", script], cwd=root)
    assert said == b"extendable extendable 4\n"


def test_the_default_number_of_workers_is_lokys_which_knows_of_quotas(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    assert pool.worker_count(None) == 1
