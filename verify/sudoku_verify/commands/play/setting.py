"""What a match is played with: everything but its moves, in a form that can be saved."""

from collections.abc import Sequence
from random import Random

from attrs import frozen

from sudoku_models import (
    BadInput,
    Board,
    Complement,
    Conjugate,
    Mirror,
    Move,
    Position,
    Role,
    Strategy,
    Symmetry,
)
from sudoku_models.board import has_only_boxes
from sudoku_models.referee import AnyStrategy, begin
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


@frozen(kw_only=True)
class Setting:
    """`strategy` is a built-in name or a strategy file's text; None is row-fill or a search."""

    start: Position
    strategy: str | None = None
    disguise: Symmetry | None = None
    you: Role = Role.SOLVER
    first: Role = Role.SOLVER

    def match(self, line: Sequence[Move] = ()) -> Match:
        """The match after these moves, and the tool's if one is due."""
        require_playable(self.start.board)
        if self.strategy is None:
            return SearchMatch(self.start, self.you, self.first).resumed(line)
        strategy = self._opponent(self.strategy)
        first = self.first if _role_of(strategy) else None
        contest = begin(strategy, self.start, first, is_perhaps_extendable)
        return StrategyMatch(self.start, (contest,)).resumed(line)

    def _opponent(self, name_or_text: str) -> AnyStrategy:
        board = self.start.board
        strategy = BUILT_IN.get(name_or_text) or parse_strategy(name_or_text, board)
        if self.disguise is None:
            return strategy
        if isinstance(strategy, RuleStrategy) or not self.disguise.preserves(board):
            raise BadInput(f"the disguise is no symmetry of the {board}, or hides no mirror")
        return Conjugate(strategy, self.disguise)

    @property
    def is_sudoku_game(self) -> bool:
        return self.strategy is not None and not _role_of(self._opponent(self.strategy))


def setting_against(strategy: str | None, start: Position, seed: int) -> Setting:
    """Against a name or a file, or else the mirror that suits the board."""
    board = start.board
    require_playable(board)
    if strategy is None or strategy == DISGUISED:
        disguise = _shuffled(board, Random(seed)) if strategy else None
        return Setting(start=start, strategy=default_strategy(board).name, disguise=disguise)
    if strategy == "any-involution":
        raise BadInput(f"{strategy} is not one strategy for the Sudoku game")
    if strategy == ROW_FILL:
        return Setting(start=start)
    if strategy in BUILT_IN:
        return Setting(start=start, strategy=strategy)
    refuse_unknown_name(strategy, [*BUILT_IN, DISGUISED, ROW_FILL])
    text = read_text(strategy)
    role = _role_of(parse_strategy(text, board, source=strategy))
    return Setting(start=start, strategy=text, you=role.other if role else Role.SOLVER)


def _role_of(strategy: AnyStrategy) -> Role | None:
    """None in the Sudoku game."""
    role = strategy.role if isinstance(strategy, RuleStrategy) else None
    return role if isinstance(role, Role) else None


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
