"""A ledger as a Markdown table. It shows what the rows expect; `claims` holds them to it."""

import re
from collections.abc import Sequence

from sudoku_verify.commands.claims.rows import Row

_HEADINGS = ("Id", "Claim", "Verdict", "Evidence", "Credit")


def markdown_table(rows: Sequence[Row]) -> str:
    lines = [_HEADINGS, ("---",) * len(_HEADINGS), *map(_cells, rows)]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def _cells(row: Row) -> tuple[str, ...]:
    claim = _escaped(row.statement)
    if row.correction:
        claim += f" **Correction:** {_escaped(row.correction)}"
    verdict = f"{row.expect} (slow)" if row.slow else row.expect
    return (f"`{row.id}`", claim, verdict, row.evidence or "", _escaped(row.credit or ""))


def _escaped(text: str) -> str:
    return re.sub(r"[\\|<*_\[]", lambda match: "\\" + match[0], " ".join(text.split()))
