from pathlib import Path
from unittest.mock import Mock

import pytest

from sudoku_verify import check
from sudoku_verify.commands.check import check as checking

STORED = Path(__file__).parents[3] / "proofs" / "certificates"


@pytest.mark.parametrize("file", sorted(STORED.glob("trap-*")), ids=lambda file: file.name)
def test_each_stored_trap_certificate_is_valid(file):
    assert {result.verdict for result in check(file)} == {"valid"}


def test_a_timeout_leaves_each_remaining_file_unknown(cli):
    files = [STORED / "minimum-3x4.jsonl.gz", STORED / "minimum-1x2.jsonl.gz"]
    run = cli("check", *files, "--timeout", 0.01, "--json")
    assert run.code == 3
    assert [(r["verdict"], r["evidence"]) for r in run.records] == [("unknown", None)] * 2


def test_running_out_of_memory_is_unknown(monkeypatch):
    monkeypatch.setattr(checking, "judge", Mock(side_effect=MemoryError))
    [result] = check(STORED / "minimum-1x2.jsonl.gz")
    assert result.verdict == "unknown"
    assert "too little memory" in result.reason
