"""Each unextendable position with its reason, and how the search ruled out smaller ones."""

from collections.abc import Iterator

from sudoku_models import Position
from sudoku_verify.commands.extend.result import Core
from sudoku_verify.commands.unextendable.result import UnextendableResult
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.render.figure import Mark, figure_of
from sudoku_verify.render.opening import Game, Opening
from sudoku_verify.render.report import Block, Card, Fold, Report, Steps, Text
from sudoku_verify.render.views.explanation import CONTRADICTION, core_blocks
from sudoku_verify.words import counted


def describe(result: UnextendableResult) -> Report:
    def report(title: str, answer: str, *blocks: Block) -> Report:
        given = " must be added to the given ones to" if result.start.moves else ""
        question = (
            f"Which clues{given} spoil the grid, so that it cannot be completed although they "
            "break no rule? How few will do?"
        )
        opening = Opening(Game.SOLVER_SPOILER, answer, question=question)
        return Report(result, title, [*map(Text, result.notes), *blocks], opening=opening)

    board = f"the {result.board}"
    subject = f"this position on {board}" if result.start.moves else board
    if result.verdict is Verdict.NONE:
        answer = "None will, so Spoiler cannot win."
        return report(f"nothing spoils {subject}", answer, _sentence(result.reason))
    if result.position is None:
        answer = "It is not known."
        if result.at_least is not None:
            fewest = _clues(result.at_least, result.start)
            answer = f"The search did not end. It had ruled out fewer than {fewest}, uncertified."
        return report(f"{result.reason}, on {board}", answer, *_so_far(result))
    count = _clues(result.clues or 0, result.start)
    answer = f"{count} will do{', and no fewer' if result.minimum else '; perhaps fewer will'}."
    answer += " Spoiler has won any game that reaches a position shown here."
    if result.positions and result.clues:
        answer += f" The smallest make up {counted(len(result.positions), 'class', 'classes')}."
    if not result.clues:
        title = f"{subject} has no solution as it is, so the minimum is 0"
        answer = "None is needed: Spoiler has won already."
    elif result.minimum:
        title = f"it takes {count} to spoil {subject}, and no fewer"
    else:
        title = f"{count} that spoil {subject}"
    return report(title, answer, *_blocks(result, result.positions or (result.position,)))


def _blocks(result: UnextendableResult, positions: tuple[Position, ...]) -> Iterator[Block]:
    for number, (position, core) in enumerate(zip(positions, result.cores, strict=True), 1):
        blocks = list(_explained(result.start, position, core))
        if result.positions and result.clues:
            blocks = [Fold("Why, step by step", [b]) if isinstance(b, Steps) else b for b in blocks]
            blocks = [Card(f"Class {number} of {len(positions)}", blocks)]
        yield from blocks
    if result.reason:
        yield _sentence(result.reason)
    if len(result.classes) > 1:
        yield Text(f"Every smaller position has a completion. {_classes(result)}")


def _explained(start: Position, position: Position, core: Core) -> Iterator[Block]:
    if core.minimal:
        yield from core_blocks(core)
        return
    added = Position(position.board, position.moves - start.moves)
    if added.moves:
        yield Text(f"Add {added}" if start.moves else str(added), verbatim=True)
    if core.clues != position:
        yield Text(f"These clues alone then have no completion: {core.clues}")
    marks = dict.fromkeys(core.reasons[-1].cells, Mark.FOCUS)
    captions = ["The contradiction is at the marked empty cells."] if marks else []
    if start.moves and added.moves:
        marks |= {move.cell: Mark.NEW for move in added}
        captions.append("The marked clues are the added ones.")
    meanings = {**CONTRADICTION, Mark.NEW: "an added clue"}
    yield figure_of(position, marks, " ".join(captions), meanings=meanings)
    yield from (block for block in core_blocks(core) if isinstance(block, Steps))


def _so_far(result: UnextendableResult) -> Iterator[Block]:
    if result.at_least is not None:
        ruled_out = _clues(result.at_least - 1, result.start)
        yield Text(f"Not yet certified: every position with up to {ruled_out} has a completion.")
    if len(result.classes) > 1:
        yield Text(_classes(result))


def _classes(result: UnextendableResult) -> str:
    counts = (
        f"{count:,} with {_clues(size, result.start) if size == 1 else size}"
        for size, count in enumerate(result.classes)
        if size
    )
    return f"Classes listed on the way: {', '.join(counts)}."


def _clues(count: int, start: Position) -> str:
    return counted(count, "further clue" if start.moves else "clue")


def _sentence(words: str | None) -> Text:
    return Text(f"{words}.".capitalize())
