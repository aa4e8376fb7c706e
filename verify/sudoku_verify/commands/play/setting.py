"""What a match is played with: everything but its moves, in a form that can be saved."""

from random import Random

from attrs import frozen

from sudoku_models import (
    BadInput,
    Board,
    Complement,
    Conjugate,
    Mirror,
    Position,
    Role,
    Strategy,
    Symmetry,
)
from sudoku_models.board import has_only_boxes
from sudoku_models.games import require_legal
from sudoku_verify.commands.play.match import Match, SpoilerMatch, SudokuMatch, require_playable
from sudoku_verify.commands.prove.catalogue import ROW_FILL, default_strategy, refuse_unknown_name
from sudoku_verify.reading.strategy_file import parse_strategy
from sudoku_verify.runtime.files import read_text

DISGUISED = "disguised-mirror"
BUILT_IN: dict[str, Strategy] = {"mirror": Mirror(), "complement": Complement()}


@frozen(kw_only=True)
class Setting:
    """`strategy` is a built-in name or a strategy file's text; None in the Solver-Spoiler game."""

    start: Position
    strategy: str | None = None
    disguise: Symmetry | None = None
    you: Role = Role.SOLVER
    first: Role = Role.SOLVER

    def match(self) -> Match:
        """The match before any move."""
        board = self.start.board
        require_playable(board)
        require_legal(self.start)
        if self.strategy is None:
            return SpoilerMatch(self.start, self.you, self.first)
        if self.start.moves:
            raise BadInput("a mirror strategy plays from the empty board; --load resumes a game")
        strategy = BUILT_IN.get(self.strategy) or parse_strategy(self.strategy, board)
        if self.disguise is None:
            return SudokuMatch(self.start, strategy)
        if not self.disguise.preserves(board):
            raise BadInput(f"the disguise is no symmetry of the {board}")
        return SudokuMatch(self.start, Conjugate(strategy, self.disguise))


def sudoku_setting(start: Position, strategy: str | None, seed: int) -> Setting:
    """The Sudoku game against a name or a file, or else the mirror that suits the board."""
    board = start.board
    require_playable(board)
    if strategy is None or strategy == DISGUISED:
        disguise = _shuffled(board, Random(seed)) if strategy else None
        return Setting(start=start, strategy=default_strategy(board).name, disguise=disguise)
    if strategy in ("any-involution", ROW_FILL):
        raise BadInput(f"{strategy} is not one strategy for the Sudoku game")
    if strategy in BUILT_IN:
        return Setting(start=start, strategy=strategy)
    refuse_unknown_name(strategy, [*BUILT_IN, DISGUISED, ROW_FILL])
    text = read_text(strategy)
    parse_strategy(text, board, source=strategy)  # so that a fault names its file
    return Setting(start=start, strategy=text)


def _shuffled(board: Board, random: Random) -> Symmetry:
    """Shuffle the labels and, where boxes alone allow it, the bands and the lines within each."""

    def order(count: int) -> list[int]:
        return random.sample(range(1, count + 1), count)

    def lines(length: int) -> list[int]:
        if not has_only_boxes(board):
            return list(board.labels)
        bands = order(board.side // length)
        return [(band - 1) * length + line for band in bands for line in order(length)]

    return Symmetry(map(lines, board.box_shape), order(board.side))
