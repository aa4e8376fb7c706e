import errno
import gzip
import os

import pytest

from sudoku_models import BadInput, Board
from sudoku_verify.evidence.certificates import certify, claim_about
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.runtime.files import MAX_TEXT_BYTES, read_text, replacing, write_text


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "full"), BadInput)],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, fault, raised):
    path = tmp_path / "out"
    write_text(path, "old")
    with pytest.raises(raised), replacing(path) as file:
        file.write(b"new")
        raise fault
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("out", "old")]


def test_a_gz_name_is_gzipped_reproducibly(tmp_path):
    for name in ("a.gz", "b.gz"):
        write_text(tmp_path / name, "text")
    assert (tmp_path / "a.gz").read_bytes() == (tmp_path / "b.gz").read_bytes()
    assert gzip.decompress((tmp_path / "a.gz").read_bytes()) == b"text"


@pytest.mark.parametrize("name", ["plain", "packed.gz"])
def test_what_is_written_reads_back(tmp_path, name):
    write_text(tmp_path / name, "text\n")
    assert read_text(tmp_path / name) == "text\n"


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-9], lambda data: data[:10] + b"\xff" * 9, lambda data: data + b"more"],
    ids=["cut", "garbled", "followed"],
)
def test_a_damaged_gzip_is_refused_with_a_cause(tmp_path, damage):
    (tmp_path / "a.gz").write_bytes(damage(gzip.compress(b"text")))
    with pytest.raises(BadInput, match=r"cannot read .*a\.gz: (?!None)"):
        read_text(tmp_path / "a.gz")


def test_the_limit_on_a_text_counts_its_unpacked_bytes(tmp_path):
    write_text(tmp_path / "a.gz", " " * (MAX_TEXT_BYTES + 1))
    with pytest.raises(BadInput, match="larger than the limit"):
        read_text(tmp_path / "a.gz")


def test_a_link_is_written_through_and_a_pipe_is_not_replaced(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "target")
    write_text(tmp_path / "link", "text")
    assert (tmp_path / "target").read_text() == "text"
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_text(tmp_path / "pipe", "text")
    assert os.read(reader, 10) == b"text"
    os.close(reader)


def test_a_certificate_that_the_checker_rejects_is_never_written(tmp_path):
    claim = claim_about(Board(3), "pairing", strategy="mirror", opening=[])
    with pytest.raises(Disagreement, match="rejects"):
        certify(claim, [], tmp_path / "out.jsonl")
    assert not list(tmp_path.iterdir())
