"""The obligations behind the lemmas of `encoding.link`."""

from collections.abc import Sequence

import z3
from attrs import evolve

from sudoku_verify.encoding.finite.link import OPAQUE, Lemma, division_fact, is_on, product_fact
from sudoku_verify.encoding.finite.rules import EXACT, Axis
from sudoku_verify.evidence.obligations import Obligation


def link_obligations(lemmas: Sequence[Lemma]) -> list[Obligation]:
    """The two facts of exact arithmetic, then each lemma from instances of those."""
    if not lemmas:
        return []
    division = division_fact(_any_axis(), z3.Int("line"), z3.Int("block"))
    return [
        product_obligation(),
        Obligation("division", "dividing by its size finds the band or stack", [], division),
        *map(_derived, lemmas),
    ]


def product_obligation() -> Obligation:
    says = "a product is odd only if its factors are"
    return Obligation("product", says, [], product_fact(_any_axis()))


def _any_axis() -> Axis:
    return Axis(z3.Int("size"), z3.Int("count"), EXACT)


def _derived(lemma: Lemma) -> Obligation:
    size, count, line = z3.Ints("size count line")
    arithmetic = evolve(EXACT, quotient=OPAQUE.quotient)
    axis = Axis(size, count, arithmetic)
    pairs = [(line, axis.block(line)), *lemma.hints(axis, line)]
    given = [
        is_on(axis, line),
        product_fact(Axis(size, axis.block(line), arithmetic)),
        product_fact(Axis(count, size, arithmetic)),
        *(division_fact(axis, other, block + later) for other, block in pairs for later in (0, 1)),
    ]
    example = [size == 2, count == 2, line == 1]
    return Obligation(lemma.name, lemma.statement, given, lemma.claim(axis, line), example)
