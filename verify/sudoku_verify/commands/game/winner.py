"""Who wins from a position: by a mirror, by search, or by both."""

from collections.abc import Iterator

from attrs import evolve

from sudoku_models import Position
from sudoku_verify.commands.game.result import GameResult
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.evidence.run import settle_in_stages
from sudoku_verify.evidence.witnesses import exhausted
from sudoku_verify.runtime.deadline import Deadline, Progress
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.runtime.files import FileName
from sudoku_verify.runtime.threads import using_z3
from sudoku_verify.search.nimbers.graph import ConflictGraph
from sudoku_verify.search.nimbers.search import MAX_PART, MAX_POSITIONS, NimberSearch, OutOfReach

MAX_LEGAL_MOVES = 2000

_PART_SEARCHED_AT_ONCE = 24
"""Up to here the search ends sooner than Z3 would."""
# Once a mirror has named the winner, the nimber is worth only a short wait.
_PART_AFTER_A_MIRROR = 64
_POSITIONS_AFTER_A_MIRROR = 500_000

_NO_CERTIFICATE = "No certificate was written: that takes a safe mirror, on up to 10,000 cells."


def winner(
    start: Position, deadline: Deadline, certificate: FileName | None, seed: int, progress: Progress
) -> GameResult:
    notes = () if certificate is None else (_NO_CERTIFICATE,)
    question = GameResult(verdict=Verdict.UNKNOWN, board=start.board, position=start, notes=notes)

    def stages() -> Iterator[GameResult]:
        known, graph = question, ConflictGraph.of(start, MAX_LEGAL_MOVES)
        parts = None if graph is None else graph.parts()
        is_wanted = certificate is not None or not _are_within(parts, _PART_SEARCHED_AT_ONCE)
        if is_wanted and (graph is None or len(graph.moves) > MAX_PART or graph.may_pair_up()):
            yield (known := _with_mirror(known, deadline, certificate, seed))
        if known.nimber is None:
            yield from _searched(known, parts, deadline, progress)

    return settle_in_stages(deadline, question, stages())


def _are_within(parts: list[ConflictGraph] | None, moves: int) -> bool:
    return parts is not None and all(len(part.moves) <= moves for part in parts)


@using_z3()
def _with_mirror(
    known: GameResult, deadline: Deadline, certificate: FileName | None, seed: int
) -> GameResult:
    from sudoku_verify.commands.game.mirrors import safe_mirror

    mirror = safe_mirror(known.position, deadline, certificate, seed)
    if mirror is None:
        return known
    known = evolve(known, evidence=mirror.evidence, assumes=mirror.assumes, mirror=mirror.in_words)
    if mirror.evidence.is_from_a_checker:
        known = evolve(known, notes=())
    if mirror.opening is None:
        return evolve(known, verdict=Verdict.SECOND_WINS, nimber=0, all_winning_moves=True)
    return evolve(known, verdict=Verdict.FIRST_WINS, winning_moves=(mirror.opening,))


def _searched(
    known: GameResult, parts: list[ConflictGraph] | None, deadline: Deadline, progress: Progress
) -> Iterator[GameResult]:
    """Ever fuller results, so that a search that is cut short loses nothing that it proved."""
    largest, positions = MAX_PART, MAX_POSITIONS
    if known.mirror:
        largest, positions = _PART_AFTER_A_MIRROR, _POSITIONS_AFTER_A_MIRROR
    if parts is None or not _are_within(parts, largest):
        raise OutOfReach("there are too many legal moves to search")
    search, winning = NimberSearch(parts, deadline, progress, positions), set()
    for move in search.winning_moves():
        winning.add(move)
        moves = tuple(sorted({*known.winning_moves, move}))
        known = evolve(known, verdict=Verdict.FIRST_WINS, evidence=exhausted(), winning_moves=moves)
        yield known
    if set(known.winning_moves) != winning:
        raise Disagreement("the search finds that the mirror's opening loses")
    verdict = Verdict.FIRST_WINS if winning else Verdict.SECOND_WINS
    known = evolve(known, verdict=verdict, evidence=exhausted(), all_winning_moves=True)
    yield known
    yield evolve(known, nimber=search.nimber())
