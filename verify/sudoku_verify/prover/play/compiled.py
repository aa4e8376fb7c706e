"""Formulas as nested closures: the fast path beside `sudoku_models.evaluation`.

Each node of the tree becomes one function of no arguments, so no text is ever run as code.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial, reduce
from itertools import chain, repeat
from typing import TypeVar, assert_never

from sudoku_models import Board, formulas as f
from sudoku_models.evaluation import folding, operation, value_of
from sudoku_models.formula_strategy import sizes_of
from sudoku_models.rule_play import box_number
from sudoku_verify.search.layout import bits

Item = TypeVar("Item")
Value = Callable[[], int]
Names = Mapping[str, int]
"""The register of each name. The sizes have none, unless a generator binds their names again."""
Combine = Callable[[Iterable[int]], int]


class Machine:
    """The state that closures read: a position, its legal moves, and the values of the names."""

    def __init__(self, board: Board, memory: Sequence[str]) -> None:
        self.board = board
        self.names: Names = {name: i for i, name in enumerate(("r", "c", "x", "filled", *memory))}
        self.registers = [0] * len(self.names)
        self.cases = 0
        """The lengths of all the loops begun so far, which measures the work of play."""
        self._labels = [0] * board.cell_count
        self._boxes = [box_number(board, *cell) for cell in board.cells()]
        self._position = self._legal = 0

    def load(self, position: int, legal: int, last: int, memory: Sequence[int]) -> None:
        """Take up a state. `last` is the number of the opponent's move, or 0."""
        side, labels = self.board.side, self._labels
        for move in bits(self._position & ~position):
            labels[(move - 1) // side] = 0
        for move in bits(position & ~self._position):
            labels[(move - 1) // side] = (move - 1) % side + 1
        self._position, self._legal = position, legal
        cell, label = divmod(last - 1, side)
        coordinates = (cell // side + 1, cell % side + 1, label + 1) if last else (0, 0, 0)
        self.registers[: len(self.names)] = (*coordinates, position.bit_count(), *memory)

    def binding(self, names: Names, name: str) -> Names:
        """These names and one more, in a register of its own."""
        self.registers.append(0)
        return {**names, name: len(self.registers) - 1}

    def value(self, node: f.Node, names: Names) -> Value:
        if (constant := self._constant(node, names)) is not None:
            return repeat(constant).__next__
        is_binder = isinstance(node, f.Aggregate)
        parts = [] if is_binder else [self.value(part, names) for part in f.children(node)]
        match node:
            case f.Number(number):
                return repeat(number).__next__
            case f.Name(name) if name in names:
                return partial(self.registers.__getitem__, names[name])
            case f.Name(size):
                return repeat(sizes_of(self.board)[size]).__next__
            case f.Negative():
                return _applied(operator.neg, *parts)
            case f.Abs():
                return _applied(abs, *parts)
            case f.Not():
                return _applied(operator.not_, *parts)
            case f.Power(_, exponent):
                return _applied(lambda base: base**exponent, *parts)
            case f.Operation(_, symbol, _) | f.Comparison(_, [symbol]):
                binary, (left, right) = operation(symbol), parts
                return lambda: binary(left(), right())
            case f.Comparison(_, relations):
                return partial(_chain, [operation(each) for each in relations], parts)
            case f.Conditional():
                test, then, otherwise = parts
                return lambda: then() if test() else otherwise()
            case f.And():
                return _joined(_both, parts)
            case f.Or():
                return _joined(_either, parts)
            case f.Extremum(extreme):
                combine = folding(extreme)
                return lambda: combine([part() for part in parts])
            case f.At():
                return self._entry(self._labels, *parts)
            case f.Box():
                return self._entry(self._boxes, *parts)
            case f.Legal():
                side, (row, column, label) = self.board.side, parts
                return lambda: self._legal >> move_number(side, row(), column(), label()) & 1
            case f.Aggregate(fold, element, clauses):
                return self.quantified(folding(fold), clauses, partial(self.value, element), names)
        assert_never(node)

    def _constant(self, node: f.Node, names: Names) -> int | None:
        """The value of arithmetic on the sizes alone, if it has one."""
        sizes = {name: size for name, size in sizes_of(self.board).items() if name not in names}
        kinds = set(map(type, f.walk(node)))
        if kinds <= {f.Number, f.Name, f.Operation} and f.free_names(node) <= sizes.keys():
            with suppress(ZeroDivisionError):
                return value_of(node, sizes)
        return None

    def quantified(
        self,
        combine: Combine,
        clauses: Sequence[f.Clause],
        body: Callable[[Names], Value],
        names: Names,
    ) -> Value:
        """`combine` of the body over the cases of these clauses."""
        items = self._items(clauses, body, names)
        return lambda: combine(items())

    def _items(
        self, clauses: Sequence[f.Clause], body: Callable[[Names], Value], names: Names
    ) -> Callable[[], Iterator[int]]:
        clause, *rest = clauses
        inner = self.binding(names, clause.name)
        tests = [self.value(test, inner) for test in clause.tests]
        ends = [self.value(end, names) for end in clause.ends]
        if not rest:
            return self.loop(inner[clause.name], body(inner), tests, ends)
        runs = self.loop(inner[clause.name], self._items(rest, body, inner), tests, ends)
        return lambda: chain.from_iterable(runs())

    def loop(
        self,
        register: int,
        body: Callable[[], Item],
        tests: Sequence[Value] = (),
        ends: Sequence[Value] = (),
    ) -> Callable[[], Iterator[Item]]:
        """A loop over 1..N, or between `ends`. If it is left early, the register stays as it is."""
        registers, labels = self.registers, self.board.labels
        test = _joined(_both, tests) if tests else None

        def items() -> Iterator[Item]:
            numbers = range(ends[0](), ends[1]()) if ends else labels
            self.cases += len(numbers)
            for registers[register] in numbers:
                if test is None or test():
                    yield body()

        return items

    def _entry(self, table: Sequence[int], row: Value, column: Value) -> Value:
        side = self.board.side

        def entry() -> int:
            i, j = row(), column()
            return table[(i - 1) * side + j - 1] if 0 < i <= side and 0 < j <= side else 0

        return entry


def move_number(side: int, row: int, column: int, label: int) -> int:
    """As `Layout.number`, and 0 off the board."""
    is_on_board = 0 < row <= side and 0 < column <= side and 0 < label <= side
    return ((row - 1) * side + column - 1) * side + label if is_on_board else 0


def some(items: Callable[[], Iterator[int]]) -> Value:
    return lambda: any(items())


def all_of(parts: Sequence[Value]) -> Value:
    return _joined(_both, parts) if parts else repeat(1).__next__


def _applied(function: Callable[[int], int], operand: Value) -> Value:
    return lambda: function(operand())


def _joined(join: Callable[[Value, Value], Value], parts: Sequence[Value]) -> Value:
    """Joined by halves, since a chain of a thousand would overflow the stack."""
    if len(parts) <= 2:
        return reduce(join, parts)
    half = len(parts) // 2
    return join(_joined(join, parts[:half]), _joined(join, parts[half:]))


def _both(first: Value, second: Value) -> Value:
    return lambda: first() and second()


def _either(first: Value, second: Value) -> Value:
    return lambda: first() or second()


def _chain(comparisons: Sequence[Callable[..., int]], parts: Sequence[Value]) -> int:
    value = parts[0]()
    for compare, part in zip(comparisons, parts[1:], strict=True):
        if not compare(value, value := part()):
            return 0
    return 1
