"""How far down a batch the rules in a heading hold."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from sudoku_verify.reading.drafts import Stance, Statement
from sudoku_verify.reading.rule_names import CLASSIC

_MOST_HEADINGS = 99
_ABOUT_MANY = re.compile(r"(?i)\b(?:all|every|these|following|collection|puzzles|sudokus|grids)\b")


class Heading(NamedTuple):
    """A line above an entry. `paragraph` is where its paragraph starts, after `first` entries."""

    text: str
    statements: tuple[Statement, ...]
    paragraph: int
    first: int

    @property
    def is_about_many(self) -> bool:
        return bool(self.statements and _ABOUT_MANY.search(self.text))


def headings_below(old: list[Heading], new: list[Heading]) -> list[Heading]:
    """The headings that hold below the new ones. Where that is unclear, so are their rules."""
    if not new:
        return old
    held = [*_outlasting(old, new), *new]
    return [h for i, h in enumerate(held) if h.statements or i + _MOST_HEADINGS >= len(held)]


def title_kind(title: str) -> str:
    """`Grid 01` and `Grid 02` are titles of one kind."""
    return re.split(r"[\W\d]", title.lower().lstrip("#%/<[ \t"))[0]


def doubted(statements: Iterable[Statement]) -> tuple[Statement, ...]:
    said = (s for s in statements if s.stance is not Stance.DENIED)
    return tuple(s._replace(stance=Stance.UNCLEAR) for s in said)


def _outlasting(old: list[Heading], new: list[Heading]) -> list[Heading]:
    """A heading replaces one of its kind and those below that, as in an outline."""
    kinds = [title_kind(heading.text) for heading in new]
    for index, heading in enumerate(old):
        if (kind := title_kind(heading.text)) in kinds:
            # `Puzzle 7` does not end `Puzzle collection: windoku`, but `Diagonal puzzles` does.
            is_replaced = any(other.is_about_many for other in new)
            general = [other for other in old[index:] if other.is_about_many and not is_replaced]
            return [*_outlasting_others(old[:index], new[: kinds.index(kind)]), *general]
    return _outlasting_others(old, new)


def _outlasting_others(old: list[Heading], new: list[Heading]) -> list[Heading]:
    """No new heading is of an old one's kind."""
    if not new:
        return old
    sets_rules = any(heading.statements or CLASSIC.search(heading.text.lower()) for heading in new)
    ruling = [heading for heading in old if heading.statements]
    kept = []
    for heading in ruling:
        if heading is old[-1] and (sets_rules or _is_one_title(heading, new[-1])):
            continue
        is_challenged = sets_rules and heading is ruling[-1]
        is_header = heading.paragraph != old[-1].paragraph and not is_challenged
        is_sure = is_header or heading.is_about_many
        kept.append(
            heading if is_sure else heading._replace(statements=doubted(heading.statements))
        )
    return kept[-_MOST_HEADINGS:]


def _is_one_title(heading: Heading, following: Heading) -> bool:
    """It stood above one entry, has no label, and is a comment only if the next one is."""
    is_alike = (heading.text[0] in "#%/") == (following.text[0] in "#%/")
    is_bare = not (heading.is_about_many or re.search("[:=]", heading.text))
    return heading.first + 1 == following.first and is_alike and is_bare
