"""The view of `extend`."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from sudoku_models import Move
from sudoku_verify.commands.extend.result import Core, ExtendResult
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.render.figure import Figure, Mark, Meanings, figure_of, symbol_of
from sudoku_verify.render.opening import Game, Opening
from sudoku_verify.render.report import Block, Drawing, Report, Text
from sudoku_verify.render.views.diagnosis import moves_blocks, repair_blocks
from sudoku_verify.render.views.explanation import core_blocks
from sudoku_verify.words import counted

_UNFINISHED = {
    "unique": "whether the solution is unique is not known",
    "minimal": "whether a clue is spare is not known",
    "count": "the count is unfinished",
    "repair": "no repair was found in time",
    "moves": "not every move is settled",
}


def describe(result: ExtendResult) -> Report:
    diagnosis = [*repair_blocks(result), *moves_blocks(result)]
    figures = [block for block in diagnosis if isinstance(block, Figure)]
    opening = Opening(Game.PUZZLE, " ".join(_known(result)))
    return Report(
        result,
        _title(result),
        [*_reading(result), *_remarks(result), *diagnosis, *_answer(result)],
        opening=Opening() if result.verdict is Verdict.ERROR else opening,
        picture=figures[0] if figures else _picture(result),
    )


def _known(result: ExtendResult) -> Iterator[str]:
    """It goes by the fields, since a run that was stopped is `unknown` whatever it had found."""
    unfinished = "".join(f"; {words}" for words in _unfinished(result))
    if result.solution_:
        yield from _of_the_solutions(result, unfinished)
    elif result.clash:
        yield f"No. The clues already break a rule{unfinished}."
    elif result.core is not None:
        yield f"No. The clues break no rule, but no solution contains them all{unfinished}."
    elif result.verdict is Verdict.UNKNOWN:
        yield "It is not known."
    if result.stated_solution_ok is False:
        yield "The solution that came with it is wrong."
    if result.repair:
        yield _blame(result, result.repair)


def _unfinished(result: ExtendResult) -> Iterator[str]:
    if result.solution_:
        parts = {"unique": result.unique, "minimal": result.minimal, "count": result.count}
        yield from (_UNFINISHED[n] for n in result.asked if n in parts and parts[n] is None)
    elif "repair" in result.asked and result.repair is None and result.suspects is None:
        yield _UNFINISHED["repair"]
    if result.moves_complete is False:
        yield _UNFINISHED["moves"]


def _of_the_solutions(result: ExtendResult, unfinished: str) -> Iterator[str]:
    if result.unique:
        yield f"Unique: the grid can be completed in exactly one way{unfinished}."
    elif result.unique is False:
        yield f"Not unique: the grid can be completed in more than one way{unfinished}."
    else:
        yield f"Yes, the grid can be completed{unfinished}."
    if result.count is not None and not result.unique:
        more = "" if result.count_complete else "more than "
        yield f"It has {more}{result.count:,} solution{'s' * (result.count != 1)}."
    if result.minimal is not None:
        yield "No clue is spare." if result.minimal else "Some clue is spare."


def _blame(result: ExtendResult, repair: tuple[Move, ...]) -> str:
    """A repair is one way out of several, so it does not show which clue is wrong."""
    if not result.suspects:
        least = "No fewer" if result.repair_smallest else "Fewer"
        return (
            f"One way to mend it is to remove {' '.join(map(str, repair))}. "
            f"{least} clues {'will' if result.repair_smallest else 'may'} do."
        )
    *others, last = (str(suspect.clue) for suspect in result.suspects)
    if not others:
        return f"If a single clue is wrong, it is {last}: without it the grid can be completed."
    return (
        f"One of {', '.join(others)} and {last} is wrong, if a single clue is: "
        "without any one of them the grid can be completed."
    )


def _title(result: ExtendResult) -> str:
    source, parts = result.source, []
    if source and (source.file or source.among_others):
        parts.append(f"{source.file or 'the input'}, line {source.line}")
    if source and source.title:
        parts.append(source.title)
    if (count := result.clue_count) is not None:
        board = "" if source else f" on the {result.board}"  # how it was read names the board
        parts.append(counted(count, "clue") + board)
    if result.verdict is Verdict.UNKNOWN and result.solution_:
        parts.append("it can be completed, and the rest is open")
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
        symbol = partial(symbol_of, symbols=result.symbols) if result.symbols else str
        gap = " " if len(symbol(len(rows[0]))) > 1 else ""
        yield Text(gap.join(map(symbol, chain(*rows))), verbatim=True)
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
