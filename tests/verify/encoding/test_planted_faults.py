"""Break one side, and the fuzzer must notice."""

import z3
from attrs import evolve

from sudoku_models import Complement, Move
from sudoku_verify.encoding.finite import expressions, strategies
from sudoku_verify.encoding.finite.rules import BoardTerms
from sudoku_verify.fuzz.fuzz import run_property
from sudoku_verify.fuzz.properties.expressions import z3_expressions_match_the_interpreter
from sudoku_verify.fuzz.properties.rules import (
    z3_conflicts_match_the_model_on_huge_boards,
    z3_legal_moves_match_the_model,
    z3_legality_matches_the_model,
)
from sudoku_verify.fuzz.properties.strategies import (
    z3_follows_whole_games,
    z3_invariant_matches_the_model,
    z3_replies_match_the_model,
)


def catches(tested):
    failure = run_property(tested, examples=300, shrink=False).failure
    return failure is not None and failure.startswith("Disagreement")


def test_fuzzer_catches_boxes_turned(monkeypatch):
    share_box = BoardTerms.share_box
    monkeypatch.setattr(
        BoardTerms,
        "share_box",
        lambda board, a, b: share_box(evolve(board, n=board.k, k=board.n), a, b),
    )
    assert catches(z3_legal_moves_match_the_model)
    assert catches(z3_conflicts_match_the_model_on_huge_boards)


def test_fuzzer_catches_the_box_rule_dropped(monkeypatch):
    monkeypatch.setattr(BoardTerms, "share_box", lambda *_: z3.BoolVal(False))
    assert catches(z3_legal_moves_match_the_model)
    assert catches(z3_legality_matches_the_model)


def test_fuzzer_catches_the_diagonals_dropped(monkeypatch):
    monkeypatch.setattr(BoardTerms, "share_diagonal", lambda *_: z3.BoolVal(False))
    assert catches(z3_legal_moves_match_the_model)


def test_fuzzer_catches_an_encoding_that_forbids_too_much(monkeypatch):
    monkeypatch.setattr(BoardTerms, "share_box", lambda *_: z3.BoolVal(True))
    assert catches(z3_legal_moves_match_the_model)


def test_fuzzer_catches_a_complement_off_by_one_in_the_encoding(monkeypatch):
    complement = strategies._complement

    def off_by_one(board):
        def reply(move):
            return evolve(right[0].reply(move), label=board.side - move.label)

        right = complement(board)
        return [evolve(case, reply=reply) for case in right]

    monkeypatch.setattr(strategies, "_complement", off_by_one)
    assert catches(z3_replies_match_the_model)
    assert catches(z3_follows_whole_games)


def test_fuzzer_catches_a_complement_off_by_one_in_the_model(monkeypatch):
    reply = Complement.reply

    def off_by_one(self, board, move):
        return Move(reply(self, board, move).cell, board.side - move.label)

    monkeypatch.setattr(Complement, "reply", off_by_one)
    assert catches(z3_replies_match_the_model)


def test_fuzzer_catches_an_invariant_that_says_nothing(monkeypatch):
    monkeypatch.setattr(strategies, "is_mirrored", lambda *_: z3.BoolVal(True))
    assert catches(z3_invariant_matches_the_model)


def test_fuzzer_catches_z3s_own_division(monkeypatch):
    def as_in_smtlib(a, b, is_quotient):
        return a / b if is_quotient else a % b

    monkeypatch.setattr(expressions, "_divide", as_in_smtlib)
    assert catches(z3_expressions_match_the_interpreter)
