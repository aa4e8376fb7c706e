"""`--verified`, around the checker: what it grants, and what it does when something is amiss."""

import os
import shutil
import sys
import time
from pathlib import Path

import pytest

from sudoku_verify import Evidence, Verdict, check
from sudoku_verify.evidence.certificates import certify
from sudoku_verify.evidence.verifying import is_verifying, verifying_each
from sudoku_verify.runtime.errors import Disagreement

SAMPLES = Path(__file__).parents[2] / "samples" / "v1"
TRUE, FALSE = SAMPLES / "clash.jsonl", SAMPLES / "certificates" / "false-clash.jsonl"
CLAIM = {"kind": "clash", "n": 2, "k": 2, "position": [[1, 1, 1], [1, 2, 1]]}

needs_lean = pytest.mark.skipif(not shutil.which("lake"), reason="Lean is not installed")


@pytest.fixture
def impostor(tmp_path, monkeypatch):
    """Put a script in the checker's place. It runs this line at the end of each certificate."""

    def install(line):
        script = tmp_path / "check"
        script.write_text(
            f"#!{sys.executable}\nimport os, sys, time\n"
            f"print(os.getpid(), file=open({str(tmp_path / 'started')!r}, 'a'), flush=True)\n"
            f"for line in sys.stdin:\n    if line == '\\n':\n        {line}\n"
        )
        script.chmod(0o755)
        monkeypatch.setattr("sudoku_verify.evidence.verifying.audited_checker", lambda *_: script)
        return lambda: [int(pid) for pid in (tmp_path / "started").read_text().split()]

    return install


def saying(verdict):
    return f"print('{verdict}', 'words', '', sep='\\t', flush=True)"


def is_running(pid):
    for _ in range(200):
        try:
            os.kill(pid, 0)
        except ProcessLookupError:
            return False
        if (status := Path(f"/proc/{pid}/stat")).exists() and ") Z " in status.read_text():
            return False
        time.sleep(0.01)
    return True


@needs_lean
def test_the_exit_codes_are_those_of_plain_check(cli, tmp_path):
    run = cli("check", TRUE, "--verified", "--json")
    assert (run.code, run.record["evidence"], run.record["assumes"]) == (0, "verified", [])
    run = cli("check", FALSE, "--verified", "--json")
    assert (run.code, run.record["evidence"]) == (1, None)
    (tmp_path / "cut.jsonl").write_text(TRUE.read_text() + "[[1,")
    results = check(tmp_path / "cut.jsonl", TRUE, verified=True)
    assert [result.verdict for result in results] == [Verdict.ERROR, Verdict.VALID]


@needs_lean
def test_a_board_beyond_its_limit_is_unknown(tmp_path):

    certify(CLAIM | {"n": 17, "k": 17}, [CLAIM["position"]], tmp_path / "large.jsonl")
    [result] = check(tmp_path / "large.jsonl", verified=True)
    assert (result.verdict, result.evidence) == (Verdict.UNKNOWN, None)
    assert "65536 cells" in result.reason


def test_without_lean_it_says_how_to_get_it_and_never_passes(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    run = cli("check", TRUE, "--verified", "--json")
    assert (run.code, run.record["evidence"]) == (3, None)
    assert "elan" in run.record["reason"]


@pytest.mark.parametrize(
    ("file", "verdict"), [(TRUE, "invalid"), (TRUE, "malformed"), (FALSE, "valid")]
)
def test_if_the_checkers_disagree_neither_is_believed(impostor, cli, file, verdict):
    impostor(saying(verdict))
    with pytest.raises(Disagreement, match=f"Lean's checker {verdict}"):
        check(file, verified=True)
    assert cli("check", file, "--verified").code == 4


def test_one_process_serves_a_batch_and_ends_with_it(impostor):
    started = impostor(saying("valid"))
    results = check(TRUE, TRUE, TRUE, verified=True)
    assert [result.evidence for result in results] == [Evidence.VERIFIED] * 3
    [pid] = started()
    assert not is_running(pid)
    assert certify(CLAIM, [CLAIM["position"]]) is Evidence.CERTIFIED


def test_lazy_work_is_verified_and_its_consumer_is_not(impostor):
    impostor(saying("valid"))
    work = verifying_each(True, (certify(CLAIM, [CLAIM["position"]]) for _ in range(2)))
    assert [(granted, is_verifying()) for granted in work] == [(Evidence.VERIFIED, False)] * 2


def test_a_checker_that_dies_gives_no_verdict(impostor):
    impostor("sys.exit(1)")
    [result] = check(TRUE, verified=True)
    assert (result.verdict, result.evidence) == (Verdict.UNKNOWN, None)
    assert "died" in result.reason


def test_ctrl_c_ends_a_checker_that_is_at_work(impostor):
    started = impostor(f"os.kill({os.getpid()}, 2); time.sleep(600)")
    with pytest.raises(KeyboardInterrupt):
        check(TRUE, verified=True)
    assert not is_running(*started())


def test_a_timeout_ends_a_checker_that_is_at_work(impostor):
    impostor("time.sleep(600)")
    [result] = check(TRUE, verified=True, timeout=0.3)
    assert (result.verdict, result.reason) == (Verdict.UNKNOWN, f"{TRUE}: the time ran out")
