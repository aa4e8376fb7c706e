"""Run Solver's strategy, alone or against a Spoiler, and hold her to each deadline."""

from collections.abc import Callable, Iterable
from functools import partial

from attrs import evolve

from sudoku_models import BadInput, Role
from sudoku_models.infinite.board import CellFilled, InfiniteBoard, InfiniteMove
from sudoku_models.infinite.enumeration import count_within, requirements
from sudoku_models.infinite.game import MAX_MOVES, InfiniteGame, Spoiler
from sudoku_models.infinite.position import InfiniteClash, InfinitePosition
from sudoku_models.infinite.solver import Agenda
from sudoku_verify.arguments import require_type
from sudoku_verify.commands.infinite.result import InfinitePlayResult
from sudoku_verify.commands.infinite.spoilers import spoiler_from
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.evidence.run import settle
from sudoku_verify.evidence.witnesses import replayed, sampled
from sudoku_verify.runtime.deadline import Deadline, Progress, silent
from sudoku_verify.runtime.errors import Disagreement

MAX_WINDOW = 4
_ROUNDS_BETWEEN_REPORTS = 1_000


def infinite_extend(
    start: Iterable[object] = (),
    board: InfiniteBoard | None = None,
    *,
    radius: int = 1,
    window: int = 1,
    timeout: float | None = None,
    progress: Progress = silent,
) -> InfinitePlayResult:
    """Let Solver play from `start` until every requirement within `radius` of 0 is met."""
    board = board or InfiniteBoard()
    require_type("the board", board, InfiniteBoard)
    _require_count("the radius", radius, MAX_MOVES)
    wanted = count_within(board, radius)
    if wanted > MAX_MOVES:
        raise BadInput(f"radius {radius} has {wanted:,} requirements; the limit is {MAX_MOVES:,}")
    return _run(
        board,
        start,
        partial(InfiniteGame, board),
        is_over=lambda game: game.agenda.settled() >= wanted,
        spoiler=None,
        window=window,
        deadline=Deadline(timeout),
        progress=progress,
    )


def infinite_play(
    start: Iterable[object] = (),
    board: InfiniteBoard | None = None,
    *,
    spoiler: str | Spoiler = "random",
    rounds: int = 200,
    first: Role | str = Role.SOLVER,
    moves_per_turn: int = 1,
    window: int = 1,
    seed: int = 0,
    timeout: float | None = None,
    progress: Progress = silent,
) -> InfinitePlayResult:
    """Play Solver against a Spoiler, who is asked for a move `moves_per_turn` times a turn."""
    deadline = Deadline(timeout)
    board = board or InfiniteBoard()
    require_type("the board", board, InfiniteBoard)
    _require_count("the number of rounds", rounds, MAX_MOVES)
    _require_count("the number of moves a turn", moves_per_turn, MAX_MOVES)
    if (total := rounds * (1 + moves_per_turn)) > MAX_MOVES:
        raise BadInput(f"that game has {total:,} moves; the limit is {MAX_MOVES:,}")
    if first not in tuple(Role):
        raise BadInput(f"the first player is solver or spoiler, not {first!r}")
    opponent = spoiler_from(spoiler, seed)

    def on_the_clock(position: InfinitePosition) -> object:
        deadline.check()
        return opponent(position)

    return _run(
        board,
        start,
        partial(InfiniteGame, board, spoiler=on_the_clock, first=Role(first), calls=moves_per_turn),
        is_over=lambda game: game.rounds >= rounds,
        spoiler=spoiler if isinstance(spoiler, str) else getattr(spoiler, "__name__", "callable"),
        window=window,
        deadline=deadline,
        progress=progress,
    )


def _run(
    board: InfiniteBoard,
    start: Iterable[object],
    game_from: Callable[[list[InfiniteMove]], InfiniteGame],
    *,
    is_over: Callable[[InfiniteGame], bool],
    spoiler: str | None,
    window: int,
    deadline: Deadline,
    progress: Progress,
) -> InfinitePlayResult:
    _require_count("the window", window, MAX_WINDOW)
    given = _checked(board, start)
    result = partial(
        InfinitePlayResult,
        n=board.n,
        k=board.k,
        naturals=board.naturals,
        given=len(given),
        spoiler=spoiler,
        window=window,
    )
    if clash := _first_clash(board, given):
        return result(
            verdict=Verdict.ILLEGAL,
            evidence=replayed(clash),
            seconds=deadline.elapsed,
            reason=str(clash),
            moves=tuple(given),
            clash=(clash.first, clash.second),
        )
    game = game_from(given)
    solvers_moves: set[InfiniteMove] = set()
    due, deadlines_met = requirements(board), 0

    def so_far() -> InfinitePlayResult:
        settled = Agenda(game.position).settled()  # a time-out may have cut the game's own short
        return result(
            verdict=Verdict.UNKNOWN,
            moves=tuple(game.position),
            by_solver=tuple(i for i, move in enumerate(game.position) if move in solvers_moves),
            rounds=game.rounds,
            deadlines_met=deadlines_met,
            settled=settled,
            radius=_radius_settled(board, settled),
        )

    def played() -> InfinitePlayResult:
        nonlocal deadlines_met
        while not is_over(game):
            deadline.check()
            solvers_moves.add(game.play_round())
            if not game.position.meets(requirement := next(due)):
                raise Disagreement(f"Solver misses the deadline for {requirement}")
            deadlines_met += 1
            if game.rounds % _ROUNDS_BETWEEN_REPORTS == 0:
                progress(f"round {game.rounds:,}")
        return evolve(so_far(), verdict=Verdict.EXTENDABLE, evidence=sampled())

    return settle(deadline, played, so_far)


def _require_count(name: str, value: int, most: int) -> None:
    if type(value) is not int or not 0 <= value <= most:
        raise BadInput(f"{name} runs from 0 to {most:,}, and cannot be {value!r}")


def _checked(board: InfiniteBoard, start: Iterable[object]) -> list[InfiniteMove]:
    """The start as moves on the board, at most one a cell."""
    moves: dict[CellFilled, InfiniteMove] = {}
    for number, numbers in enumerate(start, 1):
        if number > MAX_MOVES:
            raise BadInput(f"the start has over {MAX_MOVES:,} moves, which is the limit")
        try:
            move = board.move(numbers)
        except BadInput as error:
            raise BadInput(f"move {number} of the start: {error}") from None
        if earlier := moves.get(cell := CellFilled(*move[:4])):
            raise BadInput(f"the start sets a cell twice: {earlier} and {move}")
        moves[cell] = move
    return list(moves.values())


def _first_clash(board: InfiniteBoard, moves: list[InfiniteMove]) -> InfiniteClash | None:
    position = InfinitePosition(board)
    for move in moves:
        if clash := position.clash_with(move):
            return clash
        position.add(move)
    return None


def _radius_settled(board: InfiniteBoard, settled: int) -> int | None:
    beyond = 0
    while count_within(board, beyond) <= settled:
        beyond += 1
    return beyond - 1 if beyond else None
