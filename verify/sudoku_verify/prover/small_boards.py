"""A claim about all sizes is tried on the smallest boards, one after another, for a lost game."""

from collections import deque
from contextlib import suppress
from itertools import islice, takewhile

from attrs import evolve

from sudoku_models import Position
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.prover.knowledge import Knowledge
from sudoku_verify.prover.methods import ON_A_SMALL_BOARD
from sudoku_verify.prover.schedule import Schedule, Turn
from sudoku_verify.runtime.work import OutOfWork

SIZES_TRIED = 35
"""This many reach side 12."""
_UNITS_FOR_A_REPLY = 5_000_000
"""Enough to settle the board at the first visit, so that the smallest failure comes first."""
_UNITS_FOR_ANY_OTHER = 100_000


def small_boards(known: Knowledge, prover: Prover) -> Turn:
    question = known.question
    boards = (b for b in islice(question.sizes.smallest(), SIZES_TRIED) if question.fits(b))
    on_boards = [Knowledge(evolve(question, where=Position(board))) for board in boards]
    first = _UNITS_FOR_ANY_OTHER if question.reply is None else _UNITS_FOR_A_REPLY
    waiting = deque((each, Schedule(ON_A_SMALL_BOARD, [each], prover), first) for each in on_boards)

    def turn() -> None:
        while waiting and known.is_open:
            prover.work.check()
            there, schedule, units = waiting.popleft()
            with suppress(OutOfWork), prover.work.portion(units) as work:
                schedule.run(work)
            if there.refutation:
                known.refute(there.refutation)
            elif schedule.is_open:
                waiting.append((there, schedule, 2 * units))
        safe = known.safe_boards = len(list(takewhile(lambda each: each.proofs, on_boards)))
        if known.refutation and on_boards[safe].refutation:
            among = "" if question.sizes.assume is None else " that meets the condition"
            known.notes.append(f"No smaller size{among} fails.")

    return turn
