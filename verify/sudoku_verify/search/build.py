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
_TWINS = kernel.SOURCES / "machine.pxd"
_SHARED = "_shared"
"""Cython's own code for arrays. Compiled once, and not with each module, it halves the build."""
_MACHINE = re.compile(r"^from sudoku_verify\.search\.kernel\.machine import (\([^)]*\)|.*)", re.M)


def build(cache: Path | None = None) -> Path:
    """The folder of the binaries. It appears whole or not at all, and older ones go."""
    target = kernel.binaries()
    if not target.is_dir():
        target.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=target.parent) as scratch:
            fresh = Path(scratch, "binaries")
            fresh.mkdir()
            for name, binary in _binaries(cache or Path(scratch)).items():
                shutil.copy(binary, fresh / f"{name}{EXTENSION_SUFFIXES[0]}")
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


def _binaries(cache: Path) -> dict[str, Path]:
    """Each module's binary, named after all that went into it."""
    from Cython import __version__

    texts = {path.stem: path.read_text("utf-8") for path in sorted(kernel.SOURCES.glob("*.py"))}
    texts = {name: text for name, text in texts.items() if _MACHINE.search(text)} | {_SHARED: ""}
    common = _TWINS.read_bytes() + Path(__file__).read_bytes()
    common += (__version__ + kernel.PLATFORM).encode()
    binaries = {
        name: cache / f"{name}-{source_hash(common + text.encode()).hex()}"
        for name, text in texts.items()
    }
    if missing := {name: texts[name] for name, binary in binaries.items() if not binary.exists()}:
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache) as scratch:
            for name, made in _compile(missing, Path(scratch)).items():
                made.replace(binaries[name])
    return binaries


def _compile(texts: dict[str, str], scratch: Path) -> dict[str, Path]:
    from Cython.Build import cythonize
    from setuptools import Distribution, Extension

    shutil.copy(_TWINS, scratch)
    prefix, extensions = f"{kernel.__name__}.", []
    for name, text in texts.items():
        source = scratch / (f"{name}.c" if name == _SHARED else f"{name}.py")
        if name != _SHARED:
            source.write_text(for_cython(text), "utf-8")
        extensions.append(Extension(prefix + name, [str(source)], extra_compile_args=_FLAGS))
    modules = cythonize(
        extensions,
        compiler_directives=_DIRECTIVES,
        include_path=[str(scratch)],
        shared_utility_qualified_name=prefix + _SHARED,
        quiet=True,
    )
    command = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(scratch)
    command.parallel = True
    command.ensure_finalized()
    command.run()
    return {name: Path(command.get_ext_fullpath(prefix + name)) for name in texts}


if __name__ == "__main__":
    build(*map(Path, sys.argv[1:2]))
