"""Which parts of a report a page shows, and where. templates/report.html sets them out."""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from sudoku_verify.render.figure import Figure
from sudoku_verify.render.player import Player, player_of
from sudoku_verify.render.report import (
    Block,
    Card,
    Fact,
    Fold,
    Playable,
    Report,
    Step,
    Steps,
    Text,
    drawn,
)

_MOST_SQUARES_IN_STEPS = 40_000
"""Past this many, which make about 4 MB, steps keep their words and lose their boards."""

Line = tuple[str, str]
"""A heading, and its text."""


@frozen
class Article:
    """A report with its drawings made. `number` is its place among the page's results."""

    report: Report
    number: int
    opening: list[Line]
    facts: list[Line]
    picture: Figure | None
    blocks: list[Block]
    game: Player | None


def article_of(
    report: Report, number: int = 1, said: Sequence[Line] = (), scripted: bool = True
) -> Article:
    """`said` is the part of the opening that the page has given already."""
    # A ledger's row keeps its gist in sight when it is unfolded.
    told = (report.opening.strategy, report.opening.answer, report.topic and report.gist)
    facts = [block for block in report.blocks if isinstance(block, Fact)]
    games = [block for block in report.blocks if isinstance(block, Playable)]
    picture = drawn(report.picture) or _only_figure(report.blocks)
    elsewhere = [*facts, *games, picture, *(Text(text) for text in told if text)]
    return Article(
        report,
        number,
        [line for line in report.opening.lines(report.result) if line not in said],
        [(fact.label, fact.text) for fact in facts if fact.text not in told],
        picture,
        _staged([block for block in report.blocks if block not in elsewhere], scripted),
        player_of(games[0], report.result.symbols) if games and scripted else None,
    )


def _only_figure(blocks: Sequence[Block]) -> Figure | None:
    drawings = [block for block in blocks if isinstance(block, Figure | Steps)]
    return drawings[0] if len(drawings) == 1 and isinstance(drawings[0], Figure) else None


def _staged(blocks: Sequence[Block], scripted: bool) -> list[Block]:
    def made(block: Block) -> Block:
        if isinstance(block, Fold | Card):
            return evolve(block, blocks=_staged(block.blocks, scripted))
        return evolve(block, steps=tuple(_drawn(block))) if isinstance(block, Steps) else block

    # A terminal draws no steps, so a view puts a last step's figure by itself as well.
    lasts = [drawn(b.steps[-1].figure) for b in blocks if isinstance(b, Steps) and b.steps]
    staged = [last.squares for last in lasts if last and scripted]
    return [made(b) for b in blocks if not (isinstance(b, Figure) and b.squares in staged)]


def _drawn(block: Steps) -> Iterator[Step]:
    room = _MOST_SQUARES_IN_STEPS
    for step in block.steps:
        figure = drawn(step.figure) if room > 0 or step is block.steps[-1] else None
        room -= sum(map(len, figure.squares)) if figure else 0
        yield Step(step.text, figure)
