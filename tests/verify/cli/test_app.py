import os
import subprocess
import sys
from pathlib import Path

import pytest

from sudoku_verify.cli.app import COMMANDS


def with_imports(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "sudoku_verify", *arguments]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    return run, {line.split("|")[-1].strip() for line in run.stderr.splitlines()}


@pytest.mark.parametrize("name", ["prove", "synthesize"])
def test_a_command_loads_neither_readers_nor_proofs_that_it_does_not_use(name):
    _, imported = with_imports(name, "-n", "2")
    assert "sudoku_verify.prover.pairing" in imported
    assert "sudoku_verify.reading.positions" not in imported
    assert "sudoku_verify.prover.row_fill" not in imported


def test_help_lists_every_command_and_imports_no_solver():
    run, imported = with_imports("--help")
    assert "click" in imported
    assert not imported & {"z3", "pysat", "pysolvers", "cvc5", "hypothesis", "dask"}
    assert all(f"\n  {name} " in run.stdout for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_fits_80_columns(cli, name):
    run = cli(name, "--help")
    assert run.code == 0
    assert max(map(len, run.out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("porve", "porve"),
        ("prove -n three", "-n"),
        ("prove --timeout -1", "--timeout"),
        ("prove --html no/such/folder.html", "no folder no/such"),
        ("check missing.jsonl", "missing.jsonl"),
        ("fuzz --only nothing-like-it", "nothing-like-it"),
    ],
)
def test_bad_usage_gets_one_line_and_exit_2(cli, line, cause):
    run = cli(*line.split())
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err


def test_a_crash_exits_4_and_never_1(cli, monkeypatch):
    monkeypatch.setattr("sudoku_verify.commands.check.check.read_file", lambda file: 1 // 0)
    run = cli("check", "anything")
    assert (run.code, run.err.count("\n")) == (4, 1)


def test_a_closed_pipe_ends_quietly_and_does_not_read_as_a_refutation():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "sudoku_verify", "prove", "-n", "2"]
    run = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("check missing 2>/dev/full", 2),
        ("check missing 2>&-", 2),
        ("starter >/dev/full", 2),
        ("--help >/dev/full", 2),
        ("trap --help >/dev/full", 2),
        ("starter >&-", 0),
        ("play -n 1 <&- >&-", 0),
    ],
)
def test_a_full_or_closed_stream_is_no_crash_and_no_refutation(line, code):
    command = ["sh", "-c", f'"$0" -m sudoku_verify {line}', sys.executable]
    run = subprocess.run(command, capture_output=True, check=False)
    assert (run.returncode, run.stdout) == (code, b"")


def test_ctrl_c_while_a_result_is_printed_still_writes_the_reports(cli, monkeypatch, tmp_path):
    def interrupt(text):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr("sudoku_verify.cli.console.show", interrupt)
    run = cli("extend", "r1c1=1", "--junit", tmp_path / "out.xml")
    assert (run.code, run.out) == (130, "UNKNOWN: interrupted\n")
    assert "interrupted" in (tmp_path / "out.xml").read_text()
