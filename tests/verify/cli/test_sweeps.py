"""Lists and ranges give one result for each combination, as a batch."""

import shlex

import pytest

from sudoku_verify import check
from sudoku_verify.runtime.errors import OutOfTime


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line, **more: cli(*shlex.split(line), **more)


def cells(done, *keys):
    return [tuple(record.get(key) for key in keys) for record in done.records]


@pytest.mark.parametrize(
    ("sizes", "pairs"),
    [
        ("-n 1..2 -k 2,3", [(1, 2), (1, 3), (2, 2), (2, 3)]),
        ("-n 1..3", [(1, 1), (2, 2), (3, 3)]),
        ("-n '3, 1..2, 3' -k 1", [(3, 1), (1, 1), (2, 1)]),
        ("-k 1,2", [(3, 1), (3, 2)]),
        ("-n 2..2", [(2, 2)]),
    ],
)
def test_there_is_one_result_for_each_pair(run, sizes, pairs):
    assert cells(run(f"unextendable {sizes} --json"), "n", "k") == pairs


@pytest.mark.parametrize("command", ["prove", "synthesize", "extend r1c1=1", "trap", "game"])
def test_each_command_that_starts_from_a_board_sweeps(run, command):
    assert cells(run(f"{command} -n 1,2 -k 2 --json"), "n", "k") == [(1, 2), (2, 2)]


def test_an_infinite_board_sweeps_too(run):
    done = run("infinite play --rounds 2 -n 2..3,inf --json")
    assert cells(done, "n", "k") == [(2, None), (3, None), (None, None)]


@pytest.mark.parametrize("sides", ["both", "solver,spoiler"])
def test_first_takes_both_sides(run, sides):
    done = run(f"trap -n 2 --first {sides} --shortest --json")
    assert cells(done, "first", "moves") == [("solver", 2), ("spoiler", 3)]


def test_prove_takes_several_strategies_and_exits_as_a_batch(run, root):
    files = shlex.quote(str(root / "examples/strategies/next-label.toml"))
    done = run(f"prove {files} mirror -n 2 --json")
    assert (done.code, cells(done, "verdict")) == (1, [("refuted",), ("proved",)])


def test_a_bad_item_is_named_and_stops_no_other(run):
    done = run("extend r3c3=1 -n 1..2 --json")
    assert (done.code, cells(done, "verdict", "n")) == (2, [("error", 1), ("extendable", 2)])
    assert "-n 1: " in done.err


def test_a_hard_item_costs_only_its_own_cell(run, monkeypatch):
    from sudoku_verify.cli.inputs import ReadFlags

    def start(flags, source, usual=ReadFlags.start):
        if flags.n == 1:
            raise OutOfTime
        return usual(flags, source)

    monkeypatch.setattr(ReadFlags, "start", start)
    done = run("game -n 1..2 --timeout 600 --json")
    assert (done.code, cells(done, "verdict", "n")) == (3, [("unknown", 1), ("second-wins", 2)])


def test_one_file_holds_every_certificate(run):
    assert run("unextendable -n 2 -k 2,3 --certificate all.jsonl.gz").code == 0
    assert [(result.ok, result.claim["k"]) for result in check("all.jsonl.gz")] == [
        (True, 2),
        (True, 3),
    ]


def test_each_item_has_its_own_checkpoint_output_and_exports(run, tmp_path):
    assert run("trap -n 2 --first both --checkpoint c.sqlite").code == 0
    assert run("synthesize -n 2 -k 1,2 --output found.toml --export o").code == 0
    assert sorted(path.name for path in [*tmp_path.iterdir(), *tmp_path.glob("o/*")]) == [
        *("c-first-solver.sqlite", "c-first-spoiler.sqlite"),
        *("found-k1.toml", "found-k2.toml", "k1", "k2", "o"),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("trap -n 3..1", "range 3..1 is empty"),
        ("trap -n 1,,2", "-n takes a whole number"),
        ("trap -k 1-3", "a range such as 1..4"),
        ("trap -n 1..99999999999999999999", "at most 1,000 items"),
        ("trap -n 1..40 -k 1..40", "at most 1,000 items"),
        ("trap --first nobody", "solver, spoiler or both"),
        ("trap -n 2 --first both --from -", "save that as a file"),
    ],
)
def test_a_senseless_sweep_is_refused_before_any_work(run, line, cause):
    done = run(line, stdin="r1c1=1")
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err


def test_a_summary_has_one_row_for_each_item(run, tmp_path):
    run("trap -n 2 -k 1..2 --first both --shortest --summary t.CSV --tikz f.tex --svg f.svg")
    assert len((tmp_path / "t.CSV").read_text().splitlines()) == 1 + 4
    assert "tikzpicture" in (tmp_path / "f.tex").read_text()


@pytest.mark.parametrize(
    "flag", ["--svg f.pdf", "--svg f.PNG.gz", "--tikz f.svg", "--html f.pdf", "--summary f.txt"]
)
def test_an_ending_that_names_another_format_is_refused(run, tmp_path, flag):
    done = run(f"trap -n 2 {flag}")
    assert (done.code, done.out, list(tmp_path.iterdir())) == (2, "", [])
    assert "a name that ends in ." in done.err


def test_a_batch_is_counted_by_what_was_asked(run):
    puzzles = "1.3..4..........\n1...............\n.23434122143432.\n"
    assert run("extend - --unique", stdin=puzzles).err.endswith(": 1 unique, 2 not unique\n")
