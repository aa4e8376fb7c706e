"""Certificate files: JSON Lines, streamed. Each line with a `format` starts a certificate."""

import errno
import gzip
import json
import math
import zlib
from collections.abc import Iterator
from itertools import groupby
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from sudoku_check.claims import Outcome, check_claim
from sudoku_check.errors import Malformed

FORMAT = 1
MAX_LINE_BYTES = 1 << 26
MAX_UNPACKED_BYTES = 1 << 35
MAX_BLANK_LINES = 1000
_SHORTAGES = (errno.EMFILE, errno.ENFILE, errno.ENOMEM)
"""These are the machine's faults, and say nothing of the file."""


def check_file(path: str | PathLike[str]) -> Iterator[Outcome]:
    """Judge each certificate in a file. Raises `Malformed` where the file cannot be read."""
    for claim, evidence in read_file(path):
        yield check_claim(claim, evidence)


def read_file(path: str | PathLike[str]) -> Iterator[tuple[Any, Iterator[Any]]]:
    """Each claim in a file, with its evidence, unchecked."""
    headers = 0

    def certificate_number(line: Any) -> int:
        nonlocal headers
        headers += _is_header(line)
        return headers

    for _, lines in groupby(_lines(Path(path)), certificate_number):
        yield _claim_of(next(lines)), lines  # noqa: B031 (the rest of the group is the evidence)
    if not headers:
        raise Malformed("the file is empty")


def _is_header(line: Any) -> bool:
    return isinstance(line, dict) and "format" in line


def _claim_of(header: Any) -> Any:
    if not _is_header(header) or header.keys() != {"format", "claim"}:
        raise Malformed("a certificate starts with a line that holds just `format` and `claim`")
    if type(header["format"]) is not int or header["format"] != FORMAT:
        raise Malformed(f"format {header['format']!r:.40} is unknown; this checker reads {FORMAT}")
    return header["claim"]


def _lines(path: Path) -> Iterator[Any]:
    decode = json.JSONDecoder(
        object_pairs_hook=_without_repeats, parse_float=_finite, parse_constant=_finite
    ).decode
    number = size = blanks = 0
    try:
        with gzip.open(path) if fspath(path).endswith(".gz") else path.open("rb") as file:
            while line := file.readline(MAX_LINE_BYTES + 1):
                number, size = number + 1, size + len(line)
                if len(line) > MAX_LINE_BYTES:
                    raise Malformed(f"line {number} is longer than {MAX_LINE_BYTES} bytes")
                if size > MAX_UNPACKED_BYTES:
                    raise Malformed(f"the file unpacks to more than {MAX_UNPACKED_BYTES} bytes")
                blanks = blanks + 1 if line.isspace() else 0
                if blanks > MAX_BLANK_LINES:
                    raise Malformed(f"line {number} follows {MAX_BLANK_LINES} other blank lines")
                if not blanks:
                    yield decode(line.decode("utf-8-sig" if number == 1 else "utf-8"))
    except (OSError, EOFError, zlib.error) as error:
        if getattr(error, "errno", None) in _SHORTAGES:
            raise
        raise Malformed(f"cannot read it: {getattr(error, 'strerror', None) or error}") from None
    except (ValueError, RecursionError) as error:
        raise Malformed(f"line {number} is not JSON: {getattr(error, 'msg', error)}") from None


def _finite(text: str) -> float:
    """Python alone would read NaN and Infinity, which are not JSON."""
    if not math.isfinite(number := float(text)):
        raise ValueError("a number is not finite")
    return number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """With a repeated key, a reader could see one claim while the checker sees another."""
    if len(fields := dict(pairs)) != len(pairs):
        raise ValueError("a key is repeated")
    return fields
