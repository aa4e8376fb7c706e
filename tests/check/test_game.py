"""The general certificate. Each false claim here is rejected by one condition alone."""

import pytest

from sudoku_check import Malformed, check_claim

SUDOKU, SOLVER_FIRST = ["first", "second"], ["solver", "spoiler"]
SPOILER_FIRST = SOLVER_FIRST[::-1]
# On the 2x2 board the moves are r1c1=1, r1c1=2, r1c2=1, ... and the solutions 1 4 6 7 and 2 3 5 8.
ONE, OTHER = [1, 2, 2, 1], [2, 1, 1, 2]
STUCK = [["stuck", [-1, 1, 2]]]
RELABEL = {"axes": [1, 2], "lines": [[1, 2], [1, 2]], "labels": [2, 1]}


def moves(*numbers):
    return [[(i - 1) // 4 + 1, (i - 1) // 2 % 2 + 1, (i - 1) % 2 + 1] for i in numbers]


def judged(start, turns, winner, lines, **more):
    claim = {"kind": "game", "n": 1, "k": 2, "position": moves(*start), "turns": turns}
    return check_claim(claim | {"winner": winner} | more, lines)


def node(position, *steps):
    return {"position": position, "moves": list(steps)}


def solved(position, *solutions):
    return {"position": position, "solutions": list(solutions)}


BLOCKED = [node([1, 8]), node([1], [8, 0])]
SPOILED = [{"position": [1, 8], "refutation": STUCK}, node([1], [8, 0])]
LAST = [node([1, 4, 6, 7]), node([1, 4, 6], [7, 0])]
TRUE = [
    ([1], SUDOKU, "first", BLOCKED, {}),
    ([1], ["second", "first", "first"], "second", BLOCKED, {}),
    ([1, 4, 6], SUDOKU, "second", LAST, {"misere": True}),
    ([2], SUDOKU, "first", [node([1, 8]), RELABEL, node([2], [7, 0, 0])], {}),
    ([1], SPOILER_FIRST, "spoiler", SPOILED, {"within": 1}),
    ([1], SPOILER_FIRST, "spoiler", BLOCKED, {}),
    ([1], SPOILER_FIRST, "solver", [solved([1], ONE)], {"within": 0}),
    ([], SPOILER_FIRST, "solver", [solved([], ONE, OTHER)], {"within": 1}),
    ([1], SOLVER_FIRST, "solver", [solved([1, 7], ONE), node([1], [7, 0])], {}),
]
FALSE = [
    ([1], SUDOKU, "first", BLOCKED, {"misere": True}, "loser's favour"),
    ([1], ["first", "first", "second"], "first", BLOCKED, {}, "loser's favour"),
    ([1, 8], SPOILER_FIRST[::-1], "solver", [node([1, 8])], {}, "loser's favour"),
    ([1, 8], SPOILER_FIRST, "solver", [node([1, 8])], {}, "loser's favour"),
    ([1], ["first", "first", "second"], "second", BLOCKED, {}, "has no answer"),
    ([1, 4, 6], SUDOKU, "first", [node([1, 4, 6])], {"misere": True}, "makes no move"),
    ([1, 4], SUDOKU, "second", BLOCKED, {}, "fewer moves than the start"),
    ([1, 4, 6], SUDOKU, "second", [node([1, 4, 6, 7], [1, 0])], {}, "is illegal"),
    ([1, 4], SPOILER_FIRST, "spoiler", SPOILED[:1], {}, "not the start's"),
    ([1, 4], SPOILER_FIRST, "spoiler", [SPOILED[0], node([1, 4], [6, 0])], {}, "not lead"),
    ([1, 4], SPOILER_FIRST, "spoiler", [{"position": [1, 3], "refutation": []}], {}, "illegal"),
    ([1], SPOILER_FIRST, "spoiler", SPOILED, {"within": 0}, "too many moves"),
    ([1, 4, 6], SPOILER_FIRST, "spoiler", LAST, {}, "ends in a solution"),
    ([1], SPOILER_FIRST, "solver", SPOILED, {}, "Spoiler alone"),
    ([1], SPOILER_FIRST, "spoiler", [{"position": [1], "refutation": STUCK}], {}, "not stuck"),
    ([1, 4], SUDOKU, "first", [solved([1, 4], ONE)], {}, "Solver alone"),
    ([1, 8], SPOILER_FIRST, "solver", [solved([1, 8])], {"within": 0}, "no solution"),
    ([1, 8], SPOILER_FIRST, "solver", [solved([1, 8], ONE)], {"within": 0}, "not contain"),
    ([1, 8], SPOILER_FIRST, "solver", [solved([1, 8], [1, 2, 2, 2])], {}, "repeats a label"),
    ([1], SPOILER_FIRST, "solver", [solved([1], ONE)], {"within": 1}, "no solution holds"),
    ([], SOLVER_FIRST, "solver", [solved([], ONE, OTHER)], {"within": 1}, "no solution holds"),
    ([], ["spoiler", *SPOILER_FIRST], "solver", [solved([], ONE, OTHER)], {"within": 2}, "holds"),
    ([1], SUDOKU, "first", [node([1, 8]), node([1], [8, -1])], {}, "no earlier item"),
    ([1], SUDOKU, "first", [node([1, 8]), node([1], [8, 0, None])], {}, "no such symmetry"),
]


@pytest.mark.parametrize(("start", "turns", "winner", "lines", "more"), TRUE)
def test_a_true_claim_is_accepted(start, turns, winner, lines, more):
    assert judged(start, turns, winner, lines, **more).reason is None


@pytest.mark.parametrize(("start", "turns", "winner", "lines", "more", "reason"), FALSE)
def test_a_forged_claim_is_refused(start, turns, winner, lines, more, reason):
    assert reason in judged(start, turns, winner, lines, **more).reason


@pytest.mark.parametrize(
    ("turns", "winner", "more"),
    [
        (["first", "first"], "first", {}),
        (["first", "second", "solver"], "first", {}),
        ({"first": 1, "second": 2}, "first", {}),
        (SUDOKU, "solver", {}),
        (SUDOKU, "first", {"within": 1}),
        (SUDOKU, "first", {"misere": 1}),
        (SOLVER_FIRST, "solver", {"misere": True}),
        (SOLVER_FIRST, "solver", {"within": -1}),
    ],
)
def test_rules_that_make_no_sense_are_no_claim(turns, winner, more):
    with pytest.raises(Malformed):
        judged([], turns, winner, [], **more)


@pytest.mark.parametrize(
    ("turns", "winner", "more", "words"),
    [
        (SUDOKU, "second", {"misere": True}, "second wins the misère Sudoku game"),
        (["solver", *SOLVER_FIRST], "solver", {}, "turns solver,solver,spoiler repeating"),
        (SOLVER_FIRST, "solver", {"within": 2}, "needs at least 3 moves"),
        (SOLVER_FIRST, "spoiler", {"within": 2}, "needs at most 2 moves"),
    ],
)
def test_the_statement_gives_the_rules(turns, winner, more, words):
    assert words in judged([], turns, winner, [], **more).statement


@pytest.mark.parametrize("rule", [{"turns": SOLVER_FIRST}, {"misere": True}])
def test_an_older_kind_cannot_be_given_other_rules(rule):
    claim = {"kind": "solver-wins", "n": 1, "k": 1, "position": [], "first": "solver"}
    with pytest.raises(Malformed, match="has no field"):
        check_claim(claim | rule, [])
