"""Who wins, under any order of turns and any ending. `search/games/search.py` is its door.

The moves that are legal at the start count from 0, and a set of them is `width` words. What is
still legal, and how many moves were played, settle the rest of any game. So that is a table's key.
"""

from array import array
from collections.abc import Callable

from sudoku_verify.search.kernel.machine import (
    Flag,
    Int,
    Ints,
    Long,
    Word,
    Words,
    bit,
    cclass,
    cfunc,
    ints,
    lowest_bit,
    popcount,
    scramble,
    words,
)

IsSpoiled = Callable[[list[int], bool], bool]
"""Whether no solution is left after these moves or, if Spoiler may move, after one more."""


@cclass
class Minimax:
    """For one game and one thread. It tells whether one side, the *hero*, wins."""

    moves: Int
    width: Int
    conflicts: Words  # a set for each move
    is_heros: Ints  # for each of the turns
    period: Int
    misere: Flag
    is_spoiled: IsSpoiled | None
    horizon: Int
    full: Int

    line: Ints  # the moves played
    legal: Words  # a set for each count of moves played
    ranked: Words  # a stack of moves to try, each under its rank
    top: Long
    killers: Ints  # for each count of moves played, the move that last won there
    table: Words  # an entry is a set of legal moves, and then 2 * its `_tag` + who wins
    entries: Long
    most_entries: Long

    least_keyed: Int
    recall: Callable[[list[int]], bool | None]
    remember: Callable[[list[int], bool, int], None]
    tick: Callable[[int], None]
    expanded: Long

    def __init__(
        self,
        conflicts: list[int],
        is_heros: list[bool],
        misere: Flag,
        is_spoiled: IsSpoiled | None,
        horizon: Int,
        full: Int,
        most_words: Long,
        least_keyed: Int,
        recall: Callable[[list[int]], bool | None],
        remember: Callable[[list[int], bool, int], None],
        tick: Callable[[int], None],
    ) -> None:
        """With `is_spoiled`, the hero is Spoiler, who makes no move once `horizon` are played.

        So many moves as `full` fill the board. A position with `least_keyed` legal moves goes
        through `recall`, and then to `remember` with the positions that it cost. `tick` is told
        of each so many positions, and may raise.
        """
        move: Int
        self.moves, self.width = len(conflicts), len(conflicts) // 64 + 1
        rows = [row.to_bytes(8 * self.width, "little") for row in conflicts]
        self.conflicts = array("Q", b"".join(rows))
        self.is_heros, self.period, self.misere = array("i", is_heros), len(is_heros), misere
        self.is_spoiled, self.horizon, self.full = is_spoiled, horizon, full
        self.line, self.killers = ints(full + 1), ints(full + 1)
        self.legal, self.ranked = words(self.width * (full + 1)), words(self.moves + 1)
        for move in range(self.moves):
            self.legal[move >> 6] |= bit(move & 63)
        self.entries, self.most_entries = 1, most_words // (self.width + 1)
        self.table = words(self.width + 1)
        self.least_keyed, self.recall, self.remember = least_keyed, recall, remember
        self.tick, self.expanded = tick, 0

    def wins(self, line: list[int]) -> bool:
        """Whether the hero wins after these moves."""
        played: Int
        move: Int
        self.top = 0  # an earlier question may have been cut short
        for played, move in enumerate(line):
            if not (0 <= move < self.moves and self._has(played, move)):
                raise ValueError(f"move {move} is not legal")
            self._play(played, move)
        return self._wins(len(line))

    @cfunc
    def _has(self, played: Int, move: Int) -> Flag:
        return self.legal[played * self.width + (move >> 6)] & bit(move & 63) != 0

    @cfunc
    def _size(self, played: Int) -> Int:
        at: Int
        size: Int = 0
        for at in range(played * self.width, (played + 1) * self.width):
            size += popcount(self.legal[at])
        return size

    @cfunc
    def _play(self, played: Int, move: Int) -> None:
        word: Int
        self.line[played] = move
        for word in range(self.width):
            at: Int = played * self.width + word
            self.legal[at + self.width] = self.legal[at] & ~self.conflicts[move * self.width + word]

    @cfunc
    def _wins(self, played: Int) -> Flag:
        size: Int = self._size(played)
        is_heros: Flag = self.is_heros[played % self.period] != 0
        if size == 0:
            return is_heros == self.misere if self.is_spoiled is None else played < self.full
        at: Long = self._find(played)
        if at >= 0:
            return self.table[at] & 1 != 0
        wins: Flag
        if size < self.least_keyed:
            wins = self._searched(played, is_heros)
        else:
            line, before = self._line(played), self.expanded
            known = self.recall(line)
            wins = self._searched(played, is_heros) if known is None else known
            if known is None:
                self.remember(line, wins, self.expanded - before)
        self._store(played, wins)
        return wins

    @cfunc
    def _searched(self, played: Int, is_heros: Flag) -> Flag:
        self._count()
        if self.is_spoiled is not None:
            if self.is_spoiled(self._line(played), is_heros and played < self.horizon):
                return True
            if played + is_heros >= self.horizon or self._size(played) == self.full - played:
                return False  # he has no move left, or the solution holds every legal one
        bottom: Long = self.top
        found: Flag = self._rank(played, is_heros)
        while self.top > bottom and not found:
            self.top -= 1
            move: Int = self.ranked[self.top] & 0xFFFF
            self._play(played, move)
            found = self._wins(played + 1) == is_heros
            if found:
                self.killers[played] = move
        self.top = bottom
        return found == is_heros

    @cfunc
    def _rank(self, played: Int, is_heros: Flag) -> Flag:
        """Stack the legal moves, the likeliest on top. True if the table has one that wins.

        In the Sudoku game that is the move that leaves the least to search. In the other it is
        the one that bars the fewest: it meets requirements that are close to being blocked.
        """
        word: Int
        bottom: Long = self.top
        if bottom + self.moves > len(self.ranked):
            self.ranked = array("Q", 2 * bytes(self.ranked))
        for word in range(self.width):
            rest: Word = self.legal[played * self.width + word]
            while rest:
                move: Int = 64 * word + lowest_bit(rest)
                rest &= rest - 1
                self._play(played, move)
                at: Long = self._find(played + 1)
                if at >= 0:
                    if (self.table[at] & 1 != 0) == is_heros:
                        return True
                    continue
                rank: Word = self._size(played + 1)
                if self.is_spoiled is None:
                    rank = self.moves - rank
                elif is_heros and move == self.killers[played]:
                    rank = self.moves
                self._push(bottom, rank << 16 | move)
        return False

    @cfunc
    def _push(self, bottom: Long, item: Word) -> None:
        at: Long = self.top
        while at > bottom and self.ranked[at - 1] > item:
            self.ranked[at] = self.ranked[at - 1]
            at -= 1
        self.ranked[at] = item
        self.top += 1

    @cfunc
    def _line(self, played: Int) -> list[int]:
        return [self.line[i] for i in range(played)]

    @cfunc
    def _count(self) -> None:
        """The table starts afresh as it grows with the work, so a small game takes little room."""
        self.expanded += 1
        if self.expanded % 64 == 0:
            self.tick(64)
        if self.expanded > self.entries // 4 and 4 * self.entries <= self.most_entries:
            self.entries *= 4
            self.table = words(self.entries * (self.width + 1))

    @cfunc
    def _tag(self, played: Int) -> Word:
        """The Sudoku game depends only on the place in the turns. No entry has the tag 0."""
        return 1 + (played % self.period if self.is_spoiled is None else played)

    @cfunc
    def _place(self, played: Int) -> Long:
        at: Int
        mixed: Word = self._tag(played)
        for at in range(played * self.width, (played + 1) * self.width):
            mixed = scramble(scramble(mixed) ^ self.legal[at])
        return (mixed & self.entries - 1) * (self.width + 1)

    @cfunc
    def _find(self, played: Int) -> Long:
        """Where the table says who wins, or -1."""
        word: Int
        at: Long = self._place(played)
        for word in range(self.width):
            if self.table[at + word] != self.legal[played * self.width + word]:
                return -1
        return at + self.width if self.table[at + self.width] >> 1 == self._tag(played) else -1

    @cfunc
    def _store(self, played: Int, wins: Flag) -> None:
        word: Int
        at: Long = self._place(played)
        for word in range(self.width):
            self.table[at + word] = self.legal[played * self.width + word]
        self.table[at + self.width] = 2 * self._tag(played) + wins
