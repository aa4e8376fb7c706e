"""What holds of cells and moves whose coordinates are unknown bit-vectors.

The formulas are SMT-LIB text, which is far faster to build than term by term.
"""

from collections.abc import Iterable
from functools import cache

import z3

from sudoku_models import Cell
from sudoku_verify.encoding.mirrors.room import CELL, Patch, Point, Room

Unknown = tuple[str, ...]
"""A term for each coordinate."""


class Points:
    def __init__(self, room: Room) -> None:
        self._room, self._width = room, room.side.bit_length()
        self._numerals = [f"#b{number:0{self._width}b}" for number in range(room.side + 1)]
        self._names: dict[str, str] = {}
        self.sees, self.in_group = cache(self._sees), cache(self._in_group)

    def equals(self, term: str, number: int) -> str:
        return f"(= {term} {self._numerals[number]})"

    def between(self, term: str, low: int, high: int) -> str:
        if low == high:
            return self.equals(term, low)
        return f"(and (bvule {self._numerals[low]} {term}) (bvule {term} {self._numerals[high]}))"

    def at(self, unknown: Unknown, point: Point) -> str:
        return all_of(map(self.equals, unknown, point))

    def inside(self, unknown: Unknown, patch: Patch) -> str:
        spans, whole = zip(unknown, patch, strict=True), (1, self._room.side)
        return all_of(self.between(term, *span) for term, span in spans if span != whole)

    def conflicts(self, unknown: Unknown, move: Point) -> str:
        repeats = f"(and {self.equals(unknown[-1], move[-1])} {self.sees(unknown[:-1], move[:-1])})"
        return f"(or {self.at(unknown[:-1], move[:-1])} {repeats})"

    def are_peers(self, one: Unknown, other: Unknown) -> str:
        """The two cells share a group."""
        groups = (
            f"(and {self.in_group(one, number)} {self.in_group(other, number)})"
            for number in range(len(self._room.groups))
        )
        return any_of([*self._patches_shared(one, other), *groups])

    def slots_shared(self, one: Unknown, other: Unknown) -> dict[int, str]:
        """For each kind of slot, that the two moves take the same one."""
        label, patches = f"(= {one[-1]} {other[-1]})", self._patches_shared(one[:-1], other[:-1])
        shared = {kind: f"(and {label} {patch})" for kind, patch in enumerate(patches)}
        return shared | {CELL: same(one[:-1], other[:-1])}

    def named(self, text: str) -> str:
        """A short name for a term that is used many times."""
        return self._names.setdefault(text, f"term_{len(self._names)}")

    def term(self, name: str) -> z3.BitVecRef:
        return z3.BitVec(name, self._width)

    def parse(self, formulas: Iterable[str], unknowns: Iterable[z3.ExprRef]) -> z3.BoolRef:
        claim = all_of(formulas)
        # Z3 would keep a `define-fun` for good, and copy it with every later formula.
        lets = [f"(let (({name} {text}))" for text, name in self._names.items()]
        script = f"(assert {''.join(lets)} {claim}{')' * len(lets)})"
        return z3.parse_smt2_string(script, decls={str(each): each for each in unknowns})[0]

    def _sees(self, unknown: Unknown, cell: Cell) -> str:
        """The unknown cell shares a group with this one."""
        patches = (self.inside(unknown, patch) for patch in self._room.patches(cell))
        groups = (self.in_group(unknown, number) for number in self._room.groups_of.get(cell, ()))
        return any_of([*patches, *groups])

    def _in_group(self, unknown: Unknown, number: int) -> str:
        return self.named(any_of(self.at(unknown, cell) for cell in self._room.groups[number]))

    def _patches_shared(self, one: Unknown, other: Unknown) -> list[str]:
        """The two cells share a line, for each axis; and then, that they share a block."""
        axes, blocks = range(len(one)), self._room.blocks
        shared = [same(one[:a] + one[a + 1 :], other[:a] + other[a + 1 :]) for a in axes]
        if set(blocks) == {1}:
            return shared
        return [*shared, all_of(map(self._share_band, one, other, blocks))]

    def _share_band(self, one: str, other: str, length: int) -> str:
        bands = [(low, low + length - 1) for low in self._room.line[::length]]
        both = (f"(and {self.between(one, *band)} {self.between(other, *band)})" for band in bands)
        return self.named(any_of(both))


def same(one: Unknown, other: Unknown) -> str:
    return all_of(f"(= {a} {b})" for a, b in zip(one, other, strict=True))


def all_of(formulas: Iterable[str]) -> str:
    return f"(and true {' '.join(formulas) or 'true'})"


def any_of(formulas: Iterable[str]) -> str:
    return f"(or false {' '.join(formulas) or 'false'})"
