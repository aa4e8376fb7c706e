"""The lemmas that count: they are why a finite side, or a finite board, behaves differently."""

from collections.abc import Iterator

import z3

from sudoku_verify.encoding.infinite import rules
from sudoku_verify.encoding.infinite.rules import CROSSING, FIXED, Shape
from sudoku_verify.evidence.obligations import Obligation

MAX_DIRECT_SIDE = 4
"""A direct proof of a pigeonhole step takes exponential time, so larger sides use induction."""


def needs_pigeonhole(shape: Shape) -> bool:
    side = shape.n or shape.k
    return isinstance(side, str) or (side is not None and side > MAX_DIRECT_SIDE)


def room(shape: Shape) -> Iterator[Obligation]:
    """Where Solver must choose a finite coordinate, she has a choice."""
    for (kind, coordinate), crossing in CROSSING.items():
        if shape.is_finite(coordinate):
            lemma = _room_by_injection if needs_pigeonhole(shape) else _room_directly
            yield lemma(shape, kind, coordinate, crossing)
    if needs_pigeonhole(shape):
        yield from pigeonhole()


def _room_directly(shape: Shape, kind: str, coordinate: str, crossing: str) -> Obligation:
    placed, wanted = shape.position("position"), shape.move("requirement")
    units = [
        rules.requirement_of({**wanted, coordinate: z3.IntVal(value)}, crossing)
        for value in range(1, shape.axis(coordinate).size.as_long() + 1)  # type: ignore[union-attr]
    ]
    return Obligation(
        f"{kind}-has-room" + "-any-cardinal" * shape.any_cardinal,
        f"if a {kind} lacks a label, so does some {crossing} that crosses it",
        _lacking(shape, kind),
        z3.Not(z3.And([z3.Not(rules.is_unmet(shape, placed, unit)) for unit in units])),
    )


def _room_by_injection(shape: Shape, kind: str, coordinate: str, crossing: str) -> Obligation:
    """Each crossing unit that has the label has it in a different unit parallel to ours."""
    placed, wanted = shape.position("position"), shape.move("requirement")
    (parallel,) = set(FIXED[kind]) - set(FIXED[crossing])
    shared = {c: wanted[c] for c in FIXED[crossing] if c != coordinate}
    a, b = shape.move("a"), shape.move("b")
    return Obligation(
        f"{kind}-has-room" + "-any-cardinal" * shape.any_cardinal,
        f"if a {kind} lacks a label, then of the m {crossing} units that cross it, those with "
        "the label map one-to-one into 1..m-1",
        [*_lacking(shape, kind), *(z3.And(placed(m), rules.meets(m, shared)) for m in (a, b))],
        _one_to_one(
            (a[coordinate], _skipping(a[parallel], wanted[parallel])),
            (b[coordinate], _skipping(b[parallel], wanted[parallel])),
            into=shape.axis(parallel).size - 1,  # type: ignore[operator]
        ),
    )


def _lacking(shape: Shape, kind: str) -> list[z3.BoolRef]:
    placed = shape.position("position")
    requirement = rules.requirement_of(shape.move("requirement"), kind)
    unmet = rules.is_unmet(shape, placed, requirement)
    return [rules.is_legal(shape, placed), shape.has(requirement), unmet]


def pigeonhole() -> Iterator[Obligation]:
    """By induction on h, a one-to-one map from 1..p into 1..h needs p <= h."""
    hole = z3.Function("hole", z3.IntSort(), z3.IntSort())
    pigeons, holes, i, j = z3.Ints("pigeons holes i j")

    def is_one_to_one(*points: z3.ArithRef) -> list[z3.BoolRef]:
        return [
            z3.Implies(
                z3.And(_between(a, pigeons), _between(b, pigeons)),
                _one_to_one((a, hole(a)), (b, hole(b)), into=holes),
            )
            for a in points
            for b in points
        ]

    def moved(pigeon: z3.ArithRef) -> tuple[z3.ArithRef, z3.ArithRef]:
        return pigeon, z3.If(hole(pigeon) == holes, hole(pigeons), hole(pigeon))

    yield Obligation(
        "pigeonhole-base",
        "a map from 1..p into 1..0 has p <= 0",
        [holes == 0, *is_one_to_one(pigeons)],
        pigeons <= 0,
    )
    yield Obligation(
        "pigeonhole-step",
        "a one-to-one map from 1..p into 1..h gives one from 1..p-1 into 1..h-1",
        [_between(i, pigeons - 1), _between(j, pigeons - 1), *is_one_to_one(i, j, pigeons)],
        _one_to_one(moved(i), moved(j), into=holes - 1),
    )


def finite_units() -> Iterator[Obligation]:
    """A unit of N cells is full exactly if it holds all N labels. Label 0 is an empty cell."""
    label_at, cell_of = (z3.Function(f, z3.IntSort(), z3.IntSort()) for f in ("label", "cell"))
    side, gap, i, j = z3.Ints("N gap i j")
    in_range = [_between(number, side) for number in (gap, i, j)]
    yield Obligation(
        "finite-full-unit",
        "the N cells of a full legal unit that misses a label map one-to-one into 1..N-1",
        [
            *in_range,
            *(z3.And(_between(label_at(c), side), label_at(c) != gap) for c in (i, j)),
            z3.Implies(label_at(i) == label_at(j), i == j),
        ],
        _one_to_one((i, _skipping(label_at(i), gap)), (j, _skipping(label_at(j), gap)), side - 1),
    )
    yield Obligation(
        "finite-complete-unit",
        "the N labels of a unit that holds them all beside an empty cell map one-to-one into "
        "1..N-1",
        [
            *in_range,
            *(z3.And(_between(cell_of(x), side), label_at(cell_of(x)) == x) for x in (i, j)),
            label_at(gap) == 0,
        ],
        _one_to_one((i, _skipping(cell_of(i), gap)), (j, _skipping(cell_of(j), gap)), side - 1),
    )
    yield from pigeonhole()


def _between(value: z3.ArithRef, most: z3.ArithRef) -> z3.BoolRef:
    return z3.And(value >= 1, value <= most)


def _skipping(value: z3.ArithRef, gap: z3.ArithRef) -> z3.ArithRef:
    """Renumber 1..m without `gap` as 1..m-1."""
    return z3.If(value > gap, value - 1, value)


def _one_to_one(
    a: tuple[z3.ArithRef, z3.ArithRef], b: tuple[z3.ArithRef, z3.ArithRef], into: z3.ArithRef
) -> z3.BoolRef:
    """Said of two arbitrary (argument, image) pairs, this makes a map one-to-one into 1..`into`."""
    return z3.And(_between(a[1], into), z3.Implies(a[1] == b[1], a[0] == b[0]))
