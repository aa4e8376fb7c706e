"""The usual entry of a large batch: a small puzzle of which only a solution is asked.

The completer and the checker do just what they do for a `Question`. This leaves out the rest,
which would take as long again, and a worker sends back only the labels.
"""

from functools import lru_cache
from time import monotonic
from typing import NamedTuple

from sudoku_models import Board
from sudoku_verify.commands.extend.result import ExtendResult, Source
from sudoku_verify.evidence.certificates import certify_plain, claim_about
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.reading.values import Labels, Reading
from sudoku_verify.search.completion import complete
from sudoku_verify.search.extension.search import GUESSES, MOST_CELLS_OF_A_SMALL_BOARD, rows_of
from sudoku_verify.search.layout import Layout, layout_of


class Solved(NamedTuple):
    """The checker has accepted the solution."""

    solution: bytes
    evidence: Evidence
    seconds: float


def solve(entry: Reading) -> Solved | None:
    """None if the entry needs a `Question` after all."""
    started, given = monotonic(), entry.as_given
    if not isinstance(given, Labels) or len(given.labels) > MOST_CELLS_OF_A_SMALL_BOARD:
        return None
    layout, in_json = _tables(given.board)
    clues = layout.clues_in(given.labels)
    for solution in complete(layout, clues, budget=GUESSES).solutions:
        if entry.solution is None or entry.solution == tuple(solution):
            claim = claim_about(given.board, "completion", position=[in_json[c] for c in clues])
            evidence = certify_plain(claim, [rows_of(solution, layout)])
            return Solved(solution, evidence, monotonic() - started)
    return None


def result_of(entry: Reading, solved: Solved, source: Source | None) -> ExtendResult:
    solution, evidence, seconds = solved
    return ExtendResult(
        verdict=Verdict.EXTENDABLE,
        evidence=evidence,
        seconds=seconds,
        board=entry.board,
        position=entry.as_given,
        solution_=rows_of(solution, layout_of(entry.board)),
        source=source,
        symbols=entry.symbols,
        stated_solution_ok=None if entry.solution is None else True,
    )


@lru_cache(maxsize=4)
def _tables(board: Board) -> tuple[Layout, dict[int, list[int]]]:
    """The layout, and each move as a claim has it."""
    layout = layout_of(board)
    return layout, {move: layout.move(move).as_list() for move in range(1, layout.move_count + 1)}
