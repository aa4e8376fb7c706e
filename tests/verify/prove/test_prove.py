from types import SimpleNamespace

import pytest
import z3
from attrs import evolve

from sudoku_models import (
    BadInput,
    Board,
    Complement,
    Conjugate,
    Loss,
    Mirror,
    Move,
    Symmetry,
    play_against,
)
from sudoku_models.formula_strategy import FormulaStrategy
from sudoku_verify import to_text
from sudoku_verify.commands.prove.prove import prove
from sudoku_verify.encoding.finite.rules import BoardTerms
from sudoku_verify.prover.symbolic.reply_induction import ReplyInduction
from sudoku_verify.render.report import report_of
from sudoku_verify.runtime.errors import Disagreement

STEPS = ["on-board", "empty", "legal", "invariant"]
PINWHEEL = Board.jigsaw([[1, 1, 1, 2], [3, 1, 2, 2], [3, 3, 4, 2], [3, 4, 4, 4]])
LOPSIDED = Board.jigsaw([[1, 1, 1, 2], [3, 1, 2, 2], [3, 3, 3, 2], [4, 4, 4, 4]])
# On 2x2 it ends the game at once after half of the moves, and pairs off the other half.
NO_INVOLUTION = FormulaStrategy(row="3 - r if (r + c + x) % 2 else r", col="3 - c", label="3 - x")


def half_turn(label, **keys):
    return FormulaStrategy(row="N + 1 - r", col="N + 1 - c", label=label, **keys)


def names(result):
    return [outcome.name for outcome in result.obligations]


@pytest.mark.parametrize(
    ("board", "strategy", "player", "evidence"),
    [
        (Board(3), "complement", "first", "certified"),
        (Board(2, 3), "mirror", "second", "certified"),
        (Board(1, 5), "complement", "first", "certified"),
        (Board(2, diagonals=True), "complement", "second", "certified"),
        (PINWHEEL, "complement", "second", "certified"),
        (Board(2, dimensions=3), "mirror", "second", "certified"),
        (Board(2, dimensions=4), "mirror", "second", "solver"),
        (Board(5, 25), "complement", "first", "solver"),
        (Board(1001), "complement", "first", "solver"),
    ],
    ids=str,
)
def test_the_strategy_that_suits_the_board_is_safe(board, strategy, player, evidence):
    result = prove(board=board)
    assert (result.verdict, result.evidence) == ("proved", evidence)
    assert (result.strategy, result.player) == (strategy, player)
    assert names(result)[-5:] == ["base", *STEPS]
    assert {outcome.status for outcome in result.obligations} == {"proved"}


def test_on_one_cell_no_move_follows_the_opening():
    result = prove("complement", Board(1))
    assert result.verdict == "proved"
    assert result.obligations[-1].statement == "no move follows the opening"


@pytest.mark.parametrize(
    ("strategy", "board", "length", "reason"),
    [
        (Mirror(), Board(3), 1, "illegal"),
        (Mirror(), Board(1001), 1, "illegal"),
        (Mirror(), Board(2, diagonals=True), 1, "diagonal"),
        (Mirror(), Board(3, dimensions=3), 1, "illegal"),
        (Complement(), LOPSIDED, 3, "region"),
        (half_turn("x % N + 1"), Board(1000), 3, "illegal"),
        (half_turn("x + 1"), Board(2), 1, "off the"),
        (half_turn("x + 0 // (r - 777)"), Board(100), 1, "divides by zero"),
        (half_turn("x", opening=[[0, 1, 1]]), Board(2), 0, "off the"),
        (half_turn("x", opening=[["1 // 0", 1, 1]]), Board(2), 0, "divides by zero"),
        (FormulaStrategy(row="c", col="r", label="x"), Board(2, 3), 1, "illegal"),
    ],
)
def test_an_unsafe_strategy_gets_a_shortest_real_game(strategy, board, length, reason):
    result = prove(strategy, board)
    assert (result.verdict, result.evidence, len(result.game)) == ("refuted", "replayed", length)
    assert reason in result.reason
    loss = play_against(strategy, board, result.game[::-2][::-1])
    assert isinstance(loss, Loss)
    assert (loss.game, loss.reply) == (result.game, result.reply)
    assert all(len(figure.squares) <= 9 for figure in report_of(result).figures())


def test_a_fault_that_no_game_reaches_is_no_refutation():
    strategy = half_turn("N + 1 - x + 0 // (r != 5 or c != 5)", opening=[[5, 5, 5]])
    assert prove(strategy, Board(3)).verdict == "proved"


def test_python_code_that_is_no_pairing_gets_no_certificate(tmp_path):
    code = SimpleNamespace(name="code", opening=NO_INVOLUTION.opening, reply=NO_INVOLUTION.reply)
    result = prove(code, Board(1, 2), certificate=tmp_path / "proof.jsonl")
    assert "none was written" in result.notes[-1]
    assert not list(tmp_path.iterdir())


def test_a_nonlinear_formula_is_decided_on_a_small_board():
    inverse = prove(half_turn("x ** 15 % 17"), Board(4))
    assert {outcome.status for outcome in inverse.obligations} == {"proved"}
    assert prove(half_turn("x ** 3 % 17"), Board(4)).verdict == "refuted"


def test_any_python_strategy_is_tabulated_and_the_result_says_what_that_assumes():
    disguise = Symmetry([(2, 1, 3, 4), (3, 4, 2, 1)], (2, 3, 4, 1))
    result = prove(Conjugate(Complement(), disguise), Board(2))
    assert result.verdict == "proved"
    assert "depends on nothing but" in result.assumes[-1]


def test_a_subclass_is_judged_by_its_own_replies():
    class Sloppy(Mirror):
        def reply(self, board, move):
            return Move.of(1, 1, 1) if move == Move.of(2, 3, 4) else super().reply(board, move)

    assert prove(Sloppy(), Board(2)).verdict == "refuted"


def test_a_strategy_that_python_takes_for_false_is_still_the_one_judged():
    class Memo(dict):
        name = "corner"

        def opening(self, board):
            return None

        def reply(self, board, move):
            return self.setdefault(move, Move.of(1, 1, 1))

    result = prove(Memo(), Board(2))
    assert (result.strategy, result.verdict) == ("corner", "refuted")


def python_strategy(**changes):
    sound = {"name": "idea", "opening": Complement().opening, "reply": Complement().reply}
    return SimpleNamespace(**sound | changes)


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (python_strategy(opening=lambda _: Move.of(2.5, 2.5, 2.5)), "opening must be a Move"),
        (python_strategy(reply=lambda *_: None), "r1c1=1 must be a Move"),
        (python_strategy(reply=lambda *_: (1, 1, 1)), "r1c1=1 must be a Move"),
        (python_strategy(reply=lambda *_: Move([1, 1], 1)), "r1c1=1 must be a Move"),
        (python_strategy(reply=lambda _, move: {}[move.label]), "r1c1=1 raises KeyError"),
        (SimpleNamespace(reply=Complement().reply), "name, opening and reply"),
    ],
)
def test_a_python_strategy_that_gives_no_move_gets_no_verdict(strategy, message):
    with pytest.raises(BadInput, match=message):
        prove(strategy, Board(1, 3))


def test_a_strategy_may_not_pass():
    loss = play_against(python_strategy(reply=lambda *_: None), Board(2), [Move.of(1, 1, 1)])
    assert loss == Loss((Move.of(1, 1, 1),), None, "the strategy gives no reply")


def test_a_family_with_no_member_on_one_cell_does_not_claim_that_no_move_exists():
    said = {each.name: each.statement for each in prove("disguised-mirror", Board(1)).obligations}
    assert said["no-move (it has no opening)"] == "no such strategy has a first reply"


def test_a_safe_strategy_that_is_no_involution_is_settled_by_two_rounds():
    result = prove(NO_INVOLUTION, Board(1, 2))
    assert (result.verdict, result.evidence) == ("proved", "solver")
    assert (result.methods, names(result)[-2:]) == (("two rounds",), ["round-1", "round-2"])
    assert "last round" in result.assumes[0]
    assert (result.state, {each.status for each in result.obligations}) == (None, {"proved"})


def test_playing_every_game_settles_it_too(only):
    only("every game")
    assert prove(NO_INVOLUTION, Board(1, 2)).evidence == "exhaustive"


def test_a_broken_induction_alone_is_unknown_and_shows_its_state(only):
    only("a reply's induction")
    result = prove(half_turn("x % N + 1"), Board(2, 3))
    assert (result.verdict, result.evidence, result.game) == ("unknown", None, None)
    assert result.state.position.allows(result.state.move)
    assert result.obligations[-1].status == "failed"
    assert "The induction breaks" in to_text(result)


def test_a_game_that_the_model_does_not_lose_refutes_nothing(monkeypatch):
    monkeypatch.setattr(BoardTerms, "share_box", lambda *_: z3.BoolVal(True))
    with pytest.raises(Disagreement):
        prove("mirror", Board(2))


def test_hypotheses_that_nothing_satisfies_prove_nothing(monkeypatch):
    step = ReplyInduction.step

    def impossible(induction):
        return [evolve(each, hypotheses=[z3.BoolVal(False)]) for each in step(induction)]

    monkeypatch.setattr(ReplyInduction, "step", impossible)
    with pytest.raises(Disagreement, match="hypotheses"):
        prove("mirror", Board(3))
