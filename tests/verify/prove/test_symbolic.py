"""Induction, unrolling and dead rules, each on its own, without the methods that play."""

from pkgutil import resolve_name

import pytest
from attrs import evolve

from sudoku_models import Board, Loss, play_against
from sudoku_models.formula_strategy import condition_of
from sudoku_models.rule_play import holds
from sudoku_verify import prove
from sudoku_verify.encoding.rule_files.label_blind import label_names
from sudoku_verify.prover import methods
from sudoku_verify.prover.sizes import Sizes
from sudoku_verify.prover.symbolic.guesses import parse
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


def test_every_plan_names_a_method_that_exists():
    for plan in (*methods.METHODS, methods.THE_HINT, methods.DEAD_RULES):
        assert callable(resolve_name(f"sudoku_verify.prover.{plan.source}"))


def test_the_users_invariant_serves_on_16x16_and_on_all_even_sides(example, alone):
    strategy = example("restore-symmetry")
    for where in (Board(4), Sizes(condition_of("N % 2 == 0"))):
        [proof] = alone("induction", strategy, where).proofs
        assert proof.invariant == (strategy.invariant[0].text,)
        assert [o.name for o in proof.attempt.outcomes][-3:] == ["base", "legal", "invariant"]


def test_on_all_sizes_it_does_not_and_a_small_board_shows_why(example, alone):
    known = alone("the hint", example("restore-symmetry"), Sizes(condition_of("N > 1")))
    assert (known.proofs, known.broken_hint.state.position.board) == ([], Board(1, 3))


def test_an_invariant_is_found_and_has_no_needless_part(example, alone):
    [proof] = alone("induction", hinted(example("restore-symmetry")), Board(4)).proofs
    assert len(proof.invariant) == 1 and "at(N+1-r, N+1-c) == at(r, c)" in proof.invariant[0]


def test_the_state_that_breaks_a_step_is_small_and_meets_the_invariant(example, alone):
    strategy = example("restore-symmetry")
    step = alone("the hint", strategy, Board(1, 5)).broken_hint.state
    assert len(step.position.moves) <= 1
    assert holds(strategy.invariant[0], step.position, None, {})
    assert step.reply is None or not step.position.play(step.move).allows(step.reply)


@pytest.mark.parametrize("hint", ["0", "filled == 0", "1 // 0"])
def test_a_false_invariant_is_shown_and_proves_nothing(alone, hint):
    safe = alone("induction", hinted(second(MIRROR), hint), Board(2))
    assert hint in safe.broken_hint.state.broken
    assert hint not in safe.proofs[0].invariant
    assert not alone("induction", hinted(second(MIRROR), hint), Board(1, 3)).proofs


def test_unrolling_finds_a_flaw_that_needs_three_entries_and_a_label(alone):
    strategy = second(blunder(THREE_ENTRIES), MIRROR)
    known = alone("unrolling", strategy, Board(2, 4))
    line = known.refutation.loss.game[::2]
    assert (known.safe_rounds, len(line), known.refutation.is_shortest) == (3, 4, True)
    assert isinstance(play_against(strategy, Board(2, 4), line), Loss)


def test_a_rule_is_dead_only_if_no_state_lets_it_apply(alone):
    rules = [blunder(when) for when in ("at(r, c) != x", "filled == 15", "r > N")]
    strategy = second(*rules, MIRROR, blunder("1"))
    assert alone("dead rules", strategy, Board(2)).dead_rules == {1, 3, 5}


@pytest.mark.parametrize("board", [Board(2), Board(2, 3)], ids=["bits", "terms"])
@pytest.mark.parametrize(
    "rule", [blunder("x == 1 and 1 // 0"), '[[rule]]\nwhen = "x == 1"\nplay = [1, 1, "1 // 0"]\n']
)
def test_a_rule_that_divides_by_zero_is_not_dead(alone, board, rule):
    assert alone("dead rules", second(rule, blunder("r > N"), MIRROR), board).dead_rules == {2}


def test_a_spoiler_who_knows_a_label_is_not_proved_up_to_renaming(example):
    strategy = example("row-fill-rules")
    assert label_names(strategy) == {"x"}
    rule = evolve(strategy.rules[0], choose=(), when=parse("x == 2", strategy))
    rule = evolve(rule, play=tuple(parse(part, strategy) for part in "rcx"))
    assert label_names(evolve(strategy, rules=(rule, *strategy.rules))) is None


def test_the_spoilers_proof_fails_without_his_fork(example, alone):
    strategy = example("row-fill-rules")
    unforked = evolve(strategy, rules=strategy.rules[:2] + strategy.rules[3:])
    known = alone("the hint", unforked, Board(2, 3), "solver,spoiler")
    assert (known.proofs, known.broken_hint.attempt.has_failed) == ([], True)


@pytest.mark.parametrize(("side", "turns"), [(2, "spoiler,solver"), (3, "solver,spoiler")])
def test_no_spoiler_is_proved_where_solver_wins(example, alone, side, turns):
    assert not alone("induction", example("row-fill-rules"), Board(1, side), turns).proofs


def test_cvc5_confirms_a_proof_with_quantifiers(root):
    pytest.importorskip("cvc5")
    result = prove(root / "examples/strategies/restore-symmetry.toml", Board(4), cross_check=True)
    assert result.verdict == "proved"
    assert all(each.cross_checked for each in result.obligations)


def test_a_memory_that_could_grow_without_bound_is_not_listed(alone):
    rule = blunder("r == 0") + 'remember = { M = "M**32" }\n'
    strategy = parse_strategy('role = "spoiler"\nmemory = { M = 2 }\n' + rule + MIRROR)
    assert not alone("induction", strategy, Board(2, 3), "solver,spoiler").proofs
