"""Forgeries on boards with extra groups. Each is a true certificate about a neighbouring board."""

from pathlib import Path

import pytest

from sudoku_check import Malformed, check_claim
from sudoku_check.certificate import read_file

SAMPLES = Path(__file__).parents[1] / "samples/v1"
SOLUTION = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
PAIR, TWINS = [[1, 2], [3, 3]], [[1, 1], [3, 2]]  # the solution has a 1 in both twins
UNIT = [[1, 2], [1, 3], [3, 1], [3, 3]]
CLUES = [[1, 1, 1], [3, 4, 1]]  # they shut 1 out of the pair, and out of the unit
ONE_IN_THE_GROUP = [4, 1, 1]


def judge(kind, groups, evidence, **fields):
    return check_claim({"kind": kind, "n": 2, "k": 2, "groups": groups, **fields}, evidence)


def sample(name):
    return next((claim, list(lines)) for claim, lines in read_file(SAMPLES / f"{name}.jsonl"))


@pytest.mark.parametrize(
    "steps",
    [
        [["stuck", ONE_IN_THE_GROUP]],
        [["hall", [ONE_IN_THE_GROUP], []]],
        [["resolve", [ONE_IN_THE_GROUP]], [[], [1]]],
    ],
)
def test_only_a_unit_must_hold_every_label(steps):
    assert judge("refutation", [UNIT], steps, position=CLUES).valid
    for small in (PAIR, UNIT[:3]):
        assert judge("refutation", [small], steps, position=CLUES).reason == "no such requirement"


def test_the_last_place_in_a_small_group_is_not_forced():
    steps = [["forced", [3, 3, 1], ONE_IN_THE_GROUP], ["resolve", []], [[], [0]]]
    outcome = judge("refutation", [PAIR], steps, position=CLUES[:1])
    assert outcome.reason == "no such requirement"


def test_a_small_group_rules_moves_out():
    position = [[1, 1, 1], [1, 2, 2], [1, 3, 3], [3, 1, 4]]
    for steps in ([["stuck", [-1, 1, 4]]], [["resolve", [[-1, 1, 4]]], [[], [1]]]):
        assert judge("refutation", [[[1, 4], [3, 1]]], steps, position=position).valid
        assert not judge("refutation", [PAIR], steps, position=position).valid


def test_a_clash_in_a_small_group_makes_a_position_illegal():
    twins = [[*cell, 1] for cell in TWINS]
    assert judge("clash", [TWINS], [twins], position=twins).valid
    assert not judge("clash", [PAIR], [twins], position=twins).valid
    assert judge("refutation", [TWINS], [], position=twins).reason == "the position is not legal"


def test_a_solution_repeats_no_label_in_a_small_group():
    assert judge("completion", [PAIR], [SOLUTION], position=[]).valid
    outcome = judge("completion", [PAIR, TWINS], [SOLUTION], position=[])
    assert outcome.reason == "a solution repeats a label"
    assert "the extra groups r1c2 r3c3 / r1c1 r3c2" in outcome.statement


def test_a_defence_rests_on_solutions_of_its_own_board():
    labels = [label for row in SOLUTION for label in row]
    lines = [{"solution": labels}, {"position": [], "solutions": [0]}]
    claim = {"position": [], "first": "spoiler", "moves": 1}
    assert judge("no-faster-win", [PAIR], lines, **claim).valid
    assert judge("no-faster-win", [TWINS], lines, **claim).reason == "a solution repeats a label"


def test_a_symmetry_keeps_the_small_groups():
    swap = {"axes": [1, 2], "lines": [[2, 1, 3, 4], [1, 2, 3, 4]], "labels": [1, 2, 3, 4]}
    labels = [label for row in SOLUTION for label in row]
    lines = [swap, {"solution": labels}, {"position": [], "solutions": [0], "symmetries": [0]}]
    claim = {"position": [], "first": "spoiler", "moves": 1}
    assert judge("no-faster-win", [PAIR], lines, **claim).reason == (
        "a symmetry does not take groups to groups"
    )
    assert judge("no-faster-win", [[[3, 1], [4, 4]]], lines, **claim).valid


def test_a_mirror_heeds_the_small_groups():
    cells = [[[r, c], [5 - r, 5 - c]] for r in (1, 2) for c in range(1, 5)]
    lines, claim = [[[x, x] for x in range(1, 5)], cells], {"strategy": "mirror", "opening": []}
    assert judge("pairing", [PAIR, [[4, 3], [2, 2]]], lines, **claim).valid
    assert "the reply is illegal" in judge("pairing", [[[1, 1], [2, 3]]], lines, **claim).reason
    # These are torn, but the first forbids nothing, and the lines make up for the second.
    assert judge("pairing", [[[1, 1]], PAIR], lines, **claim).valid
    assert "conflicts with its reply" in judge("pairing", [[[1, 1], [4, 4]]], lines, **claim).reason


def test_a_minimum_swaps_empty_lines_only_where_there_are_just_boxes():
    """A group of one cell rules nothing out, so only the swaps are at stake."""
    claim, lines = sample("minimum")
    assert check_claim(claim | {"groups": []}, lines).valid
    assert "are not its moves" in check_claim(claim | {"groups": [[[6, 6]]]}, lines).reason


@pytest.mark.parametrize(
    "groups",
    [
        *(None, {}, "windoku", [None], [[]], PAIR, [[[1, 1], [1, 1]]], [[*UNIT, [4, 4]]]),
        *([[cell]] for cell in ([0, 1], [5, 1], [1], [1, 1, 1], [True, 1], [1.0, 1], [[1], 1], 1)),
    ],
)
def test_malformed_groups_are_no_claim(groups):
    with pytest.raises(Malformed, match="group"):
        judge("completion", groups, [SOLUTION], position=[])
