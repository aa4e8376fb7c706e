"""The lemmas behind Solver's strategy. Each speaks of one move, from an arbitrary position."""

from collections.abc import Iterator

import z3

from sudoku_verify.encoding.infinite import rules
from sudoku_verify.encoding.infinite.rules import COORDINATES, FIXED, Placed, Shape, Terms
from sudoku_verify.evidence.obligations import Obligation

_AIMS = {
    "cell": "fills an empty cell",
    "row": "gives a row a label that it lacks",
    "column": "gives a column a label that it lacks",
    "box": "gives a box a label that it lacks",
}


def steps(shape: Shape) -> Iterator[Obligation]:
    placed, move = shape.position("position"), shape.move("move")
    for kind in FIXED:
        requirement = rules.requirement_of(shape.move("requirement"), kind)
        chosen = {**move, **requirement}
        yield Obligation(
            f"{kind}-step" + "-any-cardinal" * shape.any_cardinal,
            f"Solver's move is legal and {_AIMS[kind]}" + _scope(shape),
            [
                rules.is_legal(shape, placed),
                shape.has(requirement),
                rules.is_unmet(shape, placed, requirement),
                rules.is_witness(shape, placed, kind, chosen),
            ],
            z3.And(rules.allows(shape, placed, chosen), rules.meets(chosen, requirement)),
        )


def spare_move(shape: Shape) -> Iterator[Obligation]:
    placed, move = shape.position("position"), shape.move("move")
    yield Obligation(
        "spare-move",
        "a move whose label and infinite coordinates are untouched is legal",
        [rules.is_spare(shape, placed, c, move[c]) for c in COORDINATES] + _side_is_positive(shape),
        rules.allows(shape, placed, move),
    )


def finiteness(shape: Shape) -> Iterator[Obligation]:
    """A finite position has a bound, and so it leaves a value of each coordinate untouched."""
    placed, move, bound = shape.position("position"), shape.move("move"), z3.Int("bound")
    infinite = [c for c in COORDINATES if not shape.is_finite(c)]

    def is_bounded(position: Placed, by: z3.ArithRef) -> z3.BoolRef:
        below = shape.every(position, lambda m: z3.And([m[c] < by for c in infinite]))
        return z3.And(by >= 0, below)

    raised = bound
    for c in infinite:
        raised = z3.If(move[c] < raised, raised, move[c] + 1)
    yield Obligation(
        "stays-bounded",
        "a position with a bound on its numbers has one after any move",
        [is_bounded(placed, bound)],
        is_bounded(rules.with_move(placed, move), raised),
    )
    yield Obligation(
        "bound-is-untouched",
        "such a bound is an untouched value of each infinite coordinate",
        [is_bounded(placed, bound)],
        z3.And([rules.is_spare(shape, placed, c, bound) for c in infinite]),
    )


def stays_legal(shape: Shape) -> Iterator[Obligation]:
    placed, move = shape.position("position"), shape.move("move")
    yield Obligation(
        "stays-legal" + "-any-cardinal" * shape.any_cardinal,
        "a legal move, by either player, keeps a position legal" + _scope(shape),
        [rules.is_legal(shape, placed), rules.allows(shape, placed, move)],
        rules.is_legal(shape, rules.with_move(placed, move)),
    )


def deadlines() -> Iterator[Obligation]:
    """Spoiler appears only as further requirements met, so he may make any number of moves."""
    before, after = (z3.Function(f"met.{t}", z3.IntSort(), z3.BoolSort()) for t in ("now", "next"))
    index, turn, first = z3.Ints("index turn first")

    def all_met(met: z3.FuncDeclRef, end: z3.ArithRef) -> z3.BoolRef:
        return z3.ForAll([index], z3.Implies(z3.And(index >= 0, index < end), met(index)))

    yield Obligation(
        "deadline",
        "if the first t requirements are met, then after Solver's turn the first t+1 are",
        [
            all_met(before, turn),
            z3.And(first >= 0, all_met(before, first), z3.Not(before(first))),
            z3.ForAll([index], z3.Implies(before(index), after(index))),
            after(first),
        ],
        all_met(after, turn + 1),
    )


def steps_within_a_solution(shape: Shape) -> Iterator[Obligation]:
    """Nothing is untouched here. Solver copies her move from a solution instead."""
    placed, solution = shape.position("position"), shape.position("solution")
    move = shape.move("move")
    for kind in FIXED:
        requirement: Terms = rules.requirement_of(shape.move("requirement"), kind)
        yield Obligation(
            f"{kind}-step-in-solution",
            f"in an extendable position of any size, the move of a solution that {_AIMS[kind]} "
            "is legal, and keeps the position inside that solution",
            [
                rules.is_legal(shape, solution),
                shape.every(placed, solution),
                rules.is_unmet(shape, placed, requirement),
                z3.And(solution(move), rules.meets(move, requirement)),
            ],
            z3.And(
                rules.allows(shape, placed, move),
                shape.every(rules.with_move(placed, move), solution),
            ),
        )


def _side_is_positive(shape: Shape) -> list[z3.BoolRef]:
    return [size >= 1 for c in ("row", "column") if (size := shape.axis(c).size) is not None]


def _scope(shape: Shape) -> str:
    return ", whatever sets the coordinates come from" if shape.any_cardinal else ""
