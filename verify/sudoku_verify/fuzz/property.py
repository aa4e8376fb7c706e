"""A property: something that two parts must agree on, whenever its premise holds."""

from collections.abc import Callable
from typing import Any

import hypothesis
from attrs import frozen
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test

from sudoku_check import Malformed, check_claim
from sudoku_verify.runtime.errors import Disagreement

Record = Callable[[bool], None]
"""Told, after each case, whether it met the premise."""


@frozen
class Property:
    name: str
    premise: str
    run: Callable[[hypothesis.settings, int, Record], None]


def agree(first: object, second: object, about: str) -> None:
    """Like `assert first == second`, but `python -O` cannot switch it off."""
    if first != second:
        raise Disagreement(f"{about}: {first!r} against {second!r}")


def is_accepted(claim: Any, evidence: list[Any]) -> bool:
    """The checker's word on an altered certificate, which may have ceased to be one."""
    try:
        return check_claim(claim, evidence).valid
    except Malformed:
        return False


def for_all(
    *cases: st.SearchStrategy[Any],
    premise: str,
    examples: tuple[tuple[Any, ...], ...] = (),
    name: str = "",
) -> Callable[[Callable[..., bool]], Property]:
    """Decorate a test that raises on a disagreement, and returns whether the premise was met.

    `examples` are arguments that are always tried: keep each shrunk failure there.
    """

    def decorate(test: Callable[..., bool]) -> Property:
        def run(settings: hypothesis.settings, seed: int, record: Record) -> None:
            def one(case: tuple[Any, ...]) -> None:
                record(test(*case))

            for example in examples:
                one = hypothesis.example(example)(one)
            hypothesis.seed(seed)(settings(hypothesis.given(st.tuples(*cases))(one)))()

        return Property(name or test.__name__, premise, run)

    return decorate


class Game(RuleBasedStateMachine):
    """A stateful machine that sets `met_premise` once its run has shown something."""

    met_premise = False


def for_all_games(name: str, machine: type[Game], *, premise: str, steps: int = 50) -> Property:
    def run(settings: hypothesis.settings, seed: int, record: Record) -> None:
        def teardown(game: Game) -> None:
            machine.teardown(game)
            record(game.met_premise)

        counted = type(machine.__name__, (machine,), {"teardown": teardown})
        run_state_machine_as_test(
            hypothesis.seed(seed)(counted),
            settings=hypothesis.settings(settings, stateful_step_count=steps),
        )

    return Property(name, premise, run)
