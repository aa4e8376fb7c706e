"""The Solver-Spoiler game: the searches, the formula and the checker against plain minimax."""

import json
import math
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

from hypothesis import strategies as st

from sudoku_check import check_claim
from sudoku_models import Board, Position, Role
from sudoku_models.games import game_for
from sudoku_models.move import all_moves
from sudoku_verify.commands.trap.trap import trap
from sudoku_verify.evidence.certificates import claim_about, move_lists
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.minimax import shortest_win
from sudoku_verify.fuzz.property import agree, for_all, is_accepted
from sudoku_verify.runtime.deadline import NEVER
from sudoku_verify.runtime.stages import open_stages
from sudoku_verify.search.extension.decide import Completed, decide
from sudoku_verify.search.traps.evidence import claim_of, lines_of
from sudoku_verify.search.traps.hunt import Hunt
from sudoku_verify.search.traps.search import Search
from sudoku_verify.search.traps.wins import Blocks, Trap

_roles = st.sampled_from(Role)
_BOARDS = generators.boards(6, min_side=2, kinds=generators.KINDS)
_seeds = st.integers(0, 2**32)


@cache
def _minimax(start: Position, first: Role) -> float:
    return shortest_win(start, game_for(first, first=first))


@st.composite
def starts(draw: st.DrawFn, most_empty: int) -> Position:
    """Mostly a solution with holes, which often spell out whole labels so as to leave a choice."""
    kinds = draw(st.sampled_from([("boxes",), ("boxes",), ("diagonals", "jigsaw"), ("groups",)]))
    board = draw(generators.boards(4, min_side=2, kinds=kinds))
    found = decide(Position(board))
    if not isinstance(found, Completed):
        return Position(board)
    moves = list(draw(generators.symmetries(board)).of_position(found.solution))
    Random(draw(_seeds)).shuffle(moves)
    orders = [lambda _: 0, lambda move: move.label, lambda move: move.row]
    moves.sort(key=draw(st.sampled_from(orders)))
    start = Position(board, moves[most_empty - draw(st.integers(0, 3)) :])
    stray = draw(generators.moves(board))
    return start.play(stray) if start.allows(stray) else start


@for_all(
    starts(11),
    _roles,
    premise="the game lasts beyond Spoiler's first move",
    examples=((Position(Board(1, 3)), Role.SOLVER), (Position(Board(1, 3)), Role.SPOILER)),
)
def trap_agrees_with_minimax(start: Position, first: Role) -> bool:
    result, needs = trap(start, first=first, shortest=True), _minimax(start, first)
    agree(math.inf if result.moves is None else result.moves, needs, "the shortest win")
    end = start
    for move in result.line:
        end = end.play(move)
    agree(end.is_solution, needs == math.inf, "whether the main line solves the board")
    if needs < math.inf:
        agree(_minimax(end, first), 0, "the moves needed after the main line")
        agree(len(result.line[first is Role.SOLVER :: 2]), needs, "the main line's length")
    return needs > 1


@for_all(starts(11), _roles, st.integers(1, 4), premise="the chase or the hunt finds a win")
def a_chased_or_hunted_win_is_a_win(start: Position, first: Role, moves: int) -> bool:
    needs = _minimax(start, first)
    if needs == 0 or start.is_solution:
        return False
    with open_stages(NEVER) as stages:
        search = Search(start.board, stages)
        question = (search.sets.set_of(start), first, moves)
        # As wide as the board, the hunt misses nothing.
        widest = Hunt(search, search.sets.layout.move_count).win(*question)
        found = list(
            filter(None, [search.chase(*question), Hunt(search, 2).win(*question), widest])
        )
    for win in found:
        agree(needs <= win.moves <= moves, True, "the win's length")
        outcome = check_claim(claim_of(start, first, win), lines_of(search, win))
        agree(outcome.reason, None, "the checker")
    agree(widest is not None, needs <= moves, "whether the widest hunt finds a win")
    return bool(found)


@for_all(generators.legal_positions(_BOARDS, 14), _seeds, premise="a requirement can be blocked")
def tight_requirements_hold_every_block(position: Position, seed: int) -> bool:
    with open_stages(NEVER) as stages:
        search = Search(position.board, stages)
    sets, start = search.sets, search.sets.set_of(position)
    replies = list(position.legal_moves())
    reply = Random(seed).sample(replies, min(1, len(replies)))
    blocked = []
    for more in ([], reply):
        after = start | sets.set_of(more)
        blocked = [
            case.trap.stuck for case in Blocks(sets).each(after, sets.ways, sets.legal(after))
        ]
        tight = search.endgames.tight(sets.legal(start), 1 + len(more))
        agree(set(blocked) - set(tight), set(), "the blocks that the kernel misses")
    return bool(blocked)


@for_all(starts(10), _roles, _seeds, premise="some altered claim is false")
def altered_trap_certificates_prove_nothing_false(start: Position, first: Role, seed: int) -> bool:
    random, any_false = Random(seed), False
    for kind, evidence in _certificates(start, first):
        for _ in range(6):
            altered, is_true = _altered_claim(kind, start, random)
            any_false |= not is_true
            for changes in () if is_true else range(4):
                lines = json.loads(evidence)
                for _ in range(changes):
                    alter(lines, start.board.side, random)
                agree(is_accepted(altered, lines), False, f"the checker on {altered} with {lines}")
    return any_false


def _claim(start: Position, first: Role, kind: str, **bound: int) -> dict[str, Any]:
    return claim_about(start.board, kind, position=move_lists(start), first=first.value, **bound)


def _certificates(start: Position, first: Role) -> Iterator[tuple[str, str]]:
    """The kind and the evidence of each bound on the way to the answer."""
    with open_stages(NEVER) as stages:
        search, moves = Search(start.board, stages), 0.0
        while moves < math.inf:
            proof = search.settle(search.sets.set_of(start), first, int(moves))
            kind = "spoiler-wins" if isinstance(proof, Trap) else "no-faster-win"
            yield kind, json.dumps(list(lines_of(search, proof)))
            moves = math.inf if isinstance(proof, Trap) else proof.needs


def _altered_claim(kind: str, start: Position, random: Random) -> tuple[dict[str, Any], bool]:
    """A claim about a game close to this one, and whether it is true."""
    move, first = random.choice(list(all_moves(start.board))), random.choice(list(Role))
    start = start.play(move) if start.allows(move) else start.without(move)
    needs, moves = _minimax(start, first), random.randint(1, 4)
    if kind == "spoiler-wins":
        return _claim(start, first, kind, moves=moves - 1), needs < moves
    if moves == 4:
        return _claim(start, first, "solver-wins"), needs == math.inf
    return _claim(start, first, kind, moves=moves), needs >= moves


def alter(value: Any, side: int, random: Random) -> None:
    """Somewhere inside, change a number or drop an item."""
    if not value:
        return
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if type(value[key]) is int:
        value[key] = random.randint(0, side)
    elif isinstance(value[key], str) or random.random() < 0.2:
        del value[key]
    else:
        alter(value[key], side, random)
