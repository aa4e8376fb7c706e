"""Prove that `row-fill` wins for Spoiler, on one board or on all but the smallest."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve

from sudoku_models import Board, Role
from sudoku_models.row_fill import RowFill, require_plain
from sudoku_verify.commands.prove.prover import require_provable
from sudoku_verify.commands.prove.result import ProveResult
from sudoku_verify.commands.prove.row_fill import induction, pigeonhole, sizes
from sudoku_verify.commands.prove.row_fill.small_boards import shortest_loss
from sudoku_verify.encoding.finite.rules import BoardTerms
from sudoku_verify.evidence.obligations import Obligation, discharge
from sudoku_verify.evidence.outcomes import ObligationOutcome, Status
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.runtime.files import FileName

ASSUMES = (
    "Induction over the moves of a game: the obligations are its base and its steps, by cases.",
    "A game on a finite board ends, since each move fills a cell.",
    "What is proved for any sets of rows, columns and labels holds for the numbers 1 to N.",
    "The Z3 constraints say what the Python strategy does. `fuzz` tests this.",
)


def theorem(board: Board | None, firsts: Sequence[Role] = tuple(Role)) -> list[Obligation]:
    """The whole proof for this board or, without one, for every size outside `sizes.EXCEPT`."""
    terms = BoardTerms.of_any_size() if board is None else BoardTerms.of(board)
    return [*sizes.obligations(terms), *pigeonhole.obligations(), *induction.obligations(firsts)]


def prove_row_fill(
    board: Board | None,
    *,
    first: Role | None = None,
    timeout: float | None = None,
    export: FileName | None = None,
    cross_check: bool = False,
    seed: int = 0,
) -> ProveResult:
    """Without a `board`, for all sizes; without `first`, whoever moves first."""
    deadline = Deadline(timeout)
    if board is not None:
        require_plain(board)
        require_provable(board)
    firsts = (Role.SPOILER, Role.SOLVER) if first is None else (first,)

    check = partial(discharge, deadline=deadline, export=export, cross_check=cross_check, seed=seed)
    result = _question(board, first)
    try:
        if board is not None and (board.n, board.k) in sizes.EXCEPT:
            result = _by_play(result, board, firsts, deadline, check)
        else:
            result = _judged(result, check(theorem(board, firsts)), Evidence.SOLVER)
    except OutOfTime as error:
        result = evolve(result, reason=str(error))
    return evolve(result, seconds=deadline.elapsed)


def _question(board: Board | None, first: Role | None) -> ProveResult:
    opener = "either player" if first is None else first.title()
    return ProveResult(
        verdict=Verdict.UNKNOWN,
        board=board,
        strategy=RowFill.name,
        player=Role.SPOILER,
        first=first,
        all_sizes=board is None,
        except_=sizes.EXCEPT if board is None else (),
        aim=f"wins with {opener} first",
        boards="boards of side 5 or more",
    )


def _by_play(
    question: ProveResult,
    board: Board,
    firsts: Sequence[Role],
    deadline: Deadline,
    check: Callable[[Sequence[Obligation]], tuple[ObligationOutcome, ...]],
) -> ProveResult:
    for first in firsts:
        if loss := shortest_loss(board, first, deadline):
            command = f"trap -n {board.n} -k {board.k} --first {first}"
            note = (
                f"With {first.title()} first, this board is too small for row-fill."
                f" `sudoku-verify {command}` finds who wins it."
            )
            return evolve(
                question,
                verdict=Verdict.REFUTED,
                evidence=Evidence.REPLAYED,
                game=loss.game,
                reply=loss.reply,
                reason=loss.reason,
                notes=(note,),
            )
    note = (
        "This board is too small for the theorem, so every game was played until the row was"
        " forked or the position unextendable, with Spoiler taking the first move that his rules"
        " permit. The obligations go on from there."
    )
    outcomes = check(list(induction.fork_obligations()))
    return _judged(evolve(question, notes=(note,)), outcomes, Evidence.EXHAUSTIVE)


def _judged(
    question: ProveResult, outcomes: tuple[ObligationOutcome, ...], evidence: Evidence
) -> ProveResult:
    """A state that breaks an obligation is no game, so it leaves the verdict unknown."""
    result = evolve(question, obligations=outcomes)
    for outcome in outcomes:
        if outcome.status is not Status.PROVED:
            return evolve(result, reason=f"the obligation {outcome.name} is not proved")
    return evolve(result, verdict=Verdict.PROVED, evidence=evidence, assumes=ASSUMES)
