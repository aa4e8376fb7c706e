"""A proof's obligations, or the game that refutes a strategy."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle
from pathlib import Path

from sudoku_models import Board, Complement, Mirror, Move, Position, Role, Strategy
from sudoku_models.expressions import Expression
from sudoku_models.formula_strategy import SIZE_NAMES, FormulaStrategy, sizes_of
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.prover.result import ProveResult, State
from sudoku_verify.prover.rules.result import RulesResult
from sudoku_verify.render.figure import Figure, Mark, figure_of
from sudoku_verify.render.opening import Game, Opening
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
from sudoku_verify.render.views.rules import rules_report
from sudoku_verify.render.views.strategies import (
    PLAYERS,
    ROW_FILL,
    from_start,
    pairing,
    start_picture,
    strategy_in_words,
)


def describe(result: ProveResult) -> Report:
    if isinstance(result, RulesResult):
        return rules_report(result, _title(result), _opening(result))
    opening, picture = _opening(result), _picture(result)
    return Report(result, _title(result), _blocks(result), opening=opening, picture=picture)


def _name(result: ProveResult) -> str:
    """A file may call its strategy anything, a built-in's name included."""
    return f"{result.strategy} (in {Path(result.file).name})" if result.file else result.strategy


def _opening(result: ProveResult) -> Opening:
    if result.subject is not None:
        strategy = strategy_in_words(result.subject)
    elif result.strategy == "row-fill":
        strategy = ROW_FILL
    else:
        strategy = f"A whole family, {result.strategy}. {''.join(result.notes[:1])}"
    board = None
    if result.all_sizes and result.board is None:
        board = f"{_boards(result)}. No label may repeat in a row, a column or a box"
        board += ", nor on a long diagonal." if result.diagonals else "."
        board = board[0].upper() + board[1:]
    game = Game.SOLVER_SPOILER if result.player in list(Role) else Game.SUDOKU
    return Opening(game, _answer(result, game), strategy, board)


def _answer(result: ProveResult, game: Game) -> str:
    if result.verdict is Verdict.REFUTED:
        return "The strategy can be beaten, as the game below shows. This does not say who wins."
    if result.verdict is not Verdict.PROVED:
        return "It is not known whether the strategy wins."
    if game is Game.SOLVER_SPOILER:
        order = f"if {result.first.title()} moves first" if result.first else "whoever moves first"
        return f"{str(result.player).title()} wins with this strategy, {order}."
    winner = f"The {result.player} player"
    if result.player not in ("first", "second"):
        winner = "The player who follows the strategy"
    return f"{winner} wins. Whatever the opponent plays, the strategy has a legal reply."


def _picture(result: ProveResult) -> Drawing:
    subject, board = result.subject, result.board
    if board is not None and result.game is not None:
        return partial(_whole_game, result, result.position or Position(board), result.game)
    if result.verdict is Verdict.PROVED and subject is not None and hasattr(subject, "reply"):
        if board is not None:
            return partial(pairing, subject, result.position or Position(board))
        if result.dimensions in (2, None):
            return _example(subject, result)
    return start_picture(result.position)


def _whole_game(result: ProveResult, start: Position, game: Sequence[Move]) -> Figure:
    """The opponent made the last move. The failing reply is drawn if its cell is free."""
    marks = dict(zip((move.cell for move in reversed(game)), cycle([Mark.FOCUS, Mark.NEW])))
    reply = result.reply
    if reply is not None and reply.cell not in {move.cell for move in (*start, *game)}:
        game, marks = (*game, reply), marks | {reply.cell: Mark.CLASH}
    numbers = {move.cell: number for number, move in enumerate(game, 1)}
    meanings = {**PLAYERS, Mark.CLASH: "the strategy's illegal reply"}
    caption = "The lost game. The small numbers give the order of the moves."
    return figure_of(start, marks, caption, also=game, meanings=meanings, numbers=numbers)


def _example(strategy: Strategy, result: ProveResult) -> Drawing:
    """A proof for many sizes is drawn on one that it covers."""
    condition = Expression.parse(result.assume or "1 == 1", SIZE_NAMES)
    for n, k in ((3, 3), (2, 3), (2, 2)):
        board = Board(n, k, diagonals=result.diagonals)
        with suppress(ZeroDivisionError):
            if condition.evaluate(sizes_of(board)) and (n, k) not in result.except_:
                return partial(pairing, strategy, Position(board), f"For example, on the {board}.")
    return None


def _boards(result: ProveResult) -> str:
    boards = result.boards if result.all_sizes else f"the {result.board}"
    condition = f" where {result.assume}" if result.assume else ""
    return boards + condition + from_start(result.position)


def _title(result: ProveResult) -> str:
    if result.verdict is Verdict.REFUTED:
        return f"{_name(result)} fails on the {result.board}{from_start(result.position)}"
    claim = f"{_name(result)} {result.aim} on {_boards(result)}"
    return claim if result.verdict is Verdict.PROVED else f"whether {claim}"


def _blocks(result: ProveResult) -> Iterator[Block]:
    if result.player:
        yield Fact("Player", result.player)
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
    start = result.position or Position(board)
    steps = [
        Step(
            f"{'Opponent' if (len(game) - played) % 2 == 0 else 'Strategy'} plays {move}",
            partial(figure_of, start, {move.cell: Mark.NEW}, also=game[:played]),
        )
        for played, move in enumerate(game, 1)
    ]
    marks = {} if result.clash is None else {result.clash.cell: Mark.CLASH}
    position, reply = Position(board, (*start, *game)), result.reply
    if reply is not None and result.clash is not None and position.label_at(reply.cell) is None:
        caption = f"The reply {reply} clashes with {result.clash}"
        figure = figure_of(position, marks | {reply.cell: Mark.NEW}, caption, also=[reply])
    else:
        figure = figure_of(position, marks or {m.cell: Mark.NEW for m in game[-1:]})
    last = Step(f"Strategy fails: {result.reason}", figure)
    if game:
        yield figure
    # Arbitrary code may be beaten in live play, which does not try the shorter games first.
    is_shortest = isinstance(result.subject, Mirror | Complement | FormulaStrategy | None)
    yield Steps(f"A {'shortest ' * is_shortest}losing game", (*steps, last))


def _broken_state(state: State) -> Figure:
    caption = f"The induction breaks if {state.move} is played here; no game need get this far"
    return figure_of(state.position, {state.move.cell: Mark.NEW}, caption, also=[state.move])
