"""Find the properties, and run them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from itertools import chain
from pkgutil import iter_modules

import hypothesis
from attrs import evolve
from hypothesis.configuration import set_hypothesis_home_dir
from platformdirs import user_cache_path

from sudoku_models import BadInput
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.evidence.run import settle_in_stages
from sudoku_verify.evidence.witnesses import sampled
from sudoku_verify.fuzz import properties
from sudoku_verify.fuzz.property import Property
from sudoku_verify.fuzz.result import FuzzResult, PropertyOutcome
from sudoku_verify.runtime.deadline import NEVER, Deadline, Progress, silent
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.runtime.threads import using_z3


class _Stop(BaseException):
    """Hypothesis would take an ordinary exception for a failure, and shrink it."""


@contextmanager
def _leaving_no_folder() -> Iterator[None]:
    """Even with no database, Hypothesis keeps caches in the working folder."""
    set_hypothesis_home_dir(user_cache_path("sudoku-verify") / "hypothesis")
    try:
        yield
    finally:
        set_hypothesis_home_dir(None)


@using_z3()
@_leaving_no_folder()
def fuzz(
    examples: int = 25,
    *,
    seed: int = 0,
    only: Sequence[str] = (),
    timeout: float | None = None,
    progress: Progress = silent,
) -> FuzzResult:
    """Run every property, or those whose name holds one of `only`, on `examples` cases each."""
    deadline = Deadline(timeout)
    if examples < 1:
        raise BadInput(f"examples must be 1 or more, not {examples}")
    known = all_properties()
    parts = [only] if isinstance(only, str) else only
    for part in parts:
        if not any(part in each.name for each in known):
            raise BadInput(f"no property has {part!r} in its name")
    chosen = [each for each in known if any(part in each.name for part in parts or [""])]
    question = FuzzResult(verdict=Verdict.UNKNOWN, seed=seed, properties=())
    return settle_in_stages(
        deadline, question, _stages(question, chosen, examples, deadline, progress)
    )


def _stages(
    known: FuzzResult,
    chosen: Sequence[Property],
    examples: int,
    deadline: Deadline,
    progress: Progress,
) -> Iterator[FuzzResult]:
    for number, each in enumerate(chosen, 1):
        progress(f"property {number} of {len(chosen)}: {each.name}")
        outcome = run_property(each, examples, known.seed, deadline)
        known = evolve(known, properties=(*known.properties, outcome))
        if outcome.failure:
            known = evolve(known, verdict=Verdict.DISAGREE, evidence=sampled())
        yield known
    if known.verdict is Verdict.UNKNOWN:
        yield evolve(known, verdict=Verdict.AGREE, evidence=sampled())


def all_properties() -> list[Property]:
    """Those that the modules of `properties` hold, alone or in tuples."""
    names = (f"{properties.__name__}.{found.name}" for found in iter_modules(properties.__path__))
    values = (value for name in names for value in vars(import_module(name)).values())
    members = chain.from_iterable(each if isinstance(each, tuple) else [each] for each in values)
    return list(dict.fromkeys(each for each in members if isinstance(each, Property)))


def run_property(
    tested: Property,
    examples: int = 25,
    seed: int = 0,
    deadline: Deadline = NEVER,
    *,
    shrink: bool = True,
) -> PropertyOutcome:
    premises: list[bool] = []

    def record(met: bool) -> None:
        premises.append(met)
        if deadline.remaining == 0:
            raise _Stop

    phase = hypothesis.Phase
    settings = hypothesis.settings(
        max_examples=examples,
        deadline=None,
        database=None,
        derandomize=False,
        print_blob=False,
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        phases=[phase.explicit, phase.generate, *([phase.shrink] if shrink else [])],
    )
    failure = None
    try:
        tested.run(settings, seed, record)
    except _Stop:
        raise OutOfTime from None
    except Exception as error:
        # The command line's alarm can ring inside a case, which Hypothesis sees as its failure.
        deadline.check()
        failure = "\n".join([f"{type(error).__name__}: {error}", *getattr(error, "__notes__", ())])
    return PropertyOutcome(tested.name, tested.premise, len(premises), sum(premises), failure)
