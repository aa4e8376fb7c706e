"""Strategies as Z3 terms: an opening, a reply, and the invariant that they keep."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product

import z3
from attrs import field, frozen

from sudoku_models import BadInput, Board, Complement, Mirror, Move, Strategy
from sudoku_models.formula_strategy import CellTable, FormulaStrategy, LabelTable, coordinate_names
from sudoku_models.move import require_move
from sudoku_verify.encoding.finite.expressions import encode_expression, is_linear
from sudoku_verify.encoding.finite.folds import Value
from sudoku_verify.encoding.finite.rules import (
    EMPTY,
    BoardTerms,
    CellTerms,
    MoveTerms,
    PositionTerms,
    Term,
    entry,
    holds,
)
from sudoku_verify.encoding.finite.tables import lookup, nested

MAX_TABULATED_MOVES = 20_000


@frozen(eq=False)
class StrategyTerms:
    """A strategy on the sizes that meet `condition`, which `case` puts in words.

    A move that cannot be computed is given the label `EMPTY`, which puts it off the board.
    Where the terms hold uninterpreted functions, `axioms(move, others)` says what is known of
    them at those moves.
    """

    opening: MoveTerms | None
    reply: Callable[[MoveTerms], MoveTerms]
    condition: Term = field(factory=lambda: z3.BoolVal(True))
    case: str = ""
    axioms: Callable[[MoveTerms, Sequence[MoveTerms]], list[Term]] = lambda move, others: []

    @property
    def start(self) -> list[MoveTerms]:
        return [] if self.opening is None else [self.opening]


def is_mirrored(
    board: BoardTerms, position: PositionTerms, strategy: StrategyTerms, cells: Iterable[CellTerms]
) -> Term:
    """The opening stands, and so does the reply to any other entry in these cells."""
    answered = [
        z3.Or(
            z3.Not(board.has_move(move)),
            *(move.equals(opening) for opening in strategy.start),
            holds(board, position, strategy.reply(move)),
        )
        for move in (entry(position, cell) for cell in cells)
    ]
    return z3.And([holds(board, position, opening) for opening in strategy.start] + answered)


def encode_strategy(strategy: Strategy, board: BoardTerms) -> list[StrategyTerms]:
    """The strategy's cases, whose conditions cover every size between them."""
    # A subclass may play otherwise, so only these very types are read by their formulas.
    if type(strategy) is Mirror:
        return [StrategyTerms(None, lambda move: MoveTerms(opposite(board, move.cell), move.label))]
    if type(strategy) is Complement:
        return _complement(board)
    if type(strategy) is FormulaStrategy and (_is_linear(strategy) or not _is_small(board.model)):
        return [_formulas(strategy, board)]
    return [_tabulated(strategy, board)]


def opposite(board: BoardTerms, cell: CellTerms) -> CellTerms:
    return tuple(board.side + 1 - line for line in cell)


def centre(board: BoardTerms) -> CellTerms:
    return ((board.side + 1) / 2,) * board.dimensions


def _complement(board: BoardTerms) -> list[StrategyTerms]:
    def reply(move: MoveTerms) -> MoveTerms:
        return MoveTerms(opposite(board, move.cell), board.side + 1 - move.label)

    opening = MoveTerms(centre(board), (board.side + 1) / 2)
    return [
        StrategyTerms(None, reply, board.side % 2 == 0, "N is even"),
        StrategyTerms(opening, reply, board.side % 2 == 1, "N is odd"),
    ]


def _formulas(strategy: FormulaStrategy, board: BoardTerms) -> StrategyTerms:
    def reply(move: MoveTerms) -> MoveTerms:
        coordinates = dict(zip(coordinate_names(board.dimensions), move.cell, strict=True))
        scope = board.sizes | coordinates | {"x": move.label}
        if isinstance(strategy.cell, CellTable):
            columns = zip(*strategy.cell.entries, strict=True)
            cell = [_looked_up(column, board, move.cell) for column in columns]
        else:
            cell = [encode_expression(coordinate, scope) for coordinate in strategy.cell]
        if isinstance(strategy.label, LabelTable):
            return _move([*cell, _looked_up(strategy.label.entries, board, [move.label])])
        return _move([*cell, encode_expression(strategy.label, scope)])

    if strategy.first_move is None:
        return StrategyTerms(None, reply)
    opening = _move([encode_expression(number, board.sizes) for number in strategy.first_move])
    return StrategyTerms(opening, reply)


def require_tabulable(board: Board | None) -> Board:
    if board is None or not _is_small(board):
        raise BadInput(
            f"a Python strategy is tabulated, on one board of at most {MAX_TABULATED_MOVES:,}"
            " moves: write it as a FormulaStrategy"
        )
    return board


def _tabulated(strategy: Strategy, board: BoardTerms) -> StrategyTerms:
    """Ask for the reply to every move. Z3 does far better with that than with x*x % N."""
    model = require_tabulable(board.model)
    moves = (Move.of(*numbers) for numbers in product(model.labels, repeat=model.dimensions + 1))
    columns = list(zip(*(answer_of(strategy, model, move) for move in moves), strict=True))
    opening = answer_of(strategy, model, None)
    return StrategyTerms(
        MoveTerms.of(Move.of(*opening)) if opening else None,
        lambda move: _move([_looked_up(column, board, move.numbers) for column in columns]),
    )


def answer_of(strategy: Strategy, board: Board, move: Move | None) -> list[int]:
    """The numbers of the reply to a move or, without one, of the opening if there is any."""
    question = "the strategy's " + ("opening" if move is None else f"reply to {move}")
    nowhere = [EMPTY] * (board.dimensions + 1)
    try:
        answer = strategy.opening(board) if move is None else strategy.reply(board, move)
    except ZeroDivisionError:
        return nowhere
    except Exception as error:
        raise BadInput(f"{question} raises {type(error).__name__}: {error}") from error
    if answer is None and move is None:
        return []
    # Z3 would round 2.5 down to a line of the board, and so judge some other strategy.
    answer = require_move(answer, question)
    return answer.as_list() if answer.is_on(board) else nowhere


def _is_linear(strategy: FormulaStrategy) -> bool:
    unknowns = {*coordinate_names(strategy.dimensions), "x"}
    formulas = (*(strategy.first_move or ()), *strategy.formulas)
    return all(is_linear(formula, unknowns) for formula in formulas)


def _is_small(board: Board | None) -> bool:
    return board is not None and board.cell_count * board.side <= MAX_TABULATED_MOVES


def _looked_up(entries: Sequence[int], board: BoardTerms, indices: Sequence[Term]) -> Value:
    table = nested(entries, _numeral(board.side), len(indices))
    return Value(lookup(table, indices))


def _numeral(size: Term) -> int:
    if not z3.is_int_value(size):
        raise BadInput("a table fits one size of board: for all sizes, use formulas")
    return int(size.as_long())


def _move(values: Sequence[Value]) -> MoveTerms:
    *cell, label = (value.number for value in values)
    guards = [value.defined for value in values if not z3.is_true(value.defined)]
    return MoveTerms(tuple(cell), z3.If(z3.And(guards), label, EMPTY) if guards else label)
