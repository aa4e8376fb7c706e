"""`extend --moves` and `--repair`, and their certificates, against the model's backtracking."""

import json
from itertools import combinations
from random import Random
from typing import Any

from hypothesis import strategies as st

from sudoku_models import Move, Position
from sudoku_models.move import conflict
from sudoku_models.solutions import is_extendable, solutions
from sudoku_verify.commands.extend.extend import extend
from sudoku_verify.commands.extend.options import Request
from sudoku_verify.commands.extend.question import Question
from sudoku_verify.evidence.certificates import board_from_fields, move_lists
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.properties.extension import SMALL_BOARDS, changed, puzzles
from sudoku_verify.fuzz.property import agree, for_all, is_accepted

_LEGAL = puzzles(SMALL_BOARDS) | generators.legal_positions(SMALL_BOARDS, 8)


@st.composite
def _mistyped(draw: st.DrawFn) -> Position:
    """A puzzle with a few more moves written into it, or over its clues."""
    position = draw(puzzles(SMALL_BOARDS))
    slips = draw(st.lists(generators.moves(position.board), min_size=1, max_size=4))
    return Position(position.board, {move.cell: move for move in (*position, *slips)}.values())


_ANY = _mistyped() | puzzles(SMALL_BOARDS)


@for_all(_LEGAL, premise="some moves are safe, and some fatal")
def moves_are_sorted_as_in_the_model(position: Position) -> bool:
    result = extend(position, moves=True)
    agree((result.safe, result.forced, result.fatal), _sorted_moves(position), "the moves")
    agree(result.moves_complete, True, "completeness")
    return bool(result.safe and result.fatal)


@for_all(_ANY, premise="it needs a repair")
def repairs_are_the_models_smallest(position: Position) -> bool:
    result = extend(position, repair=True, shrink=0)
    pairs = [(clash.first, clash.second) for clash in result.clashes or ()]
    agree(pairs, _clashes(position), "the clashes")
    if result.repair is None:
        agree((is_extendable(Position(position.board)), result.suspects), (False, ()), "no repair")
        return False
    agree(
        (_is_repair(position, set(result.repair)), result.repair_smallest), (True, True), "repair"
    )
    agree(_has_repair(position, len(result.repair) - 1), False, "a smaller repair")
    if result.repair:
        found = [Move(s.clue.cell, label) for s in result.suspects or () for label in s.labels]
        agree(found, _replacements(position), "the suspects and their labels")
    return bool(result.repair)


@for_all(_ANY, st.integers(0, 2**32).map(Random), premise="the checker accepts an altered one")
def altered_diagnoses_stay_sound(position: Position, random: Random) -> bool:
    question = Question(position, Request(moves=True, repair=True, shrink=0), None, True)
    question.answer()
    accepted = False
    for certificate in question.certificates.values():
        header, *evidence = map(json.loads, certificate.splitlines())
        if header["claim"]["kind"] in ("completion", "refutation"):
            continue
        for _ in range(12):
            key = random.choice(sorted(header["claim"].keys() - {"kind", "n", "k"}))
            claim = header["claim"] | {key: changed(header["claim"][key], random)}
            if random.random() < 0.5:  # a weaker claim survives more changes
                claim = {key: claim[key] for key in claim if key not in ("complete", "smallest")}
            lines = changed(evidence, random) if random.random() < 0.3 else evidence
            if claim != header["claim"] and is_accepted(claim, lines):
                agree(_is_true(claim), True, f"the accepted claim {claim}")
                accepted = True
    return accepted


def _is_true(claim: dict[str, Any]) -> bool:
    def moves(key: str) -> set[Move]:
        return {Move.of(*move) for move in claim[key]}

    if len({move.cell for move in moves("position")}) < len(claim["position"]):
        return claim["kind"] in ("clash", "repair")  # the model has no such position to judge by
    position = Position(board_from_fields(claim), moves("position"))
    if claim["kind"] == "clash":
        pairs = sorted(map(move_lists, _clashes(position)))
        listed = {frozenset(map(tuple, pair)) for pair in claim.get("pairs", pairs)}
        return bool(pairs) and listed == {frozenset(map(tuple, pair)) for pair in pairs}
    if claim["kind"] == "suspects":
        return moves("replacements") == set(_replacements(position))
    if claim["kind"] == "repair":
        smaller = claim.get("smallest") and _has_repair(position, len(claim["repair"]) - 1)
        return _is_repair(position, moves("repair")) and not smaller
    lists = zip(map(moves, ("safe", "forced", "fatal")), _sorted_moves(position), strict=True)
    return all(a == set(b) if claim.get("complete") else a <= set(b) for a, b in lists)


def _sorted_moves(position: Position) -> tuple[tuple[Move, ...], ...]:
    """The safe, the forced and the fatal."""
    legal, found = list(position.legal_moves()), [each.moves for each in solutions(position)]
    safe = [move for move in legal if any(move in solution for solution in found)]
    forced = [move for move in safe if all(move in solution for solution in found)]
    return tuple(safe), tuple(forced), tuple(move for move in legal if move not in safe)


def _clashes(position: Position) -> list[tuple[Move, Move]]:
    return [pair for pair in combinations(position, 2) if conflict(position.board, *pair)]


def _is_repair(position: Position, clues: set[Move]) -> bool:
    rest = Position(position.board, position.moves - clues)
    return clues <= position.moves and is_extendable(rest)


def _has_repair(position: Position, size: int) -> bool:
    return size >= 0 and any(_is_repair(position, {*c}) for c in combinations(position, size))


def _replacements(position: Position) -> list[Move]:
    board = position.board
    trials = ((clue, Move(clue.cell, label)) for clue in position for label in board.labels)
    return [
        move
        for clue, move in trials
        if is_extendable(Position(board, position.moves - {clue} | {move}))
    ]
