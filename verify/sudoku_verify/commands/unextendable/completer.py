"""Complete many sparse positions on one board, each with as many wanted moves as come easily."""

from sudoku_models import Position
from sudoku_verify.commands.extend.decide import Refuted, decide
from sudoku_verify.commands.unextendable.grid import Clue, Clues, Grid, Labels, with_clues
from sudoku_verify.commands.unextendable.images import image_with, variations
from sudoku_verify.commands.unextendable.pool import Pool
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.search import cnf
from sudoku_verify.search.layout import layout_of
from sudoku_verify.solvers.cadical import Cadical

_CONFLICTS_FOR_MANY_MOVES = 100
_CONFLICTS_FOR_ONE_MOVE = 2000


class Completer:
    """For positions that contain `start`. Solutions may come with their labels renamed."""

    def __init__(self, grid: Grid, start: Position, deadline: Deadline) -> None:
        self._grid, self._deadline = grid, deadline
        # Eliminated variables would have to be restored for each new set of assumptions.
        self._cadical = Cadical(options={"elim": 0, "lucky": 0})
        self._cadical.add(cnf.of_position(start).clauses(), deadline)
        # Three clues can stall CaDiCaL in a cube, where the symmetries are all the more.
        self._stock = Pool(grid)
        if grid.board.dimensions > 2 and (solution := self._decided(())):
            self._stock = variations(grid, solution)

    def complete(self, clues: Clues, moves: list[Clue]) -> Labels | None:
        """A solution with the clues, the first move and perhaps more; None if there is none."""
        needed = (*clues, moves[0])
        for index in range(len(self._stock.solutions)):
            if image := image_with(needed, self._stock, index):
                return image
        while moves:
            self._deadline.check()
            conflicts = _CONFLICTS_FOR_MANY_MOVES if moves[1:] else _CONFLICTS_FOR_ONE_MOVE
            assumptions = [self._grid.variable(clue) for clue in (*clues, *moves)]
            answer = self._cadical.solve_within(conflicts, assumptions)
            if answer is True:
                return tuple(layout_of(self._grid.board).labels(self._cadical.true_variables()))
            moves = moves[: len(moves) // 2]
        # Where the reason is a matter of counting, CaDiCaL gives no answer.
        return None if answer is False else self._decided(needed)

    def _decided(self, clues: Clues) -> Labels | None:
        decision = decide(with_clues(Position(self._grid.board), clues), self._deadline)
        if isinstance(decision, Refuted):
            return None
        return tuple(move.label for move in decision.solution)
