"""From a file, standard input or the text itself, to clean numbered lines."""

import gzip
import io
import os
import re
import sys
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, TextIO, cast

from sudoku_models import BadInput
from sudoku_verify.reading.drafts import Draft, Fault, Found, Line, Words
from sudoku_verify.runtime.files import GZIP_MAGIC, decoded

Source = str | os.PathLike[str]

MAX_LINE_LENGTH = 1 << 24
MAX_DOCUMENT_LENGTH = 1 << 26
MAX_DOCUMENT_LINES = 1_100_000
MAX_IDLE_LINES = 100_000

_HEAD_BYTES = 1 << 14
_SAMPLE_LINES = 256
_SAMPLE_LENGTH = 1 << 14
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060")
    | dict.fromkeys("\u2010\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00b7\u2022\u2219\u22c5\u25a1", ".")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2018\u2019", "'")
)
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;]*m|\x1a")
_LINK = re.compile(r"\s*https?://|\S*(solo\.html#|\?sudoku/|\?load=N4I)|\.\S*~\w|N4Ig|\.Anti[A-Z]")
_FILE_NAME = re.compile(r"[^\n]*(\.[a-w][a-z]{1,4}|/[^/\n]*[a-wyz]{2}[^/\n]*)")
_TINY_POSITION = re.compile(r"[\d.]{9}|(?=.*\.)[012.]{4}")
_POSITION = re.compile(
    r"\s*[\[{(]|.*(\n|=\s*(array2d|[\[{(]|[\w.]+\())|\s*r\d+\s*c\d+|\d+(x\d+|j)?[a-z]*\d*[a-z]*[:#]|.*[\d\s.,;_*|x-]{12}|.*\S{60}",
    re.IGNORECASE,
)


def name_of(source: Source) -> str | None:
    """What messages call the source. None if it is the position itself."""
    if source == "-":
        return "standard input"
    if isinstance(source, str) and _is_position(source):
        return None
    return os.fspath(source)


def _is_position(text: str) -> bool:
    """Text that is no file, and looks like no position, is a mistyped name."""
    if os.path.lexists(text):
        return False
    if not text.strip() or _TINY_POSITION.fullmatch(text) or _LINK.match(text):
        return True
    # A long line of letters can end in what looks like a suffix.
    named = (
        _FILE_NAME.fullmatch(text.partition(" #")[0])
        and "\n" not in text
        and (len(text) < 256 or "/" in text)
    )
    return not named and bool(_POSITION.match(text))


def lines_of(source: Source) -> Iterator[Line]:
    name = name_of(source)
    try:
        with ExitStack() as stack:
            yield from _lines(_opened(source, stack) if name else io.StringIO(str(source), None))
    except FileNotFoundError:
        raise BadInput(f"{name}: no such file") from None
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput(f"{name}: cannot read it: {cause}") from None


class Patience:
    """Limits the lines that hold no position, of which a small gzip can hold millions."""

    def __init__(self) -> None:
        self.spent = 0

    def reward(self) -> None:
        """Each useful line earns some idle ones, so a batch may have any length."""
        self.spent = max(0, self.spent - 200)

    def spend(self, line: Line, cost: int = 1) -> None:
        self.spent += cost * (1 + len(line.text) // 100)
        if self.spent > MAX_IDLE_LINES:
            limit = f"{MAX_IDLE_LINES // cost:,}"
            raise Fault(
                line.number, f"the limit is {limit} lines with no position; reading stops here"
            )


def patiently(items: Iterable[Found]) -> Iterator[Found]:
    """The same items, up to the limit on errors and prose."""
    patience = Patience()
    for item in items:
        yield item
        if isinstance(item, Draft):
            patience.reward()
        else:
            patience.spend(item.line if isinstance(item, Words) else Line(item.line, ""), 10)


def whole(lines: Iterable[Line]) -> Iterator[Line]:
    """The same lines, for a reader that must hold them all."""
    length = 0
    for count, line in enumerate(lines, 1):
        length += len(line.text) + 1
        if length > MAX_DOCUMENT_LENGTH or count > MAX_DOCUMENT_LINES:
            limit = f"{MAX_DOCUMENT_LENGTH:,} characters in {MAX_DOCUMENT_LINES:,} lines"
            raise Fault(line.number, f"one position may take {limit}")
        yield line


@contextmanager
def naming(source: Source) -> Iterator[None]:
    """For a reader that gives one value: a fault becomes an error with its file and line."""
    try:
        yield
    except Fault as fault:
        raise BadInput(f"{name_of(source) or 'the input'}, line {fault.line}: {fault}") from None


def sampled(lines: Iterable[Line]) -> tuple[list[Line], Iterator[Line]]:
    """The first lines, from which to judge the format, and then all the lines."""
    sample: list[Line] = []
    rest, length = iter(lines), 0
    try:
        for line in rest:
            sample.append(line)
            length += len(line.text) + _SAMPLE_LENGTH // _SAMPLE_LINES
            if length > _SAMPLE_LENGTH:
                break
    except Fault as fault:
        rest = _raising(fault)
    return sample, chain(sample, rest)


def _raising(fault: Fault) -> Iterator[Line]:
    """Put a fault off until the lines before it have been read."""
    yield from ()
    raise fault


def _opened(source: Source, stack: ExitStack) -> TextIO:
    if source != "-":
        return _decoded(stack.enter_context(Path(source).open("rb")), stack)
    if sys.stdin is None:
        raise OSError("it is closed")
    return _decoded(sys.stdin.buffer, stack) if hasattr(sys.stdin, "buffer") else sys.stdin


def _decoded(data: BinaryIO, stack: ExitStack) -> TextIO:
    head = _head(data)
    if head.startswith(GZIP_MAGIC):
        packed = gzip.GzipFile(fileobj=io.BufferedReader(_Resumed(head, data)))
        data = cast(BinaryIO, stack.enter_context(packed))
        head = _head(data)
    if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Fault(1, "this is a workbook or an archive; save the sheet as CSV, or unpack it")
    start = decoded(head)
    if "\0" in str(start.unicode_markup)[:64]:
        raise Fault(1, "this is binary data, or UTF-16 with no byte order mark; save it as UTF-8")
    stream = io.BufferedReader(_Resumed(head, data))
    return io.TextIOWrapper(stream, start.original_encoding, "replace")


def _head(data: BinaryIO) -> bytes:
    """The first bytes, up to the end of a character."""
    head = b""
    while len(head) < _HEAD_BYTES or (len(head) < 2 * _HEAD_BYTES and head[-1] > 127):
        more = data.read(max(4, _HEAD_BYTES - len(head)))
        if not more:
            break
        head += more
    return head


class _Resumed(io.RawIOBase):
    """A stream with the bytes put back that were read from it. A pipe cannot seek."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), getattr(rest, "read1", rest.read)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def _lines(stream: TextIO) -> Iterator[Line]:
    patience = Patience()
    for number, text in enumerate(iter(partial(stream.readline, MAX_LINE_LENGTH + 1), ""), 1):
        text = text.removesuffix("\n")
        if len(text) > MAX_LINE_LENGTH:
            limit = f"{MAX_LINE_LENGTH:,} characters"
            raise Fault(number, f"the line is longer than the limit of {limit}; reading stops here")
        if not (text.isascii() and text.isprintable()):
            text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
            text = _TERMINAL_CODES.sub("", text)
        if text.startswith("```"):  # A code fence, copied along from a README.
            text = ""
        if text.lstrip(" \t,;()[]{}")[:1] in "#%/":
            patience.spend(Line(number, text))
        elif patience.spent:
            patience.reward()
        yield tuple.__new__(Line, (number, text))  # Twice as quick as Line(number, text).
