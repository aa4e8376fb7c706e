"""Whether a position is extendable, for the referee. The checker vouches for either answer."""

from sudoku_models import Position
from sudoku_verify.evidence.certificates import certify, claim_about, move_lists
from sudoku_verify.runtime.deadline import NEVER, Deadline


class Extendability:
    """Each solution is kept until a position leaves it, since most moves of a game stay inside."""

    def __init__(self, deadline: Deadline = NEVER) -> None:
        self._deadline = deadline
        self._solution: Position | None = None

    def is_extendable(self, position: Position) -> bool:
        # Slow to load, and the Sudoku game never asks.
        from sudoku_verify.search.extension.decide import Completed, decide

        known, board = self._solution, position.board
        if known and known.board == board and position.moves <= known.moves:
            return True
        decision = decide(position, self._deadline)
        if isinstance(decision, Completed):
            claim = claim_about(board, "completion", position=move_lists(position))
            certify(claim, [decision.solution.rows()], deadline=self._deadline)
            self._solution = decision.solution
            return True
        claim = claim_about(board, "refutation", position=move_lists(decision.core))
        certify(claim, decision.steps, deadline=self._deadline)
        return False
