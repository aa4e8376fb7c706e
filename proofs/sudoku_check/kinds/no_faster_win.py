"""Spoiler cannot force a win of the Solver-Spoiler game in fewer than so many moves of his own.

Each line is a symmetry, a {"solution": [labels]} or a defence; each sort is numbered from 0.

    {"position": moves, "solutions": [...], "replies": [[move, reply, defence, symmetry], ...],
     "symmetries": [...]}

A defence bounds the moves that Spoiler needs from exactly that position, at his turn. One
solution shows that he needs a move. He needs a second if he opens with a move of any solution,
and one more than an earlier defence if Solver's reply, which she may never skip, leads to it.
He never wins if one solution holds every legal move. The last defence is the start's.

A defence may also have "pool": [digits, ...] and "rounds": [[move, reply, [...]], ...], with its
moves by number. A round is short for a reply that leads to a defence with only solutions: those
that it cites from the pool, and those of the "symmetries" that fix both move and reply.
"""

import math
from collections.abc import Iterator
from functools import reduce
from operator import and_, or_
from typing import Any

from sudoku_check.errors import require
from sudoku_check.kinds.spoiler_wins import WHEN_HE_HAS_WON, start_in_words
from sudoku_check.move_sets import MoveSets, spread
from sudoku_check.rules import Board, cited, is_number, listed

FIELDS = frozenset({"position", "first", "moves"})

Defence = tuple[int, float]
"""A position, and the moves that Spoiler needs from it."""


def statement(board: Board, claim: dict[str, Any]) -> str:
    require(is_number(claim["moves"], 1, 1 << 30), "moves must be a whole number from 1 up")
    game = f"{start_in_words(board, claim)}, if he can win at all"
    return f"Spoiler needs at least {claim['moves']} moves to win {game}; {WHEN_HE_HAS_WON}"


def check(board: Board, claim: dict[str, Any], evidence: Iterator[Any]) -> None:
    needs = spoiler_needs(board, claim, evidence)
    require(needs >= claim["moves"], f"the defence shows only that Spoiler needs {needs} moves")


def spoiler_needs(board: Board, claim: dict[str, Any], evidence: Iterator[Any]) -> float:
    sets = MoveSets(board)
    solutions: list[int] = []
    defences: list[Defence] = []
    for line in evidence:
        if "labels" in line:
            sets.symmetries.append(line)
        elif "solution" in line:
            solutions.append(sets.labelled(line["solution"]))
        else:
            defences.append(_defence(sets, solutions, defences, line))
    require(defences, "there is no defence")
    start, (last, needs) = sets.position(claim["position"]), defences[-1]
    opens = claim["first"] == "solver" and start.bit_count() < len(sets.cells)
    fits = not start & ~last and (last & ~start).bit_count() == opens
    require(fits, "the last defence is not of Spoiler's first turn")
    return needs


def _defence(sets: MoveSets, solutions: list[int], defences: list[Defence], line: Any) -> Defence:
    position = sets.position(line["position"])
    legal, answered, needs = sets.legal(position), 0, math.inf
    require(
        line.get("solutions") or line.get("replies") or line.get("rounds"), "a defence is empty"
    )
    for number in listed(line.get("solutions", [])):
        solution = cited(solutions, number)
        require(not position & ~solution, "a solution does not contain its position")
        if not legal & ~solution:
            return position, math.inf
        answered, needs = answered | solution, 2
    for move, reply, number, *symmetry in listed(line.get("replies", [])):
        after, later = cited(defences, number)
        played = sets.position([*line["position"], move, reply])
        require(sets.image(after, *symmetry) == played, "a reply does not lead to its defence")
        answered, needs = answered | sets.position([move]), min(needs, later + 1)
    if listed(line.get("rounds", [])):
        answered, needs = answered | _rounds(sets, position, line), min(needs, 3)
    unanswered = legal & ~sets.unfold(answered, line.get("symmetries", []), position)
    return position, 1 if unanswered else needs


def _rounds(sets: MoveSets, position: int, line: Any) -> int:
    """Spoiler's moves after which the round's reply makes him need two more.

    The caller requires that the symmetries fix the position.
    """
    pool, legal, answered = list(map(sets.solution, line["pool"])), sets.legal(position), 0
    symmetries = map(sets.slides, line.get("symmetries", []))
    moving = [(sum(bits for bits, _ in slides), slides) for slides in symmetries]
    for move, reply, numbers in line["rounds"]:
        move, reply = sets.numbered(move), sets.numbered(reply)
        # There are millions of these, so all the numbers of a round are tested at once.
        require(set(map(type, numbers)) == {int} and min(numbers) >= 0, "a round cites no solution")
        held = [pool[number] for number in numbers]
        both = move | reply
        require(move != reply and not both & position, "a round repeats a move")
        holds = not (position | both) & ~reduce(and_, held)
        require(holds, "a solution does not contain its round")
        left = legal & ~(sets.conflicts(move) | sets.conflicts(reply))
        fixing = [slide for moved, slides in moving if not moved & both for slide in slides]
        require(not left & ~spread(reduce(or_, held), fixing, left), "a round misses a move")
        answered |= move
    return answered
