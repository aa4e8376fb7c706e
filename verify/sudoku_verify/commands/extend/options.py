"""What can be asked about a position, and how hard to try. This module imports no solver."""

from attrs import field, frozen

from sudoku_models import BadInput
from sudoku_verify.arguments import require_type
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.search.extension.engine import Engine

COUNT_LIMIT = 10_000
SHRINK_SECONDS = 1.0


def _engine(name: str) -> Engine:
    if name not in list(Engine):
        raise BadInput(f"unknown engine {name!r}; the engines are {', '.join(Engine)}")
    return Engine(name)


@frozen(kw_only=True)
class Request:
    """The keywords of `extend`, but for the files that it writes."""

    unique: bool = False
    minimal: bool = False
    count: bool = False
    repair: bool = False
    moves: bool = False
    count_limit: int = COUNT_LIMIT
    shrink: float = SHRINK_SECONDS
    engine: Engine = field(default=Engine.CADICAL, converter=_engine)
    timeout: float | None = None
    seed: int = 0
    verified: bool = False

    def __attrs_post_init__(self) -> None:
        if type(self.count_limit) is not int or self.count_limit < 1:
            raise BadInput(f"the count limit must be 1 or more, not {self.count_limit!r}")
        if not self.shrink >= 0:
            raise BadInput(f"the time to shrink must be a number of seconds, not {self.shrink}")
        require_type("the seed", self.seed, int)
        Deadline(self.timeout)  # refuses a bad one

    @property
    def asked(self) -> tuple[str, ...]:
        parts = ("unique", "minimal", "count", "repair", "moves")
        return tuple(part for part in parts if getattr(self, part))
