"""Whom a match is played against, in a form that can be saved."""

from collections.abc import Sequence
from random import Random

from attrs import frozen

from sudoku_models import (
    BadInput,
    Board,
    Complement,
    Conjugate,
    Game,
    Mirror,
    Move,
    Position,
    Strategy,
    Symmetry,
)
from sudoku_models.board import has_only_boxes
from sudoku_models.games import Side
from sudoku_models.referee import AnyStrategy, begin, side_of
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.commands.play.match import (
    Match,
    SearchMatch,
    StrategyMatch,
    is_perhaps_extendable,
    require_playable,
)
from sudoku_verify.prover.catalogue import ROW_FILL, default_strategy, refuse_unknown_name
from sudoku_verify.reading.strategy_file import parse_strategy
from sudoku_verify.runtime.files import read_text

DISGUISED = "disguised-mirror"
BUILT_IN: dict[str, Strategy] = {"mirror": Mirror(), "complement": Complement()}


@frozen
class Opponent:
    """`strategy` is a built-in name or a strategy file's text; None is row-fill or a search."""

    strategy: str | None = None
    disguise: Symmetry | None = None

    def on(self, board: Board) -> AnyStrategy | None:
        if self.strategy is None:
            return None
        strategy = BUILT_IN.get(self.strategy) or parse_strategy(self.strategy, board)
        if self.disguise is None:
            return strategy
        if isinstance(strategy, RuleStrategy) or not self.disguise.preserves(board):
            raise BadInput(f"the disguise is no symmetry of the {board}, or hides no mirror")
        return Conjugate(strategy, self.disguise)

    def side(self, start: Position) -> Side | None:
        """A search takes whichever side the person leaves it."""
        strategy = self.on(start.board)
        return None if strategy is None else side_of(strategy, start)

    def match(self, start: Position, game: Game, you: Side, line: Sequence[Move] = ()) -> Match:
        """The match after these moves, and the tool's if any are due."""
        require_playable(start.board)
        strategy = self.on(start.board)
        if strategy is None:
            return SearchMatch(start, game, you).resumed(line)
        contest = begin(
            strategy, start, None, is_perhaps_extendable, turns=game.turns, misere=game.misere
        )
        return StrategyMatch(start, (contest,)).resumed(line)


def opponent_named(strategy: str, board: Board, seed: int) -> Opponent:
    """A built-in name, or else a file."""
    if strategy == DISGUISED:
        return Opponent(default_strategy(board).name, _shuffled(board, Random(seed)))
    if strategy == "any-involution":
        raise BadInput(f"{strategy} is not one strategy for the Sudoku game")
    if strategy == ROW_FILL:
        return Opponent()
    if strategy in BUILT_IN:
        return Opponent(strategy)
    refuse_unknown_name(strategy, [*BUILT_IN, DISGUISED, ROW_FILL])
    text = read_text(strategy)
    parse_strategy(text, board, source=strategy)  # so that a fault is reported with the file's name
    return Opponent(text)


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
