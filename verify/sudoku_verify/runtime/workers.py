"""Where batches run: in this process, in a pool of processes, or on a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import sudoku_models
from sudoku_models import BadInput
from sudoku_verify.runtime.errors import Disagreement, OutOfTime
from sudoku_verify.runtime.pool import process_pool, require_jobs, worker_count

SECONDS_TO_CONNECT = 5.0
_OTHER_VERSION = "has another version of sudoku-verify, or none: install this one there"

Task = Callable[[], bytes]


class Workers(ExitStack):
    """Leaving the `with` block stops them at once, whatever they were doing."""

    def __init__(self, jobs: int | None, scheduler: str | None) -> None:
        super().__init__()
        require_jobs(jobs)
        self._jobs, self._scheduler = jobs, scheduler
        self._executor = None if scheduler is None else self.enter_context(_cluster(scheduler))

    def are_worth_using(self, tasks: int) -> bool:
        """If not, the caller does the work itself: starting a process takes longer than a task."""
        return self._executor is not None or (tasks > 1 and worker_count(self._jobs) > 1)

    def submit(self, task: Task) -> Future[bytes]:
        if self._executor is None:
            self._executor = self.enter_context(process_pool(worker_count(self._jobs)))
        if self._scheduler is not None:
            task = partial(_on_same_version, _version(), task)  # a worker may join at any time
        with self._cluster_errors():
            return self._executor.submit(task)

    def result(self, future: Future[bytes]) -> bytes:
        with self._cluster_errors():
            return future.result()

    @contextmanager
    def _cluster_errors(self) -> Iterator[None]:
        try:
            yield
        except (OutOfTime, Disagreement):
            raise
        except Exception as error:
            if self._scheduler is None:
                raise
            cause = str(error) or "its scheduler is gone, or has cancelled the work"
            raise BadInput(f"the cluster at {self._scheduler} failed: {cause}") from error


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise BadInput(
            "a scheduler needs Dask: install this package with its `cluster` extra"
        ) from None
    if not address.strip():
        # Given no address, Dask would start a cluster of its own.
        raise BadInput("the scheduler's address is empty")
    try:
        client: Any = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except Exception as error:
        raise BadInput(f"cannot reach the scheduler at {address}: {error}") from error
    with client:
        # An older version lacks the function, and then answers with an error.
        for worker, version in client.run(_version, on_error="return").items():
            if version != _version():
                raise BadInput(f"the worker at {worker} {_OTHER_VERSION}")
        yield client.get_executor(pure=False)


def _on_same_version(version: str, task: Task) -> bytes:
    if version != _version():
        raise BadInput(f"a worker {_OTHER_VERSION}")
    return task()


@cache
def _version() -> str:
    """A digest of the sources, since two checkouts can differ under one version number."""
    packages = Path(sudoku_models.__file__).parent, Path(__file__).parents[1]
    texts = sorted(path.read_text("utf-8") for each in packages for path in each.rglob("*.py"))
    return sha256("".join(texts).encode()).hexdigest()
