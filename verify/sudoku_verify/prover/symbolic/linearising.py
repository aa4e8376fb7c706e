"""Make an obligation linear, for a reply that multiplies and divides by the sizes.

Each product, quotient and remainder becomes an uninterpreted function, and two facts are given
for every one that occurs. Both are proved of the real operations, so whatever follows from their
instances is true.
"""

import operator
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cache, reduce
from itertools import permutations

import z3
from attrs import evolve

from sudoku_verify.encoding.finite.link import OPAQUE
from sudoku_verify.encoding.finite.rules import Term
from sudoku_verify.evidence.obligations import Obligation
from sudoku_verify.prover.symbolic.linking import product_obligation

Binary = Callable[[Term, Term], Term]

_SMALL = (0, 1)
_REMAINDER = z3.Function("remainder", *[z3.IntSort()] * 3)


def arithmetic_obligations() -> list[Obligation]:
    size, a, b = z3.Ints("size a b")
    divides = _divides(a, size, operator.mul, operator.truediv, operator.mod)
    grows = _grows(size, a, b, operator.mul)
    return [
        product_obligation(),
        Obligation("remainder", "a number is its multiple of a size, and a rest", [], divides),
        Obligation("order", "a larger multiple of a size is larger by that size", [], grows),
    ]


def linearised(obligation: Obligation, sizes: Collection[Term]) -> Obligation:
    """It implies the obligation. A counter-model of it shows nothing."""
    factors: defaultdict[Term, list[Term]] = defaultdict(list)
    facts: list[Term] = []

    def times(a: Term, b: Term) -> Term:
        for size, other in ((a, b), (b, a)):
            if any(size.eq(each) for each in sizes):
                factors[size].append(other)
        facts.append(OPAQUE.times(a, b) == OPAQUE.times(b, a))
        return OPAQUE.times(a, b)

    @cache
    def linear(term: Term) -> Term:
        if z3.is_quantifier(term):
            return term
        parts = [linear(part) for part in term.children()]
        is_by_a_number = any(map(z3.is_int_value, parts[1:] if not z3.is_mul(term) else parts))
        if z3.is_mul(term) and not is_by_a_number:
            return reduce(times, parts)
        if (z3.is_idiv(term) or z3.is_mod(term)) and not is_by_a_number:
            number, size = parts
            facts.append(_divides(number, size, times, OPAQUE.quotient, _REMAINDER))
            return (_REMAINDER if z3.is_mod(term) else OPAQUE.quotient)(*parts)
        return term.decl()(*parts) if parts else term

    hypotheses, goal = [*map(linear, obligation.hypotheses)], linear(obligation.goal)
    for size, others in factors.items():
        facts += [OPAQUE.times(size, number) == number * size for number in _SMALL]
        for a, b in permutations([*map(z3.IntVal, _SMALL), *dict.fromkeys(others)], 2):
            facts.append(_grows(size, a, b, OPAQUE.times))
    return evolve(obligation, hypotheses=[*hypotheses, *facts], goal=goal)


def _divides(a: Term, size: Term, times: Binary, quotient: Binary, remainder: Binary) -> Term:
    rest = remainder(a, size)
    is_split = a == times(size, quotient(a, size)) + rest
    return z3.Implies(size >= 1, z3.And(is_split, rest >= 0, rest < size))


def _grows(size: Term, a: Term, b: Term, times: Binary) -> Term:
    return z3.Implies(z3.And(size >= 1, a < b), times(size, a) + size <= times(size, b))
