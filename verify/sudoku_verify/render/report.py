"""A report says what to show, and leaves how to the terminal, HTML and JUnit. It has no markup."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any

from attrs import evolve, field, frozen

from sudoku_verify.evidence.outcomes import ObligationOutcome
from sudoku_verify.evidence.result import Result
from sudoku_verify.render.figure import Figure


@frozen
class Text:
    """A paragraph. `verbatim` text, such as a position to copy, is never wrapped."""

    text: str
    verbatim: bool = False


@frozen
class Table:
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@frozen
class Step:
    text: str
    figure: Figure | None = None


@frozen
class Steps:
    """A game or an argument. HTML steps through the figures; a terminal draws them if asked."""

    title: str
    steps: tuple[Step, ...]
    draw_each: bool = False


@frozen
class Playable:
    """A Spoiler certificate to play against, in HTML."""

    claim: dict[str, Any]
    evidence: tuple[Any, ...]


Block = Text | Table | Figure | Steps | Playable


def _blocks(blocks: Iterable[Block]) -> tuple[Block, ...]:
    return tuple(blocks)


@frozen
class Report:
    """Shown as "VERDICT (evidence): title", then the blocks."""

    result: Result
    title: str
    blocks: tuple[Block, ...] = field(default=(), converter=_blocks)

    @property
    def headline(self) -> str:
        evidence = f" ({self.result.evidence})" if self.result.evidence else ""
        return f"{self.result.verdict.upper()}{evidence}: {self.title}"

    def figures(self) -> Iterator[Figure]:
        for block in self.blocks:
            if isinstance(block, Figure):
                yield block
            elif isinstance(block, Steps):
                yield from (step.figure for step in block.steps if step.figure)


def report_of(result: Result) -> Report:
    """The command's own view, and then what it assumes, so that no view can forget that."""
    view = import_module(f"sudoku_verify.render.views.{result.command}")
    report: Report = view.describe(result)
    assumptions = (Text(f"Assumes: {assumption}") for assumption in result.assumes)
    return evolve(report, blocks=(*report.blocks, *assumptions))


def obligation_table(outcomes: Iterable[ObligationOutcome]) -> Table:
    rows = (
        (o.name, o.status + (" (Z3, cvc5)" if o.cross_checked else ""), o.statement)
        for o in outcomes
    )
    return Table(("Obligation", "Status", "Statement"), tuple(rows))
