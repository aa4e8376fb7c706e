"""The formulas of a rule file as circuits, with every quantifier written out."""

import ast
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from sudoku_verify.encoding.finite.expressions import COMPARISONS, SUMS_AND_PRODUCTS
from sudoku_verify.encoding.rule_files.circuit import (
    FALSE,
    TRUE,
    Bit,
    Cases,
    Circuit,
    boolean,
    constant,
    truth,
)

Bound = Mapping[str, int]
"""The values of the names that a `for`, or `choose`, has bound."""

_DIVISIONS = {ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod}


class Value(NamedTuple):
    """An integer, and the condition that computing it divides by no zero."""

    cases: Cases
    defined: Bit = TRUE

    @property
    def truth(self) -> Bit:
        return truth(self.cases)


class BitFormulas:
    """Formulas about one state. `call` gives `at`, `legal` or `box` for arguments on the board."""

    def __init__(
        self,
        circuit: Circuit,
        side: int,
        named: Callable[[str], Cases],
        call: Callable[[str, tuple[int, ...]], Cases],
    ) -> None:
        self._circuit, self._side, self._named, self._call = circuit, side, named, call
        self._names: dict[ast.expr, list[str]] = {}
        self._known: dict[tuple[object, ...], Value] = {}

    def value(self, node: ast.expr, bound: Bound) -> Value:
        """A part is worked out once for each value of the bound names that it mentions."""
        if node not in self._names:
            self._names[node] = list({n.id for n in ast.walk(node) if isinstance(n, ast.Name)})
        key = (node, *map(bound.get, self._names[node]))
        if key not in self._known:
            self._circuit.deadline.check()
            self._known[key] = self._value(node, bound)
        return self._known[key]

    def _value(self, node: ast.expr, bound: Bound) -> Value:
        circuit = self._circuit
        match node:
            case ast.Constant(int(number)):
                return Value(constant(number))
            case ast.Name(name):
                return Value(constant(bound[name]) if name in bound else self._named(name))
            case ast.UnaryOp(op, operand):
                a = self.value(operand, bound)
                if isinstance(op, ast.Not):
                    return Value(boolean(-a.truth), a.defined)
                sign = -1 if isinstance(op, ast.USub) else 1
                return Value({sign * value: case for value, case in a.cases.items()}, a.defined)
            case ast.BinOp(left, op, right):
                return self._arithmetic(self.value(left, bound), op, self.value(right, bound))
            case ast.IfExp(test, body, otherwise):
                branches = self.value(body, bound), self.value(otherwise, bound)
                return self._branch(self.value(test, bound), *branches)
            case ast.BoolOp(op, operands):
                parts = (self.value(operand, bound) for operand in operands)
                return self._short_circuit(parts, stops_at=isinstance(op, ast.Or))
            case ast.Compare():
                return self._short_circuit(self._links(node, bound), stops_at=False)
            case ast.Call(ast.Name("sum"), [ast.GeneratorExp(element, clauses)]):
                total = Value(constant(0))
                for counts, item in self._items(element, clauses, bound, TRUE):
                    added = self._branch(Value(boolean(counts)), item, Value(constant(0)))
                    total = self._arithmetic(total, ast.Add(), added)
                return total
            case ast.Call(ast.Name(name), [ast.GeneratorExp(element, clauses)]):
                return self._quantified(self._items(element, clauses, bound, TRUE), name == "any")
            case ast.Call(ast.Name(name), arguments):
                values = [self.value(argument, bound) for argument in arguments]
                defined = circuit.all(value.defined for value in values)
                return Value(self._called(name, [value.cases for value in values]), defined)
        raise AssertionError(f"the parser let {ast.dump(node)} through")

    def _arithmetic(self, a: Value, op: ast.operator, b: Value) -> Value:
        circuit, defined = self._circuit, self._circuit.both(a.defined, b.defined)
        if divide := _DIVISIONS.get(type(op)):
            cases = circuit.combined(lambda u, v: v and divide(u, v), a.cases, b.cases)
            return Value(cases, circuit.both(defined, b.truth))
        operation = SUMS_AND_PRODUCTS.get(type(op), operator.pow)
        return Value(circuit.combined(operation, a.cases, b.cases), defined)

    def _branch(self, test: Value, body: Value, otherwise: Value) -> Value:
        circuit, ways = self._circuit, ((test.truth, body), (-test.truth, otherwise))
        defined = [circuit.implies(taken, value.defined) for taken, value in ways]
        cases = circuit.chosen((taken, value.cases) for taken, value in ways)
        return Value(cases, circuit.all([test.defined, *defined]))

    def _short_circuit(self, parts: Iterator[Value], stops_at: bool) -> Value:
        """The first part that is true, for `or`, or false, for `and`. Failing that, the last."""
        reached = []
        for part in parts:
            reached.append(part)
            if part.truth == (TRUE if stops_at else FALSE):
                break
        if all(part.cases.keys() <= {0, 1} for part in reached):
            return self._quantified(((TRUE, part) for part in reached), stops_at)
        result = reached.pop()
        for part in reversed(reached):
            result = self._branch(part, *((part, result) if stops_at else (result, part)))
        return result

    def _quantified(self, items: Iterator[tuple[Bit, Value]], stops_at: bool) -> Value:
        """`any` or `all` of the items that count. None after the deciding one need be defined."""
        circuit = self._circuit
        stops: list[Bit] = []
        faults = []
        for counts, item in items:
            if item.defined != TRUE:
                stops = [circuit.any(stops)]
                faults.append(circuit.all([counts, -item.defined, -stops[0]]))
            stops.append(circuit.both(counts, item.truth if stops_at else -item.truth))
            if stops[-1] == TRUE:
                break
        stopped = circuit.any(stops)
        return Value(boolean(stopped if stops_at else -stopped), -circuit.any(faults))

    def _links(self, node: ast.Compare, bound: Bound) -> Iterator[Value]:
        circuit, a = self._circuit, self.value(node.left, bound)
        for op, comparator in zip(node.ops, node.comparators, strict=True):
            b = self.value(comparator, bound)
            if isinstance(op, ast.NotEq):
                holds = -circuit.related(operator.eq, a.cases, b.cases)
            else:
                holds = circuit.related(COMPARISONS[type(op)], a.cases, b.cases)
            yield Value(boolean(holds), circuit.both(a.defined, b.defined))
            a = b

    def _items(
        self, element: ast.expr, clauses: Sequence[ast.comprehension], bound: Bound, counts: Bit
    ) -> Iterator[tuple[Bit, Value]]:
        """In order, each item of a generator with the condition that it is one.

        A range or an `if` that may divide by zero is an item too, which counts just if it does.
        """
        if not clauses:
            yield counts, self.value(element, bound)
            return
        circuit, (clause, *rest) = self._circuit, clauses
        assert isinstance(clause.target, ast.Name)

        def fault(value: Value, reached: Bit) -> Iterator[tuple[Bit, Value]]:
            if value.defined != TRUE:
                yield circuit.both(reached, -value.defined), Value(constant(0), FALSE)

        low, high = Value(constant(1)), Value(constant(self._side + 1))
        if isinstance(clause.iter, ast.Call):
            low, high = (self.value(end, bound) for end in clause.iter.args)
            yield from (*fault(low, counts), *fault(high, counts))
        for number in range(min(low.cases, default=0), max(high.cases, default=0)):
            inner = {**bound, clause.target.id: number}
            begun = circuit.any(case for end, case in low.cases.items() if end <= number)
            ended = circuit.any(case for end, case in high.cases.items() if end <= number)
            reached = circuit.all([counts, begun if len(low.cases) > 1 else TRUE, -ended])
            for test in clause.ifs:
                passes = self.value(test, inner)
                yield from fault(passes, reached)
                reached = circuit.both(reached, passes.truth)
            if reached != FALSE:
                yield from self._items(element, rest, inner, reached)

    def _called(self, name: str, arguments: Sequence[Cases]) -> Cases:
        """Off the board, each of the three functions is 0."""
        circuit = self._circuit
        on_board = [[i for i in argument if 1 <= i <= self._side] for argument in arguments]
        options = [
            (circuit.all(map(dict.__getitem__, arguments, numbers)), self._call(name, numbers))
            for numbers in product(*on_board)
        ]
        if len(options) == 1 and options[0][0] == TRUE:
            return options[0][1]
        cases = circuit.chosen((at, {v: c for v, c in got.items() if v}) for at, got in options)
        is_zero = -circuit.any(circuit.both(at, truth(got)) for at, got in options)
        return cases if is_zero == FALSE else {**cases, 0: is_zero}
