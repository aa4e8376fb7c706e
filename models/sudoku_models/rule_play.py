"""What the rules of a rule file do at one turn."""

from collections.abc import Mapping
from functools import cache, partial
from itertools import product

from attrs import frozen

from sudoku_models.board import Board
from sudoku_models.errors import BadInput
from sudoku_models.evaluation import EmptyRange, Scope
from sudoku_models.expressions import MAX_DIGITS, Expression
from sudoku_models.formula_strategy import sizes_of
from sudoku_models.move import Move
from sudoku_models.position import Position
from sudoku_models.rule_strategy import RuleStrategy

Memory = Mapping[str, int]


class MemoryOverflow(BadInput):
    """An entry of the memory has outgrown the limit, so the game cannot be followed further."""

    def __init__(self, formula: Expression) -> None:
        super().__init__(f"{formula.origin or formula}: the value grows past {MAX_DIGITS} digits")


@frozen
class Decision:
    """A move, which may be illegal, the number of its rule, and the memory afterwards.

    Where there is no move, `fault` says why.
    """

    move: Move | None
    rule: int | None
    memory: Memory
    fault: str | None = None


def decide(
    strategy: RuleStrategy, position: Position, last: Move | None, memory: Memory
) -> Decision:
    """The first rule and tuple for which `when` holds give the move. `last` is the opponent's."""
    state = scope_of(position, last, memory)
    for number, rule in enumerate(strategy.rules, 1):
        try:
            for values in product(position.board.labels, repeat=len(rule.choose)):
                scope = {**state, **dict(zip(rule.choose, values, strict=True))}
                if rule.when.evaluate(scope):
                    move = Move.of(*(formula.evaluate(scope) for formula in rule.play))
                    changes = {name: _entry(formula, scope) for name, formula in rule.remember}
                    return Decision(move, number, {**memory, **changes})
        except EmptyRange as error:
            return Decision(None, number, memory, f"rule {number} {error}")
        except ZeroDivisionError:
            return Decision(None, number, memory, f"rule {number} divides by zero")
    return Decision(None, None, memory, "no rule gives a move")


def holds(formula: Expression, position: Position, last: Move | None, memory: Memory) -> bool:
    """Whether a formula of an invariant holds. One that has no value does not."""
    try:
        return bool(formula.evaluate(scope_of(position, last, memory)))
    except ZeroDivisionError:
        return False


def box_number(board: Board, row: int, column: int) -> int:
    """Boxes, and regions too, count from 1 in the order of their first cells. Off the board, 0."""
    if not board.has_cell((row, column)):
        return 0
    if board.regions is None:
        return (row - 1) // board.n * board.n + (column - 1) // board.k + 1
    in_order = list(dict.fromkeys(region for line in board.regions for region in line))
    return in_order.index(board.regions[row - 1][column - 1]) + 1


def scope_of(position: Position, last: Move | None, memory: Memory) -> Scope:
    board = position.board
    return {
        **sizes_of(board),
        **dict(zip("rcx", last.as_list() if last else (0, 0, 0), strict=True)),
        **memory,
        "filled": len(position.moves),
        "at": lambda i, j: position.label_at((i, j)) or 0,
        "legal": cache(lambda i, j, y: position.allows(Move.of(i, j, y))),
        "box": partial(box_number, board),
    }


def _entry(formula: Expression, scope: Scope) -> int:
    value = formula.evaluate(scope)
    if abs(value) >= 10**MAX_DIGITS:
        raise MemoryOverflow(formula)
    return value
