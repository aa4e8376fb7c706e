"""The Lean theorems speak of the boards and strategies that the Python models play."""

import json
import shutil
import subprocess
from random import Random

import pytest
from hypothesis import Phase, given, settings, strategies as st

from sudoku_models import Board, IllegalMove, Move, Position, Role, row_fill, strategies
from sudoku_models.move import all_moves
from sudoku_models.referee import play_against
from sudoku_models.strategies import Complement, Conjugate, Loss, Mirror
from sudoku_verify.fuzz.properties.row_fill import hostile_game
from sudoku_verify.reading.strategy_file import read_strategy
from sudoku_verify.search.minima.blockade import blockade
from sudoku_verify.testing import boards, games, legal_positions, positions, symmetries

pytestmark = pytest.mark.skipif(not shutil.which("lake"), reason="Lean's lake is not installed")

SHAPES = [(1, 1), (1, 2), (3, 1), (2, 2), (1, 5), (2, 3), (3, 2), (2, 4), (3, 3)]
FLAT_BOARDS = boards(kinds=("boxes", "diagonals", "jigsaw", "groups"))
ROW_FILL_BOARDS = st.sampled_from(
    [Board(n, k) for n, k in [(2, 3), (3, 2), (1, 5), (2, 2), (3, 3)]]
)
SEEDS = st.integers(0, 2**32)


@pytest.fixture(scope="module")
def lean(root):
    """Ask proofs/lean/Main.lean a question, with tables of numbers."""
    folder = root / "proofs" / "lean"
    modules = ["Sudoku.Definitions.FiniteRowFill", "Sudoku.Definitions.FiniteStrategies"]
    # Lake takes no lock, and two test workers may both get here.
    fcntl = pytest.importorskip("fcntl")
    with (folder / "lakefile.toml").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        subprocess.run(["lake", "build", "--quiet", *modules], cwd=folder, check=True)
    command, pipe = ["lake", "env", "lean", "--run", "Main.lean"], subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as driver:

        def ask(question, *tables):
            texts = (", ".join(" ".join(map(str, row)) for row in table) for table in tables)
            print(question, *texts, sep=" | ", file=driver.stdin, flush=True)
            return json.loads(driver.stdout.readline())

        yield ask


def rows(moves):
    return [move.as_list() for move in moves]


def shape(board):
    return [[board.n, board.k]]


def groups(board):
    return [board.cells_of(group) for group in board.all_groups()]


def as_sets(groups):
    return {frozenset(map(tuple, group)) for group in groups}


@pytest.mark.parametrize(("n", "k"), SHAPES)
def test_a_grid_has_the_same_groups(lean, n, k):
    assert as_sets(lean("grid", [[n, k]])) == as_sets(groups(Board(n, k)))


@pytest.mark.parametrize(("n", "dimensions"), [(2, 2), (3, 2), (2, 3), (1, 4)])
def test_a_cube_has_the_same_groups(lean, n, dimensions):
    board = Board(n, dimensions=dimensions)
    assert as_sets(lean("cube", [[n, dimensions]])) == as_sets(groups(board))


@pytest.mark.parametrize(("n", "k"), [(n, k) for n, k in SHAPES if k >= 2])
def test_the_blockade_has_the_same_clues(lean, n, k):
    assert sorted(lean("blockade", [[n, k]])) == rows(blockade(Board(n, k)))


def compare_rules(lean, position):
    board = position.board
    model = [position.is_legal, position.is_maximal, position.is_solution]
    answer = lean("rules", [[board.side]], rows(position), *groups(board))
    assert answer == [*model, rows(position.legal_moves())]
    return model


def test_the_rules_agree_on_any_groups(lean):
    seen = set()
    ends = games(FLAT_BOARDS).map(lambda game: Position(*game))

    @settings(max_examples=40)
    @given(positions(FLAT_BOARDS) | legal_positions(FLAT_BOARDS) | ends)
    def agree(position):
        seen.add(tuple(compare_rules(lean, position)))

    agree()
    assert len(seen) == 4, "illegal, unfinished, stuck and solved positions must all come up"


def opponent(strategy, board, seed):
    """Mostly legal moves, until the game is decided or he tires."""
    random, moves = Random(seed), []
    offers = random.sample(list(all_moves(board)), board.cell_count)
    position = play_against(strategy, board, moves)
    for move in offers:
        if isinstance(position, Loss) or position.is_maximal or len(moves) == 8:
            break
        if position.allows(move):
            moves.append(move)
            position = play_against(strategy, board, moves)
        elif random.random() < 0.05:
            return [*moves, move]
    return moves


def compare_games(lean, name, strategy, board, seed, *tables):
    moves = opponent(strategy, board, seed)
    size = [[board.n, board.dimensions]] if name == "cube-mirror" else shape(board)
    answer = lean(name, size, rows(moves), *tables)
    try:
        outcome = play_against(strategy, board, moves)
    except IllegalMove:
        assert answer == "won"
        return "won"
    if isinstance(outcome, Loss):
        assert answer == "lost"
        return "lost"
    assert sorted(answer) == rows(outcome)
    return "going"


def mirrors_agree(lean):
    seen = set()

    @settings(max_examples=60, phases=[Phase.generate])
    @given(st.sampled_from([Mirror(), Complement()]), boards(7), SEEDS)
    def agree(strategy, board, seed):
        seen.add(compare_games(lean, strategy.name, strategy, board, seed))

    agree()
    return seen


def test_mirror_and_complement_play_the_same_games(lean):
    assert mirrors_agree(lean) == {"going", "won", "lost"}


@settings(max_examples=15)
@given(st.data(), boards(), SEEDS)
def test_a_disguise_plays_the_same_games(lean, data, board, seed):
    symmetry = data.draw(symmetries(board))
    tables = map(symmetry.of_cell, board.cells()), [[label] for label in symmetry.labels]
    strategy = Conjugate(Complement(), symmetry)
    compare_games(lean, strategy.name, strategy, board, seed, *tables)


def test_complement_as_printed_plays_the_same_games(lean, root):
    strategy = read_strategy(root / "examples" / "strategies" / "complement-as-printed.toml")
    for seed in range(10):
        assert compare_games(lean, strategy.name, strategy, Board(3), seed) in ("lost", "won")
    for label in (1, 2, 3):
        move = [1, 2, label]
        assert lean(strategy.name, [[3, 3]], [move]) == [[9, 8, 4 - label], move, [5, 5, 2]]


@pytest.mark.parametrize("board", [Board(2), Board(3), Board(2, dimensions=3)], ids=str)
def test_mirror_plays_the_same_games_on_cubes(lean, board):
    compare_games(lean, "cube-mirror", Mirror(), board, seed=1)


def compare_options(lean, board, game):
    """The options must come in the same order too, so that the first is the same reply."""
    options = row_fill.RowFill(game[0]).options(Position(board, game))
    assert lean("row-fill", shape(board), rows(game)) == rows(options)


def forks_agree(lean):
    """Endgames that random play seldom reaches. `123` is r1c2=3."""
    for board, text in [
        (Board(1, 5), "251 222 443 233 525"),
        (Board(2), "442 423 312"),
    ]:
        game = [Move.of(*map(int, word)) for word in text.split()]
        compare_options(lean, board, game)
        fork = row_fill.next_move(board, game)
        assert row_fill.RowFill(game[0]).is_forked(Position(board, [*game, fork]))


def test_row_fill_opens_and_forks_alike(lean):
    assert lean("row-fill", [[3, 2]], []) == rows([row_fill.OPENING])
    forks_agree(lean)


def hostile_games_agree(lean):
    @settings(max_examples=15, phases=[Phase.generate])
    @given(ROW_FILL_BOARDS, st.sampled_from(Role), SEEDS)
    def agree(board, first, seed):
        game = hostile_game(board, first, Random(seed))
        for played in range(1 if first is Role.SOLVER else 2, len(game) + 1, 2):
            compare_options(lean, board, game[:played])

    agree()


def test_row_fill_has_the_same_options_in_hostile_games(lean):
    hostile_games_agree(lean)


@settings(max_examples=25)
@given(games(boards(min_side=4)), st.data())
def test_row_fill_has_the_same_options_in_any_game(lean, game, data):
    board, moves = game
    compare_options(lean, board, moves[: data.draw(st.integers(1, len(moves)))])


def test_a_malformed_question_gets_no_answer(lean):
    assert lean("mirror", [[2, 2]], [[1, 1, 5]]) is None
    assert lean("mirror", [[2, 2]], [[0, 1, 1]]) is None


@pytest.mark.parametrize(
    ("comparison", "owner", "name", "fault"),
    [
        (mirrors_agree, strategies, "opposite", lambda b, cell: (b.side + 1 - cell[0], cell[1])),
        (hostile_games_agree, row_fill, "_preferring", lambda preferred, choices: choices),
        (forks_agree, row_fill, "conflict", lambda *arguments: True),
    ],
    ids=["half a reflection", "no preferences", "no spare threat"],
)
def test_a_fault_planted_in_a_model_is_caught(lean, monkeypatch, comparison, owner, name, fault):
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises(AssertionError):
        comparison(lean)
