"""Only the model can say that a game is lost."""

from collections.abc import Iterable

from sudoku_models import IllegalMove, Loss, Move
from sudoku_models.referee import Contest, begin
from sudoku_verify.prover.extendability import Extendability
from sudoku_verify.prover.question import Question
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.words import counted


def lost_game(question: Question, line: Iterable[Move], deadline: Deadline) -> Loss:
    """The game that a method claims the opponent wins with these moves."""
    try:
        loss = replayed_loss(question, line, deadline)
    except IllegalMove as error:
        raise Disagreement(f"the model rejects a method's game: {error}") from error
    if loss is None:
        raise Disagreement("a method finds a lost game that is not lost in the model")
    return loss


def replayed_loss(question: Question, line: Iterable[Move], deadline: Deadline) -> Loss | None:
    game = question.game
    contest = begin(
        question.strategy,
        question.start,
        is_extendable=Extendability(deadline).is_extendable,
        turns=game.turns,
        misere=game.misere,
    )
    for move in line:
        if not contest.is_decided:
            contest = contest.after(move)
    return _too_slow(question, contest) or contest.loss


def _too_slow(question: Question, contest: Contest) -> Loss | None:
    """The game up to the limit, if it was still going on there."""
    limit, played = question.seat.limit, len(contest.game)
    if limit is None or played < limit or (played == limit and contest.winner):
        return None
    moves = counted(question.seat.own_moves(limit), "move")
    reason = f"he has made {moves}, and the position is still extendable"
    return Loss(contest.game[:limit], None, reason, rules=contest.rules[:limit])
