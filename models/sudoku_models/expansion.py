"""How many cases the quantifiers of a rule file can expand to on a board, and the limit on that."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from sudoku_models.board import Board
from sudoku_models.errors import BadInput
from sudoku_models.evaluation import OPERATORS
from sudoku_models.expressions import MAX_DIGITS, Expression
from sudoku_models.formula_strategy import sizes_of
from sudoku_models.rule_strategy import RuleStrategy

MAX_CASES = 20_000_000
"""For one formula, with the tuples of its rule's `choose`."""

Span = tuple[int, int]
"""A least and a greatest value. A span may be wider than the values that are really taken."""
Spans = Mapping[str, Span]

_HUGE = 10**MAX_DIGITS
_ROUNDS_FOLLOWED = 400


def require_fit(strategy: RuleStrategy, board: Board) -> None:
    """Refuse a board that the rules cannot speak of, or on which they would take too long."""
    if board.dimensions != 2:
        raise BadInput("rules speak of rows and columns, so they need a board of two dimensions")
    spans = state_spans(strategy, board)
    for formula in strategy.invariant:
        _require_few(formula, _cases(formula.tree, spans, board), board)
    for rule in strategy.rules:
        chosen = {**spans, **dict.fromkeys(rule.choose, (1, board.side))}
        for formula in rule.formulas:
            tuples = board.side ** len(rule.choose) if formula is rule.when else 1
            _require_few(formula, tuples * _cases(formula.tree, chosen, board), board)


def state_spans(strategy: RuleStrategy, board: Board) -> Spans:
    """What each name can be in any game. An entry of the memory has at most `MAX_DIGITS` digits."""
    spans = {name: (size, size) for name, size in sizes_of(board).items()}
    spans |= dict.fromkeys("rcx", (0, board.side)) | {"filled": (0, board.cell_count)}
    spans |= {name: (value, value) for name, value in strategy.memory}
    for done in range((board.cell_count + 1) // 2):
        before = dict(spans)
        for rule in strategy.rules:
            chosen = before | dict.fromkeys(rule.choose, (1, board.side))
            for name, formula in rule.remember:
                low, high = _hull(spans[name], span_of(formula.tree, chosen, board))
                if done > _ROUNDS_FOLLOWED and (low, high) != before[name]:
                    low, high = -_HUGE, _HUGE
                spans[name] = (max(low, -_HUGE), min(high, _HUGE))
        if spans == before:
            break
    return spans


def span_of(node: ast.expr, spans: Spans, board: Board) -> Span:
    match node:
        case ast.Constant(int(value)):
            return value, value
        case ast.Name(name):
            return spans[name]
        case ast.UnaryOp(ast.UAdd() | ast.USub() as sign, operand):
            return _around(*map(OPERATORS[type(sign)], span_of(operand, spans, board)))
        case ast.BinOp(left, op, right):
            return _combined(span_of(left, spans, board), op, span_of(right, spans, board))
        case ast.IfExp(_, body, otherwise):
            return _hull(span_of(body, spans, board), span_of(otherwise, spans, board))
        case ast.BoolOp(_, operands):
            return _hull(*(span_of(operand, spans, board) for operand in operands))
        case ast.Call(ast.Name("at" | "box")):
            return 0, board.side
        case ast.Call(ast.Name("sum"), [ast.GeneratorExp(element, clauses)]):
            *_, (count, inner) = _levels(clauses, spans, board)
            return _around(0, *(count * end for end in span_of(element, inner, board)))
    return 0, 1


def _combined(left: Span, op: ast.operator, right: Span) -> Span:
    if isinstance(op, ast.Mod):
        return min(0, right[0] + 1), max(0, right[1] - 1)
    if isinstance(op, ast.FloorDiv) and right[0] <= 0 <= right[1]:
        return _around(*left, -left[0], -left[1])
    corners = [OPERATORS[type(op)](a, b) for a, b in product(left, right)]
    passes_zero = isinstance(op, ast.Pow) and left[0] < 0 < left[1]
    return _around(*corners, *[0] * passes_zero)


def _around(*values: int) -> Span:
    return min(values), max(values)


def _hull(*spans: Span) -> Span:
    return _around(*(end for span in spans for end in span))


def _levels(
    clauses: Sequence[ast.comprehension], spans: Spans, board: Board
) -> Iterator[tuple[int, Spans]]:
    """The number of cases and the spans, before the first `for` and after each."""
    count = 1
    yield count, spans
    for clause in clauses:
        assert isinstance(clause.target, ast.Name)
        low, high = 1, board.side
        if isinstance(clause.iter, ast.Call):
            start, stop = (span_of(end, spans, board) for end in clause.iter.args)
            low, high = start[0], max(start[0], stop[1] - 1)
        count *= high - low + 1
        if max(count, -low, high) > _HUGE:
            # That is refused anyway, and the ranges inside must not raise it to further powers.
            count, low, high = _HUGE, -_HUGE, _HUGE
        spans = {**spans, clause.target.id: (low, high)}
        yield count, spans


def _cases(node: ast.AST, spans: Spans, board: Board) -> int:
    """The most times that any part of the formula is evaluated."""
    if not isinstance(node, ast.GeneratorExp):
        return max((_cases(part, spans, board) for part in ast.iter_child_nodes(node)), default=1)
    levels = list(_levels(node.generators, spans, board))
    parts = [(node.elt, levels[-1])]
    for place, clause in enumerate(node.generators):
        parts += [(clause.iter, levels[place]), *((test, levels[place + 1]) for test in clause.ifs)]
    return max(count * _cases(part, inner, board) for part, (count, inner) in parts)


def _require_few(formula: Expression, cases: int, board: Board) -> None:
    if cases > MAX_CASES:
        count = f"{cases:,}" if cases < 10**15 else "more than 10^15"
        raise BadInput(
            f"{formula.origin or formula}: the quantifiers can expand to {count} cases"
            f" on the {board}, and the limit is {MAX_CASES:,}"
        )
