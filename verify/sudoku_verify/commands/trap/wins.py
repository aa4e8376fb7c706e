"""Spoiler's wins as a certificate has them: traps, built from the cases that answer Solver."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import frozen

from sudoku_verify.commands.trap.table import Table, union
from sudoku_verify.commands.trap.turns import Turn, orbit


@frozen(eq=False)
class Trap:
    """Spoiler wins in `moves` from any position that holds `given` and allows all of `zone`.

    He starts with the one move in `play`, if there is one. After it the requirement with the ways
    `stuck` has none left, or `steps` refute the position, or `cases` answer every reply.
    """

    given: int
    play: int
    zone: int
    moves: int
    stuck: int = 0
    steps: Sequence[Any] = ()
    cases: tuple["Case", ...] = ()
    symmetries: tuple[Turn, ...] = ()


@frozen(eq=False)
class Case:
    """A trap, turned to fit a position, with its `given` and `zone` as they then are."""

    trap: Trap
    turn: Turn | None
    given: int
    zone: int

    @classmethod
    def of(cls, trap: Trap, turn: Turn | None = None) -> "Case":
        if turn is None:
            return cls(trap, None, trap.given, trap.zone)
        return cls(trap, turn, turn(trap.given), turn(trap.zone))

    def replies(self, table: Table, position: int) -> int:
        """What it answers: the reply that it is given or, if none, all that spare its zone."""
        return self.given & ~position or table.legal(self.zone)


class Blocks:
    """The traps of one move that leave a requirement with no way to meet it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._known: dict[tuple[int, int], Case] = {}

    def find(self, position: int, requirements: Iterable[int], allowed: int) -> Case | None:
        return next(self.each(position, requirements, allowed), None)

    def each(self, position: int, requirements: Iterable[int], allowed: int) -> Iterator[Case]:
        """A block of each requirement that has one, with an allowed move or with none."""
        table, legal = self._table, self._table.legal(position)
        for ways in requirements:
            if ways & position:
                continue
            left = ways & legal
            if not left:
                yield self._case(position, 0, ways)
            elif plays := table.blockers(left) & allowed & ~ways:
                yield self._case(position, plays & -plays, ways)

    def _case(self, position: int, play: int, ways: int) -> Case:
        table = self._table
        given = table.barring(ways & table.legal(play), position)
        if (given, play) not in self._known:
            self._known[given, play] = Case.of(Trap(given, play, play, play.bit_count(), ways))
        return self._known[given, play]


class Answers:
    """Gathers cases for a position at Solver's turn, until no reply is `unanswered`."""

    def __init__(self, table: Table, position: int, symmetries: Sequence[Turn]) -> None:
        self._table, self._position, self._symmetries = table, position, tuple(symmetries)
        self._cases: list[tuple[Case, int]] = []
        self._legal = self.unanswered = table.legal(position)

    def add(self, case: Case) -> None:
        replies = orbit(case.replies(self._table, self._position), self._symmetries)
        self._cases.append((case, replies))
        self.unanswered &= ~replies

    def trap(self, play: int) -> Trap:
        """The trap that starts with `play`, given only the entries that it needs."""
        table, symmetries = self._table, self._symmetries
        cases, answered = [], 0
        for case, replies in sorted(self._cases, key=lambda pair: -pair[1].bit_count()):
            if replies & self._legal & ~answered:
                cases.append(case)
                answered |= replies
        given = union(case.given for case in cases) & self._position | play
        given |= table.barring(table.legal(given) & ~answered, self._position)
        return Trap(
            given=orbit(given, symmetries) & ~play,
            play=play,
            zone=orbit(union(case.zone for case in cases), symmetries) | play,
            moves=max((case.trap.moves for case in cases), default=0) + play.bit_count(),
            cases=tuple(cases),
            symmetries=symmetries,
        )
