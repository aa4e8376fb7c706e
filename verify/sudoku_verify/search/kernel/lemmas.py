"""Turn the completer's dead ends into lemmas that the checker follows by unit propagation.

A fact is a move's number if the move is played, and its negative if a lemma has closed it. A
lemma denies the guess that failed, together with those earlier facts that the failure needed.

The completer keeps a `cause` for each move. For a played one it is the requirement that forced
it, or -1 for a guess, or -2 for a clue. For a closed one it is the rival that was played, or else
minus the number of a lemma. Lemma 0 is given: it denies the goal.
"""

from sudoku_verify.search.kernel.machine import (
    Flag,
    Int,
    Ints,
    Word,
    Words,
    cclass,
    cfunc,
    ints,
    lowest_bit,
)


@cclass
class Lemmas:
    """For one search. It reads the completer's own arrays, and recurses once for each cell."""

    side: Int
    way: Ints
    all_open: Words
    cause: Ints
    depth_of: Ints
    literals: list[list[int]]
    hints: list[list[int]]  # a requirement's number from 1, or minus a lemma's

    new_literals: list[int]
    new_hints: list[int]
    seen_in: Ints  # for each move, the latest attempt that met it
    attempt: Int
    depth: Int
    needs_the_guess: Flag

    def __init__(
        self, side: Int, way: Ints, all_open: Words, cause: Ints, depth_of: Ints, goal: list[int]
    ) -> None:
        self.side, self.way, self.all_open = side, way, all_open
        self.cause, self.depth_of = cause, depth_of
        self.literals, self.hints = [[-move for move in goal]], [[]]
        self.seen_in, self.attempt = ints(len(cause)), 0

    def learn(self, dead_end: Int, depth: Int) -> tuple[int, int]:
        """A lemma for a requirement with no way left, or with -1 for having reached the goal.

        Returns the depth of the latest guess that is to blame, and the number of the lemma.
        """
        while True:
            self.new_literals, self.new_hints = [], []
            self.attempt += 1
            self.depth, self.needs_the_guess = depth, False
            self._cite(dead_end + 1, 0)
            if self.needs_the_guess or depth == 0:
                self.literals.append(self.new_literals)
                self.hints.append(self.new_hints)
                return depth, len(self.hints) - 1
            depth -= 1

    @cfunc
    def _cite(self, hint: Int, fact: Int) -> None:
        """Add a hint that leaves only this fact, after whatever rules out its other literals."""
        literal: Int
        if hint > 0:
            ways: Word = self.all_open[hint - 1]
            while ways:
                move: Int = self.way[(hint - 1) * self.side + lowest_bit(ways)]
                ways &= ways - 1
                if move != fact:
                    self._need(self.cause[move] if self.cause[move] > 0 else -move)
        else:
            for literal in self.literals[-hint]:
                if literal != fact:
                    self._need(-literal)
        self.new_hints.append(hint)

    @cfunc
    def _need(self, fact: Int) -> None:
        move: Int = abs(fact)
        cause: Int = self.cause[move]
        if self.seen_in[move] == self.attempt or (fact > 0 and cause == -2):
            return
        self.seen_in[move] = self.attempt
        if self.depth_of[move] < self.depth:
            self.new_literals.append(-fact)
        elif fact > 0 and cause == -1:
            self.new_literals.append(-fact)
            self.needs_the_guess = True
        else:
            self._cite(cause + 1 if fact > 0 else cause, fact)

    def proof(self) -> tuple[list[int], list[list[list[int]]]]:
        """The requirements and lemmas that the last lemma rests on, numbered for the checker."""
        hint: Int
        lemma: Int
        last: Int = len(self.hints) - 1
        number: dict[int, int] = {0: 0}
        premises: list[int] = []
        is_needed: Ints = ints(last + 1)
        is_needed[last] = 1
        for lemma in range(last, 0, -1):
            for hint in self.hints[lemma] if is_needed[lemma] else []:
                if hint <= 0:
                    is_needed[-hint] = 1
                elif hint not in number:
                    premises.append(hint - 1)
                    number[hint] = len(premises)
        lines: list[list[list[int]]] = []
        for lemma in range(1, last + 1):
            if is_needed[lemma]:
                lines.append([self.literals[lemma], [number[each] for each in self.hints[lemma]]])
                number[-lemma] = len(premises) + len(lines)
        return premises, lines
