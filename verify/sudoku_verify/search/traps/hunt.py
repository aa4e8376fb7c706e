"""The hunt for a win: the complete search, with Spoiler held to his likeliest moves.

It proves what it finds, and its failure proves nothing. Solver's first replies are hunted apart,
one to a batch, so the workers share them and the checkpoint keeps them.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from attrs import define, evolve

from sudoku_models import Board, Role
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.stages import open_stages
from sudoku_verify.search.layout import bits
from sudoku_verify.search.move_sets import as_set
from sudoku_verify.search.symmetry import Symmetry, one_of_each
from sudoku_verify.search.traps.defences import mildest_first
from sudoku_verify.search.traps.search import Search
from sudoku_verify.search.traps.wins import Answers, Case, Trap

Batch = tuple[tuple[int, ...], int, int]
"""A position at Spoiler's turn, the moves that he has, and the width."""

_TITLE = "hunting for a win"
_LARGEST_WAVE = 64


@define
class Hunt:
    """Spoiler tries `width` moves at each turn. `positions` counts those that the batches took."""

    search: Search
    width: int
    positions: int = 0

    def win(self, start: int, to_move: Role, moves: int) -> Trap | None:
        if to_move is Role.SPOILER:
            return self._spoiler(start, moves)
        return self._solver(start, moves, 0)

    def _spoiler(self, position: int, moves: int) -> Trap | None:
        for play in self._different(position)[: self.width if moves else 0]:
            found = self.search.solutions.complete(position, play)
            trap = found if isinstance(found, Trap) else self._solver(position, moves - 1, play)
            if trap:
                return trap
        return None

    def _solver(self, position: int, moves: int, play: int) -> Trap | None:
        search, position = self.search, position | play
        replies = self._different(position)
        answers = Answers(search.sets, position, search.symmetries.fixing(position))
        if len(replies) == 1 and not play:  # such as the opening, which leaves nothing to share out
            found: Iterator[Trap | None] = iter([self._spoiler(position | replies[0], moves)])
        else:
            found = self._hunted(position, moves, (r for r in replies if r & answers.unanswered))
        for trap in found:
            if trap is None:
                return None
            answers.add(Case.of(trap))
        return answers.trap(play) if replies else None

    def _hunted(self, position: int, moves: int, replies: Iterator[int]) -> Iterator[Trap | None]:
        """In waves that double, since one reply that holds makes the later ones needless."""
        search, size = self.search, 2
        stages = evolve(search.stages, progress=lambda line: self._report(line))
        while wave := list(islice(replies, size)):
            batches = [(tuple(bits(position | reply)), moves, self.width) for reply in wave]
            answers = list(stages.run(_TITLE, partial(hunt, search.sets.board), batches))
            self.positions += sum(answer["positions"] for answer in answers)
            yield from (_restored(answer["traps"]) for answer in answers)
            size = min(2 * size, _LARGEST_WAVE)

    def _report(self, line: str) -> None:
        self.search.stages.progress(f"{self.search.task}; {line}")

    def _different(self, position: int) -> list[int]:
        sets, fixing = self.search.sets, self.search.symmetries.fixing(position)
        return mildest_first(sets, position, one_of_each(sets.legal(position), fixing))


def hunt(board: Board, batch: Batch, deadline: Deadline) -> dict[str, Any]:
    """A worker's job. It starts with empty tables, so no answer depends on another."""
    clues, moves, width = batch
    with open_stages(deadline) as stages:
        search = Search(board, stages, width)
        trap = search.win(as_set(clues), moves) if moves else None
    return {"positions": search.positions, "traps": _stored(trap) if trap else []}


def _stored(last: Trap) -> list[Any]:
    """The trap as JSON, after those that it cites."""
    numbers: dict[Trap, int] = {}
    rows: list[Any] = []

    def number(trap: Trap) -> int:
        if trap not in numbers:
            cases = [[number(case.trap), _tables(case.symmetry)] for case in trap.cases]
            sets = [list(bits(each)) for each in (trap.given, trap.play, trap.zone, trap.stuck)]
            rows.append([sets, trap.moves, trap.steps, cases, list(map(_tables, trap.symmetries))])
            numbers[trap] = len(numbers)
        return numbers[trap]

    number(last)
    return rows


def _restored(rows: list[Any]) -> Trap | None:
    traps: list[Trap] = []
    for sets, moves, steps, cited, symmetries in rows:
        given, play, zone, stuck = map(as_set, sets)
        cases = tuple(Case.of(traps[i], tables and _symmetry(tables)) for i, tables in cited)
        fixing = tuple(map(_symmetry, symmetries))
        traps.append(Trap(given, play, zone, moves, stuck, steps, cases, fixing))
    return traps[-1] if traps else None


def _tables(symmetry: Symmetry | None) -> Any:
    return symmetry and [symmetry.axes, symmetry.labels, *symmetry.lines]


def _symmetry(tables: list[list[int]]) -> Symmetry:
    axes, labels, *lines = map(tuple, tables)
    return Symmetry(axes, tuple(lines), labels)
