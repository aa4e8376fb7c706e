"""The value of a formula: what Python would give, found by walking its tree."""

import ast
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

Scope = Mapping[str, Any]
"""What each name stands for: a number, a function of numbers, or a range."""

OPERATORS: dict[type[ast.AST], Callable[..., int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_QUANTIFIERS: dict[str, Callable[[Iterable[int]], int]] = {"all": all, "any": any, "sum": sum}


def value_of(node: ast.expr, scope: Scope) -> int:
    """The value of a tree that `Expression.parse` has accepted."""
    match node:
        case ast.Constant(int(value)):
            return value
        case ast.Name(name):
            return int(scope[name])
        case ast.UnaryOp(op, operand):
            return OPERATORS[type(op)](value_of(operand, scope))
        case ast.BinOp(left, op, right):
            return OPERATORS[type(op)](value_of(left, scope), value_of(right, scope))
        case ast.IfExp(test, body, otherwise):
            return value_of(body if value_of(test, scope) else otherwise, scope)
        case ast.BoolOp(op, operands):
            for operand in operands:
                value = value_of(operand, scope)
                if bool(value) == isinstance(op, ast.Or):
                    break
            return value
        case ast.Compare(first, ops, others):
            value = value_of(first, scope)
            for comparison, other in zip(ops, others, strict=True):
                previous, value = value, value_of(other, scope)
                if not OPERATORS[type(comparison)](previous, value):
                    return 0
            return 1
        case ast.Call(ast.Name(name), [ast.GeneratorExp(element, clauses)]):
            return _QUANTIFIERS[name](value_of(element, case) for case in _cases(clauses, scope))
        case ast.Call(ast.Name(name), arguments):
            return int(scope[name](*(int(value_of(argument, scope)) for argument in arguments)))
    raise AssertionError(f"the parser let {ast.dump(node)} through")


def _cases(clauses: Sequence[ast.comprehension], scope: Scope) -> Iterator[Scope]:
    """The scope with each choice of values that these `for` and `if` clauses allow, in order."""
    if not clauses:
        yield scope
        return
    clause, *rest = clauses
    assert isinstance(clause.target, ast.Name)
    for value in _range(clause.iter, scope):
        case = {**scope, clause.target.id: value}
        if all(value_of(condition, case) for condition in clause.ifs):
            yield from _cases(rest, case)


def _range(node: ast.expr, scope: Scope) -> range:
    if isinstance(node, ast.Call):
        return range(*(value_of(end, scope) for end in node.args))
    assert isinstance(node, ast.Name)
    whole: range = scope[node.id]
    return whole
