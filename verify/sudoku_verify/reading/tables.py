"""Files of lines, grids and links, with titles, prose and headers among them."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from attrs import evolve

from sudoku_models import BadInput
from sudoku_verify.reading import iss, links, solo
from sudoku_verify.reading.columns import Header, header_of, row_under
from sudoku_verify.reading.drafts import Cells, Draft, Fault, Found, Line, Words, quoted
from sudoku_verify.reading.fields import CALL, SOLUTION, could_be_entry
from sudoku_verify.reading.grids import GRID, with_grids
from sudoku_verify.reading.headings import title_kind
from sudoku_verify.reading.margins import RULE_LABEL
from sudoku_verify.reading.one_line import Item, with_whole_lines
from sudoku_verify.reading.rows import Gap, Row, piece_of, plain_row
from sudoku_verify.reading.rule_names import CLASSIC
from sudoku_verify.reading.solutions import with_solutions
from sudoku_verify.reading.source import Patience, sampled
from sudoku_verify.reading.spacing import with_blanks_shown
from sudoku_verify.reading.statements import in_text
from sudoku_verify.reading.style import Style, split_comment, style_of
from sudoku_verify.reading.values import ReadOptions
from sudoku_verify.reading.wrapping import SHORTEST_ROW, unwrapped

_QQWING_PROSE = re.compile(
    r"The solution to|There (are|is) \w+ solutions?|Number of \w|Difficulty:|Time:", re.IGNORECASE
)

_PLAIN_GRID = re.compile(r"(?:[0-9.](?: [0-9.]){8} ?\n){9}|(?:[0-9.]{9}\n){9}")


def drafts(lines: Iterable[Line], options: ReadOptions) -> Iterator[Found]:
    if options.format in (None, "grid") and options.dimensions is None:
        lines = _with_plain_grids_folded(lines)
    lines = with_blanks_shown(unwrapped(iss.with_lines_joined(lines)))
    pieces = with_whole_lines(_pieces(lines, options), options)
    return with_solutions(_titled(with_grids(pieces, options)), options.format != "regions")


def _with_plain_grids_folded(lines: Iterable[Line]) -> Iterator[Line]:
    """A short cut: a plain 9x9 grid between empty lines takes the later steps as one line."""
    rest = iter(lines)
    for line in rest:
        yield line
        while not line.text:
            block: list[Line] = []
            for line in islice(rest, 10):
                block.append(line)
                if not 9 <= len(line.text) <= 18:
                    break
            if not block:
                return
            text = "\n".join([text for _, text in block])
            is_plain = len(block) == 10 and _PLAIN_GRID.fullmatch(text)
            yield from (Line(block[0].number, text), line) if is_plain else block


def _pieces(lines: Iterable[Line], options: ReadOptions) -> Iterator[Item]:
    sample, lines = sampled(lines)
    style = style_of(sample)
    header: Header | None = None
    piece: Item | None = None
    takes_plain_rows = options.format not in ("solo", "numbers")
    patience = Patience()
    for line in lines:
        before = piece
        piece = plain_row(line) if takes_plain_rows and not header else None
        try:
            piece = piece or _piece(line, style, header, options)
        except BadInput as error:
            piece = Fault(line.number, str(error))
        # A long name of a column can pass for a run of cells.
        is_text = isinstance(piece, Words) or (isinstance(piece, Row) and "_" in piece.cells)
        if is_text and (columns := header_of(split_comment(line.text)[0])):
            header, piece = columns, Gap(line)
        is_full_row = isinstance(piece, Row) and len(piece.cells) >= SHORTEST_ROW
        if is_full_row or isinstance(piece, Draft):
            patience.reward()
        elif not isinstance(piece, Gap):
            patience.spend(line, 10)
        if not (isinstance(piece, Gap) and isinstance(before, Gap)):
            yield piece


def _piece(line: Line, style: Style, header: Header | None, options: ReadOptions) -> Item:
    if not line.text:
        return Gap(line)
    if "\n" in line.text:
        symbols = line.text.replace(" ", "").replace("\n", "")
        rows = tuple(range(line.number, line.number + 9))
        return Draft(line.number, GRID, Cells(symbols, " " in line.text, rows))
    if linked := links.draft_of(line.number, line.text):
        return linked
    piece = (header and row_under(header, line)) or piece_of(line, style, options)
    if options.format == "solo" and isinstance(piece, Row):
        return solo.draft_of(line.number, line.text)
    return piece


def _titled(items: Iterable[Found | Gap]) -> Iterator[Found]:
    """Words title what follows. Amid positions of one line each, they are more likely a slip."""
    title: str | None = None
    heading: str | None = None
    number: Words | None = None
    amid_lines = after_gap = False
    for item in items:
        if isinstance(item, Gap):
            after_gap = True
            continue
        is_like_last = isinstance(item, Words) and title_kind(item.text) == heading
        if number:
            # Digits between two titles of one kind are what is left of an entry.
            yield _stray(number) if is_like_last else number
            number = None
        if isinstance(item, Draft):
            yield evolve(item, title=title) if title and not item.title else item
            title, amid_lines = None, item.form != GRID
        elif isinstance(item, Fault):
            yield item
            title = None
        elif _QQWING_PROSE.match(item.text) or CALL.fullmatch(item.text):
            yield item
        elif could_be_entry(item.text) and not _states_rule(item.text):
            yield _stray(item)
        elif SOLUTION.match(item.text):
            title = item.text.rstrip(" =[{(")
            yield item
        elif amid_lines and not (
            is_like_last or (after_gap and heading is not None) or _states_rule(item.text)
        ):
            yield _stray(item)
        elif title and heading and item.text.isdigit():
            title, number = item.text, item
        else:
            title, heading, amid_lines = item.text.rstrip(" =[{("), title_kind(item.text), False
            yield item
        after_gap = False
    if number:
        yield _stray(number) if len(number.text) > 2 else number


def _stray(words: Words) -> Fault:
    return Fault(words.line.number, f"{quoted(words.text)} is not a position like the others")


def _states_rule(text: str) -> bool:
    """Such a line is no damaged position, though it may be full of the names of cells."""
    is_heading = in_text(text) or CLASSIC.search(text.lower()) or RULE_LABEL.match(text)
    return bool(is_heading) and not re.search(r"[\d.]{12}", text)
