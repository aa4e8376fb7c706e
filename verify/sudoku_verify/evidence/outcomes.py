"""What became of a proof obligation. It stands apart so that results import no solver."""

from enum import StrEnum
from typing import Any

from attrs import field, frozen

from sudoku_verify.evidence.result import NOT_IN_JSON


class Status(StrEnum):
    PROVED = "proved"  # and its hypotheses are satisfiable
    VACUOUS = "vacuous"  # nothing satisfies its hypotheses
    FAILED = "failed"  # Z3 has a counter-model
    UNKNOWN = "unknown"
    UNCONFIRMED = "unconfirmed"  # Z3 proved it, but cvc5 was asked too and gave up


@frozen
class ObligationOutcome:
    name: str
    statement: str
    status: Status
    cross_checked: bool = False
    model: Any = field(default=None, eq=False, repr=False, metadata=NOT_IN_JSON)

    @property
    def holds(self) -> bool:
        """True, if only vacuously. A caller must be able to say why a vacuous one is expected."""
        return self.status in (Status.PROVED, Status.VACUOUS)
