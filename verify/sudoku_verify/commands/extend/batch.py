"""Many positions: streamed, spread over the cores, and answered in order."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from functools import cached_property
from itertools import chain, islice
from math import inf
from time import monotonic
from typing import Any, TypeVar, cast

from attrs import evolve, frozen

from sudoku_models import BadInput, Position
from sudoku_verify.arguments import require_type
from sudoku_verify.commands.extend import express
from sudoku_verify.commands.extend.options import Request
from sudoku_verify.commands.extend.result import ExtendResult, Source
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.evidence.verifying import verifying_each
from sudoku_verify.reading.values import BadLine, Reading
from sudoku_verify.runtime.deadline import Progress, silent
from sudoku_verify.runtime.errors import Stopped, WorkerDied, shortage_in
from sudoku_verify.runtime.files import (
    FileName,
    collecting,
    make_folder,
    remove_drafts,
    require_writable,
)
from sudoku_verify.runtime.pool import map_in_order, process_pool, require_jobs, worker_count

_SECONDS_BETWEEN_REPORTS = 0.1
_QUICKER_THAN_STARTING_WORKERS = 100

T = TypeVar("T")

Entry = Position | Reading | BadLine
Numbered = tuple[int, Entry]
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
    `error`. The certificates go into one file, which appears once the stream ends or is closed.
    """
    if certificate is not None:
        require_writable(certificate)
    if export is not None:
        make_folder(export)
    task = _Task(Request(**options), certificate is not None, export)
    require_jobs(jobs)
    if task.request.verified:
        # One process of Lean's serves the whole batch, and keeps a second core busy.
        return _results(
            _verified(_answers(task, iter(positions), 1), progress), certificate, progress
        )
    return _results(_answers(task, iter(positions), jobs), certificate, progress)


@frozen
class _Task:
    request: Request
    keep_certificate: bool
    export: FileName | None
    among_others: bool = False

    @cached_property
    def _is_plain(self) -> bool:
        return self.request == Request() and not self.keep_certificate and self.export is None

    def by_express(self, numbered: Numbered) -> express.Solved | None:
        entry = numbered[1]
        return express.solve(entry) if self._is_plain and isinstance(entry, Reading) else None

    def work(self, numbered: Numbered) -> Answer | express.Solved:
        """What a worker does. The outcome then goes through `finish`."""
        return self.by_express(numbered) or self._answer(*numbered)

    def finish(self, numbered: Numbered, outcome: Answer | express.Solved) -> Answer:
        if not isinstance(outcome, express.Solved):
            return outcome
        entry = cast(Reading, numbered[1])
        return express.result_of(entry, outcome, self._source(entry)), b""

    def _answer(self, number: int, entry: Entry) -> Answer:
        require_type(f"entry {number}", entry, Position, Reading, BadLine)
        if isinstance(entry, BadLine):
            return self.unanswered(entry, Verdict.ERROR, str(entry))
        from sudoku_verify.commands.extend.question import Question  # express needs none of it

        try:
            question = Question(entry, self.request, self._source(entry), self.keep_certificate)
            result = question.answer(self.export, number)
        except BadInput as error:
            if shortage := shortage_in(error):
                return self.unanswered(entry, Verdict.UNKNOWN, shortage)
            name = entry.where if isinstance(entry, Reading) else f"position {number}"
            return self.unanswered(entry, Verdict.ERROR, f"{name}: {error}")
        return result, b"".join(question.certificates.values()) if result.evidence else b""

    def unanswered(self, entry: Entry, verdict: Verdict, reason: str) -> Answer:
        result = ExtendResult(verdict=verdict, reason=reason, source=self._source(entry))
        if verdict is Verdict.UNKNOWN and not isinstance(entry, BadLine):
            position = entry if isinstance(entry, Position) else entry.position
            result = evolve(result, board=entry.board, position=position)
        return result, b""

    def _source(self, entry: Entry) -> Source | None:
        if isinstance(entry, Reading):
            where = entry.file, entry.line, entry.title
            return Source(*where, entry.how, entry.notes, self.among_others)
        return Source(entry.file, entry.line) if isinstance(entry, BadLine) else None


def _results(
    answers: Generator[Answer, None, None], certificate: FileName | None, progress: Progress
) -> Iterator[ExtendResult]:
    started, told = monotonic(), -inf
    with collecting(certificate) as keep, closing(answers):
        for done, (result, proof) in enumerate(answers, 1):
            keep(proof)
            yield result
            if (now := monotonic()) - told > _SECONDS_BETWEEN_REPORTS:
                told = now
                progress(f"{done:,} done in {now - started:.0f} s")


def _answers(
    task: _Task, entries: Iterator[Entry], jobs: int | None
) -> Generator[Answer, None, None]:
    """If the stream turns bad, what it gave before that is still answered."""
    faults: list[BadInput] = []
    entries = _until_fault(entries, faults)
    is_batch, entries = _has_two(entries)
    task = evolve(task, among_others=is_batch)
    rest: Iterator[Numbered] = enumerate(entries, 1)
    for entry in islice(rest, _QUICKER_THAN_STARTING_WORKERS):
        if not (solved := task.by_express(entry)):
            rest = chain([entry], rest)
            break
        yield task.finish(entry, solved)
    is_batch, rest = _has_two(rest)
    if is_batch and (workers := worker_count(jobs)) > 1:
        try:
            yield from _in_workers(task, rest, workers)
        finally:
            if task.export is not None:
                remove_drafts(task.export, "position-*")
    else:
        yield from (task.finish(entry, task.work(entry)) for entry in rest)
    if faults:
        raise faults[0]


def _verified(answers: Iterator[Answer], progress: Progress) -> Generator[Answer, None, None]:
    with suppress(Stopped):  # then Lean is not at hand, and each answer will say so
        yield from verifying_each(True, answers, progress=progress)
    yield from answers


def _has_two(items: Iterator[T]) -> tuple[bool, Iterator[T]]:
    first = list(islice(items, 2))
    return len(first) == 2, chain(first, items)


def _until_fault(entries: Iterator[Entry], faults: list[BadInput]) -> Iterator[Entry]:
    try:
        yield from entries
    except BadInput as fault:
        faults.append(fault)


def _in_workers(task: _Task, entries: Iterator[Numbered], jobs: int) -> Iterator[Answer]:
    """If a worker dies, the unanswered entries are tried singly, to find which is to blame."""
    unanswered: deque[Numbered] = deque()

    def noted() -> Iterator[Numbered]:
        for entry in entries:
            unanswered.append(entry)
            yield entry

    while True:
        with suppress(WorkerDied), closing(map_in_order(task.work, noted(), jobs)) as outcomes:
            for outcome in outcomes:
                yield task.finish(unanswered.popleft(), outcome)
            return
        if not unanswered:
            raise WorkerDied("a worker process cannot start")
        while unanswered:
            try:
                with process_pool(1) as pool:
                    while unanswered:
                        outcome = pool.submit(task.work, unanswered[0]).result()
                        yield task.finish(unanswered.popleft(), outcome)
            except WorkerDied as death:
                yield task.unanswered(unanswered.popleft()[1], Verdict.UNKNOWN, str(death))
