"""CaDiCaL through PySAT, with a deadline, a real KeyboardInterrupt and proofs that carry hints."""

import signal
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice

import pysolvers
from pysat.solvers import Cadical195

from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.solvers.lrat import Lemma, needed_lemmas

_FIRST_SLICE = 200
_MICROSECONDS_A_SLICE = 700_000
_MICROSECONDS_A_CONFLICT = 40
_CLAUSES_A_MICROSECOND = 2000
_CLAUSES_A_LOOK_AT_THE_CLOCK = 50_000


class Cadical:
    """An incremental SAT solver. `options` are CaDiCaL's own."""

    def __init__(
        self,
        clauses: Iterable[Sequence[int]] = (),
        *,
        proof: bool = False,
        options: Mapping[str, int] | None = None,
    ) -> None:
        self._solver = solver = Cadical195()
        solver.configure(dict(options or {}))
        if proof:
            # PySAT's `with_proof` starts the trace at once, too early to ask for LRAT.
            solver.configure({"lrat": 1, "binary": 0})
            solver.prfile = tempfile.TemporaryFile()  # noqa: SIM115 (PySAT closes it)
            solver.prfp = pysolvers.cadical195_tracepr(solver.cadical, solver.prfile)
        self.clause_count = 0
        self.add(clauses)

    def add(self, clauses: Iterable[Sequence[int]], deadline: Deadline = NEVER) -> None:
        rest, add, handle = iter(clauses), pysolvers.cadical195_add_cl, self._solver.cadical
        while some := list(islice(rest, _CLAUSES_A_LOOK_AT_THE_CLOCK)):
            deadline.check()
            for clause in some:
                add(handle, clause)
            self.clause_count += len(some)

    def solve(
        self,
        assumptions: Sequence[int] = (),
        deadline: Deadline = NEVER,
        spend: Callable[[int], None] = lambda microseconds: None,
    ) -> bool:
        """Whether the clauses are satisfiable. Raises `OutOfTime` rather than guess.

        `spend` is told the likely cost of each slice that settles nothing, and may raise.
        """
        slices = self.slices()
        while True:
            deadline.check()
            conflicts, cost = next(slices)
            if (answer := self.solve_within(conflicts, assumptions)) is not None:
                return answer
            spend(cost)

    def slices(self) -> Iterator[tuple[int, int]]:
        """Growing budgets of conflicts without end, each with its likely cost in microseconds.

        Nothing can stop PySAT's CaDiCaL, and it holds the interpreter's lock. So a search runs in
        slices, which never depend on the clock, and a run repeats.
        """
        cost = _MICROSECONDS_A_CONFLICT + self.clause_count // _CLAUSES_A_MICROSECOND
        conflicts = _FIRST_SLICE
        while True:
            yield conflicts, conflicts * cost
            conflicts = max(_FIRST_SLICE, min(4 * conflicts, _MICROSECONDS_A_SLICE // cost))

    def solve_within(self, conflicts: int, assumptions: Sequence[int] = ()) -> bool | None:
        """As `solve`, but None when the budget runs out. Test the answer with `is`."""
        self._solver.conf_budget(conflicts)
        try:
            answer: bool | None = self._solver.solve_limited(assumptions)
        except pysolvers.error:
            # PySAT jumps out of its signal handler, which leaves the solver unfit to delete,
            # its handler installed and the signal blocked.
            self._solver.cadical = None
            signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))
            if hasattr(signal, "pthread_sigmask"):
                signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
            raise KeyboardInterrupt from None
        return answer

    def true_variables(self) -> list[int]:
        return [literal for literal in self._solver.get_model() if literal > 0]

    def proof(self, deadline: Deadline = NEVER) -> list[Lemma]:
        """The lemmas behind a `False` with no assumptions, all clauses having been added first."""
        pysolvers.flushpr(self._solver.prfp)
        self._solver.prfile.seek(0)
        return needed_lemmas(self._solver.prfile, self.clause_count, deadline)
