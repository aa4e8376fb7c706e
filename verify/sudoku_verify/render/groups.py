"""How diagonals and extra groups are shown on a drawn board.

Groups that lie apart, as Windoku's do, are all drawn. Where they crowd the board, as the 224
anti-knight pairs of a 9x9 do, only those of one cell are drawn, and a note gives the rule.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from attrs import evolve, frozen

from sudoku_models import BadInput, Board, Cell
from sudoku_models.move import cell_name
from sudoku_models.variants import MAX_VARIANT_SIDE, VARIANTS

_MOST_GROUPS_TO_SPELL = 12
_MOST_NUMBERS_IN_A_CELL = 2
_PLACES = {
    "windoku": "in any of the windows",
    "disjoint": "among cells that have the same place in their boxes",
    "anti-knight": "in two cells a knight's move apart",
    "anti-king": "in two cells that touch at a corner",
}


@frozen
class Overlay:
    """What one cell shows of the groups that walls do not draw."""

    diagonals: str = ""
    r"""A \ for the main diagonal, and a / for the antidiagonal."""
    shaded: bool = False
    paired: tuple[tuple[int, int], ...] = ()
    """The way, in rows and columns, to each cell that forms a drawn group of two with this."""
    numbers: tuple[int, ...] = ()
    """Its extra groups, by the numbers that messages use."""


@frozen
class Family:
    """The extra groups of one named variant, or else all the others, by number."""

    name: str | None
    groups: Mapping[int, tuple[Cell, ...]]

    @property
    def rule(self) -> str:
        if self.name is None:
            return "Extra groups: no label may repeat in a group."
        return (
            f"{self.name.capitalize()}: no label may repeat {_PLACES.get(self.name, 'in a group')}."
        )

    def spelled(self) -> Iterator[str]:
        for number, cells in self.groups.items():
            yield f"Group {number} is {', '.join(map(cell_name, cells))}."


@lru_cache(maxsize=8)
def families_of(board: Board) -> tuple[Family, ...]:
    """A board keeps no names of variants, so they are recognised by their groups."""
    left = {number: tuple(sorted(cells)) for number, cells in enumerate(board.groups, 1)}
    families = []
    can_be_named = left and board.dimensions == 2 and board.side <= MAX_VARIANT_SIDE
    for name, variant in VARIANTS.items() if can_be_named else ():
        with suppress(BadInput):
            if own := _groups_among(left, (tuple(sorted(cells)) for cells in variant(board))):
                families.append(Family(name, {number: left.pop(number) for number in own}))
    return (*families, *([Family(None, left)] if left else []))


def _groups_among(
    groups: Mapping[int, tuple[Cell, ...]], wanted: Iterator[tuple[Cell, ...]]
) -> list[int]:
    """The numbers of the wanted groups, or nothing if one is missing."""
    number_of = {cells: number for number, cells in groups.items()}
    numbers = []
    for cells in wanted:
        if cells not in number_of:
            return []
        numbers.append(number_of[cells])
    return numbers


def overlay_of(
    board: Board, cells: Collection[Cell], chosen: Sequence[Cell] | None
) -> tuple[dict[Cell, Overlay], tuple[tuple[str, str], ...]]:
    """The overlay of each of these cells that has one, and a note on each kind that is used.

    Of crowded groups, those of the first `chosen` cell that has any are drawn; for None, none are.
    """
    overlays: dict[Cell, Overlay] = {}
    notes = []
    if board.diagonals:
        notes.append(("diagonals", "Diagonals: no label may repeat on either."))
        for row, column in cells:
            if ways := "\\" * (row == column) + "/" * (row + column == board.side + 1):
                overlays[row, column] = Overlay(ways)
    for family in families_of(board):
        notes.append(_draw(board, family, chosen, overlays))
    return overlays, tuple(notes)


def _draw(
    board: Board, family: Family, chosen: Sequence[Cell] | None, overlays: dict[Cell, Overlay]
) -> tuple[str, str]:
    depth = Counter(cell for cells in family.groups.values() for cell in cells)
    sparse = max(depth.values()) <= _MOST_NUMBERS_IN_A_CELL
    as_pairs = board.dimensions == 2 and all(len(cells) == 2 for cells in family.groups.values())
    drawn, words = list(family.groups.values()), [family.rule]
    crowded = not sparse or (len(depth) == board.cell_count and not as_pairs)
    if crowded and chosen is None:
        drawn = []
    elif crowded:
        centre = ((board.side + 1) // 2,) * board.dimensions
        cell = next(cell for cell in (*(chosen or ()), centre, *depth) if cell in depth)
        drawn = [cells for cells in drawn if cell in cells]
        words.append(f"Marked: the group{'s' * (len(drawn) > 1)} of {cell_name(cell)} only.")
    if family.name is None and len(family.groups) <= _MOST_GROUPS_TO_SPELL:
        words += family.spelled()

    for cells in drawn:
        for cell, other in zip(cells, reversed(cells), strict=True):
            old = overlays.get(cell, Overlay())
            way = (other[0] - cell[0], other[1] - cell[1])
            new = evolve(old, paired=(*old.paired, way)) if as_pairs else evolve(old, shaded=True)
            overlays[cell] = new
    if sparse and not as_pairs:
        for number, cells in family.groups.items():
            for cell in cells:
                old = overlays.get(cell, Overlay())
                overlays[cell] = evolve(old, numbers=(*old.numbers, number))
    return "paired" if as_pairs else "shaded", " ".join(words)
