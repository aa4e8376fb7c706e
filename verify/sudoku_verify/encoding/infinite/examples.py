"""The explicit labellings behind `full-is-not-solved` and `jigsaw-infinite`, as Z3 terms."""

import z3

from sudoku_verify.encoding.infinite.rules import Shape, Terms, to_integer, to_natural

Pair = tuple[z3.ArithRef, z3.ArithRef]
"""A label, as an element of the rows' group and one of the columns'.

A finite side has the group of remainders from 0, and an infinite side that of the integers.
"""


def is_pair(shape: Shape, label: Pair) -> z3.BoolRef:
    sizes = (shape.axis("row").size, shape.axis("column").size)
    parts = zip(label, sizes, strict=True)
    return z3.And([size is None or z3.And(part >= 0, part < size) for part, size in parts])


def full_label(shape: Shape, cell: Terms) -> Pair:
    return _doubled(shape, _sums(shape, cell))


def is_sparsely_filled(shape: Shape, cell: Terms) -> z3.BoolRef:
    return infinite_part(shape, _sums(shape, cell)) % 2 == 0


def sparse_label(shape: Shape, cell: Terms) -> Pair:
    u, v = _sums(shape, cell)
    return (u, v / 2) if shape.k is None else (u / 2, v)


def sparse_cell(shape: Shape, unit: Terms, label: Pair) -> Terms:
    """Where the sparse labelling has the label, in the unit with these two coordinates."""
    cell = dict(unit)
    summands = (("row", "stack"), ("band", "column"))
    for total, names in zip(_doubled(shape, label), summands, strict=True):
        given, sought = names if names[0] in unit else reversed(names)
        cell[sought] = _coordinate(shape, sought, total - _element(shape, given, unit[given]))
    return cell


def infinite_part(shape: Shape, label: Pair) -> z3.ArithRef:
    return label[1] if shape.k is None else label[0]


def _doubled(shape: Shape, label: Pair) -> Pair:
    u, v = label
    return (u, 2 * v) if shape.k is None else (2 * u, v)


def _sums(shape: Shape, cell: Terms) -> Pair:
    def add(a: str, b: str) -> z3.ArithRef:
        total = _element(shape, a, cell[a]) + _element(shape, b, cell[b])
        size = shape.axis(a).size
        return total if size is None else z3.If(total < size, total, total - size)

    return add("row", "stack"), add("band", "column")


def _element(shape: Shape, coordinate: str, value: z3.ArithRef) -> z3.ArithRef:
    if shape.is_finite(coordinate):
        return value - 1
    return to_integer(value) if shape.naturals else value


def _coordinate(shape: Shape, coordinate: str, difference: z3.ArithRef) -> z3.ArithRef:
    """The inverse of `_element`, for a difference of two elements."""
    size = shape.axis(coordinate).size
    if size is not None:
        return z3.If(difference < 0, difference + size, difference) + 1
    return to_natural(difference) if shape.naturals else difference


Place = tuple[z3.ArithRef, z3.ArithRef]
"""A row and a column of the brick wall."""


def brick_of(place: Place) -> z3.ArithRef:
    """Left of column 0 the bricks start at even rows, and from it on at odd rows."""
    row, column = place
    return z3.If((column < 0) == (row % 2 == 0), row, row - 1)


def share_a_unit(a: Place, b: Place) -> z3.BoolRef:
    return z3.Or(a[0] == b[0], a[1] == b[1], brick_of(a) == brick_of(b))


def wall_label(place: Place) -> z3.ArithRef:
    """Columns 0, 1, 2, ... add 1, -1, 3, ... to the row; columns -1, -2, -3, ... add 0, -2, 2."""
    row, column = place
    even = column % 2 == 0
    right, left = z3.If(even, column + 1, -column), z3.If(even, column, -1 - column)
    return row + z3.If(column >= 0, right, left)


def wall_column(row: z3.ArithRef, label: z3.ArithRef) -> z3.ArithRef:
    """The column in which `wall_label` puts the label in this row."""
    shift = label - row
    right, left = z3.If(shift > 0, shift - 1, -shift), z3.If(shift < 0, shift, -1 - shift)
    return z3.If(shift % 2 == 1, right, left)
