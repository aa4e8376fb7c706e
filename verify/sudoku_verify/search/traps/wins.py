"""Spoiler's wins as a certificate has them: traps, built from the cases that answer Solver."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from attrs import frozen

from sudoku_verify.search.layout import bits
from sudoku_verify.search.move_sets import MoveSets, union
from sudoku_verify.search.symmetry import Symmetry, orbit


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
    symmetries: tuple[Symmetry, ...] = ()


@frozen(eq=False)
class Case:
    """A trap, turned to fit a position, with its `given` and `zone` as they then are."""

    trap: Trap
    symmetry: Symmetry | None
    given: int
    zone: int

    @classmethod
    def of(cls, trap: Trap, symmetry: Symmetry | None = None) -> "Case":
        if symmetry is None:
            return cls(trap, None, trap.given, trap.zone)
        return cls(trap, symmetry, symmetry(trap.given), symmetry(trap.zone))

    def replies(self, sets: MoveSets, position: int) -> int:
        """What it answers: the reply that it is given or, if none, all that spare its zone."""
        return self.given & ~position or sets.legal(self.zone)


class Blocks:
    """The traps of one move that leave a requirement with no way to meet it."""

    def __init__(self, sets: MoveSets) -> None:
        self._sets = sets
        self._blockers = lru_cache(1 << 16)(sets.blockers)
        self._known: dict[tuple[int, int], Case] = {}

    def find(self, position: int, requirements: Iterable[int], allowed: int) -> Case | None:
        return next(self.each(position, requirements, allowed), None)

    def each(self, position: int, requirements: Iterable[int], allowed: int) -> Iterator[Case]:
        """A block of each requirement that has one, with an allowed move or with none."""
        legal = self._sets.legal(position)
        for ways in requirements:
            if ways & position:
                continue
            left = ways & legal
            if not left:
                yield self._case(position, 0, ways)
            elif plays := self._blockers(left) & allowed & ~ways:
                yield self._case(position, plays & -plays, ways)

    def _case(self, position: int, play: int, ways: int) -> Case:
        sets = self._sets
        given = _barring(sets, ways & sets.legal(play), position)
        if (given, play) not in self._known:
            self._known[given, play] = Case.of(Trap(given, play, play, play.bit_count(), ways))
        return self._known[given, play]


class Answers:
    """Gathers cases for a position at Solver's turn, until no reply is `unanswered`."""

    def __init__(self, sets: MoveSets, position: int, symmetries: Sequence[Symmetry]) -> None:
        self._sets, self._position, self._symmetries = sets, position, tuple(symmetries)
        self._cases: list[tuple[Case, int]] = []
        self._legal = self.unanswered = sets.legal(position)

    def add(self, case: Case) -> None:
        replies = orbit(case.replies(self._sets, self._position), self._symmetries)
        self._cases.append((case, replies))
        self.unanswered &= ~replies

    def trap(self, play: int) -> Trap:
        """The trap that starts with `play`, given only the entries that it needs."""
        sets, symmetries = self._sets, self._symmetries
        cases, answered = [], 0
        for case, replies in sorted(self._cases, key=lambda pair: -pair[1].bit_count()):
            if replies & self._legal & ~answered:
                cases.append(case)
                answered |= replies
        given = union(case.given for case in cases) & self._position | play
        given |= _barring(sets, sets.legal(given) & ~answered, self._position)
        return Trap(
            given=orbit(given, symmetries) & ~play,
            play=play,
            zone=orbit(union(case.zone for case in cases), symmetries) | play,
            moves=max((case.trap.moves for case in cases), default=0) + play.bit_count(),
            cases=tuple(cases),
            symmetries=symmetries,
        )


def _barring(sets: MoveSets, moves: int, position: int) -> int:
    """A few entries of the position that between them conflict with all these moves."""
    entries, chosen = list(bits(position)), 0
    while moves:
        entry = max(entries, key=lambda entry: (sets.conflicts[entry] & moves).bit_count())
        chosen |= 1 << entry
        moves &= ~sets.conflicts[entry]
    return chosen
