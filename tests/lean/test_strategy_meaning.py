"""Lean reads a strategy's text, and gives it the meaning that the Python models do."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, strategies as st

from sudoku_models import Board, Move, Position
from sudoku_models.formula_strategy import FormulaStrategy, coordinate_names, formula_of
from sudoku_models.games import game_for
from sudoku_models.referee import side_of
from sudoku_models.rule_play import decide, scope_of
from sudoku_models.rule_strategy import STATE_NAMES
from sudoku_verify.fuzz.rule_generators import MEMORY, formulas, rule_strategies
from sudoku_verify.prover.strategy_claims import StrategyClaim
from sudoku_verify.testing import boards, legal_positions

pytestmark = pytest.mark.skipif(not shutil.which("lake"), reason="Lean's lake is not installed")

NAMES = (*STATE_NAMES, *MEMORY)
ECHO = FormulaStrategy(row="r", col="c", label="x")
CLUES = Position(Board(2, 3), [Move.of(1, 2, 3), Move.of(4, 4, 1), Move.of(6, 5, 6)])
POSITIONS = boards(max_side=4, kinds=("boxes", "diagonals", "jigsaw", "groups")).flatmap(
    legal_positions
)
MEMORIES = st.fixed_dictionaries(dict.fromkeys(MEMORY, st.integers(-2, 5)))


@pytest.fixture(scope="module")
def lean(root):
    """What strategies/Ask.lean says of a strategy and some formulas, in a state of a game."""
    folder, driver = root / "proofs" / "lean", Path(__file__).parent / "strategies" / "Ask.lean"
    # Lake takes no lock, and two test workers may both get here.
    fcntl = pytest.importorskip("fcntl")
    with (folder / "lakefile.toml").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        build = ["lake", "build", "--quiet", "Sudoku.Definitions.Strategies.Reader"]
        subprocess.run(build, cwd=folder, check=True)
    command, pipe = ["lake", "env", "lean", "--run", driver], subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as child:

        def ask(strategy, position, last=None, memory=None, formulas=()):
            claim = StrategyClaim(strategy, position, game_for(side_of(strategy, position)))
            question = claim.as_json() | {"memory": memory or {}, "formulas": formulas}
            question |= {"last": last.as_list()} if last else {}
            print(json.dumps(question), file=child.stdin, flush=True)
            return json.loads(child.stdout.readline())

        yield ask


def last_moves(position):
    return st.sampled_from([*position, None])


def value(text, position, last, memory):
    try:
        return formula_of("", text, NAMES, sees_board=True).evaluate(
            scope_of(position, last, memory)
        )
    except ZeroDivisionError:
        return None


@given(POSITIONS, MEMORIES, st.lists(formulas(NAMES, 3), min_size=4, max_size=4), st.data())
def test_a_formula_has_the_same_value(lean, position, memory, texts, data):
    last = data.draw(last_moves(position))
    _, values = lean(ECHO, position, last, memory, texts)
    assert values == [value(text, position, last, memory) for text in texts]


@pytest.mark.parametrize(
    "text",
    [
        *("-2 ** 2", "2 * -3 ** 2", "- - +7", "7 - 2 - 1", "-7 // 2", "7 % -2", "20 // 3 * 3 % 4"),
        *(
            "not 1 == 2",
            "not 0 and 0",
            "1 or 0 and 0",
            "3 > 2 > 1",
            "(3 > 2) > 1",
            "0 > 1 < 1 // 0",
        ),
        *("1 if 0 else 2 if 0 else 3", "1 if 1 else 2 if 0 else 3", "0 or 5 if 0 or 0 else 6"),
        *("0 and 1 // 0", "4 or 1 // 0", "0 * (1 // 0)", "at(9, 1 % 0)", "0 ** 0", "abs(1-N)"),
        *("box(4, 4) + 10 * box(0, 1)", "legal(1, 1, 3) + 2 * legal(1, 1, 7) + 4 * legal(1, 1, 1)"),
        "any(1 // (2 - i) for i in rows)",
        "all(1 // (2 - i) for i in rows)",
        "sum(i for N in range(1, 3) for i in rows if i > 1 if N)",
        "sum(filled for filled in range(filled, 5))",
        "min(10 * i + j for i in rows for j in cols if i > 1 if at(i, j))",
        "max(j for i in rows for j in range(i, i))",
        "min(j for i in rows for j in cols if 1 // (6 - i) or j)",
    ],
)
def test_operators_bind_and_fail_as_in_python(lean, text):
    assert lean(ECHO, CLUES, formulas=[text])[1] == [value(text, CLUES, None, {})]


@pytest.mark.parametrize(
    "text",
    [
        *("", "1 1", "1 / 2", "1 = 1", "1.5", "0x1", "(1", "x not in rows", "at(1)", "f(1)"),
        *("1 # 2", "\u0661"),
    ],
)
def test_other_text_is_refused(lean, text):
    assert lean(ECHO, CLUES, formulas=[text]).startswith("in the formula")


@given(rule_strategies(), POSITIONS, MEMORIES, st.data())
def test_rules_give_the_same_move_and_memory(lean, strategy, position, memory, data):
    last = data.draw(last_moves(position))
    decision = decide(strategy, position, last, memory)
    move, kept = decision.move, [decision.memory[name] for name in memory]
    expected = [move.as_list(), kept] if move and move.is_on(position.board) else None
    assert lean(strategy, position, last, memory)[0] == expected


@st.composite
def reply_files(draw, board):
    names, labels = coordinate_names(board.dimensions), st.integers(1, board.side + 1)

    def formula(*names):
        return formulas((*names, "n", "k", "N"), 1, False).map("{} % N + 1".format)

    def several(each, size):
        return st.lists(each, min_size=size, max_size=size)

    cell = several(formula(*names, "x"), board.dimensions).map(lambda cell: {"cell": cell})
    table = st.permutations([*board.cells()]).map(lambda cells: {"cells": cells})
    return FormulaStrategy(
        opening=draw(st.lists(several(formula(), board.dimensions + 1), max_size=1)),
        label=draw(formula(*names, "x") | several(labels, board.side)),
        **draw(cell | table),
    )


@given(st.sampled_from([Board(1, 3), Board(2), Board(2, dimensions=3)]), st.data())
def test_a_reply_file_gives_the_same_move(lean, board, data):
    strategy = data.draw(reply_files(board))
    numbers = st.tuples(*[st.sampled_from(board.labels)] * (board.dimensions + 1))
    last = data.draw(numbers.map(lambda numbers: Move.of(*numbers)) | st.none())
    try:
        move = strategy.reply(board, last) if last else strategy.opening(board)
    except ZeroDivisionError:
        move = None
    expected = [move.as_list(), []] if move and move.is_on(board) else None
    assert lean(strategy, Position(board), last)[0] == expected
