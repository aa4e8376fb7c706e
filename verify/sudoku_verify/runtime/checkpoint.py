"""Finished batches, kept in one SQLite file, which a kill or a full disk leaves whole."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sudoku_models import BadInput
from sudoku_verify.runtime.files import FileName, require_writable

FORMAT = 1
_HEADER = b"SQLite format 3\0"
_APPLICATION_ID = int.from_bytes(b"SdkM")


class Checkpoint:
    """JSON values by key. Without a name the file is a temporary one, to keep memory low.

    A file belongs to one `search`, a JSON value, which the `words` describe.
    """

    def __init__(self, name: FileName | None, search: Any, words: str) -> None:
        self._name = "the temporary checkpoint" if name is None else f"the checkpoint {name}"
        if name is not None:
            require_writable(name)
            if not _is_new_or_a_database(Path(name)):
                raise BadInput(f"cannot open {self._name}: it is not a checkpoint")
        with self._errors("open"):
            # An absolute path, since SQLite gives names such as `:memory:` a meaning.
            self._file = sqlite3.connect("" if name is None else Path(name).absolute())
            try:
                self._claim(json.dumps(search), words)
            except BaseException:
                self.close()
                raise

    def __contains__(self, key: str) -> bool:
        with self._errors("read"):
            return self._first("SELECT 1 FROM batches WHERE key = ?", key) is not None

    def __getitem__(self, key: str) -> Any:
        with self._errors("read"):
            packed = self._first("SELECT value FROM batches WHERE key = ?", key)
            return json.loads(zlib.decompress(packed))

    def __setitem__(self, key: str, packed: bytes) -> None:
        with self._errors("write"), self._file:
            self._file.execute("REPLACE INTO batches VALUES (?, ?)", (key, packed))

    def close(self) -> None:
        self._file.close()

    def _claim(self, search: str, words: str) -> None:
        """Mark a new file as this search's, and refuse any other's without touching it."""
        if not self._first("PRAGMA page_count"):
            with self._file:
                self._file.execute("BEGIN")
                self._file.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                self._file.execute(f"PRAGMA user_version = {FORMAT}")
                self._file.execute("CREATE TABLE search (json TEXT, words TEXT)")
                self._file.execute("CREATE TABLE batches (key TEXT PRIMARY KEY, value BLOB)")
                self._file.execute("INSERT INTO search VALUES (?, ?)", (search, words))
        if self._first("PRAGMA application_id") != _APPLICATION_ID:
            raise BadInput(f"cannot open {self._name}: it is some other program's database")
        if (version := self._first("PRAGMA user_version")) != FORMAT:
            raise BadInput(f"{self._name} has format {version}, but this version reads {FORMAT}")
        if self._first("SELECT json FROM search") != search:
            theirs = self._first("SELECT words FROM search")
            other = "another layout" if theirs == words else theirs
            raise BadInput(f"{self._name} belongs to another search: it is for {other}")

    def _first(self, query: str, *values: str) -> Any:
        row = self._file.execute(query, values).fetchone()
        return None if row is None else row[0]

    @contextmanager
    def _errors(self, verb: str) -> Iterator[None]:
        try:
            yield
        except zlib.error as error:
            raise BadInput(f"cannot read {self._name}: it is damaged") from error
        except sqlite3.Error as error:
            raise BadInput(f"cannot {verb} {self._name}: {error}") from error


def _is_new_or_a_database(path: Path) -> bool:
    """SQLite itself would take a file of one byte for an empty one, and write over it."""
    if not (path.is_file() and os.access(path, os.R_OK)):
        return not path.exists()
    with path.open("rb") as file:
        return file.read(len(_HEADER)) in (b"", _HEADER)


def pack(value: Any) -> bytes:
    """A value as it is stored. Workers do this, so that the parent has little to do."""
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode(), 1)
