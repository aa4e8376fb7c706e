"""The parts of one report, as HTML."""

from collections.abc import Iterable, Iterator, Sequence

from sudoku_verify.render import svg
from sudoku_verify.render.figure import Figure
from sudoku_verify.render.player import player
from sudoku_verify.render.report import (
    Block,
    Card,
    Fact,
    Fold,
    Heading,
    Playable,
    Report,
    Step,
    Steps,
    Table,
    Text,
    drawn,
)
from sudoku_verify.render.svg import escaped

_MOST_ROWS_UNFOLDED = 12
_MOST_STEPS_UNFOLDED = 24
_MOST_SQUARES_IN_STEPS = 40_000
"""Past this many, which make about 3 MB, steps keep their words and lose their boards."""


def badge(report: Report) -> str:
    grounds = f' <span class="grounds">({report.grounds})</span>' if report.grounds else ""
    return f'<span class="verdict {report.tone}">{report.verdict.upper()}</span>{grounds}'


def body(report: Report, *, scripted: bool = True, said: Sequence[tuple[str, str]] = ()) -> str:
    """All but the headline. `said` is the part of the opening that the page has given already."""
    opening = report.opening
    facts = [(h, escaped(t)) for h, t in opening.lines(report.result.board) if (h, t) not in said]
    if opening.answer:
        facts.append(("The answer", f"<strong>{escaped(opening.answer)}</strong>"))
    told = (report.gist, opening.strategy)
    stated = [block for block in report.blocks if isinstance(block, Fact)]
    facts += ((fact.label, escaped(fact.text)) for fact in stated if fact.text not in told)
    facts += _grounds(report)
    picture = drawn(report.picture) or _only_figure(report.blocks)
    top = terms(facts) + (figure(picture) if picture else "")
    given = [*stated, picture, *(Text(text) for text in told if text)]
    blocks = [
        b for b in report.blocks if b not in given and (scripted or not isinstance(b, Playable))
    ]
    return (top and f'<div class="opening">{top}</div>\n') + _blocks(blocks, scripted)


def _only_figure(blocks: Sequence[Block]) -> Figure | None:
    drawings = [block for block in blocks if isinstance(block, Figure | Steps)]
    return drawings[0] if len(drawings) == 1 and isinstance(drawings[0], Figure) else None


def terms(pairs: Iterable[tuple[str, str]]) -> str:
    """A list of terms, each with a description that is markup already."""
    items = "".join(f"<div><dt>{escaped(term)}</dt><dd>{html}</dd></div>\n" for term, html in pairs)
    return items and f"<dl>\n{items}</dl>"


def figure(shown: Figure) -> str:
    caption = f"<p>{escaped(shown.caption)}</p>" if shown.caption else ""
    below = caption + svg.legend(shown)
    return f"<figure>{svg.inline(shown)}{below and f'<figcaption>{below}</figcaption>'}</figure>"


def _grounds(report: Report) -> Iterator[tuple[str, str]]:
    result = report.result
    if result.evidence:
        yield "It rests on", result.evidence.meaning
    if result.assumes:
        items = "".join(f"<li>{escaped(assumption)}</li>" for assumption in result.assumes)
        yield "It assumes", f'No machine checked this here:<ul class="assumes">{items}</ul>'
    if report.theorems:
        names = ", ".join(f"<code>{escaped(theorem)}</code>" for theorem in report.theorems)
        how = "This run did not check that; <code>sudoku-verify theorems</code> does."
        yield "See also", f"What the proof assistant Lean proves in full: {names}. {how}"


def _blocks(blocks: Sequence[Block], scripted: bool) -> str:
    # A terminal draws no steps, so a view puts a last step's figure by itself as well.
    lasts = [drawn(b.steps[-1].figure) for b in blocks if isinstance(b, Steps) and b.steps]
    staged = [last.squares for last in lasts if last and scripted]
    shown = (b for b in blocks if not (isinstance(b, Figure) and b.squares in staged))
    return "\n".join(_block(block, scripted) for block in shown)


def _block(block: Block, scripted: bool) -> str:
    match block:
        case Text(text, verbatim):
            return f"<pre>{escaped(text)}</pre>" if verbatim else f"<p>{escaped(text)}</p>"
        case Fact(label, text):
            return terms([(label, escaped(text))])
        case Heading(text):
            return f"<h2>{escaped(text)}</h2>"
        case Card(heading, blocks):
            inside = _block(Heading(heading), scripted) + _blocks(blocks, scripted)
            return f'<section class="card">{inside}</section>'
        case Table(headings, rows, title):
            if len(rows) > _MOST_ROWS_UNFOLDED:
                return _fold(f"{title or ', '.join(headings)} ({len(rows):,} rows)", _table(block))
            return (f"<h3>{escaped(title)}</h3>" if title else "") + _table(block)
        case Figure():
            return figure(block)
        case Steps(title, steps):
            items = f"<ol>{''.join(_steps(steps))}</ol>"
            if len(steps) > _MOST_STEPS_UNFOLDED:
                section = f'<section class="steps">{items}</section>'
                return _fold(f"{title.rstrip(':')} ({len(steps):,} steps)", section)
            return f'<section class="steps"><h3>{escaped(title.rstrip(":"))}</h3>{items}</section>'
        case Fold(summary, blocks):
            return _fold(summary, _blocks(blocks, scripted))
        case Playable():
            return player(block)


def _fold(summary: str, inside: str) -> str:
    return f'<details class="fold"><summary>{escaped(summary)}</summary>{inside}</details>'


def _table(table: Table) -> str:
    head = "".join(f'<th scope="col">{escaped(heading)}</th>' for heading in table.headings)
    cells = ("".join(f"<td>{escaped(cell)}</td>" for cell in row) for row in table.rows)
    rows = "\n".join(f"<tr>{row}</tr>" for row in cells)
    return f'<div class="table"><table><thead><tr>{head}</tr></thead>{rows}</table></div>'


def _steps(steps: Sequence[Step]) -> Iterator[str]:
    room = _MOST_SQUARES_IN_STEPS
    for step in steps:
        text = f"<span>{escaped(step.text)}</span>"
        if shown := drawn(step.figure) if room > 0 or step is steps[-1] else None:
            room -= sum(map(len, shown.squares))
            text = f"<details><summary>{text}</summary>{figure(shown)}</details>"
        yield f"<li>{text}</li>\n"
