"""Each of the prover's methods, on its own, against plain play of every game in the model."""

import math

from attrs import evolve
from hypothesis import strategies as st

from sudoku_models import Board, Game, Move, Player, Position, Role
from sudoku_models.games import ROLES, Side
from sudoku_models.referee import AnyStrategy, Contest, begin, side_of
from sudoku_models.rule_play import decide
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.properties.strategies import user_strategies
from sudoku_verify.fuzz.property import agree, for_all
from sudoku_verify.fuzz.rule_generators import formulas, rule_strategies
from sudoku_verify.prover.knowledge import Knowledge
from sudoku_verify.prover.methods import METHODS
from sudoku_verify.prover.question import Question
from sudoku_verify.prover.schedule import try_once
from sudoku_verify.prover.spelling import as_reply
from sudoku_verify.reading.strategy_file import parse_strategy
from sudoku_verify.runtime.work import Work

_KINDS = ("boxes", "diagonals", "jigsaw", "groups")
_SOLUTION = Position.from_rows(Board(2), [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]])
_COMPLEMENT = parse_strategy(
    'role = "second"\n[[rule]]\nplay = ["N + 1 - r", "N + 1 - c", "N + 1 - x"]', source="example"
)
_SECONDS_A_METHOD = {"hostile play": 0.01, "induction": 0.3}
"""The others run to their end."""


@st.composite
def games_for(draw: st.DrawFn, side: Side) -> Game:
    """Usual or changed, with any order of up to four turns."""
    more = draw(st.lists(st.sampled_from([side, side.other]), max_size=2))
    turns = draw(st.permutations([*type(side), *more]))
    return Game(turns, misere=isinstance(side, Player) and draw(st.booleans()))


@st.composite
def questions(draw: st.DrawFn, starts: st.SearchStrategy[Position]) -> Question:
    start = draw(starts)
    strategy: AnyStrategy = draw(_never_stuck() | rule_strategies() | user_strategies(start.board))
    side = side_of(strategy, start)
    within = draw(st.none() | st.integers(0, 3)) if side is Role.SPOILER else None
    return Question(strategy, start, draw(games_for(side)), within)


@st.composite
def _never_stuck(draw: st.DrawFn) -> AnyStrategy:
    """It makes the first legal move, so the turns and the ending decide whether it wins."""
    role, order = draw(st.sampled_from([*ROLES])), draw(st.permutations("ijy"))
    rule = f'choose = {order}\nwhen = "legal(i, j, y)"\nplay = ["i", "j", "y"]'
    return parse_strategy(f'role = "{role}"\n[[rule]]\n{rule}', source="generated")


def late_starts() -> st.SearchStrategy[Position]:
    """So few games are left that all can be played."""
    clues = st.sets(st.sampled_from(sorted(_SOLUTION)), min_size=9)
    crowded = generators.legal_positions(generators.boards(3, min_side=3, kinds=_KINDS))
    return st.one_of(
        clues.map(lambda moves: Position(_SOLUTION.board, moves)),
        generators.legal_positions(generators.boards(2, min_side=2, kinds=_KINDS), 2),
        crowded.filter(lambda start: len(start.moves) >= 3),
    )


def contest_of(question: Question) -> Contest:
    game = question.game
    return begin(question.strategy, question.start, turns=game.turns, misere=game.misere)


def longest_win(question: Question) -> float:
    """The strategy's own moves in its longest game, or infinity if it can lose."""

    def longest(contest: Contest) -> float:
        if contest.loss:
            return math.inf
        moves = [] if contest.is_decided else contest.position.legal_moves()
        own = question.game.moves_of(contest.role, len(contest.game))
        return max((longest(contest.after(move)) for move in moves), default=own)

    return longest(contest_of(question))


@for_all(
    questions(late_starts()),
    premise="a method proves a strategy that makes a move",
    examples=((Question(_COMPLEMENT, Position(Board(1, 2))),),),
)
def every_method_agrees_with_playing_every_game(question: Question) -> bool:
    most = longest_win(question)
    wins = most < math.inf and most <= (most if question.within is None else question.within)
    for plan in (plan for plan in METHODS if not plan.unmet(question)):
        known = Knowledge(question)
        try_once(plan, known, Prover(), Work.worth(_SECONDS_A_METHOD.get(plan.name, 600)))
        if not known.is_open or plan.name in ("every game", "two rounds"):
            agree((wins, not wins), (bool(known.proofs), bool(known.refutation)), plan.name)
        for proof in known.proofs if question.seat.is_spoiler else ():
            is_exact = proof.has_played
            agree(most, proof.moves if is_exact else min(most, proof.moves or 0), plan.name)
    return wins and most > 0


@st.composite
def _blind_rules(draw: st.DrawFn) -> RuleStrategy:
    """Rule files that mostly look at nothing but the last move."""
    names = ("r", "c", "x", "N", "R")
    tests = st.sampled_from(["filled == 0", "filled > 1", "not filled", "x != 0", "1 < r", "1"])
    lines = [f'role = "{draw(st.sampled_from(Player))}"', "memory = { R = 2 }"]
    for _ in range(draw(st.integers(1, 3))):
        when = draw(st.lists(tests | formulas(names, 1, sees_board=False), min_size=1, max_size=2))
        play = [draw(st.sampled_from([name, f"N + 1 - {name}"])) for name in "rcx"]
        play[draw(st.integers(0, 2))] = draw(formulas(names, 1, sees_board=False))
        chooses = draw(st.booleans())
        if chooses:
            when, play[2] = [f"y == ({play[2]})", *when], "y"
        lines += ["[[rule]]", f"choose = {['y'] * chooses}", f"play = {play}"]
        lines.append(f'when = "{" and ".join(when)}"')
    strategy = parse_strategy("\n".join(lines), source="generated")
    assert isinstance(strategy, RuleStrategy)
    return strategy


@for_all(
    _blind_rules(),
    generators.legal_positions(generators.boards(4, min_side=2), 3),
    st.integers(0, 2),
    premise="a rule file is read as a reply, and gives a move",
    examples=((_COMPLEMENT, Position(Board(2)), 0),),
)
def a_rule_file_plays_as_the_reply_that_it_spells(
    strategy: RuleStrategy, position: Position, clues: int
) -> bool:
    board, memory = position.board, dict(strategy.memory)
    start = evolve(position, moves=sorted(position.moves)[:clues])
    if (reply := as_reply(strategy, start)) is None:
        return False

    def on_board(move: Move | None) -> Move | None:
        return move if move and move.is_on(board) else None

    def reply_to(last: Move | None) -> Move | None:
        try:
            return on_board(reply.reply(board, last) if last else reply.opening(board))
        except ZeroDivisionError:
            return None

    turns: list[tuple[Position, Move | None]] = [(start, None)] * (strategy.role is Player.FIRST)
    turns += [(now.play(move), move) for now in (start, position) for move in now.legal_moves()]
    for now, last in turns:
        agree(on_board(decide(strategy, now, last, memory).move), reply_to(last), f"after {last}")
    return any(reply_to(last) for _, last in turns)
