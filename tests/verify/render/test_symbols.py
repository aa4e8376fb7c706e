"""A puzzle that was written in other symbols is answered in them."""

import re
from random import Random

import pytest
from attrs import evolve

from sudoku_models import Board, Move, Position
from sudoku_verify import extend, to_html, to_json, to_summary, to_svg, to_text, to_tikz, trap
from sudoku_verify.commands.extend.explain import explain
from sudoku_verify.commands.extend.result import Source
from sudoku_verify.render.report import report_of
from sudoku_verify.render.symbols import spelled

LETTERS = tuple("ABCDEFGHI")
NO_LABELS = re.compile(
    r"r\d+c\d+|\b[rc]\d+|(row|column|box) \d+|[\d,]+ (cells|labels?|lemmas|clues?|moves?)\b"
)


def lettered(result):
    return evolve(result, symbols=LETTERS[: result.board.side])


def position(moves, board=None):
    numbers = (map(int, re.findall(r"\d+", move)) for move in moves.split())
    return Position(board or Board(2), [Move.of(*move) for move in numbers])


def just_spoiled(board, random):
    """Random play up to the first fatal move gives cores with reasons of several steps."""
    played = Position(board)
    while (result := extend(played, shrink=0.05)).ok:
        played = played.play(random.choice(sorted(played.legal_moves())))
    return result


def test_no_step_of_an_explanation_is_left_with_a_label_as_a_number():
    random, texts = Random(0), []
    for _ in range(10):
        result = just_spoiled(Board(2, 3), random)
        steps = report_of(lettered(result)).blocks[-1].steps
        for reason, step in zip(result.reasons, steps, strict=True):
            assert not re.search(r"[\d{}]", NO_LABELS.sub("", step.text))
            as_numbers = re.sub(r"\b[A-F]\b", lambda m: str(ord(m[0]) - 64), step.text)
            assert as_numbers.endswith(reason.text)
            texts.append(step.text)
    for kind in ("only place left", "no place left", "no label left"):
        assert kind in " ".join(texts)


def test_nor_is_a_count_or_a_case():
    cells, labels = [[-1, 1, 3], [-1, 1, 4]], [[1, 1, 3], [1, 1, 4]]
    steps = [
        ["suppose", [3, 3, 1], []],
        ["stuck", [-1, 3, 3]],
        ["hall", cells, labels],
        ["hall", labels, cells],
        ["hall", [[1, 1, 3]], [[2, 0, 1, 3]]],
    ]
    reasons = explain(position("r1c1=1 r1c2=2"), steps)
    assert [spelled(reason.pattern, LETTERS) for reason in reasons] == [
        "Suppose r3c3=A.",
        "So r3c3 is not A.",
        "r3c3 has no label left: A is ruled out above.",
        "These 2 cells of row 1 share 2 labels: r1c3 and r1c4 can take only C and D. "
        "So no other cell of row 1 takes C or D.",
        "In row 1, C and D can go only in r1c3 and r1c4. So no other label goes there.",
        "In row 1, C can go only in box 2. So no other cell of box 2 takes C.",
    ]


@pytest.mark.parametrize(
    ("moves", "options", "sayings"),
    [
        ("r1c1=1 r1c3=1", {}, ["r1c1 and r1c3 both put A in row 1", "!A!"]),
        ("r1c1=1 r1c2=2 r2c3=3", {"repair": True}, ["r1c1=A r1c2=B r2c3=C", "r2c3=C A B"]),
        ("r1c1=1 r1c2=2 r1c3=3 r1c4=4", {"minimal": True}, ["r1c4=D", "| A B | C D |"]),
    ],
)
def test_the_text_is_in_the_setters_symbols_and_the_json_is_not(moves, options, sayings):
    result = extend(position(moves), **options)
    text = " ".join(to_text(lettered(result)).split())
    assert all(saying in text for saying in sayings), text
    assert not re.search(r"c\d=\d", text + to_html(lettered(result)).partition("Words on")[0])
    assert to_json(lettered(result)) == to_json(result)


def test_figures_and_tables_are_in_them_too():
    result = lettered(extend(position("r1c1=1 r1c2=2"), moves=True))
    labels = {*re.findall(r">(\w)</text>", to_svg(result))}
    assert labels == {*re.findall(r" \{(\w)\};", to_tikz(result))} == set("ABCD")
    assert "both put B in" in to_summary([lettered(extend(position("r1c1=2 r1c2=2")))])


def test_symbols_that_are_numbers_are_put_in_once():
    result = evolve(extend(position("r1c1=2 r1c2=3 r2c3=4")), symbols=tuple("0123"))
    assert "r1c1=1 r1c2=2 r2c3=3" in to_text(result)
    assert "3 has no place left in row 1" in to_text(result)


def test_a_game_from_such_a_position_is_told_in_them():
    steps = report_of(lettered(trap(position("r1c1=1")))).blocks
    text = " ".join(step.text for block in steps for step in getattr(block, "steps", ()))
    assert "plays" in text and not re.search(r"\d", NO_LABELS.sub("", text))


def test_the_users_own_words_are_left_alone():
    source = Source("r1c1=1.txt", 1, "why r1c1=1 {2}", notes=("Left out: r2c2=2",))
    text = to_text(lettered(evolve(extend(position("r1c1=1")), source=source)))
    assert "r1c1=1.txt, line 1: why r1c1=1 {2}" in text and "Left out: r2c2=2" in text
