"""Whether a rule file fits a board: what its names can hold there, and how far its ranges go."""

from sudoku_models.board import Board
from sudoku_models.errors import BadInput
from sudoku_models.formula_strategy import size_spans
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_models.spans import HUGE, Spans, hull, require_few, span_of

_ROUNDS_FOLLOWED = 400


def require_fit(strategy: RuleStrategy, board: Board) -> None:
    """Refuse a board that the rules cannot speak of, or on which they would take too long."""
    if board.dimensions != 2:
        raise BadInput("rules speak of rows and columns, so they need a board of two dimensions")
    spans, where = state_spans(strategy, board), f"on the {board}"
    for formula in strategy.invariant:
        require_few(formula, spans, board.side, 1, where)
    for rule in strategy.rules:
        chosen = {**spans, **dict.fromkeys(rule.choose, (1, board.side))}
        for formula in rule.formulas:
            tuples = board.side ** len(rule.choose) if formula is rule.when else 1
            require_few(formula, chosen, board.side, tuples, where)


def state_spans(strategy: RuleStrategy, board: Board) -> Spans:
    """What each name can be if turns alternate. That estimates time, and no proof rests on it."""
    spans = size_spans(board)
    spans |= dict.fromkeys("rcx", (0, board.side)) | {"filled": (0, board.cell_count)}
    spans |= {name: (value, value) for name, value in strategy.memory}
    for done in range((board.cell_count + 1) // 2):
        before = dict(spans)
        for rule in strategy.rules:
            chosen = before | dict.fromkeys(rule.choose, (1, board.side))
            for name, formula in rule.remember:
                low, high = hull(spans[name], span_of(formula.root, chosen, board.side))
                if done > _ROUNDS_FOLLOWED and (low, high) != before[name]:
                    low, high = -HUGE, HUGE
                spans[name] = (max(low, -HUGE), min(high, HUGE))
        if spans == before:
            break
    return spans
