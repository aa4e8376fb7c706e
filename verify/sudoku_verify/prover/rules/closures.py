"""Formulas as nested closures: the fast path beside `sudoku_models.evaluation`.

Each node of the tree becomes one function of no arguments, so no text is ever run as code.
"""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial, reduce
from itertools import repeat

from sudoku_models import Board
from sudoku_models.evaluation import OPERATORS, value_of
from sudoku_models.formula_strategy import sizes_of
from sudoku_models.rule_play import box_number
from sudoku_verify.search.layout import bits

Value = Callable[[], int]
Names = Mapping[str, int]
"""The register of each name. The sizes have none, unless a generator binds their names again."""
Combine = Callable[[Iterable[int]], int]

_QUANTIFIERS: dict[str, Combine] = {"all": all, "any": any, "sum": sum}


class Machine:
    """The state that closures read: a position, its legal moves, and the values of the names."""

    def __init__(self, board: Board, memory: Sequence[str]) -> None:
        self.board = board
        self.names: Names = {name: i for i, name in enumerate(("r", "c", "x", "filled", *memory))}
        self.registers = [0] * len(self.names)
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

    def value(self, node: ast.expr, names: Names) -> Value:
        if (constant := self.constant(node, names)) is not None:
            return repeat(constant).__next__
        if isinstance(node, ast.Call):
            return self._call(node, names)
        parts = [
            self.value(p, names) for p in ast.iter_child_nodes(node) if isinstance(p, ast.expr)
        ]
        match node, parts:
            case ast.Name(name), []:
                return partial(self.registers.__getitem__, names[name])
            case ast.UnaryOp(sign), [operand]:
                unary = OPERATORS[type(sign)]
                return lambda: unary(operand())
            case ast.BinOp(op=op) | ast.Compare(ops=[op]), [left, right]:
                binary = OPERATORS[type(op)]
                return lambda: binary(left(), right())
            case ast.Compare(ops=ops), _:
                return partial(_chain, [OPERATORS[type(each)] for each in ops], parts)
            case ast.IfExp(), [test, body, otherwise]:
                return lambda: body() if test() else otherwise()
            case ast.BoolOp(connective), _:
                return _joined(_both if isinstance(connective, ast.And) else _either, parts)
        raise AssertionError(f"the parser let {ast.dump(node)} through")

    def constant(self, node: ast.expr, names: Names) -> int | None:
        """The value of a formula in the sizes alone, unless it divides by zero."""
        sizes = {name: size for name, size in sizes_of(self.board).items() if name not in names}
        if names_in(node) <= sizes.keys():
            with suppress(ZeroDivisionError):
                return int(value_of(node, sizes))
        return None

    def quantified(
        self,
        combine: Combine,
        clauses: Sequence[ast.comprehension],
        body: Callable[[Names], Value],
        names: Names,
    ) -> Value:
        """`combine` of the body over the cases of these `for` and `if` clauses."""
        if not clauses:
            return body(names)
        clause, *rest = clauses
        assert isinstance(clause.target, ast.Name)
        inner = self.binding(names, clause.target.id)
        ends = clause.iter.args if isinstance(clause.iter, ast.Call) else ()
        return self.loop(
            combine,
            inner[clause.target.id],
            self.quantified(combine, rest, body, inner),
            [self.value(test, inner) for test in clause.ifs],
            [self.value(end, names) for end in ends],
        )

    def loop(
        self,
        combine: Combine,
        register: int,
        body: Value,
        tests: Sequence[Value] = (),
        ends: Sequence[Value] = (),
    ) -> Value:
        """A loop over 1..N, or between `ends`. If `combine` stops it, the register stays as is."""
        registers, labels = self.registers, self.board.labels
        test = _joined(_both, tests) if tests else None

        def cases() -> Iterator[int]:
            for registers[register] in range(ends[0](), ends[1]()) if ends else labels:
                if test is None or test():
                    yield body()

        return lambda: combine(cases())

    def _call(self, call: ast.Call, names: Names) -> Value:
        assert isinstance(call.func, ast.Name)
        if isinstance(generator := call.args[0], ast.GeneratorExp):
            body = partial(self.value, generator.elt)
            return self.quantified(_QUANTIFIERS[call.func.id], generator.generators, body, names)
        row, column, *label = (self.value(argument, names) for argument in call.args)
        side, table = self.board.side, self._labels if call.func.id == "at" else self._boxes

        def entry() -> int:
            i, j = row(), column()
            return table[(i - 1) * side + j - 1] if 0 < i <= side and 0 < j <= side else 0

        def is_legal() -> int:
            return self._legal >> move_number(side, row(), column(), label[0]()) & 1

        return is_legal if label else entry


def move_number(side: int, row: int, column: int, label: int) -> int:
    """As `Layout.number`, and 0 off the board."""
    is_on_board = 0 < row <= side and 0 < column <= side and 0 < label <= side
    return ((row - 1) * side + column - 1) * side + label if is_on_board else 0


def names_in(node: ast.expr) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def all_of(parts: Sequence[Value]) -> Value:
    return _joined(_both, parts) if parts else repeat(1).__next__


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
