"""Who wins the Solver-Spoiler game, with the main line drawn move by move."""

from collections.abc import Iterator
from functools import partial

from sudoku_models import Position
from sudoku_verify.commands.trap.result import Ending, Threat, TrapResult
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.render.figure import Mark, Meanings, figure_of, turns_figure
from sudoku_verify.render.opening import Game, Opening, between
from sudoku_verify.render.report import Block, Playable, Report, Step, Steps, Text, drawn
from sudoku_verify.render.views.strategies import ROW_FILL
from sudoku_verify.words import counted

_MOST_CELLS_TO_DRAW_EACH_MOVE = 81
_MOST_MOVES_TO_DRAW_EACH = 16
_BY_THREATS = (
    "Spoiler builds up threats to leave a label with no place, or a cell with no label, until "
    "Solver cannot parry them all. The certificate has his answer to each of her moves."
)


def describe(result: TrapResult) -> Report:
    start = "this position on the" if result.position.moves else "the empty"
    game = f"from {start} {result.position.board}, {_order(result)}"
    match result.verdict, result.moves:
        case Verdict.SPOILER_WINS, int(moves):
            title = f"{'in' if result.optimal else 'within'} {counted(moves, 'move')} {game}"
        case _, int(moves):
            title = f"Spoiler wins in {_range(result)} moves, but how fast is open, {game}"
        case _:
            title = game
    movers = [result.game.mover(played).title() for played in range(len(result.line))]
    caption = "A main line. The small numbers give the order of the moves."
    picture = partial(turns_figure, result.position, result.line, movers, caption)
    return Report(
        result,
        title,
        _blocks(result),
        opening=_opening(result),
        picture=picture if result.line else None,
    )


def _order(result: TrapResult) -> str:
    return result.game.order if result.game.alternates else f"with {result.game.order}"


def _range(result: TrapResult) -> str:
    return between(result.at_least or None, result.moves)


def _opening(result: TrapResult) -> Opening:
    start = "the position below" if result.position.moves else "the empty board"
    question = f"Who wins from {start}, if {result.first.title()} moves first?"
    answer = "It is not known."
    if result.verdict is Verdict.SOLVER_WINS:
        answer = "Solver wins, whatever Spoiler plays."
    elif result.verdict is Verdict.SPOILER_WINS and result.moves:
        moves = counted(result.moves, "move")
        answer = f"Spoiler wins, whatever Solver plays, with at most {moves} of his own."
    elif result.verdict is Verdict.SPOILER_WINS:
        answer = "Spoiler has won already."
    elif result.moves is not None:
        answer = f"Spoiler wins, in {_range(result)} moves of his own."
    elif result.at_least and result.at_least > 1:
        answer = f"It is not known who wins, but Spoiler needs at least {result.at_least} moves."
    strategy = (ROW_FILL if result.strategy else _BY_THREATS) if result.moves else None
    return Opening(Game.SOLVER_SPOILER, answer, strategy, question=question)


def _blocks(result: TrapResult) -> Iterator[Block]:
    yield Text(" ".join(_bounds(result)))
    yield from map(Text, result.notes)
    if result.position.moves:
        yield figure_of(result.position, caption="The start.")
    small = result.position.board.cell_count <= _MOST_CELLS_TO_DRAW_EACH_MOVE
    draw_each = small and len(result.line) <= _MOST_MOVES_TO_DRAW_EACH
    steps = tuple(_steps(result))
    if steps:
        yield Steps("A main line:", steps, draw_each)
        if not draw_each and (last := drawn(steps[-1].figure)):
            yield last
    if result.ending:
        yield Text(_ending(result.ending))
    if result.win and result.moves:
        yield Playable(*result.win)


def _bounds(result: TrapResult) -> Iterator[str]:
    least, most = result.at_least, result.moves
    if result.reason:
        yield f"{'No answer' if most is None else 'Unfinished'}: {result.reason}."
    if least is None:
        yield "Whatever Spoiler plays, Solver can steer the game to a solution."
    elif most == 0:
        yield "The start is already unextendable."
    elif result.optimal:
        yield "No faster win exists, which is certified too."
    else:
        if most is not None:
            how = "by the row-fill theorem" if result.strategy else "certified"
            yield f"Spoiler wins within {counted(most, 'move')} of his own ({how})."
        if least > 1 or (least and result.reason):
            yield f"He needs at least {counted(least, 'move')} (certified)."
        if not result.reason:
            yield "A faster win may exist: --shortest looks for one."


def _steps(result: TrapResult) -> Iterator[Step]:
    position = result.position
    for number, (move, threats) in enumerate(zip(result.line, result.threats, strict=True), 1):
        position = Position(position.board, position.moves | {move})
        last = result.ending if number == len(result.line) else None
        focus = last.cells if last else [threat.move.cell for threat in threats]
        marks = {**dict.fromkeys(focus, Mark.FOCUS), move.cell: Mark.NEW}
        threatening = " He threatens " + "; and ".join(map(_threat, threats)) + "."
        role = result.game.mover(number - 1)
        text = f"{role.title()} plays {move}.{threatening if threats else ''}"
        meanings: Meanings = {
            Mark.FOCUS: "the contradiction" if last else "where Spoiler threatens to play"
        }
        yield Step(text, partial(figure_of, position, marks, meanings=meanings))


def _threat(threat: Threat) -> str:
    if threat.blocks:
        return f"{threat.move}, leaving {threat.blocks}"
    if threat.within == 1:
        return f"{threat.move}, leaving no solution"
    return f"to win in {counted(threat.within, 'move')}, starting with {threat.move}"


def _ending(ending: Ending) -> str:
    if not ending.core.moves:
        return "This board has no solution."
    why = f"There is {ending.blocked}, so no" if ending.blocked else "No"
    return f"{why} solution contains {ending.core}."
