"""Each rule of a refutation, on evidence small enough to follow by eye.

Every forged proof here is of a false claim: its moves do have a solution.
"""

import pytest

from sudoku_check.errors import Invalid
from sudoku_check.facts import Facts
from sudoku_check.refute import entail, refute
from sudoku_check.rules import Board

TWO, THREE, FOUR = Board(1, 2), Board(1, 3), Board(1, 4)
CROSSED = Board(1, 2, diagonals=True)


def cell(row, column):
    return [-1, row, column]


def row(number, label):
    return [1, number, label]


def facts_of(board, *moves):
    facts = Facts(board)
    for move in moves:
        facts.place(move)
    return facts


def rejected(board, moves, steps, match=None):
    with pytest.raises(Invalid, match=match):
        refute(board, moves, steps)


def test_a_cell_with_no_label_and_a_label_with_no_place_refute():
    refute(TWO, [(1, 1, 1), (2, 2, 2)], [["stuck", cell(1, 2)]])
    refute(TWO, [(1, 1, 1), (2, 2, 2)], [["stuck", row(1, 2)]])


def test_moves_that_clash_need_no_steps_but_a_repeated_move_is_no_clash():
    refute(TWO, [(1, 1, 1), (1, 2, 1)], [])
    rejected(TWO, [(1, 1, 1), (1, 1, 1)], [], "end before a contradiction")


@pytest.mark.parametrize("requirement", [cell(1, 1), cell(1, 2), row(1, 1), row(2, 1)])
def test_a_requirement_that_is_met_or_open_is_not_stuck(requirement):
    rejected(TWO, [(1, 1, 1)], [["stuck", requirement]], "not stuck")


@pytest.mark.parametrize(
    "requirement",
    [
        *([-1, 1, 3], [-1, 0, 1], [-1, 1], [-1, 1, 1, 1], [-1.0, 1, 1]),
        *([1, 1, 0], [1, 1, 3], [1, 3, 1], [3, 1, 1], [1, 1, 1.5], [], "r1c1", None),
    ],
)
def test_a_requirement_off_the_board_is_not_stuck(requirement):
    full = [(1, 1, 1), (1, 2, 2), (2, 1, 2), (2, 2, 1)]
    rejected(TWO, full, [["stuck", requirement]], "bad requirement|no such|the board|not a move")


def test_forced_moves_lead_on_to_a_contradiction():
    steps = [["forced", [1, 2, 2], cell(1, 2)], ["stuck", cell(2, 2)]]
    refute(CROSSED, [(1, 1, 1)], steps)
    rejected(CROSSED, [(1, 1, 1)], steps[1:], "not stuck")


@pytest.mark.parametrize("requirement", [cell(2, 2), cell(1, 2), row(2, 2)])
def test_a_move_with_an_alternative_is_not_forced(requirement):
    steps = [["forced", [2, 2, 2], requirement], ["stuck", cell(1, 2)]]
    rejected(TWO, [(1, 1, 1)], steps, "not forced")


def test_an_unused_label_may_be_named():
    steps = [["relabel", [1, 1, 1]], ["forced", [1, 2, 2], cell(1, 2)], ["stuck", cell(2, 2)]]
    refute(CROSSED, [], steps)


@pytest.mark.parametrize("move", [[2, 2, 2], [1, 2, 1], [2, 1, 1]])
def test_naming_needs_the_label_and_all_the_cells_labels_to_be_unused(move):
    rejected(TWO, [(1, 1, 1)], [["relabel", move], ["stuck", cell(2, 1)]], "no mere choice")


def test_naming_looks_at_the_moves_own_cell():
    facts = facts_of(THREE, (2, 3, 1))
    facts.relabel((2, 1, 3))
    assert facts.placed == {(2, 3, 1), (2, 1, 3)}
    with pytest.raises(Invalid):
        facts_of(THREE, (2, 3, 1)).relabel((1, 2, 3))


def test_naming_labels_cannot_make_a_solution_unique():
    with pytest.raises(Invalid, match="cannot be swapped"):
        entail(TWO, [], [(1, 1, 1)], [["relabel", [1, 1, 1]], ["resolve", []], [[], [0]]])


def test_a_refuted_supposition_bars_its_move():
    def case(x):
        return [
            "suppose",
            [1, 1, x],
            [["forced", [1, 2, 3 - x], cell(1, 2)], ["stuck", cell(2, 2)]],
        ]

    refute(CROSSED, [], [case(1), case(2), ["stuck", cell(1, 1)]])
    rejected(CROSSED, [], [case(1), ["stuck", cell(1, 1)]], "not stuck")


def test_a_supposition_must_be_refuted():
    steps = [["suppose", [1, 2, 2], []], ["stuck", cell(1, 2)]]
    rejected(TWO, [(1, 1, 1)], steps, "end before a contradiction")


def test_suppositions_nest_32_deep_and_no_more():
    stuck, clues = ["stuck", cell(1, 2)], [(1, 1, 1), (2, 2, 2)]
    steps = [stuck]
    for _ in range(32):
        steps = [["suppose", [1, 1, 1], steps], stuck]
    refute(TWO, clues, steps)
    rejected(TWO, clues, [["suppose", [1, 1, 1], steps], stuck], "more than 32 deep")


def test_nothing_learnt_under_a_supposition_outlives_it():
    wrong = ["suppose", [2, 2, 2], [["stuck", cell(1, 2)]]]
    rejected(TWO, [(1, 1, 1)], [wrong, ["stuck", cell(1, 2)]], "not stuck")
    rejected(TWO, [(1, 1, 1)], [wrong, ["forced", [2, 2, 2], cell(2, 2)]], "not forced")
    inner = ["suppose", [2, 2, 1], [["stuck", cell(1, 2)]]]
    nested = ["suppose", [2, 2, 2], [inner, ["stuck", cell(1, 2)]]]
    rejected(TWO, [(1, 1, 1)], [nested, ["stuck", cell(2, 2)]], "not stuck")


# Labels 1 and 2 are kept out of r1c1 and r1c2, and with the last two moves out of r1c3 too.
PAIR = [(2, 1, 1), (3, 1, 2), (3, 2, 1), (4, 2, 2)]
TRIPLE = [*PAIR, (4, 3, 1), (2, 3, 2)]
CELLS, LABELS = [cell(1, 1), cell(1, 2), cell(1, 3)], [row(1, 3), row(1, 4)]


def test_three_cells_cannot_share_two_labels():
    refute(FOUR, TRIPLE, [["hall", CELLS, LABELS]])


def test_a_hall_set_must_cover_every_possible_move():
    rejected(FOUR, PAIR, [["hall", CELLS, LABELS]], "escapes")


def test_a_need_that_is_listed_twice_counts_twice():
    rejected(FOUR, PAIR, [["hall", [*CELLS[:2], CELLS[0]], LABELS]], "escapes")


def test_a_need_that_a_clue_meets_is_not_free():
    rejected(TWO, [(1, 1, 1)], [["hall", [cell(1, 1)], []]], "escapes")


def test_two_cells_with_two_labels_keep_them_from_the_other_cells():
    facts = facts_of(FOUR, *PAIR)
    assert not facts.count([*map(tuple, CELLS[:2])], [*map(tuple, LABELS)])
    assert facts.barred == {(1, c, x) for c in (3, 4) for x in (3, 4)}
    rejected(FOUR, PAIR, [["hall", CELLS[:2], LABELS]], "end before a contradiction")


def test_a_cover_to_spare_bars_nothing():
    facts = facts_of(FOUR, *PAIR)
    assert not facts.count([tuple(CELLS[0])], [*map(tuple, LABELS)])
    assert not facts.barred


# On a side of 2, r1c1 has the moves 1 and 2, r1c2 has 3 and 4, r2c1 has 5 and 6, r2c2 has 7 and 8.
RESOLVE = ["resolve", [cell(1, 1), cell(1, 2), cell(2, 2)]]
LEMMAS = [[[-1], [2, 3]], [[], [4, 1, 2, 3]]]


def test_lemmas_follow_from_their_hints():
    refute(CROSSED, [], [RESOLVE, *LEMMAS])


def test_two_rivals_exclude_each_other_without_a_hint():
    refute(CROSSED, [], [RESOLVE, LEMMAS[0], [[-1, -3], []], LEMMAS[1]])


def test_lemmas_for_one_board_fail_on_another():
    rejected(TWO, [], [RESOLVE, *LEMMAS], "clause 4 does not follow")


@pytest.mark.parametrize(
    "lemmas",
    [
        [],
        [[[], []]],
        [[[], [1]]],
        [[[], [0]]],
        [[[], [4]]],
        [[[], [1, 2, 3]]],
        [[[1, 2], [1]]],
        [[[-1], []], [[-2], []], [[], [4, 5, 1]]],
        [[[-1, -1], []], [[-2, -2], []], [[], [4, 5, 1]]],
        [[[0, 0], []], [[], [4, 4]]],
        [[[-9, -1], []], [[], [1]]],
        [[[1.0, 2], [1]], [[], [4]]],
        [["lemma"]],
    ],
)
def test_no_lemmas_refute_a_board_that_has_a_solution(lemmas):
    rejected(TWO, [], [RESOLVE, *lemmas])


@pytest.mark.parametrize("literal", [0, 9, -9, 1.0, True])
def test_a_lemma_speaks_only_of_moves(literal):
    steps = [RESOLVE, [[literal, -1], [2, 3]], [[-1], [2, 3]], [[], [5, 1, 2, 3]]]
    rejected(CROSSED, [], steps, "no move number|whole numbers")


def test_moves_are_numbered_by_row_then_column_then_label():
    goal, premises = [(2, 3, 2)], ["resolve", [cell(2, 3)]]
    entail(THREE, [(2, 1, 1), (1, 3, 3)], goal, [premises, [[17], [1]], [[], [2, 0]]])
    entail(THREE, [(2, 1, 2), (1, 3, 3)], [(2, 3, 1)], [premises, [[16], [1]], [[], [2, 0]]])
    entail(TWO, [(1, 1, 2)], [(2, 2, 2)], [RESOLVE, [[8], [2, 3]], [[], [4, 0]]])


def test_a_goal_that_is_still_open_is_not_entailed():
    entail(TWO, [(1, 1, 1)], [(1, 1, 1)], [["resolve", []], [[], [0]]])
    with pytest.raises(Invalid, match="does not follow"):
        entail(TWO, [], [(1, 1, 1)], [["resolve", []], [[], [0]]])


@pytest.mark.parametrize("step", [["guess"], [], 7, None, ["stuck"], ["hall", 1, 2], {"a": 1}])
def test_anything_else_is_no_step(step):
    rejected(CROSSED, [(1, 1, 1), (1, 2, 2)], [step, ["stuck", cell(2, 2)]])


def test_nothing_is_read_beyond_the_contradiction():
    steps = iter([["stuck", cell(1, 2)], "next"])
    refute(TWO, [(1, 1, 1), (2, 2, 2)], steps)
    assert list(steps) == ["next"]
