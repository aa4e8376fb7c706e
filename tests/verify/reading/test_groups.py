import json
import re

import pytest

from sudoku_models import BadInput, Board
from sudoku_verify.cli.inputs import BoardFlags
from tests.verify.reading.samples import at, read

GROUPS = [[[1, 1], [2, 3]], [[4, 4], [3, 2], [1, 3]]]
BOARD = Board(2, groups=GROUPS)


@pytest.fixture
def board_of(tmp_path):
    def board(text, encoding="utf-8"):
        (tmp_path / "g").write_text(text, encoding=encoding)
        return BoardFlags(n=2, extra=[str(tmp_path / "g")]).board()

    return board


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        json.dumps(GROUPS, indent=2),
        json.dumps({"n": 2, "Groups": GROUPS}),
        "\n".join(map(json.dumps, GROUPS)),
        "[[[1.0, 1.0], [2, 3]], // the first\n [[4, 4], [3, 2], [1, 3]],\n]",
        "groups = [[(1, 1), (2, 3)], [(4, 4), (3, 2), (1, 3)]]",
        '[["r1c1", "r2c3"], ["R4C4", "R3C2", "R1C3"]]',
        "My zones\nr1c1 r2c3\n\nzone 2: R4C4, R3C2, R1C3,,  # three\n",
    ],
    ids=range(7),
)
def test_groups_read_as_people_save_them(board_of, text, encoding):
    assert board_of(text, encoding) == BOARD


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[]", "g holds no list of groups"),
        ("[[[1,1],[2,2]],\n[[1,2] [2,1]]]", "g, line 2: this is not JSON"),
        ("[[1,1],[2,2]]", "g, group 1: this is one cell"),
        ("[[[1,1]],[[0,1]]]", "g, group 2: r0c1 is off the board"),
        ("[[[1,1]],[[5,1]]]", "g, group 2: r5c1 is off the 4x4 board"),
        ("[[[1,true]]]", "g, group 1: '[1, true]' is not a cell"),
        ("r1c1 r1c1", "g, group 1: r1c1 is there twice"),
        ("r1x1 r2c2\nr1c2", "g, group 1: 'r1x1' is not a cell"),
        ("r1c1 r1c2 r1c3 r1c4 r2c1", "g, group 1: there are 5 cells"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_an_error_names_the_file_and_the_group(board_of, text, cause):
    with pytest.raises(BadInput, match=re.escape(cause)):
        board_of(text)


def test_results_and_certificates_read_back_with_their_groups(cli, tmp_path):
    (tmp_path / "g").write_text(json.dumps(GROUPS))
    proof = tmp_path / "c.jsonl"
    run = cli(
        "extend", "r1c1=1", "-n", 2, "--extra", tmp_path / "g", "--json", "--certificate", proof
    )
    assert read(run.out).position == read(proof).position == at(BOARD, (1, 1, 1))
