import itertools
import json

import pytest
from attrs import evolve

from sudoku_check import check_file
from sudoku_models import BadInput, Board, Move, Position
from sudoku_models.solutions import solutions
from sudoku_models.variants import with_variant
from sudoku_verify.commands.extend.core import certified_core
from sudoku_verify.commands.extend.extend import extend
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.search.extension import cases, remainder, search
from sudoku_verify.search.extension.decide import Completed, Refuted, decide
from sudoku_verify.solvers.cadical import Cadical
from tests.verify.extend.positions import (
    NEEDS_CASES,
    NO_PLACE,
    PROPER,
    crowded_row,
    read,
    scattered,
)

JIGSAW = Board.jigsaw([[1, 1, 1, 2], [3, 1, 2, 2], [3, 3, 4, 2], [3, 4, 4, 4]])
BOARDS = [Board(1, 5), Board(2, 3), Board(3, 2), Board(3, diagonals=True), JIGSAW, Board(4)]
BOARDS += [Board(2, dimensions=3), with_variant(Board(2, 3), "anti-knight")]
BOARDS += [with_variant(Board(3), "windoku")]


@pytest.fixture
def no_solver(monkeypatch):
    monkeypatch.setattr(search, "Remainder", None)


def texts(result):
    return [reason.text for reason in result.reasons]


def assert_completed(result):
    assert (result.verdict, result.evidence) == ("extendable", "certified")
    assert result.solution.is_solution and result.solution.moves >= result.position.moves


@pytest.mark.parametrize("engine", ["cadical", "z3"])
@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_every_kind_of_board_is_completed(board, engine):
    assert_completed(extend(scattered(board, 1), engine=engine))


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_every_kind_of_board_is_refuted_with_a_minimal_core(board, tmp_path):
    first, *rest = board.cells_of(board.units_of((1,) * board.dimensions)[-1])
    position = Position(board, [Move(cell, x) for x, cell in enumerate(rest, 1)])
    position = position.play(
        next(
            move
            for move in position.legal_moves()
            if Position(board, [move]).clash_with(Move(first, board.side)) and move.cell != first
        )
    )
    result = extend(position, shrink=60, certificate=tmp_path / "c.jsonl")
    assert (result.verdict, result.core_minimal) == ("unextendable", True)
    [outcome] = check_file(tmp_path / "c.jsonl")
    assert outcome.valid and outcome.claim["minimal"]


@pytest.mark.parametrize("engine", ["cadical", "z3"])
def test_a_proper_puzzle_is_unique_and_minimal(engine):
    result = extend(PROPER, unique=True, minimal=True, count=True, engine=engine)
    assert (result.ok, result.unique, result.minimal, result.count) == (True, True, True, 1)


def test_a_clue_fewer_gives_two_solutions():
    result = extend(PROPER.without(Move.of(1, 1, 9)), unique=True)
    assert (result.verdict, result.unique, result.exit_code) == ("extendable", False, 1)
    assert result.second_solution.is_solution and result.second_solution != result.solution


def test_a_clue_more_is_named_as_spare():
    extra = min(extend(PROPER).solution.moves - PROPER.moves)
    result = extend(PROPER.play(extra), minimal=True)
    assert (result.minimal, result.exit_code) == (False, 1) and extra in result.spare


@pytest.mark.parametrize(
    ("board", "count"), [(Board(1), 1), (Board(1, 3), 12), (Board(1, 4), 576), (Board(2), 288)]
)
def test_counts_match_the_published_ones(board, count):
    result = extend(Position(board), count=True)
    assert (result.count, result.count_complete) == (count, True)


@pytest.mark.parametrize("engine", ["cadical", "z3"])
@pytest.mark.parametrize(
    ("name", "count"), [("disjoint", 168), ("anti-knight", 24), ("anti-king", 0)]
)
def test_counts_with_extra_groups_match_the_known_ones(name, count, engine):
    result = extend(with_variant(Board(2), name), count=True, engine=engine)
    assert (result.count, result.count_complete, result.evidence) == (count, True, "certified")
    # That there is none is certified. Any other count is not.
    assert bool(result.assumes) == (count > 0)


def test_a_small_group_need_not_hold_every_label():
    """Label 1 has no place in the group."""
    position = Position(Board(2, groups=[[(1, 2), (3, 3)]]), read("r1c1=1 r3c4=1", n=2).moves)
    assert extend(position, count=True).count == len(list(solutions(position))) > 0


def test_a_small_group_explains_and_stays_in_the_core():
    position = Position(
        Board(2, groups=[[(1, 4), (3, 1)]]), read("r1c1=1 r1c2=2 r1c3=3 r3c1=4", n=2).moves
    )
    result = extend(position)
    assert result.verdict == "unextendable" and Move.of(3, 1, 4) in result.core.moves
    assert "r3c1=4" in " ".join(texts(result))


@pytest.mark.parametrize("name", ["anti-knight", "disjoint"])
def test_shortcuts_for_boxes_are_skipped_on_a_large_board_with_groups(name):
    assert_completed(extend(scattered(with_variant(Board(3, 4), name), 3)))


@pytest.mark.parametrize(("limit", "complete"), [(5, False), (287, False), (288, True)])
def test_a_count_says_when_it_stopped_at_the_limit(limit, complete):
    result = extend(Position(Board(2)), count=True, count_limit=limit)
    assert (result.count, result.count_complete) == (limit, complete)


def test_an_illegal_position_gets_its_two_clashing_cells():
    result = extend(read("r1c1=5 r9c9=1 r3c3=5"))
    assert (result.verdict, result.evidence) == ("illegal", "certified")
    assert str(result.core) == "r1c1=5 r3c3=5"


def test_the_core_leaves_out_clues_that_play_no_part():
    result = extend(NO_PLACE.play(Move.of(9, 9, 9)), minimal=True)
    assert (result.core, result.core_minimal) == (NO_PLACE, True)
    assert (result.minimal, result.spare) == (False, (Move.of(9, 9, 9),))
    assert texts(result) == [
        "3 has no place left in row 1: r1c1 and r1c2 are filled; "
        "the other cells see r2c4=3, r3c7=3 and r4c3=3."
    ]


def test_with_no_time_to_shrink_the_verdict_stands():
    result = extend(NO_PLACE, shrink=0)
    assert (result.verdict, result.evidence) == ("unextendable", "certified")
    assert result.core_minimal is False


def test_shrinking_leaves_time_for_the_verdict(monkeypatch):
    def slow(clues, searching):
        assert searching.deadline.timeout <= 300
        return clues, {}

    monkeypatch.setattr("sudoku_verify.commands.extend.core.shrunk", slow)
    result = extend(NO_PLACE, minimal=True, timeout=600)
    assert (result.verdict, result.core_minimal, result.minimal) == ("unextendable", False, None)


def test_the_budget_for_shrinking_does_not_depend_on_the_clock(monkeypatch):
    first = extend(NEEDS_CASES, shrink=0.0005)
    monkeypatch.setattr(
        "sudoku_verify.runtime.deadline.monotonic", itertools.count(10**9, 100).__next__
    )
    assert extend(NEEDS_CASES, shrink=0.0005).core == first.core
    assert not first.core_minimal and extend(NEEDS_CASES).core_minimal


def test_a_hall_set_refutes_with_no_solver(no_solver):
    [text] = texts(extend(crowded_row(), shrink=0))
    assert text.startswith("These 15 cells of row 1 share 14 labels")


def test_a_hall_set_is_found_after_forced_moves(no_solver):
    position = read(
        "....6.....372...9.....9.4.8...............5........6.......7........1........3..."
    )
    *forced, last = texts(extend(position, shrink=0))
    assert "the only" in forced[0] and last.endswith("which is too few.")


def test_a_label_with_too_few_columns_refutes_with_no_solver(no_solver):
    """Rows 1 to 3 leave label 8 only the last two columns, though each alone is content."""
    moves = [Move.of(r, c, (2 * r + c) % 7 + 1) for r in (1, 2, 3) for c in range(1, 7)]
    [text] = texts(extend(Position(Board(1, 8), moves), shrink=0))
    assert "8 can go only in column 7 and column 8, which is too few" in text


def test_cases_come_only_when_the_other_reasons_run_out():
    reasons = extend(NEEDS_CASES, shrink=0).reasons
    opening = next(reason for reason in reasons if reason.depth)
    assert opening.text.startswith("Suppose") and reasons[0].depth == reasons[-1].depth == 0


@pytest.mark.parametrize("engine", ["cadical", "z3"])
def test_cadical_supplies_the_lemmas_whichever_engine_decided(engine, monkeypatch, tmp_path):
    monkeypatch.setattr(cases, "MAX_CASES", 0)
    result = extend(NEEDS_CASES, shrink=0, engine=engine, certificate=tmp_path / "c.jsonl")
    assert result.evidence == "certified" and "lemmas" in texts(result)[-1]
    assert json.loads((tmp_path / "c.jsonl").read_text().splitlines()[-1])[0] == []


def test_a_board_with_no_solution_has_the_empty_core():
    result = extend(Position(Board(1, 3, diagonals=True)))
    assert (result.verdict, result.core.moves, result.core_minimal) == ("unextendable", set(), True)
    assert "can be renamed" in texts(result)[0]


@pytest.mark.parametrize(
    ("board", "clues"),
    [
        *((Board(10), 25), (Board(2, dimensions=3), 3), (Board(4, 6), 10)),
        *((Board(5), 60), (Board(6, 4), 50), (Board(1, 30), 150), (Board(5, diagonals=True), 30)),
    ],
    ids=str,
)
def test_large_sparse_boards_need_no_solver(board, clues, no_solver):
    assert_completed(extend(scattered(board, clues)))


def test_a_large_sparse_board_has_a_second_solution_with_no_solver(no_solver):
    assert extend(scattered(Board(6), 10), unique=True).unique is False


def test_boxes_read_the_wrong_way_are_pointed_out():
    solution = extend(Position(Board(3, 2))).solution
    assert extend(evolve(solution, board=Board(2, 3))).extendable_turned
    assert not extend(read("r1c1=1 r1c2=1", n=2, k=3)).extendable_turned


def test_a_timeout_gives_unknown_and_no_certificate(tmp_path):
    result = extend(PROPER, timeout=0, certificate=tmp_path / "c.jsonl")
    assert (result.verdict, result.evidence, result.exit_code) == ("unknown", None, 3)
    assert not list(tmp_path.iterdir())


def test_a_question_left_open_makes_the_verdict_unknown(monkeypatch):
    monkeypatch.setattr(remainder.cnf, "MAX_CLAUSES", 0)
    monkeypatch.setattr(search, "_GUESSES_IN_A_PROOF", 0)
    result = extend(PROPER, unique=True, count=True)
    assert (result.verdict, result.count) == ("unknown", None)
    assert result.solution.is_solution and "beyond the limit" in result.reason


def test_a_wrong_solution_is_never_reported(monkeypatch):
    monkeypatch.setattr(search.Search, "solution", lambda *_: [1] * 81)
    with pytest.raises(Disagreement, match="checker rejects"):
        extend(PROPER)


def test_a_wrong_unsat_is_never_reported(monkeypatch):
    monkeypatch.setattr(remainder, "solve_in_z3", lambda *_: None)
    with pytest.raises(Disagreement):
        extend(read("r1c1=1"), engine="z3")


@pytest.mark.parametrize(
    "options", [{"engine": "x"}, {"count_limit": 0}, {"shrink": -1}, {"timeout": float("nan")}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(BadInput):
        extend(PROPER, **options)


def test_a_board_beyond_the_limit_is_refused_at_once():
    with pytest.raises(BadInput, match="limit"):
        extend(Position(Board(1000)))


@pytest.mark.parametrize(("position", "satisfiable"), [(PROPER, True), (NO_PLACE, False)])
def test_exported_formulas_stand_alone(position, satisfiable, tmp_path):
    import z3

    for engine in ("cadical", "z3"):
        extend(position, engine=engine, export=tmp_path, shrink=0)
    header, *lines = (tmp_path / "position-1.cnf").read_text().splitlines()
    assert header == f"p cnf 729 {len(lines)}"
    assert Cadical([*map(int, line.split()[:-1])] for line in lines).solve() is satisfiable
    solver = z3.SolverFor("QF_FD")
    solver.from_file(str(tmp_path / "position-1.smt2"))
    assert solver.check() == (z3.sat if satisfiable else z3.unsat)


@pytest.mark.parametrize(("name", "answer"), [("anti-knight", "sat"), ("anti-king", "unsat")])
def test_cvc5_reads_the_export_in_strict_mode(name, answer, tmp_path):
    cvc5 = pytest.importorskip("cvc5")
    position = Position(with_variant(Board(2), name), [Move.of(1, 1, 1)])
    extend(position, engine="z3", export=tmp_path)
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("strict-parsing", "true")
    parser = cvc5.InputParser(solver)
    parser.setFileInput(cvc5.InputLanguage.SMT_LIB_2_6, str(tmp_path / "position-1.smt2"))
    said = ""
    while not (command := parser.nextCommand()).isNull():
        said += command.invoke(solver, parser.getSymbolManager())
    assert said.strip() == answer


def test_decide_gives_a_solution_or_a_core_with_its_steps():
    assert decide(PROPER) == Completed(extend(PROPER).solution)
    assert decide(NO_PLACE) == Refuted(NO_PLACE, [["stuck", [1, 1, 3]]])
    assert decide(read("r1c1=1 r1c2=1")).steps == []


def test_only_an_unextendable_position_has_a_core():
    assert certified_core(NO_PLACE).clues == NO_PLACE
    with pytest.raises(BadInput):
        certified_core(PROPER)
