"""What deduction leaves open, as a formula for a solver. Solutions come as their labels."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.errors import Disagreement, Stopped
from sudoku_verify.runtime.work import Work
from sudoku_verify.search import cnf
from sudoku_verify.search.extension.pencil import Pencil
from sudoku_verify.search.extension.steps import Resolve
from sudoku_verify.search.ground import solve_in_z3

if TYPE_CHECKING:
    from sudoku_verify.solvers.cadical import Cadical


class Remainder:
    """With a `goal`, some move of it must be missed."""

    def __init__(
        self,
        pencil: Pencil,
        deadline: Deadline = NEVER,
        seed: int = 0,
        goal: Sequence[int] | None = None,
        work: Work | None = None,
    ) -> None:
        self._layout, self._work = pencil.layout, work or Work()
        clauses = clause_estimate(pencil)
        if clauses > cnf.MAX_CLAUSES:
            raise Stopped(
                f"only a SAT search is left, and its formula would have some {clauses:,} clauses, "
                f"beyond the limit of {cnf.MAX_CLAUSES:,}"
            )
        self._work.spend(clauses)
        layout, ways = pencil.layout, pencil.open_ways()
        self._deadline, self._seed, self._has_goal = deadline, seed, goal is not None
        self._placed = list(pencil.placed.values())
        self._requirements = [slot for slot in ways if slot < layout.requirement_count]
        self._moves = [0, *sorted(set().union(*ways.values()))]
        """The move that each variable stands for."""
        variable = {move: index for index, move in enumerate(self._moves)}
        slots = [[variable[move] for move in moves] for moves in ways.values()]
        required = slots[: len(self._requirements)]
        if goal is not None:
            required.append([-variable[move] for move in goal if move in variable])
        self._formula = cnf.Formula(len(self._moves) - 1, required, slots)

    def solve_in_z3(self) -> list[int] | None:
        true = solve_in_z3(self._formula, self._deadline, self._seed)
        return None if true is None else self._solution(true)

    def solutions(self) -> Iterator[list[int]]:
        solver = self._load()
        while solver.solve(deadline=self._deadline, spend=self._work.spend):
            true = solver.true_variables()
            yield self._solution(true)
            solver.add([[-variable for variable in true]])

    def in_turns_with(self, rival: Callable[[int], list[int] | None]) -> list[int] | None:
        """The first solution that either finds. The rival is told what each slice has cost."""
        solver = self._load()
        slices = solver.slices()
        while True:
            self._deadline.check()
            conflicts, cost = next(slices)
            if (answer := solver.solve_within(conflicts)) is not None:
                return self._solution(solver.true_variables()) if answer else None
            self._work.spend(cost)
            if solution := rival(cost):
                return solution

    def refute(self) -> Resolve:
        """The proof that there is no solution, once a solver has said so.

        Solving twice is cheaper than tracing every long search that ends in a solution.
        """
        if self._has_goal and not self._formula.required[-1]:
            return Resolve([], [[[], [0]]])  # nothing is left of the goal's denial
        solver = self._load(proof=True)
        if solver.solve(deadline=self._deadline):
            raise Disagreement("CaDiCaL solves what was found unsolvable")
        lemmas = solver.proof(self._deadline)
        cited = {hint for lemma in lemmas for hint in lemma.hints}
        premises = [index for index in range(len(self._requirements)) if index in cited]
        # The checker knows unasked that rivals exclude each other, so those hints are left out.
        kept = [*premises, *(lemma.number for lemma in lemmas)]
        number = {index: place for place, index in enumerate(kept, 1)}
        if self._has_goal:
            number[len(self._requirements)] = 0
        literal = [*self._moves, *(-move for move in self._moves[:0:-1])]
        lines = [
            [[literal[v] for v in lemma.literals], [number[h] for h in lemma.hints if h in number]]
            for lemma in lemmas
        ]
        return Resolve([self._requirements[index] for index in premises], lines)

    def _load(self, *, proof: bool = False) -> "Cadical":
        from sudoku_verify.solvers.cadical import Cadical  # most puzzles never need it

        # CaDiCaL's mode for satisfiable formulas nearly halved the time on hard 25x25 puzzles.
        hopeful = not proof and not self._has_goal
        options = {"seed": self._seed % 2**30, "stabilizeonly": int(hopeful)}
        solver = Cadical(proof=proof, options=options)
        solver.add(self._formula.clauses(), self._deadline)
        return solver

    def _solution(self, true: list[int]) -> list[int]:
        return self._layout.labels(self._placed + [self._moves[variable] for variable in true])


def clause_estimate(pencil: Pencil) -> int:
    """As if a label had as many places in a unit as a cell has labels."""
    layout = pencil.layout
    families = 1 + sum(len(cells) ** 2 for cells in layout.groups) // layout.move_count
    return families * cnf.clause_bound(labels.bit_count() for labels in pencil.marks)
