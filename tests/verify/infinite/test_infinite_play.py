from itertools import combinations, product

import pytest

from sudoku_models import BadInput
from sudoku_models.infinite.board import InfiniteBoard, RowHolds
from sudoku_models.infinite.position import InfinitePosition
from sudoku_models.infinite.solver import Agenda, witness
from sudoku_verify.commands.infinite.play import infinite_extend, infinite_play
from sudoku_verify.commands.infinite.spoilers import BUILT_IN, FAR, Attacker, Hoarder
from sudoku_verify.runtime.errors import Disagreement

BOARDS = [InfiniteBoard(), InfiniteBoard(1), InfiniteBoard(3), InfiniteBoard(k=2, naturals=True)]


def is_legal(moves):
    """The rules once more, pair by pair."""
    return not any(
        (b, r, s, c) == (B, R, S, C)
        or (x == X and ((b, r) == (B, R) or (s, c) == (S, C) or (b, s) == (B, S)))
        for (b, r, s, c, x), (B, R, S, C, X) in combinations(moves, 2)
    )


def test_extend_meets_every_requirement_within_the_radius():
    start = [(0, 0, 0, 0, 7), (1, -1, 0, 2, 0), (FAR, 0, 0, 0, 1)]
    result = infinite_extend(start, radius=2)
    assert (result.verdict, result.evidence, result.radius) == ("extendable", "tested", 2)
    assert list(result.moves[:3]) == start
    assert is_legal(result.moves)
    for fixed in [(0, 1, 2, 3), (0, 1, 4), (2, 3, 4), (0, 2, 4)]:
        met = {tuple(move[i] for i in fixed) for move in result.moves}
        assert met >= set(product(range(-2, 3), repeat=len(fixed)))


@pytest.mark.parametrize("board", BOARDS, ids=str)
@pytest.mark.parametrize("spoiler", BUILT_IN)
@pytest.mark.parametrize(("first", "moves_per_turn"), [("solver", 1), ("spoiler", 3)])
def test_no_built_in_spoiler_makes_solver_miss_a_deadline(board, spoiler, first, moves_per_turn):
    result = infinite_play(
        board=board, spoiler=spoiler, rounds=80, first=first, moves_per_turn=moves_per_turn
    )
    assert (result.verdict, result.evidence) == ("extendable", "tested")
    assert result.settled >= result.deadlines_met == 80
    assert len(result.moves) == 80 * (1 + moves_per_turn)
    assert result.by_solver[0] == (0 if first == "solver" else moves_per_turn)
    assert is_legal(result.moves)


def test_a_solver_who_skips_her_list_is_caught(monkeypatch):
    def idle(position, unmet):
        return position.spare_move()

    monkeypatch.setattr("sudoku_models.infinite.game.witness", idle)
    with pytest.raises(Disagreement, match="misses the deadline"):
        infinite_play()


def test_the_attacker_takes_away_each_planned_move_and_leaves_its_requirement_unmet():
    position, attacker = InfinitePosition(InfiniteBoard()), Attacker(seed=0)
    agenda = Agenda(position)
    for _ in range(200):
        target = agenda.first_unmet()
        planned = witness(position, target)
        position.add(attacker(position))
        assert not position.allows(planned)
        assert not position.meets(target)
        position.add(witness(position, target))


def test_the_hoarder_fills_boxes_and_keeps_out_of_a_row():
    position, hoarder = InfinitePosition(InfiniteBoard(), [[0, 0, 0, 0, 1]]), Hoarder()
    moves = [position.add(hoarder(position)) for _ in range(25)]
    boxes = set(product(range(-2, 3), range(-2, 3), [0]))
    assert {(move.band, move.stack, move.label) for move in moves} == boxes
    assert not position.meets(RowHolds(0, 0, 0))


def test_the_far_spoiler_plays_far_away_and_alone():
    result = infinite_play(spoiler="far", rounds=50)
    assert all(min(move) > FAR // 2 for move in result.moves[1::2])
    assert all(max(move) < 100 for move in result.moves[::2])


def test_the_seed_decides_the_game():
    games = [infinite_play(rounds=20, seed=seed).moves for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_a_timeout_keeps_the_moves_and_gives_no_verdict():
    result = infinite_extend([[0, 0, 0, 0, 7]], timeout=0)
    assert (result.verdict, result.evidence, result.moves) == ("unknown", None, ((0, 0, 0, 0, 7),))


@pytest.mark.parametrize(
    "options",
    [{"rounds": -1}, {"rounds": 600_000}, {"first": "nobody"}, {"window": 99}, {"spoiler": 3}],
    ids=str,
)
def test_senseless_options_are_refused(options):
    with pytest.raises(BadInput):
        infinite_play(**options)
