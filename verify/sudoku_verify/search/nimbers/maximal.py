"""The fewest moves that leave none legal, by a case split that the checker can follow."""

from attrs import define, field

from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.search.layout import bits
from sudoku_verify.search.nimbers.graph import ConflictGraph

MAX_CASES = 200_000


def minimise(
    graph: ConflictGraph, best: list[int], deadline: Deadline
) -> tuple[list[int], list[int] | None]:
    """A maximal position no larger than `best` and, within `MAX_CASES`, why none is smaller."""
    while best:
        split = _CaseSplit(graph, deadline)
        smaller = split.ending(graph.everything, graph.everything, len(best) - 1)
        if smaller is None:
            return best, split.pivots if len(split.pivots) < MAX_CASES else None
        best = smaller
    return best, []


@define
class _CaseSplit:
    """Some move of a maximal position conflicts with any given pivot, so try each in turn."""

    graph: ConflictGraph
    deadline: Deadline
    pivots: list[int] = field(factory=list)

    def ending(self, legal: int, allowed: int, spare: int) -> list[int] | None:
        """Up to `spare` of the `allowed` moves that leave none `legal`."""
        if not legal:
            return []
        if not spare or len(self.pivots) >= MAX_CASES:
            return None
        self.deadline.check()
        conflicts = self.graph.conflicts
        pivot = min(bits(legal), key=lambda number: (conflicts[number] & allowed).bit_count())
        self.pivots.append(pivot)
        for number in bits(conflicts[pivot] & allowed):
            spared = ~conflicts[number]
            rest = self.ending(legal & spared, allowed & spared, spare - 1)
            if rest is not None:
                return [number, *rest]
            allowed ^= 1 << number
        return None
