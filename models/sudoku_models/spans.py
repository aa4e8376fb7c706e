"""How large a formula's value can be, and how many cases its ranges can expand to."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import assert_never

from sudoku_models import formulas as f
from sudoku_models.errors import BadInput
from sudoku_models.evaluation import operation
from sudoku_models.expressions import MAX_DIGITS, Expression

MAX_CASES = 20_000_000
HUGE = 10**MAX_DIGITS

Span = tuple[int, int]
"""A least and a greatest value. A span may be wider than the values that are really taken."""
Spans = Mapping[str, Span]


def require_few(formula: Expression, spans: Spans, side: int, times: int, where: str) -> None:
    """Refuse a formula that would take too long to work out so many times."""
    cases = times * _cases(formula.root, spans, side)
    if cases > MAX_CASES:
        count = f"{cases:,}" if cases < 10**15 else "more than 10^15"
        raise BadInput(
            f"{formula.origin or formula}: the quantifiers can expand to {count} cases"
            f" {where}, and the limit is {MAX_CASES:,}"
        )


def span_of(node: f.Node, spans: Spans, side: int) -> Span:
    def of(part: f.Node) -> Span:
        return span_of(part, spans, side)

    match node:
        case f.Number(value):
            return value, value
        case f.Name(name):
            return spans[name]
        case f.Negative(operand):
            return _combined((0, 0), "-", of(operand))
        case f.Abs(operand):
            return 0, max(map(abs, of(operand)))
        case f.Operation(left, operator, right):
            return _combined(of(left), operator, of(right))
        case f.Power(base, exponent):
            low, high = of(base)
            passes_zero = [0] if low < 0 < high else []
            return _around(low**exponent, high**exponent, *passes_zero)
        case f.Conditional(_, then, otherwise):
            return hull(of(then), of(otherwise))
        case f.And(operands) | f.Or(operands):
            return hull(*map(of, operands))
        case f.Extremum(extreme, operands):
            lows, highs = zip(*map(of, operands), strict=True)
            return (min(lows), min(highs)) if extreme == "min" else (max(lows), max(highs))
        case f.At() | f.Box():
            return 0, side
        case f.Not() | f.Comparison() | f.Legal():
            return 0, 1
        case f.Aggregate():
            return _folded(node, spans, side)
    assert_never(node)


def hull(*spans: Span) -> Span:
    return _around(*(end for span in spans for end in span))


def _around(*values: int) -> Span:
    return min(values), max(values)


def _combined(left: Span, operator: f.Operator, right: Span) -> Span:
    match operator:
        case "%":
            return min(0, right[0] + 1), max(0, right[1] - 1)
        case "//" if right[0] <= 0 <= right[1]:
            return _around(*left, -left[0], -left[1])
        case "+" | "-" | "*" | "//":
            return _around(*(operation(operator)(a, b) for a, b in product(left, right)))
    assert_never(operator)


def _folded(node: f.Aggregate, spans: Spans, side: int) -> Span:
    *_, (count, inner) = _levels(node.clauses, spans, side)
    match node.fold:
        case "all" | "any":
            return 0, 1
        case "min" | "max":
            return span_of(node.element, inner, side)
        case "sum":
            return _around(0, *(count * end for end in span_of(node.element, inner, side)))
    assert_never(node.fold)


def _levels(clauses: Sequence[f.Clause], spans: Spans, side: int) -> Iterator[tuple[int, Spans]]:
    """The number of cases and the spans, before the first `for` and after each."""
    count = 1
    yield count, spans
    for clause in clauses:
        low, high = 1, side
        if clause.ends:
            start, stop = (span_of(end, spans, side) for end in clause.ends)
            low, high = start[0], max(start[0], stop[1] - 1)
        count *= high - low + 1
        if max(count, -low, high) > HUGE:
            # That is refused anyway, and the ranges inside must not raise it to further powers.
            count, low, high = HUGE, -HUGE, HUGE
        spans = {**spans, clause.name: (low, high)}
        yield count, spans


def _cases(node: f.Node, spans: Spans, side: int) -> int:
    """The most times that any part of the formula is evaluated."""
    if not isinstance(node, f.Aggregate):
        return max((_cases(part, spans, side) for part in f.children(node)), default=1)
    levels = list(_levels(node.clauses, spans, side))
    parts = [(node.element, levels[-1])]
    for place, clause in enumerate(node.clauses):
        parts += [(end, levels[place]) for end in clause.ends]
        parts += [(test, levels[place + 1]) for test in clause.tests]
    return max(count * _cases(part, inner, side) for part, (count, inner) in parts)
