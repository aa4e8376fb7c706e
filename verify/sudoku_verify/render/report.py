"""A report says what to show, and leaves how to the terminal, HTML and JUnit. It has no markup."""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from importlib import import_module
from typing import Any

from attrs import field, frozen

from sudoku_verify.evidence.outcomes import ObligationOutcome
from sudoku_verify.evidence.result import ExitCode, Result, Verdict
from sudoku_verify.render.figure import Figure
from sudoku_verify.render.opening import Opening
from sudoku_verify.render.tally import outcome_of
from sudoku_verify.words import counted

Drawing = Figure | Callable[[], Figure] | None
"""A figure, or a function for one that a terminal does not draw and so should not pay for."""


def drawn(drawing: Drawing) -> Figure | None:
    return drawing() if callable(drawing) else drawing


@frozen
class Text:
    """A paragraph. `verbatim` text, such as a position to copy, is never wrapped."""

    text: str
    verbatim: bool = False


@frozen
class Fact:
    """Shown as "label: text". A page lists it in the opening."""

    label: str
    text: str


@frozen
class Heading:
    text: str


@frozen
class Table:
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    title: str | None = None
    """For a page."""


@frozen
class Step:
    text: str
    figure: Drawing = None
    pattern: str = ""
    """The text, with braces round each label that stands outside a move."""


@frozen
class Steps:
    """A game or an argument. HTML steps through the figures; a terminal draws them if asked."""

    title: str
    steps: tuple[Step, ...]
    draw_each: bool = False


@frozen
class Playable:
    """A certificate to play against, in HTML: `spoiler-wins`, or a `game` that he wins `within`."""

    claim: dict[str, Any]
    evidence: tuple[Any, ...]


def _blocks(blocks: Iterable["Block"]) -> tuple["Block", ...]:
    return tuple(blocks)


@frozen
class Fold:
    """A page shows the `summary`, which opens on a click. A terminal shows just the blocks."""

    summary: str
    blocks: tuple["Block", ...] = field(converter=_blocks)


@frozen
class Card:
    """One of several like parts, which a page sets side by side."""

    heading: str
    blocks: tuple["Block", ...] = field(converter=_blocks)


Block = Text | Fact | Heading | Table | Figure | Steps | Playable | Fold | Card


class Tone(StrEnum):
    """The look of a verdict."""

    YES = "yes"
    TESTED = "tested"  # a yes that is no proof
    NO = "no"
    UNKNOWN = "unknown"
    OPEN = "open"
    SKIPPED = "skipped"
    FAILED = "failed"  # an error, or a row of a ledger that is not as expected


_TONES = {ExitCode.YES: Tone.YES, ExitCode.NO: Tone.NO, ExitCode.UNKNOWN: Tone.UNKNOWN}


def tone_of(result: Result, usual: Tone) -> Tone:
    """What was only tested never looks like what was proved."""
    is_only_tested = result.evidence is not None and not result.evidence.is_proof
    return Tone.TESTED if usual is Tone.YES and is_only_tested else usual


@frozen
class Report:
    """Shown as "VERDICT (evidence): title", then the blocks, and then what the verdict rests on.

    A page puts the `opening` and the `picture` first; a terminal shows neither.
    """

    result: Result
    title: str
    blocks: tuple[Block, ...] = field(default=(), converter=_blocks)
    opening: Opening = field(factory=Opening, kw_only=True)
    picture: Drawing = field(default=None, kw_only=True)
    tone: Tone = field(kw_only=True)
    verdict: str = field(kw_only=True)
    topic: str | None = field(default=None, kw_only=True)
    """A page of reports that have one is a ledger's, and groups them by it."""
    gist: str | None = field(default=None, kw_only=True)
    """A sentence that a page of many shows while the report is folded."""

    @tone.default
    def _usual_tone(self) -> Tone:
        return tone_of(self.result, _TONES.get(self.result.exit_code, Tone.FAILED))

    @verdict.default
    def _usual_verdict(self) -> str:
        return outcome_of(self.result)

    @property
    def grounds(self) -> str:
        """What stands in brackets wherever the verdict is shown."""
        evidence, assumes = self.result.evidence, self.result.assumes
        parts = [evidence, assumes and counted(len(assumes), "assumption")]
        return ", ".join(part for part in parts if part)

    @property
    def headline(self) -> str:
        grounds = f" ({self.grounds})" if self.grounds else ""
        return f"{self.verdict.upper()}{grounds}: {self.title}"

    @property
    def theorems(self) -> tuple[str, ...]:
        """The Lean theorems that the result cites, if it is of a kind that cites any."""
        return tuple(getattr(self.result, "theorems", ()))

    def main_figure(self) -> Figure | None:
        """The picture, or else the first board among the blocks."""
        return next(self.figures(), None)

    def figures(self) -> Iterator[Figure]:
        if picture := drawn(self.picture):
            yield picture
        yield from _figures(self.blocks)


def _figures(blocks: Iterable[Block]) -> Iterator[Figure]:
    for block in blocks:
        if isinstance(block, Figure):
            yield block
        elif isinstance(block, Steps):
            yield from filter(None, (drawn(step.figure) for step in block.steps))
        elif isinstance(block, Fold | Card):
            yield from _figures(block.blocks)


def report_of(result: Result) -> Report:
    view = import_module(f"sudoku_verify.render.views.{result.command}")
    report: Report = view.describe(result)
    if result.symbols is None or result.verdict is Verdict.ERROR:
        return report
    from sudoku_verify.render.symbols import in_symbols  # which imports the blocks from here

    return in_symbols(report, result.symbols)


def obligation_table(outcomes: Iterable[ObligationOutcome]) -> Table:
    rows = (
        (o.name, o.status + (" (Z3, cvc5)" if o.cross_checked else ""), o.statement)
        for o in outcomes
    )
    return Table(("Obligation", "Status", "Statement"), tuple(rows), "The steps of the proof")
