"""Lean, which is optional: build a Lake project in the user's cache, and ask about it."""

import json
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from attrs import frozen

from sudoku_verify.runtime.children import run_child, tethered
from sudoku_verify.runtime.deadline import Deadline, Progress
from sudoku_verify.runtime.errors import Stopped

HOW_TO_GET_LEAN = (
    "Lean 4 is not installed: put `lake` on the PATH, with elan or with conda-forge's `lean4`"
)
_SETTINGS = ("lakefile.toml", "lean-toolchain")
_SECONDS_A_WAIT = 0.1


@frozen
class Message:
    line: int
    is_error: bool
    text: str


def has_lean() -> bool:
    return shutil.which("lake") is not None


@frozen
class Project:
    folder: Path
    deadline: Deadline
    progress: Progress

    def build(self, modules: Sequence[str]) -> None:
        """Lake rebuilds only what has changed."""
        code, output, log = self._lake("build", *modules)
        if code:
            errors = re.findall(r"^error: (.*)", output + log, re.MULTILINE) or [log.strip()]
            raise Stopped(f"Lean cannot build the sources: {errors[0]:.300}")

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
                self.progress(f"Lean is building the theorems: step {int(done)} of {int(total)}")

        child = run_child(tethered(["lake", *arguments]), watch, folder=self.folder)
        return child.returncode, child.stdout, child.stderr


@contextmanager
def cached_project(sources: Path, deadline: Deadline, progress: Progress) -> Iterator[Project]:
    """A fresh copy of the sources beside the last build. One run at a time may hold it."""
    from filelock import FileLock, Timeout
    from platformdirs import user_cache_path

    if not has_lean():
        raise Stopped(HOW_TO_GET_LEAN)
    folder = user_cache_path("sudoku-verify") / "lean"
    lock = FileLock(folder.with_suffix(".lock"))
    try:
        while not lock.is_locked:
            deadline.check()
            try:
                lock.acquire(_SECONDS_A_WAIT)
            except Timeout:
                progress(f"waiting for another run, which is building in {folder}")
        shutil.rmtree(folder / "Sudoku", ignore_errors=True)
        for source in (*sources.glob("Sudoku/**/*.lean"), *map(sources.joinpath, _SETTINGS)):
            copy = folder / source.relative_to(sources)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        yield Project(folder, deadline, progress)
    except OSError as error:
        raise Stopped(f"cannot build in the cache folder {folder}: {error}") from error
    finally:
        lock.release()
