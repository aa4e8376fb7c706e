"""Refutations: steps from some moves to a contradiction.

["forced", move, requirement]   The move is the only way left to meet the requirement.
["relabel", move]               The move only gives a name to a label that is not yet used.
["suppose", move, steps]        With the move, these steps end in a contradiction: it is barred.
["hall", needs, covers]         Counting bars some moves or, with too few covers, is the end.
["stuck", requirement]          The end: no way is left to meet the requirement.
["resolve", requirements]       The end: the lines that follow are lemmas, down to the empty one.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from sudoku_check.errors import Invalid, require
from sudoku_check.facts import Facts
from sudoku_check.resolution import resolve
from sudoku_check.rules import Board, Move, listed

MAX_DEPTH = 32
"""Each open supposition holds a copy of the facts."""


def refute(board: Board, moves: Iterable[Move], steps: Iterable[Any]) -> None:
    """Return only if the steps show that no solution contains the moves.

    Nothing is read beyond the contradiction, and moves that clash need no steps.
    """
    _prove(board, moves, None, steps)


def entail(board: Board, moves: Iterable[Move], goal: list[Move], steps: Iterable[Any]) -> None:
    """Return only if the steps show that every solution with the moves contains the goal."""
    _prove(board, moves, goal, steps)


def refuted_cores(board: Board, evidence: Iterator[Any]) -> list[frozenset[Move]]:
    """Read a line that lists sets of moves, and then the steps that refute each in turn."""
    cores = [board.moves(core) for core in listed(next(evidence))]
    for core in cores:
        refute(board, core, evidence)
    return list(map(frozenset, cores))


def _prove(
    board: Board, moves: Iterable[Move], goal: list[Move] | None, steps: Iterable[Any]
) -> None:
    facts = Facts(board)
    for move in moves:
        if not facts.is_possible(move):
            return
        facts.place(move)
    try:
        _follow(facts, goal, iter(steps))
    except (LookupError, RecursionError, TypeError, ValueError) as error:
        raise Invalid(f"a step has the wrong shape: {error!r:.120}") from None


def _follow(facts: Facts, goal: list[Move] | None, steps: Iterator[Any], depth: int = 0) -> None:
    require(depth <= MAX_DEPTH, f"suppositions nest more than {MAX_DEPTH} deep")
    move_of, requirement_of = facts.board.move, facts.requirement
    for step in steps:
        match step:
            case ["forced", move, requirement]:
                facts.force(move_of(move), requirement_of(requirement))
            case ["relabel", move]:
                require(goal is None, "a goal names its labels, so they cannot be swapped")
                facts.relabel(move_of(move))
            case ["suppose", move, inner]:
                supposed = facts.copy()
                supposed.place(move_of(move))
                _follow(supposed, goal, iter(inner), depth + 1)
                facts.barred.add(move_of(move))
            case ["hall", list(needs), list(covers)]:
                if facts.count([*map(requirement_of, needs)], [*map(requirement_of, covers)]):
                    return
            case ["stuck", requirement]:
                require(not facts.ways(requirement_of(requirement)), "a requirement is not stuck")
                return
            case ["resolve", list(premises)]:
                resolve(facts, goal, [*map(requirement_of, premises)], steps)
                return
            case _:
                raise Invalid(f"{step!r:.40} is not a step")
    raise Invalid("the steps end before a contradiction")
