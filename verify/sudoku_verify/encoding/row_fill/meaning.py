"""What the formulas about `row-fill` say of a real position, for comparison with the model.

Z3 cannot evaluate a quantifier in a given structure, and solving for the value takes it seconds.
So this walks the very terms that the proof uses, with each quantifier run over 1 to N.
"""

import operator
from collections.abc import Callable
from itertools import product
from typing import Any

import z3
from attrs import Factory, frozen

from sudoku_models import Move, Position
from sudoku_verify.encoding.row_fill.position import Term


@frozen(eq=False)
class Structure:
    """A meaning for `PositionTerms.arbitrary()` and for `MoveTerms.named("first")`."""

    numbers: range
    symbols: dict[str, Callable[..., Any]]
    known: dict[object, bool] = Factory(dict)

    @classmethod
    def of(cls, position: Position, first: Move) -> "Structure":
        def band(row: int) -> int:
            return (row - 1) // position.board.n

        def stack(column: int) -> int:
            return (column - 1) // position.board.k

        def member(places: set[tuple[int, ...]]) -> Callable[..., bool]:
            return lambda *place: place in places

        entries = [move.as_list() for move in position.moves]
        symbols: dict[str, Callable[..., Any]] = {
            "band": band,
            "stack": stack,
            "filled": member({(r, c) for r, c, _ in entries}),
            "in_row": member({(r, x) for r, _, x in entries}),
            "in_column": member({(c, x) for _, c, x in entries}),
            "in_box": member({(band(r), stack(c), x) for r, c, x in entries}),
            "first_row": lambda: first.row,
            "first_column": lambda: first.column,
            "first_label": lambda: first.label,
        }
        return cls(position.board.labels, symbols)


Values = tuple[int, ...]
"""The values of the bound variables, the innermost last."""
Meaning = Callable[[Structure, Values], Any]

_OPERATORS: dict[int, Callable[..., Any]] = {
    z3.Z3_OP_TRUE: lambda: True,
    z3.Z3_OP_FALSE: lambda: False,
    z3.Z3_OP_NOT: operator.not_,
    z3.Z3_OP_EQ: operator.eq,
    z3.Z3_OP_IMPLIES: operator.le,
    z3.Z3_OP_DISTINCT: lambda *values: len(set(values)) == len(values),
}


def meaning(formula: Term, *variables: Term) -> Meaning:
    """The formula's truth value, given a structure and values for these variables."""
    return _compiled(z3.ForAll(list(variables), formula).body() if variables else formula)


def _compiled(term: Term) -> Meaning:
    if z3.is_var(term):
        place = -1 - z3.get_var_index(term)
        return lambda _, values: values[place]
    if z3.is_quantifier(term):
        return _quantified(term)
    parts = [_compiled(child) for child in term.children()]
    kind, name = term.decl().kind(), term.decl().name()
    if kind in (z3.Z3_OP_AND, z3.Z3_OP_OR):
        join = all if kind == z3.Z3_OP_AND else any
        return lambda s, values: join(part(s, values) for part in parts)
    if kind == z3.Z3_OP_ITE:
        return lambda s, values: parts[1 if parts[0](s, values) else 2](s, values)
    if kind == z3.Z3_OP_UNINTERPRETED:
        return lambda s, values: s.symbols[name](*[part(s, values) for part in parts])
    apply = _OPERATORS[kind]
    return lambda s, values: apply(*[part(s, values) for part in parts])


def _quantified(term: Term) -> Meaning:
    body, count, reach = _compiled(term.body()), term.num_vars(), _reach(term)
    join = all if term.is_forall() else any

    def value(s: Structure, values: Values) -> bool:
        key = (value, values[len(values) - reach :])
        if key not in s.known:
            choices = product(s.numbers, repeat=count)
            s.known[key] = join(body(s, values + choice) for choice in choices)
        return s.known[key]

    return value


def _reach(term: Term) -> int:
    """How many of the variables bound around this term it may depend on."""
    if z3.is_var(term):
        return int(z3.get_var_index(term)) + 1
    if z3.is_quantifier(term):
        return max(0, _reach(term.body()) - int(term.num_vars()))
    return max(map(_reach, term.children()), default=0)
