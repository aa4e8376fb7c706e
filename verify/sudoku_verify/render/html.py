"""Reports as HTML: a page that needs no other file and no network, or a piece for a notebook."""

import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files

from markupsafe import Markup

from sudoku_verify.render.article import article_of
from sudoku_verify.render.figure import Figure
from sudoku_verify.render.glossary import definitions
from sudoku_verify.render.overview import batch, ledger
from sudoku_verify.render.report import Playable, Report
from sudoku_verify.render.templating import rendered

_NOT_PROSE = re.compile(r"<(svg|script)\b.*?</\1>|<[^>]*>", re.DOTALL)


def page(reports: Sequence[Report]) -> str:
    """Without scripts the page still shows everything but the game."""
    if any(report.topic for report in reports):
        title, body = ledger(reports)
    elif len(reports) == 1:
        title, body = reports[0].headline, rendered("single.html", shown=article_of(reports[0]))
    else:
        title, body = batch(reports)
    playable = any(isinstance(block, Playable) for report in reports for block in report.blocks)
    prose = " ".join(dict.fromkeys(_NOT_PROSE.sub("\n", body).splitlines()))
    whole = rendered(
        "page.html",
        title=title,
        body=body,
        words=definitions(prose),
        style=_assets("page.css", "report.css", *["player.css"] * playable),
        script=_assets("steps.js", *["completion.js", "spoiler.js", "player.js"] * playable),
        digest=_digest,
    )
    return str(whole)


def fragment(subject: Report | Figure) -> str:
    """For a notebook. It has no script, and its styles touch nothing outside it."""
    shown = subject if isinstance(subject, Figure) else article_of(subject, scripted=False)
    return str(rendered("notebook.html", shown=shown, style=_assets("report.css")))


@cache
def _assets(*names: str) -> Markup:
    folder = files("sudoku_verify.render") / "assets"
    return Markup("".join("\n" + (folder / name).read_text(encoding="utf-8") for name in names))


def _digest(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
