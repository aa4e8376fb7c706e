"""`synthesize`: find a safe mirror strategy, certify it, and write it as a strategy file."""

from functools import partial

from sudoku_models import BadInput, Board, Position
from sudoku_models.strategies import player_of
from sudoku_verify.arguments import require_type
from sudoku_verify.commands.prove.pairing import pairing_of
from sudoku_verify.commands.synthesize import search
from sudoku_verify.commands.synthesize.result import SynthesizeResult
from sudoku_verify.commands.synthesize.writing import strategy_file
from sudoku_verify.evidence.certificates import certify
from sudoku_verify.evidence.obligations import discharge, export_obligations
from sudoku_verify.evidence.outcomes import Status
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.reading.strategy_file import parse_strategy
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import Disagreement, OutOfTime
from sudoku_verify.runtime.files import FileName, require_distinct, write_text

FAMILY = (
    "strategies that open with any one move or with none, and answer each move with its image"
    " under one involution, which permutes the coordinates along each axis, may swap axes,"
    " may swap labels, and takes units to units"
)


def synthesize(
    board: Board,
    *,
    output: FileName | None = None,
    certificate: FileName | None = None,
    export: FileName | None = None,
    timeout: float | None = None,
    seed: int = 0,
) -> SynthesizeResult:
    """Search `FAMILY` for a safe strategy. `output` is written only if there is one."""
    deadline = Deadline(timeout)
    require_type("the board", board, Board)
    if not search.is_searchable(board):
        raise BadInput(
            f"synthesize takes up to {search.MAX_CELLS:,} cells, or regions up to side"
            f" {search.MAX_JIGSAW_SIDE}, and the {board} is larger"
        )
    require_distinct({"--certificate": certificate, "--output": output}, ())
    empty = Position(board)
    result = partial(SynthesizeResult, board=board, family=FAMILY)
    try:
        if export is not None:
            export_obligations(search.no_mirror_obligations(empty), export)
        found = search.find_mirror(empty, deadline, seed=seed)
        if found is None:
            outcomes = discharge(search.no_mirror_obligations(empty), deadline, seed=seed)
            if any(outcome.status is Status.FAILED for outcome in outcomes):
                raise Disagreement("Z3 finds no mirror, and then finds one")
            proved = all(outcome.status is Status.PROVED for outcome in outcomes)
            return result(
                verdict=Verdict.NONE if proved else Verdict.UNKNOWN,
                evidence=Evidence.SOLVER if proved else None,
                reason="no strategy in the family is safe" if proved else "Z3 gave up",
                obligations=outcomes,
                seconds=deadline.elapsed,
            )
        # What gets certified is the strategy as `prove` will read it back.
        text = strategy_file(board, found.symmetry, found.opening)
        strategy = parse_strategy(text, board)
        pairing = pairing_of(board, strategy)
        if pairing is None:
            raise Disagreement(f"the checker rejects Z3's mirror {found}")
        certify(*pairing, certificate, deadline)
    except OutOfTime as error:
        return result(verdict=Verdict.UNKNOWN, reason=str(error), seconds=deadline.elapsed)
    if output is not None:
        write_text(output, text)
    return result(
        verdict=Verdict.FOUND,
        evidence=Evidence.CERTIFIED,
        player=player_of(strategy, board),
        opening=found.opening,
        symmetry=found.symmetry,
        strategy=strategy,
        strategy_file=text,
        output=None if output is None else str(output),
        seconds=deadline.elapsed,
    )
