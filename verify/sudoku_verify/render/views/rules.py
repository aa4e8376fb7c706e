"""The verdict on a strategy that sees the board: its proof, or its lost game rule by rule."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from sudoku_models import Move, Position, Role
from sudoku_models.rule_strategy import Rule
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.prover.rules.result import BrokenStep, Method, RulesResult
from sudoku_verify.render.figure import Figure, Mark, figure_of, line_figure
from sudoku_verify.render.opening import Opening
from sudoku_verify.render.report import (
    Block,
    Drawing,
    Fact,
    Report,
    Step,
    Steps,
    Text,
    obligation_table,
)
from sudoku_verify.render.views.strategies import PLAYERS, start_picture
from sudoku_verify.words import counted

_PROVED_BY = {
    Method.INDUCTION: "induction over the rounds",
    Method.UNROLLING: "unrolling every game to its end in Z3",
    Method.EVERY_GAME: "playing every game",
}


def rules_report(result: RulesResult, title: str, opening: Opening) -> Report:
    if result.first and result.verdict is not Verdict.REFUTED:
        title += f", if {result.first.title()} moves first"
    opening = evolve(opening, strategy=_in_words(result))
    return Report(result, title, _blocks(result), opening=opening, picture=_picture(result))


def _in_words(result: RulesResult) -> str:
    if result.rule_file is None:
        return f"{result.strategy}, a Python function of the position and the game so far."
    rules = (f"Rule {i}: {_rule(rule)}." for i, rule in enumerate(result.rule_file.rules, 1))
    return " ".join([f"{result.strategy}. The first rule that applies gives the move.", *rules])


def _rule(rule: Rule) -> str:
    row, column, label = rule.play
    parts = [f"play label {label} in cell ({row}, {column})"]
    if rule.choose:
        parts.insert(0, f"for the first {', '.join(rule.choose)} where {rule.when}")
    elif rule.when.text != "1":
        parts.insert(0, f"if {rule.when}")
    return ", ".join([*parts, *(f"and set {name} to {value}" for name, value in rule.remember)])


def _picture(result: RulesResult) -> Drawing:
    if result.game and result.board:
        start, caption = _start(result), "The lost game, with its moves numbered."
        one, other = (who if result.first else f"the {who.lower()}" for who in _players(result))
        return partial(line_figure, start, result.game, (one, other), caption)
    return start_picture(result.position)


def _blocks(result: RulesResult) -> Iterator[Block]:
    yield Fact("Player", str(result.player))
    if result.game is not None:
        yield from _lost_game(result, result.game)
    elif result.verdict is Verdict.PROVED:
        yield from _proof(result)
    else:
        yield Text(f"No answer: {result.reason}.")
        if result.safe_rounds:
            yield Text(f"It is proved safe for {counted(result.safe_rounds, 'round')}.")
    if result.obligations:
        yield obligation_table(result.obligations)
    if result.state is not None:
        yield from _broken_step(result, result.state)
    yield from (Text(f"Rule {number} never applies.") for number in result.dead_rules)
    yield from map(Text, result.notes)


def _proof(result: RulesResult) -> Iterator[Block]:
    yield Text(f"Proved by {', and by '.join(_PROVED_BY[each] for each in result.methods)}.")
    if result.moves is not None:
        yield Text(f"Spoiler makes at most {counted(result.moves, 'move')}.")
    if result.invariant and result.rule_file:
        is_given = result.invariant == tuple(each.text for each in result.rule_file.invariant)
        yield Text("The invariant is the file's:" if is_given else "This invariant was found:")
        yield from (Text(f"  {formula}", verbatim=True) for formula in result.invariant)


def _lost_game(result: RulesResult, game: Sequence[Move]) -> Iterator[Block]:
    start, players = _start(result), _players(result)
    rules = result.rules or [None] * len(game)
    steps = [
        Step(
            f"{players[turn % 2]} plays {move}{_by(rule)}",
            partial(figure_of, start, {move.cell: Mark.NEW}, also=game[: turn + 1]),
        )
        for turn, (move, rule) in enumerate(zip(game, rules, strict=True))
    ]
    figure = _last_figure(result, Position(start.board, (*start, *game)), game[-1:])
    loser = str(result.player).title() if result.first else "Strategy"
    how = f" by rule {result.reply_rule}" if result.reply and result.reply_rule else ""
    if game or start.moves:
        yield figure
    yield Steps("A losing game", (*steps, Step(f"{loser} fails{how}: {result.reason}", figure)))


def _last_figure(result: RulesResult, position: Position, last: Sequence[Move]) -> Figure:
    reply, clash = result.reply, result.clash
    if reply is None or clash is None:
        return figure_of(position, {move.cell: Mark.NEW for move in last})
    caption = f"The reply {reply} clashes with {clash}"
    marks = {reply.cell: Mark.NEW, clash.cell: Mark.CLASH}
    return figure_of(position, marks, caption, also=[reply] * (reply.cell != clash.cell))


def _broken_step(result: RulesResult, step: BrokenStep) -> Iterator[Block]:
    has_hint = result.rule_file is not None and result.rule_file.invariant
    whose = "the file's invariant" if has_hint else "the best invariant that was found"
    unreached = " No game need reach this state." if step.move else ""
    yield Text(f"The induction on {whose} breaks as follows.{unreached}")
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


def _start(result: RulesResult) -> Position:
    assert result.board is not None
    return result.position or Position(result.board)


def _players(result: RulesResult) -> tuple[str, str]:
    """In the order of play."""
    if isinstance(result.first, Role):
        return result.first.title(), result.first.other.title()
    return ("Strategy", "Opponent") if result.player == "first" else ("Opponent", "Strategy")


def _by(rule: int | None) -> str:
    return f", by rule {rule}" if rule else ""
