"""Formulas as Z3 terms, with Python's meaning: floor division and short circuits."""

import operator
from collections.abc import Callable, Mapping, Set
from functools import reduce
from itertools import pairwise
from typing import Any, assert_never

import z3
from attrs import evolve, field, frozen

from sudoku_models import BadInput, formulas as f
from sudoku_models.expressions import Expression
from sudoku_verify.encoding.finite.folds import Loop, Value, choose, folded, pick, strict
from sudoku_verify.encoding.finite.rules import Term
from sudoku_verify.encoding.rule_files.states import Unencodable

Scope = Mapping[str, Term]

MAX_WRITTEN_OUT = 1024


@frozen(eq=False)
class FormulaTerms:
    """The formulas about one state, whose board answers `at`, `box` and `legal`.

    The terms mean nothing without the `facts` that are added here as they are made. Those can
    always be met, and they hold for all values of the `bound` variables.
    """

    side: Term
    board: Mapping[str, Callable[..., Term]] = field(factory=dict)
    facts: list[Term] = field(factory=list)
    bound: tuple[Term, ...] = ()
    room: int = MAX_WRITTEN_OUT
    """How many items a sum may have, given those of the sums around it."""

    def value(self, node: f.Node, scope: Scope) -> Value:
        is_binder = isinstance(node, f.Aggregate)
        parts = [] if is_binder else [self.value(part, scope) for part in f.children(node)]
        match node:
            case f.Number(number):
                return Value(z3.IntVal(number))
            case f.Name(name):
                return Value(scope[name])
            case f.Negative():
                return strict(operator.neg, parts)
            case f.Abs():
                return strict(lambda a: z3.If(a < 0, -a, a), parts)
            case f.Not():
                return Value(z3.Not(parts[0].truth), parts[0].defined)
            case f.Power(_, exponent):
                return strict(lambda a: reduce(operator.mul, [a] * exponent, z3.IntVal(1)), parts)
            case f.Operation(_, symbol, _):
                return _arithmetic(symbol, *parts)
            case f.Comparison(_, relations):
                links = map(strict, map(relation, relations), pairwise(parts))
                return reduce(_both, links)
            case f.And():
                return reduce(_both, parts)
            case f.Or():
                return reduce(lambda a, b: choose(a, a, b), parts)
            case f.Conditional():
                return choose(*parts)
            case f.Extremum(extreme):
                return strict(lambda *each: reduce(lambda a, b: pick(extreme, a, b), each), parts)
            case f.At():
                return strict(self.board["at"], parts)
            case f.Box():
                return strict(self.board["box"], parts)
            case f.Legal():
                return strict(self.board["legal"], parts)
            case f.Aggregate():
                return self._aggregate(node, scope)
        assert_never(node)

    def _aggregate(self, node: f.Aggregate, scope: Scope) -> Value:
        inner, loops = self, []
        for clause in node.clauses:
            ends = [inner.value(end, scope) for end in clause.ends]
            low, high = ends or (Value(z3.IntVal(1)), Value(self.side + 1))
            loop = Loop(z3.FreshInt("v"), low, high)
            scope = {**scope, clause.name: loop.variable}
            inner = evolve(inner, bound=(*inner.bound, loop.variable))
            if node.fold not in ("all", "any") and (numbers := loop.numbers(inner.room)):
                inner = evolve(inner, room=inner.room // len(numbers))
            loops.append(evolve(loop, tests=[inner.value(test, scope) for test in clause.tests]))
        item = inner.value(node.element, scope)
        value, facts = folded(node.fold, loops, item, self.bound, self.room)
        self.facts.extend(facts)
        return value


def encode_expression(expression: Expression, scope: Scope) -> Value:
    """A formula that does not see the board, and needs no facts."""
    formulas = FormulaTerms(scope.get("N"))
    value = formulas.value(expression.root, scope)
    if formulas.facts:
        raise Unencodable
    return Value(value.term, z3.simplify(value.defined))


def condition_terms(expression: Expression, sizes: Scope) -> list[Term]:
    """Hypotheses that can be met just where a condition on the sizes holds."""
    formulas = FormulaTerms(sizes["N"])
    try:
        value = formulas.value(expression.root, sizes)
    except Unencodable:
        raise BadInput(
            f"a sum in a condition on the sizes needs a fixed range, of at most {MAX_WRITTEN_OUT:,}"
        ) from None
    return [*formulas.facts, z3.simplify(value.defined), value.truth]


def is_linear(expression: Expression, unknowns: Set[str]) -> bool:
    """Whether the formula has no range, and no unknown multiplies an unknown or divides anything.

    This only chooses between two encodings.
    """

    def varies(node: f.Node) -> bool:
        return not f.free_names(node).isdisjoint(unknowns)

    for node in f.walk(expression.root):
        match node:
            case f.Operation(left, "*", right) if varies(left) and varies(right):
                return False
            case f.Power(part) | f.Operation(_, "//" | "%", part) if varies(part):
                return False
            case f.Aggregate():
                return False
    return True


def relation(symbol: f.Relation) -> Callable[[Any, Any], Any]:
    match symbol:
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


def _arithmetic(symbol: f.Operator, a: Value, b: Value) -> Value:
    match symbol:
        case "+":
            return strict(operator.add, [a, b])
        case "-":
            return strict(operator.sub, [a, b])
        case "*":
            return strict(operator.mul, [a, b])
        case "//" | "%":
            term = _divide(a.number, z3.simplify(b.number), is_quotient=symbol == "//")
            return Value(term, z3.And(a.defined, b.defined, b.truth))
    assert_never(symbol)


def _divide(a: Term, b: Term, is_quotient: bool) -> Term:
    """SMT-LIB's div and mod agree with Python's only for a positive divisor."""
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
    return choose(a, b, a)
