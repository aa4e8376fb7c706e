"""What the general search finds, as the claim and the lines of a `game` certificate."""

from collections.abc import Generator, Iterator

from sudoku_models import Role
from sudoku_models.games import Side
from sudoku_verify.evidence.certificates import Claim, claim_about, move_lists
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.search.extension.search import Search
from sudoku_verify.search.games.search import GameSearch, OutOfReach
from sudoku_verify.search.layout import bits, lowest
from sudoku_verify.search.symmetry import Symmetry
from sudoku_verify.search.traps.evidence import Line, symmetry_line


def certificate_of(search: GameSearch, limit: int | None = None) -> tuple[Claim, Iterator[Line]]:
    """Each line comes after those that it cites. The `limit` counts nodes."""
    sets, game, winner = search.sets, search.game, search.winner(search.start)
    claim = claim_about(
        sets.board,
        "game",
        position=move_lists(sets.moves(search.start)),
        turns=[side.value for side in game.turns],
        winner=winner.value,
    )
    if game.misere:
        claim["misere"] = True
    if search.within is not None:
        claim["within"] = search.within
    return claim, _Writer(search, winner, limit).cite(search.start)


class _Writer:
    def __init__(self, search: GameSearch, winner: Side, limit: int | None) -> None:
        self._search, self._winner, self._limit = search, winner, limit
        self._sets, self._key = search.sets, search.symmetries.key
        self._nodes: dict[bytes, tuple[int, int]] = {}
        """By the key of a class, the number of its node and the position that stands for it."""
        self._symmetries: dict[Symmetry, int] = {}

    def cite(self, position: int) -> Generator[Line, None, list[int]]:
        """The lines that the position still lacks, and then its node and perhaps a symmetry."""
        key = self._key(position)
        if key not in self._nodes:
            if self._limit is not None and len(self._nodes) >= self._limit:
                raise OutOfReach(f"a certificate would take more than {self._limit:,} positions")
            reason = self._ending(position) or (yield from self._steps(position))
            yield {"position": list(bits(position)), **reason}
            self._nodes[key] = len(self._nodes), position
        number, known = self._nodes[key]
        symmetry = self._search.symmetries.between(known, position)
        if symmetry is None:
            return [number]
        if symmetry not in self._symmetries:
            yield symmetry_line(symmetry)
            self._symmetries[symmetry] = len(self._symmetries)
        return [number, self._symmetries[symmetry]]

    def _ending(self, position: int) -> Line | None:
        """The refutation or the solutions that settle the Solver-Spoiler game here, if any do."""
        search, layout = self._search, self._sets.layout
        if self._winner is Role.SPOILER and not search.solutions.find(position):
            return {"refutation": Search(layout, search.deadline).steps(list(bits(position)))}
        if self._winner is Role.SOLVER and (solutions := self._solutions(position)):
            return {"solutions": [layout.labels(bits(solution)) for solution in solutions]}
        return None

    def _solutions(self, position: int) -> tuple[int, ...]:
        search = self._search
        made = search.game.moves_of(Role.SPOILER, search.played(position))
        is_forced = self._sets.is_full(position | self._sets.legal(position))
        if made == search.within or is_forced:
            return (search.solutions.find(position),)
        if made + 1 == search.within and search.mover(position) is Role.SPOILER:
            return search.cover(position).solutions
        return ()

    def _steps(self, position: int) -> Generator[Line, None, Line]:
        moves = [1 << number for number in bits(self._sets.legal(position))]
        if moves and self._search.mover(position) is self._winner:
            moves = [self._choice(position, moves)]
        steps = []
        for move in moves:
            steps.append([lowest(move), *(yield from self.cite(position | move))])
        return {"moves": steps}

    def _choice(self, position: int, moves: list[int]) -> int:
        """A winning move, and if possible one that adds no node, or ends the game."""
        search = self._search
        for move in moves:
            if self._key(position | move) in self._nodes:
                return move
        if self._winner is Role.SPOILER and (fatal := search.cover(position).fatal):
            return fatal
        for move in search.winning_moves(position):
            return move
        raise Disagreement("the search finds a win, and then no move that wins")
