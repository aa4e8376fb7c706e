"""Why some clues have no completion: the clues on the board, and the chain of reasons."""

from collections.abc import Iterator, Sequence
from functools import partial

from sudoku_models import Move, Position
from sudoku_verify.commands.extend.result import Core, Reason
from sudoku_verify.render.figure import Figure, Mark, Meanings, figure_of
from sudoku_verify.render.report import Block, Step, Steps, Text

_MOST_CELLS_TO_DRAW_EACH_STEP = 256

CONTRADICTION: Meanings = {Mark.FOCUS: "the contradiction"}
_IN_A_STEP: Meanings = {
    Mark.ADDED: "from an earlier step",
    Mark.NEW: "from this step",
    Mark.FOCUS: "what this step is about",
}


def core_blocks(core: Core) -> list[Block]:
    count = len(core.clues.moves)
    if not count:
        summary = "The empty board has no solution."
    else:
        clues = "This clue has" if count == 1 else f"These {count} clues have"
        spare = ", and none is spare"
        if not core.minimal:
            spare = ". The budget for shrinking the set ran out, so it may not be minimal"
        summary = f"{clues} no completion{spare}:"
    last = core.reasons[-1].cells
    caption = "The contradiction is at the marked cells." if last else ""
    return [
        Text(summary),
        *([Text(str(core.clues), verbatim=True)] if count else []),
        figure_of(core.clues, dict.fromkeys(last, Mark.FOCUS), caption, meanings=CONTRADICTION),
        Steps("Why, from those clues alone:" if count else "Why:", tuple(_steps(core))),
    ]


def _steps(core: Core) -> Iterator[Step]:
    is_small = core.clues.board.cell_count <= _MOST_CELLS_TO_DRAW_EACH_STEP
    made: list[tuple[int, Move]] = []
    for reason in core.reasons:
        made = [(depth, move) for depth, move in made if depth <= reason.depth]
        made += [(reason.depth, move) for move in reason.moves]
        figure = partial(_figure, core.clues, made, reason) if is_small else None
        indent = "| " * reason.depth
        yield Step(indent + reason.text, figure, indent + (reason.pattern or reason.text))


def _figure(clues: Position, made: Sequence[tuple[int, Move]], reason: Reason) -> Figure:
    moves = [move for _, move in made]
    marks = {move.cell: Mark.ADDED for move in moves}
    marks.update(dict.fromkeys(reason.cells, Mark.NEW if reason.moves else Mark.FOCUS))
    return figure_of(clues, marks, also=moves, meanings=_IN_A_STEP)
