"""The short form of a defence's last replies, on the 3x3 Latin square from r1c1=1."""

from itertools import permutations

import pytest

from sudoku_check import check_claim

CLAIM = {"kind": "no-faster-win", "n": 1, "k": 3, "position": [[1, 1, 1]], "first": "spoiler"}
STILL, SWAP = [1, 2, 3], [1, 3, 2]
SYMMETRIES = [
    {"axes": [1, 2], "lines": [SWAP, STILL], "labels": STILL},
    {"axes": [1, 2], "lines": [STILL, SWAP], "labels": STILL},
    {"axes": [1, 2], "lines": [STILL, STILL], "labels": SWAP},
    {"axes": [2, 1], "lines": [STILL, STILL], "labels": STILL},
]
POOL = ["123231312", "123312231", "132321213"]


def number(move):
    row, column, label = map(int, move)
    return 9 * (row - 1) + 3 * (column - 1) + label


def rounds(*texts):
    """`222 333 2`: r2c2=2 is answered by r3c3=3, and solution 2 holds what is left."""
    return [[*map(number, t.split()[:2]), [*map(int, t.split()[2:])]] for t in texts]


GOOD = rounds("122 133 0 1", "221 331 1", "222 333 2")


def reason(pool=POOL, rounds=GOOD, symmetries=SYMMETRIES, moves=3):
    line = {"position": [[1, 1, 1]], "pool": pool, "rounds": rounds}
    line["symmetries"] = list(range(len(symmetries)))
    return check_claim({**CLAIM, "moves": moves}, [*symmetries, line]).reason


def test_a_round_for_each_move_shows_that_spoiler_needs_three_and_no_more():
    assert reason() is None
    assert "needs 3 moves" in reason(moves=4)
    assert "needs 1 moves" in reason(rounds=GOOD[1:])


@pytest.mark.parametrize(
    ("bad", "why"),
    [
        ("122 122 0 1", "repeats a move"),
        ("122 111 0 1", "repeats a move"),
        ("111 122 0 1", "repeats a move"),
        ("122 133", "cites no solution"),
        ("122 133 0 1 2", "does not contain"),
        ("122 132 0 1", "does not contain"),
        ("122 331 1", "misses a move"),
        # Swapping labels 2 and 3 would supply what is missing, but it moves this round.
        ("122 212 0", "misses a move"),
    ],
)
def test_a_faulty_round_is_rejected(bad, why):
    assert why in reason(rounds=[*GOOD, *rounds(bad)])


def test_a_round_leans_only_on_the_symmetries_that_its_defence_lists():
    assert "misses a move" in reason(symmetries=[])


def test_a_round_cannot_lean_on_a_symmetry_that_moves_the_position():
    moving = {"axes": [1, 2], "lines": [[2, 1, 3], STILL], "labels": STILL}
    assert "changes the position" in reason(symmetries=[*SYMMETRIES, moving])


def test_a_solution_of_another_position_is_rejected():
    assert "does not contain" in reason([*POOL, "321213132"], [*GOOD, *rounds("122 233 3")])


@pytest.mark.parametrize("digits", ["123123123", "111222333", "12323131", "123231314", [1] * 9])
def test_the_pool_holds_nothing_but_solutions(digits):
    assert reason(pool=[*POOL, digits]) is not None


@pytest.mark.parametrize("move", [0, 28, True, 5.0])
def test_a_move_needs_a_number_on_the_board(move):
    assert "no move of that number" in reason(rounds=[*GOOD, [move, 9, [0]]])


def test_the_very_first_move_needs_its_round_too():
    """The same defence with 1 and 2 swapped throughout, so that r1c1=1 is still to be played."""
    tables = permutations([[3, 2, 1], STILL, STILL])
    symmetries = [{"axes": [1, 2], "lines": [r, c], "labels": x} for r, c, x in tables]
    symmetries.append(SYMMETRIES[-1])
    line = {"position": [[2, 2, 2]], "pool": ["312123231", "231123312", "132321213"]}
    line["symmetries"] = list(range(len(symmetries)))

    def reason_with(*texts):
        claim = CLAIM | {"position": [[2, 2, 2]], "moves": 3}
        return check_claim(claim, [*symmetries, line | {"rounds": rounds(*texts)}]).reason

    assert reason_with("211 233 0 1", "112 332 1", "111 333 2") is None
    assert "needs 1 moves" in reason_with("211 233 0 1", "112 332 1")
