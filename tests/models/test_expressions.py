import pytest
from hypothesis import given

from sudoku_models import BadInput
from sudoku_models.expressions import Expression
from sudoku_verify.fuzz.properties.expressions import NAMES, scopes
from sudoku_verify.fuzz.rule_generators import formulas


def outcome(compute):
    try:
        return int(compute())
    except (ZeroDivisionError, ValueError):  # Python's own for the max of nothing
        return None


@given(formulas(NAMES, 3, sees_board=False), scopes)
def test_an_expression_means_what_it_means_in_python(source, scope):
    expression = Expression.parse(source, NAMES)
    ranges = dict.fromkeys(["rows", "cols", "labels"], range(1, scope["N"] + 1))
    # Python would not let a name min be called as well.
    in_python = source.replace("min(", "least("), {**scope, **ranges, "least": min}
    assert outcome(lambda: expression.evaluate(scope)) == outcome(lambda: eval(*in_python))


@pytest.mark.parametrize(
    ("source", "character", "problem"),
    [
        ("r + y", 5, "unknown name 'y'"),
        ("1 + pow(r, 2)", 5, "unknown function 'pow'"),
        ("1 + at(r, c)", 5, "only a rule file"),
        ("min(r)", 1, "call it as min(a, b, ...)"),
        ("max(r, c, default=0)", 1, "call it as max"),
        ("abs(r, c)", 1, "call it as abs(a)"),
        ("abs(r) ** 33", 1, "too large"),
        ("max(r ** 17, 1) ** 2", 1, "too large"),
        ("r / 2", 1, "use //"),
        ("r.real", 1, "only + - *"),
        ("[1, 2][r]", 1, "only + - *"),
        ("r ^ 1", 1, "only + - *"),
        ("r is c", 1, "only + - *"),
        ("r + 1.5", 5, "whole numbers"),
        ("True", 1, "whole numbers"),
        ("r + 2 ** 999999999", 5, "too large"),
        ("((r ** 8) ** 8) ** 8", 2, "too large"),
        ("9 ** 9 ** 9", 1, "plain number"),
        ("r ** -1", 1, "plain number"),
        ("1" + "0" * 30, 1, "digits"),
        ("r # twice\n + r", 3, "'#'"),
        ("r \N{MINUS SIGN} 1", 3, "not allowed"),
        ("r +", 3, "syntax"),
        ("", 1, "empty"),
        ("-" * 100 + "r", 61, "nested"),
        ("-" * 3900 + "r", 1, "nested"),
        ("(" * 500 + "r" + ")" * 500, 201, "nested"),
        ("r" + " + 1" * 2000, 4001, "longer"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_fault_is_named_and_located(source, character, problem):
    with pytest.raises(BadInput) as raised:
        Expression.parse(source, NAMES)
    message = str(raised.value)
    assert problem in message
    assert len(message) < 200
    # How deep Python's own parser goes depends on its version.
    assert f"at character {character} " in message or problem == "nested"


def test_a_formula_may_span_lines():
    assert Expression.parse("  r\n  + c\n", NAMES).evaluate({"r": 1, "c": 2}) == 3
