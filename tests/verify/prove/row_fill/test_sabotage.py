"""Break the strategy, the rules or a premise, and see the proof or the fuzzer object."""

import pytest
import z3

from sudoku_models.row_fill import Row
from sudoku_verify.encoding.finite import rules
from sudoku_verify.encoding.row_fill import strategy as encoding
from sudoku_verify.encoding.row_fill.position import PositionTerms, differ
from sudoku_verify.encoding.row_fill.strategy import RowTerms
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.evidence.outcomes import Status
from sudoku_verify.fuzz.fuzz import run_property
from sudoku_verify.fuzz.properties.row_fill import row_fill_options_match_the_encoding
from sudoku_verify.prover.row_fill import endgame, pigeonhole, sizes
from sudoku_verify.prover.row_fill.theorem import theorem

TRUE, FALSE = z3.BoolVal(True), z3.BoolVal(False)


def status(name):
    [outcome] = (
        Prover().attempt([each for each in theorem(None) if each.name == name], 6e7).outcomes
    )
    return outcome.status


@pytest.mark.parametrize(
    ("ignored", "broken"),
    [("is_used", "fill-unused"), ("is_dirty", "fill-clean"), ("is_marked", "fill-unmarked")],
)
def test_each_preference_of_the_filling_rule_is_needed(monkeypatch, ignored, broken):
    preferring = encoding._preferring

    def careless(preferred, sort, choice):
        return choice if preferred.__name__ == ignored else preferring(preferred, sort, choice)

    monkeypatch.setattr(encoding, "_preferring", careless)
    assert status(broken) is Status.FAILED


def test_the_second_hole_needs_the_first_label_kept_out(monkeypatch):
    monkeypatch.setattr(RowTerms, "is_marked", lambda *_: FALSE)
    assert status("two-holes") is Status.FAILED


@pytest.mark.parametrize("broken", ["fill-label", "one-open", "two-open", "two-holes"])
def test_the_pigeonhole_step_is_needed(monkeypatch, broken):
    monkeypatch.setattr(pigeonhole.Line, "is_balanced", lambda *_: TRUE)
    assert status(broken) is Status.FAILED


def test_the_ghost_matching_must_be_mended(monkeypatch):
    monkeypatch.setattr(pigeonhole.Matching, "without", lambda matching, *_: matching)
    assert status("column-match-step") is Status.FAILED


def test_four_bands_of_one_row_are_too_few(monkeypatch):
    four = property(lambda room: differ(*map(room.band, room.rows[:4])))
    monkeypatch.setattr(sizes.Room, "has_bands", four)
    assert status("end-cases") is Status.FAILED


@pytest.mark.parametrize("size", [(1, 4), (2, 2), (4, 1)])
def test_the_largest_exceptions_cannot_be_dropped(monkeypatch, size):
    monkeypatch.setattr(sizes, "EXCEPT", set(sizes.EXCEPT) - {size})
    assert status("room") is Status.FAILED


@pytest.mark.parametrize("broken", ["block-label", "fork-wide", "fork-narrow"])
def test_the_endgame_moves_must_mind_the_bands(monkeypatch, broken):
    monkeypatch.setattr(
        endgame, "_outside", lambda row, *others: z3.And([row != o for o in others])
    )
    assert status(broken) is Status.FAILED


def test_a_fork_needs_a_threat_that_outlives_solvers_best_move(monkeypatch):
    monkeypatch.setattr(encoding, "differ", lambda *_: TRUE)
    assert status("fork-holds") is Status.FAILED


def test_filling_must_stop_at_two_open_columns(monkeypatch):
    monkeypatch.setattr(RowTerms, "is_early", TRUE)
    assert status("fill-open") is Status.FAILED


def test_a_position_that_forgets_boxes_is_not_sudoku(monkeypatch):
    def sees(position, move):
        row, column, label = move
        return z3.Or(position.in_row(row, label), position.in_column(column, label))

    monkeypatch.setattr(PositionTerms, "sees", sees)
    assert status("transpose") is Status.FAILED


def test_transposing_must_turn_the_boxes_too(monkeypatch):
    def upright_axes(board):
        n, k = z3.Ints("n k")
        return rules.Axis(n, k, board.arithmetic), rules.Axis(k, n, board.arithmetic)

    monkeypatch.setattr(rules.BoardTerms, "axes", property(upright_axes))
    assert status("transpose") is Status.FAILED


@pytest.mark.parametrize(
    ("rule", "instead"),
    [("fills", Row._attacks), ("blocks", lambda _: iter(())), ("forks", Row._attacks)],
)
def test_the_fuzzer_sees_a_change_to_any_python_rule(monkeypatch, rule, instead):
    monkeypatch.setattr(Row, rule, instead)
    outcome = run_property(row_fill_options_match_the_encoding, shrink=False)
    assert "the options" in outcome.failure


def test_spoiler_must_block_when_he_can(monkeypatch):
    def dawdles(row, move):
        return z3.If(row.is_early, row.fills(move), z3.Or(row.blocks(move), row.forks(move)))

    monkeypatch.setattr(RowTerms, "permits", dawdles)
    assert status("option-kind") is Status.FAILED
