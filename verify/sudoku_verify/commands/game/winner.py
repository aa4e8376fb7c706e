"""Who wins from a position: by a mirror, by search, or by both."""

import math
from collections.abc import Iterator

from attrs import evolve

from sudoku_models import Position
from sudoku_verify.commands.game.graph import ConflictGraph
from sudoku_verify.commands.game.mirrors import SafeMirror, safe_mirror
from sudoku_verify.commands.game.result import GameResult
from sudoku_verify.commands.game.search import MAX_POSITIONS, NimberSearch, OutOfReach
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.evidence.run import Interrupted
from sudoku_verify.runtime.deadline import Deadline, Progress
from sudoku_verify.runtime.errors import Disagreement, OutOfTime
from sudoku_verify.runtime.files import FileName

MAX_LEGAL_MOVES = 2000
MAX_PART = 128

_PART_SEARCHED_AT_ONCE = 24
"""Up to here the search ends sooner than Z3 would."""
# Once a mirror has named the winner, the nimber is worth only a short wait.
_PART_AFTER_A_MIRROR = 64
_POSITIONS_AFTER_A_MIRROR = 1_000_000

_NO_CERTIFICATE = "No certificate was written: that takes a safe mirror, on up to 10,000 cells."


def winner(
    start: Position, deadline: Deadline, certificate: FileName | None, seed: int, progress: Progress
) -> GameResult:
    known = GameResult(verdict=Verdict.UNKNOWN, board=start.board, position=start)
    mirror = None
    try:
        graph = ConflictGraph.of(start, MAX_LEGAL_MOVES)
        if certificate is not None or _largest_part(graph) > _PART_SEARCHED_AT_ONCE:
            mirror = safe_mirror(start, deadline, certificate, seed)
        if mirror is not None:
            known = _with_mirror(known, mirror)
        if known.nimber is None:
            for more in _searched(known, graph, deadline, progress):
                known = more
    except (OutOfTime, OutOfReach) as error:
        known = evolve(known, reason=str(error))
    except KeyboardInterrupt:
        known = evolve(known, verdict=Verdict.UNKNOWN, evidence=None, reason="interrupted")
        raise Interrupted(evolve(known, seconds=deadline.elapsed)) from None
    if certificate is not None and (mirror is None or mirror.evidence is not Evidence.CERTIFIED):
        known = evolve(known, notes=(_NO_CERTIFICATE,))
    return evolve(known, seconds=deadline.elapsed)


def _largest_part(graph: ConflictGraph | None) -> float:
    if graph is None:
        return math.inf
    return max(map(int.bit_count, graph.parts(graph.everything)), default=0)


def _with_mirror(known: GameResult, mirror: SafeMirror) -> GameResult:
    known = evolve(known, evidence=mirror.evidence, assumes=mirror.assumes, mirror=mirror.in_words)
    if mirror.opening is None:
        return evolve(known, verdict=Verdict.SECOND_WINS, nimber=0, all_winning_moves=True)
    return evolve(known, verdict=Verdict.FIRST_WINS, winning_moves=(mirror.opening,))


def _searched(
    known: GameResult, graph: ConflictGraph | None, deadline: Deadline, progress: Progress
) -> Iterator[GameResult]:
    """Ever fuller results, so that a search that is cut short loses nothing that it proved."""
    largest, positions = MAX_PART, MAX_POSITIONS
    if known.mirror:
        largest, positions = _PART_AFTER_A_MIRROR, _POSITIONS_AFTER_A_MIRROR
    if graph is None or _largest_part(graph) > largest:
        raise OutOfReach("there are too many legal moves to search")
    search = NimberSearch(graph, deadline, progress, positions)
    winning = []
    for number in sorted(range(len(graph.moves)), key=lambda i: -graph.conflicts[i].bit_count()):
        if search.has_nimber(graph.everything & ~graph.conflicts[number], 0):
            winning.append(graph.moves[number])
            moves = tuple(sorted({*known.winning_moves, *winning}))
            known = evolve(
                known, verdict=Verdict.FIRST_WINS, evidence=Evidence.EXHAUSTIVE, winning_moves=moves
            )
            yield known
    if set(known.winning_moves) != set(winning):
        raise Disagreement("the search finds that the mirror's opening loses")
    verdict = Verdict.FIRST_WINS if winning else Verdict.SECOND_WINS
    known = evolve(known, verdict=verdict, evidence=Evidence.EXHAUSTIVE, all_winning_moves=True)
    yield known
    yield evolve(known, nimber=search.nimber(graph.everything))
