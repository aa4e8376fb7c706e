"""Prove claims about infinite boards."""

from collections.abc import Iterable, Mapping
from functools import partial

from sudoku_models import BadInput
from sudoku_models.infinite.board import InfiniteBoard
from sudoku_models.infinite.jigsaw import TRAP
from sudoku_verify.arguments import require_type
from sudoku_verify.commands.infinite.claims import CLAIMS, JIGSAW, Argument
from sudoku_verify.commands.infinite.result import ClaimOutcome, InfiniteProveResult
from sudoku_verify.encoding.infinite.rules import Shape
from sudoku_verify.evidence.obligations import discharge
from sudoku_verify.evidence.outcomes import Status
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.runtime.files import FileName


def infinite_prove(
    claim: str | None = None,
    board: InfiniteBoard | None = None,
    *,
    all_sizes: bool = False,
    timeout: float | None = None,
    export: FileName | None = None,
    cross_check: bool = False,
    seed: int = 0,
) -> InfiniteProveResult:
    """Decide one claim, or with none prove every claim that holds on the board.

    The board is the square one over the integers unless given. With `all_sizes`, its boxes have
    any finite number of rows instead.
    """
    deadline = Deadline(timeout)
    board = board or InfiniteBoard()
    require_type("the board", board, InfiniteBoard)
    if all_sizes and board.finite_side:
        raise BadInput("--all-sizes covers every finite n with k infinite, so give neither")
    shape = Shape("n" if all_sizes else board.n, board.k, board.naturals)
    arguments = _arguments(claim, shape)
    lemmas = {lemma.name: lemma for argument in arguments.values() for lemma in argument.lemmas}
    result = partial(
        InfiniteProveResult, n=board.n, k=board.k, naturals=board.naturals, all_sizes=all_sizes
    )
    try:
        outcomes = discharge(
            list(lemmas.values()), deadline, export=export, cross_check=cross_check, seed=seed
        )
    except OutOfTime as error:
        claims = _judged(arguments, proved=set())
        return result(
            verdict=Verdict.UNKNOWN, reason=str(error), claims=claims, seconds=deadline.elapsed
        )
    proved = {outcome.name for outcome in outcomes if outcome.status is Status.PROVED}
    # The arguments of one run all lead to the same verdict.
    first, *_ = arguments.values()
    verdict, reason = first.verdict, first.reason
    if unproved := [name for name in lemmas if name not in proved]:
        verdict, reason = Verdict.UNKNOWN, f"not proved: {', '.join(unproved)}"
    decided = verdict is not Verdict.UNKNOWN
    return result(
        verdict=verdict,
        evidence=Evidence.SOLVER if decided else None,
        seconds=deadline.elapsed,
        assumes=_once(step for each in arguments.values() for step in each.assumes if decided),
        reason=reason,
        claims=_judged(arguments, proved),
        obligations=outcomes,
        moves=TRAP if JIGSAW in arguments else (),
    )


def _arguments(claim: str | None, shape: Shape) -> dict[str, Argument]:
    names = [name for name in CLAIMS if name != JIGSAW or shape == Shape()]
    if claim is None:
        every = {name: CLAIMS[name](shape) for name in names}
        return {name: each for name, each in every.items() if each.verdict is Verdict.PROVED}
    if claim not in CLAIMS:
        raise BadInput(f"there is no claim {claim!r}; choose from {', '.join(CLAIMS)}")
    if claim not in names:
        raise BadInput(f"{claim} has a board of its own, so it takes no board options")
    return {claim: CLAIMS[claim](shape)}


def _judged(arguments: Mapping[str, Argument], proved: set[str]) -> tuple[ClaimOutcome, ...]:
    def judged(claim: str, argument: Argument) -> ClaimOutcome:
        names = _once(lemma.name for lemma in argument.lemmas)
        verdict = argument.verdict if proved.issuperset(names) else Verdict.UNKNOWN
        return ClaimOutcome(claim, argument.statement, verdict, names)

    return tuple(judged(*item) for item in arguments.items())


def _once(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))
