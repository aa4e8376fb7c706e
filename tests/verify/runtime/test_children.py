"""However the tool ends, it leaves no process behind, and SIGTERM leaves no file either."""

import contextlib
import signal
import subprocess
import sys
import time

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's signals")

# A built-in call that holds the interpreter's lock for ever, as a solver can.
STUCK = "sum(range(10**18))"
WORKERS = f"""
import threading, time
from sudoku_verify.runtime.pool import process_pool
{{before}}
with process_pool(2) as pool:
    pool.submit(exec, "open('ready', 'w'); {STUCK}").result()
"""
OTHER_PROGRAM = """
from sudoku_verify.runtime.children import run_child, tethered
run_child(tethered(["sh", "-c", "sleep 1000 & touch ready; wait"]), lambda _: None)
"""
LEDGER = """[[claim]]
id = "stuck"
statement = "s"
run = "infinite play --spoiler stuck.py:spoiler"
expect = "extendable"
"""
PROGRAMS = {
    "forked workers": ["-c", WORKERS.format(before="")],
    "workers beside a thread": [
        "-c",
        WORKERS.format(before="threading.Thread(target=time.sleep, args=[99]).start()"),
    ],
    "another program": ["-c", OTHER_PROGRAM],
    "a ledger": ["-m", "sudoku_verify", "claims", "claims.toml"],
}


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it never happened")


def is_gone(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def end(arguments, folder, is_ready, number):
    """Signal the program once it is ready, and see all that it started go."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    parent = psutil.Popen([sys.executable, *arguments], cwd=folder, **quiet)
    family = [parent]
    try:
        wait_until(is_ready)
        family += parent.children(recursive=True)
        assert len(family) > 1
        parent.send_signal(number)
        wait_until(lambda: all(map(is_gone, family)))
        return parent.wait()
    finally:
        for process in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()


@pytest.mark.parametrize(
    ("name", "number"),
    [*((name, signal.SIGKILL) for name in PROGRAMS), ("a ledger", signal.SIGTERM)],
)
def test_nothing_outlives_its_parent(name, number, tmp_path):
    (tmp_path / "claims.toml").write_text(LEDGER)
    (tmp_path / "stuck.py").write_text(f"open('ready', 'w'); {STUCK}")
    assert end(PROGRAMS[name], tmp_path, (tmp_path / "ready").exists, number) == -number


def test_sigterm_cleans_up_after_a_batch_as_ctrl_c_does(tmp_path):
    (tmp_path / "many.txt").write_text(("1" + "." * 80 + "\n") * 200_000)
    line = "-m sudoku_verify extend many.txt --jobs 2 --certificate c.jsonl --junit out.xml"
    others = set(psutil.Process().children(recursive=True))

    def has_workers():
        return len(set(psutil.Process().children(recursive=True)) - others) > 2

    code = end(line.split(), tmp_path, has_workers, signal.SIGTERM)
    assert code == -signal.SIGTERM
    assert {path.name for path in tmp_path.iterdir()} - {"c.jsonl"} == {"many.txt", "out.xml"}
