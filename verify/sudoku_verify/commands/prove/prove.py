"""Prove that a strategy is safe, or find a game that it loses."""

from attrs import evolve

from sudoku_models import BadInput, Board, Mirror, Player, Position, Role, Strategy
from sudoku_models.expressions import Expression
from sudoku_models.formula_strategy import SIZE_NAMES, FormulaStrategy
from sudoku_verify.arguments import require_type
from sudoku_verify.commands.prove.all_sizes import decide_for
from sudoku_verify.commands.prove.catalogue import (
    HIGHER_DIMENSIONS,
    ROW_FILL,
    Family,
    Subject,
    board_for,
    default_strategy,
    subject_of,
    taken_on_trust,
)
from sudoku_verify.commands.prove.every_dimension import EVEN_ORDER, decide_in_every_dimension
from sudoku_verify.commands.prove.one_board import decide_on
from sudoku_verify.commands.prove.result import ProveResult
from sudoku_verify.commands.prove.row_fill_theorem import prove_row_fill
from sudoku_verify.commands.prove.sizes import Sizes, require_provable
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.evidence.run import settle
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.files import FileName, require_writable

MAX_CELLS_CERTIFIED = 16**4


def prove(
    strategy: Strategy | FileName | None = None,
    board: Board | None = None,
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

    `strategy` is a built-in name, a strategy file or a `Strategy`; by default, the mirror strategy
    that suits the board. Without a `board`, `diagonals` and `dimensions` give its kind, and its
    size is that of the strategy's tables, or else n = 3. `first` is for `row-fill` alone.
    """
    deadline = Deadline(timeout)
    if board is not None:
        require_type("the board", board, Board)
    if assume is not None:
        require_type("assume", assume, str)
    if board is not None and all_sizes:
        raise BadInput("--all-sizes covers every n and k, so it takes no -n, -k or --regions")
    if board is not None and (diagonals or dimensions != 2):
        raise BadInput("diagonals and dimensions belong in the Board, when one is given")
    if assume is not None and not all_sizes:
        raise BadInput("--assume chooses among sizes, so it needs --all-sizes")
    prover = Prover(deadline, seed, export, cross_check)

    if strategy == ROW_FILL:
        if assume is not None or certificate is not None or diagonals or dimensions != 2:
            raise BadInput("row-fill takes no --assume, --certificate, --diagonals or --dimensions")
        return prove_row_fill(None if all_sizes else board or Board(), prover, _role(first))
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
    start = None if all_sizes else Position(kind)

    subject = default_strategy(None if all_sizes else kind) if named is None else named
    if first is not None:
        raise BadInput("--first is for row-fill: any other strategy plays first if it opens")
    if isinstance(subject, FormulaStrategy | Family):
        subject.require_fit(kind)
    if certificate is not None:
        _require_certifiable(subject, None if all_sizes else kind, certificate)
    question = _question(subject, sizes, start)

    def answer() -> ProveResult:
        if start is None:
            result = decide_for(question, sizes, subject, prover)
        else:
            result = decide_on(question, start, subject, prover, certificate)
        trusted = taken_on_trust(subject) if result.ok else ()
        return evolve(result, assumes=result.assumes + trusted)

    return settle(deadline, answer, question)


def _question(subject: Subject, sizes: Sizes, start: Position | None) -> ProveResult:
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


def _role(first: Role | str | None) -> Role | None:
    try:
        return None if first is None else Role(first)
    except ValueError:
        raise BadInput(f"--first is solver or spoiler, not {first!r:.40}") from None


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
