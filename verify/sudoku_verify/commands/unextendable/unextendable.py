"""Find a legal position with no completion: one with no spare clue, or a smallest one."""

from sudoku_models import BadInput, Board, Position
from sudoku_models.games import require_legal
from sudoku_verify.arguments import position_of
from sudoku_verify.commands.extend.export import export_formula
from sudoku_verify.commands.unextendable.answers import find_minimal, find_minimum
from sudoku_verify.commands.unextendable.result import UnextendableResult
from sudoku_verify.evidence.certificates import board_fields, move_lists
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.evidence.run import settle
from sudoku_verify.evidence.verifying import verifying
from sudoku_verify.runtime.deadline import Deadline, Progress, silent
from sudoku_verify.runtime.files import FileName, make_folder, require_distinct
from sudoku_verify.runtime.stages import open_stages
from sudoku_verify.search.extension.engine import Engine
from sudoku_verify.search.minima.search import Search

MAX_CELLS_TO_SEARCH = 625


def unextendable(
    start: Board | Position,
    *,
    prove_minimum: bool = False,
    all_classes: bool = False,
    certificate: FileName | None = None,
    checkpoint: FileName | None = None,
    export: FileName | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    timeout: float | None = None,
    verified: bool = False,
    progress: Progress = silent,
) -> UnextendableResult:
    """On a board, an unextendable position with no spare clue, or with as few clues as can be.

    From a position, the fewest further clues that spoil it. That and `all_classes` imply
    `prove_minimum`, so an empty `Position` gets the search, which its `Board` does not.
    `jobs=None` starts a process for each core.
    """
    deadline = Deadline(timeout)
    searching = prove_minimum or all_classes or isinstance(start, Position)
    position = position_of(start)
    _require_sense(position, searching, certificate, checkpoint, scheduler)
    if export is not None:
        make_folder(export)
    search: Search | None = None

    def find() -> UnextendableResult:
        nonlocal search
        if not searching:
            return find_minimal(position.board, certificate, deadline)
        with open_stages(
            deadline,
            progress,
            jobs=jobs,
            scheduler=scheduler,
            checkpoint=checkpoint,
            search={**board_fields(position.board), "start": move_lists(position)},
            words=f"the {position.board}" + (f", from {position}" if position.moves else ""),
        ) as stages:
            search = Search(position, stages, all_classes=all_classes)
            return find_minimum(search, certificate)

    def answer() -> UnextendableResult:
        with verifying(verified, deadline, progress):
            result = find()
        if export is not None and result.position is not None:
            for number, found in enumerate(result.positions or [result.position], 1):
                export_formula(found, Engine.CADICAL, export, number, deadline)
        return result

    def so_far() -> UnextendableResult:
        return UnextendableResult(
            verdict=Verdict.UNKNOWN,
            board=position.board,
            start=position,
            classes=tuple(search.classes.values()) if search else (),
            at_least=search.safe + 1 if search and search.safe else None,
        )

    return settle(deadline, answer, so_far)


def _require_sense(
    start: Position,
    searching: bool,
    certificate: FileName | None,
    checkpoint: FileName | None,
    scheduler: str | None,
) -> None:
    if searching and start.board.cell_count > MAX_CELLS_TO_SEARCH:
        limit = f"boards of up to {MAX_CELLS_TO_SEARCH} cells"
        raise BadInput(f"the search for a minimum takes {limit}, not the {start.board}")
    if not searching and (checkpoint, scheduler) != (None, None):
        raise BadInput("a checkpoint or a scheduler needs --prove-minimum, --all or --from")
    require_legal(start)
    require_distinct({"--checkpoint": checkpoint, "--certificate": certificate}, ())
