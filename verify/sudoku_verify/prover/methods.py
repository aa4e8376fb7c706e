"""Every method, with what it needs and its share of the work, in the order of their turns.

A method is skipped wherever a need is unmet. So a new board, game or kind of strategy is slow at
worst, and never wrong.
"""

from sudoku_models import Position
from sudoku_models.games import Ending
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.prover.catalogue import ROW_FILL_STRATEGY, Family
from sudoku_verify.prover.knowledge import Knowledge
from sudoku_verify.prover.question import Question
from sudoku_verify.prover.schedule import Need, Plan
from sudoku_verify.prover.sizes import EveryDimension, Sizes
from sudoku_verify.search.move_sets import MAX_MOVES

_FEW_CELLS = 12
"""As on 4x4 with four clues. With so few empty, playing every game is the sure way."""
_MANY_CELLS = 25
"""With more empty, it can only find a flaw in the first few rounds."""


def _is_playable(question: Question) -> bool:
    board = question.start.board
    return board.cell_count * board.side <= MAX_MOVES


ONE_BOARD = Need(lambda question: isinstance(question.where, Position))
ALL_SIZES = Need(lambda question: isinstance(question.where, Sizes))
EVERY_DIMENSION = Need(lambda question: isinstance(question.where, EveryDimension))
EMPTY_START = Need(lambda question: not question.start.moves)
PLAYABLE = Need(_is_playable, f"a board of at most {MAX_MOVES:,} moves")

ONE_STRATEGY = Need(lambda question: not isinstance(question.subject, Family))
REPLY = Need(lambda question: question.reply is not None)
RULE_FILE = Need(lambda question: isinstance(question.subject, RuleStrategy))
FORMULAS = Need(lambda question: RULE_FILE.is_met(question) or REPLY.is_met(question))
HINT = Need(lambda question: bool(question.rules.invariant))
ROW_FILL = Need(lambda question: question.subject is ROW_FILL_STRATEGY)

USUAL_RULES = Need(lambda question: question.game.is_usual, "the usual rules")
NO_LIMIT = Need(lambda question: question.within is None, "no limit on the moves")
SUDOKU_GAME = Need(lambda question: question.game.ending is not Ending.SOLVER_SPOILER)
DEEP_FLAWS = Need(lambda question: not (REPLY.is_met(question) and question.game.is_usual))
"""Elsewhere, two rounds show any flaw."""


def _share_of_every_game(known: Knowledge) -> float:
    start = known.question.start
    empty_cells = start.board.cell_count - len(start.moves)
    return 64 if empty_cells <= _FEW_CELLS else 1 if empty_cells <= _MANY_CELLS else 0.25


def _share_of_unrolling(known: Knowledge) -> float:
    """Under a limit on the moves, a few rounds are all that there is to prove."""
    return 1 if known.question.within is None else 8


def _share_of_induction(known: Knowledge) -> float:
    """The author's own invariant is the best lead there is, until it breaks."""
    return 32 if known.question.rules.invariant and not known.broken_hint else 8


def _after_the_small_boards(known: Knowledge) -> float:
    """So that a refutation names the smallest board."""
    return 0 if known.safe_boards is None else 4


_USUAL_REPLY = REPLY, USUAL_RULES

PAIRING = Plan("pairing", "by_pairing:by_pairing", (ONE_BOARD, ONE_STRATEGY, *_USUAL_REPLY))
REPLY_INDUCTION = Plan(
    "a reply's induction",
    "symbolic.reply_induction:on_one_board",
    (ONE_BOARD, EMPTY_START, *_USUAL_REPLY),
    lambda _: 16,
)
TWO_ROUNDS = Plan(
    "two rounds",
    "symbolic.two_rounds:on_one_board",
    (ONE_BOARD, ONE_STRATEGY, *_USUAL_REPLY),
    lambda _: 16,
)
EVERY_GAME = Plan(
    "every game",
    "play.every_game:every_game",
    (ONE_BOARD, ONE_STRATEGY, PLAYABLE),
    _share_of_every_game,
)
HOSTILE_PLAY = Plan(
    "hostile play",
    "play.hostile:hostile_play",
    (ONE_BOARD, ONE_STRATEGY, DEEP_FLAWS, PLAYABLE),
    lambda _: 2,
)
UNROLLING = Plan(
    "unrolling",
    "symbolic.unrolling:unrolling",
    (ONE_BOARD, ONE_STRATEGY, FORMULAS, DEEP_FLAWS),
    _share_of_unrolling,
)
SMALL_BOARDS = Plan(
    "the smallest boards", "small_boards:small_boards", (ALL_SIZES, ONE_STRATEGY), lambda _: 4
)

METHODS = (
    Plan(
        "row-fill", "row_fill.theorem:by_theorem", (ROW_FILL, USUAL_RULES, NO_LIMIT), lambda _: 1e3
    ),
    PAIRING,
    REPLY_INDUCTION,
    TWO_ROUNDS,
    EVERY_GAME,
    HOSTILE_PLAY,
    Plan("induction", "symbolic.induction:Induction", (ONE_BOARD, RULE_FILE), _share_of_induction),
    UNROLLING,
    Plan(
        "a reply's induction",
        "symbolic.reply_induction:for_all_sizes",
        (ALL_SIZES, *_USUAL_REPLY),
        lambda _: 16,
    ),
    Plan("a reply's induction", "symbolic.every_dimension:in_every_dimension", (EVERY_DIMENSION,)),
    SMALL_BOARDS,
    Plan(
        "induction",
        "symbolic.induction:Induction",
        (ALL_SIZES, RULE_FILE, SUDOKU_GAME),
        _share_of_induction,
    ),
    Plan(
        "two rounds",
        "symbolic.two_rounds:for_all_sizes",
        (ALL_SIZES, ONE_STRATEGY, *_USUAL_REPLY),
        _after_the_small_boards,
    ),
)

ON_A_SMALL_BOARD = (PAIRING, TWO_ROUNDS, EVERY_GAME, HOSTILE_PLAY, UNROLLING)
"""A claim about all sizes gains nothing from a long proof on one of them."""

# With the verdict known, the user still wants to hear about the invariant and the rules.
THE_HINT = Plan("the hint", "symbolic.induction:on_the_hint", (RULE_FILE, HINT))
DEAD_RULES = Plan("dead rules", "symbolic.dead_rules:dead_rules", (ONE_BOARD, RULE_FILE))
