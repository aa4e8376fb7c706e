"""Prove that a strategy is safe, or find a game that it loses."""

from collections.abc import Callable

from attrs import evolve

from sudoku_models import BadInput, Board, Loss, Mirror, Move, Role, Strategy
from sudoku_models.expressions import Expression
from sudoku_models.formula_strategy import SIZE_NAMES, FormulaStrategy
from sudoku_verify.arguments import require_type
from sudoku_verify.commands.prove.all_sizes import Sizes, decide_for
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
from sudoku_verify.commands.prove.pairing import pairing_of
from sudoku_verify.commands.prove.prover import Attempt, Finding, Prover, require_provable
from sudoku_verify.commands.prove.result import ProveResult
from sudoku_verify.evidence.certificates import certify
from sudoku_verify.evidence.obligations import ask_cvc5, export_obligations
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import Disagreement, OutOfTime
from sudoku_verify.runtime.files import FileName, make_folder, require_writable
from sudoku_verify.solvers.cvc5_solver import require_cvc5

CELLS_ALWAYS_CERTIFIED = 100 * 100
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
    prover = Prover(Deadline(timeout), seed)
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
    if cross_check:
        require_cvc5()
    if export is not None:
        make_folder(export)

    if strategy == ROW_FILL:
        from sudoku_verify.commands.prove.row_fill.prove import prove_row_fill

        if assume is not None or certificate is not None or diagonals or dimensions != 2:
            raise BadInput("row-fill takes no --assume, --certificate, --diagonals or --dimensions")
        return prove_row_fill(
            None if all_sizes else board or Board(),
            first=_role(first),
            timeout=timeout,
            export=export,
            cross_check=cross_check,
            seed=seed,
        )
    if first is not None:
        raise BadInput("--first is for row-fill: any other strategy plays first if it opens")

    if strategy == HIGHER_DIMENSIONS:
        if (board, assume, certificate, diagonals, dimensions) != (None, None, None, False, 2):
            raise BadInput(f"{strategy} takes no board, --assume or --certificate: try mirror")
        finding = _settled(decide_in_every_dimension, None, export, cross_check, prover)
        result = _result(finding, Mirror(), Sizes(EVEN_ORDER), True, prover.deadline.elapsed)
        return evolve(result, dimensions=None, boards="boards of any size and dimension")

    named = None if strategy is None else subject_of(strategy, board)
    kind = board_for(named, diagonals, dimensions) if board is None else board
    subject = default_strategy(None if all_sizes else kind) if named is None else named
    if isinstance(subject, FormulaStrategy):
        subject.require_fit(kind)
    require_provable(kind)
    if certificate is not None:
        _require_certifiable(subject, None if all_sizes else kind, certificate)
    sizes = Sizes(_condition(assume), kind.diagonals, kind.dimensions)
    board = None if all_sizes else kind

    def decide(prover: Prover) -> Finding:
        if board is None:
            return decide_for(sizes, subject, prover)
        return _certified(decide_on(board, subject, prover), subject, certificate, prover)

    finding = _settled(decide, board, export, cross_check, prover)
    return _result(finding, subject, sizes, all_sizes, prover.deadline.elapsed)


def _settled(
    decide: Callable[[Prover], Finding],
    board: Board | None,
    export: FileName | None,
    cross_check: bool,
    prover: Prover,
) -> Finding:
    try:
        return _shared(decide(prover), export, cross_check, prover)
    except OutOfTime as error:
        return Finding(verdict=Verdict.UNKNOWN, board=board, reason=str(error))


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


def _certified(
    finding: Finding, subject: Subject, certificate: FileName | None, prover: Prover
) -> Finding:
    """Have the checker confirm the strategy's pairing. That settles it even if Z3 gave up."""
    board = finding.board
    if board is None or isinstance(subject, Family):
        return finding
    if board.cell_count > CELLS_ALWAYS_CERTIFIED and certificate is None:
        return finding
    pairing = None if finding.loss else pairing_of(board, subject)
    if pairing is None:
        missing = ("There is no pairing certificate, so none was written.",) if certificate else ()
        return evolve(finding, notes=finding.notes + missing)
    if finding.attempt.has_failed:
        raise Disagreement("the checker accepts a pairing, but Z3 breaks its induction")
    claim = certify(*pairing, certificate, prover.deadline)
    return Finding(
        verdict=Verdict.PROVED,
        evidence=Evidence.CERTIFIED,
        attempt=finding.attempt,
        player=finding.player,
        board=board,
        notes=(f"The checker accepted a pairing certificate: {claim}.",),
    )


def _shared(finding: Finding, export: FileName | None, cross: bool, prover: Prover) -> Finding:
    """Write out the obligations that the verdict rests on, and put them to cvc5."""
    obligations = finding.attempt.obligations
    if export is not None:
        export_obligations(obligations, export)
    if not cross or not finding.attempt.holds:
        return finding
    outcomes = ask_cvc5(obligations, finding.attempt.outcomes, prover.deadline)
    finding = evolve(finding, attempt=Attempt(obligations, outcomes))
    if finding.attempt.holds or finding.evidence is not Evidence.SOLVER:
        return finding
    reason = "Z3 has a proof, but cvc5 could not confirm it"
    return evolve(finding, verdict=Verdict.UNKNOWN, evidence=None, reason=reason, assumes=())


def _result(
    finding: Finding, subject: Subject, sizes: Sizes, all_sizes: bool, seconds: float
) -> ProveResult:
    loss, is_proved = finding.loss, finding.verdict is Verdict.PROVED
    return ProveResult(
        verdict=finding.verdict,
        evidence=finding.evidence,
        seconds=seconds,
        board=finding.board,
        assumes=finding.assumes + (taken_on_trust(subject) if is_proved else ()),
        reason=loss.reason if loss else finding.reason,
        strategy=subject.name,
        player=finding.player,
        all_sizes=all_sizes,
        assume=sizes.assume.text if sizes.assume else None,
        diagonals=sizes.diagonals,
        dimensions=sizes.dimensions,
        obligations=finding.attempt.outcomes,
        game=loss.game if loss else None,
        reply=loss.reply if loss else None,
        clash=_clashing_move(loss) if loss else None,
        state=finding.state,
        notes=((subject.members,) if isinstance(subject, Family) else ()) + finding.notes,
        boards=str(sizes),
    )


def _clashing_move(loss: Loss) -> Move | None:
    if loss.clash is None:
        return None
    return loss.clash.first if loss.clash.first in loss.game else loss.clash.second
