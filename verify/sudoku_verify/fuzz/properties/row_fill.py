"""`row-fill` in Python against its Z3 constraints, and against a hostile Solver."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from random import Random

import z3
from hypothesis import strategies as st

from sudoku_models import Board, Move, Position, Role
from sudoku_models.move import all_moves
from sudoku_models.row_fill import OPENING, Row, RowFill
from sudoku_verify.encoding.row_fill.meaning import Meaning, Structure, meaning
from sudoku_verify.encoding.row_fill.position import MoveTerms, PositionTerms
from sudoku_verify.encoding.row_fill.strategy import RowTerms
from sudoku_verify.fuzz.property import agree, for_all

_ROLES = st.sampled_from(Role)
_SEEDS = st.integers(0, 2**32)


def _boards(*shapes: tuple[int, int]) -> st.SearchStrategy[Board]:
    return st.sampled_from([Board(n, k) for n, k in shapes])


@for_all(
    _boards((2, 3), (1, 5), (3, 2), (2, 2), (1, 4)), _ROLES, _SEEDS, premise="the game has a fork"
)
def row_fill_options_match_the_encoding(board: Board, first: Role, seed: int) -> bool:
    game = hostile_game(board, first, Random(seed))
    spoilers_turns = range(1 if first is Role.SOLVER else 2, len(game) + 1, 2)
    for played in spoilers_turns:
        _compare(Position(board, game[:played]), game[0])
    strategy = RowFill(game[0])
    return any(strategy.is_forked(Position(board, game[: i + 1])) for i in spoilers_turns)


@for_all(_boards((2, 3), (1, 5), (3, 2), (2, 2)), _SEEDS, premise="Spoiler has an option")
def row_fill_matches_in_any_position(board: Board, seed: int) -> bool:
    random = Random(seed)
    first = Move.of(*random.choices(board.labels, k=3))
    position = Position(board, [first])
    axis = _axis(board)
    offers = random.sample(list(all_moves(board)), board.cell_count)
    in_row = [move for move in all_moves(board) if move.cell[axis] == first.cell[axis]]
    for _ in range(board.side - random.choice([2, 3, 3, 3, 4])):
        position = position.play(random.choice(list(filter(position.allows, in_row))))
    for move in offers[: random.randrange(len(offers))]:
        if move not in in_row and position.allows(move):
            position = position.play(move)
    _compare(position, first)
    return RowFill(first).reply(position) is not None


@for_all(
    _boards((2, 3), (1, 5), (3, 3), (3, 2), (2, 4), (5, 1), (1, 6)),
    _ROLES,
    _SEEDS,
    premise="Solver lasts until the endgame",
)
def row_fill_wins_hostile_games_in_time(board: Board, first: Role, seed: int) -> bool:
    game = hostile_game(board, first, Random(seed))
    strategy, end = RowFill(game[0]), Position(board, game)
    agree(end.is_legal and strategy.is_blocked(end), True, f"the row is blocked in {end}")
    solvers_turns = range(2 if first is Role.SOLVER else 1, len(game) + 1, 2)
    agree(len(solvers_turns) <= board.side - (first is Role.SOLVER), True, f"{end} came in time")
    for played in solvers_turns:
        position = Position(board, game[:played])
        staged = _meanings()["stage"](_structure(position, game[0]), ())
        agree(staged, True, f"{position} has the invariant, a fork or a block")
    return len(_row(end, game[0]).open_columns()) <= 2


def _compare(position: Position, first: Move) -> None:
    """Compare the options, and whether the row is blocked or forked."""
    strategy, board = RowFill(first), position.board
    structure, encoded = _structure(position, first), _meanings()
    about = f"in {position} on the {board}, after {first}"
    permitted = [
        move
        for move in all_moves(board)
        if encoded["permits"](structure, tuple(_turned(board, move).as_list()))
    ]
    agree(sorted(strategy.options(position)), permitted, f"the options {about}")
    agree(strategy.is_blocked(position), encoded["blocked"](structure, ()), f"a block {about}")
    agree(strategy.is_forked(position), encoded["forked"](structure, ()), f"a fork {about}")


@cache
def _meanings() -> dict[str, Meaning]:
    row = RowTerms(PositionTerms.arbitrary(), MoveTerms.named("first"))
    move = MoveTerms.named("move")
    return {
        "permits": meaning(row.permits(move), *move),
        "blocked": meaning(row.is_blocked),
        "forked": meaning(row.is_forked),
        "stage": meaning(z3.Or(z3.And(*row.invariant.values()), row.is_blocked, row.is_forked)),
    }


def _axis(board: Board) -> int:
    """The coordinate that is constant along the line that Spoiler fills."""
    return int(board.n > board.k)


def _turned(board: Board, move: Move) -> Move:
    """The move as the proof sees it, which is transposed if n > k."""
    return Move(move.cell[::-1], move.label) if board.n > board.k else move


def _row(position: Position, first: Move) -> Row:
    board = position.board
    upright = Board(*sorted((board.n, board.k)))
    return Row(
        Position(upright, (_turned(board, move) for move in position)), _turned(board, first)
    )


def _structure(position: Position, first: Move) -> Structure:
    row = _row(position, first)
    return Structure.of(row.position, row.first)


def hostile_game(board: Board, first: Role, random: Random) -> list[Move]:
    """Spoiler takes any of his options, until the row is blocked or he has none."""
    game = [OPENING] if first is Role.SPOILER else []
    while True:
        game.append(_hostile_move(board, game, random))
        options = list(RowFill(game[0]).options(Position(board, game)))
        if not options:
            return game
        game.append(random.choice(options))
        if RowFill(game[0]).is_blocked(Position(board, game)):
            return game


def _hostile_move(board: Board, game: Sequence[Move], random: Random) -> Move:
    """Solver favours the open columns and the labels that matter, and avoids blocking the row."""
    if not game:
        return Move.of(*random.choices(board.labels, k=3))
    position, strategy = Position(board, game), RowFill(game[0])
    row = _row(position, game[0])
    columns = random.choice([row.open_columns(), row.open_columns(), list(board.labels)])
    labels = random.choice([row.missing_labels(), [row.first.label], list(board.labels)])
    offers = list(product(board.labels, columns, labels))
    random.shuffle(offers)
    for move in (_turned(board, Move.of(*offer)) for offer in offers):
        if position.allows(move) and not strategy.is_blocked(position.play(move)):
            return move
    return random.choice(list(position.legal_moves()))
