"""Goals for hostile play: each condition in the rules, and how far a state is from meeting it.

A flaw hides behind some condition that games seldom meet. The distance is the branch distance of
search-based testing. It only steers the search, and no verdict rests on it.
"""

import ast
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from sudoku_models.evaluation import OPERATORS
from sudoku_models.rule_strategy import Rule, RuleStrategy
from sudoku_verify.commands.prove.rules.closures import Machine, Names, Value

_STEP = 1000
"""The distance of a condition that one move may well bring about."""
_HOPELESS = 20 * _STEP
_MOST_GOALS = 64

Goal = Value
"""How far the machine's state is from meeting a condition; 0 if it does."""


def goals_of(strategy: RuleStrategy, machine: Machine) -> list[Goal]:
    conditions = [pair for rule in strategy.rules for pair in _conditions(rule)][:_MOST_GOALS]
    distances = (_distance(machine, test, wanted, machine.names) for test, wanted in conditions)
    return [partial(_or_hopeless, distance) for distance in distances]


def _conditions(rule: Rule) -> Iterator[tuple[ast.expr, bool]]:
    """That the rule applies, that it does not, and that it takes each side of each `if`."""
    when = rule.when.tree
    if not isinstance(when, ast.Constant):
        yield from ((_for_some_tuple(rule, when), wanted) for wanted in (True, False))
    for formula in rule.formulas[1:]:
        for test in _tests_in(formula.tree):
            for side in (test, ast.UnaryOp(ast.Not(), test)):
                yield _for_some_tuple(rule, ast.BoolOp(ast.And(), [when, side])), True


def _tests_in(node: ast.AST) -> Iterator[ast.expr]:
    match node:
        case ast.IfExp(test, body, otherwise):
            yield test
            yield from (*_tests_in(body), *_tests_in(otherwise))
        case ast.Compare() | ast.BoolOp() | ast.Call(ast.Name("all" | "any" | "legal")):
            yield node
        case ast.BinOp() | ast.UnaryOp():
            for part in ast.iter_child_nodes(node):
                yield from _tests_in(part)


def _for_some_tuple(rule: Rule, test: ast.expr) -> ast.expr:
    clauses = [ast.comprehension(ast.Name(name), ast.Name("labels"), [], 0) for name in rule.choose]
    return ast.Call(ast.Name("any"), [ast.GeneratorExp(test, clauses)], [])


def _distance(machine: Machine, node: ast.expr, wanted: bool, names: Names) -> Value:
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            return _distance(machine, operand, not wanted, names)
        case ast.BoolOp(op, operands):
            combine = sum if isinstance(op, ast.And) == wanted else _least
            parts = [_distance(machine, operand, wanted, names) for operand in operands]
            return lambda: combine(map(_or_hopeless, parts))
        case ast.Call(ast.Name("all" | "any" as name), [ast.GeneratorExp(element, clauses)]):
            combine = sum if (name == "all") == wanted else _least
            body = partial(_distance, machine, element, wanted)
            return machine.quantified(combine, clauses, body, names)
        case ast.Compare(left, [op], [right]):
            is_entry = any(map(_is_entry, (left, right)))
            sides = machine.value(left, names), machine.value(right, names)
            return partial(_gap, OPERATORS[type(op)], wanted, is_entry, *sides)
    value = machine.value(node, names)
    return lambda: 0 if bool(value()) == wanted else _STEP


def _gap(
    compare: Callable[..., int], wanted: bool, is_entry: bool, left: Value, right: Value
) -> int:
    a, b = left(), right()
    if compare(a, b) == wanted:
        return 0
    if is_entry:
        return _HOPELESS if a and b else _STEP  # an entry is there for good
    gap = abs(a - b) + 1
    return 4 * _STEP * gap // (gap + 16)


def _is_entry(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) == "at"


def _least(distances: Iterable[int]) -> int:
    least = _HOPELESS
    for distance in distances:
        if not (least := min(least, distance)):
            break
    return least


def _or_hopeless(distance: Value) -> int:
    try:
        return distance()
    except ZeroDivisionError:
        return _HOPELESS
