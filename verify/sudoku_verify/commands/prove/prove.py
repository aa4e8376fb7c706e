"""Prove that a strategy is safe, or find a game that it loses."""

from attrs import evolve

from sudoku_models import BadInput, Board, Mirror, Player, Position, Role
from sudoku_models.expressions import Expression
from sudoku_models.formula_strategy import SIZE_NAMES, FormulaStrategy
from sudoku_models.games import first_role
from sudoku_models.referee import AnyStrategy, RoleStrategy
from sudoku_models.row_fill import RowFill
from sudoku_verify.arguments import require_type, start_of
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.evidence.run import settle
from sudoku_verify.prover import live
from sudoku_verify.prover.all_sizes import decide_for
from sudoku_verify.prover.catalogue import (
    HIGHER_DIMENSIONS,
    ROW_FILL,
    Family,
    Subject,
    board_for,
    default_strategy,
    file_of,
    is_arbitrary_code,
    subject_of,
)
from sudoku_verify.prover.every_dimension import EVEN_ORDER, decide_in_every_dimension
from sudoku_verify.prover.members import has_safe_mirror
from sudoku_verify.prover.one_board import decide_on
from sudoku_verify.prover.result import ProveResult
from sudoku_verify.prover.sizes import Sizes, require_provable
from sudoku_verify.prover.theorems import theorems_covering
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.files import FileName, require_writable
from sudoku_verify.runtime.threads import using_z3

MAX_CELLS_CERTIFIED = 16**4
_NO_STATE = "the strategy's reply depends on nothing but the board and the last move"


@using_z3()
def prove(
    strategy: AnyStrategy | RowFill | FileName | None = None,
    board: Board | Position | None = None,
    *,
    all_sizes: bool = False,
    assume: str | None = None,
    diagonals: bool = False,
    dimensions: int = 2,
    first: Role | str | None = None,
    certificate: FileName | None = None,
    export: FileName | None = None,
    cross_check: bool = False,
    timeout: float | None = None,
    seed: int = 0,
) -> ProveResult:
    """Decide whether a strategy is safe on `board`, or on `all_sizes` that meet `assume`.

    A position in place of the board is where play begins.
    `strategy` is a built-in name, a strategy file or a strategy object; by default, the mirror
    strategy that suits the board. Without a `board`, `diagonals` and `dimensions` give its kind,
    and its size is that of the strategy's tables, or else n = 3. `first` is for a Solver or a
    Spoiler. A strategy that sees the board gets a `RulesResult`.
    """
    deadline = Deadline(timeout)
    given = None if board is None else start_of(board)
    board = None if given is None else given.board
    if assume is not None:
        require_type("assume", assume, str)
    if board is not None and all_sizes:
        raise BadInput(
            "--all-sizes covers every n and k, so it takes no -n, -k, --regions, --extra or --from"
        )
    if board is not None and (diagonals or dimensions != 2):
        raise BadInput("diagonals and dimensions belong in the Board, when one is given")
    if assume is not None and not all_sizes:
        raise BadInput("--assume chooses among sizes, so it needs --all-sizes")
    prover = Prover(deadline, seed, export, cross_check)

    if strategy == ROW_FILL or isinstance(strategy, RowFill):
        from sudoku_verify.prover.row_fill_theorem import prove_row_fill

        _require_empty(given, ROW_FILL)
        if assume is not None or certificate is not None or diagonals or dimensions != 2:
            raise BadInput("row-fill takes no --assume, --certificate, --diagonals or --dimensions")
        return prove_row_fill(None if all_sizes else board or Board(), prover, first_role(first))
    if strategy == HIGHER_DIMENSIONS:
        others = (board, assume, certificate, first, diagonals, dimensions)
        if others != (None, None, None, None, False, 2):
            raise BadInput(
                f"{strategy} takes no board, --assume, --first or --certificate: try mirror"
            )
        return _in_every_dimension(prover)

    named = None if strategy is None else subject_of(strategy, board)
    kind = board_for(named, diagonals, dimensions) if board is None else board
    require_provable(kind)
    sizes = Sizes(_condition(assume), kind.diagonals, kind.dimensions)
    start = None if all_sizes else given or Position(kind)

    subject = default_strategy(None if all_sizes else kind) if named is None else named
    if isinstance(subject, RoleStrategy):
        from sudoku_verify.prover.rules.prove import prove_rules

        if certificate is not None:
            raise BadInput("a strategy that sees the board has no certificate: use --export")
        asked = evolve(_question(subject, sizes, start), file=file_of(strategy))
        return prove_rules(asked, subject, start or sizes, first_role(first), prover)
    if first is not None:
        raise BadInput("--first is for row-fill: any other strategy plays first if it opens")
    if isinstance(subject, FormulaStrategy | Family):
        subject.require_fit(kind)
    if isinstance(subject, Family):
        _require_empty(start, subject.name)
    if certificate is not None:
        _require_certifiable(subject, None if all_sizes else kind, certificate)
    question = evolve(_question(subject, sizes, start), file=file_of(strategy))
    return settle(
        deadline, lambda: _answer(question, subject, start or sizes, prover, certificate), question
    )


def _answer(
    question: ProveResult,
    subject: Subject,
    where: Position | Sizes,
    prover: Prover,
    certificate: FileName | None,
) -> ProveResult:
    if isinstance(subject, Family):
        board = where.board if isinstance(where, Position) else next(where.smallest(), None)
        if board is not None and not has_safe_mirror(board, prover):
            reason = f"no member of this family was found on the {board}, so a proof would be empty"
            return evolve(question, reason=reason)
    elif is_arbitrary_code(subject) and isinstance(where, Position):
        fresh, clock = live.copy_of(subject), (prover.deadline, prover.seed)
        if sign := live.sign_of_state(live.copy_of(subject), where.board, *clock):
            question = question.noting(f"The strategy has state: {sign}. So it was played live.")
            if loss := live.live_loss(fresh, where, *clock):
                return question.refuted_by(loss)
            reason = "no table of its replies can prove it, and it lost no random game"
            return evolve(question, reason=reason)

    if isinstance(where, Sizes):
        result = decide_for(question, where, subject, prover)
    else:
        result = decide_on(question, where, subject, prover, certificate)
    if not result.ok:
        return result
    assumes = (*result.assumes, _NO_STATE) if is_arbitrary_code(subject) else result.assumes
    return evolve(result, assumes=assumes, theorems=theorems_covering(result, subject))


def _require_empty(start: Position | None, name: str) -> None:
    if start is not None and start.moves:
        raise BadInput(f"{name} is a claim about the empty board, so it takes no --from")


def _question(subject: Subject | RoleStrategy, sizes: Sizes, start: Position | None) -> ProveResult:
    return ProveResult(
        verdict=Verdict.UNKNOWN,
        board=None if start is None else start.board,
        strategy=subject.name,
        player=None,
        all_sizes=start is None,
        assume=sizes.assume.text if sizes.assume else None,
        diagonals=sizes.diagonals,
        dimensions=sizes.dimensions,
        notes=(subject.members,) if isinstance(subject, Family) else (),
        position=start if start is not None and start.moves else None,
        subject=None if isinstance(subject, Family | RoleStrategy) else subject,
        boards=str(sizes),
    )


def _in_every_dimension(prover: Prover) -> ProveResult:
    question = evolve(
        _question(Mirror(), Sizes(EVEN_ORDER), None),
        player=Player.SECOND,
        dimensions=None,
        boards="boards of any size and dimension",
    )
    return settle(prover.deadline, lambda: decide_in_every_dimension(question, prover), question)


def _condition(assume: str | None) -> Expression | None:
    try:
        return None if assume is None else Expression.parse(assume, SIZE_NAMES)
    except BadInput as error:
        raise BadInput(f"--assume: {error}") from None


def _require_certifiable(subject: Subject, board: Board | None, certificate: FileName) -> None:
    if board is None or isinstance(subject, Family):
        raise BadInput("a certificate is for one strategy on one board: use --export instead")
    if board.cell_count > MAX_CELLS_CERTIFIED:
        limit = f"{MAX_CELLS_CERTIFIED:,} cells"
        raise BadInput(f"a certificate is for a board of at most {limit}: use --export instead")
    require_writable(certificate)
