import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from sudoku_check import check_file
from sudoku_models import Board, Move, Position
from sudoku_models.move import all_moves
from sudoku_verify.commands.game.game import game
from sudoku_verify.commands.trap.trap import trap
from sudoku_verify.reading.positions import read_position
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.search.games import search

TWO_TO_ONE = "solver,solver,spoiler"


def claims_in(path):
    outcomes = list(check_file(path))
    assert all(outcome.valid for outcome in outcomes)
    return [outcome.claim for outcome in outcomes]


@pytest.mark.parametrize(
    ("board", "rules", "winner"),
    [
        (Board(1, 3), {"misere": True}, "second"),
        (Board(2), {"misere": True}, "first"),
        (Board(2), {"turns": ["first", "second", "second"]}, "second"),
    ],
)
def test_the_winner_is_certified_under_the_rules_asked_for(board, rules, winner, tmp_path):
    result = game(board, **rules, certificate=tmp_path / "c.jsonl")
    assert (result.verdict, result.evidence, result.nimber) == (f"{winner}-wins", "certified", None)
    [claim] = claims_in(tmp_path / "c.jsonl")
    assert claim.items() >= (rules | {"winner": winner}).items()


@pytest.mark.parametrize(
    ("board", "turns", "moves"),
    [
        (Board(1, 3), TWO_TO_ONE, 1),
        (Board(2), TWO_TO_ONE, 2),
        (Board(2), "spoiler,solver,solver,solver", None),
    ],
)
def test_both_bounds_are_certified_under_other_turns(board, turns, moves, tmp_path):
    result = trap(board, turns=turns, shortest=True, certificate=tmp_path / "c.jsonl")
    assert (result.moves, result.evidence, result.optimal) == (moves, "certified", bool(moves))
    bounds = [(claim["winner"], claim.get("within")) for claim in claims_in(tmp_path / "c.jsonl")]
    assert bounds == ([("spoiler", moves), ("solver", moves - 1)] if moves else [("solver", None)])


@pytest.mark.parametrize(
    ("clues", "winner"), [("111 122 213 332", "second"), ("111 122 213 332 133", "first")]
)
def test_a_winner_with_no_mirror_is_certified(clues, winner, tmp_path):
    start = Position(Board(2), [Move.of(*map(int, clue)) for clue in clues.split()])
    result = game(start, certificate=tmp_path / "c.jsonl")
    assert (result.verdict, result.evidence, result.mirror) == (f"{winner}-wins", "certified", None)
    assert claims_in(tmp_path / "c.jsonl")[0]["winner"] == winner


def test_a_mirror_serves_whoever_moves_second_but_never_misere_play():
    assert game(Board(4), turns="second,first").verdict == "first-wins"
    result = game(Board(4), misere=True)
    assert (result.verdict, result.mirror) == ("unknown", None)


def test_alternate_turns_are_the_usual_game_however_they_are_spelt():
    result = trap(Board(2, 3), turns="spoiler,solver,spoiler,solver")
    assert (result.first, result.moves, result.win[0]["kind"]) == ("spoiler", 4, "spoiler-wins")


def test_a_search_that_forgets_the_ending_is_caught_by_the_checker(monkeypatch, tmp_path):
    kernel = search.Minimax
    monkeypatch.setattr(search, "Minimax", lambda a, b, _, *rest: kernel(a, b, False, *rest))
    with pytest.raises(Disagreement):
        game(Board(1, 3), misere=True, certificate=tmp_path / "c.jsonl")


def test_depth_keeps_a_certified_bound_and_the_export_has_the_turns(tmp_path):
    result = trap(Board(2), turns=TWO_TO_ONE, depth=1, export=tmp_path)
    assert (result.verdict, result.at_least) == ("unknown", 2)
    assert (tmp_path / "spoiler-wins-within-1.smt2").read_text().count("forall") >= 2


def test_a_checkpoint_spares_the_search_and_belongs_to_its_turns(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(search, "_POSITIONS_WORTH_KEEPING", 100)
    line = ("trap", "-n", 2, "--checkpoint", path := tmp_path / "kept", "--json")
    assert cli(*line, "--turns", TWO_TO_ONE).record["moves"] == 2
    with closing(sqlite3.connect(path)) as file:
        assert file.execute("SELECT count(*) FROM batches").fetchone() == (1,)
    assert "with the turns solver,solver,spoiler" in cli(*line).out + cli(*line).err


def test_the_stored_checkpoint_has_the_answer(root, tmp_path):
    path = shutil.copy(root / "tests/samples/v1/checkpoints/trap-turns.sqlite", tmp_path)
    start, lines = Position(Board(2)), []
    rules = trap(start, turns=TWO_TO_ONE, checkpoint=path).game
    asked = {"trap": {"n": 2, "k": 2}, "start": [], "first": "solver"} | rules.changes()
    with closing(search.Checkpoint(path, asked, "")) as kept:
        resumed = search.GameSearch(start, rules, 2, checkpoint=kept, progress=lines.append)
        assert (resumed.winner(0), lines) == ("spoiler", [])


@pytest.mark.parametrize(
    ("line", "words", "fields"),
    [
        ("game --misere", "in the misère Sudoku game", {"misere": True}),
        ("game --turns first,second,second", "the turns first,second,second", {"misere": False}),
        (f"trap --turns {TWO_TO_ONE}", TWO_TO_ONE, {"turns": TWO_TO_ONE.split(",")}),
    ],
)
def test_a_result_states_its_rules(cli, line, words, fields):
    line = [*line.split(), "-n", 1, "-k", 3]
    assert words in " ".join(cli(*line).out.split())
    assert cli(*line, "--json").record.items() >= fields.items()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("game --turns first,third", "unknown side"),
        ("game --turns solver,spoiler", "first and second"),
        ("game --misere --shortest", "--shortest"),
        ("trap --turns solver,solver", "no turn"),
        ("trap --turns solver,spoiler --first solver", "leave --first out"),
        ("trap --misere", "for the Sudoku game"),
        ("play row-fill --misere", "for the Sudoku game"),
        ("play mirror --turns solver,spoiler", "first and second"),
        ("play --game sudoku --as spoiler", "does not play"),
    ],
)
def test_rules_that_make_no_sense_exit_2(cli, line, cause):
    run = cli(*line.split(), "-n", 2)
    assert run.code == 2
    assert cause in " ".join(run.err.split())


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("-n 1 -k 3 --misere", "I have no legal move, so you lose."),
        ("-n 2 --turns first,second,second", "You have no legal move, so you lose."),
        ("-n 2 --misere --as second", "I have no legal move, so you lose."),
        (f"-n 2 --turns {TWO_TO_ONE}", "Spoiler wins"),
        ("-n 2 --turns spoiler,solver,solver,solver --as spoiler", "Solver wins"),
    ],
)
def test_play_wins_where_it_can_and_saves_the_rules(cli, tmp_path, line, ending):
    saved, again = tmp_path / "game.json", tmp_path / "again.json"
    every_move = "".join(f"{move}\n" for move in all_moves(Board(2)))
    assert ending in cli("play", *line.split(), "--save", saved, stdin=f"hint\n{every_move}").out
    resumed = cli("play", "--load", saved, stdin=f"save {again}\nundo\n")
    assert ending in resumed.out and "Your move." in resumed.out
    assert again.read_text() == saved.read_text()
    fields = json.loads(saved.read_text())
    assert line.split("--")[1].split()[0] in fields
    assert len(read_position(saved).position.moves) == len(fields["line"])


@pytest.mark.parametrize("change", [{"turns": ["spoiler", "solver"]}, {"misere": True}], ids=str)
def test_a_saved_game_whose_rules_disagree_is_refused(cli, tmp_path, change):
    cli("play", "-n", 2, "--turns", TWO_TO_ONE, "--save", path := tmp_path / "game.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    assert cli("play", "--load", path).code == 2
