"""Reports as HTML: a page that needs no other file and no network, or a piece for a notebook."""

import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files

from attrs import evolve

from sudoku_verify.render import markup
from sudoku_verify.render.figure import Figure
from sudoku_verify.render.glossary import definitions
from sudoku_verify.render.overview import overview
from sudoku_verify.render.report import Playable, Report
from sudoku_verify.render.svg import escaped

_NOT_PROSE = re.compile(r"<(svg|script)\b.*?</\1>|<[^>]*>", re.DOTALL)


def page(reports: Sequence[Report]) -> str:
    """Without scripts the page still shows everything but the game."""
    playable = any(isinstance(block, Playable) for report in reports for block in report.blocks)
    style = _assets("page.css", "report.css", *["player.css"] * playable)
    script = _assets("steps.js", *["completion.js", "spoiler.js", "player.js"] * playable)
    # The browser itself then refuses the network, and any script but this one.
    policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    if len(reports) == 1 and reports[0].topic is None:
        title, body = reports[0].headline, _article(reports[0], "h1")
    else:
        title, body = overview(reports)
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
{_words(body)}
</main>
<footer>Made by sudoku-verify. The games are from Joel David Hamkins' essay “Infinite Sudoku and
the Sudoku game” and its discussion.</footer>
<script>{script}</script>
</body>
</html>
"""


def fragment(shown: Report | Figure) -> str:
    """For a notebook. It has no script, and its styles touch nothing outside it."""
    body = markup.figure(shown) if isinstance(shown, Figure) else _article(shown, "h4", False)
    return f'<div class="sudoku-verify"><style>{_assets("report.css")}</style>{body}</div>'


def _article(report: Report, heading: str, scripted: bool = True) -> str:
    title = f"<{heading}>{markup.badge(report)} {escaped(report.title)}</{heading}>"
    body = markup.body(evolve(report, gist=None), scripted=scripted)
    return f"<article>\n{title}\n{body}</article>"


def _words(body: str) -> str:
    prose = " ".join(dict.fromkeys(_NOT_PROSE.sub("\n", body).splitlines()))
    if not (words := definitions(prose)):
        return ""
    listed = markup.terms((word, escaped(meaning)) for word, meaning in words)
    return f'<section class="words"><h2>Words on this page</h2>{listed}</section>'


@cache
def _assets(*names: str) -> str:
    folder = files("sudoku_verify.render") / "assets"
    return "".join("\n" + (folder / name).read_text(encoding="utf-8") for name in names)


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
