"""The lemmas about explicit maps, labellings and positions."""

from collections.abc import Callable, Iterator

import z3
from attrs import evolve

from sudoku_models.infinite.jigsaw import TRAP
from sudoku_verify.encoding.infinite import examples, rules
from sudoku_verify.encoding.infinite.rules import FIXED, Shape, Terms
from sudoku_verify.evidence.obligations import Obligation

_UNITS = ("row", "column", "box")


def isomorphism(shape: Shape) -> Iterator[Obligation]:
    integers, naturals = evolve(shape, naturals=False), evolve(shape, naturals=True)
    a, b = shape.move("a"), shape.move("b")
    for name, source, target, there, back in (
        ("naturals", integers, naturals, rules.to_natural, rules.to_integer),
        ("integers", naturals, integers, rules.to_integer, rules.to_natural),
    ):
        image = rules.carried(shape, a, there)
        yield Obligation(
            f"onto-{name}",
            f"the map to the {name} takes moves to moves, and the other map undoes it",
            [source.has(a)],
            z3.And(target.has(image), rules.meets(rules.carried(shape, image, back), a)),
        )
    images = [rules.carried(shape, move, rules.to_natural) for move in (a, b)]
    yield Obligation(
        "requirements-correspond",
        "two moves meet a common requirement of any kind exactly if their images do",
        [integers.has(a), integers.has(b)],
        z3.And([_share(a, b, kind) == _share(images[0], images[1], kind) for kind in FIXED]),
    )


def full_labelling(shape: Shape) -> Iterator[Obligation]:
    cell = rules.requirement_of(shape.move("a"), "cell")
    label = examples.full_label(shape, cell)
    yield _is_legal(shape, "full", examples.full_label, lambda *_: z3.BoolVal(True))
    yield Obligation(
        "full-misses-labels",
        "the full labelling gives every cell a label, and never one whose infinite part is 1",
        [shape.has(cell)],
        z3.And(examples.is_pair(shape, label), examples.infinite_part(shape, label) != 1),
    )


def sparse_labelling(shape: Shape) -> Iterator[Obligation]:
    move, label = shape.move("a"), (z3.Int("u"), z3.Int("v"))
    yield _is_legal(shape, "sparse", examples.sparse_label, examples.is_sparsely_filled)
    for kind in _UNITS:
        unit = {c: move[c] for c in FIXED[kind] if c != "label"}
        cell = examples.sparse_cell(shape, unit, label)
        yield Obligation(
            f"sparse-{kind}-complete",
            f"in the sparse labelling each {kind} holds each label",
            [shape.has(unit), examples.is_pair(shape, label)],
            z3.And(
                shape.has(cell),
                rules.meets(cell, unit),
                examples.is_sparsely_filled(shape, cell),
                _equal(examples.sparse_label(shape, cell), label),
            ),
        )
    gap = {c: z3.IntVal(1) for c in FIXED["cell"]}
    gap["band" if shape.k is None else "row"] = z3.IntVal(0)
    yield Obligation(
        "sparse-has-a-gap",
        "the sparse labelling leaves a cell empty",
        [shape.has(move)],
        z3.And(shape.has(gap), z3.Not(examples.is_sparsely_filled(shape, gap))),
    )


def _is_legal(
    shape: Shape,
    name: str,
    label_of: Callable[[Shape, Terms], examples.Pair],
    is_filled: Callable[[Shape, Terms], z3.BoolRef],
) -> Obligation:
    a, b = ({**shape.move(each), "label": z3.IntVal(0)} for each in "ab")
    return Obligation(
        f"{name}-is-legal",
        f"no unit of the {name} labelling repeats a label",
        [
            *(z3.And(shape.has(cell), is_filled(shape, cell)) for cell in (a, b)),
            _equal(label_of(shape, a), label_of(shape, b)),
            rules.conflict(a, b),
        ],
        z3.And(rules.meets(a, b), examples.is_pair(shape, label_of(shape, a))),
    )


def blocking() -> Iterator[Obligation]:
    """Put one label in every box of a band, each in a row of its own, and miss out one row."""
    shape = Shape(any_cardinal=True)
    wanted, other = shape.move("wanted"), shape.move("other")
    rows = shape.axis("row").sort
    shift, (s, t) = z3.Function("shift", rows, rows), z3.Consts("s t", rows)

    def pattern(stack: z3.ExprRef) -> Terms:
        return {**wanted, "stack": stack, "row": shift(stack)}

    row = rules.requirement_of(wanted, "row")
    yield Obligation(
        "block-is-legal",
        "given a one-to-one shift of the rows that misses one, the pattern that puts a label in "
        "row shift(s) of each box s of a band is legal, and leaves the missed row without it",
        [s != t, shift(s) != shift(t), shift(s) != wanted["row"]],
        z3.Not(z3.Or(rules.conflict(pattern(s), pattern(t)), rules.meets(pattern(s), row))),
    )
    yield Obligation(
        "block-shuts-out",
        "every move that puts the label in the missed row conflicts with the pattern",
        [rules.meets(other, row)],
        rules.conflict(other, pattern(other["stack"])),
    )
    i, j = z3.Ints("i j")
    here, there = (z3.If(number < 0, number, number + 1) for number in (i, j))
    yield Obligation(
        "block-shift-exists",
        "on countably many rows, moving 0, 1, 2, ... up by one is such a shift",
        [i != j],
        z3.And(here != there, here != 0),
    )


def brick_wall() -> Iterator[Obligation]:
    row, column, label = z3.Ints("row column label")
    here, there = (row, column), (z3.Int("other.row"), z3.Int("other.column"))
    yield Obligation(
        "wall-is-legal",
        "the brick wall's labelling repeats no label in a row, column or brick",
        [
            examples.share_a_unit(here, there),
            examples.wall_label(here) == examples.wall_label(there),
        ],
        _equal(here, there),
    )

    def in_row(number: z3.ArithRef) -> examples.Place:
        return number, examples.wall_column(number, label)

    brick = examples.brick_of(here)
    in_column = (label - examples.wall_label((z3.IntVal(0), column)), column)
    in_brick = (
        z3.And(examples.brick_of(place) == brick, examples.wall_label(place) == label)
        for place in (in_row(brick), in_row(brick + 1))
    )
    yield Obligation(
        "wall-is-complete",
        "it has every label in every row, column and brick",
        [],
        z3.And(
            examples.wall_label(in_row(row)) == label,
            examples.wall_label(in_column) == label,
            z3.Or(*in_brick),
        ),
    )
    (first, x), (second, y) = (((z3.IntVal(r), z3.IntVal(c)), z3.IntVal(x)) for r, c, x in TRAP)
    yield Obligation(
        "trap-is-legal",
        "the trap's two moves share no unit",
        [],
        z3.Not(examples.share_a_unit(first, second)),
    )

    def is_shut_by(place: examples.Place, its_label: z3.ArithRef) -> z3.BoolRef:
        return z3.And(label == its_label, row != place[0], examples.share_a_unit(here, place))

    yield Obligation(
        "trap-is-unextendable",
        "every move that puts 0 in row 0 repeats a label of the trap in some unit",
        [row == 0, label == 0],
        z3.Or(is_shut_by(first, x), is_shut_by(second, y)),
    )


def _share(a: Terms, b: Terms, kind: str) -> z3.BoolRef:
    return rules.meets(a, rules.requirement_of(b, kind))


def _equal(a: examples.Pair, b: examples.Pair) -> z3.BoolRef:
    return z3.And(a[0] == b[0], a[1] == b[1])
