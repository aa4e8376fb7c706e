from itertools import combinations

import pytest

from sudoku_check import check_file
from sudoku_models import BadInput, Board, Move, Position
from sudoku_models.move import conflict
from sudoku_verify.commands.extend import repair
from sudoku_verify.commands.extend.extend import extend
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.search.extension.search import Search
from tests.verify.extend.positions import NO_PLACE, PROPER, read, scattered

SOLUTION = extend(PROPER).solution
FULLER = Position(PROPER.board, PROPER.moves | set(list(SOLUTION)[::4]))


def mistyped(position, *cells):
    wrong = [Move(cell, SOLUTION.label_at(cell) % 9 + 1) for cell in cells]
    return Position(position.board, [*(m for m in position if m.cell not in cells), *wrong])


def claims_in(path):
    outcomes = list(check_file(path))
    assert all(outcome.valid for outcome in outcomes)
    return {outcome.claim["kind"]: outcome.claim for outcome in outcomes}


def stop_at(monkeypatch, owner, name, calls):
    """The time runs out in this call of the method."""
    method, left = getattr(owner, name), iter(range(calls - 1))

    def counted(*arguments, **keywords):
        if next(left, None) is None:
            raise OutOfTime
        return method(*arguments, **keywords)

    monkeypatch.setattr(owner, name, counted)


def test_a_mistyped_clue_is_a_suspect_with_its_right_label(tmp_path):
    result = extend(mistyped(FULLER, (1, 6)), repair=True, certificate=tmp_path / "c.jsonl")
    assert (len(result.repair), result.repair_smallest, result.exit_code) == (1, True, 1)
    assert 2 in {suspect.clue.cell: suspect.labels for suspect in result.suspects}[1, 6]
    assert {"repair", "suspects"} < claims_in(tmp_path / "c.jsonl").keys()


def test_two_mistyped_clues_leave_no_suspect():
    position = mistyped(SOLUTION, (1, 1), (9, 5))
    result = extend(position, repair=True)
    assert (set(result.repair), result.suspects) == (position.moves - SOLUTION.moves, ())
    pairs = [pair for pair in combinations(position, 2) if conflict(position.board, *pair)]
    assert [(clash.first, clash.second) for clash in result.clashes] == pairs


def test_a_large_board_is_repaired():
    position = Position(Board(5), [*scattered(Board(5), 20), Move.of(1, 1, 1), Move.of(1, 2, 1)])
    assert len(extend(position, repair=True).repair) == 1


def test_an_extendable_position_needs_no_repair():
    result = extend(PROPER, repair=True)
    assert (result.ok, result.repair, result.suspects, result.clashes) == (True, (), (), ())


def test_a_board_with_no_solution_has_no_repair(cli):
    run = cli("extend", "r1c1=1", "-n", 2, "--extra", "anti-king", "--repair")
    assert run.code == 1 and "No removal helps" in run.out


def test_a_stopped_repair_is_kept_and_not_called_smallest(monkeypatch, tmp_path):
    stop_at(monkeypatch, repair.Repairer, "_within", 1)
    result = extend(NO_PLACE, repair=True, certificate=tmp_path / "c.jsonl")
    assert (result.verdict, result.repair_smallest, result.suspects) == (
        "unextendable",
        False,
        None,
    )
    assert result.repair and "smallest" not in claims_in(tmp_path / "c.jsonl")["repair"]


@pytest.mark.parametrize("engine", ["cadical", "z3"])
def test_a_proper_puzzles_safe_moves_are_forced(engine):
    result = extend(PROPER, moves=True, engine=engine)
    assert set(result.safe) == set(result.forced) == SOLUTION.moves - PROPER.moves
    assert set(result.fatal) == set(PROPER.legal_moves()) - SOLUTION.moves


def test_one_solution_vouches_for_many_moves(tmp_path):
    result = extend(Board(3), moves=True, certificate=tmp_path / "c.jsonl")
    assert (len(result.safe), result.forced, result.fatal) == (729, (), ())
    assert len((tmp_path / "c.jsonl").read_text().splitlines()) < 40


def test_every_legal_move_of_an_unextendable_position_is_fatal():
    result = extend(NO_PLACE, moves=True)
    assert (result.safe, result.fatal, result.exit_code) == ((), (*NO_PLACE.legal_moves(),), 1)
    assert extend(read("r1c1=1 r1c2=1"), moves=True).fatal is None


@pytest.mark.parametrize(("name", "calls"), [("run_completer", 4), ("steps", 3)])
def test_stopped_moves_are_kept_and_not_called_complete(monkeypatch, tmp_path, name, calls):
    position = PROPER.without(Move.of(1, 1, 9))
    whole = extend(position, moves=True)
    stop_at(monkeypatch, Search, name, calls)
    result = extend(position, moves=True, certificate=tmp_path / "c.jsonl")
    assert (result.verdict, result.moves_complete, result.exit_code) == ("extendable", False, 3)
    assert set() < set(result.safe) <= set(whole.safe) and set(result.fatal) < set(whole.fatal)
    assert "complete" not in claims_in(tmp_path / "c.jsonl")["moves"]


def test_a_huge_board_is_not_diagnosed():
    with pytest.raises(BadInput, match="the limit for --moves and --repair"):
        extend(Board(9), moves=True)


@pytest.mark.parametrize(("flag", "words"), [("--moves", "fatal"), ("--repair", "suspect")])
def test_the_svg_shows_the_diagnosis(cli, tmp_path, flag, words):
    cli("extend", "r1c1=1 r1c2=2 r2c3=3 r4c4=1", "-n", 2, flag, "--svg", tmp_path / "a.svg")
    assert words in (tmp_path / "a.svg").read_text()


def test_a_batch_is_diagnosed_and_drawn(cli, tmp_path):
    lines = "\n".join(["11" + "." * 14, "12....3" + "." * 9, "12....1" + "." * 9])
    flags = ["--repair", "--moves", "--jobs", 2, "--html", tmp_path / "page.html"]
    clash, stuck, fine = cli("extend", "-", "--json", *flags, stdin=lines).records
    assert clash["clashes"] == [{"first": [1, 1, 1], "second": [1, 2, 1], "unit": "row 1"}]
    assert {"clue": [2, 3, 3], "labels": [1, 2]} in stuck["suspects"]
    assert [2, 4, 2] in fine["forced"] and [2, 4, 3] in fine["fatal"]
    page = (tmp_path / "page.html").read_text()
    assert "a suspect" in page and "fatal: in no solution" in page
