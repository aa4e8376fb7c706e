"""A formula's tree as text that the parser reads back, with no more brackets than it needs."""

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import assert_never

from sudoku_models import formulas as f


class _Binding(IntEnum):
    """How tightly a piece of text holds together, from the loosest."""

    CONDITIONAL = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    SUM = auto()
    PRODUCT = auto()
    SIGN = auto()
    POWER = auto()
    ATOM = auto()


def text_of(node: f.Node) -> str:
    return _printed(node)[0]


def _text(node: f.Node, at_least: int) -> str:
    text, binding = _printed(node)
    return text if binding >= at_least else f"({text})"


def _printed(node: f.Node) -> tuple[str, _Binding]:
    match node:
        case f.Number(value):
            return str(value), _Binding.SIGN if value < 0 else _Binding.ATOM
        case f.Name(name):
            return name, _Binding.ATOM
        case f.Negative(operand):
            return f"-{_text(operand, _Binding.SIGN)}", _Binding.SIGN
        case f.Not(operand):
            return f"not {_text(operand, _Binding.NOT)}", _Binding.NOT
        case f.Operation(left, operator, right):
            binding = _binding_of(operator)
            return f"{_text(left, binding)} {operator} {_text(right, binding + 1)}", binding
        case f.Power(base, exponent):
            return f"{_text(base, _Binding.ATOM)} ** {exponent}", _Binding.POWER
        case f.Comparison(operands, relations):
            first, *others = (_text(operand, _Binding.SUM) for operand in operands)
            links = map(" {} {}".format, relations, others)
            return first + "".join(links), _Binding.COMPARISON
        case f.And(operands):
            return " and ".join(_text(operand, _Binding.NOT) for operand in operands), _Binding.AND
        case f.Or(operands):
            return " or ".join(_text(operand, _Binding.AND) for operand in operands), _Binding.OR
        case f.Conditional(test, then, otherwise):
            start = f"{_text(then, _Binding.OR)} if {_text(test, _Binding.OR)}"
            return f"{start} else {text_of(otherwise)}", _Binding.CONDITIONAL
        case f.Abs() | f.At() | f.Box() | f.Legal():
            return _call(type(node).__name__.lower(), f.children(node)), _Binding.ATOM
        case f.Extremum(extreme, operands):
            return _call(extreme, operands), _Binding.ATOM
        case f.Aggregate(fold, element, clauses):
            return f"{fold}({text_of(element)} {' '.join(map(_clause, clauses))})", _Binding.ATOM
    assert_never(node)


def _binding_of(operator: f.Operator) -> _Binding:
    match operator:
        case "+" | "-":
            return _Binding.SUM
        case "*" | "//" | "%":
            return _Binding.PRODUCT
    assert_never(operator)


def _call(function: str, arguments: Iterable[f.Node]) -> str:
    return f"{function}({', '.join(map(text_of, arguments))})"


def _clause(clause: f.Clause) -> str:
    over = _call("range", clause.ends) if clause.ends else clause.over
    tests = "".join(f" if {_text(test, _Binding.OR)}" for test in clause.tests)
    return f"for {clause.name} in {over}{tests}"
