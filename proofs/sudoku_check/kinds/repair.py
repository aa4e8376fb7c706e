"""Without the clues in `repair`, a position has a solution. With `smallest`, no fewer will do.

The evidence is that solution. For `smallest` there follow refuted cores, each of which any repair
must meet, and then a case split in depth-first order. Each case is a line with the numbers, from 0,
of cores that are still unmet and share no clue that may yet be removed. If they are more than the
removals that are left, the case is closed. If not, it splits on which clue of the first goes.
"""

from collections.abc import Iterator
from typing import Any

from sudoku_check.errors import require
from sudoku_check.refute import refuted_cores
from sudoku_check.rules import Board, Move, cited, spell
from sudoku_check.solution import flag, solution_of

FIELDS = frozenset({"position", "repair", "smallest"})


def statement(board: Board, claim: dict[str, Any]) -> str:
    clues, repair = board.moves(claim["position"]), board.moves(claim["repair"])
    require(flag(claim, "smallest") is not False, "leave `smallest` out, or make it true")
    least = f", and none once fewer than {len(repair)} clues are" if flag(claim, "smallest") else ""
    return f"on the {board}, {spell(clues)} has a solution once {spell(repair)} is removed{least}"


def check(board: Board, claim: dict[str, Any], evidence: Iterator[Any]) -> None:
    clues, repair = set(board.moves(claim["position"])), set(board.moves(claim["repair"]))
    require(repair <= clues, "the repair is not a part of the position")
    solution_of(board, next(evidence), sorted(clues - repair))
    if not (flag(claim, "smallest") and repair):
        return
    cores = refuted_cores(board, evidence)
    require(all(core <= clues for core in cores), "a core is not a part of the position")

    def cannot_repair(removed: frozenset[Move], kept: frozenset[Move], spare: int) -> None:
        """No `spare` or fewer further removals, none from `kept`, meet every core."""
        unmet = [cited(cores, number) - kept for number in next(evidence)]
        require(unmet and all(map(removed.isdisjoint, unmet)), "a case cites no unmet core")
        require(len(frozenset().union(*unmet)) == sum(map(len, unmet)), "a case's cores overlap")
        for clue in sorted(unmet[0]) if len(unmet) <= spare else ():
            cannot_repair(removed | {clue}, kept, spare - 1)
            kept |= {clue}

    cannot_repair(frozenset(), frozenset(), len(repair) - 1)
