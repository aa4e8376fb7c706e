"""The corners of each form, held to the model as the fuzzer holds random cases."""

import re
from functools import reduce

import pytest
import z3

from sudoku_models import BadInput, Board, Move, Position
from sudoku_models.expressions import Expression
from sudoku_models.formula_strategy import FormulaStrategy, condition_of
from sudoku_models.rule_strategy import STATE_NAMES
from sudoku_verify.encoding.finite.expressions import condition_terms, is_linear
from sudoku_verify.encoding.finite.rules import BoardTerms
from sudoku_verify.encoding.finite.strategies import encode_strategy
from sudoku_verify.encoding.rule_files.forms import Kind
from sudoku_verify.encoding.rule_files.label_blind import is_blind, label_names
from sudoku_verify.encoding.rule_files.states import Unencodable
from sudoku_verify.fuzz.evaluating import Pinned
from sudoku_verify.fuzz.properties.rule_encodings import Route, matches_the_model
from sudoku_verify.fuzz.rule_generators import strategy_of
from sudoku_verify.fuzz.scenes import EXAMPLES, Case, Scene
from sudoku_verify.runtime.threads import using_z3

BITS, RENAMED = Route(Kind.BITS, False), Route(Kind.RENAMED, False)
TERMS, MATCHING = Route(Kind.GENERAL, False), Route(Kind.MATCHING, False)
ALL_SIZES = Route(Kind.MATCHING, True)
LATIN = Board(1, 3)
OURS = None


@pytest.fixture(autouse=True)
def in_turn():
    with using_z3():
        yield


def tree_of(text):
    return Expression.parse(text, (*STATE_NAMES, "R", "S"), sees_board=True).root


def rule(play, when="1", choose="", **remember):
    return {
        "choose": [*choose],
        "when": when,
        "play": re.split(r", (?![^()]*\))", play),
        "remember": remember,
    }


def strategy(*rules, role="second", **memory):
    return strategy_of(role=role, memory={"R": 1, "S": 0} | memory, rule=[*rules])


def compare(route, rules, steps, formulas=(), *, board=LATIN, clues=(), cut=0):
    start = Position(board, [Move.of(*clue) for clue in clues])
    scene = reduce(Scene.then, [step and Move.of(*step) for step in steps], Scene(rules, start))
    assert matches_the_model(route, Case(scene, cut, [*map(tree_of, formulas)]))


FIRST_LEGAL = rule("i, j, y", "legal(i, j, y)", "ijy")
IDLE = strategy(rule("r, c, x"))

# These are asked after r1c1=2 and r2c3=1, so r is 2, c is 3 and x is 1.
FORMULAS = [
    "-r + 10 * abs(x - c) + 100 * abs(r) + 1000 * abs(x - r) + 10000 * (r - c) ** 2",
    "min(c, x, r) + 10 * max(x, c, r) + 100 * (-c // r) + 1000 * (c % -r) + (not x) + (not 0)",
    "(x < r <= 2 != c) + 2 * (r > r) + 4 * (r >= r) + 8 * (r < r) + 16 * (c > r > c)",
    "(0 or r) + 10 * (r and c) + 100 * (x - 1 and 1 // 0) + 1000 * (r or 1 // (x - 1))",
    "(r if x == 1 else 1 // 0) + 10 * (1 // (x - 1) if r < x else c) + (r < x < 1 // 0)",
    "(r > c or x == 1) + 2 * (r > c and x == 1) + 4 * (r < c if x else c < r)",
    *("1 // (x - 1) + 1", "1 + r % (x - 1)", "1 if 1 // (x - 1) else 1", "not 1 // (x - 1)"),
    *("r // (x - 1) // 2", "1 // (1 + 1 // (x - 1))", "1 // (x - 1) if r else 0"),
    *("1 // (x - 1) < 5", "5 > 1 // (x - 1)", "at(1, 1 // (x - 1))", "min(r, 1 // (x - 1))"),
    "at(r, c) + 10 * at(1, x) + 100 * at(r, c + 1) + 1000 * at(x - 1, 1) + at(c, r)",
    "legal(r, x, x) + 2 * legal(r, r, r) + 4 * legal(c, x, r) + 8 * legal(r, c, c)",
    "legal(r, r, c + 1) + 10 * box(r, c) + 100 * box(r, c + 1) + 1000 * filled",
    "all(i < c for i in rows) + 2 * all(i < c for i in range(x, c)) + 4 * any(0 for i in rows)",
    "any(i == c for i in rows) + 2 * any(i == x for i in range(r, 4))",
    "all(0 for i in range(r, r))",
    "all(at(i, j) for i in rows if i == r for j in cols if j > r)",
    *("any(1 // (r - i) for i in rows)", "any(1 // (r - i) < 0 for i in rows)"),
    *("all(1 // (r - i) < 0 for i in rows)", "all(1 // (r - i) for i in rows if i != r)"),
    *("any(0 for i in rows if 1 // (r - i))", "any(1 for i in rows if 1 // (r - i))"),
    *("all(1 for i in range(1 // (x - 1), 0))", "all(1 for i in range(4, 1 // (x - 1)))"),
    "any(i == r and 1 // (i - c) for i in range(r, 4))",
    "all(1 // (i - x) for i in range(r, c))",
    "all(1 // (i - r) > 9 for i in range(r, 4))",
    "all(1 for i in rows if i > c for j in range(1, 1 // (x - 1)))",
    "sum(i * j for i in rows if i != r for j in range(2, 4) if j != c)",
    *("sum(1 // (r - i) for i in rows)", "sum(1 // (r - i) for i in rows if i != r)"),
    *("sum(1 for i in rows if 1 // (r - i))", "sum(1 for i in range(1 + 0 // (x - 1), 2))"),
    "sum(1 for i in range(1, 2 + 0 // (x - 1)))",
    *("sum(1 // 0 for i in rows if i == r)", "sum(1 for i in range(1 if 1 // 0 else 1, 2))"),
    *("sum(1 for i in range(1, 2 if 1 // 0 else 2))", "any(0 for i in rows if 1 // 0)"),
    "box(r + 2, 1)",
    "min(i for i in rows if i > x) + 10 * max(-i for i in rows if i > x)",
    "max(at(i, j) for i in rows for j in cols) + 10 * min((i - r) ** 2 + 1 for i in rows)",
    "(-7 // (r - 5)) + 10 * (7 // (r - 5)) + 100 * (7 % (r - 5)) + 1000 * (-7 // r + 7 % r)",
    "c // 1 + 10 * (c // -2) + 100 * (c % -2) + 1000 * (c // r)",
    *("1 // (x - 1) // 2", "2 // (1 + 0 // (x - 1))", "(x == 1 or c) + (x == 2 or c)"),
    *("(c if x else r > 1) + (r > 1 if x else c)", "(c > r and r) + (1 and 0) + (0 or 1 or 2)"),
    *("all(1 // (i - r) for i in rows if i < r or i > c)", "all(i < r or 1 // 0 for i in rows)"),
    *("any(i == x or 1 // 0 for i in rows)", "any(i == r or 1 // (i - x) > 9 for i in rows)"),
    *("all(1 // (x - i) for i in rows if i > x)", "all(at(i, c) == 0 for i in rows)"),
    "sum(1 for i in rows if at(i, c) for j in cols) + 10 * sum(i for i in range(2, 2))",
    "max(i for i in rows if i != r) + 10 * min(i for i in rows if i != r)",
    "at(r + 1 // (x + 1), 0) + at(min(r, 2), c) + 10 * at(1 + 9 * x, 1) + 100 * box(3 * x, 3)",
    *("all(i > 0 for i in rows)", "at(r, c) and 2", "sum(1 for i in range(r, c + 2))"),
    *("min(i for i in rows if i > c)", "max(1 // (r - i) for i in rows)"),
]


@pytest.mark.parametrize("part", range(3))
@pytest.mark.parametrize("route", [BITS, TERMS], ids=str)
def test_formulas_have_the_model_s_values(route, part):
    compare(route, IDLE, [(2, 3, 1)], FORMULAS[part::3], clues=[(1, 1, 2)])


RULES = {
    "the first tuple": [rule("i, j, y", "legal(i, j, y) and i + j > 3", "jiy", R="i", S="R")],
    "the first name counts most": [rule("i, j, 3", "10 * i + j == 13 or 10 * i + j == 21", "ij")],
    "the second rule": [rule("1, 1, 1", "x > 1", R="3"), rule("3, 3, c", S="x"), FIRST_LEGAL],
    "the first rule": [rule("1, 1, 1", "x == 1", R="3"), rule("3, 3, c", "x > 1"), FIRST_LEGAL],
    "no rule": [rule("1, 1, 1", "x > 1")],
    "a fault before a fit": [rule("1, j, 2", "1 // (j - x) >= 0", "j"), FIRST_LEGAL],
    "a fault in a false test": [rule("1, 1, 1", "0 // (x - 1)"), FIRST_LEGAL],
    "a fault after a fit": [rule("1, j, 2", "1 // (r - j)", "j")],
    "a fault in the move": [rule("1, 1, 2 + 0 // (x - 1)"), FIRST_LEGAL],
    "a fault in the memory": [rule("1, 1, 2", R="1 // (x - 1)")],
    "a filled cell": [rule("r, c, 2")],
    "a clue's cell": [rule("3, 2, 1")],
    "a repeat in a row": [rule("r, 1, x")],
    "a repeat in a column": [rule("1, c, x")],
    "no row": [rule("0, 1, 1")],
    "no label": [rule("1, 1, 4")],
    "extremes of open ranges": [
        rule("min(i for i in range(r, 9) if i != r), max(j for j in range(0, r)), x")
    ],
    "an extreme of nothing": [rule("1 + 0 * min(i for i in range(c, r)), 1, 2")],
    "a fault in an extreme": [rule("1 + 0 * min(i != r or 1 // 0 for i in range(x, c)), 1, 2")],
}


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize("route", [BITS, TERMS], ids=str)
def test_the_rules_do_what_they_do_in_the_model(route, name):
    compare(route, strategy(*RULES[name]), [(2, 3, 1), OURS], clues=[(3, 2, 2)], cut=1)


@pytest.mark.parametrize("route", [BITS, TERMS], ids=str)
def test_an_opening_off_the_board_is_illegal(route):
    compare(route, strategy(rule("1, 1, N + 1")), [OURS], cut=None)


def test_an_extreme_may_depend_on_a_chosen_name():
    """Z3 cannot build the whole function, but it does see when there is none."""
    rules = strategy(rule("3, j, 2", "max(i for i in range(0, j)) == 1", "j"))
    scene = Scene(rules, Position(LATIN)).then(OURS)
    assert scene.steps[0].move == Move.of(3, 2, 2)
    state, _ = TERMS.form(scene.start, rules).start()
    reply = state.reply(rules, "reply")
    assert Pinned(reply.facts).can(z3.Not(reply.equals(Move.of(3, 2, 2)))) is False
    assert Pinned(reply.facts).can() is not False


BOARDS = {
    "oblong": (Board(2, 3), (4, 6), (3, 4), (5, 5)),
    "diagonals": (Board(1, 3, diagonals=True), (1, 3), (3, 1), (2, 1)),
    "jigsaw": (Board.jigsaw([[3, 3, 1], [2, 3, 1], [2, 2, 1]]), (2, 1), (3, 2), (1, 2)),
    "groups": (Board(1, 3, groups=[[(1, 1), (2, 3)]]), (2, 3), (1, 1), (1, 2)),
}


@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.parametrize("route", [BITS, MATCHING], ids=str)
def test_a_board_has_the_model_s_groups(route, name):
    board, cell, near, far = BOARDS[name]
    formula = f"legal{(*near, 1)} + 2 * legal{(*far, 1)} + 4 * box(r, c) + 100 * (N + n - k)"
    compare(route, IDLE, [(*cell, 1)], [formula], board=board)


@pytest.mark.parametrize("cut", [None, 0, 1])
@pytest.mark.parametrize("route", [BITS, TERMS, MATCHING, ALL_SIZES], ids=str)
def test_a_game_can_be_followed_from_any_point(route, cut):
    rules = strategy(rule("N + 1 - R, R, R", R="R + 1"))
    clues = [] if route is ALL_SIZES else [(1, 1, 3)]
    compare(route, rules, [OURS, (2, 3, 1)], ["R + 10 * box(r, c)"], clues=clues, cut=cut)


@pytest.mark.parametrize("case", range(len(EXAMPLES)))
@pytest.mark.parametrize("route", [BITS, RENAMED], ids=str)
def test_games_end_as_in_the_model(route, case):
    assert matches_the_model(route, EXAMPLES[case]) == (route is BITS or case == 3)


def test_the_memory_may_count_every_move_of_the_game():
    counter = strategy({**FIRST_LEGAL, "remember": {"R": "R + 1", "S": "S + 1"}})
    compare(BITS, counter, [OURS] * 5, board=Board(1, 2), cut=4)


@pytest.mark.parametrize(
    "unreal",
    [
        *("at(1, 1) != 2", "at(2, 1) == 2", "at(2, 2) == at(2, 3) == 1", "S != 0", "filled == 0"),
        *("at(3, 3) > 3", "at(3, 3) < 0", "r and at(r, c) != x", "r and not c", "x and not r"),
        "c and not x",
        "at(3, 3) and not 1 <= at(3, 3) <= 3",
    ],
)
@pytest.mark.parametrize("route", [BITS, TERMS], ids=str)
def test_an_arbitrary_state_is_a_legal_one_with_the_clues(route, unreal):
    state, facts = route.form(Position(LATIN, [Move.of(1, 1, 2)]), IDLE).any_state()
    is_unreal = state.holds(Expression.of(tree_of(unreal)))
    assert Pinned([facts], route is BITS).can(is_unreal) is False


@pytest.mark.parametrize(
    ("formula", "blind"),
    [
        *(("at(1, r) == x != S", True), ("at(1, x)", False), ("x == 0", True), ("x == 1", False)),
        *(("x < S", False), ("not x", True), ("not x + 1", False), ("(x or S) == x", True)),
        *(("x or r", True), ("(x or r) == x", False), ("(x or r) == r", False)),
        *(("(x if r else 0) == S", True), ("r if x > 1 else c", False), ("box(x, 1)", False)),
        *(("legal(r, c, x)", True), ("legal(r, c, r)", False), ("legal(x, c, x)", False)),
        *(("r // N + r % 2", True), ("r // c", False), ("r // 0", False), ("x // 2", False)),
        *(("min(r, c) + abs(r)", True), ("min(x, S)", False), ("abs(x) == 1", False)),
        *(("max(at(1, j) for j in cols) > 2", False), ("max(y == x for y in labels)", True)),
        *(("max(j for j in cols if at(1, j))", False), ("min(j for j in range(r, c))", False)),
        ("max(j for i in rows for j in cols if at(i, j))", False),
        *(("sum(y for y in labels)", False), ("any(y for y in labels if y != x)", True)),
        *(("any(1 for y in labels if y > 1)", False), ("any(1 for j in range(1, x))", False)),
        *(("any(1 // N for N in range(0, 2))", False), ("any(x == S for x in rows)", False)),
    ],
)
def test_what_counts_as_blind(formula, blind):
    assert is_blind(tree_of(formula), {"x", "S"}) == blind


@pytest.mark.parametrize(
    ("changes", "first", "names"),
    [
        ({"remember": {"S": "y", "R": "i"}}, 0, {"x", "S"}),
        ({"remember": {"S": "y"}}, 1, None),
        ({"remember": {"S": "y", "R": "y + 1"}}, 0, None),
        ({"remember": {"S": "y", "R": "S"}}, 0, None),
        ({"play": ["y", "j", "y"]}, 0, None),
        ({"play": ["i", "j", "1"]}, 0, None),
        ({"when": "y > 1"}, 0, None),
    ],
)
def test_which_rules_count_as_blind(changes, first, names):
    assert label_names(strategy(FIRST_LEGAL, FIRST_LEGAL | changes, S=first)) == names


def test_labels_are_renamed_only_for_a_blind_spoiler_and_invariant_from_the_empty_board():
    spoiler = strategy(FIRST_LEGAL, role="spoiler")
    assert RENAMED.form(Position(LATIN, [Move.of(1, 1, 1)]), spoiler) is None
    assert RENAMED.form(Position(LATIN), strategy(FIRST_LEGAL, role="solver")) is None
    form = RENAMED.form(Position(LATIN), spoiler)
    assert form.assumes
    form.any_state()[0].holds(Expression.of(tree_of("at(1, 1) != x")))
    with pytest.raises(Unencodable):
        form.any_state()[0].holds(Expression.of(tree_of("at(1, 1) != 2")))


def test_under_renaming_a_rule_takes_any_tuple_that_fits_if_there_is_one():
    spoiler = strategy(rule("i, 1, x", "i > N", "i"), FIRST_LEGAL, role="spoiler")
    compare(RENAMED, spoiler, [(1, 1, 1), OURS])
    start, _ = RENAMED.form(Position(LATIN), spoiler).start()
    first = start.reply(spoiler, "first")
    second = first.after.reply(spoiler, "second")
    pinned = Pinned([*first.facts, *second.facts], is_boolean=True)
    assert pinned.confirms([second.is_legal], "the second reply")
    assert pinned.can(first.equals(Move.of(1, 1, 2)))
    assert not pinned.can(first.equals(Move.of(1, 1, 2)), first.after.is_inside_solution())


@pytest.mark.parametrize("route", [BITS, TERMS], ids=str)
def test_a_state_equals_no_other_and_is_read_back(route):
    rules = strategy(rule("1, 1, 1", "x"), rule("3, 3, R + 1", S="2"))
    clue, reply = Move.of(1, 1, 2), Move.of(3, 3, 2)
    start, _ = route.form(Position(LATIN, [clue]), rules).start()
    played, after = start.reply(rules, "reply"), Position(LATIN, [clue, reply])
    pinned = Pinned(played.facts, route is BITS)
    assert not pinned.can(played.after.equals(after, None, {"R": 1, "S": 7}))
    assert not pinned.can(start.equals(after, None, {"R": 1, "S": 0}))
    solver = z3.Solver()
    assert solver.check(*played.facts) == z3.sat

    def value(term):
        found = solver.model().eval(term, model_completion=True)
        return z3.is_true(found) if z3.is_bool(found) else found.as_long()

    assert played.read(value) == reply
    assert played.after.read(LATIN, value) == (after, {"R": 1, "S": 2})


def test_terms_refuse_an_extreme_whose_definition_they_could_not_carry():
    state, _ = TERMS.form(Position(LATIN), IDLE).any_state()
    with pytest.raises(Unencodable):
        state.holds(Expression.of(tree_of("max(i for i in range(r, c))")))
    reply = FormulaStrategy(row="max(i for i in rows)", col="c", label="x")
    board = BoardTerms.of_any_size()
    with pytest.raises(Unencodable):
        encode_strategy(reply, board)[0].reply(board.any_move("move"))


@pytest.mark.parametrize(("side", "is_met"), [(1, False), (5, False), (6, True), (9, True)])
def test_a_condition_on_the_sizes_may_have_a_range(side, is_met):
    composite = Expression.parse("min(d for d in range(2, N + 1) if N % d == 0) < N", ["N"])
    *facts, defined, truth = condition_terms(composite, {"N": z3.Int("N")})
    met = z3.And(defined, truth) == is_met
    assert Pinned([*facts, z3.Int("N") == side]).confirms([met], "the condition")


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("sum(1 for d in range(1, k)) < 0", "needs a fixed range"),
        ("all(i + j for i in rows for j in rows)", "can expand to"),
    ],
)
def test_a_condition_that_cannot_be_used_is_refused(condition, message):
    with pytest.raises(BadInput, match=message):
        condition_terms(condition_of(condition), BoardTerms.of_any_size().sizes)


@pytest.mark.parametrize(
    ("formula", "linear"),
    [
        *(("N * r + r * N + r // N + N**2", True), ("r * r", False), ("r**2", False)),
        *(("N % r", False), ("sum(1 for i in rows)", False)),
    ],
)
def test_what_counts_as_linear(formula, linear):
    assert is_linear(Expression.of(tree_of(formula)), {"r"}) == linear
