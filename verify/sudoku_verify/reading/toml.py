"""TOML, within limits that keep its reader quick, and the lines on which its keys stand."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from attrs import frozen

from sudoku_models import BadInput

MAX_KEY_PARTS = 16
MAX_NUMBER_DIGITS = 100

Path = tuple[str | int, ...]
"""The way to a value: keys, and places from 0 in lists of tables."""

# Each closing quote is optional, so that a string which is never closed is passed only once.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)
_LIMITS = {
    f"a dotted key has more than {MAX_KEY_PARTS} parts, the limit": re.compile(
        rf"(?:\.[\w \t-]++){{{MAX_KEY_PARTS}}}"
    ),
    f"a number has over {MAX_NUMBER_DIGITS} digits, the limit": re.compile(
        rf"\b\d\w{{{MAX_NUMBER_DIGITS}}}"
    ),
}
_HEADER_OR_KEY = re.compile(r"[ \t]*+(\[{0,2})([\w \t.-]++)([]=])")


def load_toml(text: str, source: str) -> dict[str, Any]:
    """The keys of a file that messages call `source`."""
    bare = _without_strings(text)
    for problem, pattern in _LIMITS.items():
        if found := pattern.search(bare):
            line = bare.count("\n", 0, found.start()) + 1
            raise BadInput(f"{source}, line {line}: {problem}")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadInput(f"{source}: not valid TOML: lists are nested too deeply") from None
    except ValueError as error:
        raise BadInput(f"{source}: not valid TOML: {error}") from None


@frozen
class Places:
    """Where the keys of a valid file stand, since tomllib keeps no positions."""

    source: str
    lines: dict[Path, int]

    @classmethod
    def of(cls, text: str, source: str) -> "Places":
        lines: dict[Path, int] = {}
        for number, path in _settings(text):
            for length in range(1, len(path) + 1):
                lines.setdefault(path[:length], number)
        return cls(source, lines)

    def spot(self, *path: str | int) -> str:
        """The file, and the line that sets this value or else the nearest one that holds it."""
        while path and path not in self.lines:
            path = path[:-1]
        return f"{self.source}, line {self.lines[path]}" if path else self.source

    def require_known(self, keys: Iterable[str], known: Collection[str], *table: str | int) -> None:
        for key in keys:
            if key not in known:
                hint = " or ".join(get_close_matches(key[:99], known, n=1)) or ", ".join(known)
                raise BadInput(f"{self.spot(*table, key)}: unknown key {key!r:.40} (use {hint})")


def _without_strings(text: str) -> str:
    """The text with no comments, and each string cut down to a bare word. Lines stay in place."""

    def bare(found: re.Match[str]) -> str:
        word = found[0].strip("\"'")
        kept = "" if found[0][0] == "#" else word if word.isidentifier() else "_"
        return kept + "\n" * found[0].count("\n")

    return _STRING_OR_COMMENT.sub(bare, text)


def _settings(text: str) -> Iterator[tuple[int, Path]]:
    table: Path = ()
    tables: Counter[str] = Counter()
    open_lists = 0
    for number, line in enumerate(_without_strings(text).split("\n"), 1):
        if not open_lists and (found := _HEADER_OR_KEY.match(line)):
            first, *rest = (part.strip() for part in found[2].split("."))
            if found[1]:
                tables[first] += found[1] == "[[" and not rest
                table = (first, tables[first] - 1, *rest) if tables[first] else (first, *rest)
            yield number, table if found[1] else (*table, first, *rest)
        open_lists += line.count("[") - line.count("]")
