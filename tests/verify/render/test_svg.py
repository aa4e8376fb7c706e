from xml.etree import ElementTree

from sudoku_models import Board, Move, Position
from sudoku_verify.render.figure import Mark, Pencil, figure_of
from sudoku_verify.render.svg import drawing

POSITION = Position(Board(2, 3), [Move.of(1, 2, 5), Move.of(6, 3, 4)])


def parsed(*arguments):
    return ElementTree.fromstring(drawing(figure_of(*arguments)).encode())


def walls(board):
    return set(parsed(Position(board)).find(".//*[@class='walls']/{*}path").get("d").split("M")[1:])


def test_each_label_stands_under_its_column_and_beside_its_row():
    at = {text.text: text.attrib for text in parsed(POSITION).findall(".//{*}text")}
    assert set(at) == {"4", "5"} | {f"{axis}{i}" for axis in "rc" for i in range(1, 7)}
    for move in POSITION:
        label = at[str(move.label)]
        assert label["x"] == at[f"c{move.column}"]["x"]
        assert abs(int(label["y"]) - int(at[f"r{move.row}"]["y"])) < 5


def test_walls_follow_the_boxes_or_the_regions():
    assert walls(Board(2, 3)) == {"0,64 192,64", "0,128 192,128", "96,0 96,192"}
    assert walls(Board(1, 4)) == set()
    jigsaw = Board.jigsaw([[1, 1, 2], [1, 2, 2], [3, 3, 3]])
    assert walls(jigsaw) == {"32,32 64,32", "0,64 96,64", "32,32 32,64", "64,0 64,32"}


def look(figure, kind):
    groups = ElementTree.fromstring(drawing(figure).encode()).findall(f".//*[@class='{kind}']")
    parts = (part for group in groups for part in group.iter())
    return str([(part.tag, {**part.attrib, "color": "", "class": ""}) for part in parts])


def test_marks_differ_in_more_than_colour():
    assert len({look(figure_of(POSITION, {(1, 2): mark}), mark) for mark in Mark}) == len(Mark)


def test_a_caption_stays_text():
    title = parsed(POSITION, {}, "</title><script>&\0\uffff").find("{*}title")
    assert title.text == "</title><script>&\\x00\\uffff"


def test_the_command_writes_the_board(cli, tmp_path):
    cli("extend", "r1c1=1", "-n", 2, "--svg", tmp_path / "board.svg")
    texts = [text.text for text in ElementTree.parse(tmp_path / "board.svg").findall(".//{*}text")]
    assert sorted(text for text in texts if text.isdigit()) == sorted("1234" * 4)


def test_pencil_marks_differ_in_more_than_colour():
    looks = {look(figure_of(POSITION, pencil={Move.of(1, 1, 3): kind}), kind) for kind in Pencil}
    assert len(looks) == len(Pencil)


def test_a_traps_figure_is_its_whole_main_line_numbered(cli, tmp_path):
    line = cli("trap", "-n", 2, "--json", "--svg", tmp_path / "line.svg").record["line"]
    said = ElementTree.parse(tmp_path / "line.svg").find("{*}desc").text
    assert len(line) > 2
    for number, (row, _, label) in enumerate(line, 1):
        player = "Solver" if number % 2 else "Spoiler"
        in_the_row = said.partition(f"r{row}: ")[2].partition(".")[0]
        assert f"{label} (played by {player}, number {number})" in in_the_row
