import pytest

from sudoku_check import Malformed, check_claim
from sudoku_models import Board, Complement, Mirror
from sudoku_verify.prover.pairing import pairing_of

MIRROR = pairing_of(Board(2), Mirror())
COMPLEMENT = pairing_of(Board(3), Complement())
# On 2x2 cells with two labels.
TINY = {"kind": "pairing", "n": 1, "k": 2, "opening": []}
HALF_TURN = [[2, 2], [2, 1], [1, 2], [1, 1]]


def reason(pairing, **changes):
    return check_claim(pairing.claim | changes, pairing.evidence).reason


def test_a_pairing_is_accepted_for_its_own_claim():
    assert reason(MIRROR) is None
    assert reason(COMPLEMENT) is None


@pytest.mark.parametrize(
    ("pairing", "changes", "cause"),
    [
        (MIRROR, {"strategy": "complement"}, "pairs otherwise"),
        (MIRROR, {"n": 4, "k": 4}, "pairs otherwise"),
        (MIRROR, {"opening": [[1, 1, 1]], "position": [[4, 4, 1]]}, "opens otherwise"),
        (MIRROR, {"diagonals": True}, "conflicts with its reply"),
        (MIRROR, {"regions": [[1, 1, 1, 1], [2, 2, 3, 4], [2, 2, 3, 4], [3, 3, 4, 4]]}, "after"),
        (MIRROR, {"position": [[1, 1, 1]]}, "its reply is not"),
        (MIRROR, {"position": [[1, 1, 1], [1, 4, 1], [4, 1, 1], [4, 4, 1]]}, "illegal"),
        (COMPLEMENT, {"strategy": "mirror"}, "pairs otherwise"),
        (COMPLEMENT, {"opening": []}, "opens otherwise"),
        (COMPLEMENT, {"position": [[5, 5, 5]]}, "illegal"),
    ],
)
def test_evidence_does_not_pass_for_another_claim(pairing, changes, cause):
    assert cause in reason(pairing, **changes)


def test_a_cell_that_answers_itself_must_be_dead():
    claim = TINY | {"strategy": {"cells": [[1, 1], [2, 1], [1, 2], [2, 2]], "labels": [2, 1]}}
    evidence = [[[1, 2]], [[[1, 1], [1, 1]], [[1, 2], [2, 1]], [[2, 2], [2, 2]]]]
    assert "r1c1=1 is legal" in check_claim(claim, evidence).reason


@pytest.mark.parametrize("pairs", [[[1, 2], [2, 2]], [[1, 2], [1, 3]], [[2, 1], [3, 1]]])
def test_a_map_that_is_no_involution_cannot_be_paired(pairs):
    assert "paired twice" in check_claim(MIRROR.claim, [pairs, MIRROR.evidence[1]]).reason


def test_a_start_is_mirrored_label_and_all():
    assert reason(MIRROR, position=[[1, 2, 3], [4, 3, 3]]) is None
    assert "its reply is not" in reason(MIRROR, position=[[1, 2, 3], [4, 3, 2]])


def test_a_start_need_not_be_its_own_image_where_play_does_not_depend_on_it():
    rows = [[0, 4, 0, 3], [0, 1, 2, 4], [4, 2, 3, 0], [3, 0, 1, 0]]
    start = [[r, c, x] for r, row in enumerate(rows, 1) for c, x in enumerate(row, 1) if x]
    assert reason(MIRROR, position=start) is None
    assert "its reply is not" in reason(MIRROR, position=start[1:])


def test_a_clue_bars_moves_through_a_torn_group_though_its_reply_is_a_clue():
    changes = {"groups": [[[1, 1], [2, 3]]], "position": [[1, 1, 1], [4, 4, 1]]}
    assert reason(MIRROR, **changes) == "r3c2=1 is legal, and its reply is not"


def test_only_complement_on_an_odd_board_opens():
    def check(n, k, name, opening):
        side = n * k
        pairs = [[x, x if name == "mirror" else side + 1 - x] for x in range(1, side + 1)]
        _, cells = pairing_of(Board(n, k), Complement()).evidence
        claim = {"kind": "pairing", "n": n, "k": k, "strategy": name, "opening": opening}
        return check_claim(claim, [[[a, b] for a, b in pairs if a <= b], cells]).reason

    assert check(1, 2, "complement", []) is None
    assert check(1, 1, "complement", [[1, 1, 1]]) is None
    assert "opens otherwise" in check(1, 1, "mirror", [[1, 1, 1]])


@pytest.mark.parametrize(
    "changes",
    [
        {"strategy": "row-fill"},
        {"strategy": {"cells": HALF_TURN, "labels": [1, 2], "name": "mirror"}},
        {"strategy": {"cells": HALF_TURN[1:], "labels": [1, 2]}},
        {"strategy": {"cells": HALF_TURN, "labels": [1, 2, 1]}},
        {"strategy": {"cells": HALF_TURN, "labels": [True, 2]}},
        {"strategy": {"cells": HALF_TURN, "labels": [1, 3]}},
        {"strategy": "mirror", "opening": [[1, 1, 1], [2, 2, 1]]},
    ],
)
def test_a_claim_that_states_no_strategy_is_malformed(changes):
    with pytest.raises(Malformed):
        check_claim(TINY | changes, [])
