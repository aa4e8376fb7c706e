"""The statements in the Lean sources. Listing them needs no Lean, and proves nothing."""

import re
from collections.abc import Sequence
from pathlib import Path

from attrs import frozen

from sudoku_verify.selection import selected

_DEFINITION = re.compile(r"(?:/--((?:(?!-/).)*)-/\s*)?^def (\w+) : Prop :=", re.DOTALL | re.M)
_THEOREM = re.compile(r"^theorem (\w+) :\s+Statement\.\1\b", re.MULTILINE)


@frozen
class Statement:
    """`Sudoku.Statement.name`, which `Sudoku.Theorem.name` should prove."""

    name: str
    words: str
    modules: tuple[str, ...]
    """Where it is stated, and where it is proved."""

    @property
    def id(self) -> str:
        return self.name.replace("_", "-")


def read_statements(sources: Path, only: Sequence[str] = ()) -> list[Statement]:
    """Those that the ids or globs name, or else all."""
    texts = {
        ".".join(file.relative_to(sources).with_suffix("").parts): file.read_text("utf-8")
        for file in sorted(sources.glob("Sudoku/**/*.lean"))
    }
    proved_in = {name: [module] for module in texts for name in _THEOREM.findall(texts[module])}
    statements = [
        Statement(name, " ".join(words.split()), (module, *proved_in.get(name, ())))
        for module in texts
        if module.startswith("Sudoku.Statements.")
        for words, name in _DEFINITION.findall(texts[module])
    ]
    ids = selected([statement.id for statement in statements], only, "theorem")
    return [statement for statement in statements if statement.id in ids]
