import os
import signal
import subprocess
import sys
from itertools import count, islice

import pytest

from sudoku_check import check_file
from sudoku_models import BadInput, Board, Move, Position
from sudoku_verify.commands.extend.batch import extend_all
from sudoku_verify.evidence.certificates import move_lists
from sudoku_verify.reading.values import Labels, Reading
from sudoku_verify.render.report import report_of
from sudoku_verify.render.terminal import text_of
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.search.completion import Completions
from tests.verify.extend.positions import NO_PLACE, PROPER

GOOD, STUCK, CLASH = (
    "1" + "." * 80,
    "12" + "." * 10 + "3" + "." * 11 + "3....3" + "." * 51,
    "11" + "." * 79,
)
BATCH = "\n".join([GOOD, STUCK, GOOD[:-1], CLASH, GOOD])


def test_one_position_is_drawn_with_how_it_was_read(cli):
    run = cli("extend", NO_PLACE)
    assert run.code == 1 and run.out.startswith("UNEXTENDABLE (certified): 5 clues\nRead as moves")
    assert "3 has no place left in row 1" in run.out and "r1 | 1  2 (.)|" in run.out


def test_json_has_moves_for_positions_and_rows_for_solutions(cli):
    record = cli("extend", PROPER, "--unique", "--count", "--json").record
    assert record["position"] == move_lists(PROPER) and record["solution"][0][:3] == [9, 7, 3]
    assert (record["unique"], record["minimal"], record["count"]) == (True, None, 1)
    assert cli("extend", NO_PLACE, "--json").record["core"] == move_lists(NO_PLACE)


def test_two_solutions_are_drawn_with_their_differences_marked(cli):
    run = cli("extend", "r1c1=1", "-n", 2, "--unique", "--count-limit", 10)
    assert run.code == 1 and "NOT unique" in run.out and "more than 10" in run.out
    assert run.out.count("r4 |") == 2 and run.out.count("(") > 8


def test_a_small_budget_says_that_the_core_may_not_be_minimal(cli):
    assert "may not be minimal" in " ".join(cli("extend", NO_PLACE, "--shrink", 0).out.split())


def test_turned_boxes_are_pointed_out(cli):
    run = cli("extend", "r1c1=1 r2c3=1", "-n", 2, "-k", 3)
    assert run.code == 1 and "With the boxes turned (-n 3 -k 2)" in run.out


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_batch_keeps_its_order_and_survives_a_bad_line(cli, jobs, tmp_path):
    file = tmp_path / "all.jsonl.gz"
    run = cli("extend", "-", "--json", "--jobs", jobs, "--certificate", file, stdin=BATCH)
    verdicts = ["extendable", "unextendable", "error", "illegal", "extendable"]
    assert [(r["source"]["line"], r["verdict"]) for r in run.records] == [*enumerate(verdicts, 1)]
    assert run.code == 2 and "line 3" in run.err and "5 results" in run.err
    kinds = [outcome.claim["kind"] for outcome in check_file(file) if outcome.valid]
    assert kinds == ["completion", "refutation", "clash", "completion"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_plain_batch_gives_what_any_other_does(cli, jobs):
    """A time-out takes each entry off the express path."""
    plain, timed = (
        cli("extend", "-", "--json", "--jobs", jobs, *flags, stdin=BATCH).records
        for flags in ([], ["--timeout", 600])
    )
    assert [record | {"seconds": 0} for record in plain] == [r | {"seconds": 0} for r in timed]


def test_a_plain_batch_is_checked_too(monkeypatch):
    wrong = Completions([bytes([1] * 81)], 1, False, 0)
    monkeypatch.setattr("sudoku_verify.commands.extend.express.complete", lambda *_, **__: wrong)
    with pytest.raises(Disagreement, match="checker rejects"):
        next(extend_all([Reading(Labels(Board(3), bytes(81)), None, 1, None, "")]))


def test_a_file_of_layouts_is_decided_layout_by_layout(cli):
    run = cli("extend", "--regions", "-", "--json", stdin="AAABCABBCCDBCDDD\nAAABABBBCCCDCDDD\n")
    assert [record["evidence"] for record in run.records] == ["certified"] * 2
    assert [record["regions"][1] for record in run.records] == [[3, 1, 2, 2], [1, 2, 2, 2]]


@pytest.mark.parametrize(
    "arguments", [[], ["--regions", "AABB", "-n", 3], [GOOD, "--count-limit", 0], ["no-such.txt"]]
)
def test_bad_usage_gets_one_line(cli, arguments):
    run = cli("extend", *arguments)
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_endless_stream_is_read_only_a_little_ahead(jobs):
    taken = count()
    results = extend_all((Position(Board(2)) for _ in taken), jobs=jobs)
    assert all(result.ok for result in islice(results, 20))
    results.close()
    assert next(taken) < 2500  # four chunks a worker, of 256 at most


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("good", [1, 5])
def test_a_stream_that_turns_bad_loses_no_answer_before_that(jobs, good):
    def stream():
        yield from [PROPER] * good
        raise BadInput("the rest is unreadable")

    results = []
    with pytest.raises(BadInput, match="unreadable"):
        results.extend(extend_all(stream(), jobs=jobs))
    assert len(results) == good


@pytest.mark.skipif(sys.platform != "linux", reason="the workers must be forks, to see the patch")
def test_a_dead_worker_is_explained_and_loses_no_entry():
    script = """
import os
from sudoku_verify import Board, Position, extend_all
from sudoku_verify.commands.extend.question import Question

answer = Question.answer
Question.answer = lambda q, *rest: os._exit(9) if q.board.side == 6 else answer(q, *rest)
boards = [Board(2)] * 3 + [Board(2, 3)] + [Board(2)] * 40
for result in extend_all(map(Position, boards), jobs=2):
    print(result.verdict, result.board.side, result.reason)
"""
    lines = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert lines.pop(3).startswith("unknown 6 a worker process died")
    assert lines == ["extendable 4 None"] * 43


@pytest.mark.parametrize(
    ("stated", "fault"),
    [
        ("1234341221434321", None),
        ("1243431221343421", None),
        ("1234341221434312", "both put"),
        ("2134342112434312", "but r1c1=1 is given"),
    ],
)
def test_a_stated_solution_is_checked(stated, fault):
    position = Position(Board(2), [Move.of(1, 1, 1)])
    reading = Reading(position, None, 1, None, "", solution=tuple(map(int, stated)))
    [result] = extend_all([reading])
    assert (result.verdict, result.exit_code) == ("extendable", bool(fault))
    assert result.unmet == ("stated_solution_ok",) * bool(fault)
    assert (fault or "The stated solution is right") in text_of(report_of(result), 200)


def test_the_timeout_covers_an_export(cli, tmp_path):
    run = cli("extend", "r1c1=1", "-n", 6, "--export", tmp_path, "--timeout", 0.05, "--json")
    assert (run.code, run.record["verdict"], list(tmp_path.iterdir())) == (3, "unknown", [])


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_stops_a_batch_and_its_workers():
    lines = ['{"n": 2, "k": 2, "position": [[1, 1, 1]]}'] + ['{"n": 3, "k": 3, "position": []}'] * 3
    command = [sys.executable, "-m", "sudoku_verify", "extend", "-", "--json", "--jobs", "2"]
    with subprocess.Popen(
        [*command, "--count-limit", str(10**9)],
        **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE),
        text=True,
        start_new_session=True,
    ) as child:
        try:
            child.stdin.write("\n".join(lines))
            child.stdin.close()
            assert '"count": 72' in child.stdout.readline()
            os.killpg(child.pid, signal.SIGINT)
            assert child.wait(30) == 130
        finally:
            child.kill()
        assert "Traceback" not in child.stderr.read()
    with pytest.raises(ProcessLookupError):
        os.killpg(child.pid, 0)
