"""A batch or a sweep as a table."""

import csv
import weakref
from io import StringIO

import pytest
from attrs import evolve

from sudoku_models import BadInput, Board, Move, Position
from sudoku_models.variants import with_variant
from sudoku_verify import Result, Verdict, extend, game, prove, to_summary, trap, unextendable
from sudoku_verify.commands.extend.result import Source
from sudoku_verify.render.tally import Tally

ONE_CLUE = Position(Board(2), [Move.of(1, 1, 1)])


def rows(*results):
    return list(csv.DictReader(StringIO(to_summary(results, "csv"))))


def titled(title):
    return evolve(extend(ONE_CLUE), source=Source("in.txt", 1, title))


def test_a_row_has_what_was_asked_then_the_answer_and_its_evidence():
    results = [trap(Board(2), first="spoiler"), trap(with_variant(Board(2), "windoku"))]
    assert to_summary(results).splitlines()[:3] == [
        "| Board | Boxes | Variant | First | Verdict | Spoiler's moves | Evidence |",
        "| --- | --- | --- | --- | --- | --- | --- |",
        "| 4x4 | 2x2 |  | spoiler | spoiler-wins | 3 | certified |",
    ]
    assert rows(*results)[1]["Variant"] == "windoku"


@pytest.mark.parametrize(
    ("least", "most", "cell"),
    [(4, 6, "4 to 6"), (4, None, "at least 4"), (0, 6, "at most 6"), (0, None, "unknown")],
)
def test_a_bound_looks_like_a_bound(least, most, cell):
    stopped = {"verdict": Verdict.UNKNOWN, "evidence": None, "optimal": False}
    (row,) = rows(evolve(trap(Board(2)), at_least=least, moves=most, **stopped))
    assert (row["Verdict"], row["Spoiler's moves"]) == ("unknown", cell)


def test_each_command_has_the_columns_that_suit_it():
    assert rows(extend(ONE_CLUE, count=True))[0]["Solutions"] == "72"
    assert rows(extend(ONE_CLUE, count=True, count_limit=5))[0]["Solutions"] == "at least 6"
    assert rows(game(Board(1, 2)))[0]["Nimber"] == "0"
    assert rows(prove("mirror", Board(2)))[0]["Strategy"] == "mirror"
    least = unextendable(Board(2), prove_minimum=True)
    assert rows(least)[0]["Fewest clues"] == "3"
    assert rows(evolve(least, minimum=False))[0]["Fewest clues"] == "at most 3"


def test_changed_rules_are_part_of_what_was_asked():
    (row,) = rows(game(Board(1, 2), turns="first,second,second", misere=True))
    assert (row["Turns"], row["Ending"]) == ("first, second, second", "misère")


def test_a_result_with_nothing_to_show_keeps_its_row():
    stopped = Result(verdict=Verdict.UNKNOWN, board=Board(3), reason="out of time")
    last = rows(trap(Board(2)), stopped)[1]
    assert {key: cell for key, cell in last.items() if cell} == {
        "Board": "9x9",
        "Boxes": "3x3",
        "Verdict": "unknown",
        "Reason": "out of time",
    }


@pytest.mark.parametrize("format", ["md", "csv", "tex"])
def test_no_assumption_is_lost_and_a_batch_may_be_empty(format):
    results = [Result(verdict=Verdict.PROVED, assumes=("a step", "another"))] * 2
    table = to_summary(results, format)
    assert "a step" in table and "another" in table
    assert format == "csv" or table.count("(1) (2)") == 2
    assert "Verdict" in to_summary([], format)


@pytest.mark.parametrize("title", ["=1+1", "+1", "-1", "@SUM(A1)", " \t=1", "\r\n=1"])
def test_a_spreadsheet_runs_no_title(title):
    assert rows(titled(title))[0]["Title"] == "'" + title.strip()


def test_a_title_stays_text_in_markdown():
    line = to_summary([titled("<b>|\n*$x_1$* \\ [a](b) `&lt;`")]).splitlines()[2]
    assert r"| &lt;b&gt;\| \*\$x\_1\$\* \\ \[a\](b) \`&amp;lt;\` |" in line


def test_a_summary_lets_its_results_go():
    seen = []

    def results():
        for _ in range(4):
            assert sum(each() is not None for each in seen) <= 1
            yield (result := extend(ONE_CLUE))
            seen.append(weakref.ref(result))

    assert to_summary(results()).count("extendable") == 4


def test_an_unknown_format_is_refused():
    with pytest.raises(BadInput, match="md, csv, tex"):
        to_summary([], "xlsx")


def test_a_tally_counts_the_answers_to_the_question_that_was_asked():
    several = extend(ONE_CLUE, unique=True)
    tally = Tally()
    for result in (several, extend(several.solution, unique=True), several):
        tally.add(result)
    assert (tally.total, str(tally)) == (3, "1 unique, 2 not unique")
