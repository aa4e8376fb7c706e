"""Which swaps fix a position, and its form up to symmetry. `search/symmetry.py` is its door.

A position arrives as a set of moves, with a second set for its *marks*: cells that are special
but hold no label. Cells and labels count from 0, and a mark's label is the board's side.
"""

from array import array
from itertools import chain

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
    scramble,
    words,
)


@cclass
class Forms:
    """For one board of side 255 at most, and one thread."""

    side: Int
    cells: Int
    swaps: Ints  # at swap * cells + cell, the cell's image
    joins: Ints
    frames: Ints  # as for the swaps
    frame_count: Int
    sorts: Int  # a line and a block for each axis, and then the label
    places: Ints  # at cell * (sorts - 1) + sort, the cell's line or block
    moves_lines: Flag

    entries: Int
    cell_of: Ints
    label_of: Ints
    label_at: Ints  # -1 in a cell with no entry
    images: Ints
    shared: Ints  # at entry * sorts + sort, a number for its place that no other sort has
    totals: Words  # for each such number
    colours: Words
    order: Ints

    def __init__(
        self,
        side: Int,
        places: list[tuple[int, ...]],
        swaps: list[list[int]],
        joins: list[int],
        frames: list[list[int]],
        moves_lines: Flag,
    ) -> None:
        """Of neighbouring swaps with the same `joins`, the first that fixes a position will do.

        A form is the least over the `frames`. If `moves_lines`, lines and blocks may be renamed.
        """
        self.side, self.cells, self.moves_lines = side, len(places), moves_lines
        self.sorts, self.places = len(places[0]) + 1, array("i", chain(*places))
        self.swaps, self.joins = array("i", chain(*swaps, [0])), array("i", [*joins, -1])
        self.frames, self.frame_count = array("i", chain(*frames)), len(frames)
        self.cell_of, self.label_of = ints(self.cells), ints(self.cells)
        self.label_at, self.images = array("i", [-1]) * self.cells, ints(side + 1)
        self.shared, self.totals = ints(self.cells * self.sorts), words(self.sorts * (side + 1))
        self.colours, self.order = words(self.cells), ints(self.cells)
        self.entries = 0

    def fixing(self, position: int, marks: int) -> list[tuple[int, bytes]]:
        """The swaps that fix the position, each with the relabelling that it needs for that.

        Then, as swap -1, the exchange of each unused label with the next.
        """
        swap: Int
        entry: Int
        label: Int
        joined: Int = -1
        found = []
        self._load(position, marks)
        for swap in range(len(self.joins) - 1):
            if self.joins[swap] != joined and self._fixes(swap):
                joined = self.joins[swap]
                found.append((swap, self._relabelling()))
        used = set()
        for entry in range(self.entries):
            used.add(self.label_of[entry])
        previous: Int = -1
        for label in range(self.side):
            if label not in used:
                if previous >= 0:
                    self._forget_images()
                    self.images[previous], self.images[label] = label, previous
                    found.append((-1, self._relabelling()))
                previous = label
        return found

    def key(self, position: int, marks: int) -> bytes:
        """Positions of one key are alike, and those that are alike nearly always share one."""
        frame: Int
        self._load(position, marks)
        least = self._key_in(0)
        for frame in range(1, self.frame_count):
            least = min(least, self._key_in(frame))
        return least

    def ordered(self, position: int, marks: int) -> tuple[int, list[tuple[int, int]]]:
        """The frame of the key, and the cells and labels there, in the order of the key."""
        i: Int
        frame: Int = 0
        least = self.key(position, marks)
        while self._key_in(frame) != least:
            frame += 1
        entries = []
        for i in range(self.entries):
            cell: Int = self.frames[frame * self.cells + self.cell_of[self.order[i]]]
            entries.append((cell, self.label_of[self.order[i]]))
        return frame, entries

    @cfunc
    def _load(self, position: int, marks: int) -> None:
        entry: Int
        for entry in range(self.entries):
            self.label_at[self.cell_of[entry]] = -1
        self.entries = 0
        self._add(position, False)
        if marks:
            self._add(marks, True)

    @cfunc
    def _add(self, moves: int, are_marks: Flag) -> None:
        at: Int
        data: bytes = moves.to_bytes(self.cells * self.side // 8 + 1, "little")
        for at in range(len(data)):
            byte: Word = data[at]
            while byte:
                move: Int = 8 * at + lowest_bit(byte) - 1
                byte &= byte - 1
                if not 0 <= move < self.cells * self.side:
                    raise ValueError(f"there is no move number {move + 1}")
                cell: Int = move // self.side
                if self.label_at[cell] < 0:
                    self.label_at[cell] = self.side if are_marks else move % self.side
                    self.cell_of[self.entries] = cell
                    self.label_of[self.entries] = self.label_at[cell]
                    self.entries += 1

    @cfunc
    def _fixes(self, swap: Int) -> Flag:
        """If so, `images` has what becomes of the used labels."""
        entry: Int
        self._forget_images()
        self.images[self.side] = self.side
        for entry in range(self.entries):
            label: Int = self.label_of[entry]
            image: Int = self.label_at[self.swaps[swap * self.cells + self.cell_of[entry]]]
            if self.images[label] < 0 and image < self.side:
                self.images[label] = image
            if image < 0 or self.images[label] != image:
                return False
        return True

    @cfunc
    def _forget_images(self) -> None:
        label: Int
        for label in range(self.side):
            self.images[label] = -1

    @cfunc
    def _relabelling(self) -> bytes:
        label: Int
        labels = bytearray(self.side)
        for label in range(self.side):
            labels[label] = label if self.images[label] < 0 else self.images[label]
        return bytes(labels)

    @cfunc
    def _key_in(self, frame: Int) -> bytes:
        """Put the entries in an order, and name their lines, blocks and labels as they occur."""
        i: Int
        sort: Int
        self._place_entries(frame)
        if self.moves_lines:
            self._tell_apart()
        else:
            self._sort()
        self._clear_totals()
        key = bytearray(self.entries * self.sorts)
        for sort in range(self.sorts):
            names: Int = 0
            for i in range(self.entries):
                place: Int = self.shared[self.order[i] * self.sorts + sort]
                plain: Int = place - sort * (self.side + 1)
                if plain == self.side:
                    continue  # a mark keeps the name 0
                if not self.totals[place]:
                    names += 1
                    is_fixed: Flag = sort < self.sorts - 1 and not self.moves_lines
                    self.totals[place] = plain + 1 if is_fixed else names
                key[sort * self.entries + i] = self.totals[place]
        return bytes(key)

    @cfunc
    def _place_entries(self, frame: Int) -> None:
        entry: Int
        sort: Int
        last: Int = self.sorts - 1
        for entry in range(self.entries):
            cell: Int = self.frames[frame * self.cells + self.cell_of[entry]]
            for sort in range(self.sorts):
                plain: Int = (
                    self.places[cell * last + sort] if sort < last else self.label_of[entry]
                )
                self.shared[entry * self.sorts + sort] = sort * (self.side + 1) + plain
            self.order[entry] = entry
            if self.moves_lines:
                self.colours[entry] = 1 if self.label_of[entry] == self.side else 1 << 20
            else:
                self.colours[entry] = cell

    @cfunc
    def _tell_apart(self) -> None:
        """Colour each entry by what shares a place with it, and where that stalls, single one out.

        Entries that stay tied are nearly always interchangeable, so no choice is ever taken back.
        """
        before: Int = 0
        for _ in range(2 * self.entries + 1):  # enough, unless two hashes collide
            self._refine()
            self._sort()
            distinct: Int = 1
            tied: Int = -1
            i: Int
            for i in range(1, self.entries):
                if self.colours[self.order[i]] != self.colours[self.order[i - 1]]:
                    distinct += 1
                else:
                    tied = self.order[i]
            if tied < 0:
                return
            if distinct <= before:
                self.colours[tied] += 1
            before = distinct

    @cfunc
    def _refine(self) -> None:
        entry: Int
        at: Int
        self._clear_totals()
        for entry in range(self.entries):
            for at in range(entry * self.sorts, (entry + 1) * self.sorts):
                self.totals[self.shared[at]] += self.colours[entry]
        for entry in range(self.entries):
            colour: Word = scramble(self.colours[entry])  # or a total of its own would cancel it
            for at in range(entry * self.sorts, (entry + 1) * self.sorts):
                colour = scramble(colour ^ self.totals[self.shared[at]])
            self.colours[entry] = colour >> 20  # so that no total passes 64 bits

    @cfunc
    def _clear_totals(self) -> None:
        at: Int
        for at in range(self.entries * self.sorts):
            self.totals[self.shared[at]] = 0

    @cfunc
    def _sort(self) -> None:
        """By colour. Insertion is quickest for the dozen entries that a search mostly has."""
        i: Int
        for i in range(1, self.entries):
            entry: Int = self.order[i]
            at: Int = i
            while at and self.colours[self.order[at - 1]] > self.colours[entry]:
                self.order[at] = self.order[at - 1]
                at -= 1
            self.order[at] = entry
