import pytest
import z3
from hypothesis import settings

from sudoku_models.expressions import Expression
from sudoku_verify.commands.prove.prove import prove
from sudoku_verify.encoding.finite.any_dimension import AnyDimension
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.fuzz.properties.any_dimension import z3_any_dimension_matches_the_model
from sudoku_verify.prover import every_dimension
from sudoku_verify.prover.every_dimension import decide_in_every_dimension
from sudoku_verify.prover.result import ProveResult
from sudoku_verify.runtime.errors import Disagreement

QUESTION = ProveResult(verdict=Verdict.UNKNOWN, strategy="any", player=None)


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


def test_the_proof_fails_if_the_order_may_be_odd():
    result = decide_in_every_dimension(QUESTION, Prover(), Expression.parse("n > 1", ["n"]))
    last = result.obligations[-1]
    assert (result.verdict, last.name, last.status) == ("unknown", "apart", "failed")


def test_no_order_at_all_proves_nothing():
    with pytest.raises(Disagreement):
        decide_in_every_dimension(QUESTION, Prover(), Expression.parse("n < 0", ["n"]))


@pytest.mark.parametrize("name", ["involution", "keeps-units", "apart"])
def test_the_induction_fails_without_the_lemma(monkeypatch, name):
    lemmas = every_dimension._lemmas
    monkeypatch.setattr(
        every_dimension, "_lemmas", lambda board: [x for x in lemmas(board) if x[0] != name]
    )
    result = decide_in_every_dimension(QUESTION, Prover())
    assert (result.verdict, result.obligations[-1].status) == ("unknown", "failed")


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
