"""Induction, unrolling and dead rules, each on its own, without the methods that play."""

import pytest
from attrs import evolve
from hypothesis import given, settings, strategies as st

from sudoku_models import Board, Loss, Position, Role, play_against
from sudoku_models.expressions import Expression
from sudoku_models.referee import begin
from sudoku_models.rule_play import holds
from sudoku_verify import prove, testing
from sudoku_verify.encoding.rule_files.label_blind import label_names
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.fuzz.rule_generators import rule_strategies
from sudoku_verify.prover.rules.findings import Question
from sudoku_verify.prover.rules.symbolic import forms
from sudoku_verify.prover.rules.symbolic.candidates import parse
from sudoku_verify.prover.rules.symbolic.dead_rules import dead_rules
from sudoku_verify.prover.rules.symbolic.induction import induct, induct_for
from sudoku_verify.prover.rules.symbolic.unrolling import unroll
from sudoku_verify.prover.sizes import Sizes
from sudoku_verify.reading.strategy_file import parse_strategy, read_strategy

MIRROR = '[[rule]]\nplay = ["N+1-r", "N+1-c", "x"]\n'
THREE_ENTRIES = "at(1, 2) == 3 and at(3, 5) == 6 and at(7, 1) == 2 and x == 5"


@pytest.fixture
def example(root):
    return lambda name: read_strategy(root / "examples" / "strategies" / f"{name}.toml", None)


def second(*rules, keys=""):
    return parse_strategy(f'role = "second"\n{keys}\n' + "".join(rules))


def blunder(when):
    return f'[[rule]]\nwhen = "{when}"\nplay = ["r", "c", "x"]\n'


def hinted(strategy, *formulas):
    return evolve(strategy, invariant=tuple(parse(text, strategy) for text in formulas))


def on(board, strategy, opens=False):
    return Question(strategy, Position(board), opens), Prover()


def where(condition):
    return Sizes(Expression.parse(condition, ["n", "k", "N"]))


def test_the_users_invariant_serves_on_16x16_and_on_all_even_sides(example):
    strategy = example("restore-symmetry")
    for proof in (
        induct(*on(Board(4), strategy)),
        induct_for(where("N % 2 == 0"), strategy, False, Prover()),
    ):
        assert (proof.holds, proof.invariant) == (True, (strategy.invariant[0].text,))
        assert [o.name for o in proof.attempt.outcomes][-3:] == ["base", "legal", "invariant"]


def test_on_all_sizes_it_does_not_and_a_small_board_shows_why(example, monkeypatch):
    monkeypatch.setattr(forms, "SECONDS_FOR_TERMS", 0.3)
    proof = induct_for(where("N > 1"), example("restore-symmetry"), False, Prover())
    assert (proof.holds, proof.broken.position.board) == (False, Board(1, 3))


def test_an_invariant_is_found_and_has_no_needless_part(example):
    proof = induct(*on(Board(4), hinted(example("restore-symmetry"))))
    assert proof.holds
    assert proof.invariant == (
        "all(at(N+1-r, N+1-c) == at(r, c) for r in rows for c in cols if at(r, c))",
    )


def test_the_state_that_breaks_a_step_is_small_and_meets_the_invariant(example):
    strategy = example("restore-symmetry")
    step = induct(*on(Board(1, 5), strategy), may_search=False).broken
    assert len(step.position.moves) <= 1
    assert holds(strategy.invariant[0], step.position, None, {})
    assert step.reply is None or not step.position.play(step.move).allows(step.reply)


@pytest.mark.parametrize("hint", ["0", "filled == 0", "1 // 0"])
def test_a_false_invariant_is_shown_and_proves_nothing(hint):
    safe = induct(*on(Board(2), hinted(second(MIRROR), hint)))
    assert (safe.holds, hint in safe.broken.broken, hint in safe.invariant) == (True, True, False)
    assert not induct(*on(Board(1, 3), hinted(second(MIRROR), hint))).holds


def test_unrolling_finds_a_flaw_that_needs_three_entries_and_a_label():
    strategy = second(blunder(THREE_ENTRIES), MIRROR)
    *_, last = unroll(*on(Board(2, 4), strategy))
    assert (last.safe_rounds, len(last.line)) == (3, 4)
    assert isinstance(play_against(strategy, Board(2, 4), last.line), Loss)


def test_a_rule_is_dead_only_if_no_state_lets_it_apply():
    rules = [blunder(when) for when in ("at(r, c) != x", "filled == 15", "r > N")]
    assert dead_rules(*on(Board(2), second(*rules, MIRROR, blunder("1")))) == {1, 3, 5}


@pytest.mark.parametrize("board", [Board(2), Board(2, 3)], ids=["bits", "terms"])
@pytest.mark.parametrize(
    "rule", [blunder("x == 1 and 1 // 0"), '[[rule]]\nwhen = "x == 1"\nplay = [1, 1, "1 // 0"]\n']
)
def test_a_rule_that_divides_by_zero_is_not_dead(board, rule):
    assert dead_rules(*on(board, second(rule, blunder("r > N"), MIRROR))) == {2}


def test_a_spoiler_who_knows_a_label_is_not_proved_up_to_renaming(example):
    strategy = example("row-fill-rules")
    assert label_names(strategy) == {"x"}
    rule = evolve(strategy.rules[0], choose=(), when=parse("x == 2", strategy))
    rule = evolve(rule, play=tuple(parse(part, strategy) for part in "rcx"))
    assert label_names(evolve(strategy, rules=(rule, *strategy.rules))) is None


def test_the_spoilers_proof_fails_without_his_fork(example):
    strategy = example("row-fill-rules")
    unforked = evolve(strategy, rules=strategy.rules[:2] + strategy.rules[3:])
    proof = induct(*on(Board(2, 3), unforked), may_search=False)
    assert (proof.holds, proof.attempt.has_failed) == (False, True)


@pytest.mark.parametrize(("side", "opens"), [(2, True), (3, False)])
def test_no_spoiler_is_proved_where_solver_wins(example, side, opens):
    assert not induct(*on(Board(1, side), example("row-fill-rules"), opens)).holds


def test_cvc5_confirms_a_proof_with_quantifiers(root):
    pytest.importorskip("cvc5")
    result = prove(root / "examples/strategies/restore-symmetry.toml", Board(4), cross_check=True)
    assert result.verdict == "proved"
    assert all(each.cross_checked for each in result.obligations)


def most_moves(contest, made):
    """The strategy's moves in its longest win, by brute force. None if it can lose."""
    if contest.loss:
        return None
    counts = [made + len(contest.position.moves)] if contest.is_decided else []
    for move in () if contest.is_decided else contest.position.legal_moves():
        counts.append(most_moves(contest.after(move), made - 1))
        if counts[-1] is None:
            return None
    return max(counts, default=0)


@st.composite
def late_starts(draw):
    board, game = draw(testing.games(testing.boards(4, min_side=2, kinds=("boxes", "groups"))))
    return Position(board, game[: max(0, len(game) - draw(st.integers(0, 5)))])


@settings(max_examples=12)
@given(rule_strategies(), late_starts(), st.sampled_from(Role))
def test_the_methods_agree_with_brute_force_whatever_the_invariant(strategy, start, first):
    first = first if isinstance(strategy.role, Role) else None
    question = Question(strategy, start, strategy.role in ("first", first))
    most = most_moves(begin(strategy, start, first), -len(start.moves))
    *_, last = unroll(question, Prover())
    assert (last.is_won, last.line is None) == (most is not None, most is not None)
    if last.line is not None:
        assert isinstance(play_against(strategy, start, last.line, first=first), Loss)
    proof = induct(question, Prover(), may_search=False)
    assert most is not None or not proof.holds
    if strategy.role is Role.SPOILER and most is not None:
        assert last.moves == most <= (proof.moves if proof.holds else most)


def test_a_memory_that_could_grow_without_bound_is_not_listed():
    rule = blunder("r == 0") + 'remember = { M = "M**32" }\n'
    strategy = parse_strategy('role = "spoiler"\nmemory = { M = 2 }\n' + rule + MIRROR)
    assert not induct(*on(Board(2, 3), strategy)).holds
