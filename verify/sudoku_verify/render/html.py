"""Reports as HTML: a page that needs no other file and no network, or a piece for a notebook."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files

from sudoku_verify.evidence.result import ExitCode
from sudoku_verify.render import svg
from sudoku_verify.render.figure import Figure, Mark
from sudoku_verify.render.player import player
from sudoku_verify.render.report import Block, Playable, Report, Step, Steps, Table, Text
from sudoku_verify.render.svg import escaped

_TONES = {ExitCode.YES: "yes", ExitCode.UNKNOWN: "unknown"}


def page(reports: Sequence[Report]) -> str:
    """Without scripts the page still shows everything but the game."""
    playable = any(isinstance(block, Playable) for report in reports for block in report.blocks)
    style = _assets("page.css", "report.css", *["player.css"] * playable)
    script = _assets("steps.js", *["spoiler.js", "player.js"] * playable)
    # The browser itself then refuses the network, and any script but this one.
    policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    if len(reports) == 1:
        title, body = reports[0].headline, _article(reports[0], "h1")
    else:
        title = _summary(reports)
        body = f"<h1>{title}</h1>\n" + "\n".join(_article(report, "h2") for report in reports)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escaped(title)}</title>
<style>{style}</style>
</head>
<body>
<main class="sudoku-verify">
{body}
</main>
<script>{script}</script>
</body>
</html>
"""


def fragment(shown: Report | Figure) -> str:
    """For a notebook. It has no script, and its styles touch nothing outside it."""
    body = _figure(shown) if isinstance(shown, Figure) else _article(shown, "h4", scripted=False)
    return f'<div class="sudoku-verify"><style>{_assets("report.css")}</style>{body}</div>'


@cache
def _assets(*names: str) -> str:
    folder = files("sudoku_verify.render") / "assets"
    return "".join("\n" + (folder / name).read_text(encoding="utf-8") for name in names)


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _summary(reports: Sequence[Report]) -> str:
    verdicts = Counter(report.result.verdict for report in reports)
    counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    return f"{len(reports)} results: {counts}" if reports else "No results"


def _article(report: Report, heading: str, scripted: bool = True) -> str:
    result = report.result
    tone = _TONES.get(result.exit_code, "no")
    evidence = f' <span class="evidence">({result.evidence})</span>' if result.evidence else ""
    verdict = f'<span class="verdict {tone}">{result.verdict.upper()}</span>{evidence}'
    blocks = [block for block in report.blocks if scripted or not isinstance(block, Playable)]
    if scripted:
        blocks = _without_previews(blocks)
    return "\n".join(
        [
            f"<article>\n<{heading}>{verdict} {escaped(report.title)}</{heading}>",
            *map(_block, blocks),
            _legend(report.figures()) + "</article>",
        ]
    )


def _without_previews(blocks: list[Block]) -> list[Block]:
    """A terminal draws no steps, so a view puts a last step's figure by itself as well."""
    lasts = (block.steps[-1] for block in blocks if isinstance(block, Steps) and block.steps)
    staged = [step.figure.squares for step in lasts if step.figure]
    return [
        block for block in blocks if not (isinstance(block, Figure) and block.squares in staged)
    ]


def _block(block: Block) -> str:
    match block:
        case Text(text, verbatim):
            return f"<pre>{escaped(text)}</pre>" if verbatim else f"<p>{escaped(text)}</p>"
        case Table(headings, rows):
            head = "".join(f'<th scope="col">{escaped(heading)}</th>' for heading in headings)
            cells = ("".join(f"<td>{escaped(cell)}</td>" for cell in row) for row in rows)
            body = "\n".join(f"<tr>{row}</tr>" for row in cells)
            return f'<div class="table"><table><thead><tr>{head}</tr></thead>{body}</table></div>'
        case Figure():
            return _figure(block)
        case Steps(title, steps):
            items = "\n".join(map(_step, steps))
            return f'<section class="steps"><p>{escaped(title)}</p><ol>{items}</ol></section>'
        case Playable():
            return player(block)


def _step(step: Step) -> str:
    text = escaped(step.text)
    if step.figure is None:
        return f"<li><span>{text}</span></li>"
    return (
        f"<li><details><summary><span>{text}</span></summary>{_figure(step.figure)}</details></li>"
    )


def _figure(figure: Figure) -> str:
    caption = f"<figcaption>{escaped(figure.caption)}</figcaption>" if figure.caption else ""
    return f"<figure>{svg.inline(figure)}{caption}</figure>"


def _legend(figures: Iterable[Figure]) -> str:
    used = {square.mark for figure in figures for row in figure.squares for square in row}
    keys = [f"<li>{svg.sample(mark)} {svg.MEANINGS[mark]}</li>" for mark in Mark if mark in used]
    return f'<ul class="legend" aria-label="Marks">{"".join(keys)}</ul>' if keys else ""
