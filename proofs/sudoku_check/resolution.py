"""Lemmas that follow by unit propagation, along hints.

A clause is a set of literals, of which one is true in every solution. Moves are numbered from 1
in order of cell and then label; v says that move v is played, and -v that it is not.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any

from sudoku_check.errors import Invalid, require
from sudoku_check.facts import Facts
from sudoku_check.rules import Board, Move, Requirement, Slot, listed

Clause = frozenset[int]


def resolve(
    facts: Facts, goal: list[Move] | None, premises: list[Requirement], lemmas: Iterator[Any]
) -> None:
    """Follow `[literals, hints]` lines up to the empty clause.

    Clause 0 denies the goal, if there is one. The premises' ways come next, then the lemmas.
    """
    board, side = facts.board, facts.board.side
    takers, rivals = _tables_of(board)

    def number(move: Move) -> int:
        return board.place[move[:-1]] * side + move[-1]

    @cache
    def impossible() -> set[int]:
        """Just as `Facts.is_possible` has it."""
        moves = set(map(number, facts.barred))
        for slot in facts.taken:
            moves |= takers(slot)
        return moves.difference(map(number, facts.placed))

    @cache
    def ways(slot: Slot) -> Clause:
        return takers(slot) - impossible()

    @cache
    def denied_by(literal: int) -> Clause:
        """The literals that are false if this one is true."""
        return rivals(literal) - impossible() if literal > 0 else rivals(literal)

    clauses = dict(enumerate(map(ways, premises), 1))
    if goal is not None:
        clauses[0] = frozenset(-number(move) for move in goal if move not in facts.placed)
    for index, (literals, hints) in enumerate(lemmas, len(premises) + 1):
        types = set(map(type, listed(literals) + listed(hints)))
        require(types <= {int}, "literals and hints must be whole numbers")
        if not _follows(literals, map(clauses.__getitem__, hints), denied_by):
            raise Invalid(f"clause {index} does not follow from its hints")
        if not literals:
            return
        clauses[index] = frozenset(literals)
    raise Invalid("the lemmas end before a contradiction")


@lru_cache(maxsize=1)
def _tables_of(board: Board) -> tuple[Callable[[Slot], Clause], Callable[[int], Clause]]:
    """What depends on the board alone, which the claims of a batch mostly share."""
    side = board.side
    places = [side**power for power in range(board.dimensions, -1, -1)]

    @lru_cache(maxsize=1 << 10)
    def takers(slot: Slot) -> Clause:
        """The numbers of the moves that take a slot."""
        if slot[0] == -1:
            return frozenset([board.place[slot[1:]] * side + label for label in board.labels])
        return frozenset([board.place[cell] * side + slot[-1] for cell in board.groups[slot[:-1]]])

    @lru_cache(maxsize=1 << 11)
    def rivals(literal: int) -> Clause:
        """The literal's negation and, for a move that is played, the moves that it excludes."""
        require(0 < abs(literal) <= side * places[0], f"there is no move number {literal}")
        if literal < 0:
            return frozenset([-literal])
        move = tuple([(literal - 1) // place % side + 1 for place in places])
        return frozenset([-literal]).union(*map(takers, board.slots(move))) - {literal}

    return takers, rivals


def _follows(lemma: list[int], hints: Iterator[Clause], denied_by: Callable[[int], Clause]) -> bool:
    """Deny the lemma. Each hint then has one literal left, which is true, until one has none."""
    false: set[int] = set()
    for literal in lemma:
        if -literal in false:
            return True
        false |= denied_by(-literal)
    for hint in hints:
        rest = hint - false
        if len(rest) != 1:
            return not rest
        false |= denied_by(*rest)
    return False
