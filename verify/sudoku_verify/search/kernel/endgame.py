"""Solver's defence against Spoiler's last two moves, which is nearly all of a search for traps.

A set of moves is `width` words, in which the move with number m is bit m. The sets that change
lie one after another in `sets`, and each goes by the index of its first word.
"""

from array import array
from collections.abc import Callable
from itertools import chain

from sudoku_verify.search.kernel.machine import (
    Flag,
    Int,
    Ints,
    Word,
    Words,
    bit,
    cclass,
    cfunc,
    ints,
    lowest_bit,
    popcount,
    words,
)

Complete = Callable[[list[int], list[int], int], bytes | None]
"""From clues, wanted moves and a seed: the labels of a solution, if one is soon found."""
Round = tuple[int, int, list[int]]
"""Spoiler's move, Solver's reply, and the solutions that hold all his moves after that."""


@cclass
class Endgame:
    """For one board and one thread. Its tables grow with the square of the number of moves."""

    side: Int
    moves: Int
    width: Int
    conflicts: Words  # a set for each move
    ways: Ints  # at requirement * side + i, its i-th way
    most_barred: Int  # the most ways of a requirement that one move can bar without meeting it

    sets: Words
    legal: Int
    left: Int  # what is legal after a move and its reply
    blockers: Int
    tight: Ints  # the requirements that three more moves might block
    tight_count: Int
    tightest_count: Int  # the first so many might be blocked even after the mildest reply
    culprit: Int  # the latest to be blocked, which mostly refutes the next reply too
    replies: Ints
    reply_count: Int

    pool: Words  # a set for each solution
    offers: Ints
    images: Ints  # at symmetry * (moves + 1) + move, the move's image
    fixing: Ints  # where the images start, of each symmetry that fixes both move and reply
    fixing_count: Int
    stack: Ints

    def __init__(self, side: Int, conflicts: list[int], ways: list[list[int]]) -> None:
        self.side, self.moves = side, len(conflicts) - 1
        self.width = self.moves // 64 + 1
        rows = [row.to_bytes(8 * self.width, "little") for row in conflicts]
        self.conflicts = array("Q", b"".join(rows))
        self.ways, self.tight = array("i", chain(*ways)), ints(len(ways))
        self.sets = words(3 * self.width)
        self.legal, self.left, self.blockers = 0, self.width, 2 * self.width
        self.replies, self.stack = ints(self.moves + 1), ints(self.moves + 1)
        self.pool, self.offers = words(64 * self.width), ints(64)
        self.culprit = 0
        self._find_most_barred()

    def tight_ones(self, legal: int, moves: Int) -> list[int]:
        """The requirements that so many more moves might block, and those with no legal way."""
        requirement: Int
        self.sets = array("Q", legal.to_bytes(8 * len(self.sets), "little"))
        found = []
        for requirement in range(len(self.tight)):
            if self._count(self.legal, requirement) <= moves * self._most_lost(requirement):
                found.append(requirement)
        return found

    def fork(self, legal: int, plays: list[int]) -> int:
        """One of Spoiler's `plays` after which every reply lets him block a requirement, or 0.

        With 0 the position nearly always holds, but only `defend` shows it.
        """
        self._load(legal)
        for play in plays:
            if self._next_reply(self._checked(play), 0) == self.reply_count:
                return play
        return 0

    def defend(
        self,
        clues: list[int],
        legal: int,
        plays: list[int],
        symmetries: list[list[int]],
        complete: Complete,
    ) -> tuple[list[bytes], list[Round]] | None:
        """Solutions, and a round for each of Spoiler's `plays`. None proves nothing.

        Each of the `symmetries` lists the image of every move, and fixes the clues. Most plays get
        the same reply, so that they can share solutions: on 9x9 each needs about two new ones.
        """
        self._load(legal)
        self.images = array("i", chain(*symmetries, [0]))
        self.fixing = ints(len(symmetries) + 1)
        solutions: list[bytes] = []
        rounds = []
        for number in plays:
            play: Int = self._checked(number)
            rank: Int = -1
            cited = None
            # One failure after another mostly means that Spoiler wins by more than a block.
            for _ in range(4):
                rank = self._next_reply(play, rank + 1)
                if rank == self.reply_count:
                    break
                self._choose_symmetries(play, self.replies[rank], len(symmetries))
                cited = self._cover(clues, play, self.replies[rank], solutions, complete)
                if cited is not None:
                    break
            if cited is None:
                return None
            rounds.append((play, self.replies[rank], cited))
        return solutions, rounds

    @cfunc
    def _checked(self, move: Int) -> Int:
        if not (1 <= move <= self.moves and self._has(self.legal, move)):
            raise ValueError(f"move number {move} is not legal")
        return move

    @cfunc
    def _has(self, start: Int, move: Int) -> Flag:
        return self.sets[start + (move >> 6)] & bit(move & 63) != 0

    @cfunc
    def _count(self, start: Int, requirement: Int) -> Int:
        at: Int
        count: Int = 0
        for at in range(requirement * self.side, (requirement + 1) * self.side):
            count += self._has(start, self.ways[at])
        return count

    @cfunc
    def _meets(self, move: Int, requirement: Int) -> Flag:
        at: Int
        meets: Flag = False
        for at in range(requirement * self.side, (requirement + 1) * self.side):
            meets |= self.ways[at] == move
        return meets

    @cfunc
    def _most_lost(self, requirement: Int) -> Int:
        """A cell loses just one label to a move elsewhere."""
        return 1 if requirement * self.side < self.moves else self.most_barred

    @cfunc
    def _find_most_barred(self) -> None:
        move: Int
        word: Int
        requirement: Int
        self.most_barred = 1
        for move in range(1, self.moves + 1, self.side):  # all labels are alike
            for word in range(self.width):
                self.sets[word] = self.conflicts[move * self.width + word]
            for requirement in range(len(self.tight)):
                count: Int = self._count(0, requirement)
                if count > self.most_barred and not self._meets(move, requirement):
                    self.most_barred = count

    @cfunc
    def _load(self, legal: int) -> None:
        """Take in a position. Its replies go mildest first: those that bar the fewest moves."""
        move: Int
        word: Int
        requirement: Int
        self.sets = array("Q", legal.to_bytes(8 * len(self.sets), "little"))
        ranked = []
        for move in range(1, self.moves + 1):
            if self._has(self.legal, move):
                barred: Int = 0
                for word in range(self.width):
                    barred += popcount(self.sets[word] & self.conflicts[move * self.width + word])
                ranked.append(barred << 16 | move)
        self.reply_count = self.tight_count = 0
        for move in sorted(ranked):
            self.replies[self.reply_count] = move & 0xFFFF
            self.reply_count += 1
        for requirement in range(len(self.tight)):
            if 0 < self._count(self.legal, requirement) <= 3 * self.most_barred:
                self.tight[self.tight_count] = requirement
                self.tight_count += 1
        self._sift_tight()

    @cfunc
    def _sift_tight(self) -> None:
        """Nearly every play gets the mildest reply, and this spares them most requirements."""
        i: Int
        word: Int
        for word in range(self.width):
            barred: Word = self.conflicts[self.replies[0] * self.width + word]
            self.sets[self.left + word] = self.sets[word] & ~barred
        self.tightest_count = 0
        for i in range(self.tight_count):
            requirement: Int = self.tight[i]
            if self._count(self.left, requirement) <= 2 * self._most_lost(requirement):
                self.tight[i] = self.tight[self.tightest_count]
                self.tight[self.tightest_count] = requirement
                self.tightest_count += 1

    @cfunc
    def _next_reply(self, play: Int, rank: Int) -> Int:
        """The first from this rank on that leaves no block, with `left` set; else their count."""
        word: Int
        while rank < self.reply_count:
            reply: Int = self.replies[rank]
            if not self.conflicts[play * self.width + (reply >> 6)] & bit(reply & 63):
                for word in range(self.width):
                    barred: Word = self.conflicts[play * self.width + word]
                    barred |= self.conflicts[reply * self.width + word]
                    self.sets[self.left + word] = self.sets[word] & ~barred
                if not self._has_block(
                    play, reply, self.tight_count if rank else self.tightest_count
                ):
                    break
            rank += 1
        return rank

    @cfunc
    def _has_block(self, play: Int, reply: Int, suspects: Int) -> Flag:
        """Whether Spoiler can block one of the first so many tight requirements."""
        i: Int
        if self.culprit < suspects and self._can_block(self.tight[self.culprit], play, reply):
            return True
        for i in range(suspects):
            if self._can_block(self.tight[i], play, reply):
                self.culprit = i
                return True
        return False

    @cfunc
    def _can_block(self, requirement: Int, play: Int, reply: Int) -> Flag:
        """Whether it is unmet, and one move of `left` bars every way to meet it."""
        at: Int
        word: Int
        if self._count(self.left, requirement) > self.most_barred:
            return False
        for word in range(self.width):
            self.sets[self.blockers + word] = self.sets[self.left + word]
        for at in range(requirement * self.side, (requirement + 1) * self.side):
            way: Int = self.ways[at]
            if way in (play, reply):
                return False
            if self._has(self.left, way):
                for word in range(self.width):
                    self.sets[self.blockers + word] &= self.conflicts[way * self.width + word]
                self.sets[self.blockers + (way >> 6)] &= ~bit(way & 63)
        return self._first(self.blockers) != 0

    @cfunc
    def _first(self, start: Int) -> Int:
        """The first move of a set, or 0 if it is empty."""
        word: Int
        for word in range(self.width):
            if self.sets[start + word]:
                return 64 * word + lowest_bit(self.sets[start + word])
        return 0

    @cfunc
    def _choose_symmetries(self, play: Int, reply: Int, count: Int) -> None:
        symmetry: Int
        self.fixing_count = 0
        for symmetry in range(count):
            start: Int = symmetry * (self.moves + 1)
            if self.images[start + play] == play and self.images[start + reply] == reply:
                self.fixing[self.fixing_count] = start
                self.fixing_count += 1

    @cfunc
    def _cover(
        self, clues: list[int], play: Int, reply: Int, solutions: list[bytes], complete: Complete
    ) -> list[int] | None:
        """Strike off all of `left`: with the best known solution, while any helps."""
        index: Int
        offers: Int = 0
        for index in range(len(solutions)):
            start: Int = index * self.width
            self.offers[offers] = index
            offers += (self.pool[start + (play >> 6)] & bit(play & 63) != 0) & (
                self.pool[start + (reply >> 6)] & bit(reply & 63) != 0
            )
        cited: list[int] = []
        while first := self._first(self.left):
            index = self._best_offer(offers)
            if index < 0:
                offers, index = 0, len(solutions)
                labels = complete([*clues, play, reply, first], self._wanted(), index)
                if labels is None:
                    return None
                solutions.append(labels)
                self._add_to_pool(index, labels)
            cited.append(index)
            self._strike_off(index)
        return cited or None

    @cfunc
    def _best_offer(self, offers: Int) -> Int:
        offer: Int
        word: Int
        best: Int = -1
        most: Int = 0
        for offer in range(offers):
            start: Int = self.offers[offer] * self.width
            gain: Int = 0
            for word in range(self.width):
                gain += popcount(self.pool[start + word] & self.sets[self.left + word])
            if gain > most:
                best, most = self.offers[offer], gain
        return best

    @cfunc
    def _wanted(self) -> list[int]:
        word: Int
        wanted = []
        for word in range(self.width):
            rest: Word = self.sets[self.left + word]
            while rest:
                wanted.append(64 * word + lowest_bit(rest))
                rest &= rest - 1
        return wanted

    @cfunc
    def _add_to_pool(self, index: Int, labels: bytes) -> None:
        cell: Int
        word: Int
        if index + 1 == len(self.offers):
            self.pool = array("Q", 2 * bytes(self.pool))
            self.offers = ints(2 * index + 2)
        for word in range(self.width):
            self.pool[index * self.width + word] = 0
        for cell in range(len(labels)):
            move: Int = cell * self.side + labels[cell]
            self.pool[index * self.width + (move >> 6)] |= bit(move & 63)

    @cfunc
    def _strike_off(self, index: Int) -> None:
        """Take a solution's moves out of `left`, and all their images."""
        word: Int
        i: Int
        height: Int = 0
        for word in range(self.width):
            struck: Word = self.pool[index * self.width + word] & self.sets[self.left + word]
            self.sets[self.left + word] ^= struck
            while struck:
                self.stack[height] = 64 * word + lowest_bit(struck)
                height += 1
                struck &= struck - 1
        while height:
            height -= 1
            move: Int = self.stack[height]
            for i in range(self.fixing_count):
                image: Int = self.images[self.fixing[i] + move]
                if self._has(self.left, image):
                    self.sets[self.left + (image >> 6)] ^= bit(image & 63)
                    self.stack[height] = image
                    height += 1
