"""The verdict on a strategy: its proof, or the game that it loses."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from sudoku_models import Board, Position, Role, Strategy, games
from sudoku_models.formula_strategy import condition_of, sizes_of
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.prover.result import Method, ProveResult, RulesResult
from sudoku_verify.render.opening import Game, Opening
from sudoku_verify.render.report import Block, Drawing, Fact, Report, Text, obligation_table
from sudoku_verify.render.views.lost_game import broken_step, lost_game, whole_game
from sudoku_verify.render.views.strategies import (
    ROW_FILL,
    from_start,
    pairing,
    rules_in_words,
    start_picture,
    strategy_in_words,
)
from sudoku_verify.words import counted

_PROVED_BY = {
    Method.PAIRING: "pairing off the moves",
    Method.INDUCTION: "induction over the rounds",
    Method.TWO_ROUNDS: "showing that the first two rounds are safe",
    Method.UNROLLING: "unrolling every game to its end in Z3",
    Method.EVERY_GAME: "playing every game",
    Method.ROW_FILL: "the steps of the row-fill theorem",
}


def describe(result: ProveResult) -> Report:
    opening, picture = _opening(result), _picture(result)
    return Report(result, _title(result), _blocks(result), opening=opening, picture=picture)


def _title(result: ProveResult) -> str:
    # A file may call its strategy anything, a built-in's name included.
    name = f"{result.strategy} (in {Path(result.file).name})" if result.file else result.strategy
    within = "" if result.within is None else f" within {counted(result.within, 'move')}"
    if result.verdict is Verdict.REFUTED:
        fails = f"fails to win{within}" if within else "fails"
        where = f"the {result.board}{from_start(result.position)}"
        return f"{name} {fails} on {where}{_changed_rules(result)}"
    order = f", if {result.first.title()} moves first" if result.first else ""
    claim = f"{name} {result.aim}{within} on {_boards(result)}{_changed_rules(result)}{order}"
    return claim if result.verdict is Verdict.PROVED else f"whether {claim}"


def _boards(result: ProveResult) -> str:
    boards = result.boards if result.all_sizes else f"the {result.board}"
    condition = f" where {result.assume}" if result.assume else ""
    return boards + condition + from_start(result.position)


def _changed_rules(result: ProveResult) -> str:
    game = result.turns and games.Game(result.turns, result.misere)
    return f", in {game}" if game and not game.is_usual else ""


def _blocks(result: ProveResult) -> Iterator[Block]:
    if result.player:
        yield Fact("Player", result.player)
    if result.except_:
        yield Text(f"Except boxes of {', '.join(f'{n}x{k}' for n, k in result.except_)}")
    if result.game is not None:
        yield from lost_game(result, result.game)
    else:
        yield from _proof(result) if result.verdict is Verdict.PROVED else _no_answer(result)
        if result.obligations:
            yield obligation_table(result.obligations)
    if result.state is not None:
        yield from broken_step(result, result.state)
    yield from (Text(f"Rule {number} never applies.") for number in result.dead_rules)
    yield from map(Text, result.notes)


def _proof(result: ProveResult) -> Iterator[Block]:
    if result.methods:
        yield Text(f"Proved by {', and by '.join(_PROVED_BY[each] for each in result.methods)}.")
    if result.moves is not None:
        yield Text(f"Spoiler makes at most {counted(result.moves, 'move')}.")
    if result.invariant and result.rule_file:
        is_given = result.invariant == tuple(each.text for each in result.rule_file.invariant)
        yield Text("The invariant is the file's:" if is_given else "This invariant was found:")
        yield from (Text(f"  {formula}", verbatim=True) for formula in result.invariant)


def _no_answer(result: ProveResult) -> Iterator[Block]:
    yield Text(f"No answer: {result.reason}.")
    if result.safe_rounds:
        yield Text(f"It is proved safe for {counted(result.safe_rounds, 'round')}.")


def _opening(result: ProveResult) -> Opening:
    board = None
    if result.all_sizes and result.board is None:
        board = f"{_boards(result)}. No label may repeat in a row, a column or a box"
        board += ", nor on a long diagonal." if result.diagonals else "."
        board = board[0].upper() + board[1:]
    game = Game.SOLVER_SPOILER if result.player in list(Role) else Game.SUDOKU
    return Opening(game, _answer(result, game), _strategy(result), board)


def _strategy(result: ProveResult) -> str:
    if result.subject is not None:
        return strategy_in_words(result.subject)
    if result.rule_file is not None:
        return rules_in_words(result.rule_file)
    if isinstance(result, RulesResult):
        return f"{result.strategy}, a Python function of the position and the game so far."
    if result.strategy == "row-fill":
        return ROW_FILL
    return f"A whole family, {result.strategy}. {''.join(result.notes[:1])}"


def _answer(result: ProveResult, game: Game) -> str:
    within = "" if result.within is None else f" within {counted(result.within, 'move')}"
    if result.verdict is Verdict.REFUTED:
        beaten = f"does not always win{within}" if within else "can be beaten"
        return f"The strategy {beaten}, as the game below shows. This does not say who wins."
    if result.verdict is not Verdict.PROVED:
        rounds = result.safe_rounds and counted(result.safe_rounds, "round")
        known = f", but it loses no game within {rounds}" if rounds else ""
        return f"It is not known whether the strategy wins{within}{known}."
    if game is Game.SOLVER_SPOILER:
        order = (
            f"if {result.turns[0].title()} moves first" if result.turns else "whoever moves first"
        )
        return f"{str(result.player).title()} wins{within} with this strategy, {order}."
    winner = f"The {result.player} player"
    if result.player not in ("first", "second"):
        winner = "The player who follows the strategy"
    how = "is the first to have no legal move" if result.misere else "has a legal reply"
    return f"{winner} wins. Whatever the opponent plays, the strategy {how}."


def _picture(result: ProveResult) -> Drawing:
    subject, board = result.subject, result.board
    if result.game is not None:
        return partial(whole_game, result, result.game)
    if result.verdict is Verdict.PROVED and subject is not None and not _changed_rules(result):
        if board is not None:
            return partial(pairing, subject, result.position or Position(board))
        if result.dimensions in (2, None):
            return _example(subject, result)
    return start_picture(result.position)


def _example(strategy: Strategy, result: ProveResult) -> Drawing:
    """A proof for many sizes is drawn on one that it covers."""
    condition = condition_of(result.assume or "1")
    for n, k in ((3, 3), (2, 3), (2, 2)):
        board = Board(n, k, diagonals=result.diagonals)
        with suppress(ZeroDivisionError):
            if condition.evaluate(sizes_of(board)):
                return partial(pairing, strategy, Position(board), f"For example, on the {board}.")
    return None
