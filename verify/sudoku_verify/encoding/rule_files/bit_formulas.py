"""The formulas of a rule file as circuits, with every quantifier written out."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial, reduce
from itertools import product
from typing import NamedTuple, assert_never

from sudoku_models import formulas as f
from sudoku_verify.encoding.finite.expressions import relation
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
BoardFunctions = Mapping[str, Callable[..., Cases]]
"""`at`, `box` and `legal`, for arguments on the board."""


class Value(NamedTuple):
    """An integer, and the condition that the formula has a value."""

    cases: Cases
    defined: Bit = TRUE

    @property
    def truth(self) -> Bit:
        return truth(self.cases)


class BitFormulas:
    """Formulas about one state."""

    def __init__(
        self, circuit: Circuit, side: int, named: Callable[[str], Cases], board: BoardFunctions
    ) -> None:
        self._circuit, self._side, self._named, self._board = circuit, side, named, board
        # Hashing a tree walks all of it, so nodes go by identity. Keeping them keeps that unique.
        self._nodes: dict[int, tuple[f.Node, set[str]]] = {}
        self._known: dict[tuple[int | None, ...], Value] = {}

    def value(self, node: f.Node, bound: Bound) -> Value:
        """A part is worked out once for each value of the bound names that it mentions."""
        if id(node) not in self._nodes:
            self._nodes[id(node)] = node, f.free_names(node)
        key = (id(node), *map(bound.get, self._nodes[id(node)][1]))
        if key not in self._known:
            self._circuit.deadline.check()
            self._known[key] = self._value(node, bound)
        return self._known[key]

    def _value(self, node: f.Node, bound: Bound) -> Value:
        parts = (self.value(part, bound) for part in f.children(node))
        match node:
            case f.Number(number):
                return Value(constant(number))
            case f.Name(name):
                return Value(constant(bound[name]) if name in bound else self._named(name))
            case f.Not():
                operand = next(parts)
                return Value(boolean(-operand.truth), operand.defined)
            case f.Negative():
                return self._mapped(operator.neg, *parts)
            case f.Abs():
                return self._mapped(abs, *parts)
            case f.Power(_, exponent):
                return self._mapped(lambda base: base**exponent, *parts)
            case f.Operation(_, symbol, _):
                return self._arithmetic(symbol, *parts)
            case f.Extremum(extreme):
                return reduce(partial(self._combined, _picker(extreme)), parts)
            case f.Conditional():
                return self._branch(*parts)
            case f.And() | f.Or():
                return self._short_circuit(parts, stops_at=isinstance(node, f.Or))
            case f.Comparison(_, relations):
                return self._short_circuit(self._links(parts, relations), stops_at=False)
            case f.At():
                return self._called(self._board["at"], list(parts))
            case f.Box():
                return self._called(self._board["box"], list(parts))
            case f.Legal():
                return self._called(self._board["legal"], list(parts))
            case f.Aggregate(fold, element, clauses):
                return self._folded(fold, self._items(element, clauses, bound, TRUE))
        assert_never(node)

    def _mapped(self, function: Callable[[int], int], a: Value) -> Value:
        ways = ((function(value), case) for value, case in a.cases.items())
        return Value(self._circuit.gathered(ways), a.defined)

    def _combined(self, function: Callable[[int, int], int], a: Value, b: Value) -> Value:
        defined = self._circuit.both(a.defined, b.defined)
        return Value(self._circuit.combined(function, a.cases, b.cases), defined)

    def _arithmetic(self, symbol: f.Operator, a: Value, b: Value) -> Value:
        match symbol:
            case "+":
                return self._combined(operator.add, a, b)
            case "-":
                return self._combined(operator.sub, a, b)
            case "*":
                return self._combined(operator.mul, a, b)
            case "//" | "%":
                divide = operator.floordiv if symbol == "//" else operator.mod
                divisor = Value(b.cases, self._circuit.both(b.defined, b.truth))
                return self._combined(lambda u, v: v and divide(u, v), a, divisor)
        assert_never(symbol)

    def _folded(self, fold: f.Fold, items: Iterator[tuple[Bit, Value]]) -> Value:
        match fold:
            case "all" | "any":
                return self._quantified(items, stops_at=fold == "any")
            case "sum":
                total = Value(constant(0))
                for counts, item in items:
                    added = self._branch(Value(boolean(counts)), item, Value(constant(0)))
                    total = self._combined(operator.add, total, added)
                return total
            case "min" | "max":
                best, is_seen = Value(constant(0)), FALSE
                for counts, item in items:
                    better = self._combined(_picker(fold), best, item)
                    taken = self._branch(Value(boolean(is_seen)), better, item)
                    best = self._branch(Value(boolean(counts)), taken, best)
                    is_seen = self._circuit.any([is_seen, counts])
                return Value(best.cases, self._circuit.both(best.defined, is_seen))
        assert_never(fold)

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

    def _links(self, parts: Iterator[Value], relations: Sequence[f.Relation]) -> Iterator[Value]:
        circuit, a = self._circuit, next(parts)
        for symbol, b in zip(relations, parts, strict=True):
            if symbol == "!=":
                holds = -circuit.related(operator.eq, a.cases, b.cases)
            else:
                holds = circuit.related(relation(symbol), a.cases, b.cases)
            yield Value(boolean(holds), circuit.both(a.defined, b.defined))
            a = b

    def _items(
        self, element: f.Node, clauses: Sequence[f.Clause], bound: Bound, counts: Bit
    ) -> Iterator[tuple[Bit, Value]]:
        """In order, each item of a generator with the condition that it is one.

        A range or an `if` that may have no value is an item too, which counts just if it has none.
        """
        if not clauses:
            yield counts, self.value(element, bound)
            return
        circuit, (clause, *rest) = self._circuit, clauses

        def fault(value: Value, reached: Bit) -> Iterator[tuple[Bit, Value]]:
            if value.defined != TRUE:
                yield circuit.both(reached, -value.defined), Value(constant(0), FALSE)

        low, high = Value(constant(1)), Value(constant(self._side + 1))
        if clause.ends:
            low, high = (self.value(end, bound) for end in clause.ends)
            yield from (*fault(low, counts), *fault(high, counts))
        for number in range(min(low.cases, default=0), max(high.cases, default=0)):
            inner = {**bound, clause.name: number}
            begun = circuit.any(case for end, case in low.cases.items() if end <= number)
            ended = circuit.any(case for end, case in high.cases.items() if end <= number)
            reached = circuit.all([counts, begun if len(low.cases) > 1 else TRUE, -ended])
            for test in clause.tests:
                passes = self.value(test, inner)
                yield from fault(passes, reached)
                reached = circuit.both(reached, passes.truth)
            if reached != FALSE:
                yield from self._items(element, rest, inner, reached)

    def _called(self, function: Callable[..., Cases], values: Sequence[Value]) -> Value:
        """Off the board, each of the three functions is 0."""
        circuit, arguments = self._circuit, [value.cases for value in values]
        defined = circuit.all(value.defined for value in values)
        on_board = [[i for i in argument if 1 <= i <= self._side] for argument in arguments]
        options = [
            (circuit.all(map(dict.__getitem__, arguments, numbers)), function(*numbers))
            for numbers in product(*on_board)
        ]
        if len(options) == 1 and options[0][0] == TRUE:
            return Value(options[0][1], defined)
        cases = circuit.chosen((at, {v: c for v, c in got.items() if v}) for at, got in options)
        is_zero = -circuit.any(circuit.both(at, truth(got)) for at, got in options)
        return Value(cases if is_zero == FALSE else {**cases, 0: is_zero}, defined)


def _picker(extreme: f.Extreme) -> Callable[[int, int], int]:
    match extreme:
        case "min":
            return min
        case "max":
            return max
    assert_never(extreme)
