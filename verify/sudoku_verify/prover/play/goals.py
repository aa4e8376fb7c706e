"""Goals for hostile play: each condition in the rules, and how far a state is from meeting it.

A flaw hides behind some condition that games seldom meet. The distance is the branch distance of
search-based testing. It only steers the search, and no verdict rests on it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import assert_never

from sudoku_models import formulas as f
from sudoku_models.evaluation import operation
from sudoku_models.rule_strategy import Rule, RuleStrategy
from sudoku_verify.prover.play.compiled import Machine, Names, Value, move_number

_STEP = 1000
"""The distance of a condition that one move may well bring about."""
_HOPELESS = 20 * _STEP
_MOST_GOALS = 64


class Goal:
    """That `condition` has the truth value `wanted`."""

    def __init__(self, machine: Machine, condition: f.Node, wanted: bool) -> None:
        self._machine = machine
        self._distance = self._compiled(condition, wanted, machine.names)
        self.cells: set[int] = set()
        """Empty cells in which the state that was last measured lacks an entry, by their place."""

    def distance(self, position: int, legal: int, last: int, memory: Sequence[int]) -> int:
        """How far a state, given as to `Machine.load`, is from the goal; 0 if it meets it."""
        self._machine.load(position, legal, last, memory)
        self.cells.clear()
        return _or_hopeless(self._distance)

    def _compiled(self, node: f.Node, wanted: bool, names: Names) -> Value:
        """Any formula is a step away if it is not met. Some have a finer measure."""
        match node:
            case f.Not(operand):
                return self._compiled(operand, not wanted, names)
            case f.And(operands) | f.Or(operands):
                combine = sum if isinstance(node, f.And) == wanted else _least
                parts = [self._compiled(operand, wanted, names) for operand in operands]
                return lambda: combine(map(_or_hopeless, parts))
            case f.Aggregate("all" | "any" as fold, element, clauses):
                combine = sum if (fold == "all") == wanted else _least
                body = partial(self._compiled, element, wanted)
                return self._machine.quantified(combine, clauses, body, names)
            case f.Comparison([f.At() as entry, _] | [_, f.At() as entry]) | (f.At() as entry):
                values = self._values([node, entry, entry.row, entry.column], names)
                return partial(self._for_entry, wanted, *values)
            case f.Comparison(sides, [relation]):
                return partial(_gap, operation(relation), wanted, *self._values(sides, names))
        value = self._machine.value(node, names)
        return lambda: 0 if bool(value()) == wanted else _STEP

    def _values(self, nodes: Iterable[f.Node], names: Names) -> list[Value]:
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


def _conditions(rule: Rule) -> Iterator[tuple[f.Node, bool]]:
    """That the rule applies, that it does not, and that it takes each side of each `if`."""
    when = rule.when.root
    if not isinstance(when, f.Number):
        yield from ((_for_some_tuple(rule, when), wanted) for wanted in (True, False))
    for formula in rule.formulas[1:]:
        for test in _tests_in(formula.root):
            for side in (test, f.Not(test)):
                yield _for_some_tuple(rule, f.And((when, side))), True


def _tests_in(node: f.Node) -> Iterator[f.Node]:
    match node:
        case f.Conditional(test, then, otherwise):
            yield from (test, *_tests_in(then), *_tests_in(otherwise))
        case f.Comparison() | f.And() | f.Or() | f.Legal() | f.Aggregate("all" | "any"):
            yield node
        case f.Operation() | f.Power() | f.Negative() | f.Abs() | f.Not() | f.Extremum():
            for part in f.children(node):
                yield from _tests_in(part)
        case f.Number() | f.Name() | f.At() | f.Box() | f.Aggregate():
            pass
        case _:
            assert_never(node)


def _for_some_tuple(rule: Rule, test: f.Node) -> f.Node:
    clauses = tuple(f.Clause(name, "labels") for name in rule.choose)
    return f.Aggregate("any", test, clauses) if clauses else test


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
