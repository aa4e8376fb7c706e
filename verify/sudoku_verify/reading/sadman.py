"""SadMan Software's `.sdk`: header lines, then sections of which several look like grids."""

import re
from collections.abc import Iterable, Iterator

from attrs import evolve

from sudoku_verify.reading import tables
from sudoku_verify.reading.drafts import Draft, Fault, Found, Line
from sudoku_verify.reading.fields import SOLUTION_KEY
from sudoku_verify.reading.source import whole
from sudoku_verify.reading.values import ReadOptions

KNOWN_SECTION = re.compile(r"\W*\[(puzzle|state|pencilmarks|colou?rs)\]", re.IGNORECASE)
NO_STATE = "--state was given, but there is no [State] section"
_HAS_STATE = "[State] is there too, with the player's digits; --state reads it."
_SECTION = re.compile(r"\W*\[([a-z ]+)\]\W*", re.IGNORECASE)


def prose_in(text: str) -> str:
    """Of the header lines, only the description and the comment can state a rule."""
    return "" if re.match("#[ABHLNSU]", text) else re.sub("^#[CD]", "# ", text)


def drafts(lines: Iterable[Line], options: ReadOptions) -> Iterator[Found]:
    sections: dict[str, list[Line]] = {"": []}
    name, title = "", None
    for line in whole(lines):
        if header := _SECTION.fullmatch(line.text):
            name = header[1].lower()
        elif line.text.upper().startswith("#D"):
            title = line.text[2:].strip()
        sections.setdefault(name, []).append(Line(line.number, "") if header else line)
    shown = "State" if options.state else "Puzzle"
    if options.state and "state" not in sections:
        raise Fault(1, NO_STATE)
    wanted = sections.get(shown.lower(), sections[""])
    notes = (_HAS_STATE,) if "state" in sections and not options.state else ()
    for name in filter(SOLUTION_KEY.fullmatch, sections):
        wanted = [*wanted, Line(sections[name][0].number, "Solution"), *sections[name]]
    for found in tables.drafts(wanted, evolve(options, format=None)):
        if isinstance(found, Draft):
            form = f"the [{shown}] of a SadMan file"
            found = evolve(found, form=form, title=title, notes=found.notes + notes)
        yield found
