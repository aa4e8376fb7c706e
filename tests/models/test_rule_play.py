import pytest
from hypothesis import given, strategies as st

from sudoku_models import BadInput, Board, Loss, Mirror, Move, Position, play_against
from sudoku_models.expansion import state_spans
from sudoku_models.expressions import Expression
from sudoku_models.python_strategy import PythonStrategy
from sudoku_models.referee import begin
from sudoku_models.rule_play import box_number, decide, holds
from sudoku_models.rule_strategy import STATE_NAMES
from sudoku_models.spans import span_of
from sudoku_models.strategies import Complement
from sudoku_verify.fuzz.generators import legal_positions
from sudoku_verify.fuzz.rule_generators import formulas
from sudoku_verify.reading.strategy_file import parse_strategy

BOARD = Board(2)
SOLVED = Position.from_rows(BOARD, [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]])
FIRST_LEGAL = '[[rule]]\nchoose = ["i", "j", "y"]\nwhen = "legal(i, j, y)"\nplay = ["i", "j", "y"]'


def rules(text, role="second"):
    return parse_strategy(f'role = "{role}"\n{text}')


@given(formulas(STATE_NAMES, 3), legal_positions(BOARD, 6), st.tuples(*[st.integers(1, 4)] * 3))
def test_a_formula_means_what_it_means_in_python_and_stays_in_its_span(source, position, last):
    scope = dict(zip("rcx", last, strict=True), n=2, k=2, N=4, filled=len(position.moves))
    scope |= dict.fromkeys(["rows", "cols", "labels"], range(1, 5))
    scope["at"] = lambda i, j: position.label_at((i, j)) or 0
    scope["legal"] = lambda *numbers: position.allows(Move.of(*map(int, numbers)))
    scope["box"] = lambda i, j: (0 < i < 5 and 0 < j < 5) * (1 + 2 * (i > 2) + (j > 2))
    # Python would not let a name min be called as well.
    scope["least"] = min
    try:
        value = int(eval(source.replace("min(", "least("), scope))
    except (ZeroDivisionError, ValueError):
        value = None
    test = Expression.parse(f"{source} * 0 == 0", STATE_NAMES, sees_board=True)
    assert holds(test, position, Move.of(*last), {}) == (value is not None)
    if value is not None:
        test = Expression.parse(f"{source} == {value}", STATE_NAMES, sees_board=True)
        assert holds(test, position, Move.of(*last), {})
        low, high = span_of(test.root.operands[0], state_spans(rules(FIRST_LEGAL), BOARD), 4)
        assert low <= value <= high


def test_rules_and_tuples_are_tried_in_order_and_memory_is_set_all_at_once():
    strategy = rules(
        '[memory]\nR = 1\nS = 2\n[[rule]]\nwhen = "x"\nplay = [1, 1, 1]\n'
        '[[rule]]\nchoose = ["j", "i"]\nwhen = "i + j == 6"\nplay = ["i", "j", "R"]\n'
        'remember = { R = "S", S = "R + filled" }'
    )
    decision = decide(strategy, Position(BOARD), None, {"R": 1, "S": 2})
    assert (decision.move, decision.rule) == (Move.of(4, 2, 1), 2)
    assert decision.memory == {"R": 2, "S": 1}


def test_boxes_and_regions_count_row_by_row():
    assert [box_number(Board(2, 3), *cell) for cell in [(1, 4), (3, 1), (6, 6)]] == [2, 3, 6]
    jigsaw = Board.jigsaw([[2, 1], [1, 2]])
    assert [box_number(jigsaw, *cell) for cell in [(1, 1), (2, 1), (0, 1)]] == [1, 2, 0]


@pytest.mark.parametrize(
    ("rule", "reply", "reason"),
    [
        ('when = "x == 2"\nplay = [4, 4, 1]', None, "no rule gives a move"),
        ('when = "1 // (x - 1)"\nplay = [4, 4, 1]', None, "rule 1 divides by zero"),
        ("play = [1, 2, 1]", Move.of(1, 2, 1), "both put 1 in row 1"),
        ("play = [0, 2, 1]", Move.of(0, 2, 1), "off the"),
    ],
)
def test_a_strategy_with_no_legal_move_has_lost(rule, reply, reason):
    loss = play_against(rules(f"[[rule]]\n{rule}"), BOARD, [Move.of(1, 1, 1)])
    assert (loss.game, loss.reply, loss.rules) == ((Move.of(1, 1, 1),), reply, (None,))
    assert reason in loss.reason


def test_the_solver_spoiler_game_ends_as_soon_as_it_is_decided():
    solver, spoiler = rules(FIRST_LEGAL, "solver"), rules(FIRST_LEGAL, "spoiler")
    one_short = SOLVED.without(Move.of(1, 1, 1))
    assert play_against(solver, one_short, []) == SOLVED
    assert play_against(spoiler, one_short, [], first="spoiler").rules == (1,)
    assert play_against(spoiler, SOLVED, []).game == ()
    start, fatal = Position(BOARD, [Move.of(1, 1, 1), Move.of(1, 2, 2)]), Move.of(2, 3, 3)
    assert play_against(solver, start, [fatal], first="spoiler").game == (fatal,)
    assert play_against(spoiler, start, [fatal, Move.of(4, 4, 4)]) == start.play(fatal)


def test_an_opening_that_the_start_holds_counts_as_made():
    start = Position(Board(3), [Move.of(5, 5, 5)])
    assert play_against(Complement(), start, []) == start
    assert len(play_against(Complement(), Position(Board(3), [Move.of(1, 1, 1)]), []).moves) == 2
    lopsided = Position(BOARD, [Move.of(4, 4, 2)])
    assert isinstance(play_against(Mirror(), lopsided, [Move.of(1, 1, 1)]), Loss)


@pytest.mark.parametrize(("last_moves", "seen"), [(None, [1, 3]), (2, [1, 2]), (0, [0, 0])])
def test_a_python_strategy_gets_the_position_and_the_game(last_moves, seen):
    lengths = []

    def move(position, game):
        lengths.append(len(game))
        return next(position.legal_moves())

    strategy = PythonStrategy("second", move, last_moves=last_moves)
    assert len(play_against(strategy, BOARD, [Move.of(4, 4, 1), Move.of(4, 3, 2)]).moves) == 4
    assert lengths == seen


@pytest.mark.parametrize(
    ("move", "message"),
    [(lambda p, g: (1, 1, 1), "must be a Move"), (lambda p, g: g[0], "raises IndexError")],
)
def test_a_fault_in_a_python_strategy_is_no_lost_game(move, message):
    with pytest.raises(BadInput, match=message):
        play_against(PythonStrategy("first", move), BOARD, [])


def test_before_any_move_the_last_one_reads_as_zeros():
    zeros = Expression.parse("r == 0 and c == 0 and x == 0", STATE_NAMES, sees_board=True)
    assert holds(zeros, Position(BOARD), None, {})


def test_the_memory_holds_thirty_digits_and_no_more():
    strategy = rules(f'memory = {{ M = 0 }}\n{FIRST_LEGAL}\nremember = {{ M = "M + 1" }}')
    assert decide(strategy, Position(BOARD), None, {"M": 10**30 - 2}).memory == {"M": 10**30 - 1}
    with pytest.raises(BadInput, match="past 30 digits"):
        decide(strategy, Position(BOARD), None, {"M": 10**30 - 1})


@pytest.mark.parametrize("role", ["third", None, ["first"]])
def test_there_are_four_roles(role):
    with pytest.raises(BadInput, match="is no role"):
        PythonStrategy(role, lambda position, game: None)


@pytest.mark.parametrize(("role", "first"), [("solver", "nobody"), ("second", "solver")])
def test_who_begins_is_a_role_of_the_solver_spoiler_game(role, first):
    with pytest.raises(BadInput, match="first is"):
        begin(rules(FIRST_LEGAL, role), Position(BOARD), first)


def test_a_reply_off_the_board_decides_the_game_and_clashes_with_nothing():
    contest = begin(rules('[[rule]]\nplay = ["r", "N + 1", "x"]'), Position(BOARD))
    lost = contest.after(Move.of(1, 1, 1))
    assert (contest.is_decided, lost.is_decided, lost.loss.clash) == (False, True, None)
