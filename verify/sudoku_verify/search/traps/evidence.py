"""Traps and defences as the lines of a certificate."""

import math
from collections.abc import Callable, Generator, Hashable, Iterator
from functools import cache
from typing import Any

from sudoku_models import Position, Role
from sudoku_verify.evidence.certificates import Claim, claim_about, move_lists
from sudoku_verify.search.layout import bits
from sudoku_verify.search.symmetry import Symmetry
from sudoku_verify.search.traps.defences import Defence
from sudoku_verify.search.traps.search import Search
from sudoku_verify.search.traps.wins import Trap

Line = dict[str, Any]
Numbered = Generator[Line, None, int]
"""The lines that a thing still lacks, and then its number."""


def claim_of(start: Position, first: Role, proof: Trap | Defence) -> Claim:
    game = {"position": move_lists(start), "first": first.value}
    if isinstance(proof, Trap):
        return claim_about(start.board, "spoiler-wins", **game, moves=proof.moves)
    if proof.needs == math.inf:
        return claim_about(start.board, "solver-wins", **game)
    return claim_about(start.board, "no-faster-win", **game, moves=int(proof.needs))


def lines_of(search: Search, proof: Trap | Defence) -> Iterator[Line]:
    """Each line comes once, after the lines that it cites."""
    return _Writer(search).number(proof)


class _Writer:
    def __init__(self, search: Search) -> None:
        self._sets, self._endgames = search.sets, search.endgames
        self._numbers: dict[type, dict[Hashable, int]] = {
            sort: {} for sort in (Trap, Defence, Symmetry, int)
        }
        self._move: Callable[[int], list[int]] = cache(
            lambda move: search.sets.layout.move(move).as_list()
        )

    def number(self, thing: Trap | Defence | Symmetry | int) -> Numbered:
        numbers = self._numbers[type(thing)]
        if thing not in numbers:
            match thing:
                case Trap():
                    yield (yield from self._trap(thing))
                case Defence():
                    yield (yield from self._defence(thing))
                case Symmetry():
                    yield symmetry_line(thing)
                case int(solution):
                    yield {"solution": self._sets.layout.labels(bits(solution))}
            numbers[thing] = len(numbers)
        return numbers[thing]

    def _trap(self, trap: Trap) -> Generator[Line, None, Line]:
        line: Line = {"given": self._moves(trap.given)}
        if trap.play:
            [line["play"]] = self._moves(trap.play)
        if trap.stuck:
            name = self._sets.layout.requirement_name(self._sets.ways.index(trap.stuck))
            return {**line, "refutation": [["stuck", name]]}
        if not trap.cases:
            return {**line, "refutation": trap.steps}
        line["cases"] = []
        for case in trap.cases:
            line["cases"].append((yield from self._cite(case.trap, case.symmetry)))
        line["symmetries"] = yield from self._cite(*trap.symmetries)
        return line

    def _defence(self, defence: Defence) -> Generator[Line, None, Line]:
        line: Line = {"position": self._moves(defence.position)}
        if defence.is_promised:
            line |= self._endgames.fields(defence)
        if defence.solutions:
            line["solutions"] = yield from self._cite(*defence.solutions)
        for reply in defence.replies:
            cited = yield from self._cite(reply.defence, reply.symmetry)
            moves = self._moves(reply.play) + self._moves(reply.reply)
            line.setdefault("replies", []).append([*moves, *cited])
        line["symmetries"] = yield from self._cite(*defence.symmetries)
        return line

    def _cite(
        self, *things: Trap | Defence | Symmetry | int | None
    ) -> Generator[Line, None, list[int]]:
        numbers = []
        for thing in things:
            if thing is not None:
                numbers.append((yield from self.number(thing)))
        return numbers

    def _moves(self, moves: int) -> list[list[int]]:
        return [self._move(move) for move in bits(moves)]


def symmetry_line(symmetry: Symmetry) -> Line:
    lines = [_from_one(line) for line in symmetry.lines]
    return {"axes": _from_one(symmetry.axes), "lines": lines, "labels": _from_one(symmetry.labels)}


def _from_one(order: tuple[int, ...]) -> list[int]:
    return [i + 1 for i in order]
