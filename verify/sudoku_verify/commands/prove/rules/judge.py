"""Whether a position is extendable, for the referee. The checker vouches for either answer."""

from sudoku_models import Position
from sudoku_verify.commands.extend.extend import extend
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.errors import Stopped


class Judge:
    """Each solution is kept until a position leaves it, since most moves of a game stay inside."""

    def __init__(self, deadline: Deadline = NEVER) -> None:
        self._deadline = deadline
        self._solution: Position | None = None

    def is_extendable(self, position: Position) -> bool:
        known = self._solution
        if known and known.board == position.board and position.moves <= known.moves:
            return True
        seconds = None if self._deadline.timeout is None else self._deadline.remaining
        result = extend(position, shrink=0, timeout=seconds)
        if result.verdict is Verdict.UNKNOWN:
            raise Stopped(result.reason)
        self._solution = result.solution or known
        return result.verdict is Verdict.EXTENDABLE
