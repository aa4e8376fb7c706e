"""Boolean formulas of Z3's, decided by CaDiCaL, which is far faster on a large, hard circuit."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

import z3

from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.threads import Z3_TURN
from sudoku_verify.runtime.work import Work

if TYPE_CHECKING:
    from sudoku_verify.solvers.cadical import Cadical

_SECONDS_FOR_OTHER_THREADS = 0.001
_UNITS_A_CLAUSE = 5


class Gate(NamedTuple):
    """A term, with the ids of its parts. Holding the term keeps its id from being used again."""

    term: z3.BoolRef
    kind: int
    parts: tuple[int, ...]


Gates = dict[int, Gate]
"""By id. Reading a term from Z3 is slow, so the solvers of one run share what they have read."""


class CircuitSolver:
    """Answers as `Z3Solver` does. By Tseitin's method, each gate gets a variable of its own."""

    def __init__(self, formulas: Iterable[z3.BoolRef], gates: Gates, *, seed: int = 0) -> None:
        self._formulas, self._gates, self._seed = list(formulas), gates, seed
        self._inputs: dict[int, z3.BoolRef] = {}
        self._true: set[int] = set()
        self._solver: Cadical | None = None

    def add(self, *formulas: z3.BoolRef) -> None:
        self._formulas += formulas
        self._solver = None

    def check(self, *, deadline: Deadline = NEVER, work: Work | None = None) -> bool:
        """After `OutOfWork`, a further call goes on with all that the search has learnt."""
        from sudoku_verify.solvers.cadical import Cadical  # few proofs need it

        budget = work or Work()

        def spend(units: int) -> None:
            Z3_TURN.wait(_SECONDS_FOR_OTHER_THREADS)
            budget.charge(units)
            budget.check()

        if self._solver is None:
            solver = Cadical(options={"seed": self._seed % 2**30})
            solver.add(self._clauses(deadline), deadline)
            budget.charge(solver.clause_count * _UNITS_A_CLAUSE)
            self._solver = solver
        with Z3_TURN:
            is_satisfiable = self._solver.solve(deadline=deadline, spend=spend)
        self._true = set(self._solver.true_variables() if is_satisfiable else ())
        return is_satisfiable

    def model(self) -> z3.ModelRef:
        values = {term: z3.BoolVal(v in self._true) for v, term in self._inputs.items()}
        return z3.Model(eval=values)

    def _clauses(self, deadline: Deadline) -> Iterator[list[int]]:
        whole, literals, variables = z3.And(self._formulas), dict[int, int](), count(1)
        _read(whole, self._gates, deadline)
        self._inputs = {}
        for key in _parts_first(whole.get_id(), self._gates):
            term, kind, keys = self._gates[key]
            parts = [literals[each] for each in keys]
            if kind == z3.Z3_OP_NOT:
                literals[key] = -parts[0]
            elif kind == z3.Z3_OP_UNINTERPRETED and not parts:
                literals[key] = next(variables)
                self._inputs[literals[key]] = term
            else:
                gate, (sign, parts) = next(variables), _as_conjunction(kind, parts)
                literals[key] = sign * gate
                yield from ([-gate, part] for part in parts)
                yield [gate, *(-part for part in parts)]
        yield [literals[whole.get_id()]]


def _read(formula: z3.BoolRef, gates: Gates, deadline: Deadline) -> None:
    """Enter each new gate after its parts, so that a time-out leaves none half entered."""
    waiting: list[tuple[z3.BoolRef, list[z3.BoolRef] | None]] = [(formula, None)]
    while waiting:
        deadline.check()
        term, parts = waiting.pop()
        if parts is not None:
            keys = tuple(part.get_id() for part in parts)
            gates[term.get_id()] = Gate(term, term.decl().kind(), keys)
        elif term.get_id() not in gates:
            parts = term.children()
            waiting += [(term, parts), *((part, None) for part in parts)]


def _parts_first(top: int, gates: Gates) -> Iterator[int]:
    """With no recursion, since a circuit can be thousands of gates deep."""
    done, waiting = set[int](), [top]
    while waiting:
        if missing := [part for part in gates[waiting[-1]].parts if part not in done]:
            waiting += missing
        elif (key := waiting.pop()) not in done:
            done.add(key)
            yield key


def _as_conjunction(kind: int, parts: list[int]) -> tuple[int, list[int]]:
    """A gate as all of some literals or, with the sign -1, as the denial of that."""
    match kind:
        case z3.Z3_OP_AND | z3.Z3_OP_TRUE:
            return 1, parts
        case z3.Z3_OP_OR | z3.Z3_OP_FALSE:
            return -1, [-part for part in parts]
        case z3.Z3_OP_IMPLIES:
            return -1, [parts[0], -parts[1]]
    raise TypeError(f"Z3's operator {kind} is no gate of a circuit")
