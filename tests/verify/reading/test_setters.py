"""The files that setters' and researchers' programs save."""

import json

import pytest

from sudoku_models import BadInput, Board, with_variant
from sudoku_verify.reading import lz_string
from tests.verify.reading.samples import (
    ANSWER,
    GRID,
    LINE,
    NINE,
    at,
    outcomes,
    puzzle,
    read,
    text_of,
)

PLS = "order 4\n 0 -1 -1 -1\n-1 -1 3 -1\n-1 -1 -1 -1\n-1 -1 -1 -1\n"
LATIN = at(Board(1, 4), (1, 1, 1), (2, 3, 4))


def test_pls_is_a_latin_square_with_labels_from_zero():
    reading = read(PLS)
    assert (reading.position, reading.symbols) == (LATIN, ("0", "1", "2", "3"))
    assert outcomes(PLS + PLS.replace(" 3", "") + PLS) == [LATIN, 8, LATIN]
    assert read("order 2\n0 1\n1 0\n").position.rows() == [[1, 2], [2, 1]]


@pytest.mark.parametrize("blank", ["0", ".", "-1"])
def test_order_may_also_be_the_title_of_a_sudoku(blank):
    assert outcomes("Order 9\n" + text_of(NINE, blank, " ")) == [NINE]


@pytest.mark.parametrize("alphabet", [None, "0123456789ABCDEF", "ABCDEFGHIJKLMNOP"])
def test_a_reading_keeps_the_setters_symbols(alphabet):
    reading = read(text_of(puzzle(4, 4), ".", " ", alphabet))
    assert reading.symbols == (alphabet and tuple(alphabet))


def test_moves_may_be_in_the_setters_symbols():
    assert read("r1c1=0 r1c2=f", n=4, alphabet="0-9A-F").position == at(
        Board(4), (1, 1, 1), (1, 2, 16)
    )
    with pytest.raises(BadInput, match="--alphabet"):
        read("r1c1=0")


KNIGHT = with_variant(Board(2), "anti-knight")
MAP = "1112312233423444"
JIGSAW = Board.jigsaw([map(int, MAP[i : i + 4]) for i in range(0, 16, 4)])
RISING = Board(2, groups=[[(1, 4), (2, 3), (3, 2), (4, 1)]])
CORNERS = Board(2, groups=[[(1, 1), (4, 4)]])
# Packed by py-lzstring 0.1.1, from `fpuzzles(title="Café ♞", antiknight=True)`.
PACKED = (
    "N4IgzglgXgpiBcAWANCALhNAbO8QGEBDAMwEuACQPTIRUBzAJwgBMEBtV4AX2VADdCsAV1wBmOhF4wAdgjT1h3Lj04BdZB0W"
    "blajcr1cdSo5pVqQhKRgDWUiLQAWaWfJicgA"
)


def fpuzzles(cells=(), **keys):
    grid = [[{} for _ in range(4)] for _ in range(4)]
    grid[0][1] = {"value": 3, "given": True}
    for (row, column), cell in dict(cells).items():
        grid[row - 1][column - 1] |= cell
    return json.dumps({"size": 4, "grid": grid, **keys})


REGIONS = {
    (1, 3): {"region": 0},
    (2, 1): {"region": 2},
    (3, 4): {"region": 1},
    (4, 2): {"region": 3},
}
RULESET = "Normal sudoku rules apply.\nDigits a knight's move apart (in chess) may not be the same."


@pytest.mark.parametrize(
    ("text", "board"),
    [
        (
            fpuzzles(title="Monday", author="A. King", disabledlogic=["aic"], thermometer=[]),
            Board(2),
        ),
        (fpuzzles({(2, 2): {"value": 1}}, size="4"), Board(2)),
        (fpuzzles(antiknight=True, ruleset=RULESET), KNIGHT),
        (fpuzzles(disjointgroups=True), with_variant(Board(2), "disjoint")),
        (fpuzzles(**{"diagonal+": True}), RISING),
        (fpuzzles(extraregion=[{"cells": ["R1C1", "R4C4"]}]), CORNERS),
        (fpuzzles(REGIONS), JIGSAW),
        (f"https://www.f-puzzles.com/?load={PACKED}", KNIGHT),
        (f"https://sudokupad.app/fpuzzles{PACKED.replace('A', '%41')}", KNIGHT),
        (PACKED, KNIGHT),
        (".Shape~4x4.~R1C2_3", Board(2)),
        (".Shape~4x4\n.AntiKnight\n.~R1C2_3", KNIGHT),
        ("https://example.org/solver/?q=.Shape%7E4x4.AntiKnight.%7ER1C2_3", KNIGHT),
        (".Shape~4x4.Diagonal~1.~R1C2_3", RISING),
        (".Shape~4x4.Diagonal~1.Diagonal~-1.~R1C2_3", Board(2, diagonals=True)),
        (".Shape~4x4.AllDifferent~R1C1~R4C4.~R1C2_3", CORNERS),
        (f".Shape~4x4.NoBoxes.Jigsaw~{MAP}.~R1C2_3", JIGSAW),
        (".NoBoxes.~R1C2_3", Board(1, 9)),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_setters_file_or_link_gives_its_board(text, board):
    assert read(text).position == at(board, (1, 2, 3))


def test_a_constraint_string_names_lines_past_9_by_letters():
    assert outcomes(".Shape~16x16.~RaCg_12\n.~R1C1_1") == [
        at(Board(4), (10, 16, 12)),
        at(Board(3), (1, 1, 1)),
    ]


def test_jigsaw_regions_hold_beside_the_boxes_unless_those_are_turned_off():
    board = read(f".Shape~4x4.Jigsaw~{MAP}").board
    assert (board.box_shape, len(board.groups)) == ((2, 2), 4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (fpuzzles(killercage=[{"cells": ["R1C1"], "value": "1"}]), "killer cages"),
        (fpuzzles(line=[{"lines": [["R1C1", "R1C2"]]}]), "'line'"),
        (fpuzzles(ruleset="The snake eats its tail."), "snake"),
        (fpuzzles({(2, 2): {"givenPencilMarks": [1, 2]}}), "candidates"),
        (fpuzzles({(2, 2): {"region": None}}), "--regions"),
        (fpuzzles(solution=[1] * 16), "stated solution"),
        (f"https://f-puzzles.com/?load={PACKED[:60]}", "cut short"),
        ("https://f-puzzles.com/?id=abcdefg", "nothing is fetched"),
        (".Thermo~R1C1~R1C2.~R1C1_1", "thermometers"),
        (".Zipper~R1C1~R1C2", "zipper"),
        (".Or.~R1C1_1.~R1C2_1.End", "not known"),
        (".~R1C1_1_2", "candidates"),
        (".Shape~4x6.~R1C1_1", "no square"),
        ("<opensudoku><![x[\n", "not XML"),
        ('<opensudoku>\n<game data="123', "line 2: the file ends"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_a_setters_file_adds_is_refused_by_name(text, cause):
    with pytest.raises(BadInput, match=cause):
        read(text)


def test_a_link_may_not_unpack_without_limit(monkeypatch):
    monkeypatch.setattr(lz_string, "MAX_UNPACKED_LENGTH", 50)
    with pytest.raises(BadInput, match="unpacks to over 50"):
        read(PACKED)


@pytest.mark.parametrize(("version", "marks"), [(1, "1,2,"), (2, "3|"), (4, "3|0")])
def test_opensudoku_gives_the_clues_of_a_saved_game_or_its_state(version, marks):
    cells = "".join(
        f"{x}|{marks}|{int(clue == '.')}|" for x, clue in zip(ANSWER, LINE, strict=True)
    )
    games = f'<game data="version: {version}&#10;{cells}"/>\n<game\n data="{LINE}" />'
    folder = f'<folder name="Mine" created="1600000000000">\n{games}\n</folder>'
    text = f'<opensudoku version="2">\n{folder}</opensudoku>'
    assert outcomes(text) == [NINE, NINE]
    assert [position.is_solution for position in outcomes(text, state=True)] == [True, False]


def test_a_region_map_may_follow_its_puzzle_with_nothing_between():
    layout = "".join(
        str((r // 3 * 3 + (c + r % 3) // 3 % 3) + 1) for r in range(9) for c in range(9)
    )
    position = read(LINE + layout).position
    assert (position.moves, position.board.regions[1][2]) == (NINE.moves, 2)


@pytest.mark.parametrize(
    "form", ['("@", "%"),', "['@', '%']", '{"problem": "9 9\\n#", "solution": "%"}']
)
def test_a_puzzle_that_is_paired_with_its_solution_is_one_entry(form):
    grid = text_of(NINE, "-", " ").replace("\n", "\\n")
    reading = read(form.replace("@", LINE).replace("%", ANSWER).replace("#", grid))
    assert (reading.position, reading.solution) == (NINE, tuple(map(int, ANSWER)))


@pytest.mark.parametrize("call", ["sudoku_is_valid(sudoku)", "print(solve_sudoku_puzzle(board9));"])
@pytest.mark.parametrize("puzzle", [GRID, LINE + "\n"])
def test_a_call_below_a_puzzle_is_no_entry(puzzle, call):
    assert outcomes(puzzle + call) == [NINE]


def test_a_small_matrix_in_latex_is_a_latin_square():
    text = r"$\begin{array}{ccc}2&-&-\\-&-&-\\-&-&3\end{array}$" + "\n"
    assert read(text).position == at(Board(1, 3), (1, 1, 2), (3, 3, 3))


@pytest.mark.parametrize("n", [17, 10**15])
@pytest.mark.parametrize("name", ["windoku", "anti-knight"])
def test_a_variant_is_refused_on_a_huge_board_before_its_groups_are_made(n, name):
    with pytest.raises(BadInput, match="the limit is side 256"):
        with_variant(Board(n), name)
