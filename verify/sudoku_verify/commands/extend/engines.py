"""Hand what deduction leaves open to a solver. A solution is a sorted list of move numbers."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from threading import get_ident

from sudoku_verify.commands.extend.options import Effort, Engine
from sudoku_verify.commands.extend.pencil import Pencil
from sudoku_verify.commands.extend.steps import Resolve
from sudoku_verify.runtime.errors import Disagreement, OutOfTime
from sudoku_verify.search import cnf, ground
from sudoku_verify.search.layout import Layout
from sudoku_verify.solvers.cadical import Cadical

_CONFLICTS_A_GLANCE = 500


class TooLarge(OutOfTime):
    """The formula would not fit in memory. Like a time-out, this leaves the question open."""


def glance(layout: Layout, literals: list[int]) -> list[int] | None:
    """A solution, if the board's standing solver soon finds one. None proves nothing."""
    solver = _standing_solver(layout, get_ident())
    try:
        solved = solver.solve_within(_CONFLICTS_A_GLANCE, literals)
    except KeyboardInterrupt:
        _standing_solver.cache_clear()
        raise
    return solver.true_variables() if solved is True else None


@lru_cache(maxsize=4)
def _standing_solver(layout: Layout, _thread: int) -> Cadical:
    # Eliminated variables would have to be restored for each new set of clues.
    return Cadical(cnf.clauses(cnf.board_groups(layout.board)), options={"elim": 0, "lucky": 0})


class Remainder:
    """The formula for the open requirements. With a `goal`, some move of it must be missed."""

    def __init__(self, pencil: Pencil, effort: Effort, goal: Sequence[int] | None = None) -> None:
        families = 1 + len(pencil.layout.partitions)
        clauses = families * cnf.clause_bound(labels.bit_count() for labels in pencil.marks)
        if clauses > cnf.MAX_CLAUSES:
            raise TooLarge(
                f"only a SAT search is left, and its formula would have some {clauses:,} clauses, "
                f"beyond the limit of {cnf.MAX_CLAUSES:,}"
            )
        ways = pencil.open_ways()
        self._effort = effort
        self._placed = list(pencil.placed.values())
        self._requirements = list(ways)
        self._moves = [0, *sorted(set().union(*ways.values()))]
        """The move that each variable stands for."""
        variable = {move: index for index, move in enumerate(self._moves)}
        self._groups = [[variable[move] for move in moves] for moves in ways.values()]
        self._denial = [] if goal is None else [[-variable[m] for m in goal if m in variable]]

    def solve(self) -> list[int] | None:
        if self._effort.engine is Engine.CADICAL:
            return next(self.solutions(), None)
        true = solve_in_z3(self._groups, len(self._moves) - 1, self._effort, self._denial)
        return None if true is None else self._solution(true)

    def solutions(self) -> Iterator[list[int]]:
        solver = self._load()
        while solver.solve(deadline=self._effort.deadline):
            true = solver.true_variables()
            yield self._solution(true)
            solver.add([[-variable for variable in true]])

    def refute(self) -> Resolve:
        """The proof that there is no solution, once `solve` has said so.

        Solving twice is cheaper than tracing every long search that ends in a solution.
        """
        solver = self._load(proof=True)
        if solver.solve(deadline=self._effort.deadline):
            raise Disagreement(f"CaDiCaL solves what {self._effort.engine} found unsolvable")
        lemmas = solver.proof(self._effort.deadline)
        cited = {hint for lemma in lemmas for hint in lemma.hints}
        premises = [index for index in range(len(self._groups)) if index in cited]
        # The checker knows unasked that rivals exclude each other, so those hints are left out.
        kept = [*premises, *(lemma.number for lemma in lemmas)]
        number = {index: place for place, index in enumerate(kept, 1)}
        if self._denial:
            number[solver.clause_count - 1] = 0
        literal = [*self._moves, *(-move for move in self._moves[:0:-1])]
        lines = [
            [[literal[v] for v in lemma.literals], [number[h] for h in lemma.hints if h in number]]
            for lemma in lemmas
        ]
        return Resolve([self._requirements[index] for index in premises], lines)

    def _load(self, *, proof: bool = False) -> Cadical:
        # CaDiCaL's mode for satisfiable formulas nearly halved the time on hard 25x25 puzzles.
        hopeful = not proof and not self._denial
        options = {"seed": self._effort.seed % 2**30, "stabilizeonly": int(hopeful)}
        solver = Cadical(proof=proof, options=options)
        solver.add(cnf.clauses(self._groups), self._effort.deadline)
        solver.add(self._denial)
        return solver

    def _solution(self, true: list[int]) -> list[int]:
        return sorted(self._placed + [self._moves[variable] for variable in true])


def solve_in_z3(
    groups: Sequence[cnf.Group], variables: int, effort: Effort, extra: Sequence[Sequence[int]] = ()
) -> list[int] | None:
    """The true variables of a model, or None if there is no model."""
    # Z3 takes longer to import than CaDiCaL takes to solve most puzzles.
    import z3

    from sudoku_verify.solvers.z3_solver import Z3Solver

    solver = Z3Solver("QF_FD", seed=effort.seed)
    solver.add_text(ground.assertions(groups, variables, extra))
    answer = solver.check(deadline=effort.deadline)
    if answer is None:
        raise OutOfTime("Z3 gave up")
    if not answer:
        return None
    model = solver.model()
    true = {name.name() for name in model.decls() if z3.is_true(model[name])}
    return [variable for variable in range(1, variables + 1) if ground.name_of(variable) in true]
