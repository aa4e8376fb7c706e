"""Damage any entry of a batch, in any format: as many results come out as entries went in."""

import json
from random import Random

import pytest

from tests.verify.reading.samples import NINE, framed, outcomes, puzzle, rows_of, text_of


def line(position, blank="."):
    return "".join(rows_of(position, blank, "", "123456789ABCDEFG"))


def solo(position):
    cells = (f"{x}_" if x else "a" for row in position.rows() for x in row)
    return f"{position.board.n}x{position.board.k}:{''.join(cells)}"


def table(position, row, between):
    return "\n".join(row.replace("@", cells) for cells in rows_of(position, " ", between))


# What stands above the batch, what stands before each entry, and the entry.
FORMATS = {
    "lines": ("", "", line),
    "fields": ("", "", lambda p: f"a1b2c3 {line(p, '0')} 7.2"),
    "columns": ("id,puzzle\n", "7,", line),
    "solo": ("", "", solo),
    "json": ("", "", lambda p: json.dumps({"puzzle": p.rows()})),
    "json rows": ("", "", lambda p: json.dumps(p.rows())),
    "grids": ("", "\n", lambda p: text_of(p, ".", "", "123456789ABCDEFG").strip()),
    "titled": ("", "Grid 01\n", lambda p: text_of(p, "0", " ").strip()),
    "unparted": ("", "", lambda p: text_of(p, ".", " ").strip()),
    "frames": ("", "\n", lambda p: framed(p).strip()),
    "spaces": ("", "\n", lambda p: framed(p, " ", edge="| ").strip()),
    "sheets": ("", "\n", lambda p: text_of(p, "", ",")[:-1]),
    "code": ("", "]\nboard = [\n", lambda p: ",\n".join(map(str, p.rows()))),
    "latex": ("", "\n", lambda p: table(p, "@ \\\\", " & ")),
}


def damaged(text, random):
    if random.random() < 0.1:
        return text.replace(".", "~").replace("0", "o")
    lines = text.split("\n")
    row = random.randrange(len(lines))
    old = lines[row]
    at = random.randrange(len(old))
    patch = random.choice(["", *"07.oZ~?!é ,|\"'[]{(&"])
    ways = [[old[:at] + patch + old[at + skip :]] for skip in (0, 1, 0, 1)]
    ways += [[old[: max(at, len(old) // 2, 14)]]]
    if len(lines) > 1:
        ways += [[], [old, old], ["smudged"]]
    lines[row : row + 1] = random.choice(ways)
    return "\n".join(lines)


@pytest.mark.parametrize("stray", "7Z~|")
def test_a_damaged_4x4_line_does_not_turn_its_batch_into_rows_of_a_16x16_grid(stray):
    small = puzzle(2, 2)
    text = "\n".join([line(small), stray + line(small)[1:], line(small)])
    assert outcomes(text) == [small, 2, small]


@pytest.mark.parametrize("title", ["", "Grid 01"])
@pytest.mark.parametrize("victim", range(3))
@pytest.mark.parametrize("kept", [5, 9, 19])
def test_a_grid_that_is_cut_to_its_first_cells_is_an_error_of_its_own(title, victim, kept):
    grid = text_of(NINE, "0" if title else ".")
    entries = [grid[:kept] + "\n" if i == victim else grid for i in range(3)]
    found = outcomes("".join(f"{title}\n{entry}" for entry in entries))
    assert [outcome == NINE for outcome in found] == [i != victim for i in range(3)]


@pytest.mark.parametrize("boxes", [(3, 3), (2, 3)], ids=str)
@pytest.mark.parametrize("name", FORMATS)
def test_no_entry_is_lost_and_none_is_split(name, boxes):
    above, before, write = FORMATS[name]
    position, random = puzzle(*boxes), Random(f"{name} {boxes}")
    for victim in [0, 1, 2] * 10:
        entries = [write(position)] * 3
        entries[victim] = damaged(entries[victim], random)
        found = outcomes(above + "".join(f"{before}{entry}\n" for entry in entries))
        assert len(found) == 3, entries[victim]
        if name != "unparted":  # There, nothing shows which grid lost a row.
            assert found[:victim] + found[victim + 1 :] == [position] * 2, entries[victim]
