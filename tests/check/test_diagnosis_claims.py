"""Forged claims about a position's moves, its repair, its suspects and its clashes."""

from pathlib import Path

import pytest

from sudoku_check import Malformed, check_claim
from sudoku_check.certificate import read_file

SAMPLES = Path(__file__).parents[1] / "samples/v1"
SQUARE, OTHER = [[1, 2], [2, 1]], [[2, 1], [1, 2]]


def sample(name):
    return next((claim, list(lines)) for claim, lines in read_file(SAMPLES / f"{name}.jsonl"))


def without(claim, key):
    """The claim, with each entry of one list left out in turn."""
    assert claim[key]
    return [claim | {key: [each for each in claim[key] if each != entry]} for entry in claim[key]]


def on_two_by_two(kind, position, evidence, **fields):
    return check_claim({"kind": kind, "n": 1, "k": 2, "position": position, **fields}, evidence)


@pytest.mark.parametrize("name", ["moves", "repair", "suspects", "clash-pairs"])
def test_every_line_of_evidence_is_needed(name):
    claim, lines = sample(name)
    assert check_claim(claim, lines).valid
    assert not any(check_claim(claim, lines[:i]).valid for i in range(len(lines)))


@pytest.mark.parametrize("key", ["safe", "forced", "fatal"])
def test_complete_lists_leave_no_move_out(key):
    claim, lines = sample("moves")
    assert not any(check_claim(forged, lines).valid for forged in without(claim, key))


def test_a_safe_move_alone_in_its_cell_must_be_called_forced():
    fields = {"safe": [[1, 1, 1]], "forced": [], "fatal": []}
    claim = {"kind": "moves", "n": 1, "k": 1, "position": [], **fields}
    assert check_claim(claim, [[[1]]]).valid
    assert check_claim(claim | {"complete": True}, [[[1]]]).reason == "a forced move is left out"


def test_only_safe_moves_are_said_to_be_in_every_solution():
    """There is no solution here, so the fatal moves are in every one too."""
    fatal = [[2, 1, 2], [2, 2, 1], [3, 1, 2], [3, 1, 3], [3, 2, 1], [3, 2, 3], [3, 3, 1], [3, 3, 2]]
    claim = {"kind": "moves", "n": 1, "k": 3, "position": [[1, 1, 1], [1, 2, 2], [2, 3, 3]]}
    lists = {"safe": [], "forced": [], "fatal": fatal, "complete": True}
    outcome = check_claim(claim | lists, [["stuck", [-1, 1, 3]]])
    assert outcome.valid
    assert "is in some; of the latter, each of (empty) is in every one" in outcome.statement


def test_no_move_passes_for_another_kind():
    claim, lines = sample("moves")
    del claim["complete"]
    loose = [move for move in claim["safe"] if move not in claim["forced"]]
    for key, moves in (("safe", claim["fatal"]), ("forced", loose), ("fatal", claim["safe"])):
        for move in moves:
            assert not check_claim(claim | {key: [*claim[key], move]}, lines).valid


def test_only_legal_moves_of_a_legal_position_are_sorted():
    nothing = {"safe": [], "forced": [], "fatal": []}
    clue, clash = [[1, 1, 1]], [[1, 1, 1], [1, 2, 1]]
    assert on_two_by_two("moves", clue, [], **nothing).valid
    assert not on_two_by_two("moves", clash, [], **nothing).valid
    assert not on_two_by_two("moves", clue, [SQUARE], **nothing | {"safe": clue}).valid
    forged = {"safe": [[2, 2, 1]], "fatal": clash[1:]}
    assert not on_two_by_two("moves", clue, [SQUARE], **nothing | forged).valid
    assert not on_two_by_two("moves", clue, [], **nothing | {"fatal": [[2, 2, 1]]}).valid


def test_a_repair_leaves_a_solution_of_all_the_other_clues():
    claim, lines = sample("repair")
    del claim["smallest"]
    assert check_claim(claim, lines[:1]).valid
    assert not any(check_claim(forged, lines[:1]).valid for forged in without(claim, "repair"))
    assert not check_claim(claim | {"repair": [*claim["repair"], [3, 3, 3]]}, lines[:1]).valid


CLASH, BOTH = [[1, 1, 1], [1, 2, 1]], {"repair": [[1, 1, 1], [1, 2, 1]], "smallest": True}


@pytest.mark.parametrize(
    ("cores", "cases", "why"),
    [
        ([CLASH], [[0, 0]], "cores overlap"),
        ([CLASH], [[0], [0], [0]], "no unmet core"),
        ([CLASH], [[]], "no unmet core"),
        ([CLASH, [[2, 1, 2], [2, 2, 2]]], [[0, 1]], "not a part of the position"),
        ([CLASH[:1], CLASH[1:]], [[0, 1]], "is not a step"),
    ],
)
def test_a_repair_with_a_clue_to_spare_is_not_smallest(cores, cases, why):
    assert why in on_two_by_two("repair", CLASH, [SQUARE, cores, *cases], **BOTH).reason


def test_each_case_of_a_smallest_repair_is_followed():
    claim, lines = sample("repair")
    assert "none once fewer than 2 clues are" in check_claim(claim, lines).statement
    assert not check_claim(claim | {"repair": [*claim["repair"], [4, 4, 2]]}, lines).valid


def test_the_replacements_are_all_there_and_each_has_a_solution():
    claim, lines = sample("suspects")
    count = len(claim["replacements"])
    for index, forged in enumerate(without(claim, "replacements"), len(lines) - count):
        assert "nothing shows" in check_claim(forged, lines[:index] + lines[index + 1 :]).reason
    for move in ([4, 4, 2], [3, 3, 1], claim["position"][0]):
        assert not check_claim(
            claim | {"replacements": [*claim["replacements"], move]}, lines
        ).valid


def test_a_core_of_the_suspects_is_refuted():
    assert not on_two_by_two("suspects", [[1, 1, 1]], [[[]]], replacements=[]).valid
    both = {"replacements": [[1, 1, 1], [1, 1, 2]]}
    assert on_two_by_two("suspects", [[1, 1, 1]], [[], SQUARE, OTHER], **both).valid


def test_the_pairs_are_all_the_clashes_and_no_others():
    claim, lines = sample("clash-pairs")
    extra = claim | {"pairs": [*claim["pairs"], [[1, 1, 1], [4, 4, 2]]]}
    assert not any(check_claim(forged, lines).valid for forged in [extra, *without(claim, "pairs")])


@pytest.mark.parametrize(("name", "key"), [("moves", "complete"), ("repair", "smallest")])
def test_a_flag_is_true_or_left_out(name, key):
    claim, lines = sample(name)
    with pytest.raises(Malformed):
        check_claim(claim | {key: False}, lines)


def test_a_core_that_is_met_already_does_not_count_again():
    """Two removals end the two clashes. Counting the first clash twice would ask for three."""
    clashes = [CLASH, [[2, 1, 2], [2, 2, 2]]]
    position = [clue for clash in clashes for clue in clash]
    evidence = [SQUARE, clashes, [0], [0, 1], [0, 1]]
    outcome = on_two_by_two("repair", position, evidence, repair=position[1:], smallest=True)
    assert "no unmet core" in outcome.reason


def test_a_forced_move_is_one_of_the_safe_ones():
    lists = {"safe": [], "forced": [[2, 2, 1]], "fatal": []}
    assert "not called safe" in on_two_by_two("moves", [[1, 1, 1]], [], **lists).reason


def test_suspects_are_for_one_clue_a_cell():
    outcome = on_two_by_two("suspects", [[1, 1, 1], [1, 1, 2]], [[]], replacements=[])
    assert outcome.reason == "a cell has two clues"


def test_the_statement_has_the_whole_board_and_every_pair():
    pair = [[1, 1, 1], [2, 2, 1]]
    said = on_two_by_two("clash", pair, [], diagonals=True, pairs=[pair]).statement
    assert "boxes and diagonals" in said
    assert said.endswith("exactly the pairs r1c1=1 r2c2=1")
