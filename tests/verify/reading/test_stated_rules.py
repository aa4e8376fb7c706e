"""A rule that the input states is applied or refused by name, wherever it stands."""

import json
from functools import reduce

import pytest

from sudoku_models import BadInput, Board, Position, with_variant
from sudoku_verify import ReadOptions, read_positions
from sudoku_verify.reading.values import BadLine
from tests.verify.reading.samples import puzzle, read, rows_of, text_of

SMALL = puzzle(2, 2)
LINE, GRID = "".join(rows_of(SMALL)), text_of(SMALL)
MAP = "1112312233423444"
MAP_ROWS = [MAP[i : i + 4] for i in range(0, 16, 4)]

PLAIN, LATIN, X = Board(2), Board(1, 4), Board(2, diagonals=True)
JIGSAW = Board.jigsaw([map(int, row) for row in MAP_ROWS])
KNIGHT, KING, WINDOKU, DISJOINT = (
    with_variant(PLAIN, name) for name in ("anti-knight", "anti-king", "windoku", "disjoint")
)
MAIN = Board(2, groups=[[(i, i) for i in range(1, 5)]])

CARRIERS = {
    "title": f"@\n{GRID}",
    "title and gap": f"@\n\n{LINE}",
    "comment above": f"# @\n{LINE}",
    "comment beside": f"{LINE} # @",
    "comment in a grid": GRID.replace("\n", "  // @\n", 1),
    "below": f"{GRID}@",
    "below a gap": f"{GRID}\n@",
    "moves": f"% @\n{SMALL}",
    "dzn": f"% @\nx = array2d(1..4, 1..4, [{', '.join(LINE.replace('.', '0'))}]);",
    "sadman": f"#D@\n[Puzzle]\n{GRID}",
    "column": f'puzzle,note\n{LINE},"@"',
    "json value": json.dumps({"puzzle": LINE, "title": "@"}),
    "json, deep": json.dumps({"puzzle": LINE, "meta": [{"about": {"text": "@"}}]}),
    "json comment": "// @\n" + json.dumps({"puzzle": LINE}),
    "xml": f'<opensudoku><description>@</description><game data="{LINE}"/></opensudoku>',
}

APPLIED = {
    "Anti-Knight Sudoku no. 12, by Ann Other": KNIGHT,
    "Rules: normal Sudoku, and antiknight.": KNIGHT,
    "Cells a knight's move apart cannot contain the same digit.": KNIGHT,
    "Variante: Anti-Springer": KNIGHT,
    "anti_king = true": KING,
    "Hyper Sudoku": WINDOKU,
    "Windoku Challenge": WINDOKU,
    "Disjoint Groups": DISJOINT,
    "Sudoku X": X,
    "X-Sudoku (hard)": X,
    "Diagonal 12": X,
    "Diagonalsudoku": X,
    "対角線ナンプレ": X,
    "variant: X": X,
    "No digit may repeat on either diagonal.": X,
    "Both main diagonals must also contain 1 to 4.": X,
    "Difficulty: killer, variant: diagonal": X,
    "Diagonals, but no cages": X,
    "Digits cannot repeat along the main diagonal.": MAIN,
    "Latin square": LATIN,
    "no boxes": LATIN,
    "Windoku + diagonal sudoku": with_variant(X, "windoku"),
}
HARMLESS = [
    "Author: Arrow",
    "Set by Kenneth Arrow",
    "Stephen King",
    "From the Diagonal Times",
    "Difficulty: killer",
    "Symmetry: diagonal",
    "Clues with diagonal symmetry",
    "Fiendish, needs an X-Wing",
    "no diagonals",
    "Classic: no cages, thermos or arrows",
    "Not an anti-knight puzzle",
    "diagonal: false",
    "Rules: standard",
    "Rules: normal sudoku rules apply. No special rules.",
    "Rules: each row, column and 2x2 box must contain the digits 1-4 exactly once.",
    "Use the arrow keys",
    "https://example.org/killer-sudoku/12",
]
REFUSED = {
    "Killer Sudoku 7": "killer cages",
    "Summensudoku": "killer cages",
    "Thermo Madness": "thermometers",
    "Rules: anti-knight, Kropki": "Kropki dots",
    "Arrow Sudoku": "arrows",
    "Digits on an arrow sum to its circle.": "arrows",
    "Sandwich": "sandwich sums",
    "Non-consecutive": "consecutive",
    "Digits in grey cells must be larger.": "marked cells",
    "Digits along a green line differ by at least 2.": "marked cells",
    "Rules: zigzag": "not known",
    "Rules: digits may repeat in boxes": "not known",
    "Jigsaw Sudoku": "--regions",
    "Diagonal Madness": "may or may not mean diagonals.*--diagonals.*--plain",
    "Digits may repeat on the diagonals.": "may or may not",
    "Digits cannot repeat on the marked diagonal.": "--diagonals or --extra",
    "King Sudoku": "--extra anti-king",
    "Sudoku X, diagonals: off": "denies",
}


def carried(carrier, words, **options):
    return read(
        CARRIERS[carrier].replace("@", words) + "\n", n=2 if carrier == "moves" else None, **options
    )


@pytest.mark.parametrize("carrier", CARRIERS)
def test_a_rule_that_we_have_is_applied_and_said_to_be(carrier):
    for words, board in APPLIED.items():
        if (carrier, board) != ("moves", LATIN):  # There, -n gives the boxes.
            reading = carried(carrier, words)
            assert reading.position == Position(board, SMALL.moves), words
            assert reading.notes[0].startswith("Applied"), words


@pytest.mark.parametrize("carrier", CARRIERS)
def test_metadata_and_denials_are_harmless(carrier):
    for words in HARMLESS:
        assert carried(carrier, words).position == SMALL, words


@pytest.mark.parametrize("carrier", CARRIERS)
def test_any_other_rule_is_refused_by_name_unless_the_plain_board_is_asked_for(carrier):
    for words, cause in REFUSED.items():
        with pytest.raises(BadInput, match=cause):
            carried(carrier, words)
        plain = carried(carrier, words, plain=True)
        assert plain.position == SMALL, words
        assert plain.notes[0].startswith("Left out"), words


KEYS = [
    ({"variant": "diagonal"}, X),
    ({"type": "X"}, X),
    ({"isDiagonal": 1}, X),
    ({"diagonals": True}, X),
    ({"diagonal+": True, "diagonal-": True}, X),
    ({"diagonal-": True}, MAIN),
    ({"extra": ["anti-king"]}, KING),
    ({"options": {"constraints": {"knight": True, "king": False}}}, KNIGHT),
    ({"Rules": [{"Name": "Standard"}, {"Name": "AntiKnight"}]}, KNIGHT),
    ({"rules": [{"type": "windoku"}, {"type": "thermo", "enabled": False}]}, WINDOKU),
    ({"Regeln": "Anti-Springer"}, KNIGHT),
    ({"regions": MAP}, JIGSAW),
    ({"layout": [[int(x) - 1 for x in row] for row in MAP_ROWS]}, JIGSAW),
    ({"variant": "jigsaw", "regionMap": list(map(int, MAP))}, JIGSAW),
    ({"Rules": [{"Name": "Rows"}, {"Name": "Regions", "Data": MAP_ROWS}]}, JIGSAW),
    ({"boxes": False}, LATIN),
    ({"box_height": 4, "boxWidth": 1}, Board(4, 1)),
    ({"extraRegions": [["R1C1", "R2C2", "R3C3", "R4C4"]]}, MAIN),
    ({"diagonal": False, "cages": [], "thermos": [[]], "arrows": None, "rules": {}}, PLAIN),
    ({"n": 2, "diagonal": False}, PLAIN),
    ({"author": "Arrow", "source": "Diagonal Times", "difficulty": "killer"}, PLAIN),
    ({"symmetry": "diagonal", "diagonalSymmetry": True, "region": "Europe", "x": 1}, PLAIN),
    ({"type": "daily", "variant": "classic", "noDiagonals": True}, PLAIN),
    ({"thermos": [[[1, 1], [1, 2]]]}, "thermometers"),
    ({"data": {"killerCages": [{"sum": 3, "cells": [0, 1]}]}}, "killer cages"),
    ({"category": "killer"}, "killer cages"),
    ({"arrows": [[0, 1]]}, "arrows"),
    ({"constraints": [{"type": "zigzag", "cells": [0, 1]}]}, "'zigzag'"),
    ({"constraints": [[0, 5]]}, "'constraints'"),
    ({"variant": "wrogn"}, "'wrogn'"),
    ({"zigzags": [["R1C1", "R1C2"]]}, "'zigzags'"),
    ({"sandwich": {"rows": [0, 0, 0, 0]}}, "sandwich sums"),
    ({"rules": ["rows", "columns"]}, "may or may not mean no boxes"),
    ({"n": 2, "verdict": "open", "reason": "a killer", "variant": "windoku"}, WINDOKU),
    ({"diagonal": "main"}, "may or may not"),
    ({"regions": [[[0, 0], [0, 1]] * 2] * 4}, "--regions"),
]


@pytest.mark.parametrize(("keys", "expected"), KEYS, ids=lambda value: str(value)[:30])
@pytest.mark.parametrize("where", ["beside", "around"])
def test_a_json_key_states_a_rule_at_any_depth(keys, expected, where):
    inner = {"grid": LINE} if where == "beside" or "n" in keys else {"puzzles": [{"board": LINE}]}
    text = json.dumps({**keys, **inner})
    if isinstance(expected, Board):
        assert read(text).position == Position(expected, SMALL.moves)
    else:
        with pytest.raises(BadInput, match=expected):
            read(text)
        assert read(text, plain=True).position == SMALL


def boards(text):
    found = read_positions(text.replace("@", LINE).replace("%", GRID.strip()) + "\n")
    return [None if isinstance(item, BadLine) else item.board for item in found]


BATCHES = [
    ("# anti-knight\n@\n@\n@", [KNIGHT] * 3),
    ("Rules: windoku\nGrid 01\n%\nGrid 02\n%", [WINDOKU] * 2),
    ("Rules:\n- anti-knight\n- zigzag\n\n%", [None]),
    ("Rules: classic.\nThe snake eats its tail.\n%", [None]),
    (f"# regions: {MAP}\n%", [None]),
    ("%\nRegions\n" + "1 2 1 2\n3 4 3 4\n" * 2, [Board.jigsaw([[1, 2] * 2, [3, 4] * 2] * 2)]),
    ("https://example.org/?variant=windoku&puzzle=@", [WINDOKU]),
    ("Windoku\n\nMonday\n%\n\nTuesday\n%", [WINDOKU] * 2),
    ("# All windoku\n@\n# harder\n@", [WINDOKU] * 2),
    ("Puzzle collection: windoku\nPuzzle 1\n%\nPuzzle 2\n%", [WINDOKU] * 2),
    ("Puzzle 1 (diagonal)\n%\nPuzzle 2\n%", [X, PLAIN]),
    ("Puzzle 1\nRules: windoku\n%\nPuzzle 2\n%", [WINDOKU, PLAIN]),
    ("Alpha windoku\nAuthor: A\n%\nBeta\nAuthor: B\n%", [WINDOKU, PLAIN]),
    ("Windoku\n\nMonday\n%\n\nSudoku X\n\nTuesday\n%", [WINDOKU, None]),
    ("Rules: windoku\n" + "# and so on\n" * 200 + "Grid 1\n%\nGrid 2\n%", [WINDOKU] * 2),
    ("PUZZLE (hard): windoku\n%", [WINDOKU]),
    ("Windoku\n%\nTuesday\n%", [WINDOKU, PLAIN]),
    ("Windoku\n@\n@\nSudoku X\n@\nClassic\n@", [WINDOKU, WINDOKU, X, PLAIN]),
    ("# windoku\n@\n@\n# harder\n@", [WINDOKU, WINDOKU, None]),
    ("@ # windoku\n@\n@ # killer\n@", [WINDOKU, PLAIN, None, PLAIN]),
    ("%\nwindoku\n\n%\n\n%\nSudoku X", [WINDOKU, PLAIN, X]),
    ("%\n\n%\n\nRules: windoku", [PLAIN, None]),
    ("%\nthermo r1c1 r1c2 r1c3 r1c4 r2c4 r3c4\n\n%", [None, PLAIN]),
    ("puzzle,variant\n@,x\n@,\n@,classic\n@,zigzag", [X, PLAIN, PLAIN, None]),
    ("id;givens;diagonal;antiKnight\n1;@;0;1\n2;@;1;0\n3;@;0;0", [KNIGHT, X, PLAIN]),
    ("| puzzle | windoku |\n|---|---|\n| @ | no |\n| @ | yes |", [PLAIN, WINDOKU]),
    ("puzzle,author,difficulty\n@,Arrow,killer", [PLAIN]),
    (f"puzzle,regions\n@,{MAP}\n@,", [JIGSAW, PLAIN]),
    ('{"variant": "windoku"}\n{"puzzle": "@"}\n{"puzzle": "@"}', [WINDOKU] * 2),
    ('{"variant": "windoku", "board": "1..4.41"}\n{"board": "@"}', [None, PLAIN]),
    ('{"windoku": [{"puzzle": "@"}, {"puzzle": "@"}]}', [WINDOKU] * 2),
    ("solver --givens=@ --diagonal\nsolver --givens=@ -c=knight -s", [X, KNIGHT]),
    ("solver @ --no-diagonal\nsolver @ -c=zigzag:r1c1", [PLAIN, None]),
    (f"@ {MAP}\n@,{MAP.translate(str.maketrans('1234', '0123'))}", [JIGSAW] * 2),
    (f"@\n{MAP}\n@", [JIGSAW, PLAIN]),
    ("%\nRegions:\n" + "\n".join(MAP_ROWS).translate(str.maketrans("1234", "abcd")), [JIGSAW]),
    ("Jigsaw\n" + "\n".join(MAP_ROWS) + "\n\n%\n\n%", [JIGSAW] * 2),
    (f'("@", "{MAP}")', [JIGSAW]),
]


@pytest.mark.parametrize(("text", "expected"), BATCHES, ids=lambda value: str(value)[:30])
def test_a_rule_holds_for_the_entries_that_it_is_about(text, expected):
    assert boards(text) == expected


def test_a_flag_settles_a_doubt_and_adds_to_what_is_stated():
    assert read(f"Diagonal Madness\n{GRID}", diagonals=True).board == X
    assert read(f"Jigsaw\n{GRID}", regions=JIGSAW.regions).board == JIGSAW
    both = reduce(with_variant, ["windoku", "anti-knight"], PLAIN)
    assert read(f"Anti-knight, windoku\n{GRID}", variants=["windoku"]).board == both


@pytest.mark.parametrize("text", ["2x2x:a1n", "2x2k:a1n,a_b,c", "4j:a1n,b__b__bc___c_"])
def test_the_plain_board_keeps_only_what_the_flags_add(text):
    assert read(text, plain=True).board == PLAIN
    assert read(text, plain=True, variants=["windoku"]).board == WINDOKU


def test_a_row_of_letters_that_spells_a_rule_is_only_a_row():
    assert read("CAGE" + "." * 12 + "\n" + "1...............\n" * 15).board == Board(4)


@pytest.mark.parametrize(
    ("text", "options", "is_said"),
    [
        ("1....1..........", {}, True),
        ("1....1..........", {"n": 2}, False),
        ("1..1.1..........", {}, False),
        ("1.....1.........", {}, False),
    ],
)
def test_assumed_boxes_that_alone_are_broken_get_a_remark(text, options, is_said):
    [reading] = read_positions(text, ReadOptions(**options))
    assert any("-n 1 -k 4 for a Latin square" in note for note in reading.notes) == is_said


def test_the_remark_reaches_a_command_that_refuses_an_illegal_start(cli):
    assert "for a Latin square" in " ".join(cli("game", "--from", "1....1..........").err.split())


def test_the_command_refuses_with_exit_2_and_has_the_flag(cli):
    refused = cli("extend", f"{LINE} # killer sudoku")
    assert (refused.code, "killer cages" in refused.err) == (2, True)
    assert cli("extend", f"{LINE} # killer sudoku", "--plain").code == 0
