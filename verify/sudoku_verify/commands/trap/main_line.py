"""One game that shows a result: the winner follows the proof, and the loser holds out."""

from collections.abc import Iterator
from itertools import islice

from attrs import evolve

from sudoku_models import Cell, Role
from sudoku_models.move import cell_name
from sudoku_models.row_fill import next_move
from sudoku_verify.commands.trap.defences import Reply
from sudoku_verify.commands.trap.follow import Follower
from sudoku_verify.commands.trap.result import Ending, Threat, TrapResult
from sudoku_verify.commands.trap.search import Search
from sudoku_verify.commands.trap.table import Table
from sudoku_verify.commands.trap.wins import Blocks, Trap
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.search.layout import bits

_THREATS_NAMED = 3

Ply = tuple[int, tuple[Threat, ...]]


def by_trap(result: TrapResult, search: Search, trap: Trap) -> TrapResult:
    """Where the trap is known to be shortest, Solver makes it last its full length."""
    table, follower = search.table, Follower(search.table, trap)
    position, to_move, left = table.set_of(result.position), result.first, trap.moves
    plies: list[Ply] = []
    while not isinstance(refuted := search.completions.complete(position), Trap):
        if to_move is Role.SPOILER:
            move, left = follower.play, left - 1
            threats = _threats(table, position | move) or _next_threat(follower)
            plies.append((move, threats))
        else:
            if result.optimal and left > 1:
                move = _best_reply(search, position, left - 1)
            else:
                move = _sound_reply(search, position, follower.toughest(table.legal(position)))
            follower = follower.after(move)
            plies.append((move, ()))
        position, to_move = position | move, to_move.other
    return _with(result, table, plies, _ending(table, position, refuted.given))


def by_row_fill(result: TrapResult, search: Search) -> TrapResult:
    table, blocks = search.table, Blocks(search.table)
    position, to_move = table.set_of(result.position), result.first
    game, plies = list(result.position), list[Ply]()
    while not blocks.find(position, table.ways, 0):
        if to_move is Role.SPOILER and (play := next_move(table.board, game)):
            move = table.set_of([play])
            plies.append((move, _threats(table, position | move)))
        else:
            move = table.mildest_first(position)[0]
            plies.append((move, ()))
        game.append(table.move(move))
        position, to_move = position | move, to_move.other
    return _with(result, table, plies, _ending(table, position, position))


def by_defence(result: TrapResult, search: Search) -> TrapResult:
    table = search.table
    position, to_move, plies = table.set_of(result.position), result.first, list[Ply]()
    while not table.is_full(position):
        if to_move is Role.SPOILER:
            move = table.mildest_first(position)[-1]
        else:
            move = _best_reply(search, position, table.layout.size)
        plies.append((move, ()))
        position, to_move = position | move, to_move.other
    return _with(result, table, plies, None)


def _with(result: TrapResult, table: Table, plies: list[Ply], ending: Ending | None) -> TrapResult:
    line = tuple(table.move(move) for move, _ in plies)
    # The game is over after the last move, so it threatens nothing.
    threats = tuple(threats for _, threats in plies[:-1]) + ((),) * bool(plies)
    return evolve(result, line=line, threats=threats, ending=ending)


def _best_reply(search: Search, position: int, moves: int) -> int:
    """A reply that outlasts so many of Spoiler's moves, as one is known to."""
    outcome = search.exact.solver(position, moves, [])
    if not isinstance(outcome, Reply):
        raise Disagreement("the search beats a defence that the checker has accepted")
    return outcome.reply


def _sound_reply(search: Search, position: int, replies: int) -> int:
    """One of these replies, and if possible one that keeps the position extendable."""
    ranked = search.table.mildest_first(position, replies)
    sound = (r for r in ranked if isinstance(search.completions.complete(position | r), int))
    return next(sound, ranked[0])


def _threats(table: Table, position: int) -> tuple[Threat, ...]:
    def each() -> Iterator[Threat]:
        named = 0
        for case in Blocks(table).each(position, table.ways, table.legal(position)):
            if case.trap.play & ~named:
                named |= case.trap.play
                yield Threat(table.move(case.trap.play), 1, _in_words(table, case.trap.stuck))

    return tuple(islice(each(), _THREATS_NAMED))


def _next_threat(follower: Follower) -> tuple[Threat, ...]:
    unopposed = follower.after_pass()
    if unopposed is None or not unopposed.play:
        return ()
    return (Threat(follower.table.move(unopposed.play), unopposed.trap.moves),)


def _ending(table: Table, position: int, core: int) -> Ending:
    block = Blocks(table).find(position, table.ways, 0)
    if block is None:
        return Ending(table.position(core))
    ways = block.trap.stuck
    return Ending(table.position(block.given), _in_words(table, ways), _cells(table, ways))


def _cells(table: Table, ways: int) -> tuple[Cell, ...]:
    return tuple(dict.fromkeys(table.layout.cells[move // table.side] for move in bits(ways)))


def _in_words(table: Table, ways: int) -> str:
    """What is missing once this requirement has no way left."""
    board, cells = table.board, _cells(table, ways)
    if len(cells) == 1:
        return f"no label for {cell_name(cells[0])}"
    unit = next(unit for unit in board.units_of(cells[0]) if board.cells_of(unit) == cells)
    return f"no place for {table.move(ways & -ways).label} in {unit}"
