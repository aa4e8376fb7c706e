"""The method of pairing: no solver, and a certificate."""

from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.prover.catalogue import Family
from sudoku_verify.prover.knowledge import Knowledge, Proof
from sudoku_verify.prover.pairing import pairing_of
from sudoku_verify.prover.result import Method
from sudoku_verify.prover.schedule import afresh

CELLS_ALWAYS_CERTIFIED = 100 * 100


@afresh
def by_pairing(known: Knowledge, _: Prover) -> None:
    question = known.question
    start, reply = question.start, question.reply
    assert reply is not None and not isinstance(reply, Family)
    is_wanted = question.wants_certificate or start.board.cell_count <= CELLS_ALWAYS_CERTIFIED
    if is_wanted and (pairing := pairing_of(start.board, reply, start)):
        known.prove(Proof(method=Method.PAIRING, pairing=pairing))
