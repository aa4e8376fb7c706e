"""A page of many results. Each function returns the page's title, and its body."""

from collections.abc import Sequence

from attrs import evolve

from sudoku_verify.evidence.result import Evidence
from sudoku_verify.render.article import Article, article_of
from sudoku_verify.render.opening import Game
from sudoku_verify.render.report import Report, Tone
from sudoku_verify.render.tally import Tally
from sudoku_verify.render.templating import rendered
from sudoku_verify.words import counted

_MOST_UNFOLDED = 3
_MOST_PICTURES = 500
_STANDINGS = {
    Tone.YES: ("proved", "Proved true"),
    Tone.NO: ("refuted", "Refuted: shown to be false"),
    Tone.OPEN: ("open", "Open questions"),
    Tone.TESTED: ("only tested", "Only tested, which is no proof"),
    Tone.UNKNOWN: ("without an answer", "Run, with no answer"),
    Tone.SKIPPED: ("not run", "Not run here"),
}
"""How the rows of a ledger are counted, and their heading."""


def batch(reports: Sequence[Report]) -> tuple[str, str]:
    """What all the openings share is said once. Any no or unknown comes before every yes."""
    tally = Tally()
    for report in reports:
        tally.add(report.result)
    title = f"{len(reports):,} results: {tally}" if reports else "No results"

    rest = [(n, report) for n, report in enumerate(reports, 1) if report.tone is not Tone.FAILED]
    rest.sort(key=lambda entry: entry[1].tone is Tone.YES)
    openings = [list(report.opening.lines(report.result)) for _, report in rest]
    shared = [line for first in openings[:1] for line in first if all(line in o for o in openings)]
    articles = [
        article_of(_folded(report, place), number, shared)
        for place, (number, report) in enumerate(rest)
    ]
    return title, _body("batch.html", title, reports, shared=shared, rest=articles)


def _folded(report: Report, place: int) -> Report:
    """An `unknown` may know much, and says so while it is folded."""
    if report.tone is Tone.UNKNOWN:
        report = evolve(report, gist=report.gist or report.opening.answer)
    return report if place < _MOST_PICTURES else evolve(report, picture=None)


def ledger(reports: Sequence[Report]) -> tuple[str, str]:
    """The statements by verdict, and then the rows by topic."""
    rest = [article_of(r, n) for n, r in enumerate(reports, 1) if r.tone is not Tone.FAILED]
    counts = [f"{len(reports) - len(rest)} NOT as expected"] * (len(rest) < len(reports))
    standings = []
    for tone, (words, heading) in _STANDINGS.items():
        if rows := [row for row in rest if row.report.tone is tone]:
            counts.append(f"{len(rows)} {words}")
            standings.append((tone, heading, rows))
    title = f"{counted(len(reports), 'claim')}: {', '.join(counts)}"

    topics: dict[str, list[Article]] = {}
    for row in rest:
        topics.setdefault(row.report.topic or "Others", []).append(row)
    used = {report.result.evidence for report in reports}
    return title, _body(
        "ledger.html",
        title,
        reports,
        rest=rest,
        standings=standings,
        topics=topics,
        games=Game.BOTH.value[1],
        evidence=[(evidence, evidence.meaning) for evidence in Evidence if evidence in used],
    )


def _body(template: str, title: str, reports: Sequence[Report], **values: object) -> str:
    failed = [article_of(r, n) for n, r in enumerate(reports, 1) if r.tone is Tone.FAILED]
    return rendered(template, title=title, failed=failed, most_unfolded=_MOST_UNFOLDED, **values)
