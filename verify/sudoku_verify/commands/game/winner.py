"""Who wins from a position: by a mirror, by nimbers, or by the general search."""

from collections.abc import Generator, Iterable, Iterator

from attrs import evolve

from sudoku_models import Game, Move, Player, Position
from sudoku_models.games import Side
from sudoku_verify.commands.game.result import GameResult
from sudoku_verify.commands.game.run import Run
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.evidence.witnesses import exhausted
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.runtime.threads import using_z3
from sudoku_verify.search.games.evidence import certificate_of
from sudoku_verify.search.games.search import GameSearch, OutOfReach
from sudoku_verify.search.move_sets import is_searchable
from sudoku_verify.search.nimbers.graph import ConflictGraph
from sudoku_verify.search.nimbers.search import MAX_PART, MAX_POSITIONS, NimberSearch, has_nimbers

MAX_LEGAL_MOVES = 2000
MAX_GENERAL_MOVES, MAX_GENERAL_POSITIONS = 128, 2_000_000_000
MAX_NODES = 2_000_000
"""Of a certificate. Each takes some 300 bytes until it is written."""

_PART_SEARCHED_AT_ONCE = 24
"""Up to here the search ends sooner than Z3 would."""
# Once a mirror has named the winner, the nimber is worth only a short wait.
_PART_AFTER_A_MIRROR = 64
_POSITIONS_AFTER_A_MIRROR = 500_000

_TOO_MANY_MOVES = "there are too many legal moves to search"
_NO_CERTIFICATE = "No certificate was written"
_THE_WINNER_ALONE = "The certificate shows who wins. The rest comes from a complete search."


def winner(start: Position, game: Game, run: Run) -> GameResult:
    """Each way yields ever fuller results, so one that is cut short loses nothing it proved."""
    question = GameResult(
        verdict=Verdict.UNKNOWN,
        board=start.board,
        position=start,
        turns=game.turns,
        misere=game.misere,
        notes=(f"{_NO_CERTIFICATE}.",) if run.wants_certificate else (),
    )
    way = _by_nimbers if has_nimbers(game) else _by_general_search
    return run.settle(question, way(question, run))


def _by_nimbers(known: GameResult, run: Run) -> Iterator[GameResult]:
    graph = ConflictGraph.of(known.position, MAX_LEGAL_MOVES)
    parts = None if graph is None else graph.parts()
    is_wanted = run.wants_certificate or not _are_within(parts, _PART_SEARCHED_AT_ONCE)
    if is_wanted and (graph is None or len(graph.moves) > MAX_PART or graph.may_pair_up()):
        yield (known := _with_mirror(known, run))
    if known.nimber is not None:
        return
    largest, positions = MAX_PART, MAX_POSITIONS
    if known.mirror:
        largest, positions = _PART_AFTER_A_MIRROR, _POSITIONS_AFTER_A_MIRROR
    if parts is None or not _are_within(parts, largest):
        raise OutOfReach(_TOO_MANY_MOVES)
    search = NimberSearch(parts, run.deadline, run.progress, positions)
    known = yield from _with_winning_moves(known, search.winning_moves(), run)
    yield (known := evolve(known, nimber=search.nimber()))
    if run.wants_certificate and not known.mirror:
        yield _certified(known, run)


def _by_general_search(known: GameResult, run: Run) -> Iterator[GameResult]:
    search = _general_search(known, run)
    yield (known := _won(known, search.winner(search.start)))
    if run.wants_certificate:
        yield (known := _certified(known, run, search))
    moves = map(search.sets.move, search.winning_moves(search.start))
    yield from _with_winning_moves(known, moves, run)


def _general_search(known: GameResult, run: Run) -> GameSearch:
    if not is_searchable(known.position.board):
        raise OutOfReach("the board is too large to search")
    if ConflictGraph.of(known.position, MAX_GENERAL_MOVES) is None:
        raise OutOfReach(_TOO_MANY_MOVES)
    return GameSearch(
        known.position,
        known.game,
        deadline=run.deadline,
        progress=run.progress,
        limit=MAX_GENERAL_POSITIONS,
    )


@using_z3()
def _with_mirror(known: GameResult, run: Run) -> GameResult:
    from sudoku_verify.commands.game.mirrors import safe_mirror

    mirror = safe_mirror(known.position, run)
    if mirror is None:
        return known
    opener = known.game.mover()
    known = evolve(
        _won(known, opener.other if mirror.opening is None else opener),
        evidence=mirror.evidence,
        assumes=mirror.assumes,
        mirror=mirror.in_words,
        notes=() if mirror.evidence.is_from_a_checker else known.notes,
    )
    if mirror.opening is None:
        return evolve(known, nimber=0, all_winning_moves=True)
    return evolve(known, winning_moves=(mirror.opening,))


def _with_winning_moves(
    known: GameResult, moves: Iterable[Move], run: Run
) -> Generator[GameResult, None, GameResult]:
    """The evidence is that of the weakest part, unless the winner's certificate is wanted."""
    opener, found = known.game.mover(), set[Move]()
    is_certified = run.wants_certificate and known.evidence and known.evidence.is_from_a_checker
    for move in moves:
        found.add(move)
        winning = tuple(sorted({*known.winning_moves, move}))
        known = evolve(_won(known, opener), winning_moves=winning)
        if is_certified:
            known = evolve(known, notes=(_THE_WINNER_ALONE,))
        else:
            known = evolve(known, evidence=exhausted())
        yield known
    if set(known.winning_moves) != found:
        raise Disagreement("the search finds that the mirror's opening loses")
    yield (known := evolve(_won(known, opener if found else opener.other), all_winning_moves=True))
    return known


def _certified(known: GameResult, run: Run, search: GameSearch | None = None) -> GameResult:
    try:
        search = search or _general_search(known, run)
        known = _won(known, search.winner(search.start))
        evidence = run.certify(*certificate_of(search, MAX_NODES))
    except OutOfReach as limit:
        return evolve(known, notes=(f"{_NO_CERTIFICATE}: {limit}.",))
    return evolve(known, evidence=evidence, notes=(_THE_WINNER_ALONE,) * bool(known.winning_moves))


def _are_within(parts: list[ConflictGraph] | None, moves: int) -> bool:
    return parts is not None and all(len(part.moves) <= moves for part in parts)


def _won(known: GameResult, side: Side) -> GameResult:
    """A method has found that this side wins, and any earlier one must agree."""
    verdict = Verdict.FIRST_WINS if side is Player.FIRST else Verdict.SECOND_WINS
    if known.verdict is Verdict.UNKNOWN:
        return evolve(known, verdict=verdict, evidence=exhausted())
    if known.verdict is not verdict:
        raise Disagreement("two methods name different winners")
    return known
