"""Prove that a strategy wins, or find a game that it loses."""

from functools import partial

from sudoku_models import Board, Position, Role
from sudoku_models.games import Turns
from sudoku_models.referee import AnyStrategy
from sudoku_models.row_fill import RowFill
from sudoku_verify.commands.prove.request import Request
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.evidence.run import settle
from sudoku_verify.evidence.verifying import verifying
from sudoku_verify.prover.conclusion import concluded, when_stopped
from sudoku_verify.prover.decision import investigate
from sudoku_verify.prover.knowledge import Knowledge
from sudoku_verify.prover.result import ProveResult
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.files import FileName
from sudoku_verify.runtime.threads import using_z3


@using_z3()
def prove(
    strategy: AnyStrategy | RowFill | FileName | None = None,
    board: Board | Position | None = None,
    *,
    all_sizes: bool = False,
    assume: str | None = None,
    diagonals: bool = False,
    dimensions: int = 2,
    first: Role | str | None = None,
    turns: Turns | None = None,
    misere: bool = False,
    within: int | None = None,
    certificate: FileName | None = None,
    verified: bool = False,
    export: FileName | None = None,
    cross_check: bool = False,
    timeout: float | None = None,
    seed: int = 0,
) -> ProveResult:
    """Decide whether a strategy wins on `board`, or on `all_sizes` that meet `assume`.

    A position in place of the board is where play begins.
    `strategy` is a built-in name, a strategy file or a strategy object; by default, the mirror
    strategy that suits the board. Without a `board`, `diagonals` and `dimensions` give its kind,
    and its size is that of the strategy's tables, or else n = 3. A Solver or a Spoiler must win
    whoever begins, unless `first` or `turns` says who does. A Spoiler may have to win `within` so
    many of his own moves. A strategy that sees the board gets a `RulesResult`.
    """
    deadline = Deadline(timeout)
    request = Request(
        strategy=strategy,
        board=board,
        all_sizes=all_sizes,
        assume=assume,
        diagonals=diagonals,
        dimensions=dimensions,
        first=first,
        turns=turns,
        misere=misere,
        within=within,
        certificate=certificate,
        verified=verified,
    )
    questions = request.questions()
    asked, known = request.stated(questions), [*map(Knowledge, questions)]
    prover = Prover(deadline, seed, export, cross_check)

    def answer() -> ProveResult:
        with verifying(verified, deadline):
            investigate(known, prover)
            return concluded(asked, known, prover, certificate)

    return settle(deadline, answer, partial(when_stopped, asked, known))
