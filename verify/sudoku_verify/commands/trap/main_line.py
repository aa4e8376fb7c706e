"""One game that shows a result: the winner follows the proof, and the loser holds out."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice

from attrs import evolve

from sudoku_models import BadInput, Cell, Move, Position, Role
from sudoku_models.move import cell_name
from sudoku_models.row_fill import next_move
from sudoku_verify.commands.trap.result import Ending, Threat, TrapResult
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.search.games.search import GameSearch
from sudoku_verify.search.layout import bits
from sudoku_verify.search.move_sets import MoveSets
from sudoku_verify.search.traps.defences import Reply, mildest_first
from sudoku_verify.search.traps.follow import Follower
from sudoku_verify.search.traps.search import Search
from sudoku_verify.search.traps.wins import Blocks, Trap

_THREATS_NAMED = 3

Ply = tuple[int, tuple[Threat, ...]]


def by_trap(result: TrapResult, search: Search, trap: Trap) -> TrapResult:
    """Where the trap is known to be shortest, Solver makes it last its full length."""
    sets, follower = search.sets, Follower(search.sets, trap)
    position, left, plies = sets.set_of(result.position), trap.moves, list[Ply]()
    while not isinstance(refuted := search.solutions.complete(position), Trap):
        if result.game.mover(len(plies)) is Role.SPOILER:
            move, left = follower.play, left - 1
            threats = _threats(sets, position | move) or _next_threat(follower)
            plies.append((move, threats))
        else:
            if result.optimal and left > 1:
                move = _best_reply(search, position, left - 1)
            else:
                move = _sound_reply(search, position, follower.toughest(sets.legal(position)))
            follower = follower.after(move)
            plies.append((move, ()))
        position |= move
    return _with(result, sets, plies, _ending(sets, position, refuted.given))


def by_row_fill(result: TrapResult, search: Search) -> TrapResult:
    sets, blocks = search.sets, Blocks(search.sets)
    position = sets.set_of(result.position)
    game, plies = list(result.position), list[Ply]()
    while not blocks.find(position, sets.ways, 0):
        if result.game.mover(len(plies)) is Role.SPOILER and (play := next_move(sets.board, game)):
            move = sets.set_of([play])
            plies.append((move, _threats(sets, position | move)))
        else:
            move = mildest_first(sets, position)[0]
            plies.append((move, ()))
        game.append(sets.move(move))
        position |= move
    return _with(result, sets, plies, _ending(sets, position, position))


def by_defence(result: TrapResult, search: Search) -> TrapResult:
    sets = search.sets
    position, plies = sets.set_of(result.position), list[Ply]()
    while not sets.is_full(position):
        if result.game.mover(len(plies)) is Role.SPOILER:
            move = mildest_first(sets, position)[-1]
        else:
            move = _best_reply(search, position, sets.layout.size)
        plies.append((move, ()))
        position |= move
    return _with(result, sets, plies, None)


def by_general_search(
    result: TrapResult, search: GameSearch, defence: GameSearch | None
) -> TrapResult:
    """Spoiler follows the `search`, and Solver the last one in which she held out."""
    sets, position, plies = search.sets, search.start, list[Ply]()
    while not isinstance(refuted := search.solutions.complete(position), Trap):
        if sets.is_full(position):
            return _with(result, sets, plies, None)
        is_his = search.mover(position) is Role.SPOILER
        guide = search if is_his or defence is None else defence
        move = next(guide.winning_moves(position), 0) or mildest_first(sets, position)[-1]
        position |= move
        plies.append((move, _threats(sets, position) if is_his else ()))
    return _with(result, sets, plies, _ending(sets, position, refuted.given))


def _with(
    result: TrapResult, sets: MoveSets, plies: list[Ply], ending: Ending | None
) -> TrapResult:
    line = tuple(sets.move(move) for move, _ in plies)
    _referee(result, line, ending)
    # The game is over after the last move, so it threatens nothing.
    threats = tuple(threats for _, threats in plies[:-1]) + ((),) * bool(plies)
    return evolve(result, line=line, threats=threats, ending=ending)


def _referee(result: TrapResult, line: tuple[Move, ...], ending: Ending | None) -> None:
    """Replay the line by the models' rules, which must let it end as it is said to."""
    try:
        end = reduce(Position.play, line, result.position)
    except BadInput as error:
        raise Disagreement(f"the main line breaks the rules: {error}") from error
    has_core = ending is not None and ending.core.moves <= end.moves
    winner = result.game.winner(end, len(line), is_extendable=lambda _: not has_core)
    if winner is not (Role.SOLVER if ending is None else Role.SPOILER):
        raise Disagreement("the main line does not end as the search says")


def _best_reply(search: Search, position: int, moves: int) -> int:
    """A reply that outlasts so many of Spoiler's moves, as one is known to."""
    outcome = search.reply(position, moves)
    if not isinstance(outcome, Reply):
        raise Disagreement("the search beats a defence that the checker has accepted")
    return outcome.reply


def _sound_reply(search: Search, position: int, replies: int) -> int:
    """One of these replies, and if possible one that keeps the position extendable."""
    ranked = mildest_first(search.sets, position, replies)
    sound = (r for r in ranked if isinstance(search.solutions.complete(position | r), int))
    return next(sound, ranked[0])


def _threats(sets: MoveSets, position: int) -> tuple[Threat, ...]:
    def each() -> Iterator[Threat]:
        named = 0
        for case in Blocks(sets).each(position, sets.ways, sets.legal(position)):
            if case.trap.play & ~named:
                named |= case.trap.play
                yield Threat(sets.move(case.trap.play), 1, _in_words(sets, case.trap.stuck))

    return tuple(islice(each(), _THREATS_NAMED))


def _next_threat(follower: Follower) -> tuple[Threat, ...]:
    unopposed = follower.after_pass()
    if unopposed is None or not unopposed.play:
        return ()
    return (Threat(follower.sets.move(unopposed.play), unopposed.trap.moves),)


def _ending(sets: MoveSets, position: int, core: int) -> Ending:
    block = Blocks(sets).find(position, sets.ways, 0)
    if block is None:
        return Ending(sets.position(core))
    ways = block.trap.stuck
    return Ending(sets.position(block.given), _in_words(sets, ways), _cells(sets, ways))


def _cells(sets: MoveSets, ways: int) -> tuple[Cell, ...]:
    return tuple(dict.fromkeys(sets.layout.cells[(move - 1) // sets.side] for move in bits(ways)))


def _in_words(sets: MoveSets, ways: int) -> str:
    """What is missing once this requirement has no way left."""
    board, cells = sets.board, _cells(sets, ways)
    if len(cells) == 1:
        return f"no label for {cell_name(cells[0])}"
    unit = next(unit for unit in board.units_of(cells[0]) if board.cells_of(unit) == cells)
    return f"no place for {sets.move(ways & -ways).label} in {unit}"
