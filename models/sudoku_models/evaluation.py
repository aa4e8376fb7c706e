"""The value of a formula: what Python would give, found by walking its tree."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, assert_never

from sudoku_models import formulas as f

Scope = Mapping[str, Any]
"""The number that each name stands for, and the functions `at`, `box` and `legal`."""

_ONE_TO_N = "1..N"


class EmptyRange(ZeroDivisionError):
    """`min` or `max` of no items has no value, and counts everywhere as dividing by zero does."""


def value_of(node: f.Node, scope: Scope) -> int:
    match node:
        case f.Name(name):
            return int(scope[name])
        case f.Number(value):
            return value
        case f.Operation(left, symbol, right):
            return operation(symbol)(value_of(left, scope), value_of(right, scope))
        case f.Comparison(operands, relations):
            value = value_of(operands[0], scope)
            for relation, operand in zip(relations, operands[1:], strict=True):
                previous, value = value, value_of(operand, scope)
                if not operation(relation)(previous, value):
                    return 0
            return 1
        case f.And(operands) | f.Or(operands):
            for operand in operands:
                value = value_of(operand, scope)
                if bool(value) == isinstance(node, f.Or):
                    break
            return value
        case f.At(row, column):
            return int(scope["at"](value_of(row, scope), value_of(column, scope)))
        case f.Box(row, column):
            return int(scope["box"](value_of(row, scope), value_of(column, scope)))
        case f.Legal():
            return int(scope["legal"](*(value_of(part, scope) for part in f.children(node))))
        case f.Conditional(test, then, otherwise):
            return value_of(then if value_of(test, scope) else otherwise, scope)
        case f.Not(operand):
            return int(not value_of(operand, scope))
        case f.Negative(operand):
            return -value_of(operand, scope)
        case f.Abs(operand):
            return abs(value_of(operand, scope))
        case f.Power(base, exponent):
            return int(value_of(base, scope) ** exponent)
        case f.Extremum(extreme, operands):
            return folding(extreme)(value_of(operand, scope) for operand in operands)
        case f.Aggregate(fold, element, clauses):
            # The outermost aggregate fixes this, since a `for` may bind the name N again.
            cases = _cases(clauses, {_ONE_TO_N: range(1, scope["N"] + 1), **scope})
            return int(folding(fold)(value_of(element, case) for case in cases))
    assert_never(node)


def operation(symbol: f.Operator | f.Relation) -> Callable[[int, int], int]:
    match symbol:
        case "+":
            return operator.add
        case "-":
            return operator.sub
        case "*":
            return operator.mul
        case "//":
            return operator.floordiv
        case "%":
            return operator.mod
        case "==":
            return operator.eq
        case "!=":
            return operator.ne
        case "<":
            return operator.lt
        case "<=":
            return operator.le
        case ">":
            return operator.gt
        case ">=":
            return operator.ge
    assert_never(symbol)


def folding(fold: f.Fold) -> Callable[[Iterable[int]], int]:
    """`all` and `any` stop at the item that decides them. The others look at every item."""
    match fold:
        case "all":
            return all
        case "any":
            return any
        case "sum":
            return sum
        case "min":
            return partial(_of_some, min)
        case "max":
            return partial(_of_some, max)
    assert_never(fold)


def _of_some(extreme: Callable[..., int | None], items: Iterable[int]) -> int:
    value = extreme(items, default=None)
    if value is None:
        raise EmptyRange(f"takes the {extreme.__name__} of an empty range")
    return value


def _cases(clauses: Sequence[f.Clause], scope: Scope) -> Iterator[Scope]:
    """The scope with each choice of values that these clauses allow, in order."""
    if not clauses:
        yield scope
        return
    clause, *rest = clauses
    ends = [value_of(end, scope) for end in clause.ends]
    for value in range(*ends) if ends else scope[_ONE_TO_N]:
        case = {**scope, clause.name: value}
        if all(value_of(test, case) for test in clause.tests):
            yield from _cases(rest, case)
