"""Local search for a solution, on any board of groups. It can never show that there is none.

Each row is filled with the labels that it lacks, and a step swaps two of them within a row. The
best swap removes most conflicts in the other groups and, among equals, puts most labels where the
pencil marks allow them. A cell may not take back its label for a while, which is the tabu list.
When it has strayed far from its best filling, the search goes back there.
"""

from sudoku_verify.search.kernel.machine import (
    Flag,
    Int,
    Ints,
    Long,
    Word,
    Words,
    cclass,
    cfunc,
    ints,
    scramble,
    words,
)


@cclass
class Tabu:
    """Only the empty cells are here, numbered from 0 row by row. Labels count from 0."""

    side: Int
    cells: Int
    row_start: Ints  # for each cell, the first cell of its row
    row_end: Ints
    peers: Ints  # for each cell in turn, the other cells of each of its groups, but not its row's
    first_peer: Ints
    is_barred: Ints  # at cell * side + label, as are the next two
    conflicts: Ints  # how many that label would have there
    tabu_until: Words

    label: Ints
    troubled: Ints  # the cells that are in a conflict
    troubled_count: Int
    troubled_at: Ints  # where each cell stands in that list, or -1
    total: Int
    best_label: Ints
    best_total: Int
    step: Word
    random: Word

    def __init__(
        self,
        side: Int,
        rows: list[list[int]],
        groups: list[tuple[list[int], list[int]]],
        marks: list[list[int]],
        seed: Word,
    ) -> None:
        """`rows` has the labels that each row lacks. Each of the other `groups` has its empty
        cells, and the labels that it holds already. `marks` has each cell's possible labels."""
        cell: Int
        label: Int
        self.side, self.cells, self.random, self.step = side, len(marks), seed, 0
        self.is_barred, self.conflicts = ints(self.cells * side), ints(self.cells * side)
        self.tabu_until = words(self.cells * side)
        for cell in range(self.cells):
            for label in range(side):
                self.is_barred[cell * side + label] = 1
            for label in marks[cell]:
                self.is_barred[cell * side + label] = 0
        self._fill(rows)
        self._link(groups)
        self.troubled, self.troubled_at = ints(self.cells), ints(self.cells)
        self.troubled_count = self.total = 0
        for cell in range(self.cells):
            self.troubled_at[cell] = -1
        for cell in range(self.cells):
            self.total += self.conflicts[cell * side + self.label[cell]]
            self._count(cell, self.label[cell], 1)
        for cell in range(self.cells):
            self._review(cell)
        self.best_label = ints(self.cells)
        self._remember()

    @cfunc
    def _fill(self, rows: list[list[int]]) -> None:
        """Each row gets its labels in a random order."""
        start: Int = 0
        cell: Int
        self.label = ints(self.cells)
        self.row_start, self.row_end = ints(self.cells), ints(self.cells)
        for labels in rows:
            for cell in range(start, start + len(labels)):
                other: Int = start + self._below(cell - start + 1)
                self.label[cell] = self.label[other]
                self.label[other] = labels[cell - start]
                self.row_start[cell], self.row_end[cell] = start, start + len(labels)
            start += len(labels)

    @cfunc
    def _link(self, groups: list[tuple[list[int], list[int]]]) -> None:
        cell: Int
        peer: Int
        label: Int
        at: Int = 0
        peers: list[list[int]] = [[] for _ in range(self.cells)]
        for members, held in groups:
            for cell in members:
                peers[cell] += members
                for label in held:
                    self.conflicts[cell * self.side + label] += 1
        self.peers, self.first_peer = ints(sum(map(len, peers))), ints(self.cells + 1)
        for cell in range(self.cells):
            for peer in peers[cell]:
                # Two cells of one row never hold the same label.
                if self.row_start[peer] != self.row_start[cell]:
                    self.peers[at] = peer
                    at += 1
            self.first_peer[cell + 1] = at

    def run(self, budget: Long) -> list[int] | None:
        """Go on for about so many looks at a swap. The label of each cell, once none conflicts."""
        while self.total and budget > 0:
            budget -= self._swap_best()
            if self.total <= self.best_total:
                self._remember()
            # On Latin squares with holes, a slack of 7 beat both 4 and no going back at all.
            elif self.total > self.best_total + 7:
                self._go_back()
        return None if self.total else [self.label[cell] for cell in range(self.cells)]

    @cfunc
    def _swap_best(self) -> Long:
        """Make one step, and return its cost."""
        side: Int = self.side
        at: Int
        b: Int
        looks: Long = 1
        best: Int = 1 << 30
        ties: Int = 0
        first: Int = -1
        second: Int = -1
        self.step += 1
        # A swap that is tabu is made all the same if it beats the best so far.
        record: Int = self.best_total - self.total
        for at in range(self.troubled_count):
            a: Int = self.troubled[at]
            x: Int = self.label[a]
            now: Int = self.conflicts[a * side + x]
            looks += self.row_end[a] - self.row_start[a]
            for b in range(self.row_start[a], self.row_end[a]):
                y: Int = self.label[b]
                change: Int = self.conflicts[a * side + y] - now
                change += self.conflicts[b * side + x] - self.conflicts[b * side + y]
                # The marks only break ties: they move the score by 2 at most.
                if 8 * change - 2 > best or a == b:
                    continue
                is_tabu: Flag = self.tabu_until[a * side + y] > self.step
                is_tabu |= self.tabu_until[b * side + x] > self.step
                if is_tabu and change >= record:
                    continue
                score: Int = 8 * change
                score += self.is_barred[a * side + y] - self.is_barred[a * side + x]
                score += self.is_barred[b * side + x] - self.is_barred[b * side + y]
                if score < best:
                    best, ties = score, 0
                if score == best:
                    ties += 1
                    if ties == 1 or self._below(ties) == 0:
                        first, second = a, b
        if first >= 0:
            # A tabu of 4 steps or fewer went in circles, and one of 40 never came close.
            until: Word = self.step + 2 * self.total // 5 + 1 + self._below(14)
            x, y = self.label[first], self.label[second]
            self.tabu_until[first * side + x] = until
            if self.troubled_at[second] >= 0:
                self.tabu_until[second * side + y] = until
            looks += self._relabel(first, y) + self._relabel(second, x)
        return looks

    @cfunc
    def _relabel(self, cell: Int, label: Int) -> Int:
        """Returns its cost."""
        before: Int = self.label[cell]
        self.total += self.conflicts[cell * self.side + label]
        self.total -= self.conflicts[cell * self.side + before]
        self.label[cell] = label
        self._count(cell, before, -1)
        self._count(cell, label, 1)
        self._review(cell)
        return 2 * (self.first_peer[cell + 1] - self.first_peer[cell])

    @cfunc
    def _count(self, cell: Int, label: Int, change: Int) -> None:
        """Tell the cell's peers that it has taken the label, or given it up."""
        at: Int
        for at in range(self.first_peer[cell], self.first_peer[cell + 1]):
            peer: Int = self.peers[at]
            self.conflicts[peer * self.side + label] += change
            if self.label[peer] == label:
                self._review(peer)

    @cfunc
    def _review(self, cell: Int) -> None:
        """Put the cell on the list of the troubled, or take it off."""
        at: Int = self.troubled_at[cell]
        is_troubled: Flag = self.conflicts[cell * self.side + self.label[cell]] > 0
        if is_troubled and at < 0:
            self.troubled[self.troubled_count], self.troubled_at[cell] = cell, self.troubled_count
            self.troubled_count += 1
        elif at >= 0 and not is_troubled:
            self.troubled_count -= 1
            last: Int = self.troubled[self.troubled_count]
            self.troubled[at], self.troubled_at[last] = last, at
            self.troubled_at[cell] = -1

    @cfunc
    def _remember(self) -> None:
        self.best_label[:] = self.label
        self.best_total = self.total

    @cfunc
    def _go_back(self) -> None:
        cell: Int
        for cell in range(self.cells):
            if self.label[cell] != self.best_label[cell]:
                self._relabel(cell, self.best_label[cell])
        self.step += 1000  # which lifts every tabu

    @cfunc
    def _below(self, bound: Int) -> Int:
        self.random = scramble(self.random)
        return (self.random >> 32) * bound >> 32
