import gzip
import io
import pickle
import re
from itertools import islice

import pytest

from sudoku_models import BadInput, Board
from sudoku_verify.cli.inputs import BoardFlags
from sudoku_verify.reading import source
from sudoku_verify.reading.positions import read_layouts, read_position, read_positions
from tests.verify.reading.samples import GRID, LINE, NINE, outcomes, read

TITLED = f"Café 3\n{GRID}"
MAP = "1112312233423444"
JIGSAW = Board.jigsaw([[1, 1, 1, 2], [3, 1, 2, 2], [3, 3, 4, 2], [3, 4, 4, 4]])


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encoding_and_line_ends_change_nothing(tmp_path, monkeypatch, encoding, ending):
    data = TITLED.replace("\n", ending).encode(encoding)
    (tmp_path / "p").write_bytes(data)
    (tmp_path / "p.gz").write_bytes(gzip.compress(data))
    monkeypatch.setattr("sys.stdin", stdin := io.TextIOWrapper(io.BytesIO(data)))
    for reading in map(read, (tmp_path / "p", str(tmp_path / "p.gz"), "-")):
        assert (reading.position, reading.title, reading.line) == (NINE, "Café 3", 2)
    assert not stdin.closed


@pytest.mark.parametrize(
    "name",
    [
        "puzzle.txt",
        "top95",
        "2024-01-05.txt",
        "17",
        "r1c1.sdk",
        "../no/such",
        "000000000000.csv",
        "a_very_long_name_" * 5 + ".txt",
    ],
)
def test_a_mistyped_file_name_is_no_such_file(name):
    with pytest.raises(BadInput, match=re.escape(f"{name}: no such file")):
        read(name)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04", "save the sheet as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "binary"),
        (GRID.encode("utf-16-le"), "UTF-16 with no byte order mark"),
        (gzip.compress(GRID.encode())[:-12], "cannot read it"),
    ],
    ids=["zip", "png", "unmarked", "cut-gzip"],
)
def test_what_is_not_text_is_named(tmp_path, data, cause):
    (tmp_path / "p").write_bytes(data)
    with pytest.raises(BadInput, match=cause):
        read(tmp_path / "p")


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(BadInput, match="cannot read it"):
        read(tmp_path)


def test_an_overlong_line_stops_the_reading_but_keeps_what_came_before(monkeypatch):
    monkeypatch.setattr(source, "MAX_LINE_LENGTH", 100)
    assert outcomes(f"{LINE}\n{'.' * 121}\n{LINE}") == [NINE, 2]


@pytest.mark.parametrize("item", [LINE, "1..." * 4, GRID, "2x2:1o", '{"position": []}'])
def test_an_endless_input_streams(monkeypatch, item):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[: len(item) + 1] = f"{item}\n".encode()
            return len(item) + 1

    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(Endless()))
    assert len({reading.position for reading in islice(read_positions("-"), 400)}) == 1


def test_readings_and_bad_lines_can_go_to_another_process():
    found = list(read_positions(f"{LINE}\n{LINE[1:]}"))
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("symbols", ["1234", "0123", "ABCD", "abcd"])
@pytest.mark.parametrize("row", ["{}", "{}\n"])
def test_a_region_map_may_use_any_symbols(symbols, row):
    flat = MAP.translate(str.maketrans("1234", symbols))
    text = "".join(row.format(flat[i : i + 4]) for i in range(0, 16, 4)) + "\n"
    assert [reading.position.board for reading in read_layouts(text)] == [JIGSAW]


def test_a_damaged_map_among_others_is_not_taken_for_a_puzzle_on_them():
    assert outcomes(f"{MAP}\n2{MAP[1:]}\n{MAP}", format="regions")[1] == 2


def test_a_region_of_the_wrong_size_is_named():
    with pytest.raises(BadInput, match=r"--regions: .*'2' 5 times, '1' 3 times"):
        BoardFlags(regions=["2" + MAP[1:]]).board()


def test_a_region_map_given_as_a_position_gets_a_note():
    assert "--regions" in read(MAP).notes[0]


def test_options_give_the_board():
    assert BoardFlags().board() == Board(3)
    assert BoardFlags(n=2, k=3, diagonals=True).board() == Board(2, 3, diagonals=True)
    assert BoardFlags(n=2, dimensions=3).board() == Board(2, dimensions=3)
    assert BoardFlags(regions=[MAP]).board() == JIGSAW
    assert read_position("r1c1=1", BoardFlags(regions=[MAP]).options()).position.board == JIGSAW
    with pytest.raises(BadInput, match="side 9"):
        read_position(LINE, BoardFlags(regions=[MAP]).options())


@pytest.mark.parametrize("idle", ["", "# note", ",,,", "]", "some words", "1"])
def test_lines_with_no_position_have_a_limit_that_positions_renew(monkeypatch, idle):
    monkeypatch.setattr(source, "MAX_IDLE_LINES", 500)
    *_, last = read_positions(f"{LINE}\n" + f"{idle}\n" * 600 + LINE)
    assert "reading stops here" in last.reason
    assert outcomes(f"{LINE}\n\n{idle}\n\n" * 300).count(NINE) == 300


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
@pytest.mark.parametrize("title", ["À", "é", "Müller", "€5", "Größe 1"])
@pytest.mark.parametrize("puzzle", ["2x2:p", "1..4\n.41.\n2..3\n.32.", "r1c1=1"])
def test_a_tiny_file_is_not_taken_for_another_encoding(tmp_path, encoding, title, puzzle):
    for ending in ("", "\n"):
        text = f"{title}\n{puzzle}{ending}"
        (tmp_path / "p").write_bytes(text.encode(encoding))
        assert (read(tmp_path / "p").title, outcomes(tmp_path / "p")) == (title, outcomes(text))


def test_utf_8_that_is_mostly_box_drawing_is_still_utf_8(tmp_path):
    rows = ("│" + "│".join(row) + "│\n" for row in GRID.split())
    (tmp_path / "p").write_text("".join(rows), encoding="utf-8")
    assert outcomes(tmp_path / "p") == [NINE]


def test_a_character_may_straddle_the_bytes_that_show_the_encoding(tmp_path):
    for shift in range(3):
        text = "#" + " " * shift + "\u2500" * 6000 + "\n" + GRID.replace(".", "\u00b7")
        (tmp_path / "p").write_text(text, encoding="utf-8")
        assert outcomes(tmp_path / "p") == [NINE]
