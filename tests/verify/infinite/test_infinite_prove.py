import pytest
import z3

from sudoku_models import BadInput
from sudoku_models.infinite.board import InfiniteBoard
from sudoku_models.infinite.position import InfinitePosition
from sudoku_verify.commands.infinite import constructions, counting
from sudoku_verify.commands.infinite.claims import CLAIMS
from sudoku_verify.commands.infinite.prove import infinite_prove
from sudoku_verify.encoding.infinite import examples, rules
from sudoku_verify.evidence.outcomes import Status


def failed(result):
    return {o.name for o in result.obligations if o.status is Status.FAILED}


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"board": InfiniteBoard(k=2, naturals=True)},
        {"all_sizes": True},
    ],
    ids=str,
)
def test_every_lemma_holds_and_has_satisfiable_hypotheses(options):
    result = infinite_prove(**options)
    assert (result.verdict, result.evidence) == ("proved", "solver")
    assert {outcome.status for outcome in result.obligations} == {Status.PROVED}
    assert {claim.id for claim in result.claims} >= set(list(CLAIMS)[:9])


@pytest.mark.parametrize("shape", [rules.Shape(), rules.Shape(2), rules.Shape("n")], ids=str)
def test_lemmas_that_share_a_name_say_the_same(shape):
    # A run proves each name once. Bound variables are fresh, so compare the free symbols' sorts.
    seen = {}
    for argument in (build(shape) for build in CLAIMS.values()):
        for lemma in argument.lemmas:
            declared = {line for line in lemma.script().splitlines() if line.startswith("(declare")}
            assert seen.setdefault(lemma.name, (lemma.statement, declared)) == (
                lemma.statement,
                declared,
            )


@pytest.mark.parametrize("options", [{}, {"claim": "finite-extends", "all_sizes": True}], ids=str)
def test_cvc5_agrees(options):
    pytest.importorskip("cvc5")
    result = infinite_prove(cross_check=True, **options)
    assert result.ok
    assert all(outcome.cross_checked for outcome in result.obligations)


@pytest.mark.parametrize(
    ("claim", "step"),
    [
        ("solver-countable", "limit stage"),
        ("finite-extends", "limit stage"),
        ("small-extends", "cardinal arithmetic"),
        ("solver-any-cardinal", "cardinal arithmetic"),
        ("solver-vs-infinite-moves", "choose a solution"),
    ],
)
def test_what_stays_on_paper_is_listed(claim, step):
    assert any(step in assumed for assumed in infinite_prove(claim).assumes)


@pytest.mark.parametrize(("n", "assumed"), [(1, False), (4, False), (5, True), (1000, True)])
def test_only_a_large_side_assumes_the_pigeonhole_induction(n, assumed):
    result = infinite_prove("requirement-step", InfiniteBoard(n))
    assert result.ok
    assert any("holes" in step for step in result.assumes) is assumed


@pytest.mark.parametrize(
    ("claim", "options", "verdict"),
    [
        ("asymmetric-block", {}, "proved"),
        ("asymmetric-block", {"board": InfiniteBoard(2)}, "refuted"),
        ("asymmetric-block", {"all_sizes": True}, "refuted"),
        ("asymmetric-spoiler", {"board": InfiniteBoard(k=3)}, "refuted"),
        ("asymmetric-spoiler", {"all_sizes": True}, "refuted"),
        ("asymmetric-spoiler", {}, "unknown"),
    ],
)
def test_a_finite_side_turns_the_asymmetric_claims_round(claim, options, verdict):
    result = infinite_prove(claim, **options)
    assert result.verdict == result.claims[0].verdict == verdict
    assert result.evidence == (None if verdict == "unknown" else "solver")


@pytest.mark.parametrize(
    ("n", "kind", "coordinate"),
    [
        (None, "cell", "label"),
        (None, "row", "stack"),
        (None, "column", "band"),
        (None, "box", "row"),
        (None, "box", "column"),
        (2, "row", "stack"),
        (2, "row", "column"),
        (2, "box", "row"),
    ],
)
def test_a_wrong_witness_is_refuted_by_a_position_that_the_model_confirms(
    monkeypatch, n, kind, coordinate
):
    """This Solver takes 1 for one coordinate without looking."""
    is_witness = rules.is_witness

    def careless(shape, placed, its_kind, move):
        if its_kind != kind:
            return is_witness(shape, placed, its_kind, move)
        careful = {**move, coordinate: z3.Int("careful")}
        return z3.And(is_witness(shape, placed, kind, careful), move[coordinate] == 1)

    monkeypatch.setattr(rules, "is_witness", careless)
    board, shape = InfiniteBoard(n), rules.Shape(n)
    result = infinite_prove("requirement-step", board)
    assert failed(result) == {f"{kind}-step"}
    assert (result.verdict, result.evidence) == ("unknown", None)

    model = next(o.model for o in result.obligations if o.status is Status.FAILED)
    chosen = {**shape.move("move"), **rules.requirement_of(shape.move("requirement"), kind)}
    chosen = {c: model.eval(term, model_completion=True) for c, term in chosen.items()}
    other, search = shape.move("other"), z3.Solver()
    search.add(model.eval(shape.position("position")(other)), rules.conflict(other, chosen))
    assert search.check() == z3.sat
    obstacle = [search.model().eval(term, True).as_long() for term in other.values()]
    move = [chosen[c].as_long() for c in rules.COORDINATES]
    assert not InfinitePosition(board, [obstacle]).allows(move)


def anything(*_):
    return z3.BoolVal(True)


def no_boxes(first, second):
    kinds = ("cell", "row", "column")
    return z3.Or([rules.meets(first, rules.requirement_of(second, kind)) for kind in kinds])


@pytest.mark.parametrize(
    ("claim", "n", "module", "name", "broken", "lemma"),
    [
        ("never-stuck", None, rules, "is_spare", anything, "spare-move"),
        ("finite-extends", None, rules, "allows", anything, "stays-legal"),
        ("small-extends", None, rules, "is_witness", anything, "row-step-any-cardinal"),
        ("asymmetric-spoiler", 2, rules, "is_legal", anything, "row-has-room-any-cardinal"),
        ("requirement-step", 9, rules, "is_legal", anything, "box-has-room"),
        ("solver-vs-infinite-moves", None, rules, "is_legal", anything, "box-step-in-solution"),
        ("integers-naturals", None, rules, "to_natural", z3.Abs, "requirements-correspond"),
        ("asymmetric-block", None, rules, "conflict", no_boxes, "block-shuts-out"),
        ("full-is-not-solved", None, examples, "_doubled", lambda _, x: x, "full-misses-labels"),
        ("full-is-not-solved", 2, examples, "is_sparsely_filled", anything, "sparse-has-a-gap"),
        ("full-is-not-solved", None, counting, "_skipping", lambda x, _: x, "finite-full-unit"),
        ("jigsaw-infinite", None, examples, "wall_label", sum, "wall-is-legal"),
        ("jigsaw-infinite", None, examples, "brick_of", lambda p: p[0], "trap-is-unextendable"),
        ("jigsaw-infinite", None, constructions, "TRAP", [(1, 0, 0), (-1, 0, 0)], "trap-is-legal"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_proof_fails_once_its_rule_is_broken(monkeypatch, claim, n, module, name, broken, lemma):
    monkeypatch.setattr(module, name, broken)
    result = infinite_prove(claim, InfiniteBoard(n))
    assert lemma in failed(result)
    assert result.verdict == result.claims[0].verdict == "unknown"


def test_contradictory_hypotheses_prove_nothing(monkeypatch):
    monkeypatch.setattr(rules, "is_witness", lambda *_: z3.BoolVal(False))
    result = infinite_prove("requirement-step")
    assert result.verdict == "unknown"
    assert Status.VACUOUS in {outcome.status for outcome in result.obligations}


def test_a_timeout_is_neither_a_proof_nor_a_refutation():
    result = infinite_prove("asymmetric-spoiler", InfiniteBoard(2), timeout=0)
    assert result.verdict == result.claims[0].verdict == "unknown"


def test_exported_lemmas_stand_alone(tmp_path):
    result = infinite_prove("solver-any-cardinal", export=tmp_path)
    scripts = sorted(tmp_path.iterdir())
    assert len(scripts) == len(result.obligations)
    for script in scripts:
        assert "(declare-sort Labels" in script.read_text()
        solver = z3.Solver()
        solver.from_file(str(script))
        assert solver.check() == z3.unsat


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (["solver"], {}, "choose from never-stuck"),
        (["jigsaw-infinite", InfiniteBoard(2)], {}, "a board of its own"),
        ([None, InfiniteBoard(2)], {"all_sizes": True}, "give neither"),
    ],
)
def test_a_senseless_request_is_refused(arguments, options, cause):
    with pytest.raises(BadInput, match=cause):
        infinite_prove(*arguments, **options)
