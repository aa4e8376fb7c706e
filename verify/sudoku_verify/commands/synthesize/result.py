"""The result of `synthesize`."""

from typing import ClassVar

from attrs import field, frozen

from sudoku_models import Move, Player, Position, Strategy, Symmetry
from sudoku_verify.evidence.outcomes import ObligationOutcome
from sudoku_verify.evidence.result import NOT_IN_JSON, Result


@frozen(kw_only=True)
class SynthesizeResult(Result):
    """`family` is all that was searched: the verdict `none` says nothing of other strategies."""

    command: ClassVar[str] = "synthesize"

    family: str
    position: Position | None = None
    player: Player | None = None
    opening: Move | None = None
    symmetry: Symmetry | None = None
    strategy_file: str | None = None
    output: str | None = None
    obligations: tuple[ObligationOutcome, ...] = ()
    notes: tuple[str, ...] = ()
    strategy: Strategy | None = field(default=None, metadata=NOT_IN_JSON)
