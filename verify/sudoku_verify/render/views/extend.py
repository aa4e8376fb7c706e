"""The view of `extend`."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from attrs import evolve

from sudoku_verify.commands.extend.result import Core, ExtendResult
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.render.figure import Figure, Mark, Meanings, figure_of
from sudoku_verify.render.opening import Game, Opening
from sudoku_verify.render.report import Block, Drawing, Report, Text
from sudoku_verify.render.views.diagnosis import moves_blocks, repair_blocks
from sudoku_verify.render.views.explanation import core_blocks
from sudoku_verify.words import counted

_OPENINGS = {
    verdict: Opening(Game.PUZZLE, answer)
    for verdict, answer in {
        Verdict.EXTENDABLE: "Yes, the grid can be completed.",
        Verdict.UNEXTENDABLE: "No. The clues break no rule, but no solution contains them all.",
        Verdict.ILLEGAL: "No. The clues already break a rule.",
        Verdict.UNKNOWN: "It is not known.",
    }.items()
}


_UNMET = {
    "unique": "But it has more than one solution.",
    "minimal": "But some clue is spare.",
    "stated_solution_ok": "But the solution that came with it is wrong.",
}


def describe(result: ExtendResult) -> Report:
    diagnosis = [*repair_blocks(result), *moves_blocks(result)]
    figures = [block for block in diagnosis if isinstance(block, Figure)]
    return Report(
        result,
        _title(result),
        [*_reading(result), *_remarks(result), *diagnosis, *_answer(result)],
        opening=_opening(result),
        picture=figures[0] if figures else _picture(result),
    )


def _opening(result: ExtendResult) -> Opening:
    opening = _OPENINGS.get(result.verdict) or Opening()
    more = [_UNMET[name] for name in result.unmet] if result.verdict is Verdict.EXTENDABLE else []
    if result.repair:
        more.append(f"The grid can be completed without {' '.join(map(str, result.repair))}.")
    return evolve(opening, answer=" ".join([opening.answer or "", *more])) if more else opening


def _title(result: ExtendResult) -> str:
    source, parts = result.source, []
    if source and (source.file or source.among_others):
        parts.append(f"{source.file or 'the input'}, line {source.line}")
    if source and source.title:
        parts.append(source.title)
    if (count := result.clue_count) is not None:
        board = "" if source else f" on the {result.board}"  # how it was read names the board
        parts.append(counted(count, "clue") + board)
    return ": ".join(parts)


def _reading(result: ExtendResult) -> Iterator[Block]:
    if source := result.source:
        yield from map(Text, filter(None, (source.how, *source.notes)))


def _remarks(result: ExtendResult) -> Iterator[Block]:
    if result.reason and not (result.clashes and result.reason == str(result.clash)):
        lead = "There is a solution, but the rest is open: " if result.solution_ else "No answer: "
        yield Text(f"{lead * (result.verdict is Verdict.UNKNOWN)}{result.reason}.")
    if fault := result.stated_solution_fault:
        yield Text(f"WRONG: {fault}.")
    elif result.stated_solution_ok:
        yield Text("The stated solution is right.")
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
    rows = result.solution_
    if result.clashes:
        return
    if result.clash and (position := result.position):
        cells = (result.clash.first.cell, result.clash.second.cell)
        yield figure_of(position, dict.fromkeys(cells, Mark.CLASH))
    elif result.core is not None:
        yield from core_blocks(Core(result.core, bool(result.core_minimal), result.reasons))
    elif rows and _is_brief(result):
        gap = " " if len(rows[0]) > 9 else ""
        yield Text(gap.join(map(str, chain(*rows))), verbatim=True)
    elif rows:
        yield from _solutions(result)


def _is_brief(result: ExtendResult) -> bool:
    """In a batch, a terminal gives a solution on one line."""
    return bool(result.source and result.source.among_others and result.unique is not False)


def _picture(result: ExtendResult) -> Drawing:
    """The board that the blocks leave out, if they do."""
    if result.solution_:
        return (lambda: next(_solutions(result))) if _is_brief(result) else None
    position = result.position
    if position is None or result.clash:
        return None
    if result.core is None:
        return partial(figure_of, position, caption="The position.")
    if result.core == position:
        return None
    marks = {move.cell: Mark.CLASH for move in result.core}
    meanings: Meanings = {Mark.CLASH: "clues that together have no completion"}
    return partial(figure_of, position, marks, "The whole position.", meanings=meanings)


def _solutions(result: ExtendResult) -> Iterator[Figure]:
    position, solution, second = result.position, result.solution, result.second_solution
    if position is None or solution is None:
        return
    marks = {move.cell: Mark.ADDED for move in solution.moves - position.moves}
    if second is None:
        yield figure_of(solution, marks, "" if result.safe is None else "A solution.")
        return
    marks |= {move.cell: Mark.FOCUS for move in solution.moves - second.moves}
    meanings: Meanings = {Mark.FOCUS: "differs between the two"}
    yield figure_of(solution, marks, "One solution.", meanings=meanings)
    yield figure_of(second, marks, "Another. They differ at the marked cells.", meanings=meanings)
