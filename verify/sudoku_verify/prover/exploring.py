"""Every game against a strategy, played out in the Python model."""

from collections import deque

from sudoku_models import Board, Loss, Move, Position, Strategy, play_against
from sudoku_verify.runtime.deadline import NEVER, Deadline


def shortest_loss(strategy: Strategy, board: Board, deadline: Deadline = NEVER) -> Loss | None:
    """A shortest game that the strategy loses, or None if there is none. For tiny boards."""
    lines: deque[tuple[Move, ...]] = deque([()])
    seen: set[Position] = set()
    while lines:
        deadline.check()
        line = lines.popleft()
        reached = play_against(strategy, board, line)
        if isinstance(reached, Loss):
            return reached
        if reached not in seen:
            seen.add(reached)
            lines.extend((*line, move) for move in reached.legal_moves())
    return None
