"""The checker on small certificates of the Solver-Spoiler game, written out move by move."""

import pytest

from sudoku_check import Malformed, check_claim
from sudoku_check.move_sets import MoveSets
from sudoku_check.rules import Board


def moves(text):
    """`112 231` is r1c1=2 r2c3=1."""
    return [[int(digit) for digit in word] for word in text.split()]


def symmetry(rows="123", columns="123", labels="123", axes="12"):
    [rows, columns, labels, axes] = moves(f"{rows} {columns} {labels} {axes}")
    return {"axes": axes, "lines": [rows, columns], "labels": labels}


def trap(given, play="", **rest):
    return {"given": moves(given), **({"play": moves(play)[0]} if play else {}), **rest}


def block(given, play, *requirement):
    return trap(given, play, refutation=[["stuck", list(requirement)]])


def solution(rows):
    return {"solution": [label for row in moves(rows) for label in row]}


def defence(position, **rest):
    return {"position": moves(position), **rest}


def outcome(kind, evidence, position="", first="spoiler", n=1, k=3, **bound):
    claim = {"kind": kind, "n": n, "k": k, "position": moves(position), "first": first, **bound}
    return check_claim(claim, evidence)


def why_no_win(evidence, moves=2, **start):
    return outcome("spoiler-wins", evidence, moves=moves, **start).reason


def why_no_bound(evidence, moves=2, **start):
    return outcome("no-faster-win", evidence, moves=moves, **start).reason


# Symmetries 0 to 3 fix r1c1=1. With 4 to 6, they take any move to any other.
SYMMETRIES = [
    symmetry(rows="132"),
    symmetry(columns="132"),
    symmetry(labels="132"),
    symmetry(axes="21"),
    symmetry(rows="213"),
    symmetry(columns="213"),
    symmetry(labels="213"),
]
FIXING, ALL = [0, 1, 2, 3], list(range(7))
BLOCKS = [
    block("111 122", "233", -1, 1, 3),
    block("111 221", "332", 1, 3, 1),
    block("111 222", "133", -1, 1, 2),
]
CASES = [[0], [1], [2]]


def opening(cases=CASES, symmetries=FIXING):
    return trap("", "111", cases=cases, symmetries=symmetries)


WIN = [*SYMMETRIES, *BLOCKS, opening()]


def test_spoiler_moving_first_wins_the_3x3_latin_square_in_two():
    result = outcome("spoiler-wins", WIN, moves=2)
    assert result.valid
    assert result.statement == (
        "Spoiler needs at most 2 moves to win the Solver-Spoiler game"
        " from the empty 3x3 board with 1x3 boxes, with Spoiler first;"
        " he has won once no solution is left"
    )
    assert why_no_win(WIN, moves=3) is None


def test_a_win_is_no_faster_than_its_slowest_case():
    assert why_no_win(WIN, moves=1) == "the last trap can take 2 moves"
    assert why_no_win([BLOCKS[0]], moves=0, position="111 122") == "the last trap can take 1 moves"


@pytest.mark.parametrize("missing", range(3))
def test_a_missing_reply_is_rejected(missing):
    cases = [case for case in CASES if case != [missing]]
    assert "trap 3 has no answer to r" in why_no_win([*WIN[:-1], opening(cases)])


@pytest.mark.parametrize("symmetries", [[], [0, 1, 2], [0, 1, 3]])
def test_replies_are_folded_only_by_the_symmetries_given(symmetries):
    assert "no answer" in why_no_win([*WIN[:-1], opening(symmetries=symmetries)])


def test_the_folded_tree_proves_no_win_with_solver_first():
    # r3c1=3 conflicts with none of the moves that the traps spell out, and every move is like it.
    written = [tuple(line["play"]) for line in WIN if "play" in line]
    assert all(Board(1, 3).is_legal([move, (3, 1, 3)]) for move in written)
    evidence = [*WIN, trap("", cases=[[3]], symmetries=ALL)]
    assert "trap 4 has no answer" in why_no_win(evidence, first="solver")


def test_a_case_answers_every_reply_that_spares_its_zone_and_no_other():
    fork = [
        block("111 122", "233", -1, 1, 3),
        block("111 122", "333", -1, 1, 3),
        trap("111 122", cases=[[0], [1]]),
    ]
    assert why_no_win(fork, position="111 122", first="solver").endswith("no answer to r3c3=3")


def test_a_fork_needs_no_case_for_any_single_reply():
    blocks = [block("111 122", "233", 1, 1, 3), block("111 122", "244", 1, 1, 4)]
    start = {"n": 2, "k": 2, "position": "111 122", "first": "solver", "moves": 1}
    assert "no answer" in why_no_win([*blocks, trap("111 122", cases=[[0], [1]])], **start)
    blocks += [block("111 122", "234", 1, 1, 4), block("111 122", "243", 1, 1, 3)]
    fork = trap("111 122", cases=[[0], [1], [2], [3]])
    assert why_no_win([*blocks, fork], **start) is None


def test_a_symmetry_must_fix_the_position():
    evidence = [*WIN[:-1], opening([[0]], [*FIXING, 4])]
    assert why_no_win(evidence) == "a symmetry changes the position"


def test_a_case_may_be_turned():
    turned = [block("221 212", "133", -1, 2, 3), *BLOCKS[1:], opening([[0, 7], [1], [2]])]
    assert why_no_win([*SYMMETRIES, symmetry("213", "213"), *turned]) is None
    assert "lacks several" in why_no_win([*SYMMETRIES, symmetry(), *turned])


def test_a_case_cannot_count_on_two_replies():
    blunders = [block("111 122 233", "", -1, 1, 3), *BLOCKS[1:], opening()]
    assert "lacks several moves" in why_no_win([*SYMMETRIES, *blunders])


def test_a_case_cannot_play_an_illegal_move():
    cheat = [block("111", "222", -1, 1, 2), trap("111 221", cases=[[0]])]
    reason = why_no_win(cheat, k=2, position="111 221", first="solver")
    assert "plays an illegal move" in reason


def test_spoiler_cannot_pass():
    waiting = [*WIN[:-1], trap("111", cases=CASES, symmetries=FIXING)]
    assert why_no_win(waiting, position="111", first="solver", moves=1) is None
    assert "wrong player" in why_no_win(waiting, position="111", first="spoiler")
    root = trap("", cases=[[3]], symmetries=ALL)
    assert "lets Spoiler pass" in why_no_win([*waiting, root], first="solver")


def test_solver_cannot_be_skipped():
    assert "wrong player" in why_no_win(WIN, first="solver")
    assert "wrong player" in why_no_win([BLOCKS[0]], position="111 122", first="solver")


def test_a_solution_is_no_win_though_solver_has_no_reply():
    full = [trap("", "111", cases=[])]
    assert why_no_win(full, k=1) == "trap 0 ends in a solution"


def test_a_position_with_no_move_left_is_a_win_in_none():
    stuck = [trap("111 222", cases=[])]
    assert why_no_win(stuck, k=2, position="111 222", first="solver", moves=0) is None


@pytest.mark.parametrize("first", ["solver", "spoiler"])
def test_an_unextendable_start_is_a_win_in_no_moves(first):
    result = outcome(
        "spoiler-wins", [block("111 222", "", -1, 1, 2)], "111 222", first, k=2, moves=0
    )
    assert result.valid
    assert "from r1c1=1 r2c2=2 on the 2x2 board" in result.statement


def test_a_leaf_needs_a_true_refutation():
    assert why_no_win([block("", "111", -1, 1, 2)]) == "a requirement is not stuck"


def test_spoiler_cannot_win_by_an_illegal_move():
    clash = [trap("111", "121", refutation=[])]
    assert why_no_win(clash, position="111") == "a position is illegal"
    assert why_no_win([trap("111", "111", refutation=[])], position="111")


def test_the_last_trap_must_fit_the_start():
    assert "the start lacks" in why_no_win([BLOCKS[0]], position="111")
    assert "the start bars" in why_no_win([BLOCKS[0]], position="111 122 133")
    assert "the start bars" in why_no_win(WIN, position="313")
    assert why_no_win(SYMMETRIES) == "there is no trap"


@pytest.mark.parametrize(
    ("wrong", "reason"),
    [
        (symmetry("1324", "1234", "1234"), "does not take groups to groups"),
        (symmetry("1134", "1234", "1234"), "no permutation"),
        (symmetry("1234", "1234", "1224"), "no permutation"),
        (symmetry("1234", "1234", "1235"), "no permutation"),
        (symmetry("1234", "1234", "0234"), "no permutation"),
        (symmetry("1234", "1234", "123"), "no permutation"),
        (symmetry("1234", "1234", "12344"), "no permutation"),
        (symmetry("1234", "1234", "1234", axes="11"), "no permutation"),
        ({**symmetry("1234", "1234", "1234"), "lines": [[1, 2, 3, 4]]}, "wrong shape"),
    ],
)
def test_a_false_symmetry_is_rejected(wrong, reason):
    assert reason in why_no_win([wrong, trap("", cases=[], symmetries=[0])], n=2, k=2)


@pytest.mark.parametrize("number", [-1, 7])
def test_a_symmetry_must_be_given_before_it_is_used(number):
    evidence = [*WIN[:-1], opening(symmetries=[number])]
    assert why_no_win(evidence) == "there is no such symmetry"


def test_a_symmetry_acts_on_moves_as_its_tables_say():
    sets = MoveSets(Board(1, 3))
    sets.symmetries.append(symmetry("231", "132", "312", axes="21"))
    for row, column, label in sets.moves:
        image = ((2, 3, 1)[column - 1], (1, 3, 2)[row - 1], (3, 1, 2)[label - 1])
        assert sets.image(sets.bit((row, column, label)), 0) == sets.bit(image)


def test_sets_of_moves_follow_the_rules():
    board = Board(2, 2, diagonals=True)
    sets = MoveSets(board)
    legal = [move for move in sets.moves if board.is_legal([(1, 1, 1), (3, 2, 4), move])]
    assert sets.legal(sets.position(moves("111 324"))) == sum(map(sets.bit, legal))


def test_a_huge_board_is_refused_before_its_moves_are_listed():
    assert why_no_win([], n=1, k=33) == "the board has too many moves"
    assert why_no_win([], n=1, k=32) == "there is no trap"


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("spoiler-wins", {"moves": -1}),
        ("spoiler-wins", {"moves": 2.0}),
        ("spoiler-wins", {"moves": 2, "first": "nobody"}),
        ("no-faster-win", {"moves": 0}),
        ("no-faster-win", {"moves": 2, "first": "nobody"}),
        ("solver-wins", {"first": "nobody"}),
        ("solver-wins", {"moves": 2}),
    ],
)
def test_a_senseless_claim_is_malformed(kind, fields):
    with pytest.raises(Malformed):
        outcome(kind, [], **fields)


CYCLIC = solution("123 231 312")
SQUARE = solution("12 21")
# Solver answers r1c1=1 with r1c2=2, which leaves no move but those of one solution.
SAFE = [
    SQUARE,
    symmetry("21", "12", "12"),
    symmetry("12", "21", "12"),
    symmetry("12", "12", "21"),
    defence("111 122", solutions=[0]),
    defence("", replies=[[[1, 1, 1], [1, 2, 2], 0]], symmetries=[0, 1, 2]),
]


def test_solver_moving_second_wins_the_2x2_latin_square():
    result = outcome("solver-wins", SAFE, k=2)
    assert result.valid
    assert result.statement == (
        "Solver wins the Solver-Spoiler game"
        " from the empty 2x2 board with 1x2 boxes, with Spoiler first"
    )
    assert why_no_bound(SAFE, k=2, moves=99) is None


def test_solutions_that_hold_every_move_show_that_one_move_is_too_few():
    evidence = [*SYMMETRIES, CYCLIC, defence("", solutions=[0], symmetries=ALL)]
    result = outcome("no-faster-win", evidence, moves=2)
    assert result.valid
    assert result.statement.startswith("Spoiler needs at least 2 moves to win the Solver-Spoiler")
    assert why_no_bound(evidence, moves=3) == "the defence shows only that Spoiler needs 2 moves"
    assert outcome("solver-wins", evidence).reason.endswith("needs 2 moves")


def test_a_defence_that_misses_a_move_shows_only_that_the_position_is_extendable():
    evidence = [SQUARE, defence("111", solutions=[0])]
    start = {"k": 2, "position": "111"}
    assert why_no_bound(evidence, moves=1, **start) is None
    assert why_no_bound(evidence, moves=2, **start).endswith("needs 1 moves")
    mirrored = [solution("21 12"), defence("222", solutions=[0])]
    assert why_no_bound(mirrored, k=2, position="222").endswith("needs 1 moves")
    unfolded = [*SAFE[:-1], {**SAFE[-1], "symmetries": [0, 1]}]
    assert outcome("solver-wins", unfolded, k=2).reason.endswith("needs 1 moves")


def test_a_reply_adds_just_one_to_the_weakest_defence():
    replies = [[[1, 1, 1], [1, 2, 2], 0]]
    evidence = [
        *SYMMETRIES,
        CYCLIC,
        defence("111 122", solutions=[0]),
        defence("", replies=replies, symmetries=ALL),
    ]
    assert why_no_bound(evidence, moves=2) is None
    assert why_no_bound(evidence, moves=3).endswith("needs 2 moves")


def test_a_move_that_only_a_solution_answers_caps_the_bound_at_two():
    both = {**SAFE[-1], "solutions": [0]}
    assert why_no_bound([*SAFE[:-1], both], k=2, moves=3).endswith("needs 2 moves")


def test_a_reply_must_lead_to_its_defence():
    def answering(*reply):
        return [*SAFE[:-1], {**SAFE[-1], "replies": [list(reply)]}]

    assert why_no_bound(answering([2, 1, 1], [2, 2, 2], 0, 0), k=2) is None
    assert "does not lead" in why_no_bound(answering([2, 1, 1], [2, 2, 2], 0), k=2)
    assert "does not lead" in why_no_bound(answering([1, 1, 1], [2, 2, 2], 0), k=2)


def test_solver_cannot_pass_by_repeating_a_move():
    passing = defence("", replies=[[[1, 1, 1], [1, 1, 1], 0]], symmetries=[0, 1, 2])
    evidence = [*SAFE[:4], defence("111", solutions=[0]), passing]
    assert why_no_bound(evidence, k=2).startswith("a position is illegal")


def test_a_defence_cannot_fold_moves_by_a_symmetry_that_changes_its_position():
    evidence = [*SAFE[:4], defence("111", solutions=[0], symmetries=[2])]
    assert why_no_bound(evidence, k=2, position="111") == "a symmetry changes the position"


def test_an_unextendable_position_has_no_defence():
    start = {"k": 2, "position": "111 222", "moves": 1}
    assert why_no_bound([defence("111 222")], **start) == "a defence is empty"
    assert why_no_bound([SQUARE], **start) == "there is no defence"
    resting = defence("111 222", solutions=[0])
    assert "does not contain" in why_no_bound([SQUARE, resting], **start)
    assert "repeats a label" in why_no_bound([solution("12 12"), resting], **start)
    assert "wrong label" in why_no_bound([solution("13 32"), resting], **start)
    assert "wrong label" in why_no_bound([solution("10 02"), resting], **start)
    assert "wrong shape" in why_no_bound([solution("12 21 1"), resting], **start)


@pytest.mark.parametrize(
    ("position", "first", "fits"),
    [
        ("111 122", "spoiler", True),
        ("111", "solver", True),
        ("111", "spoiler", False),
        ("", "solver", False),
        ("111 122", "solver", False),
        ("111 222", "solver", False),
        ("111 122 212", "spoiler", False),
    ],
)
def test_the_last_defence_is_of_spoilers_first_turn(position, first, fits):
    assert outcome("solver-wins", SAFE[:-1], position, first, k=2).valid is fits


@pytest.mark.parametrize("first", ["solver", "spoiler"])
def test_solver_has_won_on_a_full_board(first):
    full = "111 122 212 221"
    assert outcome("solver-wins", [SQUARE, defence(full, solutions=[0])], full, first, k=2).valid
