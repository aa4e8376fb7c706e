"""The verified checker accepts a strategy just where it wins."""

import json
import shutil
from functools import cache
from itertools import product
from random import Random

import pytest
from attrs import evolve
from hypothesis import given, settings, strategies as st

from sudoku_check import Malformed
from sudoku_check.certificate import read_file
from sudoku_models import Board, Game, Move, Position, Role, formulas as f, solutions
from sudoku_models.expressions import Expression
from sudoku_models.formula_strategy import FormulaStrategy
from sudoku_models.games import ROLES
from sudoku_models.referee import begin, side_of
from sudoku_verify import parse_strategy, read_strategy
from sudoku_verify.evidence.certificates import judge
from sudoku_verify.evidence.verifying import verifying
from sudoku_verify.fuzz.rule_generators import rule_strategies
from sudoku_verify.prover.certifying import StrategyProof, certify_strategy
from sudoku_verify.prover.strategy_claims import StrategyClaim, texts_of

pytestmark = pytest.mark.skipif(not shutil.which("lake"), reason="Lean's lake is not installed")

EVERY_GAME = {"method": "every game"}
TWO_ROUNDS = {"method": "two rounds"}
ANY_MOVE = '[[rule]]\nchoose = ["i", "j", "y"]\nwhen = "legal(i, j, y)"\nplay = ["i", "j", "y"]'
TAKES_A_LAST_LABEL = (
    "any(legal(i, d, y) == sum(legal(i, d, z) for z in labels) > 0 for d in cols if d != j)"
)
SYMMETRIC = "all(at(i, j) == at(N+1-i, N+1-j) for i in rows for j in cols)"
SOLVED = [Move.of(i // 4 + 1, i % 4 + 1, int(label)) for i, label in enumerate("1234341221434321")]
is_extendable = cache(solutions.is_extendable)


@pytest.fixture(scope="module", autouse=True)
def one_checker():
    with verifying(True):
        yield


def accepts(claim, method):
    outcome, evidence = judge(
        claim.as_json() if isinstance(claim, StrategyClaim) else claim, [method]
    )
    assert evidence == ("verified" if outcome.valid else None)
    return outcome.valid


def induction(*invariant):
    return {"method": "induction", "invariant": invariant}


def unrolling(rounds):
    return {"method": "unrolling", "rounds": rounds}


def to_the_end(claim):
    other, empty = side_of(claim.strategy, claim.start).other, 16 - len(claim.start.moves)
    return unrolling(claim.game.moves_of(other, empty))


def longest_win(strategy, start, game):
    """By the model alone, the most moves that the strategy makes, or None if it can lose."""
    seen = {}

    def longest(contest):
        key = contest.position, *contest.memory.values()
        if contest.loss:
            return None
        if key not in seen:
            moves = [] if contest.is_decided else contest.position.legal_moves()
            seen[key] = game.moves_of(contest.role, len(contest.game))
            for move in moves:
                if (later := longest(contest.after(move))) is None:
                    return None
                seen[key] = max(seen[key], later)
        return seen[key]

    rules = {"turns": game.turns, "misere": game.misere}
    return longest(begin(strategy, start, None, is_extendable, **rules))


def any_game(side, random):
    turns = [side, side.other, *random.choice([[], [], [side], [side.other]])]
    return Game(random.sample(turns, len(turns)), side not in [*Role] and random.random() < 0.5)


def late_start(random):
    """Some of a solution, and one more move, which may leave it."""
    start = Position(Board(2), random.sample(SOLVED, random.randint(6, 11)))
    return start.play(random.choice([*start.legal_moves()]))


def made_careful(strategy):
    """Few generated strategies win, but many do if they pass over each move that is illegal."""

    def careful(rule):
        is_legal = f.Legal(*(part.root for part in rule.play))
        return evolve(rule, when=Expression.of(f.And((rule.when.root, is_legal))))

    attack = ANY_MOVE.replace('y)"', f'y) and {TAKES_A_LAST_LABEL}"') * (strategy.role == "spoiler")
    last_resort = parse_strategy(f'role = "first"\n{attack}\n{ANY_MOVE}').rules
    return evolve(strategy, rules=(*map(careful, strategy.rules), *last_resort))


@pytest.mark.parametrize("role", ROLES)
def test_generated_rules_are_accepted_just_where_they_win(role):
    outcomes, generated = set(), rule_strategies([role])

    @settings(max_examples=6)
    @given(generated.map(made_careful) | generated, st.randoms(use_true_random=True))
    def compare(strategy, random):
        one_of_each = {}
        for _ in range(12):
            start, game = late_start(random), any_game(strategy.role, random)
            longest = longest_win(strategy, start, game)
            claim, wins = StrategyClaim(strategy, start, game), longest is not None
            assert accepts(claim, EVERY_GAME) == wins
            if longest != 0:
                one_of_each[wins] = claim, longest
        # The circuits take longer.
        for wins, (claim, longest) in one_of_each.items():
            assert accepts(claim, to_the_end(claim)) == wins
            assert wins or not accepts(claim, induction(*texts_of(strategy.invariant)))
            for method in (EVERY_GAME, to_the_end(claim)) if wins and role == "spoiler" else ():
                assert accepts(evolve(claim, within=longest), method)
                assert not accepts(evolve(claim, within=longest - 1), method)
        outcomes.update(one_of_each)

    compare()
    assert outcomes == {True, False}


def test_replies_are_accepted_just_where_they_win():
    outcomes, random = set(), Random(0)
    columns, labels = ["5 - c", "c % 4 + 1"], ["x", "5 - x", [1, 2, 4, 3], "x // (r != 2)"]
    for col, label, opening in product(columns, labels, [[], [[1, 1, 1]]]):
        strategy = FormulaStrategy(row="5 - r", col=col, label=label, opening=opening)
        places = random.sample(range(8), 5)
        start = Position(Board(2), [SOLVED[at] for place in places for at in (place, 15 - place)])
        for game in (Game(), any_game(side_of(strategy, start), random)):
            claim = StrategyClaim(strategy, start, game)
            wins = longest_win(strategy, start, game) is not None
            outcomes.add(wins)
            assert accepts(claim, EVERY_GAME) == accepts(claim, to_the_end(claim)) == wins
            assert accepts(claim, TWO_ROUNDS) == (wins and game.alternates and not game.misere)
    assert outcomes == {True, False}


@pytest.fixture(scope="module")
def samples(root):
    """The first claim of each stored file, and its one line of evidence."""
    paths = (root / "tests" / "samples" / "v1" / "strategy-certificates").glob("*.jsonl")
    return {path.stem: next((claim, *lines) for claim, lines in read_file(path)) for path in paths}


@pytest.mark.parametrize("name", ["induction", "unrolling", "every-game", "two-rounds"])
def test_a_stored_sample_is_verified(samples, name):
    claim, method = samples[name]
    assert method["method"] == name.replace("-", " ")
    assert accepts(claim, method)


@pytest.mark.parametrize(
    ("name", "forgery"),
    [
        ("induction", {"n": 1, "k": 3}),
        ("induction", {"groups": [[[1, 2], [4, 3]]]}),
        ("induction", {"diagonals": True}),
        ("induction", {"position": [[1, 1, 1]]}),
        ("induction", {"position": [[1, 1, 1], [4, 4, 1], [1, 4, 1], [4, 1, 1]]}),
        ("induction", {"turns": ["second", "first"]}),
        ("induction", {"turns": ["first", "first", "second"]}),
        ("induction", {"misere": True}),
        ("induction", {"side": "first"}),
        ("two-rounds", {"groups": [[[1, 1], [2, 3]]]}),
        ("two-rounds", {"position": [[1, 1, 1]]}),
        ("two-rounds", {"turns": ["first", "first", "second"]}),
        ("two-rounds", {"misere": True}),
        ("every-game", {"position": []}),
        ("every-game", {"side": "spoiler"}),
        ("unrolling", {"within": 0}),
        ("unrolling", {"side": "solver", "within": None}),
    ],
)
def test_a_changed_claim_is_rejected(samples, name, forgery):
    claim, method = samples[name]
    forged = {key: value for key, value in (claim | forgery).items() if value is not None}
    assert not accepts(forged, method)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("induction", '"at(i, j)"]', '"5 - at(i, j)"]'),
        ("induction", '"when": "', '"when": "filled < 15 and '),
        ("induction", '"when": "', '"when": "1 // (at(2, 3) != 4) and '),
        ("two-rounds", '"label": [2, 1, 4, 3]', '"label": [2, 3, 4, 1]'),
    ],
)
def test_a_changed_rule_is_rejected(samples, name, old, new):
    claim, method = samples[name]
    assert old in json.dumps(claim)
    assert not accepts(json.loads(json.dumps(claim).replace(old, new)), method)


@pytest.mark.parametrize(
    "method",
    [
        induction("0"),  # it has no step to fail, but it has a base
        induction(),
        induction("filled == 0"),
        induction(SYMMETRIC, "at(1, 1) != 2"),
        induction(SYMMETRIC, "1 // (filled != 4)"),
        unrolling(2),
        TWO_ROUNDS,
        {"method": "trust"},
    ],
)
def test_a_true_claim_needs_its_evidence(samples, method):
    assert not accepts(samples["induction"][0], method)


@pytest.mark.parametrize(
    "strategy",
    [
        {"rule": [{"play": ["r", "c"]}]},
        {"rule": [{"play": ["r", "c", "x"], "unless": "1"}]},
        {"rule": [{"play": ["r", "c", "x"], "remember": {"R": "1"}}]},
        {"rule": [{"play": ["r", "c", "x"], "choose": ["i. Rule 2"]}]},
        {"rule": [{"play": ["r", "c", "x"]}], "memory": {"x": 1}},
        {"rule": [{"play": ["r", "c", "x"]}], "label": "x"},
        {"rule": [{"play": ["r", "c", "x"], "when": "1 or y"}]},
        {"rule": [{"play": ["r", "c", "x"], "when": "True"}], "memory": {"True": 0}},
        {"cell": ["r", "c"], "label": "x + at(1, 1)"},
        {"cell": ["r", "c"], "label": [1, 2, 3, 4, 5]},
    ],
)
def test_a_strategy_that_could_be_misread_is_refused(samples, strategy):
    with pytest.raises(Malformed):
        accepts(samples["induction"][0] | {"strategy": strategy}, EVERY_GAME)


def test_the_words_show_every_part_of_the_rules(root):
    strategy = read_strategy(root / "examples" / "strategies" / "stay-in-my-row.toml")
    claim = StrategyClaim(strategy, Position(Board(2), SOLVED[:1]), Game("spoiler,solver"), 3)
    assert judge(claim.as_json(), [])[0].statement == (
        "playing as spoiler, this strategy wins the Solver-Spoiler game with the turns"
        " spoiler,solver, from r1c1=1 on the 4x4 board with 2x2 boxes, within 3 moves of its own;"
        " Spoiler has won once no solution is left."
        " Memory: R = 0. Rule 1: choose j, y; when legal(R, j, y); play [R, j, y]."
        " Rule 2: choose i, j, y; when legal(i, j, y); play [i, j, y]; remember R = i"
    )


@pytest.mark.parametrize(("limit", "wins"), [(7, False), (8, True)])
def test_an_induction_covers_all_that_a_counter_can_reach(limit, wins):
    rule = f'when = "R < {limit}"\nplay = ["5-r", "5-c", "x"]\nremember.R = "R + 1"'
    strategy = parse_strategy(f'role = "second"\n[memory]\nR = 0\n[[rule]]\n{rule}')
    claim = StrategyClaim(strategy, Position(Board(2)), Game())
    assert accepts(claim, induction(SYMMETRIC, "2 * R == filled")) == wins


@pytest.mark.parametrize(("flaw", "wins"), [("0", True), ("x == 1", False)])
def test_labels_are_renamed_only_where_they_are_alike(root, flaw, wins):
    """The first row is taken as 1 to N, and no flaw may hide behind that."""
    text = (root / "examples" / "strategies" / "row-fill-rules.toml").read_text()
    slip = f'[[rule]]\nwhen = "{flaw} and r == 1 and c == 3"\nplay = [0, 0, 0]\n'
    strategy = parse_strategy(text.replace("[[rule]]", f"{slip}[[rule]]", 1))
    claim = StrategyClaim(strategy, Position(Board(1, 5)), Game("solver,spoiler"))
    assert accepts(claim, induction(*texts_of(strategy.invariant))) == wins


def test_another_method_is_found_where_the_first_fails(tmp_path):
    strategy = parse_strategy(f'role = "solver"\n{ANY_MOVE}')
    proof = StrategyProof(Game("solver,spoiler"), invariant=("0",))
    start, file = Position(Board(2), SOLVED[2:]), tmp_path / "solver.jsonl"
    evidence = certify_strategy(strategy, start, [proof], certificate=file, verified=True)
    assert evidence == "verified"
    assert [list(lines) for _, lines in read_file(file)] == [[EVERY_GAME]]
