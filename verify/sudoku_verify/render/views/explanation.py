"""Why some clues have no completion: the clues on the board, and the chain of reasons."""

from collections.abc import Iterator, Sequence

from sudoku_models import Move, Position
from sudoku_verify.commands.extend.result import Core, Reason
from sudoku_verify.render.figure import Mark, figure_of
from sudoku_verify.render.report import Block, Step, Steps, Text

_MOST_REASONS = 60
_MOST_CELLS_TO_DRAW_EACH_STEP = 256


def core_blocks(core: Core) -> list[Block]:
    count = len(core.clues.moves)
    if not count:
        summary = "The empty board has no solution."
    else:
        clues = "This clue has" if count == 1 else f"These {count} clues have"
        spare = ", and none is spare"
        if not core.minimal:
            spare = ". The time to shrink the set ran out, so it may not be minimal"
        summary = f"{clues} no completion{spare}:"
    last = core.reasons[-1].cells
    caption = "The contradiction is at the marked cells." if last else ""
    return [
        Text(summary),
        *([Text(str(core.clues), verbatim=True)] if count else []),
        figure_of(core.clues, dict.fromkeys(last, Mark.FOCUS), caption),
        Steps("Why, from those clues alone:" if count else "Why:", tuple(_steps(core))),
    ]


def _steps(core: Core) -> Iterator[Step]:
    hidden = range(_MOST_REASONS // 2, len(core.reasons) - _MOST_REASONS // 2)
    made: list[tuple[int, Move]] = []
    for index, reason in enumerate(core.reasons):
        made = [(depth, move) for depth, move in made if depth <= reason.depth]
        made += [(reason.depth, move) for move in reason.moves]
        if index not in hidden or len(hidden) == 1:
            yield _step(core.clues, [move for _, move in made], reason)
        elif index == hidden.start:
            yield Step(f"({len(hidden)} more steps: --json lists them all.)")


def _step(clues: Position, made: Sequence[Move], reason: Reason) -> Step:
    text = "| " * reason.depth + reason.text
    if clues.board.cell_count > _MOST_CELLS_TO_DRAW_EACH_STEP:
        return Step(text)
    marks = {move.cell: Mark.ADDED for move in made}
    marks.update(dict.fromkeys(reason.cells, Mark.NEW if reason.moves else Mark.FOCUS))
    return Step(text, figure_of(clues, marks, also=made))
