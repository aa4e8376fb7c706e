"""Z3's main context must have one user at a time. A race seldom shows, so watch the rule too."""

import subprocess
import sys

PROGRAM = """
import sys, tempfile, traceback
from concurrent.futures import ThreadPoolExecutor
import z3
import sudoku_verify as sv
from sudoku_verify.runtime.threads import Z3_TURN

main, ref, unguarded = z3.main_ctx(), z3.Context.ref, set()

def watched(context):
    if context is main and not Z3_TURN._is_owned() and sys._getframe(1).f_code.co_name != "__del__":
        ours = [frame for frame in traceback.extract_stack() if "sudoku_verify" in frame.filename]
        unguarded.add(f"{ours[-1].filename}:{ours[-1].lineno}" if ours else "the test")
    return ref(context)

z3.Context.ref = watched
folders = tempfile.TemporaryDirectory()
folder = lambda: tempfile.mkdtemp(dir=folders.name)
start = lambda n, *moves: sv.Position(sv.Board(n), [sv.Move.of(*move) for move in moves])
jobs = [
    (lambda: sv.extend(start(3, (1, 1, 1)), engine="z3", export=folder()), "extendable"),
    (lambda: sv.trap(sv.Board(2), export=folder()), "spoiler-wins"),
    (lambda: sv.game(sv.Board(2, 3)), "second-wins"),
    (lambda: sv.prove("complement", all_sizes=True), "proved"),
    (lambda: sv.prove("mirror", sv.Board(3)), "refuted"),
    (lambda: sv.prove(sys.argv[1], sv.Board(2, 3)), "proved"),
    (lambda: sv.trap(sv.Board(4)), "spoiler-wins"),
    (lambda: sv.synthesize(sv.Board(3), export=folder()), "found"),
    (lambda: sv.infinite_prove("finite-extends"), "proved"),
    (lambda: sv.unextendable(sv.Board(2), prove_minimum=True), "found"),
    (lambda: sv.fuzz(2, only=["z3_any_dimension"]), "agree"),
]
with ThreadPoolExecutor(len(jobs)) as pool:
    verdicts = list(pool.map(lambda job: job[0]().verdict, jobs))
assert verdicts == [verdict for _, verdict in jobs], verdicts
assert not unguarded, sorted(unguarded)
"""


def test_the_commands_can_run_in_threads_at_once(root):
    rules = root / "examples/strategies/restore-symmetry.toml"
    done = subprocess.run([sys.executable, "-c", PROGRAM, rules], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
