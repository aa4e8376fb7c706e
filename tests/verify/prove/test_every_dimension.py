import pytest
import z3
from hypothesis import settings

from sudoku_models import Mirror
from sudoku_models.expressions import Expression
from sudoku_verify.commands.prove.prove import prove
from sudoku_verify.encoding.finite.any_dimension import AnyDimension
from sudoku_verify.fuzz.properties.any_dimension import z3_any_dimension_matches_the_model
from sudoku_verify.prover.sizes import EveryDimension
from sudoku_verify.prover.symbolic import every_dimension
from sudoku_verify.runtime.errors import Disagreement


@pytest.fixture
def where(alone):
    def induct(orders):
        condition = Expression.parse(orders, ["n"])
        return alone("a reply's induction", Mirror(), EveryDimension(condition))

    return induct


def test_mirror_is_safe_in_every_dimension_if_the_order_is_even(cli):
    record = cli("prove", "higher-dimensions", "--json").record
    assert (record["verdict"], record["evidence"]) == ("proved", "solver")
    assert (record["strategy"], record["player"]) == ("mirror", "second")
    assert (record["assume"], record["dimensions"]) == ("n % 2 == 0", None)
    assert {each["status"] for each in record["obligations"]} == {"proved"}


def test_cvc5_proves_it_too():
    pytest.importorskip("cvc5")
    result = prove("higher-dimensions", all_sizes=True, cross_check=True)
    assert result.verdict == "proved"
    assert all(each.cross_checked for each in result.obligations)


def test_the_proof_fails_if_the_order_may_be_odd(where):
    last = where("n > 1").setback.attempt.outcomes[-1]
    assert (last.name, last.status) == ("apart", "failed")


def test_no_order_at_all_proves_nothing(where):
    with pytest.raises(Disagreement):
        where("n < 0")


@pytest.mark.parametrize("name", ["involution", "keeps-units", "apart"])
def test_the_induction_fails_without_the_lemma(monkeypatch, where, name):
    lemmas = every_dimension._lemmas
    monkeypatch.setattr(
        every_dimension, "_lemmas", lambda board: [x for x in lemmas(board) if x[0] != name]
    )
    known = where("n % 2 == 0")
    assert (known.proofs, known.setback.attempt.has_failed) == ([], True)


def test_the_fuzzer_catches_a_board_without_boxes_or_lines(monkeypatch):
    monkeypatch.setattr(AnyDimension, "share_unit", lambda *_: z3.BoolVal(False))
    once = settings(max_examples=1, deadline=None, report_multiple_bugs=False)
    with pytest.raises(Disagreement, match="conflict"):
        z3_any_dimension_matches_the_model.run(once, 0, lambda _: None)


@pytest.mark.parametrize(
    "option", [("-n", "3"), ("--dimensions", "3"), ("--diagonals",), ("--first", "solver")]
)
def test_the_claim_cannot_be_put_to_another_board(cli, option):
    assert cli("prove", "higher-dimensions", *option).code == 2


def test_no_time_means_no_verdict():
    assert prove("higher-dimensions", timeout=0).verdict == "unknown"
