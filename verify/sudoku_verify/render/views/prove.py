"""A proof's obligations, or the game that refutes a strategy."""

from collections.abc import Iterator, Sequence

from sudoku_models import Board, Move, Position
from sudoku_verify.commands.prove.result import ProveResult, State
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.render.figure import Figure, Mark, figure_of
from sudoku_verify.render.report import Block, Report, Step, Steps, Text, obligation_table


def describe(result: ProveResult) -> Report:
    return Report(result, _title(result), _blocks(result))


def _title(result: ProveResult) -> str:
    if result.verdict is Verdict.REFUTED:
        return f"{result.strategy} fails on the {result.board}"
    boards = result.boards if result.all_sizes else f"the {result.board}"
    condition = f" where {result.assume}" if result.assume else ""
    claim = f"{result.strategy} {result.aim} on {boards}{condition}"
    return claim if result.verdict is Verdict.PROVED else f"whether {claim}"


def _blocks(result: ProveResult) -> Iterator[Block]:
    if result.player:
        yield Text(f"Player: {result.player}")
    if result.except_:
        yield Text(f"Except boxes of {', '.join(f'{n}x{k}' for n, k in result.except_)}")
    if result.game is not None and result.board is not None:
        yield from _losing_game(result, result.board, result.game)
    else:
        if result.obligations:
            yield obligation_table(result.obligations)
        if result.reason:
            yield Text(f"No answer: {result.reason}")
        if result.state is not None:
            yield _broken_state(result.state)
    yield from map(Text, result.notes)


def _losing_game(result: ProveResult, board: Board, game: Sequence[Move]) -> Iterator[Block]:
    steps = [
        Step(
            f"{'Opponent' if (len(game) - played) % 2 == 0 else 'Strategy'} plays {move}",
            figure_of(Position(board, game[:played]), {move.cell: Mark.NEW}),
        )
        for played, move in enumerate(game, 1)
    ]
    marks = {} if result.clash is None else {result.clash.cell: Mark.CLASH}
    position, reply = Position(board, game), result.reply
    if reply is not None and result.clash is not None and position.label_at(reply.cell) is None:
        caption = f"The reply {reply} clashes with {result.clash}"
        figure = figure_of(position, marks | {reply.cell: Mark.NEW}, caption, also=[reply])
    else:
        figure = figure_of(position, marks or {m.cell: Mark.NEW for m in game[-1:]})
    last = Step(f"Strategy fails: {result.reason}", figure)
    if game:
        yield figure
    yield Steps("A shortest losing game", (*steps, last))


def _broken_state(state: State) -> Figure:
    caption = f"The induction breaks if {state.move} is played here; no game need get this far"
    return figure_of(state.position, {state.move.cell: Mark.NEW}, caption, also=[state.move])
