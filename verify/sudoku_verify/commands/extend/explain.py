"""Put a refutation into words, by following its checked steps with the checker's own facts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from attrs import frozen

from sudoku_check import rules
from sudoku_check.facts import Facts
from sudoku_models import Board, Cell, Move, Position
from sudoku_models.move import cell_name
from sudoku_verify.commands.extend.result import Reason
from sudoku_verify.evidence.certificates import board_fields
from sudoku_verify.words import counted


def explain(core: Position, steps: Sequence[Any]) -> Iterator[Reason]:
    narrator = _Narrator(core.board, Facts(rules.board_of(board_fields(core.board))), 0)
    narrator.play(core.moves)
    return narrator.tell(steps)


@frozen
class _Narrator:
    board: Board
    facts: Facts
    depth: int

    def play(self, moves: Iterable[Move]) -> None:
        for move in moves:
            self.facts.place((*move.cell, move.label))

    def tell(self, steps: Sequence[Any]) -> Iterator[Reason]:
        for kind, run in groupby(steps, lambda step: step[0]):
            if kind == "relabel":
                yield self._names([Move.of(*move) for _, move in run])
            elif kind == "resolve":
                lemmas = sum(not isinstance(step[0], str) for step in steps)
                yield self._reason(
                    "No short reason is left. A search through the cases refutes each one, "
                    f"in {lemmas:,} lemmas that the checker has followed."
                )
                return
            else:
                for step in run:
                    yield from self._step(step)

    def _step(self, step: Any) -> Iterator[Reason]:
        match step:
            case ["forced", move, requirement]:
                yield self._only_way(Move.of(*move), tuple(requirement))
            case ["suppose", move, inner]:
                yield from self._case(Move.of(*move), inner)
            case ["hall", needs, covers]:
                yield self._hall([*map(tuple, needs)], [*map(tuple, covers)])
            case ["stuck", requirement]:
                yield self._no_way(tuple(requirement))

    def _reason(self, text: str, cells: Iterable[Cell] = (), moves: Sequence[Move] = ()) -> Reason:
        """Say it, and make its moves. The braces that `_label` adds stay in the pattern alone."""
        self.play(moves)
        spoken_of = sorted({*cells, *(move.cell for move in moves)})
        plain = text.replace("{", "").replace("}", "")
        return Reason(plain, self.depth, tuple(spoken_of), tuple(moves), text)

    def _names(self, moves: list[Move]) -> Reason:
        text = f"Labels not yet used can be renamed at will, so let {_listed(moves)}."
        return self._reason(text, moves=moves)

    def _case(self, move: Move, steps: Sequence[Any]) -> Iterator[Reason]:
        inner = _Narrator(self.board, self.facts.copy(), self.depth + 1)
        yield inner._reason(f"Suppose {move}.", moves=[move])
        yield from inner.tell(steps)
        self.facts.barred.add((*move.cell, move.label))
        yield self._reason(f"So {cell_name(move.cell)} is not {_label(move.label)}.", [move.cell])

    def _only_way(self, move: Move, requirement: rules.Requirement) -> Reason:
        if _is_for_a_cell(requirement):
            text = f"{move}, the only label left for that cell"
        else:
            label, unit = _label(move.label), self._unit(requirement)
            text = f"{move}, the only place left for {label} in {unit}"
        return self._reason(f"{text}{self._because(requirement)}.", moves=[move])

    def _no_way(self, requirement: rules.Requirement) -> Reason:
        if _is_for_a_cell(requirement):
            text = f"{cell_name(requirement[1:])} has no label left"
        else:
            text = f"{_label(requirement[-1])} has no place left in {self._unit(requirement)}"
        empty = set(self._cells(requirement)) - self._filled()
        return self._reason(f"{text}{self._because(requirement)}.", empty)

    def _because(self, requirement: rules.Requirement) -> str:
        """What rules out the impossible ways to meet a requirement."""
        board, filled, for_a_cell = self.facts.board, self._filled(), _is_for_a_cell(requirement)
        holder = {slot: move for move in self.facts.placed for slot in board.slots(move)}
        labels = board.labels if for_a_cell else requirement[-1:]
        seen: set[rules.Move] = set()
        full, barred = [], []
        for move in ((*cell, label) for cell in self._cells(requirement) for label in labels):
            if move[:-1] in filled:
                full.append(cell_name(move[:-1]))
            elif rivals := [holder[slot] for slot in board.slots(move) if slot in holder]:
                seen.add(next((rival for rival in rivals if rival in seen), rivals[0]))
            elif move in self.facts.barred:
                barred.append(_label(move[-1]) if for_a_cell else cell_name(move[:-1]))
        parts = []
        if full:
            parts.append(f"{_listed(full)} {_is(full)} filled")
        if barred:
            parts.append(f"{_listed(barred)} {_is(barred)} ruled out above")
        if seen:
            moves = (Move.of(*move) for move in sorted(seen, key=lambda move: (move[-1], move)))
            parts.append(f"{'it sees' if for_a_cell else 'the other cells see'} {_listed(moves)}")
        return f": {'; '.join(parts)}" if parts else ""

    def _hall(self, needs: list[rules.Requirement], covers: list[rules.Requirement]) -> Reason:
        """Our Hall sets match cells with labels in one unit, or units with units for one label."""
        cells = {way[:-1] for need in needs for way in self.facts.ways(need)}
        too_few = self.facts.count(needs, covers)
        if _is_for_a_cell(needs[0]):
            unit, labels = self._unit(covers[0]), [_label(cover[-1]) for cover in covers]
            text = (
                f"These {len(needs)} cells of {unit} share {counted(len(labels), 'label')}: "
                f"{_listed(cell_name(n[1:]) for n in needs)} "
                f"can take only {_listed(labels)}"
            )
            outcome = f"no other cell of {unit} takes {_listed(labels, 'or')}"
        elif _is_for_a_cell(covers[0]):
            labels = [_label(need[-1]) for need in needs]
            places = [cell_name(cover[1:]) for cover in covers]
            text = f"In {self._unit(needs[0])}, {_listed(labels)} can go only in {_listed(places)}"
            outcome = "no other label goes there"
        else:
            label, units = _label(needs[0][-1]), [*map(self._unit, covers)]
            text = f"In {_listed(map(self._unit, needs))}, {label} can go only in {_listed(units)}"
            outcome = f"no other cell of {_listed(units, 'or')} takes {label}"
        return self._reason(
            text + (", which is too few." if too_few else f". So {outcome}."), cells
        )

    def _filled(self) -> set[Cell]:
        return {move[:-1] for move in self.facts.placed}

    def _cells(self, requirement: rules.Requirement) -> list[Cell]:
        if _is_for_a_cell(requirement):
            return [requirement[1:]]
        return self.facts.board.groups[requirement[:-1]]

    def _unit(self, requirement: rules.Requirement) -> str:
        """The name of the unit that a requirement speaks of."""
        board, cells = self.board, self._cells(requirement)
        unit = next(u for u in board.units_of(cells[0]) if set(board.cells_of(u)) == set(cells))
        # A drawing shows a region's shape, but not its number.
        return f"{cell_name(cells[0])}'s region" if unit.kind == "region" else str(unit)


def _is_for_a_cell(requirement: rules.Requirement) -> bool:
    return requirement[0] == -1


def _label(label: int) -> str:
    """Braces tell it from other numbers, so that a report can put the setter's symbol for it."""
    return f"{{{label}}}"


def _listed(items: Iterable[object], joint: str = "and") -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} {joint} {last}" if most else last


def _is(items: Sequence[object]) -> str:
    return "are" if items[1:] else "is"
