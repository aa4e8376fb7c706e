import multiprocessing
import os
import subprocess
import sys
import time

import pytest

from sudoku_models import BadInput
from sudoku_verify.runtime.errors import WorkerDied
from sudoku_verify.runtime.pool import map_in_order, process_pool, worker_count


def test_answers_come_in_order_whatever_the_chunks():
    assert list(map_in_order(abs, iter(range(0, -1000, -1)), 2)) == list(range(1000))


def test_leaving_the_pool_ends_work_that_has_begun():
    others = set(multiprocessing.active_children())
    with process_pool(2) as pool:
        pool.submit(time.sleep, 3600)
        assert pool.submit(abs, -1).result() == 1
    assert set(multiprocessing.active_children()) <= others


def test_a_worker_killed_while_it_sends_a_result_does_not_hang_the_exit():
    for _ in range(3):
        with process_pool(2) as pool:
            futures = [pool.submit(bytes, 3_000_000) for _ in range(20)]
            assert len(futures[1].result()) == 3_000_000
            sum(range(500_000))  # holds the interpreter's lock while the next result is half sent


@pytest.mark.parametrize("jobs", [0, -1, 257])
def test_the_number_of_jobs_is_bounded(jobs):
    with pytest.raises(BadInput):
        worker_count(jobs)


def test_a_worker_that_dies_is_explained():
    with pytest.raises(WorkerDied, match="want of memory"):
        list(map_in_order(os._exit, iter([1]), 2))


def test_a_script_with_a_thread_needs_no_main_guard(tmp_path):
    (tmp_path / "script.py").write_text(
        "import threading, time\n"
        "from sudoku_verify import Board, Position, extend_all\n"
        "print('once')\n"
        "threading.Thread(target=time.sleep, args=[99], daemon=True).start()\n"
        "print(all(r.ok for r in extend_all([Position(Board(2))] * 500, jobs=2)))\n"
    )
    assert subprocess.check_output([sys.executable, tmp_path / "script.py"]) == b"once\nTrue\n"
