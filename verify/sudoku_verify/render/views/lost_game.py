"""What goes wrong for a strategy: a game that it loses, or a step that breaks an induction."""

from collections.abc import Iterator, Sequence
from functools import partial

from sudoku_models import Game, Move, Position, Role
from sudoku_verify.prover.result import BrokenStep, ProveResult
from sudoku_verify.render.figure import Figure, Mark, figure_of
from sudoku_verify.render.report import Block, Step, Steps, Text
from sudoku_verify.render.views.strategies import PLAYERS


def lost_game(result: ProveResult, game: Sequence[Move]) -> Iterator[Block]:
    start, rules = _start(result), result.rules or [None] * len(game)
    steps = [
        Step(
            f"{_name(result, _is_own(result, played))} plays {move}{_by(rule)}",
            partial(figure_of, start, {move.cell: Mark.NEW}, also=game[: played + 1]),
        )
        for played, (move, rule) in enumerate(zip(game, rules, strict=True))
    ]
    figure = _last_figure(result, Position(start.board, (*start, *game)), game[-1:])
    how = f" by rule {result.reply_rule}" if result.reply and result.reply_rule else ""
    last = Step(f"{_name(result, is_own=True)} fails{how}: {result.reason}", figure)
    if game or start.moves:
        yield figure
    yield Steps(f"A {'shortest ' * result.is_shortest}losing game", (*steps, last))


def whole_game(result: ProveResult, game: Sequence[Move]) -> Figure:
    """On one board. The failing reply is drawn if its cell is free."""
    start, reply = _start(result), result.reply
    marks = {
        move.cell: Mark.NEW if _is_own(result, played) else Mark.FOCUS
        for played, move in enumerate(game)
    }
    taken = {move.cell for move in (*start, *game)}
    if reply is not None and reply.is_on(start.board) and reply.cell not in taken:
        game, marks = (*game, reply), marks | {reply.cell: Mark.CLASH}
    numbers = {move.cell: number for number, move in enumerate(game, 1)}
    meanings = {**PLAYERS, Mark.CLASH: "the strategy's illegal reply"}
    caption = "The lost game. The small numbers give the order of the moves."
    return figure_of(start, marks, caption, also=game, meanings=meanings, numbers=numbers)


def broken_step(result: ProveResult, step: BrokenStep) -> Iterator[Block]:
    whose = "The induction"
    if result.rule_file is not None:
        has_hint = result.rule_file.invariant
        whose += " on the file's invariant" if has_hint else " on the best invariant that was found"
    unreached = " No game need reach this state." if step.move else ""
    yield Text(f"{whose} breaks as follows.{unreached}")
    memory = ", ".join(f"{name} = {value}" for name, value in step.memory.items())
    story = [f"The memory is {memory}."] * bool(memory)
    story += [f"The opponent plays {step.move}." if step.move else "Play begins here."]
    story += [f"The strategy plays {step.reply}{_by(step.rule)}."] * bool(step.reply)
    shown = {step.reply: Mark.NEW, step.move: Mark.FOCUS}
    moves = {m: mark for m, mark in shown.items() if m and not step.position.label_at(m.cell)}
    yield figure_of(
        step.position,
        {move.cell: mark for move, mark in moves.items()},
        " ".join(story),
        also=moves,
        meanings=PLAYERS,
    )
    yield Text(f"This fails: {step.broken}")


def _last_figure(result: ProveResult, position: Position, last: Sequence[Move]) -> Figure:
    reply, clash = result.reply, result.clash
    if reply is None or clash is None:
        return figure_of(position, {move.cell: Mark.NEW for move in last})
    if position.label_at(reply.cell):
        return figure_of(position, {reply.cell: Mark.CLASH})
    marks = {reply.cell: Mark.NEW, clash.cell: Mark.CLASH}
    return figure_of(position, marks, f"The reply {reply} clashes with {clash}", also=[reply])


def _start(result: ProveResult) -> Position:
    assert result.board is not None
    return result.position or Position(result.board)


def _is_own(result: ProveResult, played: int) -> bool:
    assert result.turns is not None
    return Game(result.turns).mover(played) == result.player


def _name(result: ProveResult, is_own: bool) -> str:
    if result.player in list(Role):
        role = Role(result.player)
        return (role if is_own else role.other).title()
    return "Strategy" if is_own else "Opponent"


def _by(rule: int | None) -> str:
    return f", by rule {rule}" if rule else ""
