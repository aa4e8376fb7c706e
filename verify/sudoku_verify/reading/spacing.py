"""Write a dot for each blank that a frame or a table leaves as empty space."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from sudoku_verify.reading.boards import MAX_SIDE, USUAL_SIDES
from sudoku_verify.reading.drafts import Line
from sudoku_verify.reading.style import is_cell, split_comment
from sudoku_verify.reading.wrapping import MAX_WRAPPED_LENGTH, SHORTEST_ROW

_FRAME = re.compile(r"[|+\u2500-\u257f]|--|==")
_RULE = re.compile(r"[\s|+:*.']*+[-=][-=+|:*.'\s]*")
_OFF_CENTRE = 0.34
"""How far a label may stand from the middle of its cell, in cells."""


def with_blanks_shown(lines: Iterable[Line]) -> Iterator[Line]:
    for is_framed, run in groupby(lines, _is_framed):
        if not is_framed:
            yield from run
        while block := list(islice(run, 2 * MAX_SIDE + 3)):
            texts = [split_comment(line.text)[0].rstrip() for line in block]
            filled = {i: row for rows in _frames(texts) for i, row in _filled(rows).items()}
            for i, line in enumerate(block):
                yield Line(line.number, filled[i]) if i in filled else line


def _is_framed(line: Line) -> bool:
    return len(line.text) <= MAX_WRAPPED_LENGTH and _FRAME.search(line.text) is not None


def _frames(texts: list[str]) -> Iterator[dict[int, str]]:
    """The rows of each frame, by their index. Two rules in a row part two frames."""
    rows: dict[int, str] = {}
    for i, text in enumerate(texts):
        if "|" in text and not _RULE.fullmatch(text):
            rows[i] = text
        elif rows and i - 1 not in rows:
            yield rows
            rows = {}
    if rows:
        yield rows


def _filled(rows: dict[int, str]) -> dict[int, str]:
    """A row whose labels do not line up with the others is left out, to be refused later."""
    edged = 2 * sum(bool(re.match(r"\s*\||.*\|$", text)) for text in rows.values()) > len(rows)
    edged = edged and 2 * sum(text.endswith(("|", "|.")) for text in rows.values()) > len(rows)
    boxes = {i: _between_bars(text, edged) for i, text in rows.items()}
    count = Counter(map(len, boxes.values())).most_common(1)[0][0]
    shown = [cells for parts in boxes.values() if (cells := " ".join(parts).split())]
    is_whole = len(shown) >= max(count, SHORTEST_ROW) and {len(shown)} == set(map(len, shown))
    if count < 2 or is_whole:
        return {}
    inner = (part for parts in boxes.values() for part in (parts if edged else parts[:-1]))
    width = Counter(map(len, inner)).most_common(1)[0][0]
    dotted = sum(bool(re.search(r"[._*?x-]|\b0", " ".join(cells))) for cells in shown)
    has_blanks = 2 * dotted > len(shown)

    def drawn(per_box: int) -> dict[int, str]:
        if count * per_box < SHORTEST_ROW or (has_blanks and per_box > 1):
            return {}
        filled = {}
        for i, parts in boxes.items():
            if len(parts) != count:
                continue
            last = parts[-1] if edged else parts[-1].ljust(width)
            if all(placed := [_placed(part, per_box, width) for part in (*parts[:-1], last)]):
                name = rows[i].partition("|")[0] if edged else ""
                filled[i] = f"{name}| {' | '.join(placed)} |"
        return filled

    # The height tells how many cells a box holds. In a damaged frame, the width tells it better.
    by_height, by_width = max(1, int(len(rows) / count + 0.5)), max(1, (width - 1) // 2)
    return max(map(drawn, [by_height, by_width][: 1 + (count <= 5 and width <= 11)]), key=len)


def _between_bars(text: str, edged: bool) -> list[str]:
    parts = text.split("|")
    if edged and parts[-1].strip() and not (parts[-1] == "." and len(parts) - 2 in USUAL_SIDES):
        parts.append("")  # The last bar is missing. LaTeX's `sudoku` ends each row with a dot.
    parts = parts[1:-1] if edged else parts
    is_padded = any(part.strip() and part != part.strip() for part in parts)
    return [part for part in parts[:-1] if part or not is_padded] + parts[-1:]


def _placed(text: str, count: int, width: int) -> str:
    """The `count` cells between two bars, or nothing if that is not what stands there."""
    if count == 1:
        return (text.strip() or ".") if len(text.split()) < 2 and len(text.strip()) < 5 else ""
    if abs(len(text) - width) > 1 or count < len(text) < 2 * count - 1:
        return ""
    cells = ["."] * count
    for label in re.finditer(r"\S" if len(text) == count else r"\S+", text):
        place, within = divmod((label.start() + label.end()) / 2 * count / len(text), 1)
        if cells[int(place)] != "." or abs(within - 0.5) > _OFF_CENTRE or not is_cell(label[0]):
            return ""
        cells[int(place)] = label[0]
    return " ".join(cells)
