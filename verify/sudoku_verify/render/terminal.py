"""Reports as text."""

import re
from collections.abc import Iterable, Iterator
from io import StringIO
from textwrap import wrap

from sudoku_verify.render.figure import Figure
from sudoku_verify.render.grid import figure_lines, key_lines, styled
from sudoku_verify.render.report import (
    Block,
    Card,
    Fact,
    Fold,
    Heading,
    Report,
    Steps,
    Table,
    Text,
    Tone,
    drawn,
)

_MOST_STEPS = 60
_STYLES = {
    Tone.YES: "bold green",
    Tone.TESTED: "bold cyan",
    Tone.NO: "bold red",
    Tone.UNKNOWN: "bold yellow",
    Tone.FAILED: "bold red reverse",
}
_CONTROLS = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Users' text cannot move the cursor, recolour a verdict or make XML ill-formed."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def text_of(report: Report, width: int = 80, colour: bool = False) -> str:
    """What the result assumes is added here, so that no view can forget it."""
    style = _STYLES.get(report.tone, "bold")
    headline = (styled(line, style, colour) for line in _wrapped(report.headline, width, "  "))
    grounds = [Text(f"Assumes: {assumption}") for assumption in report.result.assumes]
    if report.theorems:
        grounds.append(
            Text(f"See also, in Lean (`sudoku-verify theorems`): {', '.join(report.theorems)}")
        )
    return "\n".join(headline) + "\n" + blocks_text([*report.blocks, *grounds], width, colour)


def blocks_text(blocks: Iterable[Block], width: int = 80, colour: bool = False) -> str:
    """Paragraphs run on, and anything else stands between empty lines."""
    lines: list[str] = []
    keyed: set[str] = set()
    after_text = True
    for block in _unfolded(blocks):
        if shown := list(_block_lines(block, width, colour, keyed)):
            lines += shown if isinstance(block, Text) and after_text else ["", *shown]
            after_text = isinstance(block, Text | Heading)
    return "".join(f"{line}\n" for line in lines)


def _unfolded(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Card):
            yield Heading(f"{block.heading}.")
        if isinstance(block, Fold | Card):
            yield from _unfolded(block.blocks)
        else:
            yield Text(f"{block.label}: {block.text}") if isinstance(block, Fact) else block


def _block_lines(block: Block, width: int, colour: bool, keyed: set[str]) -> Iterator[str]:
    """`keyed` collects the lines of the figures' keys, so that each is given once."""
    match block:
        case Text(text, verbatim):
            yield from [printable(text)] if verbatim else _wrapped(text, width)
        case Heading(text):
            yield from (styled(line, "bold", colour) for line in _wrapped(text, width))
        case Table():
            yield from _table_lines(block, width)
        case Figure():
            yield from figure_lines(block, colour)
            for line in [block.caption, *(key for key in key_lines(block) if key not in keyed)]:
                yield from _wrapped(line, width)
            keyed.update(key_lines(block))
        case Steps():
            yield from _steps_lines(block, width, colour, keyed)


def _steps_lines(block: Steps, width: int, colour: bool, keyed: set[str]) -> Iterator[str]:
    """A terminal cannot fold, so of a long list it gives both ends, and says where the rest is."""
    yield from _wrapped(block.title, width)
    middle = range(_MOST_STEPS // 2 + 1, len(block.steps) - _MOST_STEPS // 2 + 1)
    for number, step in enumerate(block.steps, 1):
        if number not in middle or len(middle) == 1:
            yield from _wrapped(f"{number:>3}. {step.text}", width, " " * 5)
            if block.draw_each and (figure := drawn(step.figure)):
                yield from (
                    " " * 5 + line for line in _block_lines(figure, width - 5, colour, keyed)
                )
        elif number == middle.start:
            yield f"     ({len(middle):,} more steps: --html and --json have them all.)"


def _table_lines(block: Table, width: int) -> Iterator[str]:
    from rich import box, console, table

    grid = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    for heading in block.headings:
        grid.add_column(printable(heading), overflow="fold")
    for row in block.rows:
        grid.add_row(*map(printable, row))
    page = StringIO()
    console.Console(
        file=page, width=width, color_system=None, markup=False, emoji=False, force_jupyter=False
    ).print(grid)
    return (line.rstrip().replace("─", "-") for line in page.getvalue().splitlines())


def _wrapped(text: str, width: int, indent: str = "") -> list[str]:
    text = printable(text)
    if 0 < len(text) <= width and "\n" not in text:
        return [text.rstrip()]  # the usual case, and `wrap` is slow for a batch
    return wrap(
        text,
        width,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
