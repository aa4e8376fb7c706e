"""Many positions: streamed, spread over the cores, and answered in order."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from io import BytesIO
from itertools import chain, islice
from time import monotonic
from typing import Any

from attrs import evolve, frozen

from sudoku_models import BadInput, Position
from sudoku_verify.arguments import require_type
from sudoku_verify.commands.extend.extend import answer
from sudoku_verify.commands.extend.options import Request
from sudoku_verify.commands.extend.result import ExtendResult, Source
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.reading.values import BadLine, Reading
from sudoku_verify.runtime.deadline import Progress, silent
from sudoku_verify.runtime.files import FileName, make_folder, replacing, require_writable
from sudoku_verify.runtime.pool import map_in_order, worker_count

Entry = Position | Reading | BadLine
Answer = tuple[ExtendResult, bytes]
"""A result and its certificate."""


def extend_all(
    positions: Iterable[Entry],
    *,
    jobs: int | None = 1,
    certificate: FileName | None = None,
    export: FileName | None = None,
    progress: Progress = silent,
    **options: Any,
) -> Iterator[ExtendResult]:
    """`extend` each position, or each entry from a reader, with the same keywords.

    `timeout` is for each position. `jobs=None` uses every core. A bad entry gets the verdict
    `error`. The certificates go into one file, which appears once the last result has been taken.
    """
    if certificate is not None:
        require_writable(certificate)
    if export is not None:
        make_folder(export)
    task = _Task(Request(**options), certificate is not None, export)
    return _results(_answers(task, iter(positions), worker_count(jobs)), certificate, progress)


@frozen
class _Task:
    request: Request
    keep_certificate: bool
    export: FileName | None


def _results(
    answers: Generator[Answer, None, None], certificate: FileName | None, progress: Progress
) -> Iterator[ExtendResult]:
    started, file = monotonic(), None
    with ExitStack() as stack, closing(answers):
        for done, (result, proof) in enumerate(answers, 1):
            if proof and certificate is not None:
                file = file or stack.enter_context(replacing(certificate))
                file.write(proof)
            yield result
            progress(f"{done:,} done in {monotonic() - started:.0f} s")


def _answers(task: _Task, entries: Iterator[Entry], jobs: int) -> Generator[Answer, None, None]:
    """If the stream turns bad, what it gave before that is still answered."""
    faults: list[BadInput] = []
    entries = _until_fault(entries, faults)
    first = list(islice(entries, 2))
    numbered = enumerate(chain(first, entries), 1)
    work = partial(_answer, task, len(first) > 1)
    if jobs == 1 or len(first) < 2:
        yield from map(work, numbered)
    else:
        yield from map_in_order(work, numbered, jobs)
    if faults:
        raise faults[0]


def _until_fault(entries: Iterator[Entry], faults: list[BadInput]) -> Iterator[Entry]:
    try:
        yield from entries
    except BadInput as fault:
        faults.append(fault)


def _answer(task: _Task, among_others: bool, numbered: tuple[int, Entry]) -> Answer:
    number, entry = numbered
    require_type(f"entry {number}", entry, Position, Reading, BadLine)
    if isinstance(entry, BadLine):
        where = Source(entry.file, entry.line)
        return ExtendResult(verdict=Verdict.ERROR, reason=str(entry), source=where), b""
    if isinstance(entry, Reading):
        position, name = entry.position, entry.where
        source = Source(entry.file, entry.line, entry.title, entry.how, entry.notes, among_others)
    else:
        position, name, source = entry, f"position {number}", None
    proof = BytesIO()
    try:
        certificate = proof if task.keep_certificate else None
        result = answer(position, task.request, certificate, task.export, number)
    except BadInput as error:
        result = ExtendResult(verdict=Verdict.ERROR, reason=f"{name}: {error}")
    # A check that ran out of time leaves half a certificate behind.
    return evolve(result, source=source), proof.getvalue() if result.evidence else b""
