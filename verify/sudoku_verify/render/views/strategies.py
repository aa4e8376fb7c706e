"""What a strategy does: in words, and as a picture of the moves that it pairs."""

from functools import partial

from sudoku_models import Board, Cell, Complement, Mirror, Move, Position, Strategy
from sudoku_models.expressions import Expression
from sudoku_models.formula_strategy import FormulaStrategy, coordinate_names
from sudoku_models.rule_strategy import Rule, RuleStrategy
from sudoku_verify.render.figure import Figure, Mark, Meanings, figure_of
from sudoku_verify.render.report import Drawing
from sudoku_verify.words import counted

_MOST_CELLS_TO_NUMBER = 256
_EXAMPLES = 3

PLAYERS: Meanings = {Mark.FOCUS: "played by the opponent", Mark.NEW: "played by the strategy"}
ROW_FILL = (
    "Row-fill. Spoiler keeps filling one row. When it is nearly full he plays, outside it, a "
    "label that it still lacks, so that the label has no place left in the row."
)


def strategy_in_words(strategy: Strategy) -> str:
    opposite = "the opposite cell, across the centre of the board"
    match strategy:
        case Mirror():
            return f"Mirror. Move second, and answer each move with the same label in {opposite}."
        case Complement():
            return (
                f"Complement. Answer label x with label N+1-x in {opposite}. If the side N is "
                "even, move second. If it is odd, move first, with the middle label in the centre."
            )
        case FormulaStrategy():
            return f"{strategy.name}. {_formulas(strategy)}"
    return f"{strategy.name}, which its author defined. It answers each move by its own rules."


def _formulas(strategy: FormulaStrategy) -> str:
    def listed(numbers: tuple[Expression, ...]) -> str:
        return f"({', '.join(number.text for number in numbers)})"

    first, cell, label = strategy.first_move, strategy.cell, strategy.label
    start = (
        f"Open with label {first[-1].text} in cell {listed(first[:-1])}" if first else "Move second"
    )
    where = f"cell {listed(cell)}" if isinstance(cell, tuple) else "the cell that a table gives"
    what = f"label {label.text}" if isinstance(label, Expression) else "a label from a table"
    asked = ", ".join(coordinate_names(strategy.dimensions))
    return f"{start}, and answer label x in cell ({asked}) with {what} in {where}."


def rules_in_words(strategy: RuleStrategy) -> str:
    rules = (f"Rule {i}: {_rule(rule)}." for i, rule in enumerate(strategy.rules, 1))
    return " ".join([f"{strategy.name}. The first rule that applies gives the move.", *rules])


def _rule(rule: Rule) -> str:
    row, column, label = rule.play
    parts = [f"play label {label} in cell ({row}, {column})"]
    if rule.choose:
        parts.insert(0, f"for the first {', '.join(rule.choose)} where {rule.when}")
    elif rule.when.text != "1":
        parts.insert(0, f"if {rule.when}")
    return ", ".join([*parts, *(f"and set {name} to {value}" for name, value in rule.remember)])


def from_start(position: Position | None) -> str:
    """The end of a headline, for a game that does not begin on the empty board."""
    return (
        f", from a position with {counted(len(position.moves), 'filled cell')}" if position else ""
    )


def start_picture(position: Position | None) -> Drawing:
    return None if position is None else partial(figure_of, position, caption="The start.")


def pairing(strategy: Strategy, start: Position, caption: str = "") -> Figure:
    """A few moves with their replies. The strategy must be safe, and answer the last move alone."""
    board = start.board
    marks: dict[Cell, Mark] = {}
    if (opening := strategy.opening(board)) and opening not in start.moves:
        start, marks = start.play(opening), {opening.cell: Mark.NEW}
    position = start
    arrows: list[tuple[Cell, Cell]] = []
    for move in _examples(board):
        if len(arrows) < min(_EXAMPLES, board.side // 2) and position.allows(move):
            reply = strategy.reply(board, move)
            position = position.play(move).play(reply)
            marks |= {move.cell: Mark.FOCUS, reply.cell: Mark.NEW}
            arrows.append((move.cell, reply.cell))
    numbers = _pair_numbers(strategy, start)
    words = [caption, *["Each arrow leads from a move to its reply."] * bool(arrows)]
    words += ["Cells with the same small number answer each other."] * bool(numbers)
    caption = " ".join(words).strip()
    return figure_of(position, marks, caption, meanings=PLAYERS, numbers=numbers, arrows=arrows)


def _examples(board: Board) -> list[Move]:
    """Spread around the edge, so that their arrows do not lie on each other."""
    side, rest = board.side, (1,) * (board.dimensions - 2)
    cells = [(1, 2), (side // 2, 1), (2, side - 1), (1, 1), (2, 2)]
    return [Move((*rest, *cell), label) for label, cell in enumerate(cells, 1)]


def _pair_numbers(strategy: Strategy, start: Position) -> dict[Cell, int]:
    """Nothing, unless the cells do fall into pairs, whatever the label."""
    board = start.board
    if board.cell_count > _MOST_CELLS_TO_NUMBER:
        return {}
    pairs = {
        tuple(sorted([move.cell, strategy.reply(board, move).cell])) for move in start.legal_moves()
    }
    numbers = {cell: number for number, pair in enumerate(sorted(pairs), 1) for cell in pair}
    return numbers if len(numbers) == 2 * len(pairs) else {}
