"""OpenSudoku's XML: a `<game data="...">` for each puzzle, alone or in folders."""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser

from sudoku_verify.reading.drafts import Cells, Draft, Fault, Found, Line, Statement
from sudoku_verify.reading.keys import in_field
from sudoku_verify.reading.source import MAX_LINE_LENGTH

OPENING = re.compile(r"<opensudoku\d?\b", re.IGNORECASE)
_HAS_STATE = "The player's digits are there too; --state reads them."


def drafts(lines: Iterable[Line], state: bool) -> Iterator[Found]:
    parser = _Parser(state)
    for number, text in lines:
        try:
            parser.feed(text + "\n")
        except AssertionError:  # what the parser raises for a broken `<![CDATA[`
            raise Fault(number, "this line is not XML") from None
        yield from parser.found
        parser.found.clear()
        if parser.rawdata.count("\n") > 999 or len(parser.rawdata) > MAX_LINE_LENGTH:
            raise Fault(number, "a tag or a comment above this line is never closed")
    if parser.rawdata.strip():
        raise Fault(parser.getpos()[0], "the file ends within this tag")


class _Parser(HTMLParser):
    """HTML's parser streams, counts lines, and expands no entity that a file defines."""

    def __init__(self, state: bool) -> None:
        super().__init__()
        self.state = state
        self.found: list[Found] = []
        self.tag = ""
        self.title: str | None = None
        self.rules: dict[str, list[Statement]] = {}
        """What each tag above the games states. The next tag of its name replaces that."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        fields = dict(attrs)
        data = fields.pop("data", None) or fields.pop("cells_data", None)
        self.tag, self.title = tag, fields.get("name") or self.title
        self.rules[tag] = [s for key, value in fields.items() for s in in_field(key, value)]
        if tag == "game":
            self.found.append(self._draft(self.getpos()[0], (data or "").strip()))

    def handle_data(self, data: str) -> None:
        if data.strip():
            self.rules.setdefault(self.tag, []).extend(in_field(self.tag, data))
            self.title = data.strip() if self.tag == "name" else self.title

    def handle_comment(self, data: str) -> None:
        self.rules.setdefault("!", []).extend(in_field("", data))

    def _draft(self, line: int, data: str) -> Draft | Fault:
        """A saved game has `value|marks|editable|` for each cell, and later versions more."""
        clues = entered = list(data)
        if version := re.match(r"version: ?\d+\s", data):
            fields = re.findall(r"[^|\s]+", data[version.end() :])
            width, spare = divmod(len(fields), 81)
            if spare or width < 3:
                return Fault(line, "this saved game does not have the same fields for 81 cells")
            entered, editable = fields[::width], fields[width - 1 :: width]
            clues = [v if flag == "0" else "0" for v, flag in zip(entered, editable, strict=True)]
        rules = tuple(s for stated in self.rules.values() for s in stated)
        notes = (_HAS_STATE,) if clues != entered and not self.state else ()
        cells = Cells(entered if self.state else clues)
        return Draft(line, "an OpenSudoku game", cells, title=self.title, notes=notes, rules=rules)
