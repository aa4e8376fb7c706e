"""The model's strategies, invariant and games against the Z3 encoding's."""

import z3
from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from sudoku_models import Board, Complement, Loss, Mirror, Move, Position, Strategy, play_against
from sudoku_models.formula_strategy import FormulaStrategy, coordinate_names
from sudoku_models.invariant import is_mirrored
from sudoku_verify.encoding.finite import rules, strategies
from sudoku_verify.encoding.finite.rules import MoveTerms, Term
from sudoku_verify.encoding.finite.strategies import StrategyTerms
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.evaluating import (
    Encoded,
    boards_of_every_kind,
    position_terms,
)
from sudoku_verify.fuzz.property import Game, agree, for_all, for_all_games
from sudoku_verify.prover import methods
from sudoku_verify.prover.knowledge import Knowledge
from sudoku_verify.prover.question import Question
from sudoku_verify.prover.schedule import Plan, try_once
from sudoku_verify.runtime.work import Work

_LINE_MAPS = (
    "N + 1 - {}",
    "{}",
    "{} % N + 1",
    "{0} + 1 if {0} % 2 else {0} - 1",
    "N + 1 - {} + 0 // (x - 2)",
    "{} if x % 2 else N + 1 - x",
    "({0} * {0} + n) % N + k - 1",
)


@st.composite
def user_strategies(draw: st.DrawFn, board: Board, tables: bool = True) -> FormulaStrategy:
    """Safe or not. Some leave the board, and some divide by zero."""
    maps = st.just(_LINE_MAPS[0]) | st.sampled_from(_LINE_MAPS)
    middle = [["(N + 1) // 2"] * (board.dimensions + 1)]
    any_move = generators.moves(board).map(lambda move: [move.as_list()])
    opening = draw(st.sampled_from([[], middle]) | any_move)
    if tables and board.cell_count <= 36 and draw(st.booleans()):
        cells = draw(st.permutations(list(board.cells())))
        return FormulaStrategy(
            opening=opening, cells=cells, label=draw(st.permutations(board.labels))
        )
    cell = [draw(maps).format(name) for name in coordinate_names(board.dimensions)]
    return FormulaStrategy(opening=opening, cell=cell, label=draw(maps).format("x"))


def _strategies(encoded: Encoded) -> st.SearchStrategy[Strategy]:
    built_in: st.SearchStrategy[Strategy] = st.sampled_from([Complement(), Mirror()])
    return built_in | user_strategies(encoded.board, tables=not encoded.any_size)


def _case(encoded: Encoded, strategy: Strategy) -> StrategyTerms:
    cases = strategies.encode_strategy(strategy, encoded.terms)
    met = [case for case in cases if encoded.always(case.condition)]
    agree(1, len(met), "cases that cover the board")
    return met[0]


def _reply(board: Board, strategy: Strategy, move: Move) -> Move | None:
    """None stands for any reply that is not a move of the board."""
    try:
        reply = strategy.reply(board, move)
    except ZeroDivisionError:
        return None
    return reply if reply.is_on(board) else None


def _agree_on_reply(encoded: Encoded, strategy: Strategy, case: StrategyTerms, move: Move) -> bool:
    reply = _reply(encoded.board, strategy, move)
    agree(reply, encoded.reply(case, move), f"the reply to {move}")
    return reply is not None


def _mirrored(encoded: Encoded, case: StrategyTerms, position: Position) -> Term:
    terms = encoded.terms
    return strategies.is_mirrored(terms, position_terms(position), case, [terms.any_cell("w")])


@for_all(boards_of_every_kind(), st.data(), premise="the reply is on the board")
def z3_replies_match_the_model(encoded: Encoded, data: st.DataObject) -> bool:
    board, strategy = encoded.board, data.draw(_strategies(encoded))
    case, opening = _case(encoded, strategy), strategy.opening(board)
    agree([] if opening is None else [opening], [*map(encoded.move, case.start)], "the opening")
    return _agree_on_reply(encoded, strategy, case, data.draw(generators.moves(board)))


@for_all(boards_of_every_kind(6), st.data(), premise="a mirrored position with two moves or more")
def z3_invariant_matches_the_model(encoded: Encoded, data: st.DataObject) -> bool:
    board, strategy = encoded.board, data.draw(_strategies(encoded))
    moves = data.draw(st.lists(generators.moves(board), min_size=1, max_size=2))
    replies = [_reply(board, strategy, move) for move in moves]
    entries = {m.cell: m for m in (*moves, *replies, strategy.opening(board)) if m is not None}
    whole = Position(board, entries.values())
    case = _case(encoded, strategy)
    for position in (whole, whole.without(data.draw(st.sampled_from(list(whole))))):
        in_z3 = encoded.always(_mirrored(encoded, case, position))
        agree(is_mirrored(position, strategy), in_z3, f"the invariant of {position}")
    return len(whole.moves) > 1 and is_mirrored(whole, strategy)


@for_all(
    generators.boards(3, min_side=2, kinds=generators.KINDS), st.data(), premise="a game is lost"
)
def z3_finds_a_lost_game_just_if_play_does(board: Board, data: st.DataObject) -> bool:
    strategy = data.draw(_strategies(Encoded(board)))
    question = Question(strategy, Position(board))

    def length_by(plan: Plan) -> int | None:
        known = Knowledge(question)
        try_once(plan, known, Prover(), Work())
        agree(False, known.is_open, f"whether {plan.name} leaves it open")
        return len(known.refutation.loss.game) if known.refutation else None

    played, unrolled = length_by(methods.EVERY_GAME), length_by(methods.TWO_ROUNDS)
    agree(played, unrolled, "the length of a shortest lost game")
    return played is not None


class MirrorGame(Game):
    """A whole game against a built-in strategy, with every round put to both sides."""

    @initialize(encoded=boards_of_every_kind(4), strategy=st.sampled_from([Complement(), Mirror()]))
    def start(self, encoded: Encoded, strategy: Strategy) -> None:
        self.encoded, self.strategy, self.case = encoded, strategy, _case(encoded, strategy)
        self.line: list[Move] = []
        self.reached = play_against(strategy, encoded.board, [])

    @rule(data=st.data())
    def play_round(self, data: st.DataObject) -> None:
        before, encoded, terms = self.reached, self.encoded, self.encoded.terms
        if isinstance(before, Loss) or not (legal := list(before.legal_moves())):
            return
        move = data.draw(st.sampled_from(legal))
        self.line.append(move)
        self.reached = play_against(self.strategy, encoded.board, self.line)
        _agree_on_reply(encoded, self.strategy, self.case, move)

        witness, played = [terms.any_cell("witness")], MoveTerms.of(move)
        position, reply = position_terms(before), self.case.reply(played)
        after = rules.play(position, played)
        goes_on = z3.And(
            rules.allows(terms, position, played, witness),
            rules.allows(terms, after, reply, witness),
            strategies.is_mirrored(terms, rules.play(after, reply), self.case, witness),
        )
        agree(isinstance(self.reached, Position), encoded.always(goes_on), f"the round of {move}")
        self.met_premise = isinstance(self.reached, Position) and self.reached.is_maximal


z3_follows_whole_games = for_all_games(
    "z3_follows_whole_games", MirrorGame, premise="the strategy wins a whole game", steps=9
)
