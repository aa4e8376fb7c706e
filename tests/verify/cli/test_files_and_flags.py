"""What the commands have in common."""

import re
from pathlib import Path

import pytest

from sudoku_verify.runtime.errors import OutOfTime

INPUTS = {
    "puzzle": "r1c1=1\n",
    "map": "AAAB\nACBB\nCCDB\nCDDD\n",
    "mine.toml": 'row = "r"\ncol = "N + 1 - c"\nlabel = "N + 1 - x"\n',
    "spoiler.py": "def move(position): ...\n",
}
STARTING = ["game", "trap", "unextendable", "play"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in INPUTS.items():
        Path(name).write_text(text)


def files():
    return {path.name: path.read_text() for path in Path().iterdir()}


@pytest.mark.parametrize(
    "line",
    [
        "extend puzzle --certificate puzzle",
        "trap -n 2 --from puzzle --html ./puzzle",
        "game -n 2 --from puzzle --svg puzzle",
        "unextendable -n 2 --from puzzle --checkpoint puzzle",
        "prove mine.toml -n 2 --certificate mine.toml",
        "synthesize --regions map --output map",
        "check map puzzle --junit puzzle",
        "claims mine.toml --junit mine.toml",
        "infinite play --spoiler spoiler.py:move --html spoiler.py",
        "play --from puzzle --save puzzle",
        "play mine.toml -n 2 --save mine.toml",
        "prove -n 2 --certificate out --html out",
    ],
)
def test_an_output_replaces_no_input_and_no_other_output(cli, line):
    run = cli(*line.split())
    assert (run.code, run.out, files()) == (2, "", INPUTS)
    assert "would overwrite" in run.err


def test_a_link_to_an_input_is_that_input(cli):
    Path("link").symlink_to("puzzle")
    assert cli("extend", "puzzle", "--html", "link").code == 2
    assert Path("puzzle").read_text() == INPUTS["puzzle"]


def test_outputs_may_share_a_device(cli):
    assert cli("extend", "puzzle", "--html", "/dev/null", "--svg", "/dev/null").code == 0


def test_play_saves_over_the_game_that_it_resumed_but_not_over_its_start(cli):
    run = cli("play", "-n", 2, "--from", "puzzle", stdin="save puzzle\nsave game\n")
    assert "would overwrite" in run.out
    assert Path("puzzle").read_text() == INPUTS["puzzle"]
    assert cli("play", "--load", "game", "--save", "game").code == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("prove --html -", "cannot write -"),
        (f"prove --html {'x' * 300}", "too long"),
        ("play --save .", "folder"),
        ("extend puzzle --export map", "error: cannot make the folder map"),
        ("extend r1c1=1 r1c2=2", "in quotes"),
        ("claims --table --json", "--table"),
        ("claims --jobs 100000", "jobs"),
        *((f"{name} --alphabet 1-9", "--from, which is missing") for name in STARTING),
    ],
)
def test_a_hopeless_flag_is_refused_before_any_work(cli, line, cause):
    run = cli(*line.split())
    assert (run.code, run.out, files()) == (2, "", INPUTS)
    assert cause in run.err


def test_the_longest_file_name_can_be_written(cli):
    assert cli("extend", "puzzle", "--svg", "x" * 255).code == 0
    assert "<svg" in files()["x" * 255]


@pytest.mark.parametrize("name", STARTING)
def test_each_command_with_a_start_says_how_it_was_read(cli, name):
    Path("letters").write_text("AB\n..\n")
    run = cli(name, "--from", "letters", "--alphabet", "AB")
    assert (run.code < 2, run.err) == (True, "")
    assert "Read as" in run.out


def test_a_run_that_stops_with_nothing_to_show_still_names_its_command(cli, monkeypatch):
    def stop(*arguments, **keywords):
        raise OutOfTime

    monkeypatch.setattr("sudoku_verify.commands.game.game.game", stop)
    record = cli("game", "--json").record
    assert (record["command"], record["verdict"]) == ("game", "unknown")


def test_infinite_alone_lists_its_commands(cli):
    assert "extend" in cli("infinite").out


def test_two_numbers_are_no_move(cli):
    assert cli("play", "-n", 2, stdin="1 2\n").out.count("Type a move") == 2


def test_a_saved_game_with_a_misspelt_strategy_says_so(cli):
    cli("play", "-n", 2, "--save", "game")
    Path("game").write_text(Path("game").read_text().replace("mirror", "Mirror"))
    assert "strategy 'Mirror' is not mirror" in cli("play", "--load", "game").err


def test_a_row_that_cannot_be_started_stops_no_other(cli):
    row = '[[claim]]\nid = "{}"\nstatement = "."\nrun = "extend {}"\nexpect = "extendable"\n'
    Path("ledger").write_text(row.format("a", r"\u0000") + row.format("b", "puzzle"))
    run = cli("claims", "ledger", "--json")
    assert (run.code, [record["verdict"] for record in run.records]) == (2, ["error", "extendable"])


def test_regions_given_twice_are_refused(cli):
    run = cli("extend", "r1c1=1", "--regions", "1122" * 2 + "3344" * 2, "--regions", "1234" * 4)
    assert (run.code, run.out) == (2, "")
    assert "--regions is given twice" in run.err


def test_extra_takes_names_and_files_and_no_output_replaces_one(cli, tmp_path):
    file = tmp_path / "groups.json"
    file.write_text("[[[1, 1], [4, 3]]]")
    flags = ["-n", 2, "--extra", file, "--extra", "windoku"]
    groups = cli("extend", "r1c1=1", *flags, "--json").record["groups"]
    assert groups == [[[1, 1], [4, 3]], [[2, 2], [2, 3], [3, 2], [3, 3]]]
    assert "would overwrite" in cli("extend", "r1c1=1", *flags, "--html", file).err
    assert "neither a file nor" in cli("extend", "r1c1=1", "--extra", "windoko").err


@pytest.mark.parametrize("command", ["trap", "game", "unextendable", "synthesize", "prove"])
def test_a_start_in_letters_is_answered_in_letters(cli, command):
    out = cli(command, "--from", "-", "--alphabet", "A-D", stdin="AB..CD..........").out
    assert not re.search(r"r\dc\d=\d|^r\d .*\|.* \d ", out, re.M), out
    assert "A-D" in out
