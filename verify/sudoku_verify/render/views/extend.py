"""The view of `extend`."""

from collections.abc import Iterator

from sudoku_verify.commands.extend.result import Core, ExtendResult
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.render.figure import Mark, figure_of
from sudoku_verify.render.report import Block, Report, Text
from sudoku_verify.render.views.explanation import core_blocks
from sudoku_verify.words import counted


def describe(result: ExtendResult) -> Report:
    return Report(result, _title(result), [*_reading(result), *_remarks(result), *_answer(result)])


def _title(result: ExtendResult) -> str:
    source, parts = result.source, []
    if source and (source.file or source.among_others):
        parts.append(f"{source.file or 'the input'}, line {source.line}")
    if source and source.title:
        parts.append(source.title)
    if result.position is not None:
        board = "" if source else f" on the {result.board}"  # how it was read names the board
        parts.append(counted(len(result.position.moves), "clue") + board)
    return ": ".join(parts)


def _reading(result: ExtendResult) -> Iterator[Block]:
    if source := result.source:
        yield from map(Text, filter(None, (source.how, *source.notes)))


def _remarks(result: ExtendResult) -> Iterator[Block]:
    if result.reason:
        yield Text(f"{'No answer: ' * (result.verdict is Verdict.UNKNOWN)}{result.reason}.")
    if result.extendable_turned and result.board:
        turned = f"-n {result.board.k} -k {result.board.n}"
        yield Text(f"With the boxes turned ({turned}), the position is extendable.")
    if result.verdict is Verdict.EXTENDABLE:
        if result.unique is not None:
            yield Text(f"The solution is {'unique' if result.unique else 'NOT unique'}.")
        if result.minimal:
            yield Text("No clue is spare: none follows from the others.")
        if result.count_complete:
            yield Text(f"Solutions: {result.count:,}, by exhaustive search.")
        elif result.count is not None:
            yield Text(f"Solutions: more than {result.count:,}; --count-limit stopped the count.")
    if result.spare:
        yield Text("NOT minimal. Any one of these spare clues can go:")
        yield Text(" ".join(map(str, result.spare)))


def _answer(result: ExtendResult) -> Iterator[Block]:
    position, rows = result.position, result.solution_
    if position is None:
        return
    if result.clash:
        cells = (result.clash.first.cell, result.clash.second.cell)
        yield figure_of(position, dict.fromkeys(cells, Mark.CLASH))
    elif result.core is not None:
        yield from core_blocks(Core(result.core, bool(result.core_minimal), result.reasons))
    elif rows and result.source and result.source.among_others and result.unique is not False:
        gap = " " if position.board.side > 9 else ""
        yield Text(gap.join(str(label) for row in rows for label in row), verbatim=True)
    elif solution := result.solution:
        marks = {move.cell: Mark.ADDED for move in solution.moves - position.moves}
        if second := result.second_solution:
            marks |= {move.cell: Mark.FOCUS for move in solution.moves - second.moves}
            yield figure_of(solution, marks, "One solution.")
            yield figure_of(second, marks, "Another. They differ at the marked cells.")
        else:
            yield figure_of(solution, marks)
