"""The value of a formula as Z3 terms, and `all`, `any`, `sum`, `min` and `max` of such values."""

from collections.abc import Callable, Sequence
from typing import assert_never

import z3
from attrs import field, frozen

from sudoku_models.formulas import Extreme, Fold
from sudoku_verify.encoding.finite.rules import Term
from sudoku_verify.encoding.rule_files.states import Unencodable

Item = tuple[Term, Term]
"""The condition that a number is an item, and the number."""


@frozen(eq=False)
class Value:
    """An integer or Boolean term, and the condition that the formula has a value."""

    term: Term
    defined: Term = field(factory=lambda: z3.BoolVal(True))

    @property
    def number(self) -> Term:
        return z3.If(self.term, 1, 0) if z3.is_bool(self.term) else self.term

    @property
    def truth(self) -> Term:
        return self.term if z3.is_bool(self.term) else self.term != 0


@frozen(eq=False)
class Loop:
    """One `for`, from `low` up to `high`, with its `if` tests."""

    variable: Term
    low: Value
    high: Value
    tests: Sequence[Value] = ()

    def numbers(self, most: int) -> range | None:
        """The range, if its ends are fixed and it has at most so many numbers."""
        low, high = (z3.simplify(end.number) for end in (self.low, self.high))
        if not (z3.is_int_value(low) and z3.is_int_value(high)):
            return None
        first, stop = low.as_long(), high.as_long()
        return range(first, stop) if stop - first <= most else None

    def guarded(self, defined: Term) -> Term:
        """Each test that is reached has a value, and so has what follows if they all pass."""
        for test in reversed(self.tests):
            defined = z3.And(test.defined, z3.Implies(test.truth, defined))
        return defined


def strict(function: Callable[..., Term], parts: Sequence[Value]) -> Value:
    """A function of numbers, which all need a value."""
    defined = parts[0].defined if len(parts) == 1 else z3.And([part.defined for part in parts])
    return Value(function(*(part.number for part in parts)), defined)


def choose(test: Value, then: Value, otherwise: Value) -> Value:
    """Only the branch that is taken needs a value."""
    defined = z3.And(test.defined, z3.If(test.truth, then.defined, otherwise.defined))
    if z3.is_bool(then.term) and z3.is_bool(otherwise.term):
        return Value(z3.If(test.truth, then.term, otherwise.term), defined)
    return Value(z3.If(test.truth, then.number, otherwise.number), defined)


def pick(extreme: Extreme, a: Term, b: Term) -> Term:
    return z3.If(_is_as_far(extreme, a, b), a, b)


def for_all(variables: Sequence[Term], formula: Term) -> Term:
    return z3.ForAll(list(variables), formula) if variables else formula


def folded(
    fold: Fold, loops: Sequence[Loop], item: Value, bound: Sequence[Term], room: int
) -> tuple[Value, list[Term]]:
    """The value, and the facts that define it for all values of the `bound` variables."""
    match fold:
        case "all":
            return _every(loops, item), []
        case "any":
            none = _every(loops, Value(z3.Not(item.truth), item.defined))
            return Value(z3.Not(none.truth), none.defined), []
        case "sum":
            items, defined = _written_out(loops, item, room)
            summands = [z3.If(counts, number, 0) for counts, number in items]
            return Value(z3.Sum([z3.IntVal(0), *summands]), defined), []
        case "min" | "max":
            try:
                return _extreme_among(fold, *_written_out(loops, item, room)), []
            except Unencodable:
                return _named_extreme(fold, loops, item, bound)
    assert_never(fold)


def _every(loops: Sequence[Loop], item: Value) -> Value:
    """One quantifier binds all the variables, since Z3 finds no pattern for the outer of two."""
    variables: list[Term] = []
    matrix, defined = item.truth, item.defined
    for loop in reversed(loops):
        variable = loop.variable
        for test in reversed(loop.tests):
            matrix = z3.Implies(test.truth, matrix)
        is_inside = z3.And(loop.low.number <= variable, variable < loop.high.number)
        defined = z3.simplify(loop.guarded(defined))
        if not z3.is_true(defined):
            # An item needs no value if an earlier one is false.
            earlier = z3.FreshInt("earlier")
            is_false = z3.And(is_inside, defined, z3.Not(for_all(variables, matrix)))
            stops = z3.And(earlier < variable, z3.substitute(is_false, (variable, earlier)))
            is_spared = z3.Or(defined, z3.Exists([earlier], stops))
            defined = z3.ForAll([variable], z3.Implies(is_inside, is_spared))
        defined = z3.And(loop.low.defined, loop.high.defined, defined)
        variables, matrix = [variable, *variables], z3.Implies(is_inside, matrix)
    return Value(for_all(variables, matrix), defined)


def _written_out(loops: Sequence[Loop], item: Value, room: int) -> tuple[list[Item], Term]:
    """Every item, and the condition that all have a value. That takes short, fixed ranges."""
    if not loops:
        return [(z3.BoolVal(True), item.number)], item.defined
    loop, *rest = loops
    if (numbers := loop.numbers(room)) is None:
        raise Unencodable
    inner, defined = _written_out(rest, item, room // max(1, len(numbers)))
    passes = [test.truth for test in loop.tests]

    def each(term: Term) -> list[Term]:
        return [z3.substitute(term, (loop.variable, z3.IntVal(i))) for i in numbers]

    items: list[Item] = []
    for counts, number in inner:
        items += zip(each(z3.And(*passes, counts)), each(number), strict=True)
    return items, z3.And(loop.low.defined, loop.high.defined, *each(loop.guarded(defined)))


def _extreme_among(extreme: Extreme, items: Sequence[Item], defined: Term) -> Value:
    best, is_seen = z3.IntVal(0), z3.BoolVal(False)
    for counts, number in items:
        best = z3.If(counts, z3.If(is_seen, pick(extreme, best, number), number), best)
        is_seen = z3.Or(is_seen, counts)
    return Value(best, z3.And(defined, is_seen))


def _named_extreme(
    extreme: Extreme, loops: Sequence[Loop], item: Value, bound: Sequence[Term]
) -> tuple[Value, list[Term]]:
    """A new function of the `bound` variables. Every range is finite, so there is such a one."""
    best = z3.FreshFunction(*[z3.IntSort()] * (len(bound) + 1))(*bound)

    def always(claim: Term) -> Term:
        return _every(loops, Value(claim)).truth

    is_empty = always(z3.BoolVal(False))
    is_item = z3.Not(always(item.number != best))
    fact = z3.And(always(_is_as_far(extreme, best, item.number)), z3.Or(is_empty, is_item))
    defined = _every(loops, Value(z3.BoolVal(True), item.defined)).defined
    return Value(best, z3.And(defined, z3.Not(is_empty))), [for_all(bound, fact)]


def _is_as_far(extreme: Extreme, a: Term, b: Term) -> Term:
    match extreme:
        case "min":
            return a <= b
        case "max":
            return a >= b
    assert_never(extreme)
