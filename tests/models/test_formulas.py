"""The tree of a formula, and the helpers that walk it."""

import re
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings, strategies as st

import sudoku_check
import sudoku_models
import sudoku_verify
from sudoku_models import formulas as f
from sudoku_models.evaluation import EmptyRange, value_of
from sudoku_models.expressions import Expression
from sudoku_models.printing import text_of
from sudoku_verify.fuzz.rule_generators import trees

NAMES = ("i", "u", "x", "N")
SCOPE = {"i": 2, "u": -1, "x": 4, "N": 3}
BOARD = {"at": lambda i, j: (i + 2 * j) % 4, "box": max, "legal": lambda i, j, y: i + j > y}


def tree_of(text):
    return Expression.parse(text, NAMES, sees_board=True).root


def outcome(tree, scope):
    try:
        return value_of(tree, scope | BOARD)
    except ZeroDivisionError:
        return None


def test_only_the_parser_imports_ast():
    packages = [Path(each.__file__).parent for each in (sudoku_models, sudoku_verify, sudoku_check)]
    imports = re.compile(r"^\s*(import|from) ast\b", re.MULTILINE)
    sources = [path for package in packages for path in package.rglob("*.py")]
    importers = {path.name for path in sources if imports.search(path.read_text("utf-8"))}
    assert importers == {"expressions.py"}


def test_every_kind_of_node_is_generated_and_its_text_reads_back():
    seen = set()

    @settings(max_examples=300)
    @given(trees(NAMES, 3))
    def reads_back(tree):
        assert tree_of(text_of(tree)) == tree
        for node in f.walk(tree):
            words = [getattr(node, field, "") for field in ("operator", "extreme", "fold")]
            words += getattr(node, "relations", ())
            words += [clause.over for clause in getattr(node, "clauses", ())]
            seen.update([type(node), *map(type, words), *((type(node), word) for word in words)])

    reads_back()
    meanings = [(f.Operation, f.Operator), (f.Comparison, f.Relation), (f.Extremum, f.Extreme)]
    meanings += [(f.Aggregate, f.Fold), (f.Aggregate, f.Whole)]
    wanted = {(kind, word) for kind, words in meanings for word in get_args(words)}
    assert {*get_args(f.Node), f.Range, *wanted} - seen == set()


@given(trees(NAMES, 3), trees(NAMES, 1), st.sampled_from(["i", "u", "x"]))
def test_substituting_a_formula_is_giving_the_name_its_value(tree, other, name):
    value = outcome(other, SCOPE)
    if value is not None and abs(value) < 9:
        substituted = f.substitute(tree, {name: other})
        assert outcome(substituted, SCOPE) == outcome(tree, SCOPE | {name: value})


@given(trees(NAMES, 3))
def test_the_free_names_are_all_that_a_formula_needs(tree):
    needed = {name: SCOPE[name] for name in {"N", *f.free_names(tree)}}
    assert outcome(tree, needed) == outcome(tree, SCOPE)


def test_a_for_binds_its_name_after_its_own_range():
    assert f.free_names(tree_of("sum(i + u for i in rows for u in range(i, x))")) == {"x"}
    assert f.free_names(tree_of("sum(i for i in range(1, i))")) == {"i"}
    renamed = f.substitute(tree_of("sum(i * x for i in rows)"), {"x": f.Name("i")})
    assert text_of(renamed) == "sum(v1 * i for v1 in rows)"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("min(x, u, i)", -1),
        ("max(i, x)", 4),
        ("abs(u) + abs(i)", 3),
        ("max(i * j for i in rows for j in range(1, i))", 6),
        ("min(min for min in labels if min > 1)", 2),
        ("sum(1 for N in range(0, 2) for j in cols)", 6),
    ],
)
def test_min_max_and_abs(text, value):
    assert value_of(tree_of(text), SCOPE) == value


def test_the_max_of_nothing_has_no_value():
    with pytest.raises(EmptyRange, match="max of an empty range"):
        value_of(tree_of("max(j for j in cols if j > x)"), SCOPE)
