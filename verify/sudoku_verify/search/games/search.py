"""The general search. It needs nothing of a game but its turns and its ending."""

from collections.abc import Iterator

from sudoku_models import Game, Position, Role
from sudoku_models.games import Ending, Side
from sudoku_verify.runtime.checkpoint import Checkpoint, pack
from sudoku_verify.runtime.deadline import NEVER, Deadline, Progress, silent
from sudoku_verify.runtime.errors import Stopped
from sudoku_verify.search.kernel.minimax import Minimax
from sudoku_verify.search.kernel.shapes import Shapes
from sudoku_verify.search.layout import bits
from sudoku_verify.search.move_sets import as_set, conflicts_among, move_sets_of, union
from sudoku_verify.search.symmetry import Symmetries
from sudoku_verify.search.traps.defences import mildest_first
from sudoku_verify.search.traps.solutions import Cover, Solutions

LEAST_KEYED = 20
"""With fewer legal moves, a Sudoku game is settled sooner than its symmetries are found."""

MAX_SHAPED = 128
_TABLE_WORDS = 3 << 24
_MOST_KEYS = 1 << 22
_POSITIONS_WORTH_KEEPING = 4096
"""About a second of the Solver-Spoiler game."""
_RECENT_SOLUTIONS = 256


class OutOfReach(Stopped):
    """The position is too large for the search."""


class GameSearch:
    """For one game from one start. Positions are sets of moves that contain the start.

    With `within`, Solver has won once Spoiler has made so many moves and a solution is left. The
    `limit` counts positions. The costliest answers are kept in the `checkpoint`.
    """

    def __init__(
        self,
        start: Position,
        game: Game,
        within: int | None = None,
        *,
        deadline: Deadline = NEVER,
        progress: Progress = silent,
        checkpoint: Checkpoint | None = None,
        limit: int | None = None,
        least_keyed: int = LEAST_KEYED,
    ) -> None:
        self.sets = sets = move_sets_of(start.board)
        self.start, self.game, self.within = sets.set_of(start), game, within
        self.symmetries, self.solutions = Symmetries(start.board), Solutions(sets, deadline)
        self.deadline, self._progress, self._limit, self._work = deadline, progress, limit, 0
        self._numbers = list(bits(sets.legal(self.start)))
        self._places = {number: place for place, number in enumerate(self._numbers)}
        self._recent: list[int] = []
        self._checkpoint, self._title = checkpoint, f"the general search, within {within}"
        self._kept = checkpoint[self._title] if checkpoint and self._title in checkpoint else {}
        self._known = {bytes.fromhex(key): wins for key, wins in self._kept.items()}
        self._spoils = game.ending is Ending.SOLVER_SPOILER
        self._hero = Role.SPOILER if self._spoils else game.mover()
        empty_cells = start.board.cell_count - len(start.moves)
        self._conflicts = conflicts_among(sets.layout, self._numbers)
        has_shapes = not self._spoils and len(self._numbers) <= MAX_SHAPED
        self._shapes = Shapes(self._conflicts) if has_shapes else None
        self._kernel = Minimax(
            self._conflicts,
            [side is self._hero for side in game.turns],
            game.misere,
            self._is_spoiled if self._spoils else None,
            empty_cells if within is None else min(empty_cells, _horizon(game, within)),
            empty_cells,
            _TABLE_WORDS,
            0 if self._spoils else least_keyed,
            self._recall,
            self._remember,
            self._tick,
        )

    def played(self, position: int) -> int:
        return position.bit_count() - self.start.bit_count()

    def mover(self, position: int) -> Side:
        return self.game.mover(self.played(position))

    def winner(self, position: int) -> Side:
        line = [self._places[number] for number in bits(position ^ self.start)]
        return self._hero if self._kernel.wins(line) else self._hero.other

    def winning_moves(self, position: int) -> Iterator[int]:
        """The moves after which the mover wins, each as a set. The likeliest are tried first."""
        mover, moves = self.mover(position), mildest_first(self.sets, position)
        for move in moves if self._spoils else reversed(moves):
            if self.winner(position | move) is mover:
                yield move

    def cover(self, position: int) -> Cover:
        """Neighbouring positions can share many of their solutions."""
        del self._recent[:-_RECENT_SOLUTIONS]
        return self.solutions.cover(position, (), self._recent)

    def _position(self, line: list[int]) -> int:
        return self.start | as_set(map(self._numbers.__getitem__, line))

    def _is_spoiled(self, line: list[int], may_move: bool) -> bool:
        position = self._position(line)
        return not (self.cover(position).solutions if may_move else self.solutions.find(position))

    def _key(self, line: list[int]) -> bytes:
        """A Sudoku game rests on the shape of its legal moves, which more positions share."""
        if self._shapes is None:
            return self.symmetries.key(self._position(line))
        legal = (1 << len(self._numbers)) - 1 ^ union(map(self._conflicts.__getitem__, line))
        return self._shapes.shape(legal) + bytes([len(line) % len(self.game.turns)])

    def _recall(self, line: list[int]) -> bool | None:
        return self._known.get(self._key(line))

    def _remember(self, line: list[int], wins: bool, cost: int) -> None:
        key = self._key(line)
        if len(self._known) < _MOST_KEYS:
            self._known[key] = wins
        if self._checkpoint and cost >= _POSITIONS_WORTH_KEEPING:
            self._kept[key.hex()] = wins
            self._checkpoint[self._title] = pack(self._kept)

    def _tick(self, positions: int) -> None:
        self.deadline.check()
        self._work += positions
        if self._limit is not None and self._work >= self._limit:
            raise OutOfReach(f"the search reached its limit of {self._limit:,} positions")
        self._progress(f"{self._work:,} positions")


def _horizon(game: Game, within: int) -> int:
    """How many moves have been played once Spoiler has made so many."""
    return game.played_before(Role.SPOILER, within - 1) + 1 if within else 0
