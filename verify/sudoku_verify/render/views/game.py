"""The winner of the Sudoku game, or a small maximal position."""

from collections.abc import Iterator

from sudoku_verify.commands.game.result import GameResult, MaximalResult
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.render.figure import Mark, figure_of
from sudoku_verify.render.opening import Game, Opening
from sudoku_verify.render.report import Block, Fact, Report, Text
from sudoku_verify.search.nimbers.search import has_nimbers
from sudoku_verify.words import counted

_HOW_SOON = "How soon can the game end? That is, how small can a maximal position be?"


def describe(result: GameResult | MaximalResult) -> Report:
    notes = [Text(note) for note in result.notes]
    if isinstance(result, MaximalResult):
        size, answer = "no maximal position yet", "It is not known."
        if result.size is not None:
            size = f"a maximal position of {counted(result.size, 'move')}"
            fewer = "and with no fewer" if result.minimum else "and perhaps with fewer"
            answer = f"It can end with {counted(result.size, 'cell')} filled, {fewer}."
        opening = Opening(Game.SUDOKU, answer, question=_HOW_SOON)
        title = f"{size} on the {result.board}"
        return Report(result, title, [*notes, *_maximal(result)], opening=opening)
    where = "on the empty"
    if count := len(result.position.moves):
        where = f"from a position with {counted(count, 'filled cell')} on the"
    who, answer = _who_wins(result)
    opening = Opening(Game.SUDOKU, answer, result.mirror)
    rules = "" if result.game.is_usual else f", in {result.game}"
    title = f"{who} {where} {result.board}{rules}"
    return Report(result, title, [*notes, *_winner(result)], opening=opening)


def _who_wins(result: GameResult) -> tuple[str, str]:
    """For the title, and as a sentence."""
    if result.verdict is Verdict.UNKNOWN:
        return "no verdict", "It is not known who wins."
    is_first = result.verdict is Verdict.FIRST_WINS
    if "turns" in result.game.changes():
        side = "First" if is_first else "Second"
        return f"{side} wins", f"With best play, {side} wins."
    if is_first:
        return "the player to move wins", "With best play, whoever moves next wins."
    return "the player to move loses", "Against best play, whoever moves next loses."


def _winner(result: GameResult) -> Iterator[Block]:
    has_nimber = has_nimbers(result.game)
    if result.verdict is Verdict.UNKNOWN and not result.winning_moves:
        opening = "No safe mirror was found, and the" if has_nimber else "The"
        yield Text(f"{opening} search did not end: {result.reason}.")
        return
    if has_nimber:
        yield Fact("Nimber", "not zero" if result.nimber is None else str(result.nimber))
    moves = " ".join(map(str, result.winning_moves)) or "none"
    yield Fact("Winning moves", moves + ("" if result.all_winning_moves else ", perhaps more"))
    if result.mirror:
        yield Fact("The winner's mirror", result.mirror)
    if result.reason:
        yield Text(f"The rest is unknown: {result.reason}.")
    if result.position.moves or result.winning_moves:
        marks = {move.cell: Mark.FOCUS for move in result.winning_moves}
        caption = "A winning move fills a marked cell." * bool(marks)
        yield figure_of(
            result.position, marks, caption, meanings={Mark.FOCUS: "has a winning move"}
        )


def _maximal(result: MaximalResult) -> Iterator[Block]:
    if result.reason:
        yield Text(f"The search did not end: {result.reason}.")
    if result.position is None:
        return
    given = result.start.moves
    if result.minimum:
        yield Text(f"No maximal position{' that contains the start' * bool(given)} is smaller.")
    else:
        yield Text("This is the best found, and not a proved minimum.")
    added = {move.cell: Mark.ADDED for move in result.position.moves - given if given}
    yield figure_of(result.position, added, "No legal move is left.")
