"""One result as one row of a summary: what was asked, and then what was found."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from attrs import frozen

from sudoku_models import Board, Position
from sudoku_verify.evidence.result import Result, Verdict
from sudoku_verify.render.groups import families_of
from sudoku_verify.render.opening import between, game_of
from sudoku_verify.render.report import report_of
from sudoku_verify.render.symbols import spelled
from sudoku_verify.render.tally import outcome_of
from sudoku_verify.words import counted

if TYPE_CHECKING:  # a command loads no other command's solvers
    from sudoku_verify.commands.check.check import CheckResult
    from sudoku_verify.commands.claims.result import ClaimResult
    from sudoku_verify.commands.extend.result import ExtendResult
    from sudoku_verify.commands.game.result import GameResult, MaximalResult
    from sudoku_verify.commands.synthesize.result import SynthesizeResult
    from sudoku_verify.commands.theorems.result import TheoremResult
    from sudoku_verify.commands.trap.result import TrapResult
    from sudoku_verify.commands.unextendable.result import UnextendableResult
    from sudoku_verify.prover.result import ProveResult

Columns = dict[str, object]
"""A cell under each heading. None leaves it empty."""
AskedAndFound = tuple[Columns, Columns]


@frozen
class Row:
    """It holds only text, so that a long batch can let its results go."""

    asked: dict[str, str]
    verdict: str
    found: dict[str, str]
    evidence: str
    assumes: tuple[str, ...]
    reason: str


def row_of(result: Result) -> Row:
    asked, found = _COLUMNS.get(type(result).__name__, _any)(result)
    evidence = found.pop("Evidence", None) or result.evidence or ""
    verdict = found.pop("Verdict", None) or outcome_of(result)
    reason = str(found.pop("Reason", None) or result.reason or "")
    if result.symbols and result.evidence:  # the reason of an error quotes the user
        reason = spelled(reason, result.symbols)
    return Row(_texts(asked), str(verdict), _texts(found), str(evidence), result.assumes, reason)


def _texts(columns: Columns) -> dict[str, str]:
    return {heading: "" if cell is None else str(cell) for heading, cell in columns.items()}


def _board(board: Board | None) -> Columns:
    if board is None:
        return dict.fromkeys(("Board", "Boxes", "Variant"))
    extras = [f.name or counted(len(f.groups), "extra group") for f in families_of(board)]
    return {
        "Board": "x".join([str(board.side)] * board.dimensions),
        "Boxes": "x".join(map(str, board.box_shape)) if board.regions is None else "jigsaw",
        "Variant": ", ".join(["diagonals"] * board.diagonals + extras),
    }


def _setting(result: Result, start: Position | None) -> Columns:
    """The board, the start and any changed rules."""
    game = game_of(result)
    changes = game.changes() if game else {}
    return _board(result.board) | {
        "Start": counted(len(start.moves), "clue") if start and start.moves else None,
        "Turns": ", ".join(game.turns) if game and "turns" in changes else None,
        "Ending": "misère" if "misere" in changes else None,
    }


def _any(result: Result) -> AskedAndFound:
    """The title of a bare result is just its reason."""
    is_bare = type(result) is Result
    return _board(result.board) if is_bare else {"Question": report_of(result).title}, {}


def _extend(result: ExtendResult) -> AskedAndFound:
    source, repair = result.source, result.repair
    asked: Columns = {
        "File": source and source.file,
        "Line": source and source.line,
        "Title": source and source.title,
    }
    size = None if repair is None else len(repair)
    return asked | _board(result.board) | {"Clues": result.clue_count}, {
        "Solutions": _solutions(result),
        "Clues to remove": size and between(size if result.repair_smallest else None, size),
    }


def _solutions(result: ExtendResult) -> object:
    if result.count is not None:
        return result.count if result.count_complete else between(result.count + 1, None)
    if not result.solution_:
        return None
    if result.verdict is Verdict.UNKNOWN:
        return between(1, None)
    return {True: 1, False: between(2, None), None: None}[result.unique]


def _trap(result: TrapResult) -> AskedAndFound:
    asked = _setting(result, result.position) | {"First": result.first}
    if result.verdict is Verdict.SOLVER_WINS:
        return asked, {"Spoiler's moves": None}
    least = result.at_least if result.moves == 0 else result.at_least or None
    is_partial = result.verdict is Verdict.UNKNOWN and (least or result.moves)
    grounds = "lower bound certified; upper by row-fill" if result.strategy else "bounds certified"
    return asked, {
        "Spoiler's moves": between(least, result.moves),
        "Evidence": grounds if is_partial else None,
    }


def _game(result: GameResult) -> AskedAndFound:
    count = len(result.winning_moves)
    moves = count if result.all_winning_moves else between(count or None, None)
    return _setting(result, result.position), {"Nimber": result.nimber, "Winning moves": moves}


def _maximal(result: MaximalResult) -> AskedAndFound:
    size = between(result.size if result.minimum else None, result.size)
    return _setting(result, result.start), {"Smallest maximal position": size}


def _unextendable(result: UnextendableResult) -> AskedAndFound:
    clues = between(result.clues if result.minimum else result.at_least, result.clues)
    if result.at_least and not result.minimum:
        clues += " (lower bound not certified)"
    return _setting(result, result.start), {
        "Fewest clues": None if result.verdict is Verdict.NONE else clues,
        "Classes": len(result.positions) if result.positions else None,
    }


def _prove(result: ProveResult) -> AskedAndFound:
    asked: Columns = {"Strategy": result.strategy, "File": result.file}
    asked |= _setting(result, result.position) | {"Player": result.player, "First": result.first}
    if not result.all_sizes:
        return asked, {}
    # The board of such a result is the one on which the strategy failed.
    boards = result.boards + (f" where {result.assume}" if result.assume else "")
    boards += "".join(f", not {n}x{k} boxes" for n, k in result.except_)
    asked |= _board(None) | {"Board": boards, "Variant": "diagonals" * result.diagonals}
    return asked, {"Fails on": result.board}


def _synthesize(result: SynthesizeResult) -> AskedAndFound:
    return _setting(result, result.position), {"Safe mirror for": result.player}


def _claim(result: ClaimResult) -> AskedAndFound:
    return {"Id": result.id, "Claim": result.statement}, {
        "Verdict": result.not_run and "not run",
        "Not as expected": None if result.as_expected else f"expected {result.expected}",
        "Reason": result.not_run,
    }


def _check(result: CheckResult) -> AskedAndFound:
    return {"File": result.file, "Claim": result.statement}, {}


def _theorem(result: TheoremResult) -> AskedAndFound:
    return {"Id": result.id, "Theorem": result.statement}, {}


_COLUMNS: dict[str, Callable[[Any], AskedAndFound]] = {
    "CheckResult": _check,
    "ClaimResult": _claim,
    "ExtendResult": _extend,
    "GameResult": _game,
    "MaximalResult": _maximal,
    "ProveResult": _prove,
    "RulesResult": _prove,
    "SynthesizeResult": _synthesize,
    "TheoremResult": _theorem,
    "TrapResult": _trap,
    "UnextendableResult": _unextendable,
}
