"""The link from plain rows and columns to bands and stacks, for boxes of any size.

With n and k free, "same band" divides by a variable, which solvers handle erratically. So only
two small facts are proved in exact arithmetic, and the lemmas follow from them. A proof that uses
the lemmas may treat products and quotients of sizes as uninterpreted, which leaves it linear.
"""

from collections.abc import Callable, Iterable, Sequence

import z3
from attrs import frozen

from sudoku_verify.encoding.finite.rules import Arithmetic, Axis, BoardTerms, CellTerms, Term

_BINARY = [z3.IntSort()] * 3
OPAQUE = Arithmetic(z3.Function("times", *_BINARY), z3.Function("quotient", *_BINARY))


@frozen
class Lemma:
    """`claim` holds of any line on any axis.

    `hints` pairs the other lines that it mentions with the blocks in which to expect them. They
    choose which instances of `division_fact` its proof is given, so a wrong hint proves nothing.
    """

    name: str
    statement: str
    claim: Callable[[Axis, Term], Term]
    hints: Callable[[Axis, Term], list[tuple[Term, Term]]]

    def at(self, axis: Axis, line: Term) -> Term:
        """The instance that a proof may use."""
        return z3.Implies(is_on(axis, line), self.claim(axis, line))


def is_on(axis: Axis, line: Term) -> Term:
    return z3.And(axis.size >= 1, axis.count >= 1, line >= 1, line <= axis.length)


def division_fact(axis: Axis, line: Term, block: Term) -> Term:
    """A line lies in this block or a later one just if the earlier blocks do not reach it."""
    earlier_lines = axis.arithmetic.times(axis.size, block)
    return z3.Implies(axis.size >= 1, (axis.block(line) >= block) == (line > earlier_lines))


def product_fact(axis: Axis) -> Term:
    """Enough about size times count to turn it round, to tell its parity, and to bound it."""
    size, count, times = axis.size, axis.count, axis.arithmetic.times
    return z3.And(
        axis.length == times(count, size),
        axis.length == 2 * times(size / 2, count) + z3.If(size % 2 == 1, count, 0),
        z3.Implies(
            z3.And(size >= 1, count >= 1), z3.And(axis.length >= size, axis.length >= count)
        ),
    )


def _reflected(axis: Axis, line: Term) -> list[tuple[Term, Term]]:
    return [(axis.length + 1 - line, axis.count - 1 - axis.block(line))]


def _beside(axis: Axis, line: Term) -> list[tuple[Term, Term]]:
    return [(z3.If(line % 2 == 1, line + 1, line - 1), axis.block(line))]


def _shifted(axis: Axis, line: Term) -> list[tuple[Term, Term]]:
    lines, blocks = axis.length / 2, axis.count / 2
    return [(line + lines, axis.block(line) + blocks), (line - lines, axis.block(line) - blocks)]


def _lie_in(axis: Axis, pairs: Iterable[tuple[Term, Term]]) -> Term:
    return z3.And([axis.block(line) == block for line, block in pairs])


def _halves(axis: Axis, line: Term) -> Term:
    block = axis.block(line)
    is_early = (line <= axis.length / 2) == (block < axis.count / 2)
    moves = _lie_in(axis, _shifted(axis, line))
    return z3.Implies(axis.count % 2 == 0, z3.And(block >= 0, block < axis.count, is_early, moves))


REFLECTION = Lemma(
    "reflection",
    "reversing lines reverses bands and stacks",
    lambda axis, line: _lie_in(axis, _reflected(axis, line)),
    _reflected,
)
LEMMAS = (
    REFLECTION,
    Lemma(
        "neighbours",
        "lines 2i-1 and 2i share an even band or stack",
        lambda axis, line: z3.Implies(axis.size % 2 == 0, _lie_in(axis, _beside(axis, line))),
        _beside,
    ),
    Lemma(
        "halves",
        "swapping halves moves whole bands and stacks",
        _halves,
        lambda axis, line: [
            *_shifted(axis, line),
            *((line, block) for block in (z3.IntVal(0), axis.count / 2, axis.count)),
        ],
    ),
)


def lemmas_for(board: BoardTerms) -> tuple[Lemma, ...]:
    """What to start with: most strategies reflect, and a jigsaw has no bands."""
    return (REFLECTION,) if board.regions is None else ()


def facts_about_sizes(board: BoardTerms) -> list[Term]:
    """`product_fact` for each product on the way to the side."""
    facts, count = [], board.k
    for _ in range(board.dimensions - 1):
        axis = Axis(board.n, count, board.arithmetic)
        facts.append(product_fact(axis))
        count = axis.length
    return facts


def facts_about_cells(
    board: BoardTerms, lemmas: Sequence[Lemma], cells: Iterable[CellTerms]
) -> list[Term]:
    return [
        lemma.at(axis, line)
        for cell in cells
        for axis, line in zip(board.axes, cell, strict=True)
        for lemma in lemmas
    ]
