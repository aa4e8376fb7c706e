import errno
import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from sudoku_check import Malformed, certificate, check_claim, check_file, kinds
from sudoku_check.__main__ import main

SAMPLES = sorted((Path(__file__).parent.parent / "samples" / "v1").glob("*.jsonl*"))
CERTIFICATES = [path for path in SAMPLES if "checkpoint" not in path.name]
PAIRING = next(path for path in CERTIFICATES if path.name == "pairing.jsonl")


def first_certificate(path):
    claim, evidence = next(certificate.read_file(path))
    return claim, list(evidence)


@pytest.mark.parametrize("path", CERTIFICATES, ids=lambda path: path.name)
def test_a_certificate_of_format_1_still_checks_but_not_with_evidence_left_over(path):
    assert {outcome.valid for outcome in check_file(path)} == {True}
    claim, evidence = first_certificate(path)
    assert not check_claim(claim, [*evidence, "more"]).valid


def test_every_kind_of_claim_has_a_sample():
    sampled = {claim["kind"] for path in CERTIFICATES for claim, _ in certificate.read_file(path)}
    modules = Path(kinds.__file__).parent.glob("[a-z]*.py")
    assert sampled == {module.stem.replace("_", "-") for module in modules}


@pytest.mark.parametrize("path", CERTIFICATES, ids=lambda path: path.name)
def test_no_field_of_a_claim_goes_unread(path):
    claim, evidence = first_certificate(path)
    for key in [*claim, "unheard-of"]:
        with pytest.raises(Malformed):
            check_claim({**claim, key: {"nonsense": 1.5}}, evidence)


@pytest.mark.parametrize(
    "change",
    [
        {"kind": "theorem"},
        {"kind": "--init--"},
        {"n": 0},
        {"k": 0},
        {"n": True},
        {"k": 2.0},
        {"n": 1000, "k": 1000},
        {"diagonals": 1},
        {"dimensions": 1},
        {"n": 1, "k": 1, "dimensions": 9},
        {"n": 2, "k": 3, "dimensions": 3},
        {"n": 2, "k": 2, "dimensions": 3, "diagonals": True},
        {"n": 1, "k": 1, "dimensions": 3, "regions": [[1]]},
        {"n": 1, "k": 2, "regions": []},
        {"n": 1, "k": 2, "regions": [[1, 1], [1, 2]]},
        {"n": 1, "k": 2, "regions": [[1, 1, 2], [2]]},
        {"n": 1, "k": 2, "regions": [[1, True], [2, 2]]},
        {"n": 1, "k": 2, "regions": 1},
        {"n": 1, "k": 2, "regions": [[1, 1], 2]},
        {"n": 1, "k": 3, "regions": [[1, 1, 1], [2, 2], [2, 3, 3, 3]]},
    ],
    ids=str,
)
def test_a_claim_about_no_board_is_malformed(change):
    with pytest.raises(Malformed):
        check_claim({"kind": "completion", "n": 2, "k": 2, "position": []} | change, [])


@pytest.mark.parametrize("claim", [None, [], "pairing", {}, {"kind": ["pairing"]}], ids=str)
def test_a_claim_is_an_object_with_a_kind(claim):
    with pytest.raises(Malformed, match="an object with a kind"):
        check_claim(claim, [])


def test_a_missing_field_is_named():
    with pytest.raises(Malformed, match="lacks 'position'"):
        check_claim({"kind": "completion", "n": 1, "k": 1}, [[[1]]])


def test_the_largest_board_is_within_the_limit():
    claim = {"kind": "clash", "n": 32, "k": 32, "position": [[1, 1, 1], [1, 1024, 1]]}
    assert check_claim(claim, [claim["position"]]).valid


@pytest.mark.parametrize("position", ["", {}, None], ids=repr)
def test_only_a_list_is_a_position(position):
    with pytest.raises(Malformed, match="a list of moves"):
        check_claim({"kind": "completion", "n": 1, "k": 1, "position": position}, [[[1]]])


def test_a_repeated_clue_cannot_pass_for_one_that_is_needed():
    one, two, other = [1, 1, 1], [2, 2, 2], [[2, 1], [1, 2]]
    claim = {"n": 1, "k": 2, "minimal": True}
    puzzle = {"kind": "completion", "position": [one, one]}
    with pytest.raises(Malformed, match="repeats a move"):
        check_claim(claim | puzzle, [other[::-1], other, other])
    spoilt = {"kind": "refutation", "position": [one, two], "core": [one, one, two]}
    with pytest.raises(Malformed, match="repeats a move"):
        check_claim(claim | spoilt, [["stuck", [-1, 1, 2]], other, other, other[::-1]])


@pytest.mark.parametrize("move", [[0, 1, 1], [1, 5, 1], [1, 1, True], [1, 1], [1, 1, 1, 1], "111"])
def test_a_claim_with_a_move_off_the_board_is_malformed(move):
    with pytest.raises(Malformed):
        check_claim({"kind": "refutation", "n": 2, "k": 2, "position": [move]}, [])


@pytest.mark.parametrize(
    ("alter", "cause"),
    [
        (lambda text: "", "empty"),
        (lambda text: text.split("\n", 1)[1], "starts with"),
        (lambda text: text.replace('"format":1', '"format":2'), "format 2 is unknown"),
        (lambda text: text.replace('"format":1', '"format":true'), "format True is unknown"),
        (lambda text: text.replace('"format":1', '"format":1,"note":1'), "just `format`"),
        (lambda text: text.replace('"n":', '"n":9,"n":'), "repeated"),
        (lambda text: text[:-5], "is not JSON"),
        (lambda text: "[" * 100_000, "is not JSON"),
        (lambda text: '["format"]', "starts with"),
        (lambda text: "\n" * 1001 + text, "line 1001 follows 1000 other blank lines"),
    ],
)
def test_a_malformed_file_gets_one_line_and_exit_2(cli, tmp_path, alter, cause):
    (tmp_path / "c.jsonl").write_text(alter(PAIRING.read_text()))
    run = cli("check", tmp_path / "c.jsonl")
    assert (run.code, run.err.splitlines()[0].count(cause)) == (2, 1)
    assert main([str(tmp_path / "c.jsonl")]) == 2


def test_each_certificate_in_a_file_is_judged_alone(cli, tmp_path):
    claim, evidence = first_certificate(PAIRING)
    header = {"format": 1, "claim": claim}
    lines = [header, header, *evidence, header, "junk", "junk", header, *evidence]
    text = "\ufeff" + "\r\n\r\n".join(map(json.dumps, lines))
    (tmp_path / "c.gz").write_bytes(gzip.compress(text.encode()))
    run = cli("check", tmp_path / "c.gz", "--json")
    assert [record["verdict"] for record in run.records] == ["invalid", "valid"] * 2
    assert run.code == main([str(tmp_path / "c.gz")]) == 1


def test_a_truncated_archive_is_malformed(tmp_path):
    (tmp_path / "c.gz").write_bytes(gzip.compress(PAIRING.read_bytes())[:-9])
    with pytest.raises(Malformed, match="cannot read"):
        list(check_file(tmp_path / "c.gz"))


@pytest.mark.parametrize("limit", ["MAX_LINE_BYTES", "MAX_UNPACKED_BYTES"])
def test_a_file_beyond_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(certificate, limit, 50)
    with pytest.raises(Malformed, match="50 bytes"):
        list(check_file(PAIRING))


def test_only_blank_lines_in_a_row_count_towards_their_limit(tmp_path):
    (tmp_path / "c.jsonl").write_text(PAIRING.read_text().replace("\n", "\n" * 1001))
    assert {outcome.valid for outcome in check_file(tmp_path / "c.jsonl")} == {True}


@pytest.mark.parametrize("shortage", [MemoryError(), OSError(errno.EMFILE, "Too many open files")])
def test_running_out_of_memory_or_files_is_a_refusal_and_no_verdict(monkeypatch, capsys, shortage):
    monkeypatch.setattr(certificate.Path, "open", Mock(side_effect=shortage))
    assert main([str(PAIRING)]) == 3
    assert capsys.readouterr().err.count("\n") == 1


def test_the_checker_runs_with_nothing_installed(tmp_path):
    shutil.copytree(Path(certificate.__file__).parent, tmp_path / "sudoku_check")
    command = [sys.executable, "-S", "-O", "-m", "sudoku_check", *CERTIFICATES]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.count(": valid: ") >= len(CERTIFICATES)
