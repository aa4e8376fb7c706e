"""What a stranger learns from a command's page."""

import html
import re
from xml.etree import ElementTree

import pytest
from attrs import evolve

from sudoku_models import Board, Move, Position
from sudoku_verify import ClaimResult, Evidence, Result, Verdict, extend, to_html, to_text, trap
from sudoku_verify.render.glossary import definitions
from sudoku_verify.render.html import page
from sudoku_verify.render.junit import junit_of
from sudoku_verify.render.report import Report, Step, Steps, report_of


def prose(markup):
    text = re.sub(r"(?s)<(style|script|svg)\b.*?</\1>|<[^>]*>", " ", markup)
    return " ".join(html.unescape(text).split())


@pytest.fixture
def page_of(cli, tmp_path):
    def run(*command, stdin=""):
        cli(*command, "--html", tmp_path / "page.html", stdin=stdin)
        return (tmp_path / "page.html").read_text(encoding="utf-8")

    return run


@pytest.mark.parametrize(
    ("command", "sayings"),
    [
        ("prove -n 3", ["The Sudoku game", "Complement.", "The first player wins", "its reply"]),
        ("prove mirror -n 3", ["The Sudoku game", "can be beaten", "does not say who wins"]),
        ("synthesize -n 2", ["The Sudoku game", "the second player wins", "its reply"]),
        ("game -n 1 -k 2", ["The Sudoku game", "whoever moves next loses", "Nimber The"]),
        ("trap -n 2", ["Solver-Spoiler game", "Spoiler wins, whatever", "played by Solver"]),
        ("unextendable -n 2 --all", ["Solver-Spoiler game", "3 clues will do", "Class All the"]),
        ("infinite prove solver-countable", ["infinitely many turns", "Solver wins.", "assumes"]),
        ("extend r1c1=1 -n 2", ["Can these clues", "Yes, the grid can be completed"]),
    ],
)
def test_a_page_names_its_game_board_winner_and_grounds(page_of, command, sayings):
    text = prose(page_of(*command.split()))
    for saying in ("The board", "none may repeat", "It rests on", "Words on this page", *sayings):
        assert saying in text


@pytest.mark.parametrize(
    ("command", "sayings"),
    [
        ("game -n 1 -k 3 --misere", ["The misère Sudoku game.", "no legal move wins"]),
        ("game -n 1 -k 3 --turns first,second,second", ["It is First, Second, Second, and then"]),
        ("trap -n 1 -k 3 --turns solver,solver,spoiler", ["It is Solver, Solver, Spoiler, and"]),
    ],
)
def test_changed_rules_are_stated_for_a_result_and_for_its_certificate(
    page_of, tmp_path, command, sayings
):
    file = tmp_path / "game.jsonl"
    for markup in (page_of(*command.split(), "--certificate", file), page_of("check", file)):
        assert all(saying in prose(markup) for saying in sayings)


def test_only_the_words_in_use_are_defined_and_so_are_the_words_of_their_definitions():
    assert [word for word, _ in definitions("Five classes.")] == [
        "Class",
        "Label",
        "Position",
        "Symmetry",
    ]


def test_an_assumption_is_seen_wherever_the_verdict_is():
    result = Result(verdict=Verdict.PROVED, evidence=Evidence.SOLVER, assumes=("a step",))
    for shown in (
        to_text(result),
        prose(to_html(result)),
        prose(to_html(result, result)),
        junit_of([report_of(result)]),
    ):
        assert "(solver, 1 assumption)" in shown and "a step" in shown


def test_a_file_does_not_get_the_headline_of_the_built_in_that_it_is_named_after(cli, tmp_path):
    file = tmp_path / "mirror.toml"
    file.write_text('name = "mirror"\nrow = "N + 1 - r"\ncol = "N + 1 - c"\nlabel = "N + 1 - x"')
    headline = cli("prove", file, "-n", 2).out.partition("Player")[0]
    assert "mirror.toml" in headline and "mirror is safe" not in headline


def test_junit_cases_have_names_of_their_own_and_failures_say_why():
    reports = [Report(Result(verdict=Verdict.INVALID), title) for title in ("a", "a (2)", "a", "a")]
    suite = ElementTree.fromstring(junit_of(reports))
    assert [case.get("name") for case in suite.iter("testcase")] == ["a", "a (2)", "a (3)", "a (4)"]
    assert [failure.text[:10] for failure in suite.iter("failure")] == ["INVALID: a"] * 4


def test_a_long_explanation_is_folded_and_whole():
    steps = Steps("Why:", tuple(Step(f"step-{number}.") for number in range(500)))
    markup = page([Report(Result(verdict=Verdict.UNEXTENDABLE), "", [steps])])
    assert "<summary>Why (500 steps)</summary>" in markup
    assert all(step.text in markup for step in steps.steps)


def test_each_grid_of_a_batch_is_drawn_and_a_no_comes_first(page_of):
    full = "1234341221434321"
    markup = page_of("extend", "-", stdin=f"{full}\n12....3.........\n")
    assert markup.index("UNEXTENDABLE") < markup.index(">EXTENDABLE")
    assert "r1: 1, 2, 3, 4. r2: 3, 4, 1, 2." in markup


def test_a_core_is_shown_within_the_whole_position():
    clues = [Move.of(1, 1, 1), Move.of(1, 2, 2), Move.of(2, 3, 3), Move.of(4, 4, 2)]
    result = extend(Position(Board(2), clues))
    assert len(result.core.moves) < len(clues)
    figure = report_of(result).main_figure()
    assert sum(bool(square.text) for row in figure.squares for square in row) == len(clues)


def row(id_, verdict, topic="Mirrors", **more):
    fields = {"statement": f"{id_} holds.", "run": None, "expected": verdict, "as_expected": True}
    return ClaimResult(id=id_, verdict=verdict, topic=topic, **fields | more)


LEDGER = [
    row("true", Verdict.PROVED),
    row("false", Verdict.REFUTED),
    row("tried", Verdict.AGREE, evidence=Evidence.TESTED),
    row("unsolved", Verdict.OPEN, "Traps"),
    row("long", Verdict.UNKNOWN, "Traps", not_run="it is slow"),
]


def test_a_ledger_opens_with_its_statements_by_verdict_and_each_kind_looks_different():
    markup = to_html(*LEDGER)
    assert "<h1>5 claims: 1 proved, 1 refuted, 1 open, 1 only tested, 1 not run</h1>" in markup
    overview = markup.partition("</nav>")[0].partition("</h1>")[2]
    assert prose(overview) == (
        "Proved true true holds. Refuted: shown to be false false holds. "
        "Open questions unsolved holds. "
        "Only tested, which is no proof tried holds. (tested) Not run here long holds."
    )
    assert len(set(re.findall(r'class="verdict (\w+)"', overview))) == len(LEDGER)
    assert "Not run it is slow" in prose(markup)
    assert junit_of(list(map(report_of, LEDGER))).count("<skipped") == 2


def test_a_row_that_fails_comes_first():
    broken = row("broken", Verdict.PROVED, "Traps", as_expected=False, reason="expected refuted")
    text = prose(to_html(*LEDGER, broken).partition("<body>")[2])
    assert text.startswith("6 claims: 1 NOT as expected")
    assert text.index("expected refuted") < text.index("Mirrors")


@pytest.mark.parametrize(
    ("clues", "option", "mark"),
    [("r1c1=1", "--moves", "safe"), ("r1c1=1 r1c2=2 r2c3=3", "--repair", "a suspect")],
)
def test_a_diagnosis_is_the_main_figure_and_is_drawn_once(page_of, tmp_path, clues, option, mark):
    markup = page_of("extend", clues, "-n", 2, option, "--svg", tmp_path / "board.svg")
    said = ElementTree.parse(tmp_path / "board.svg").find("{*}desc").text
    assert mark in said
    assert markup.count(said) == 1


def answer(result):
    return prose(re.search("<strong>(.*)</strong>", to_html(result))[1])


ONE_CLUE = Position(Board(2), [Move.of(1, 1, 1)])


def test_the_answer_to_whether_it_is_unique_is_unique_or_not_unique():
    several = extend(ONE_CLUE, unique=True)
    one = extend(several.solution, unique=True)
    assert answer(several).startswith("Not unique") and answer(one).startswith("Unique")
    assert "NOT UNIQUE</span>" in to_html(several) and "EXTENDABLE" not in to_html(several)
    assert "<h1>3 results: 1 unique, 2 not unique</h1>" in to_html(several, one, several)


def test_a_run_that_was_stopped_says_what_it_had_found():
    stopped = {"verdict": Verdict.UNKNOWN, "evidence": None, "reason": "interrupted"}
    counting = evolve(extend(ONE_CLUE), asked=("count",), **stopped)
    assert answer(counting) == "Yes, the grid can be completed; the count is unfinished."
    assert answer(counting) in to_html(counting, counting).partition("</summary>")[0]
    bounded = evolve(trap(Board(2)), at_least=4, moves=6, optimal=False, **stopped)
    assert answer(bounded).startswith("Spoiler wins, in 4 to 6 moves")
    spoiled = Position(Board(2), [Move.of(1, 1, 1), Move.of(1, 2, 2), Move.of(2, 3, 3)])
    mending = evolve(extend(spoiled), asked=("repair",), **stopped)
    assert answer(mending).endswith("no solution contains them all; no repair was found in time.")


def test_a_repair_blames_no_one_suspect_among_several(page_of):
    text = prose(page_of("extend", "r1c1=1 r1c3=1", "-n", 2, "--repair"))
    assert "One of r1c1=1 and r1c3=1 is wrong" in text


def test_a_checked_certificate_names_its_game_and_its_winner(page_of, cli, tmp_path):
    cli("trap", "-n", 2, "--certificate", tmp_path / "win.jsonl")
    text = prose(page_of("check", tmp_path / "win.jsonl"))
    for saying in (
        "The game The Solver-Spoiler",
        "4x4",
        "The answer Spoiler needs at most 2",
        "rests on",
    ):
        assert saying in text


def test_an_infinite_game_names_its_winner_and_claims_no_proof(page_of):
    text = prose(page_of("infinite", "play", "--rounds", 3))
    assert "Solver is on course to win: she met her deadline in each of 3 rounds" in text
    assert "This is not a proof" in text


def test_junit_keeps_its_properties_where_jenkins_schema_allows_them():
    result = Result(verdict=Verdict.PROVED, evidence=Evidence.SOLVER, assumes=("a step",))
    suite = ElementTree.fromstring(junit_of([Report(result, "a")] * 2)).find("testsuite")
    assert {part.tag for part in suite.findall("testcase/*")} == {"system-out"}
    assert {each.get("name"): each.get("value") for each in suite.find("properties")} == {
        "a: evidence": "solver",
        "a: assumes 1": "a step",
        "a (2): evidence": "solver",
        "a (2): assumes 1": "a step",
    }
