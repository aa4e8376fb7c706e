"""Lean, which is optional: build a Lake project in the user's cache, and ask about it."""

import json
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from attrs import frozen

from sudoku_verify.runtime.children import run_child, tethered
from sudoku_verify.runtime.deadline import Deadline, Progress
from sudoku_verify.runtime.errors import Stopped
from sudoku_verify.runtime.files import replacing
from sudoku_verify.runtime.shipped import shipped

SOURCES = shipped("proofs/lean")
HOW_TO_GET_LEAN = (
    "Lean 4 is not installed: put `lake` on the PATH, with elan or with conda-forge's `lean4`"
)
_FILES = ("Sudoku/**/*.lean", "Check/**/*.lean", "Check.lean", "lakefile.toml", "lean-toolchain")
_SECONDS_A_WAIT = 0.1


@frozen
class Message:
    line: int
    is_error: bool
    text: str


def has_lean() -> bool:
    return shutil.which("lake") is not None


def require_lean() -> None:
    if not has_lean():
        raise Stopped(HOW_TO_GET_LEAN)


def files_of(sources: Path) -> list[Path]:
    """All that a build reads."""
    return sorted(file for pattern in _FILES for file in sources.glob(pattern))


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("sudoku-verify")


@frozen
class Project:
    folder: Path
    deadline: Deadline
    progress: Progress

    def version(self) -> str:
        """The version that really runs. conda's Lake takes no notice of `lean-toolchain`."""
        _, output, log = self._lake("env", "lean", "--version")
        ran = re.search(r"version ([^\s,]+)", output)
        if ran is None:
            raise Stopped(f"Lean does not start: {log.strip():.300}")
        wanted = (self.folder / "lean-toolchain").read_text("utf-8").strip().rpartition(":v")[2]
        if ran[1] != wanted:
            raise Stopped(f"the sources are for Lean {wanted}, but Lean {ran[1]} is on the PATH")
        return ran[1]

    def build(self, targets: Sequence[str]) -> None:
        """Lake rebuilds only what has changed."""
        code, output, log = self._lake("build", *targets)
        if code:
            errors = re.findall(r"^error: (.*)", output + log, re.MULTILINE) or [log.strip()]
            raise Stopped(f"Lean cannot build the sources: {errors[0]:.300}")

    def replay(self, modules: Sequence[str]) -> None:
        """Have the kernel check these built modules again, with all of ours that they import.

        A module can switch the kernel off while it is built. `leanchecker` would pass over one
        that is not built, so each is named to it. The record of earlier replays holds whole sets
        of modules, each with its imports, and is dropped as soon as one of them has changed.
        """
        built, record = self.folder / ".lake/build/lib/lean", self.folder / "replayed.txt"
        digests = {
            module: sha256((built / f"{module.replace('.', '/')}.olean").read_bytes()).hexdigest()
            for module in self._with_imports(modules)
        }
        lines = record.read_text("utf-8").splitlines() if record.exists() else []
        replayed = dict(line.partition(" ")[::2] for line in lines)
        if any(replayed.get(module, digest) != digest for module, digest in digests.items()):
            replayed = {}
        if due := sorted(digests.keys() - replayed.keys()):
            self.progress(f"Lean's kernel is checking {len(due)} modules again")
            code, _, log = self._lake("env", "leanchecker", *due)
            if code:
                raise Stopped(f"the replay by Lean's kernel failed: {' '.join(log.split()):.300}")
            with replacing(record) as file:
                file.writelines(f"{m} {d}\n".encode() for m, d in (replayed | digests).items())

    def _with_imports(self, modules: Sequence[str]) -> set[str]:
        code, output, log = self._lake("query", *(f"+{name}:transImports" for name in modules))
        if code:
            raise Stopped(f"Lake cannot list the imports: {log.strip():.300}")
        return {*modules, *output.split()}

    def messages(self, lines: Sequence[str]) -> list[Message]:
        """What Lean says of a file with these lines, which may import the project's modules."""
        (self.folder / "Audit.lean").write_text("\n".join(lines), encoding="utf-8")
        code, output, log = self._lake("env", "lean", "--json", "Audit.lean")
        said = [json.loads(line) for line in output.split("\n") if line.startswith("{")]
        found = [Message(m["pos"]["line"], m["severity"] == "error", m["data"]) for m in said]
        if code and not any(message.is_error for message in found):
            raise Stopped(f"Lean failed with code {code}: {log.strip():.300}")
        return found

    def _lake(self, *arguments: str) -> tuple[int, str, str]:
        def watch(output: bytes) -> None:
            self.deadline.check()
            for done, total in re.findall(rb"\[(\d+)/(\d+)\]", output)[-1:]:
                self.progress(f"Lean is building its sources: step {int(done)} of {int(total)}")

        child = run_child(tethered(["lake", *arguments]), watch, folder=self.folder)
        return child.returncode, child.stdout, child.stderr


@contextmanager
def cached_project(sources: Path, deadline: Deadline, progress: Progress) -> Iterator[Project]:
    """A fresh copy of the sources beside the last build. One run at a time may hold it."""
    from filelock import FileLock, Timeout

    require_lean()
    folder = cache_folder() / "lean"
    lock = FileLock(folder.with_suffix(".lock"))
    try:
        while not lock.is_locked:
            deadline.check()
            try:
                lock.acquire(_SECONDS_A_WAIT)
            except Timeout:
                progress(f"waiting for another run, which is building in {folder}")
        for stale in files_of(folder):
            stale.unlink()
        for source in files_of(sources):
            copy = folder / source.relative_to(sources)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        yield Project(folder, deadline, progress)
    except OSError as error:
        raise Stopped(f"cannot build in the cache folder {folder}: {error}") from error
    finally:
        lock.release()
