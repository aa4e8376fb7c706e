"""Where batches run: in this process, in a pool of processes, or on a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import ExitStack, contextmanager
from typing import Any

from sudoku_models import BadInput
from sudoku_verify.runtime.errors import Disagreement, OutOfTime
from sudoku_verify.runtime.pool import process_pool, worker_count

SECONDS_TO_CONNECT = 5.0

Task = Callable[[], bytes]


class Workers(ExitStack):
    """Leaving the `with` block stops them at once, whatever they were doing."""

    def __init__(self, jobs: int | None, scheduler: str | None) -> None:
        super().__init__()
        self._jobs, self._scheduler = worker_count(jobs), scheduler
        self._executor = None if scheduler is None else self.enter_context(_cluster(scheduler))

    def are_worth_using(self, tasks: int) -> bool:
        """If not, the caller does the work itself: starting a process takes longer than a task."""
        return self._executor is not None or min(tasks, self._jobs) > 1

    def submit(self, task: Task) -> Future[bytes]:
        self._executor = self._executor or self.enter_context(process_pool(self._jobs))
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
        yield client.get_executor(pure=False)
