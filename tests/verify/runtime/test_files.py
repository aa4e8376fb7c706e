import errno
import gzip
import os

import pytest

from sudoku_models import BadInput, Board
from sudoku_verify.evidence.certificates import certify, claim_about
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.runtime.files import replacing, write_text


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
