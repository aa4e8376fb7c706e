"""Compile the kernel with Cython and a C compiler: `python -m sudoku_verify.search.build [CACHE]`.

An install runs this too. With a CACHE folder, a module that has not changed is not compiled again.
"""

import platform
import re
import shutil
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import source_hash
from pathlib import Path
from tempfile import TemporaryDirectory

from sudoku_verify.search import kernel

_DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
}
# Every x86-64 processor since about 2008 counts bits, but a compiler does not assume it.
_FLAGS = ["-O2", "-g0", *["-mpopcnt"] * (platform.machine() == "x86_64")]
_MACHINE = re.compile(r"^from sudoku_verify\.search\.kernel\.machine import (\([^)]*\)|.*)", re.M)


def build(cache: Path | None = None) -> Path:
    """The folder of the binaries. It appears whole or not at all, and older ones go."""
    target = kernel.binaries()
    if not target.is_dir():
        target.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=target.parent) as scratch:
            fresh = Path(scratch, "binaries")
            fresh.mkdir()
            for source in sorted(kernel.SOURCES.glob("*.py")):
                if _MACHINE.search(source.read_text("utf-8")):
                    binary = _binary(source, cache or Path(scratch))
                    shutil.copy(binary, fresh / f"{source.stem}{EXTENSION_SUFFIXES[0]}")
            fresh.rename(target)
    for older in set(target.parent.glob("[0-9a-f]*")) - {target}:
        shutil.rmtree(older, ignore_errors=True)
    return target


def for_cython(source: str) -> str:
    """The source with the C twins of what it takes from `machine`, and the same line numbers."""

    def twins(match: re.Match[str]) -> str:
        names = sorted(set(re.findall(r"\w+", match[1])) - {"cclass", "cfunc"})
        imports = f"import cython; from cython.cimports.machine import {', '.join(names)}"
        return imports + "\n" * match[0].count("\n")

    source = re.sub(r"@cclass\n", "@cython.cclass\n", _MACHINE.sub(twins, source))
    # A final class needs no table of methods, so that the C compiler can inline them.
    return source.replace("\n@cython.cclass", "@cython.final\n@cython.cclass").replace(
        "@cfunc\n", "@cython.cfunc\n"
    )


def _binary(source: Path, cache: Path) -> Path:
    inputs = source, kernel.SOURCES / "machine.pxd", Path(__file__)
    binary = cache / f"{source.stem}-{source_hash(b''.join(map(Path.read_bytes, inputs))).hex()}"
    if not binary.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache) as scratch:
            _compile(source, Path(scratch)).replace(binary)
    return binary


def _compile(source: Path, scratch: Path) -> Path:
    from Cython.Build import cythonize
    from setuptools import Distribution, Extension

    name, copy = f"{kernel.__name__}.{source.stem}", scratch / source.name
    copy.write_text(for_cython(source.read_text("utf-8")), "utf-8")
    shutil.copy(kernel.SOURCES / "machine.pxd", scratch)
    extension = Extension(name, [str(copy)], extra_compile_args=_FLAGS)
    modules = cythonize(
        extension, compiler_directives=_DIRECTIVES, include_path=[str(scratch)], quiet=True
    )
    command = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(scratch)
    command.ensure_finalized()
    command.run()
    return Path(command.get_ext_fullpath(name))


if __name__ == "__main__":
    build(*map(Path, sys.argv[1:2]))
