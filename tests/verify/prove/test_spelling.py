"""A verdict depends on the strategy: not on how it is spelt, and not on the clock."""

import itertools

import pytest

from sudoku_check import check_file
from sudoku_verify import Board, FormulaStrategy, Move, Position, parse_strategy, prove, to_text
from sudoku_verify.runtime import deadline

BESIDE = "{0} + 1 if {0} % 2 else {0} - 1"
SWAP = "(3 - {0} if {0} <= 2 else {0})"
CYCLE = "({0} % 3 + 1 if {0} <= 3 else {0})"
"""It is no involution, so a mirror that uses it loses."""


def rules(*each, role="second"):
    tables = "".join(
        f'[[rule]]\nchoose = {list(choose)}\nwhen = "{when}"\nplay = {list(play)}\n'
        for choose, when, play in each
    )
    return parse_strategy(f'role = "{role}"\n{tables}')


def beside(label=BESIDE):
    return "r", BESIDE.format("c"), label.format("x")


SPELLINGS = {
    "plain": lambda play: rules(("", "1", play)),
    "in cases": lambda play: rules(
        ("", "c % 2", ("r", "c + 1", play[2])), ("", "x != 0", ("r", "c - 1", play[2]))
    ),
    "chosen": lambda play: rules(("y", f"y == ({play[2]})", (*play[:2], "y"))),
}


@pytest.mark.parametrize("spelt", SPELLINGS.values(), ids=SPELLINGS)
def test_rules_that_see_only_the_last_move_get_what_a_reply_gets(spelt):
    strategy = spelt(beside())
    assert prove(strategy, Board(2, 4)).evidence == "certified"
    assert prove(strategy, all_sizes=True, assume="k % 2 == 0").verdict == "proved"
    broken = prove(spelt(beside("{0}")), Board(2, 4))
    assert (broken.verdict, len(broken.game), broken.reply_rule > 0) == ("refuted", 1, True)


def test_the_pairing_of_a_rule_file_is_written_for_a_large_board(tmp_path):
    result = prove(SPELLINGS["plain"](beside()), Board(10), certificate=tmp_path / "pairs.jsonl")
    assert (result.evidence, result.methods, result.assumes) == ("certified", ("pairing",), ())
    assert max(map(len, result.notes)) < 100
    assert [outcome.valid for outcome in check_file(tmp_path / "pairs.jsonl")] == [True]


def test_an_opening_rule_is_played_even_if_the_start_holds_its_move():
    opening, reply = ("", "x == 0", ("2",) * 3), ("", "1", ("4 - r", "4 - c", "4 - x"))
    strategy = rules(opening, reply, role="first")
    assert prove(strategy, Board(1, 3)).evidence == "certified"
    assert prove(strategy, Position(Board(1, 3), [Move.of(2, 2, 2)])).game == ()


def guarded(label):
    return rules(("", "at(N+1-r, N+1-c) == 0", ("N+1-r", "N+1-c", label.format("x"))))


def with_a_chosen_label(label):
    when = f"legal(N+1-r, N+1-c, y) and y == {label.format('x')}"
    return rules(("y", when, ("N+1-r", "N+1-c", "y")))


def restoring(label):
    row, column = "N + 1 - i", "(j + N // 2 - 1) % N + 1"
    when = f"at(i, j) and not at({row}, {column})"
    return rules(("ij", when, (row, column, label.format("at(i, j)"))))


@pytest.mark.parametrize("mirror", [guarded, with_a_chosen_label, restoring])
def test_the_invariant_of_a_mirror_that_sees_the_board_is_found(alone, mirror):
    [proof] = alone("induction", mirror(SWAP), Board(2, 3)).proofs
    assert len(proof.invariant) == 1
    assert not alone("induction", mirror(CYCLE), Board(2)).proofs
    assert prove(mirror(CYCLE), Board(2, 4)).verdict == "refuted"


@pytest.mark.parametrize(
    ("strategy", "board"),
    [(guarded(SWAP), Board(2, 3)), (restoring(CYCLE), Board(2, 4)), ("complement", Board(200))],
)
def test_a_clock_that_races_changes_nothing(monkeypatch, strategy, board):
    usual, hours = prove(strategy, board), itertools.count(0, 3600)
    monkeypatch.setattr(deadline, "monotonic", lambda: next(hours))
    hurried = prove(strategy, board)
    fields = ("verdict", "evidence", "methods", "invariant", "game")
    assert [getattr(hurried, each) for each in fields] == [getattr(usual, each) for each in fields]
    assert usual.verdict != "unknown"


NEGATION = FormulaStrategy(
    opening=[[1, 1, 1]],
    row="(-((r-1) // n) % k) * n + -(r-1) % n + 1",
    col="(-((c-1) // k) % n) * k + -(c-1) % k + 1",
    label="-(x-1) % N + 1",
)


def test_no_failed_attempt_stands_under_a_proof():
    result = prove(NEGATION, Board(3))
    assert result.evidence == "certified"
    assert all(each.status == "proved" for each in result.obligations)


@pytest.mark.parametrize(("assume", "is_safe"), [("k % 2 == 0", True), ("k > 1", False)])
def test_a_reply_may_work_out_its_band_for_all_sizes(only, assume, is_safe):
    only("a reply's induction")
    strategy = FormulaStrategy(
        row="(k - 1 - (r-1) // n) * n + (r-1) % n + 1", col="c", label=BESIDE.format("x")
    )
    result = prove(strategy, all_sizes=True, assume=assume)
    assert (result.ok, result.obligations[2].name) == (is_safe, "order")


def test_no_obligation_has_failed_without_a_witness(only):
    only("a reply's induction")
    result = prove("mirror", all_sizes=True)
    assert (result.verdict, result.state) == ("unknown", None)
    assert result.obligations[-1].status == "unknown"
    assert "time ran out" not in to_text(result)


def test_a_reply_that_has_no_formula_for_all_sizes_is_unknown(only):
    only("a reply's induction")
    strategy = FormulaStrategy(row="max(j for j in rows) + 1 - r", col="N + 1 - c", label="x")
    assert prove(strategy, all_sizes=True, assume="N % 2 == 0").verdict == "unknown"
