import pytest

from sudoku_verify.commands.infinite.claims import CLAIMS

SPOILERS = """
import sys

def chatty(position):
    print("my turn")
    return position.spare_move()

def repeats(position):
    return next(iter(position))

def crashes(position):
    yield 1 // 0

def quits(position):
    sys.exit(1)

def stalls(position):
    while True:
        pass
"""


@pytest.fixture
def spoilers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(SPOILERS)
    (tmp_path / "broken.py").write_text("def")


def assert_refused(run, cause):
    assert (run.code, run.out) == (2, "")
    [line] = run.err.splitlines()
    assert cause in line


def test_extend_draws_a_window_with_the_start_marked(cli):
    run = cli("infinite", "extend", "[[0, 0, 0, 0, 7]]")
    assert run.code == 0
    assert run.out.startswith("EXTENDABLE (tested)")
    assert "(7)" in next(line for line in run.out.splitlines() if line.startswith("0:0"))
    assert max(map(len, run.out.splitlines())) <= 80


def test_whole_numbers_written_with_a_point_keep_every_digit(cli):
    far = 10**30 + 1
    run = cli("infinite", "extend", f"[[-1.0, 0, 0, 0, {far}.0]]", "--radius", "0", "--json")
    assert run.record["moves"][0] == [-1, 0, 0, 0, far]


def test_a_result_reads_back_with_its_board(cli):
    first = cli("infinite", "extend", "[]", "-n", 2, "-k", "inf", "--naturals", "--json")
    again = cli("infinite", "extend", "-", "--json", stdin=first.out).record
    assert (again["n"], again["k"], again["naturals"], again["rounds"]) == (2, None, True, 0)
    assert again["moves"] == first.record["moves"]


@pytest.mark.parametrize("command", [["extend"], ["play", "--from"]])
def test_an_illegal_start_names_the_clash(cli, command):
    start = "[[0, 1, 2, 3, 7], [5, 5, 5, 5, 5], [0, 4, 2, 6, 7]]"
    run = cli("infinite", *command, start, "--json")
    assert (run.code, run.record["verdict"]) == (1, "illegal")
    assert run.record["clash"] == [[0, 1, 2, 3, 7], [0, 4, 2, 6, 7]]
    assert "7 in the box of band 0 and stack 2" in cli("infinite", *command, start).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["[[0, 0, 0, 0, 1], [1, 2, 3]]"], "move 2 of the start: a move is [band"),
        (["[0, 0, 0, 0, 1]"], "move 1 of the start"),
        (["[[0, 0, 0, 0, 1.5]]"], "a label is a whole number"),
        (["[[0, 0, 0, 0, 1], [0, 0, 0, 0, 2]]"], "sets a cell twice"),
        (["[[0, 0, 0, 0, -1]]", "--naturals"], "off the board"),
        (["[[0, 0"], "not a JSON list"),
        (['{"position": []}'], "expected a JSON list of moves"),
        (["[" * 200_000], "nested too deeply"),
        ([f"[[{'9' * 5000}]]"], "digits"),
        (["missing.json"], "no such file"),
        (["[]", "--radius", 99], "the limit is 1,000,000"),
        (["[]", "--radius", -1], "the radius runs from 0"),
        (["[]", "-n", 2, "-k", 3], "finite board"),
        (["[]", "-n", "many"], "a whole number or inf"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_one_line(cli, arguments, cause):
    assert_refused(cli("infinite", "extend", *arguments), cause)


@pytest.mark.parametrize("name", ["mine.py:chatty", "mine:chatty"])
def test_a_users_spoiler_plays_and_cannot_spoil_the_json(cli, spoilers, name):
    run = cli("infinite", "play", "--spoiler", name, "--rounds", 5, "--json")
    assert (run.code, len(run.record["moves"]), run.record["deadlines_met"]) == (0, 10, 5)
    assert "my turn" in run.err


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("mine.py:repeats", "Spoiler cheats in round 1"),
        ("mine.py:crashes", "ZeroDivisionError"),
        ("mine.py:quits", "SystemExit"),
        ("mine.py:absent", "has no function absent"),
        ("mine.py:sys", "is not a function"),
        ("broken.py:spoiler", "SyntaxError"),
        ("absent.py:spoiler", "cannot load"),
        ("clever", "give random, attack"),
    ],
)
def test_a_faulty_spoiler_gets_one_line(cli, spoilers, name, cause):
    assert_refused(cli("infinite", "play", "--spoiler", name), cause)


def test_a_spoiler_who_never_moves_runs_out_the_clock(cli, spoilers):
    run = cli("infinite", "play", "--spoiler", "mine.py:stalls", "--timeout", 0.05, "--json")
    assert (run.code, run.record["verdict"]) == (3, "unknown")


@pytest.mark.parametrize("claim", CLAIMS)
def test_each_claim_has_a_command_line(cli, claim):
    run = cli("infinite", "prove", claim)
    code, headline = (3, "UNKNOWN") if claim == "asymmetric-spoiler" else (0, "PROVED (solver")
    assert run.code == code
    assert run.out.startswith(headline) and f": {claim}" in run.out


def test_a_refuted_claim_exits_1_and_names_its_lemmas(cli):
    run = cli("infinite", "prove", "asymmetric-spoiler", "--all-sizes", "--json")
    assert (run.code, run.record["verdict"], run.record["all_sizes"]) == (1, "refuted", True)
    [claim] = run.record["claims"]
    assert claim["obligations"] == [each["name"] for each in run.record["obligations"]]
