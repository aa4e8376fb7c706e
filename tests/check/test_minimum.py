import copy
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

from sudoku_check import check_claim, check_file
from sudoku_check.certificate import read_file
from sudoku_check.errors import Invalid
from sudoku_check.kinds import minimum
from sudoku_check.rules import Board

ROOT = Path(__file__).parents[2]
SOLUTION = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
SAMPLES = [(c, list(lines)) for c, lines in read_file(ROOT / "tests/samples/v1/minimum.jsonl")]


def certificate(diagonals=False):
    """The minimum of the 6x6 board: four clues, or two with diagonals."""
    return copy.deepcopy(SAMPLES[diagonals])


def having(key, lines):
    return [line for line in lines if isinstance(line, dict) and key in line]


def reason(claim, lines):
    outcome = check_claim(claim, lines)
    assert not outcome.valid
    return outcome.reason


def test_the_statement_has_the_position_and_the_bound():
    outcome = check_claim(*certificate())
    assert outcome.valid
    assert "r1c1=2 r1c2=3 r2c4=1 r3c3=1 is legal and has no solution" in outcome.statement
    assert "fewer than 4 clues" in outcome.statement


@pytest.mark.parametrize("name", ["1x2", "1x4", "2x2", "3x3", "3x3-diagonals", "2x2x2"])
def test_a_stored_minimum_is_valid(name):
    [outcome] = check_file(ROOT / f"proofs/certificates/minimum-{name}.jsonl.gz")
    assert outcome.valid


def test_removing_any_line_is_rejected():
    claim, lines = certificate()
    assert len(having("class", lines)) == 1 + 1 + 11
    for i in range(len(lines)):
        assert reason(claim, lines[:i] + lines[i + 1 :])


def test_a_class_cannot_stand_in_for_another():
    claim, lines = certificate()
    lines[-1] = lines[-2]
    assert "is still owed" in reason(claim, lines)


@pytest.mark.parametrize("past_the_end", [False, True])
def test_a_class_can_use_only_a_listed_solution(past_the_end):
    claim, lines = certificate()
    count = len(having("solutions", lines)[-1]["solutions"])
    having("uses", lines)[-1]["uses"].append(count if past_the_end else -1)
    assert reason(claim, lines) == "there is no such solution"


def test_a_listed_solution_has_no_label_to_spare():
    claim, lines = certificate()
    having("solutions", lines)[0]["solutions"][0].append(1)
    assert reason(claim, lines) == "the solution has the wrong shape"


def test_a_lower_bound_on_a_huge_board_is_refused():
    position = [[1, 1, 1], *([2, c, c] for c in range(2, 66))]
    claim = {"kind": "minimum", "n": 1, "k": 65, "start": [], "position": position}
    assert "over 4096 cells" in reason(claim, [{"core": position}, ["stuck", [-1, 2, 1]]])


def test_removing_any_link_is_rejected():
    for i in range(11):
        claim, lines = certificate()
        del having("links", lines)[1]["links"][i]
        assert "are not its moves" in reason(claim, lines)


@pytest.mark.parametrize(
    "rows", [[1, 3, 2, 4, 5, 6], [1, 1, 3, 4, 5, 6], [1, 2, 3, 4, 5], [0, 1, 2, 3, 4, 5]]
)
def test_a_map_that_is_no_symmetry_is_rejected(rows):
    claim, lines = certificate()
    having("links", lines)[1]["links"][0][1][0] = rows
    assert "not one of the board's" in reason(claim, lines)


def test_lines_that_keep_the_diagonals_only_together_are_a_symmetry():
    cells, swap, still = minimum._CellSets(Board(2, 2, diagonals=True)), (2, 1, 4, 3), (1, 2, 3, 4)
    assert cells.is_symmetry([swap, swap])
    assert not any(map(cells.is_symmetry, [[swap, still], [still], [still] * 3]))


def test_a_true_symmetry_onto_an_unlisted_position_is_rejected():
    claim, lines = certificate()
    having("links", lines)[1]["links"][0][1][0] = [6, 5, 4, 3, 2, 1]
    assert "is still owed" in reason(claim, lines)


def test_a_corrupt_solution_is_rejected():
    claim, lines = certificate()
    grid = having("solutions", lines)[0]["solutions"][0]
    grid[-1], grid[-2] = grid[-2], grid[-1]
    assert "a solution repeats a label" in reason(claim, lines)


def test_dropping_the_last_completion_of_any_class_is_rejected():
    for i in range(11):
        claim, lines = certificate()
        having("uses", lines)[i]["uses"].pop()
        assert "no solution completes" in reason(claim, lines)


@pytest.mark.parametrize("repeats", [True, False])
def test_a_solution_must_repeat_labels_just_where_the_clues_do(repeats):
    claim, lines = certificate()
    grids = having("solutions", lines)[0]["solutions"]
    line, index = next(
        (line, index)
        for line in having("uses", lines)
        for index, grid in enumerate(grids)
        if (len({x for _, _, x in line["class"]}) == 1) == repeats
        and (len({grid[6 * r + c - 7] for r, c, _ in line["class"]}) == 1) != repeats
    )
    line["uses"].append(index)
    assert "does not complete" in reason(claim, lines)


def test_a_position_with_a_spare_clue_is_not_a_minimum():
    claim, lines = certificate()
    claim["position"].append([6, 6, 6])
    assert reason(claim, lines)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"position": [[1, 1, 1], [1, 2, 1]]}, "not legal"),
        ({"position": [[1, 1, 2], [1, 2, 3], [2, 4, 1], [4, 4, 4]]}, "must contain"),
        ({"start": [[6, 6, 6]]}, "must contain"),
        ({"start": [[1, 1, 2], [1, 1, 3]]}, "must contain"),
        # Two clues spoil this board, so the swaps of rows that the evidence relies on are false.
        ({"diagonals": True}, "are not its moves"),
    ],
)
def test_the_evidence_serves_no_other_claim(change, why):
    claim, lines = certificate()
    assert why in reason(claim | change, lines)


def test_a_position_that_is_its_own_start_needs_only_the_refutation():
    start = [[1, 1, 1], [2, 2, 2]]
    claim = {"kind": "minimum", "n": 1, "k": 2, "start": start, "position": start}
    refutation = [{"core": start}, ["stuck", [-1, 1, 2]]]
    outcome = check_claim(claim, refutation)
    assert outcome.valid and "that contains r1c1=1 r2c2=2 and has fewer than 2" in outcome.statement
    assert reason(claim | {"start": []}, refutation)


def test_an_unextendable_start_does_not_need_a_further_clue():
    start = [[1, 1, 1], [1, 2, 2], [2, 3, 3]]
    claim = {"kind": "minimum", "n": 1, "k": 3, "start": start, "position": [*start, [3, 1, 2]]}
    lines = [{"core": start}, ["stuck", [-1, 1, 3]], {"class": start, "uses": []}]
    assert "no solution completes" in reason(claim, lines)


def test_a_class_with_no_links_does_not_end_the_proof():
    claim, lines = certificate()
    first = having("links", lines)[0]
    first["links"] = []
    assert "are not its moves" in reason(claim, lines[: lines.index(first) + 1])


def test_a_class_with_no_legal_move_is_not_taken_to_be_extendable():
    stuck = [[1, 1, 1], [2, 2, 2]]
    line = {"class": stuck, "links": []}
    with pytest.raises(Invalid, match="are not its moves"):
        minimum._follow_links(
            minimum._CellSets(Board(1, 2)), {tuple(map(tuple, stuck))}, iter([line])
        )


def test_a_solution_of_the_start_proves_one_further_clue_and_not_two():
    start = [[1, 1, 1], [1, 2, 2]]
    spoiled = [*start, [2, 3, 3]]
    claim = {"kind": "minimum", "n": 2, "k": 2, "start": start, "position": spoiled}
    lines = [
        {"core": spoiled},
        ["stuck", [1, 1, 3]],
        {"solutions": [[label for row in SOLUTION for label in row]]},
        {"class": start, "uses": [0]},
    ]
    assert check_claim(claim, lines).valid
    assert "no solution completes" in reason(claim | {"position": [*spoiled, [4, 4, 1]]}, lines)


def test_the_rows_of_a_jigsaw_are_not_taken_to_be_alike():
    """Two clues spoil this layout, for r1c4 and r2c1 must agree. A Latin square takes four."""
    regions = [[1, 1, 1, 2], [1, 2, 2, 2], [3, 3, 4, 4], [3, 3, 4, 4]]
    claim, lines = next(read_file(ROOT / "proofs/certificates/minimum-1x4.jsonl.gz"))
    assert "the links of (empty) are not" in reason(claim | {"regions": regions}, lines)


@settings(max_examples=5)
@given(st.data())
def test_no_choice_of_completions_proves_a_false_minimum(data):
    """On 6x6 with diagonals two clues suffice. Claim three, from the honest first level on."""
    claim, lines = certificate(diagonals=True)
    grids = having("solutions", lines)[0]["solutions"]
    claim["position"].append([6, 2, 5])
    unmoved = [list(range(1, 7))] * 2
    cells = data.draw(st.permutations([[r, c] for r in range(1, 7) for c in range(1, 7)]))
    forged = [
        *lines[: lines.index({"solutions": grids})],
        {"class": [], "links": [[[*cell, 1], unmoved] for cell in cells]},
        {"solutions": grids},
        *({"class": [[*cell, 1]], "uses": list(range(len(grids)))} for cell in cells),
    ]
    assert "no solution completes" in reason(claim, forged)


def test_a_position_is_unspoilable_only_if_the_solution_has_every_legal_move():
    moves = [[r, c, x] for r, row in enumerate(SOLUTION, 1) for c, x in enumerate(row, 1)]
    claim = {"kind": "unspoilable", "n": 2, "k": 2}
    assert check_claim(claim | {"position": moves[4:]}, [SOLUTION]).valid
    assert "is legal" in reason(claim | {"position": moves[8:]}, [SOLUTION])
    assert "does not contain" in reason(claim | {"position": [[1, 1, 2]]}, [SOLUTION])
