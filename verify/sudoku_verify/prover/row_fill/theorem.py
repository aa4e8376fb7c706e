"""Prove that `row-fill` wins for Spoiler, on one board or on all but the smallest.

These are the steps of the proof in docs/row-fill.md, and the obligations behind each.

    boxes of n by k obey the rules, and have enough bands   transpose, room
    pigeonhole, by a matching that each move mends          row-*, column-*
    the invariant holds at first                            spoiler-first, solver-first*
    a fill exists, keeps it, and closes a column            fill-*, progress
    the endgame's cases are complete                        end-*, one-open, two-open, two-holes
    the move given for each case works                      block-*, fork-wide, fork-narrow
    after a fork he can block                               other fork-*, threat-*, own-goal
    each move that the rules permit does its job            rules-legal, option-*
    play ends in no solution                                stays-blocked, no-solution
"""

from collections.abc import Sequence
from functools import lru_cache

from sudoku_models import Board, Position, Role
from sudoku_models.row_fill import RowFill
from sudoku_verify.encoding.finite.rules import BoardTerms
from sudoku_verify.evidence.obligations import Obligation, Prover
from sudoku_verify.prover.knowledge import Knowledge, Proof, Setback
from sudoku_verify.prover.play.every_game import EveryGame, refute_by
from sudoku_verify.prover.play.referee import End, FastReferee, State
from sudoku_verify.prover.result import Method
from sudoku_verify.prover.row_fill import induction, pigeonhole, sizes
from sudoku_verify.prover.schedule import afresh

ASSUMES = (
    "Induction over the moves of a game: the obligations are its base and its steps, by cases.",
    "A game on a finite board ends, since each move fills a cell.",
    "What is proved for any sets of rows, columns and labels holds for the numbers 1 to N.",
    "The Z3 constraints say what the Python strategy does. `fuzz` tests this.",
)


@afresh
def by_theorem(known: Knowledge, prover: Prover) -> None:
    where, first = known.question.where, Role(known.question.game.mover())
    board = where.board if isinstance(where, Position) else None
    is_small = _is_small(board)
    if is_small and not _reaches_a_fork(known, prover):
        return
    openings = () if is_small else induction.openings([first])
    attempt = prover.attempt([*_shared_by_both_orders(board, prover), *openings])
    if attempt.holds:
        known.prove(
            Proof(method=Method.ROW_FILL, attempt=attempt, has_played=is_small, assumes=ASSUMES)
        )
    else:
        # The theorem is true, so playing on could only waste the user's time.
        known.setback = Setback(attempt)
        known.obstacle = f"the obligation {attempt.outcomes[-1].name} is not proved"


def theorem(board: Board | None, firsts: Sequence[Role] = tuple(Role)) -> list[Obligation]:
    """The whole proof for this board or, without one, for every size outside `sizes.EXCEPT`."""
    terms = BoardTerms.of_any_size() if board is None else BoardTerms.of(board)
    return [*sizes.obligations(terms), *pigeonhole.obligations(), *induction.obligations(firsts)]


@lru_cache(maxsize=1)
def _shared_by_both_orders(board: Board | None, _run: Prover) -> list[Obligation]:
    """Their bound variables are fresh, so a run must make them once to prove them once."""
    return list(induction.fork_obligations()) if _is_small(board) else theorem(board, ())


def _is_small(board: Board | None) -> bool:
    return board is not None and (board.n, board.k) in sizes.EXCEPT


def _reaches_a_fork(known: Knowledge, prover: Prover) -> bool:
    """Play every game, on a board that is too small for the theorem."""
    referee = _UntilForked(known.question, prover.deadline)
    search = EveryGame(referee)
    search.run(prover.work)
    if search.lost is not None:
        refute_by(search.lost, Method.EVERY_GAME, known, referee, is_shortest=True)
        board, first = referee.sets.board, known.question.game.mover()
        known.notes.append(
            f"With {first.title()} first, this board is too small for row-fill."
            f" `sudoku-verify trap -n {board.n} -k {board.k} --first {first}` finds who wins it."
        )
    elif search.is_won:
        known.notes.append(
            "This board is too small for the theorem, so every game was played until the row was"
            " forked or the position unextendable, with Spoiler taking the first move that his"
            " rules permit. The obligations go on from there."
        )
    return search.is_won


class _UntilForked(FastReferee):
    """The obligations take over from a fork. The player's memory is the game so far."""

    def round(self, state: State, move: int) -> State:
        after = super().round(state, move)
        strategy = RowFill(self.sets.layout.move(after.memory[0]))
        is_forked = not after.end and strategy.is_forked(self.sets.position(after.position))
        return after._replace(end=End.WON) if is_forked else after
