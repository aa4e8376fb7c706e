"""Run a command once, or once for each item of a sweep, as a stream of results."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import evolve, frozen

from sudoku_models import BadInput, Board
from sudoku_verify.cli import console
from sudoku_verify.cli.sweep import Arguments, Item
from sudoku_verify.evidence.result import Result, Verdict
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import Stopped, shortage_in
from sudoku_verify.runtime.files import collecting
from sudoku_verify.runtime.signals import backstop


@frozen
class ForThePage:
    """A result that only --html shows, such as that of a ledger's row that was left out."""

    result: Result


Command = Callable[..., Result | Iterable[Result | ForThePage]]
Results = Generator[Result | ForThePage, None, None]
"""Closing it ends its workers, and finishes its files."""

OWN_FILES = ("checkpoint", "output")
"""These belong to one question, so each item of a sweep gets a file of its own."""


def results_of(command: Command, items: Sequence[Item]) -> Results:
    return _once(command, items[0].arguments) if len(items) == 1 else _swept(command, items)


def with_own_files(item: Item) -> Item:
    """`found.toml` becomes `found-n2-k3.toml`, and the exports go into a folder `n2-k3`."""
    if not item.words:
        return item
    arguments = dict(item.arguments)
    for key in OWN_FILES:
        if path := arguments.get(key):
            stem, dot, ending = path.name.partition(".")
            arguments[key] = path.parent / f"{stem}-{item.file_name}{dot}{ending}"
    if folder := arguments.get("export"):
        arguments["export"] = folder / item.file_name
    return evolve(item, arguments=arguments)


def _once(command: Command, arguments: Arguments) -> Results:
    with backstop(Deadline(arguments.get("timeout"))):
        produced = command(**arguments)
    yield from [produced] if isinstance(produced, Result) else produced


def _swept(command: Command, items: Sequence[Item]) -> Results:
    """Each item has the whole `--timeout`, and one that fails stops no other."""
    _require_rereadable(items[0].arguments)
    certificate = items[0].arguments.get("certificate")
    with collecting(certificate) as keep, TemporaryDirectory() as folder:
        part = Path(folder, "certificate.jsonl")
        for number, item in enumerate(items, 1):
            console.progress(f"item {number} of {len(items)}: {item.name}")
            arguments = item.arguments | ({"certificate": part} if certificate else {})
            try:
                with closing(_once(command, arguments)) as results:
                    yield from (_named(result, item) for result in results)
            except (BadInput, Stopped, MemoryError) as failure:
                yield _unanswered(item, failure)
            finally:
                if part.exists():
                    keep(part.read_bytes())
                    part.unlink()


def _named(result: Result | ForThePage, item: Item) -> Result | ForThePage:
    """An answer names its board, and an error must say which item it belongs to."""
    if isinstance(result, Result) and result.verdict is Verdict.ERROR:
        return evolve(result, reason=f"{item.name}: {result.reason}", board=_board_of(item))
    return result


def _unanswered(item: Item, failure: Exception) -> Result:
    shortage = shortage_in(failure)
    verdict = Verdict.UNKNOWN if shortage or isinstance(failure, Stopped) else Verdict.ERROR
    reason = f"{item.name}: {shortage or failure}"
    return Result(verdict=verdict, reason=reason, board=_board_of(item))


def _board_of(item: Item) -> Board | None:
    with suppress(BadInput):
        if (flags := item.arguments.get("flags")) and flags.n:
            return Board(flags.n, flags.n if flags.k is None else flags.k)
    return None


def _require_rereadable(arguments: Arguments) -> None:
    """The second item would find a pipe empty."""
    for name in inputs_of(arguments):
        # An input may be a whole position, on which pathlib's tests raise for its length.
        is_a_pipe = os.path.exists(name) and not os.path.isfile(name)  # noqa: PTH110, PTH113
        if name == "-" or is_a_pipe:
            raise BadInput(f"a sweep reads {name} once for each item, so save that as a file")


def inputs_of(arguments: Arguments) -> Iterator[str]:
    """Whatever may name a file that the command reads."""
    yield from (
        str(arguments[key]) for key in ("source", "strategy", "ledger") if arguments.get(key)
    )
    yield from arguments.get("files", ())
    if flags := arguments.get("flags"):
        yield from flags.files()
    if spoiler := arguments.get("spoiler"):
        yield spoiler.rpartition(":")[0]  # FILE.py:FUNCTION
