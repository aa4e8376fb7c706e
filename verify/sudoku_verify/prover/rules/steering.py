"""Goals for hostile play: each condition in the rules, and how far a state is from meeting it.

A flaw hides behind some condition that games seldom meet. The distance is the branch distance of
search-based testing. It only steers the search, and no verdict rests on it.
"""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from sudoku_models.evaluation import OPERATORS
from sudoku_models.rule_strategy import Rule, RuleStrategy
from sudoku_verify.prover.rules.closures import Machine, Names, Value, move_number

_STEP = 1000
"""The distance of a condition that one move may well bring about."""
_HOPELESS = 20 * _STEP
_MOST_GOALS = 64


class Goal:
    """That `condition` has the truth value `wanted`."""

    def __init__(self, machine: Machine, condition: ast.expr, wanted: bool) -> None:
        self._machine = machine
        self._distance = self._compiled(condition, wanted, machine.names)
        self.cells: set[int] = set()
        """Empty cells in which the state that was last measured lacks an entry, by their place."""

    def distance(self, position: int, legal: int, last: int, memory: Sequence[int]) -> int:
        """How far a state, given as to `Machine.load`, is from the goal; 0 if it meets it."""
        self._machine.load(position, legal, last, memory)
        self.cells.clear()
        return _or_hopeless(self._distance)

    def _compiled(self, node: ast.expr, wanted: bool, names: Names) -> Value:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return self._compiled(operand, not wanted, names)
            case ast.BoolOp(op, operands):
                combine = sum if isinstance(op, ast.And) == wanted else _least
                parts = [self._compiled(operand, wanted, names) for operand in operands]
                return lambda: combine(map(_or_hopeless, parts))
            case ast.Call(ast.Name("all" | "any" as name), [ast.GeneratorExp(element, clauses)]):
                combine = sum if (name == "all") == wanted else _least
                body = partial(self._compiled, element, wanted)
                return self._machine.quantified(combine, clauses, body, names)
            case (
                ast.Compare(ast.Call(ast.Name("at"), cell), [_], [_])
                | ast.Compare(_, [_], [ast.Call(ast.Name("at"), cell)])
                | ast.Call(ast.Name("at"), cell)
            ):
                entry = ast.Call(ast.Name("at"), cell, [])
                return partial(self._for_entry, wanted, *self._values([node, entry, *cell], names))
            case ast.Compare(left, [op], [right]):
                sides = self._values([left, right], names)
                return partial(_gap, OPERATORS[type(op)], wanted, *sides)
        value = self._machine.value(node, names)
        return lambda: 0 if bool(value()) == wanted else _STEP

    def _values(self, nodes: Iterable[ast.expr], names: Names) -> list[Value]:
        return [self._machine.value(node, names) for node in nodes]

    def _for_entry(self, wanted: bool, test: Value, entry: Value, row: Value, column: Value) -> int:
        if bool(test()) == wanted:
            return 0
        side = self._machine.board.side
        if entry() or not (move := move_number(side, row(), column(), 1)):
            return _HOPELESS  # an entry is there for good
        self.cells.add((move - 1) // side)
        return _STEP


def goals_of(strategy: RuleStrategy, machine: Machine) -> list[Goal]:
    conditions = [pair for rule in strategy.rules for pair in _conditions(rule)]
    return [Goal(machine, *pair) for pair in conditions[:_MOST_GOALS]]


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


def _gap(compare: Callable[..., int], wanted: bool, left: Value, right: Value) -> int:
    a, b = left(), right()
    if compare(a, b) == wanted:
        return 0
    gap = abs(a - b) + 1
    return 4 * _STEP * gap // (gap + 16)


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
