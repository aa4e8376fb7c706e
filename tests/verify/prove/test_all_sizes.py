import pytest
import z3
from attrs import evolve

from sudoku_models import Board
from sudoku_models.formula_strategy import FormulaStrategy
from sudoku_verify.commands.prove.prove import prove
from sudoku_verify.encoding.finite import families, link
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.prover import methods, small_boards
from sudoku_verify.prover.catalogue import Family
from sudoku_verify.prover.sizes import Sizes
from sudoku_verify.prover.symbolic.linking import link_obligations
from sudoku_verify.reading.strategy_file import parse_strategy
from sudoku_verify.runtime.errors import Disagreement

INDUCTION = "a reply's induction"
EVEN, ODD = "N % 2 == 0", "N % 2 == 1"


@pytest.fixture
def example(root):
    return lambda name: root / "examples" / "strategies" / f"{name}.toml"


@pytest.mark.parametrize(
    ("strategy", "keywords", "player"),
    [
        ("mirror", {"assume": EVEN}, "second"),
        ("complement", {}, "second if N is even, first if N is odd"),
        ("any-involution", {}, "second if N is even, first if N is odd"),
        ("disguised-mirror", {}, "second if it has no opening, first if it opens"),
        ("mirror", {"assume": "n % 2 == 0", "dimensions": 3}, "second"),
    ],
)
def test_the_theorem_holds_for_all_sizes(strategy, keywords, player):
    result = prove(strategy, all_sizes=True, **keywords)
    assert (result.verdict, result.evidence, result.player) == ("proved", "solver", player)
    assert all(each.status == "proved" for each in result.obligations)
    assert any(each.name.startswith("base") for each in result.obligations)
    assert (result.board, result.except_) == (None, ())


def test_cvc5_proves_each_obligation_too():
    pytest.importorskip("cvc5")
    result = prove("mirror", all_sizes=True, assume=EVEN, cross_check=True)
    assert result.verdict == "proved"
    assert all(each.cross_checked for each in result.obligations)


@pytest.mark.parametrize(
    ("name", "assume"),
    [
        ("left-right", EVEN),
        ("centre-first", ODD),
        ("cube", "n % 2 == 0"),
        ("swap-halves", "n % 2 == 0 and k % 2 == 0"),
    ],
)
def test_a_strategy_file_is_proved_for_all_sizes(example, name, assume):
    assert prove(example(name), all_sizes=True, assume=assume).verdict == "proved"


@pytest.mark.parametrize(
    ("name", "assume", "board"),
    [
        ("complement-as-printed", "n == k and n % 2 == 1", Board(3)),
        ("three-fixed-labels", ODD, Board(1, 3)),
        ("next-label", EVEN, Board(1, 4)),
        ("left-right", None, Board(1)),
    ],
)
def test_a_false_claim_gets_its_smallest_size_and_a_game(example, name, assume, board):
    result = prove(example(name), all_sizes=True, assume=assume)
    assert (result.verdict, result.evidence, result.board) == ("refuted", "replayed", board)
    assert result.game


def test_the_condition_settles_who_plays_first():
    result = prove("complement", all_sizes=True, assume="n % 2 and k % 2", diagonals=True)
    assert (result.verdict, result.player) == ("proved", "first")


def test_mirror_fails_on_odd_boards():
    assert prove("mirror", all_sizes=True, assume=f"{ODD} and n > 1 < k").board == Board(3)


def test_the_smallest_size_is_only_the_smallest_that_meets_the_condition():
    result = prove("mirror", all_sizes=True, assume="N > 4")
    assert result.board == Board(1, 5)
    assert result.notes == ("No smaller size that meets the condition fails.",)


def test_a_flaw_beyond_the_small_boards_is_found(monkeypatch):
    monkeypatch.setattr(small_boards, "SIZES_TRIED", 2)
    late = FormulaStrategy(row="N + 1 - r", col="N + 1 - c", label="x if x < 40 else 0")
    result = prove(late, all_sizes=True, assume="n == 2")
    assert (result.verdict, result.board.side) == ("refuted", 40)


def weakened(encode, change):
    return Family("weakened", lambda board: [change(case) for case in encode(board)], "")


def test_any_involution_fails_without_its_single_fixed_label(alone):
    def forget(case):
        return evolve(
            case,
            axioms=lambda *moves: case.axioms(*moves)[:-1] if case.opening else case.axioms(*moves),
        )

    known = alone(INDUCTION, weakened(families.any_involution, forget), Sizes())
    assert not known.proofs
    assert known.setback.attempt.outcomes[-1].name.endswith("(N is odd)")


def test_disguised_mirror_fails_if_the_mirror_need_not_be_safe(alone):
    def forget(case):
        return evolve(case, axioms=lambda *moves: case.axioms(*moves)[:-1])

    known = alone(INDUCTION, weakened(families.disguised_mirror, forget), Sizes())
    assert (known.proofs, known.setback.attempt.has_failed) == ([], True)


def test_a_family_with_no_member_proves_nothing(alone):
    empty = weakened(
        families.any_involution, lambda case: evolve(case, axioms=lambda *_: [z3.BoolVal(False)])
    )
    with pytest.raises(Disagreement):
        alone(INDUCTION, empty, Sizes())


def test_a_false_link_lemma_is_not_proved():
    def off_by_one(axis, line):
        return axis.block(axis.length + 1 - line) == axis.count - axis.block(line)

    false = evolve(link.LEMMAS[0], claim=off_by_one)
    statuses = [
        each.status for each in Prover().attempt(link_obligations([*link.LEMMAS, false])).outcomes
    ]
    assert statuses == ["proved"] * 5 + ["failed"]


@pytest.mark.parametrize(
    "text",
    [
        'row = "N+1-r"\ncol = "N+1-c"\nlabel = "x if any(q == r for q in rows) else 0"',
        'role = "second"\n[[rule]]\nwhen = "any(q == r for q in rows)"\n'
        'play = ["N+1-r", "N+1-c", "x"]',
    ],
    ids=["reply", "rule"],
)
def test_a_lost_game_on_a_board_too_large_to_replay_is_unknown(text, monkeypatch):
    monkeypatch.setattr(methods, "METHODS", (methods.SMALL_BOARDS, methods.METHODS[-1]))
    result = prove(parse_strategy(text), all_sizes=True, assume="n == 1 and k == 2001")
    assert result.verdict == "unknown" and "too large to replay" in " ".join(result.notes)
