"""Case splits that a person can follow, for when forced moves and Hall steps run out."""

from collections.abc import Iterator

from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.search.extension.hall import deduce
from sudoku_verify.search.extension.pencil import Pencil
from sudoku_verify.search.extension.steps import Step, Suppose

MAX_CASES = 12


def split(pencil: Pencil, deadline: Deadline) -> list[Step] | None:
    """Steps that carry on from the pencil's to a contradiction, if a few cases are enough."""
    trial = pencil.branch()
    return trial.steps if _close(trial, iter(range(MAX_CASES)), deadline) else None


def _close(pencil: Pencil, budget: Iterator[int], deadline: Deadline) -> bool:
    while not deduce(pencil, deadline):
        if pencil.is_full or next(budget, None) is None:
            return False
        move = _most_telling(pencil)
        case = pencil.branch()
        case.place(move)
        if not _close(case, budget, deadline):
            return False
        pencil.steps.append(Suppose(move, case.steps))
        pencil.bar(move)
    return True


def _most_telling(pencil: Pencil) -> int:
    """A move from the either-or whose sides both narrow down many tight requirements."""
    count = pencil.layout.requirement_count
    ways = {slot: moves for slot, moves in pencil.open_ways().items() if slot < count}
    tightness = {requirement: 4.0 ** -len(moves) for requirement, moves in ways.items()}

    def pressure(move: int) -> float:
        rivals = {rival for met in pencil.layout.requirements(move) for rival in ways[met]}
        return sum(tightness[r] for rival in rivals for r in pencil.layout.requirements(rival))

    fewest = min(map(len, ways.values()))
    choices = (moves for moves in ways.values() if len(moves) == fewest)
    return max(choices, key=lambda moves: min(map(pressure, moves)))[0]
