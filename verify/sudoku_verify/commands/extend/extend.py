"""The `extend` command, for one position."""

from sudoku_models import Board, Position
from sudoku_verify.arguments import position_of
from sudoku_verify.commands.extend.options import COUNT_LIMIT, SHRINK_SECONDS, Request
from sudoku_verify.commands.extend.question import Question
from sudoku_verify.commands.extend.result import ExtendResult
from sudoku_verify.runtime.files import FileName, replacing, require_writable
from sudoku_verify.search.extension.engine import Engine


def extend(
    position: Position | Board,
    *,
    unique: bool = False,
    minimal: bool = False,
    count: bool = False,
    repair: bool = False,
    moves: bool = False,
    count_limit: int = COUNT_LIMIT,
    shrink: float = SHRINK_SECONDS,
    engine: str = Engine.CADICAL,
    timeout: float | None = None,
    seed: int = 0,
    certificate: FileName | None = None,
    export: FileName | None = None,
    verified: bool = False,
) -> ExtendResult:
    """Complete a position, or show the clues that leave it no completion, and why.

    `unique` requires that there is one solution only, and `minimal` that no clue follows from the
    others. `count` counts solutions up to `count_limit`. `repair` finds the fewest clues to remove,
    and `moves` sorts the legal moves. A core is shrunk with `shrink` seconds' worth of work.
    """
    position = position_of(position)
    request = Request(
        unique=unique,
        minimal=minimal,
        count=count,
        repair=repair,
        moves=moves,
        count_limit=count_limit,
        shrink=shrink,
        engine=engine,
        timeout=timeout,
        seed=seed,
        verified=verified,
    )
    if certificate is not None:
        require_writable(certificate)
    question = Question(position, request, keeps_certificates=certificate is not None)
    result = question.answer(export)
    if certificate is not None and result.evidence:
        with replacing(certificate) as file:
            file.writelines(question.certificates.values())
    return result
