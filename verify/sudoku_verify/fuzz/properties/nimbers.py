"""The searches of `game`, against the rules of the Sudoku game played out in full."""

from functools import cache
from itertools import count
from random import Random

from hypothesis import strategies as st

from sudoku_check import check_claim
from sudoku_models import Move, Position
from sudoku_models.move import conflict
from sudoku_verify.commands.game.game import game
from sudoku_verify.commands.game.shortest import MAX_LEGAL_MOVES
from sudoku_verify.evidence.certificates import claim_about, move_lists
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.property import agree, for_all
from sudoku_verify.runtime.deadline import NEVER
from sudoku_verify.search.layout import bits
from sudoku_verify.search.nimbers.graph import ConflictGraph
from sudoku_verify.search.nimbers.maximal import minimise
from sudoku_verify.search.nimbers.search import NimberSearch


@st.composite
def endgames(draw: st.DrawFn, most: int = 22) -> tuple[Position, list[Move]]:
    """A position with few legal moves, and one way to end the game from there."""
    board = draw(generators.boards(6, min_side=3, kinds=generators.KINDS))
    random = Random(draw(st.integers(0, 2**32)))
    graph = ConflictGraph.of(Position(board), board.cell_count * board.side)
    assert graph is not None
    # The fewer the conflicts, the more positions there are to play out.
    most = most if board.side <= 4 else min(most, 14)
    legal, played, ending = graph.everything, list[Move](), list[Move]()
    while legal:
        number = random.choice(list(bits(legal)))
        (played if legal.bit_count() > most else ending).append(graph.moves[number])
        legal &= ~graph.conflicts[number]
    return Position(board, played), ending


def _options(position: Position) -> dict[Move, frozenset[Move]]:
    """For each legal move, those that stay legal after it."""
    legal = list(position.legal_moves())
    return {a: frozenset(b for b in legal if not conflict(position.board, a, b)) for a in legal}


def _shortest_ending(position: Position) -> int:
    after = _options(position)
    states = {frozenset(after)}
    for length in count():
        if frozenset() in states:
            return length
        states = {legal & after[move] for legal in states for move in legal}
    raise AssertionError("every game ends")


@for_all(endgames(), premise="the nimber is above one")
def nimbers_follow_the_mex_rule(endgame: tuple[Position, list[Move]]) -> bool:
    position, _ = endgame
    after = _options(position)

    @cache
    def mex(legal: frozenset[Move]) -> int:
        reached = {mex(legal & after[move]) for move in legal}
        return next(value for value in count() if value not in reached)

    nimber, result = mex(frozenset(after)), game(position)
    agree(result.verdict, Verdict.FIRST_WINS if nimber else Verdict.SECOND_WINS, "the winner")
    agree(result.nimber, nimber, "the nimber")
    agree(set(result.winning_moves), {move for move in after if not mex(after[move])}, "the moves")
    # Positions this small would otherwise never reach the bounds and shapes of large ones.
    graph = ConflictGraph.of(position, len(after))
    assert graph is not None
    for most_small in (0, 6):
        search = NimberSearch(graph.parts(), most_small=most_small, least_shaped=5 + most_small)
        agree(search.nimber(), nimber, "the nimber by bounds")
    return nimber > 1


@for_all(endgames(), premise="a shorter ending exists, so a claimed minimum is false")
def only_true_minima_of_maximal_positions_pass(endgame: tuple[Position, list[Move]]) -> bool:
    start, ending = endgame
    graph = ConflictGraph.of(start, MAX_LEGAL_MOVES)
    assert graph is not None
    best, pivots = minimise(graph, [graph.moves.index(move) for move in ending], NEVER)
    fewest = _shortest_ending(start)
    agree(len(best), fewest, "the fewest moves to end the game")
    evidence = move_lists(graph.moves[number] for number in pivots or ())
    for moves in ([graph.moves[number] for number in best], ending, ending[1:]):
        position = Position(start.board, [*start, *moves])
        claim = claim_about(start.board, "maximal", start=move_lists(start))
        claim["position"] = move_lists(position)
        is_maximal = check_claim(claim | {"minimum": False}, []).valid
        agree(is_maximal, position.is_maximal, "is it maximal")
        is_least = check_claim(claim | {"minimum": True}, evidence).valid
        agree(is_least, is_maximal and len(moves) == fewest, "is it a minimum")
    return len(ending) > fewest
