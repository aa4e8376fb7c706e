"""Expressions as Z3 terms, with Python's meaning: floor division and short circuits."""

import ast
import operator
from collections.abc import Callable, Collection, Mapping
from functools import reduce
from itertools import pairwise

import z3
from attrs import frozen

from sudoku_models.expressions import Expression
from sudoku_verify.encoding.finite.rules import Term

SUMS_AND_PRODUCTS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
COMPARISONS = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


@frozen(eq=False)
class Value:
    """An integer or Boolean term, and the condition that computing it divides by no zero."""

    term: Term
    defined: Term

    @property
    def number(self) -> Term:
        return z3.If(self.term, 1, 0) if z3.is_bool(self.term) else self.term

    @property
    def truth(self) -> Term:
        return self.term if z3.is_bool(self.term) else self.term != 0


def encode_expression(expression: Expression, scope: Mapping[str, Term]) -> Value:
    value = encode_node(expression.tree, scope)
    return Value(value.term, z3.simplify(value.defined))


def is_linear(expression: Expression, unknowns: Collection[str]) -> bool:
    """Whether no unknown multiplies an unknown, or divides anything."""

    def varies(node: ast.expr) -> bool:
        return any(isinstance(part, ast.Name) and part.id in unknowns for part in ast.walk(node))

    for node in ast.walk(expression.tree):
        match node:
            case ast.BinOp(left, ast.Mult(), right) if varies(left) and varies(right):
                return False
            case ast.BinOp(left, ast.Pow()) if varies(left):
                return False
            case ast.BinOp(_, ast.FloorDiv() | ast.Mod(), right) if varies(right):
                return False
    return True


def encode_node(
    node: ast.expr,
    scope: Mapping[str, Term],
    call: Callable[[ast.Call, Mapping[str, Term]], Value] | None = None,
) -> Value:
    """`call` encodes the functions and quantifiers of a rule file."""
    if call is not None and isinstance(node, ast.Call):
        return call(node, scope)
    children = [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
    parts = [encode_node(child, scope, call) for child in children]
    match node, parts:
        case ast.Constant(value), []:
            return Value(z3.IntVal(value), z3.BoolVal(True))
        case ast.Name(name), []:
            return Value(scope[name], z3.BoolVal(True))
        case ast.UnaryOp(ast.UAdd()), [a]:
            return a
        case ast.UnaryOp(ast.USub()), [a]:
            return Value(-a.number, a.defined)
        case ast.UnaryOp(ast.Not()), [a]:
            return Value(z3.Not(a.truth), a.defined)
        case ast.BinOp(_, ast.Pow(), ast.Constant(int(exponent))), [a, _]:
            return Value(reduce(operator.mul, [a.number] * exponent, z3.IntVal(1)), a.defined)
        case ast.BinOp(_, ast.FloorDiv() | ast.Mod() as op), [a, b]:
            defined = z3.And(a.defined, b.defined, b.truth)
            return Value(_divide(op, a.number, z3.simplify(b.number)), defined)
        case ast.BinOp(_, op), [a, b]:
            term = SUMS_AND_PRODUCTS[type(op)](a.number, b.number)
            return Value(term, z3.And(a.defined, b.defined))
        case ast.IfExp(), [test, body, otherwise]:
            return _choose(test, body, otherwise)
        case ast.BoolOp(ast.Or()), _:
            return reduce(lambda a, b: _choose(a, a, b), parts)
        case ast.BoolOp(ast.And()), _:
            return reduce(_both, parts)
        case ast.Compare(ops=ops), _:
            links = [
                Value(COMPARISONS[type(op)](a.number, b.number), z3.And(a.defined, b.defined))
                for op, (a, b) in zip(ops, pairwise(parts), strict=True)
            ]
            return reduce(_both, links)
    raise AssertionError(f"the parser let {ast.dump(node)} through")


def _divide(op: ast.operator, a: Term, b: Term) -> Term:
    """SMT-LIB's div and mod agree with Python's only for a positive divisor."""
    is_quotient = isinstance(op, ast.FloorDiv)
    by_positive, by_negative = (a / b, -a / -b) if is_quotient else (a % b, -(-a % -b))
    if z3.is_int_value(b):
        return by_positive if b.as_long() > 0 else by_negative
    result = z3.If(b > 0, by_positive, by_negative)
    # A formula that takes a line modulo N mostly wraps round once at most, and that is linear.
    for wraps in (-1, 1, 0):
        rest = a - wraps * b
        result = z3.If(z3.And(rest >= 0, rest < b), wraps if is_quotient else rest, result)
    return result


def _both(a: Value, b: Value) -> Value:
    return _choose(a, b, a)


def _choose(test: Value, body: Value, otherwise: Value) -> Value:
    """Only the branch that is taken need be defined."""
    defined = z3.And(test.defined, z3.If(test.truth, body.defined, otherwise.defined))
    if z3.is_bool(body.term) and z3.is_bool(otherwise.term):
        return Value(z3.If(test.truth, body.term, otherwise.term), defined)
    return Value(z3.If(test.truth, body.number, otherwise.number), defined)
