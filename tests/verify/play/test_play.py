import json
import os
import subprocess
import sys

import pytest

from sudoku_models import Board, Move
from sudoku_models.move import all_moves
from sudoku_verify.reading.positions import read_position


def every_move(board):
    """Trying each move in turn plays some game to its end."""
    return "".join(f"{move}\n" for move in all_moves(board))


@pytest.mark.parametrize("strategy", ["mirror", "complement", "disguised-mirror"])
def test_a_safe_strategy_wins(cli, strategy):
    run = cli("play", strategy, "-n", 2, stdin=every_move(Board(2)))
    assert run.code == 0
    assert "You have no legal move, so you lose." in run.out


def test_the_disguise_hides_the_mirror(cli):
    plain, hidden = (
        cli("play", name, stdin="1 2 3\n") for name in ("complement", "disguised-mirror")
    )
    assert "I play r5c5=5." in plain.out
    assert "I play r9c8=7." in plain.out
    assert "I play r9c8=7." not in hidden.out


def test_an_unsafe_strategy_loses_and_undo_takes_that_back(cli):
    run = cli("play", "mirror", stdin="r5c1=2\nr1c1=1\nundo\nR1C1=1\n")
    steps = ["r5c1 and r5c9 both put 2 in row 5", "the game is over", "I play r9c9=1."]
    places = [" ".join(run.out.split()).index(step) for step in steps]
    assert places == sorted(places)


def test_a_bad_line_gets_its_reason_and_the_game_goes_on(cli):
    run = cli("play", "-n", 2, stdin="undo\n1 1 1\n2 2 1\n9 9 9\nwhat\nsave no/where\nhint\n")
    for reason in (
        "no move to undo",
        "both put 1 in box 1",
        "off the 4x4",
        "no folder",
        "No move wins",
    ):
        assert reason in run.out
    assert run.code == 0


@pytest.mark.parametrize("first", ["solver", "spoiler"])
def test_row_fill_wins_and_shows_why(cli, first):
    run = cli("play", "row-fill", "-n", 2, "-k", 3, "--first", first, stdin=every_move(Board(2, 3)))
    assert "plays by row-fill" in " ".join(run.out.split())
    assert "no completion" in run.out
    assert "Spoiler wins" in run.out


def test_solver_wins_where_she_can(cli):
    run = cli(
        "play",
        "-n",
        1,
        "-k",
        2,
        "--as",
        "spoiler",
        "--first",
        "spoiler",
        stdin="1 1 1\nhint\n2 1 2\n",
    )
    assert "Solver wins" in run.out


@pytest.mark.parametrize(
    "choice", ["disguised-mirror --seed 5", "row-fill", "--from r4c4=4 --first spoiler -n 2"]
)
def test_a_saved_game_reads_back_as_a_position_and_resumes(cli, tmp_path, choice):
    path = tmp_path / "game.json"
    cli("play", *choice.split(), "--save", path, stdin="r2c3=2\n")
    saved = json.loads(path.read_text())
    assert [2, 3, 2] in saved["line"]
    assert [move.as_list() for move in read_position(path).position] == saved["position"]
    cli("play", "--load", path, stdin=f"undo\nr2c3=2\nsave {tmp_path / 'again.json'}\n")
    assert json.loads((tmp_path / "again.json").read_text()) == saved


def test_a_gzipped_game_resumes_and_is_saved_over(cli, tmp_path):
    path = tmp_path / "game.json.gz"
    cli("play", "-n", 2, "--save", path, stdin="r1c1=1\n")
    run = cli("play", "--load", path, "--save", path, stdin="r1c2=2\n")
    assert run.code == 0, run.err
    assert str(read_position(path).position) == "r1c1=1 r1c2=2 r4c3=2 r4c4=1"


def test_a_gzipped_strategy_from_synthesize_is_proved_and_played(cli, tmp_path):
    path = tmp_path / "found.toml.gz"
    cli("synthesize", "-n", 2, "--output", path)
    assert cli("prove", path, "-n", 2).code == 0
    assert "I play r4c4=" in cli("play", path, "-n", 2, stdin="r1c1=1\n").out


def test_a_saved_game_of_format_1_still_opens(cli, root):
    path = root / "tests/samples/v1/saved-game.json"
    assert Move.of(1, 1, 1) in read_position(path).position
    assert read_position(path).position.board == Board(2)
    assert "against disguised-mirror" in cli("play", "--load", path).out


@pytest.mark.parametrize(
    "change",
    [{"format": 2}, {"n": 0}, {"line": [[1, 1]]}, {"line": 5}, {"you": "me"}, {"disguise": None}],
    ids=str,
)
def test_a_damaged_saved_game_is_refused(cli, root, tmp_path, change):
    saved = json.loads((root / "tests/samples/v1/saved-game.json").read_text())
    (tmp_path / "game.json").write_text(json.dumps(saved | change))
    run = cli("play", "--load", tmp_path / "game.json")
    assert (run.code, run.err.count("\n")) == (2, 1)


@pytest.mark.parametrize("line", ["-n 9", "mirror --first spoiler", "miror", "any-involution"])
def test_a_game_that_cannot_be_played_is_refused(cli, line):
    assert cli("play", *line.split())[:2] == (2, "")


@pytest.mark.parametrize("name", ["higher-dimensions", "any-involutio"])
def test_an_unknown_name_is_offered_only_strategies_that_play(cli, name):
    assert "(use mirror, complement, disguised-mirror, row-fill, or" in cli("play", name).err


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/fd")
def test_a_strategy_file_may_be_a_pipe(cli):
    source, sink = os.pipe()
    with os.fdopen(sink, "w") as pipe:
        pipe.write(cli("starter").out)
    with os.fdopen(source):
        run = cli("play", f"/dev/fd/{source}", "-n", 2, stdin="r1c1=1\n")
    assert run.code == 0 and "I play r4c4=1." in run.out


@pytest.mark.parametrize(
    ("role", "options", "ending"),
    [
        ("first", "-n 1 -k 3", "you lose"),
        ("second", "-n 2 --extra anti-knight", "you lose"),
        ("solver", "-n 1 -k 2 --first spoiler", "Solver wins"),
        ("spoiler", "-n 2 --from r1c1=1", "Spoiler wins"),
    ],
)
def test_the_starter_of_each_role_plays_and_its_game_is_saved(cli, tmp_path, role, options, ending):
    strategy, saved = tmp_path / "mine.toml", tmp_path / "game.json"
    strategy.write_text(cli("starter", "--role", role).out)
    run = cli("play", strategy, *options.split(), "--save", saved, stdin=every_move(Board(2)))
    assert ending in run.out and ", by rule " in run.out
    strategy.unlink()
    resumed = cli("play", "--load", saved, stdin=f"save {tmp_path / 'again.json'}\nundo\n")
    assert ending in resumed.out and "Your move." in resumed.out
    assert (tmp_path / "again.json").read_text() == saved.read_text()


def test_a_rule_file_fixes_the_game_and_your_side(cli, root):
    spoiler = root / "examples/strategies/stay-in-my-row.toml"
    assert "You are Solver" in cli("play", spoiler, "-n", 2, "--as", "solver").out
    assert "so you play solver" in cli("play", spoiler, "--as", "spoiler").err
    assert "does not play --game sudoku" in cli("play", spoiler, "--game", "sudoku").err


@pytest.mark.parametrize("line", ["mirror", "--game sudoku"])
def test_the_sudoku_game_may_begin_anywhere(cli, line):
    run = cli("play", *line.split(), "-n", 2, "--from", "r4c4=2", stdin="r1c1=1\n")
    assert "you win: r4c4=1 is illegal" in " ".join(run.out.split())


@pytest.mark.parametrize("content", [b"my thesis", b'{"format": 1}', b"[1]", b"\x89PNG\x00"])
def test_saving_never_replaces_a_file_that_is_no_saved_game(cli, tmp_path, content):
    path = tmp_path / "precious"
    path.write_bytes(content)
    assert "is no saved game" in " ".join(cli("play", "-n", 2, stdin=f"save {path}\n").out.split())
    assert cli("play", "-n", 2, "--save", path).code == 2
    assert path.read_bytes() == content


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_has_line_editing_and_history():
    pytest.importorskip("readline")
    ours, theirs = os.openpty()
    line = [sys.executable, "-m", "sudoku_verify", "play", "-n", "2"]
    env = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "INPUTRC": os.devnull}
    child = subprocess.Popen(line, stdin=theirs, stdout=theirs, env=env)
    os.close(theirs)
    shown = b""
    # The second line is the first again, by the up arrow, with its last two numbers retyped.
    for keys in (b"1 1 1\n", b"\x1b[A\x7f\x7f\x7f2 2\n", b"quit\n"):
        prompts = shown.count(b"> ")
        while shown.count(b"> ") == prompts:
            shown += os.read(ours, 4096)
        os.write(ours, keys)
    assert child.wait(60) == 0
    os.close(ours)
    assert b"I play r4c3=2." in shown


def test_the_legal_moves_are_sorted_on_request(cli):
    start = "-n", 2, "--from", "r1c1=1 r1c2=2"
    shown = cli("play", *start, stdin="moves\n").out.partition("> moves\n")[2]
    assert (
        "fatal" in shown
        and shown.rpartition(">")[0].strip() in cli("extend", start[-1], "-n", 2, "--moves").out
    )
