"""Give each entry the rules that the text around it states.

A reader's lines pass through here on their way in, and its entries on their way out. Text on an
entry's own lines, or right below them, is about that entry. Text above it is a heading, which
holds until another takes its place.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import NamedTuple

from attrs import Factory, define, evolve

from sudoku_models import BadInput
from sudoku_verify.reading import drawings, rule_names
from sudoku_verify.reading.columns import header_of
from sudoku_verify.reading.drafts import Cells, Draft, Fault, Found, Line, Statement, Words
from sudoku_verify.reading.headings import Heading, doubted, headings_below
from sudoku_verify.reading.keys import in_field
from sudoku_verify.reading.rule_names import LETTER
from sudoku_verify.reading.statements import in_text
from sudoku_verify.reading.style import fields_of

RULE_LABEL = re.compile(rf"(?i)\W*{rule_names.RULE_KEY}\W*")
_ITEM = re.compile(r"[\s#%/]*(?:(?:[-*.]|\d[.)])\s|(?:\S+ ){3}.*\.\s*$)")  # a bullet or a sentence


@define
class _Paragraph:
    top: int
    bottom: float = inf


class _Text(NamedTuple):
    """A line with words in it. Of our own drawing, it is a `row`, or a `note` below the rows."""

    line: Line
    paragraph: _Paragraph
    role: str = ""


def with_stated_rules(
    read: Callable[[Iterable[Line]], Iterable[Found]],
    lines: Iterable[Line],
    prose_in: Callable[[str], str] = str,
) -> Iterator[Found]:
    """What `read` finds in the lines. It sees to the rules outside their prose itself."""
    margin = _Margin()
    held: Draft | Fault | None = None
    try:
        for item in read(margin.noting(lines, prose_in)):
            if isinstance(item, Words):
                yield from () if in_text(item.text) else [item]
                continue
            if held:
                yield margin.ruled(held, item.line)
            held = item
    except BadInput:
        yield from [margin.ruled(held, inf)] if held else ()
        raise
    yield from [margin.ruled(held, inf)] if held else ()


@define
class _Margin:
    """The `texts` that no entry has taken yet, and what holds for the entries to come."""

    texts: deque[_Text] = Factory(deque)
    headings: list[Heading] = Factory(list)
    columns: tuple[str, list[str]] | None = None
    report: list[str] | None = None
    """Within one of our reports, the notes so far: it gives each below its first drawing only."""
    count: int = 0
    has_captions: bool = False

    def noting(self, lines: Iterable[Line], prose_in: Callable[[str], str]) -> Iterator[Line]:
        paragraph, in_drawing, in_table = _Paragraph(0), False, False
        for line in lines:
            number, text = line
            is_blank = not text.strip(" \t,;")
            if is_blank or (text[0].isupper() and drawings.HEADLINE.match(text)):
                paragraph.bottom, in_drawing = number, False
                paragraph = _Paragraph(number)
            if is_blank:
                pass
            elif "|" in text and drawings.ROW.fullmatch(text):
                self.texts.append(_Text(line, paragraph, "row"))
                in_drawing = True
            elif in_drawing and drawings.NOTE.fullmatch(text[:999]):
                self.texts.append(_Text(line, paragraph, "note"))
                if drawings.GROUP_NOTE.search(text):
                    continue  # The cells of a group must not pass for a damaged position.
            elif (in_table or LETTER.search(text)) and (prose := prose_in(text)):
                self.texts.append(_Text(Line(number, prose), paragraph))
                in_table = in_table or any(mark in text for mark in ",;\t|")
            elif in_drawing:
                in_drawing = bool(drawings.FRAME.fullmatch(text))
            yield line

    def ruled(self, entry: Draft | Fault, following: float) -> Draft | Fault:
        """`following` is the line of the next entry."""
        if not (self.texts or self.headings or self.report):
            self.count += 1
            return entry
        last = entry.last_line if isinstance(entry, Draft) else entry.line
        above = self._taken(lambda text: text.line.number < entry.line)
        own = self._taken(lambda text: text.line.number <= last)
        below = self._taken(lambda text: _is_below(text, last, following))
        if own and last == entry.line:
            above = self._without_header(above, own[0].line.text)
        is_drawn = any(text.role == "row" for text in own)
        self._head([text for text in above if LETTER.search(text.line.text)], is_drawn)
        self.count += 1
        if isinstance(entry, Fault):
            return entry
        statements = [s for heading in self.headings for s in heading.statements]
        statements += [s for text in own if not text.role for s in self._beside(entry, text.line)]
        statements += self._captioned([text for text in below if not text.role], following)
        entry = evolve(entry, rules=(*statements, *entry.rules)) if statements else entry
        drawing = [text for text in own + below if text.role]
        return self._drawn(entry, drawing) if drawing else entry

    def _taken(self, is_wanted: Callable[[_Text], bool]) -> list[_Text]:
        taken = []
        while self.texts and is_wanted(self.texts[0]):
            taken.append(self.texts.popleft())
        return taken

    def _without_header(self, above: list[_Text], row: str) -> list[_Text]:
        """A table's header names columns, and only a row can say that a rule holds."""
        for text in reversed(above):
            if LETTER.search(header := text.line.text):
                delimiter = max(",;\t|", key=header.count)
                keys = fields_of(header, delimiter)
                fits = 1 < len(keys) == len(fields_of(row, delimiter)) and ", " not in header
                if not (fits or header_of(header)):
                    break
                self.columns = delimiter, [key.strip("#% ") for key in keys]
                return [other for other in above if other is not text]
        return above

    def _beside(self, entry: Draft, line: Line) -> Iterable[Statement]:
        """Cells are left out, since a row of letters may spell a word."""
        cells = "".join(entry.symbols)
        if not (self.columns and self.columns[0] in line.text):
            text = line.text
            if any("://" in word and cells and cells in word for word in text.split()):
                text = re.sub("://|[?&]", " | ", text)  # This link is no mere reference.
            text = re.sub(r"[\w.*?-]{4,}", lambda run: run[0] * (run[0] not in cells), text)
            return in_text(text) if LETTER.search(text) else ()
        delimiter, keys = self.columns
        fields = fields_of(line.text, delimiter)
        pairs = zip([*keys, *[""] * len(fields)], fields, strict=False)
        return [s for key, value in pairs if value != cells for s in in_field(key, value)]

    def _head(self, texts: list[_Text], is_drawn: bool) -> None:
        for index in reversed(range(len(texts))):
            if drawings.HEADLINE.match(texts[index].line.text):
                texts, self.report, self.headings = texts[index:], [], []
                break
        if not is_drawn:
            self.report = None
        said = self._said(texts)
        new = [Heading(t.line.text, found, t.paragraph.top, self.count) for t, found in said]
        self.headings = headings_below(self.headings, new)

    def _captioned(self, texts: list[_Text], following: float) -> list[Statement]:
        """Below the last of several entries, text may be about them all, and some are answered."""
        statements = [s for _, found in self._said(texts) for s in found]
        is_late = following == inf and self.count > 1 and not self.has_captions
        self.has_captions |= bool(texts)
        return list(doubted(statements)) if is_late else statements

    def _said(self, texts: list[_Text]) -> Iterator[tuple[_Text, tuple[Statement, ...]]]:
        """More rules may follow the line `Rules: ...`. In a report, only such lines count."""
        is_open = in_rules = False
        for text in texts:
            label, _, value = text.line.text.partition(":")
            goes_on = is_open or (in_rules and bool(_ITEM.match(text.line.text[:999])))
            has_label = bool(RULE_LABEL.fullmatch(label[:99]))
            is_open, in_rules = has_label and not value.strip(), has_label or goes_on
            words = "rules: " * goes_on + text.line.text
            yield text, _at(text.line, in_text(words)) if self.report is None or in_rules else ()

    def _drawn(self, entry: Draft, texts: list[_Text]) -> Draft | Fault:
        """The entry with what the marks and the notes of its drawing say."""
        rows = [text.line for text in texts if text.role == "row"]
        notes = [text for text in texts if text.role == "note"]
        sentences = [note.line.text.strip() for note in notes]
        if self.report is not None:
            sentences = self.report = [*self.report, *sentences]
        try:
            marked = [s for row in rows for s in _at(row, drawings.in_row(row.text))]
            noted, alphabet, rest = drawings.in_notes(" ".join(sentences))
        except BadInput as error:
            return Fault(entry.line, str(error))
        if alphabet and isinstance(entry.content, Cells):
            entry = evolve(entry, content=evolve(entry.content, alphabet=alphabet))
        others = in_text(rest) if self.report is None else self._captioned(notes, entry.line)
        return evolve(entry, rules=(*entry.rules, *marked, *noted, *others))


def _is_below(text: _Text, last: int, following: float) -> bool:
    """Text that touches two entries is the title of the second, unless it is a drawing's note."""
    if following == inf:
        return True
    touches_next = text.paragraph.bottom > following and text.role != "note"
    return text.line.number < following and text.paragraph.top <= last and not touches_next


def _at(line: Line, statements: Iterable[Statement]) -> tuple[Statement, ...]:
    return tuple(s._replace(line=line.number) for s in statements)
