"""The hot loops. Each module here is plain Python, which `search/build.py` compiles if it can.

The binaries lie in a folder that is named after the sources they came from. So once a source
changes, they are not found, and the sources run in their place.
"""

import os
import platform
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import source_hash
from pathlib import Path

SOURCES = Path(__file__).parent
PLATFORM = EXTENSION_SUFFIXES[0] + platform.machine()
"""What a binary depends on, beside its source. On macOS the suffix does not name the processor."""


def binaries() -> Path:
    """Where the binaries of today's sources belong, for this Python on this platform."""
    files = sorted([*SOURCES.glob("*.py"), *SOURCES.glob("*.pxd")])
    key = source_hash(b"".join([PLATFORM.encode(), *map(Path.read_bytes, files)]))
    return SOURCES / "compiled" / key.hex()


IS_COMPILED = not os.environ.get("SUDOKU_VERIFY_UNCOMPILED") and (_folder := binaries()).is_dir()
if IS_COMPILED:
    __path__.insert(0, str(_folder))
