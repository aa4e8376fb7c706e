"""A page of many results: what went wrong, then all of them at a glance, then each one."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import evolve

from sudoku_verify.evidence.result import Evidence
from sudoku_verify.render import markup
from sudoku_verify.render.opening import Game
from sudoku_verify.render.report import Report, Tone
from sudoku_verify.render.svg import escaped
from sudoku_verify.words import counted

_MOST_UNFOLDED = 3
_MOST_PICTURES = 500
_LEDGER = (
    "Each claim about them is run, and its verdict is compared with the one expected. Click a name "
    "to read its claim."
)
_TONES = {
    Tone.FAILED: "not as expected",
    Tone.YES: "shown to be true",
    Tone.TESTED: "tested, which is no proof",
    Tone.NO: "shown to be false, as expected",
    Tone.UNKNOWN: "no answer",
    Tone.OPEN: "an open question",
    Tone.SKIPPED: "not run",
}

Numbered = Sequence[tuple[int, Report]]


def overview(reports: Sequence[Report]) -> tuple[str, str]:
    """The page's title, and its body."""
    numbered = list(enumerate(reports, 1))
    is_ledger = any(report.topic is not None for report in reports)
    title = _ledger_title(reports) if is_ledger else _batch_title(reports)
    failed = [(number, report) for number, report in numbered if report.tone is Tone.FAILED]
    parts = [f"<{'h1 class=alarm' if failed else 'h1'}>{escaped(title)}</h1>"]
    parts += (_entry(number, report, len(failed) <= _MOST_UNFOLDED) for number, report in failed)
    parts += _ledger(numbered) if is_ledger else _batch(numbered)
    return title, "\n".join(parts)


def _batch_title(reports: Sequence[Report]) -> str:
    verdicts = Counter(report.verdict for report in reports)
    counts = ", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.most_common())
    return f"{len(reports):,} results: {counts}" if reports else "No results"


def _ledger_title(reports: Sequence[Report]) -> str:
    tones = Counter(report.tone for report in reports)
    failed, skipped, left_open = tones[Tone.FAILED], tones[Tone.SKIPPED], tones[Tone.OPEN]
    counts = {
        "NOT as expected": failed,
        "as expected": len(reports) - failed - skipped - left_open,
        "open": left_open,
        "not run": skipped,
    }
    parts = ", ".join(f"{count} {words}" for words, count in counts.items() if count)
    return f"{counted(len(reports), 'claim')}: {parts}"


def _batch(numbered: Numbered) -> Iterator[str]:
    """What all the openings share is said once. Any no or unknown comes before every yes."""
    rest = [(number, report) for number, report in numbered if report.tone is not Tone.FAILED]
    openings = [list(report.opening.lines(report.result.board)) for _, report in rest]
    shared = [line for first in openings[:1] for line in first if all(line in o for o in openings)]
    yield f'<div class="opening">{markup.terms((h, escaped(text)) for h, text in shared)}</div>'
    rest.sort(key=lambda entry: entry[1].tone is Tone.YES)
    for place, (number, report) in enumerate(rest):
        shown = report if place < _MOST_PICTURES else evolve(report, picture=None)
        yield _entry(number, shown, len(rest) <= _MOST_UNFOLDED or not place, shared)


def _ledger(numbered: Numbered) -> Iterator[str]:
    topics: dict[str, list[tuple[int, Report]]] = {}
    for number, report in numbered:
        topics.setdefault(report.topic or "Others", []).append((number, report))
    tones = {report.tone for _, report in numbered}
    key = (
        f'<li><span class="chip {t}">{words}</span></li>'
        for t, words in _TONES.items()
        if t in tones
    )
    assumes = any(report.result.assumes for _, report in numbered)
    star = "<li>* assumes a step that no machine checked here</li>" * assumes
    yield f"<p>{Game.BOTH.value[1]} {_LEDGER}</p>"
    chips = ((topic, " ".join(_chip(*entry) for entry in rows)) for topic, rows in topics.items())
    listed = markup.terms([("Key", f"<ul>{''.join(key)}{star}</ul>"), *chips])
    yield f'<nav class="topics" aria-label="Claims by topic">{listed}</nav>'
    used = {report.result.evidence for _, report in numbered}
    grounds = [(str(evidence), evidence.meaning) for evidence in Evidence if evidence in used]
    if grounds:
        listed = markup.terms(grounds)
        yield f'<section class="words"><h2>What a verdict rests on</h2>{listed}</section>'
    for topic, rows in topics.items():
        if rest := [entry for entry in rows if entry[1].tone is not Tone.FAILED]:
            yield f"<h2>{escaped(topic)}</h2>"
            yield from (_entry(*entry, len(numbered) <= _MOST_UNFOLDED) for entry in rest)


def _chip(number: int, report: Report) -> str:
    return (
        f'<a class="chip {report.tone}" href="#result-{number}" title="{escaped(report.headline)}">'
        f"{escaped(report.title)}{'*' * bool(report.result.assumes)}</a>"
    )


def _entry(number: int, report: Report, is_open: bool, said: Sequence[tuple[str, str]] = ()) -> str:
    gist = f'<span class="gist">{escaped(report.gist)}</span>' if report.gist else ""
    return (
        f'<details class="entry" id="result-{number}"{" open" * is_open}>'
        f"<summary>{markup.badge(report)} <b>{escaped(report.title)}</b>{gist}</summary>"
        f"<article>{markup.body(report, said=said)}</article></details>"
    )
