"""The winner of the Sudoku game, or a small maximal position."""

from collections.abc import Iterator

from sudoku_verify.commands.game.result import GameResult, MaximalResult
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.render.figure import Mark, figure_of
from sudoku_verify.render.report import Block, Report, Text
from sudoku_verify.words import counted


def describe(result: GameResult | MaximalResult) -> Report:
    notes = [Text(note) for note in result.notes]
    if isinstance(result, MaximalResult):
        size = "no maximal position yet"
        if result.size is not None:
            size = f"a maximal position of {counted(result.size, 'move')}"
        return Report(result, f"{size} on the {result.board}", [*notes, *_maximal(result)])
    count = len(result.position.moves)
    where = f"after {counted(count, 'move')} on the" if count else "on the empty"
    who = {
        Verdict.FIRST_WINS: "the player to move wins",
        Verdict.SECOND_WINS: "the player to move loses",
    }.get(result.verdict, "no verdict")
    return Report(result, f"{who} {where} {result.board}", [*notes, *_winner(result)])


def _winner(result: GameResult) -> Iterator[Block]:
    if result.verdict is Verdict.UNKNOWN and not result.winning_moves:
        yield Text(f"No safe mirror was found, and the search did not end: {result.reason}.")
        return
    yield Text(f"Nimber: {'not zero' if result.nimber is None else result.nimber}")
    moves = " ".join(map(str, result.winning_moves)) or "none"
    yield Text(f"Winning moves: {moves}" + ("" if result.all_winning_moves else ", perhaps more"))
    if result.mirror:
        yield Text(f"The winner's mirror: {result.mirror}")
    if result.reason:
        yield Text(f"The rest is unknown: {result.reason}.")
    if result.position.moves or result.winning_moves:
        marks = {move.cell: Mark.FOCUS for move in result.winning_moves}
        yield figure_of(result.position, marks, "A winning move fills a marked cell." * bool(marks))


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
