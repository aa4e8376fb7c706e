"""Backtracking with propagation, on any board of groups. `search/completion.py` is its door.

For each slot, one word holds the ways that are still open. A requirement with one way left forces
it, and one with none is a dead end. The slot of a smaller group forces nothing: it only keeps
its ways apart. Moves and slots have the numbers of the `Layout`.
"""

from collections.abc import Callable, Iterable

from sudoku_verify.search.kernel.lemmas import Lemmas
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


@cclass
class Completer:
    """For one board of side 64 at most, and one thread. Each search starts afresh."""

    side: Int
    cells: Int
    requirements: Int
    slots: Int
    way: Ints  # at slot * side + i, the slot's i-th way
    seats: Ints  # for each move in turn, 64 * slot + i wherever it is a slot's i-th way
    first_seat: Ints
    all_open: Words

    open: Words
    trail: Ints  # the moves that were closed, in order
    closed: Int
    pending: Ints  # the requirements that were left with one way
    waiting: Int
    placed_in: Words  # for each move, the latest round of propagation that placed it
    round: Word
    guesses: Ints
    closed_before: Ints  # for each guess, the length of the trail before it
    unmet: Ints  # every requirement; those past the first `unmet_count` are known to be met
    unmet_count: Int
    unmet_before: Ints  # for each guess, that count before it
    blame: Words  # for each requirement, how often it was a dead end
    wanted_in: Words  # for each move, the latest search that wanted it
    searches: Word
    random: Word
    has_failed: Flag

    # Why each move is as it is, for `Lemmas`, which says what the numbers mean.
    cause: Ints
    depth_of: Ints
    depth: Int
    dead_end: Int
    goal: list[int]

    def __init__(self, side: Int, cells: Int, groups: list[list[int]], units: Int) -> None:
        """The first so many groups are the `units`."""
        moves: Int = cells * side
        self.side, self.cells = side, cells
        self.requirements, self.slots = cells + units * side, cells + len(groups) * side
        self._seat_moves(groups)
        self.open, self.blame = words(self.slots), words(self.slots)
        self.trail, self.pending = ints(moves + 1), ints(2 * self.slots + 1)
        self.placed_in, self.wanted_in = words(moves + 1), words(moves + 1)
        self.guesses, self.closed_before = ints(cells + 1), ints(cells + 1)
        self.unmet, self.unmet_before = ints(self.requirements), ints(cells + 1)
        self.cause, self.depth_of = ints(moves + 1), ints(moves + 1)
        self.round = self.searches = 0

    @cfunc
    def _seat_moves(self, groups: list[list[int]]) -> None:
        side: Int = self.side
        cell: Int
        label: Int
        slot: Int
        i: Int
        seat: Int = 0
        places: list[list[tuple[int, int]]] = [[] for _ in range(self.cells)]
        for group, members in enumerate(groups):
            for i, cell in enumerate(members):
                places[cell].append((self.cells + group * side, i))
        self.way, self.all_open = ints(self.slots * side), words(self.slots)
        self.first_seat = ints(self.cells * side + 2)
        self.seats = ints(side * (self.cells + sum(map(len, groups))))
        for cell in range(self.cells):
            for label in range(side):
                for slot, i in [(cell - label, label), *places[cell]]:
                    self.way[(slot + label) * side + i] = cell * side + label + 1
                    self.all_open[slot + label] |= bit(i)
                    self.seats[seat] = 64 * (slot + label) + i
                    seat += 1
                self.first_seat[cell * side + label + 2] = seat

    def search(
        self,
        clues: Iterable[int],
        barred: Iterable[int],
        wanted: Iterable[int],
        most: Long,
        keep: Long,
        budget: Long,
        seed: Word,
        tick: Callable[[], None],
        lemmas: Lemmas | None = None,
    ) -> tuple[list[bytes], int, bool, int]:
        """The first `keep` solutions, their count up to `most`, whether that is all there are,
        and the guesses made, which stop at the `budget`. `tick` may raise to end the search.

        With `lemmas` the search must find no solution but their goal."""
        solutions: list[bytes] = []
        count: Long = 0
        work: Long = 0
        depth: Int = 0
        lemma: Int = 0
        # An early wrong guess can cost without limit, so until a solution is found the search
        # starts over, at ever longer intervals. It keeps what it has learned about whom to blame.
        restart: Long = 2 * self.cells + 100
        # A guess scans every requirement, so this is a few milliseconds when compiled.
        guesses_a_tick: Long = 1 + 500_000 // self.slots
        self._reset(wanted, seed)
        alive: Flag = self._start(clues, barred)
        while True:
            if alive:
                requirement: Int = self._tightest()
                if requirement >= 0:
                    if work == budget:
                        return solutions, count, False, work
                    work += 1
                    if work % guesses_a_tick == 0:
                        tick()
                    if work >= restart and depth and not count:
                        restart, depth = 2 * restart, 0
                        self._reopen(0)
                        continue
                    self.guesses[depth] = self._guess(requirement)
                    self.closed_before[depth] = self.closed
                    self.unmet_before[depth] = self.unmet_count
                    self.depth = depth + 1
                    alive = self._place(self.guesses[depth], -1) and self._propagate()
                    depth += 1
                    continue
                count += 1
                if count <= keep:
                    solutions.append(self._labels())
                if count == most:
                    return solutions, count, depth == 0, work
            if lemmas is not None:
                if alive and not self._is_the_goal():
                    return solutions, count, False, work
                depth, lemma = lemmas.learn(-1 if alive else self.dead_end, depth)
            if depth == 0:
                return solutions, count, True, work
            depth -= 1
            self._reopen(depth)
            self.depth = self.depth_of[self.guesses[depth]] = depth
            alive = self._close(self.guesses[depth], -lemma) and self._propagate()

    def lemmas_against(self, goal: list[int]) -> Lemmas:
        """For the next search. The goal is a solution, the one barred move, or empty."""
        self.goal = [self._checked(move) for move in goal]
        return Lemmas(self.side, self.way, self.all_open, self.cause, self.depth_of, self.goal)

    @cfunc
    def _is_the_goal(self) -> Flag:
        for move in self.goal:
            if not self._is_open(move):
                return False
        return len(self.goal) == self.cells

    def propagate(self, clues: Iterable[int], barred: Iterable[int]) -> list[int] | None:
        """For each cell, the labels that forced moves leave it, as bits. None at a dead end."""
        self._reset((), 0)
        if not self._start(clues, barred):
            return None
        return [self.open[cell] for cell in range(self.cells)]

    @cfunc
    def _reset(self, wanted: Iterable[int], seed: Word) -> None:
        slot: Int
        self.closed = self.waiting = self.depth = 0
        self.round += 1
        self.searches += 1
        self.random, self.has_failed = seed, False
        for slot in range(self.slots):
            self.open[slot] = self.all_open[slot]
            self.blame[slot] = 1
        for slot in range(self.requirements):
            self.unmet[slot] = slot
        self.unmet_count = self.requirements
        for move in wanted:
            self.wanted_in[self._checked(move)] = self.searches

    @cfunc
    def _start(self, clues: Iterable[int], barred: Iterable[int]) -> Flag:
        move: Int
        for number in barred:
            move = self._checked(number)
            self.depth_of[move] = 0
            if self._is_open(move) and not self._close(move, 0):
                return False
        for number in clues:
            move = self._checked(number)
            if not (self._is_open(move) and self._place(move, -2)):
                return False
        return self._propagate()

    @cfunc
    def _checked(self, move: Int) -> Int:
        """Compiled code does not check an index, so whatever comes from outside is checked here."""
        if not 1 <= move <= self.cells * self.side:
            raise ValueError(f"there is no move number {move}")
        return move

    @cfunc
    def _is_open(self, move: Int) -> Flag:
        seat: Int = self.seats[self.first_seat[move]]
        return self.open[seat >> 6] & bit(seat & 63) != 0

    @cfunc
    def _place(self, move: Int, cause: Int) -> Flag:
        """Close the move's rivals. It stays open itself, as the one way of each of its slots."""
        at: Int
        self.placed_in[move] = self.round
        self.cause[move], self.depth_of[move] = cause, self.depth
        for at in range(self.first_seat[move], self.first_seat[move + 1]):
            slot: Int = self.seats[at] >> 6
            rivals: Word = self.open[slot] ^ bit(self.seats[at] & 63)
            while rivals:
                if not self._close(self.way[slot * self.side + lowest_bit(rivals)], move):
                    return False
                rivals &= rivals - 1
        return True

    @cfunc
    def _close(self, move: Int, cause: Int) -> Flag:
        """Take an open move out of its slots. False if a requirement is left with no way."""
        at: Int
        alive: Flag = True
        waiting: Int = self.waiting
        self.trail[self.closed] = move
        self.closed += 1
        self.cause[move] = cause
        for at in range(self.first_seat[move], self.first_seat[move + 1]):
            slot: Int = self.seats[at] >> 6
            left: Word = self.open[slot] ^ bit(self.seats[at] & 63)
            self.open[slot] = left
            if slot < self.requirements:
                # Written always and kept only if it counts: a branch here is often mispredicted.
                self.pending[waiting] = slot
                waiting += popcount(left) == 1
                if not left:
                    self.blame[slot] += 1
                    alive, self.has_failed, self.dead_end = False, True, slot
        self.waiting = waiting
        return alive

    @cfunc
    def _propagate(self) -> Flag:
        done: Int = 0
        while done < self.waiting:
            slot: Int = self.pending[done]
            done += 1
            move: Int = self.way[slot * self.side + lowest_bit(self.open[slot])]
            if self.placed_in[move] != self.round and not self._place(move, slot):
                return False
        self.waiting = 0
        return True

    @cfunc
    def _reopen(self, depth: Int) -> None:
        """Go back to just before the guess at this depth."""
        length: Int = self.closed_before[depth]
        step: Int
        at: Int
        for step in range(length, self.closed):
            move: Int = self.trail[step]
            for at in range(self.first_seat[move], self.first_seat[move + 1]):
                self.open[self.seats[at] >> 6] |= bit(self.seats[at] & 63)
        self.closed, self.waiting, self.unmet_count = length, 0, self.unmet_before[depth]
        self.round += 1

    @cfunc
    def _tightest(self) -> Int:
        """The unmet requirement with the most blame for each spare way, or -1 if all are met."""
        at: Int
        kept: Int = 0
        best: Int = -1
        best_blame: Word = 0
        best_spare: Word = 1
        # Sifting out the met ones halves the later scans. It swaps, so that `_reopen` can undo it.
        for at in range(self.unmet_count):
            slot: Int = self.unmet[at]
            spare: Word = popcount(self.open[slot]) - 1
            self.unmet[at], self.unmet[kept] = self.unmet[kept], slot
            kept += spare != 0
            blame: Word = self.blame[slot] * (spare != 0)
            if blame * best_spare > best_blame * spare:
                best, best_blame, best_spare = slot, blame, spare
                if spare == 1 and not self.has_failed:
                    return slot  # with no blame yet, none can be tighter
        self.unmet_count = kept
        return best

    @cfunc
    def _guess(self, requirement: Int) -> Int:
        """One of its open ways at random, and a wanted one if there is any."""
        ways: Word = self.open[requirement]
        wanted: Word = 0
        rest: Word = ways
        while rest:
            i: Int = lowest_bit(rest)
            if self.wanted_in[self.way[requirement * self.side + i]] == self.searches:
                wanted |= bit(i)
            rest &= rest - 1
        ways = wanted or ways
        self.random = scramble(self.random)
        skips: Int = (self.random >> 32) * popcount(ways) >> 32
        while skips:
            ways &= ways - 1
            skips -= 1
        return self.way[requirement * self.side + lowest_bit(ways)]

    @cfunc
    def _labels(self) -> bytes:
        cell: Int
        labels = bytearray(self.cells)
        for cell in range(self.cells):
            labels[cell] = lowest_bit(self.open[cell]) + 1
        return bytes(labels)
