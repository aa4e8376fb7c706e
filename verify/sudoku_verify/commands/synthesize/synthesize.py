"""`synthesize`: find a safe mirror strategy, certify it, and write it as a strategy file."""

from typing import cast

from attrs import evolve

from sudoku_models import BadInput, Board, Position
from sudoku_models.formula_strategy import FormulaStrategy
from sudoku_models.strategies import player_of
from sudoku_verify.arguments import start_of
from sudoku_verify.commands.synthesize.result import SynthesizeResult
from sudoku_verify.commands.synthesize.writing import strategy_file
from sudoku_verify.encoding.mirrors.room import MAX_CELLS_FOR_TORN_BOXES
from sudoku_verify.evidence.certificates import certify
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.evidence.outcomes import Status
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.evidence.run import settle
from sudoku_verify.evidence.verifying import verifying
from sudoku_verify.prover import mirror_search as search
from sudoku_verify.prover.pairing import pairing_of
from sudoku_verify.reading.strategy_file import parse_strategy
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.runtime.files import FileName, require_distinct, write_text
from sudoku_verify.runtime.threads import using_z3
from sudoku_verify.search.mirrors import no_mirror_obligations

FAMILY = (
    "strategies that open with any one move or with none, and answer each move with its image"
    " under one involution, which permutes the coordinates along each axis, may swap axes,"
    " and may swap labels; where more than"
    f" {MAX_CELLS_FOR_TORN_BOXES} cells are empty, it takes boxes to boxes and regions to regions"
)


@using_z3()
def synthesize(
    board: Board | Position,
    *,
    output: FileName | None = None,
    certificate: FileName | None = None,
    export: FileName | None = None,
    timeout: float | None = None,
    seed: int = 0,
    verified: bool = False,
) -> SynthesizeResult:
    """Search `FAMILY` for a safe strategy. `output` is written only if there is one.

    A position in place of the board is where play begins.
    """
    prover = Prover(Deadline(timeout), seed, export)
    start = start_of(board)
    board = start.board
    if not search.is_searchable(board):
        raise BadInput(
            f"synthesize takes up to {search.MAX_CELLS:,} cells, regions up to side"
            f" {search.MAX_JIGSAW_SIDE}, and extra groups of {search.MAX_GROUPED_CELLS:,} cells"
            f" in all, and the {board} is larger"
        )
    if len(start.moves) > search.MAX_CLUES:
        raise BadInput(f"synthesize starts from at most {search.MAX_CLUES} clues")
    require_distinct({"--certificate": certificate, "--output": output}, ())
    question = SynthesizeResult(verdict=Verdict.UNKNOWN, board=board, family=FAMILY)
    question = evolve(question, position=start if start.moves else None)

    def answer() -> SynthesizeResult:
        with verifying(verified, prover.deadline):
            return _answer(question, start, prover, output, certificate)

    return settle(prover.deadline, answer, question)


def _answer(
    question: SynthesizeResult,
    start: Position,
    prover: Prover,
    output: FileName | None,
    certificate: FileName | None,
) -> SynthesizeResult:
    board = start.board
    if prover.export is not None:
        prover.write(no_mirror_obligations(start))
    found = search.find_mirror(start, prover.deadline, seed=prover.seed)
    if found is None:
        obligations = no_mirror_obligations(start)
        reason = "no strategy in the family is safe"
        result = evolve(prover, export=None).decide(
            question, obligations, Verdict.NONE, reason=reason
        )
        if any(outcome.status is Status.FAILED for outcome in result.obligations):
            raise Disagreement("Z3 finds no mirror, and then finds one")
        return result
    # What gets certified is the strategy as `prove` will read it back.
    text = strategy_file(board, found.symmetry, found.opening)
    strategy = cast(FormulaStrategy, parse_strategy(text, board))
    pairing = pairing_of(board, strategy, start)
    if pairing is None:
        raise Disagreement(f"the checker rejects the mirror {found}")
    evidence = certify(*pairing, certificate, prover.deadline)
    if output is not None:
        write_text(output, text)
    return evolve(
        question,
        verdict=Verdict.FOUND,
        evidence=evidence,
        player=player_of(strategy, board),
        opening=found.opening,
        symmetry=found.symmetry,
        strategy=strategy,
        strategy_file=text,
        output=None if output is None else str(output),
    )
