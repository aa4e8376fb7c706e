"""The checker's word on pairings, against playing out every game."""

from copy import deepcopy
from itertools import product
from typing import Any

from hypothesis import strategies as st

from sudoku_models import Board, Complement, Mirror, Move, Position, Strategy, Symmetry
from sudoku_models.formula_strategy import FormulaStrategy
from sudoku_models.move import all_moves, slots_taken
from sudoku_verify.evidence.certificates import board_from_fields
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.property import agree, for_all, is_accepted
from sudoku_verify.prover.pairing import Pairing, pairing_of


def _involutions(side: int) -> st.SearchStrategy[list[int]]:
    def swapping(order: list[int], swaps: int) -> list[int]:
        images = list(range(1, side + 1))
        for a, b in zip(order[:swaps], order[swaps : 2 * swaps], strict=True):
            images[a - 1], images[b - 1] = b, a
        return images

    swaps = st.just(side // 2) | st.integers(0, side // 2)
    return st.builds(swapping, st.permutations(range(1, side + 1)), swaps)


@st.composite
def _mirrors(draw: st.DrawFn, boards: st.SearchStrategy[Board]) -> tuple[Strategy, Position]:
    """A strategy that may or may not be safe, and a legal start that it may map to itself."""
    board = draw(boards)
    lines = st.just(list(board.labels[::-1])) | _involutions(board.side)
    turn = Symmetry([draw(lines) for _ in range(board.dimensions)], draw(_involutions(board.side)))
    own_images = [move for move in all_moves(board) if turn.of_move(move) == move]
    tabulated = FormulaStrategy(
        opening=[move.as_list() for move in own_images[: draw(st.sampled_from([1, 1, 0]))]],
        cells=[turn.of_cell(cell) for cell in board.cells()],
        label=turn.labels,
    )
    choices: list[Strategy] = [Complement(), Mirror(), tabulated, tabulated]
    strategy = draw(st.sampled_from(choices))
    start = Position(board)
    for move in draw(st.lists(generators.moves(board), min_size=board.side - 1, max_size=8)):
        reply = strategy.reply(board, move)
        if start.allows(move) and start.play(move).allows(reply):
            start = start.play(move).play(reply)
    return strategy, start


@for_all(
    _mirrors(generators.boards(6, kinds=generators.KINDS)), premise="the strategy is a pairing"
)
def pairings_are_recognised_move_by_move(case: tuple[Strategy, Position]) -> bool:
    strategy, start = case
    is_pairing = _is_pairing(strategy, start)
    agree(pairing_of(start.board, strategy, start) is not None, is_pairing, "is it a pairing")
    return is_pairing


@st.composite
def _altered(draw: st.DrawFn) -> Pairing:
    """A valid certificate, with a few of its parts changed or taken from another."""
    strategy, start = draw(_mirrors(generators.boards(4, min_side=2, kinds=generators.KINDS)))
    board, plain = start.board, Board(start.board.n, start.board.k)
    pairing = pairing_of(board, strategy, start) or pairing_of(plain, Complement())
    assert pairing is not None
    claim, evidence = deepcopy(pairing)
    other, _ = draw(_mirrors(st.just(board)))
    cells = [list(other.reply(board, Move(cell, 1)).cell) for cell in board.cells()]
    labels = [other.reply(board, Move((1, 1), label)).label for label in board.labels]
    moves = generators.moves(board).map(Move.as_list)
    match draw(st.sampled_from(["forgery", "name", "opening", "position", "board", "number"])):
        case "forgery":
            claim["strategy"] = {"cells": cells, "labels": labels}
            evidence = [
                [[a, b] for a, b in enumerate(labels, 1) if a <= b],
                [[[*a], b] for a, b in zip(board.cells(), cells, strict=True) if [*a] <= b],
            ]
        case "name":
            claim["strategy"] = draw(st.sampled_from(["mirror", "complement"]))
        case "opening":
            claim["opening"] = draw(st.lists(moves, max_size=1))
        case "position":
            kept = claim.get("position", [])[draw(st.integers(0, 2)) :]
            claim["position"] = kept + draw(st.lists(moves, max_size=2))
        case "board":
            variant = draw(
                generators.boards(board.side, min_side=board.side, kinds=generators.KINDS)
            )
            regions = variant.regions and [list(row) for row in variant.regions]
            claim |= {"n": variant.n, "k": variant.k, "diagonals": variant.diagonals}
            claim["regions"] = regions
            claim["groups"] = [[list(cell) for cell in group] for group in variant.groups]
        case "number":
            row = draw(st.sampled_from(_rows_of_numbers([*claim.values(), evidence])))
            row[draw(st.integers(0, len(row) - 1))] = draw(st.integers(0, board.side + 1))
    return Pairing(claim, evidence)


@for_all(_altered(), premise="the checker accepts the altered certificate")
def altered_pairings_pass_only_if_true(pairing: Pairing) -> bool:
    if not is_accepted(*pairing):
        return False
    claim = pairing.claim
    board = board_from_fields(claim)
    stated = claim["strategy"]
    strategy: Strategy = Mirror() if stated == "mirror" else Complement()
    if isinstance(stated, dict):
        strategy = FormulaStrategy(
            opening=claim["opening"], cells=stated["cells"], label=stated["labels"]
        )
    opening = strategy.opening(board)
    agree(claim["opening"], [opening.as_list()] if opening else [], "the opening")
    position = Position(board)
    for move in claim.get("position", []) + claim["opening"]:
        position = position.play(Move.of(*move))
    agree(is_safe(strategy, position), True, f"is {strategy.name} safe from {position}")
    return True


def _rows_of_numbers(value: Any) -> list[list[int]]:
    if isinstance(value, dict):
        return _rows_of_numbers(list(value.values()))
    if not isinstance(value, list) or not value:
        return []
    if all(type(item) is int for item in value):
        return [value]
    return [row for item in value for row in _rows_of_numbers(item)]


def _is_pairing(strategy: Strategy, start: Position) -> bool:
    """Whether it is safe. The strategies drawn are all involutions."""
    opening = strategy.opening(start.board)
    if opening is not None and not start.allows(opening):
        return False
    opened = start if opening is None else start.play(opening)
    # Moves conflict in pairs, so a reply that ever fails does so within two rounds.
    return is_safe(strategy, opened, rounds=2)


def is_safe(strategy: Strategy, opened: Position, rounds: int | None = None) -> bool:
    """Play out every game, or so many rounds. A state is the set of legal moves, as bits."""
    board, legal = opened.board, list(opened.legal_moves())
    number = {move: i for i, move in enumerate(legal)}
    replies = [number.get(strategy.reply(board, move)) for move in legal]
    slots = [set(slots_taken(board, move)) for move in legal]
    spared = [sum(1 << i for i, b in enumerate(slots) if a.isdisjoint(b)) for a in slots]
    states = {(1 << len(legal)) - 1}
    for _ in range(rounds or len(legal)):
        following = set()
        for state, (move, reply) in product(states, enumerate(replies)):
            if state >> move & 1:
                if reply is None or not (state & spared[move]) >> reply & 1:
                    return False
                following.add(state & spared[move] & spared[reply])
        states = following
    return True
