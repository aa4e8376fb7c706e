"""Positions at which Spoiler has two moves left. They are nearly all of a search's work.

The search only looks for forks in them, and takes each that has none as *promised* to hold. The
workers then defend those that the final proof rests on, and the search mends it where they fail.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from attrs import evolve

from sudoku_models import Board
from sudoku_verify.runtime.deadline import Deadline, silent
from sudoku_verify.runtime.stages import Stages
from sudoku_verify.search.completion import sparse_solution
from sudoku_verify.search.kernel.endgame import Endgame
from sudoku_verify.search.layout import bits
from sudoku_verify.search.move_sets import MAX_MOVES, MoveSets, as_set, move_sets_of
from sudoku_verify.search.symmetry import Symmetries, Symmetry, one_of_each
from sudoku_verify.search.traps.defences import Defence

Batch = tuple[tuple[int, ...], ...]
"""Positions, each as the numbers of its moves."""

POSITIONS_A_BATCH = 32
"""Under a second on 9x9, which is what a killed run loses."""
_MOST_MOVES = 4096
"""Up to 16x16. Beyond that, the kernel's tables cost more than they save."""
_TITLE = "defending endgames"
_DIGITS = bytes.maketrans(bytes(range(1, 17)), b"123456789abcdefg")


class Endgames:
    def __init__(self, sets: MoveSets, stages: Stages) -> None:
        self._sets, self._stages, self._job = sets, stages, partial(defend, sets.board)
        # The checker reads no pool on a board with more slots than that.
        fits = sets.layout.move_count <= _MOST_MOVES and sets.layout.slot_count <= MAX_MOVES
        self._kernel = _kernel_of(sets) if fits else None
        self._kept: dict[Defence, tuple[Batch, int]] = {}
        self._read = lru_cache(4)(self._read_back)

    def tight(self, legal: int, moves: int) -> list[int]:
        """The ways of each requirement that so many more moves might block."""
        ways = self._sets.ways
        return [ways[i] for i in self._kernel.tight_ones(legal, moves)] if self._kernel else ways

    def fork(self, position: int, symmetries: list[Symmetry]) -> int | None:
        """A move that looks like a win in two, or 0 if there is none. None if this cannot tell."""
        legal = self._sets.legal(position)
        if not (self._kernel and legal) or self._sets.layout.size - position.bit_count() < 4:
            return None
        play = self._kernel.fork(legal, list(bits(one_of_each(legal, symmetries))))
        return play and 1 << play

    def broken(self, defence: Defence, task: str) -> list[Defence]:
        """Have every promise under this defence kept. Returns those that could not be."""
        due = [each for each in _below(defence, set()) if each not in self._kept]
        parts = [due[i : i + POSITIONS_A_BATCH] for i in range(0, len(due), POSITIONS_A_BATCH)]
        batches = [tuple(tuple(bits(each.position)) for each in part) for part in parts]
        stages = evolve(
            self._stages, progress=lambda line: self._stages.progress(f"{task}; {line}")
        )
        answers = stages.run(_TITLE, self._job, batches)
        for part, batch, lines in zip(parts, batches, answers, strict=True):
            self._kept |= {each: (batch, i) for i, each in enumerate(part) if lines[i]}
        return [each for each in due if each not in self._kept]

    def fields(self, defence: Defence) -> Any:
        """What a kept promise adds to its line of a certificate."""
        batch, index = self._kept[defence]
        return self._read(batch)[index]

    def _read_back(self, batch: Batch) -> Any:
        [lines] = evolve(self._stages, progress=silent).run(_TITLE, self._job, [batch])
        return lines


def defend(board: Board, batch: Batch, deadline: Deadline) -> list[dict[str, Any] | None]:
    """A worker's job. Each position is defended by itself, so no answer depends on another."""
    sets = move_sets_of(board)
    symmetries, kernel, layout = Symmetries(board), _kernel_of(sets), sets.layout
    solution = partial(sparse_solution, layout, deadline=deadline)

    def fields(clues: tuple[int, ...]) -> dict[str, Any] | None:
        position = as_set(clues)
        legal, fixing = sets.legal(position), symmetries.fixing(position)
        plays, images = list(bits(one_of_each(legal, fixing))), [each.images for each in fixing]
        if found := kernel.defend(list(clues), legal, plays, images, solution):
            pool = [labels.translate(_DIGITS).decode() for labels in found[0]]
            return {"pool": pool, "rounds": found[1]}
        return None

    return list(map(fields, batch))


def _kernel_of(sets: MoveSets) -> Endgame:
    ways = [list(sets.layout.ways(each)) for each in range(sets.layout.requirement_count)]
    return Endgame(sets.side, sets.conflicts, ways)


def _below(defence: Defence, seen: set[Defence]) -> Iterator[Defence]:
    """The promised defences, in the order in which a certificate has them."""
    if defence not in seen:
        seen.add(defence)
        if defence.is_promised:
            yield defence
        for reply in defence.replies:
            yield from _below(reply.defence, seen)
