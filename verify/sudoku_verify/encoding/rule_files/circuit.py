"""Boolean circuits, and integers of a few possible values.

Gates are plain numbers until a proof needs them, since Z3's terms are slow to make, and most
gates fold into constants or repeat an earlier one.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import z3

from sudoku_verify.encoding.finite.rules import Term
from sudoku_verify.encoding.rule_files.states import Unencodable
from sudoku_verify.runtime.deadline import Deadline

Bit = int
"""A gate or a variable, by its number. Its negation is the negative number."""
Cases = dict[int, Bit]
"""An integer: for each value that it can take, the condition that it does."""

TRUE, FALSE = 1, -1
MAX_GATES = 1_500_000
MAX_CASES = 5_000


def constant(value: int) -> Cases:
    return {value: TRUE}


def boolean(bit: Bit) -> Cases:
    return {value: case for value, case in ((1, bit), (0, -bit)) if case != FALSE}


def truth(number: Cases) -> Bit:
    return -number.get(0, FALSE)


class Circuit:
    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self._inputs: list[tuple[Bit, ...]] = [(), ()]
        self._gates: dict[tuple[Bit, ...], Bit] = {}
        self._terms: dict[Bit, Term] = {TRUE: z3.BoolVal(True)}

    def variable(self, name: str) -> Bit:
        self._inputs.append(())
        self._terms[len(self._inputs) - 1] = z3.Bool(name)
        return len(self._inputs) - 1

    def all(self, bits: Iterable[Bit]) -> Bit:
        inputs = {*bits, TRUE}
        if any(-bit in inputs for bit in inputs):
            return FALSE
        inputs.remove(TRUE)
        if len(inputs) <= 1:
            return min(inputs, default=TRUE)
        key = tuple(sorted(inputs))
        if key not in self._gates:
            self._gates[key] = len(self._inputs)
            self._inputs.append(key)
            if len(self._inputs) > MAX_GATES:
                raise Unencodable
            self.deadline.check()
        return self._gates[key]

    def any(self, bits: Iterable[Bit]) -> Bit:
        return -self.all(-bit for bit in bits)

    def both(self, a: Bit, b: Bit) -> Bit:
        return b if a == TRUE else a if b == TRUE else self.all((a, b))

    def implies(self, a: Bit, b: Bit) -> Bit:
        return -self.both(a, -b)

    def at_most_one(self, bits: Iterable[Bit]) -> Bit:
        earlier, repeats = FALSE, []
        for bit in bits:
            repeats.append(self.both(earlier, bit))
            earlier = self.any((earlier, bit))
        return -self.any(repeats)

    def any_number(self, name: str, values: Sequence[int]) -> Cases:
        if len(values) == 1:
            return constant(values[0])
        return {value: self.variable(f"{name}={value}") for value in values}

    def one_of(self, name: str, values: Sequence[int]) -> tuple[Cases, Bit]:
        """An unknown integer, and the fact that it takes exactly one of these values."""
        cases = self.any_number(name, values)
        return cases, self.both(self.any(cases.values()), self.at_most_one(cases.values()))

    def gathered(self, ways: Iterable[tuple[int, Bit]]) -> Cases:
        """The integer that takes each of these values on its condition."""
        conditions = defaultdict(list)
        for value, condition in ways:
            if condition != FALSE:
                conditions[value].append(condition)
            if len(conditions) > MAX_CASES:
                raise Unencodable
        return {value: self.any(each) for value, each in conditions.items()}

    def chosen(self, options: Iterable[tuple[Bit, Cases]]) -> Cases:
        """The option whose condition holds. At most one may."""
        return self.gathered(
            (value, self.both(condition, case))
            for condition, number in options
            for value, case in number.items()
        )

    def combined(self, operation: Callable[[int, int], int], a: Cases, b: Cases) -> Cases:
        return self.gathered(
            (operation(u, v), self.both(if_u, if_v))
            for u, if_u in a.items()
            for v, if_v in b.items()
        )

    def related(self, relation: Callable[[int, int], bool], a: Cases, b: Cases) -> Bit:
        return self.any(
            self.both(if_u, self.any(if_v for v, if_v in b.items() if relation(u, v)))
            for u, if_u in a.items()
        )

    def term(self, bit: Bit) -> Term:
        """The bit as a formula of Z3's."""
        terms, waiting, context = self._terms, [bit], z3.main_ctx()
        while waiting:
            if (top := waiting[-1]) in terms:
                waiting.pop()
                continue
            inputs = self._inputs[top] if top > 0 else (-top,)
            if missing := [each for each in inputs if each not in terms]:
                waiting += missing
                continue
            # Z3's C interface is several times faster than `z3.And`, which checks its arguments.
            parts = (z3.Ast * len(inputs))(*(terms[each].ast for each in inputs))
            if top > 0:
                made = z3.Z3_mk_and(context.ref(), len(inputs), parts)
                self.deadline.check()
            else:
                made = z3.Z3_mk_not(context.ref(), parts[0])
            terms[top] = z3.BoolRef(made, context)
        return terms[bit]
