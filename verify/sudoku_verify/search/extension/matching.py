"""Hall's theorem on a bipartite graph. Entry i of `graph` is the mask of i's right neighbours."""

from collections.abc import Iterator, Sequence

from sudoku_verify.search.layout import bits


def hall_sets(graph: Sequence[int]) -> Iterator[tuple[list[int], int]]:
    """Sets of left vertices, each with its neighbours.

    These are the sets found with too few neighbours or, if there are none, the sets with just
    enough that have to share some of them.
    """
    owner: dict[int, int] = {}
    taken, unmatched = 0, []
    for left in range(len(graph)):
        if right := _augment(graph, owner, taken, left):
            taken |= right
        else:
            unmatched.append(left)
    for left in unmatched:
        reach = _closure(graph, owner, graph[left], taken)
        yield sorted([left, *(owner[right] for right in bits(reach))]), reach
    if not unmatched:
        for reach in {_closure(graph, owner, 1 << right, taken) for right in owner} - {taken}:
            if any(graph[owner[right]] & reach for right in bits(taken & ~reach)):
                yield sorted(owner[right] for right in bits(reach)), reach


def _augment(graph: Sequence[int], owner: dict[int, int], taken: int, start: int) -> int:
    """Match `start` along an alternating path. Returns the right vertex newly taken, or 0."""
    came_from: dict[int, tuple[int, int]] = {}
    queue, seen = [start], 0
    for left in queue:
        if free := graph[left] & ~taken:
            right = last = free.bit_length() - 1
            while left != start:
                owner[right] = left
                left, right = came_from[left]
            owner[right] = start
            return 1 << last
        for right in bits(graph[left] & ~seen):
            came_from[owner[right]] = (left, right)
            queue.append(owner[right])
        seen |= graph[left]
    return 0


def _closure(graph: Sequence[int], owner: dict[int, int], reach: int, taken: int) -> int:
    """Add the neighbours of each reached vertex's partner, until there are no more."""
    done = 0
    while reach != done and reach != taken:
        right = (reach & ~done).bit_length() - 1
        done |= 1 << right
        reach |= graph[owner[right]]
    return reach
