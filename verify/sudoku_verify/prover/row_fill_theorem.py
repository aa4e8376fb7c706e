"""Prove that `row-fill` wins for Spoiler, on one board or on all but the smallest."""

from collections.abc import Sequence

from attrs import evolve

from sudoku_models import Board, Role
from sudoku_models.row_fill import RowFill, require_plain
from sudoku_verify.encoding.finite.rules import BoardTerms
from sudoku_verify.evidence.obligations import Obligation, Prover
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.evidence.run import settle
from sudoku_verify.evidence.witnesses import exhausted
from sudoku_verify.prover.result import ProveResult
from sudoku_verify.prover.row_fill import induction, pigeonhole, sizes
from sudoku_verify.prover.row_fill.small_boards import shortest_loss
from sudoku_verify.prover.sizes import require_provable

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


def prove_row_fill(board: Board | None, prover: Prover, first: Role | None = None) -> ProveResult:
    """Without a `board`, for all sizes; without `first`, whoever moves first."""
    if board is not None:
        require_plain(board)
        require_provable(board)
    firsts = (Role.SPOILER, Role.SOLVER) if first is None else (first,)
    question = _question(board, first)

    def answer() -> ProveResult:
        if board is not None and (board.n, board.k) in sizes.EXCEPT:
            return _by_play(question, board, firsts, prover)
        return prover.decide(
            question, theorem(board, firsts), assumes=ASSUMES, theorems=("spoiler-finite",)
        )

    return settle(prover.deadline, answer, question)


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
    question: ProveResult, board: Board, firsts: Sequence[Role], prover: Prover
) -> ProveResult:
    for first in firsts:
        if loss := shortest_loss(board, first, prover.deadline):
            return question.refuted_by(loss).noting(
                f"With {first.title()} first, this board is too small for row-fill."
                f" `sudoku-verify trap -n {board.n} -k {board.k} --first {first}`"
                " finds who wins it."
            )
    question = question.noting(
        "This board is too small for the theorem, so every game was played until the row was"
        " forked or the position unextendable, with Spoiler taking the first move that his rules"
        " permit. The obligations go on from there."
    )
    result = prover.decide(question, list(induction.fork_obligations()), assumes=ASSUMES)
    return evolve(result, evidence=exhausted()) if result.ok else result
