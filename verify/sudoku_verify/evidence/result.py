"""The one result type, which feeds the terminal, JSON, JUnit and HTML."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum
from typing import ClassVar, NoReturn

from attrs import field, frozen

from sudoku_models import Board
from sudoku_models.display import html_of

NOT_IN_JSON = {"json": "omit"}
"""Field metadata: only the views need this field."""


class Verdict(StrEnum):
    PROVED = "proved"
    REFUTED = "refuted"
    FOUND = "found"
    NONE = "none"
    EXTENDABLE = "extendable"
    UNEXTENDABLE = "unextendable"
    ILLEGAL = "illegal"
    SPOILER_WINS = "spoiler-wins"
    SOLVER_WINS = "solver-wins"
    FIRST_WINS = "first-wins"
    SECOND_WINS = "second-wins"
    AGREE = "agree"
    DISAGREE = "disagree"
    VALID = "valid"
    INVALID = "invalid"
    UNKNOWN = "unknown"
    OPEN = "open"
    ERROR = "error"


class Evidence(StrEnum):
    """What a verdict rests on, from the strongest down. Only this folder names one."""

    FORMAL = "formal"
    VERIFIED = "verified"
    CERTIFIED = "certified"
    SOLVER = "solver"
    REPLAYED = "replayed"
    EXHAUSTIVE = "exhaustive"
    TESTED = "tested"

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]

    @property
    def is_proof(self) -> bool:
        return self is not Evidence.TESTED

    @property
    def is_from_a_checker(self) -> bool:
        return self in (Evidence.VERIFIED, Evidence.CERTIFIED)

    @property
    def is_from_a_solver(self) -> bool:
        return self is Evidence.SOLVER


_MEANINGS = {
    Evidence.FORMAL: "The proof assistant Lean checked a proof of the whole theorem, from its "
    "three standard axioms alone.",
    Evidence.VERIFIED: "The answer came with a certificate, and a checker that is proved sound in "
    "Lean accepted it.",
    Evidence.CERTIFIED: "The answer came with a certificate, which a small, separate checker "
    "followed step by step and accepted.",
    Evidence.SOLVER: "The theorem prover Z3, or for a hard circuit the SAT solver CaDiCaL, proved "
    "each obligation, and found that its hypotheses can be met.",
    Evidence.REPLAYED: "An example was found, and then played through under the rules to confirm "
    "it.",
    Evidence.EXHAUSTIVE: "A search went through every case. It left no certificate to check.",
    Evidence.TESTED: "Only examples were tried, and none failed. This is not a proof.",
}


def weakest(parts: Iterable[Evidence]) -> Evidence:
    """The evidence for an answer that needs all of these parts."""
    return max(parts, key=list(Evidence).index)


class ExitCode(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNKNOWN = 3
    INTERNAL = 4
    INTERRUPTED = 130


_EXIT_CODES = {
    Verdict.REFUTED: ExitCode.NO,
    Verdict.NONE: ExitCode.NO,
    Verdict.UNEXTENDABLE: ExitCode.NO,
    Verdict.ILLEGAL: ExitCode.NO,
    Verdict.SOLVER_WINS: ExitCode.NO,
    Verdict.INVALID: ExitCode.NO,
    Verdict.ERROR: ExitCode.BAD_INPUT,
    Verdict.UNKNOWN: ExitCode.UNKNOWN,
    Verdict.OPEN: ExitCode.UNKNOWN,
    Verdict.DISAGREE: ExitCode.INTERNAL,
}
_BEST_TO_WORST = (
    ExitCode.YES,
    ExitCode.UNKNOWN,
    ExitCode.NO,
    ExitCode.BAD_INPUT,
    ExitCode.INTERNAL,
    ExitCode.INTERRUPTED,
)


def worst(codes: Iterable[ExitCode]) -> ExitCode:
    """The exit code of a batch."""
    return max(codes, key=_BEST_TO_WORST.index, default=ExitCode.YES)


@frozen(kw_only=True)
class Result:
    """A verdict and what it rests on. Each command adds its own fields in a subclass.

    `assumes` lists the steps that no machine checked. `reason` says why there is no answer, or
    why the answer is no. A bare `Result` is an `unknown` or an `error` with nothing more to show.
    """

    command: ClassVar[str] = "plain"

    verdict: Verdict
    evidence: Evidence | None = None
    seconds: float = 0.0
    board: Board | None = None
    assumes: tuple[str, ...] = ()
    reason: str | None = None
    symbols: tuple[str, ...] | None = field(default=None, metadata=NOT_IN_JSON)
    """The labels in order, as the input wrote them, if that was not as plain numbers."""

    @property
    def exit_code(self) -> ExitCode:
        return _EXIT_CODES.get(self.verdict, ExitCode.YES)

    @property
    def unmet(self) -> tuple[str, ...]:
        """The fields that fail a requirement, such as `unique`, so that a yes still exits 1."""
        return ()

    @property
    def ok(self) -> bool:
        """Whether the command would exit 0."""
        return self.exit_code is ExitCode.YES

    def __bool__(self) -> NoReturn:
        # Otherwise `assert prove(...)` would pass for a refuted strategy.
        raise TypeError("a result is neither true nor false: test its `ok` or its `verdict`")

    def _repr_html_(self) -> str | None:
        """Notebooks call this."""
        return html_of(self)
