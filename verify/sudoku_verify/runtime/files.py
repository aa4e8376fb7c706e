"""Read small text files, and write any file whole or not at all."""

import gzip
import io
import os
import secrets
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, BinaryIO, cast

from sudoku_models import BadInput

if TYPE_CHECKING:
    from bs4 import UnicodeDammit

FileName = str | os.PathLike[str]

MAX_TEXT_BYTES = 1 << 24
GZIP_MAGIC = b"\x1f\x8b"


def decoded(data: bytes) -> "UnicodeDammit":
    """The text and its encoding. UTF-16 and UTF-32 are known by their byte order mark."""
    from bs4 import UnicodeDammit

    # The library logs a warning for no bytes at all.
    return UnicodeDammit(data or b"\n", user_encodings=["utf-8", "windows-1252", "latin-1"])


def read_text(name: FileName) -> str:
    """A file such as a ledger, however an editor saved it: UTF-8, UTF-16 or a legacy encoding.

    It may be gzipped, since that is how `replacing` writes any name that ends in `.gz`.
    """
    try:
        with Path(name).open("rb") as file:
            data = _unpacked(file.read(MAX_TEXT_BYTES + 1))
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput(f"cannot read {name}: {cause}") from error
    if len(data) > MAX_TEXT_BYTES:
        raise BadInput(f"{name} is larger than the limit of {MAX_TEXT_BYTES} bytes")
    text = str(decoded(data).unicode_markup)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _unpacked(data: bytes) -> bytes:
    """At most one byte past the limit, since a small gzip can hold more than memory does."""
    if not data.startswith(GZIP_MAGIC) or len(data) > MAX_TEXT_BYTES:
        return data
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as packed:
        return packed.read(MAX_TEXT_BYTES + 1)


def require_writable(name: FileName) -> None:
    """Refuse a hopeless output path before the work, so that no work is lost to it."""
    path = Path(name)
    if os.fspath(name) == "-":
        raise BadInput("cannot write -: give a file's name, or /dev/stdout")
    try:
        # From Python 3.14, the tests below hide faults such as a name that is too long.
        with suppress(FileNotFoundError):
            path.stat()
        if path.is_dir():
            raise BadInput(f"cannot write {path}: it is a folder")
        if not path.parent.is_dir():
            raise BadInput(f"cannot write {path}: there is no folder {path.parent}")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise BadInput(f"cannot write {path}: permission denied")
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from error


def require_distinct(outputs: Mapping[str, FileName | None], inputs: Iterable[FileName]) -> None:
    """Refuse outputs, given by their flags, that would replace an input or one another."""
    # An input may be a whole position, on which pathlib's tests raise for its length.
    taken = dict.fromkeys(map(os.path.realpath, filter(os.path.isfile, inputs)), "an input")
    for flag, name in outputs.items():
        if name is None:
            continue
        require_writable(name)
        if Path(name).exists() and not Path(name).is_file():
            continue  # a device or a pipe holds nothing to lose
        if (path := os.path.realpath(name)) in taken:
            raise BadInput(
                f"{flag} would overwrite {name}, which is {taken[path]}: name another file"
            )
        taken[path] = f"the file of {flag}"


@contextmanager
def replacing(name: FileName) -> Iterator[BinaryIO]:
    """A file that takes this name only if the block ends well. A `.gz` name is gzipped."""
    require_writable(name)
    try:
        with _draft_of(Path(name)) as file:
            if os.fspath(name).endswith(".gz"):
                # With no name or time in the header, equal content gives equal bytes.
                with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
                    yield cast(BinaryIO, packed)
            else:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(f"cannot write {name}: {error.strerror or error}") from error


@contextmanager
def collecting(name: FileName | None) -> Iterator[Callable[[bytes], None]]:
    """A function that takes parts. However the block ends, the whole ones make up the file.

    With no part there is no file.
    """
    if name is None:
        yield lambda part: None
        return
    require_writable(name)
    size = 0
    with TemporaryFile() as spool:

        def take(part: bytes) -> None:
            nonlocal size
            spool.write(part)
            size += len(part)

        try:
            yield take
        finally:
            if size:
                spool.truncate(size)
                spool.seek(0)
                with replacing(name) as file:
                    copyfileobj(spool, file)


def remove_drafts(folder: FileName, pattern: str) -> None:
    """Clear up after workers that were killed while they wrote files with such names."""
    for draft in Path(folder).glob(f".{pattern}.*.part"):
        draft.unlink(missing_ok=True)


def write_text(name: FileName, text: str) -> None:
    with replacing(name) as file:
        file.write(text.encode(errors="replace"))


def make_folder(name: FileName) -> Path:
    try:
        Path(name).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"cannot make the folder {name}: {error.strerror}") from error
    return Path(name)


@contextmanager
def _draft_of(path: Path) -> Iterator[BinaryIO]:
    if path.exists() and not path.is_file():
        # Renaming onto a pipe or a device such as /dev/null would destroy it.
        with path.open("wb") as file:
            yield file
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name[:50]}.{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
