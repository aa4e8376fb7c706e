"""A ledger as a Markdown table. It shows what the rows expect; `claims` holds them to it."""

import re
from collections.abc import Sequence

from sudoku_models import BadInput
from sudoku_verify.commands.claims.rows import Row
from sudoku_verify.words import counted

_HEADINGS = ("Id", "Claim", "Expected", "Evidence", "Credit")


def markdown_table(rows: Sequence[Row]) -> str:
    lines = [_HEADINGS, ("---",) * len(_HEADINGS), *map(_cells, rows)]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def _cells(row: Row) -> tuple[str, ...]:
    if row.contradiction:
        raise BadInput(f"row {row.id}: {row.contradiction}")
    claim = _escaped(row.statement)
    if row.correction:
        claim += f" **Correction:** {_escaped(row.correction)}"
    verdict = f"{row.expect} (slow)" if row.slow else row.expect
    return (f"`{row.id}`", claim, verdict, _evidence(row), _escaped(row.credit or ""))


def _evidence(row: Row) -> str:
    """The strongest comes first, and none hides what it assumes."""
    command = row.evidence or ""
    if row.paper_steps:
        command += f"{', ' if command else ''}assuming {counted(row.paper_steps, 'step')} on paper"
    elif row.paper_steps is None and row.evidence and row.evidence.is_from_a_solver:
        command += ", perhaps assuming steps on paper"
    if row.theorem is None:
        return command
    formal = f"formal ({_escaped(row.theorem)})" if row.theorem != row.id else "formal"
    return f"{formal}; without Lean: {command}" if command else formal


def _escaped(text: str) -> str:
    return re.sub(r"[\\|<*_\[]", lambda match: "\\" + match[0], " ".join(text.split()))
