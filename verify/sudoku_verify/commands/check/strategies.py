"""A claim about a strategy, without Lean: `sudoku_check` cannot follow it, so prove it again."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from attrs import evolve, frozen

from sudoku_check import Malformed, Outcome
from sudoku_models import BadInput
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.commands.prove.prove import prove
from sudoku_verify.evidence.certificates import Claim
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.prover.strategy_claims import StrategyClaim, invariant_of
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import Stopped


@frozen
class ProvedAgain:
    """The verdict on the claim, and what the new proof rests on."""

    outcome: Outcome
    evidence: Evidence | None = None
    assumes: tuple[str, ...] = ()


def prove_again(claim: Claim, evidence: Iterable[Any], deadline: Deadline) -> ProvedAgain:
    """The evidence serves only as a hint. Raises `Stopped` if no method settles the claim."""
    asked = StrategyClaim.read(claim)
    strategy, statement = asked.strategy, str(asked)
    if clash := asked.start.clash():
        return ProvedAgain(Outcome(claim, statement, f"the start is illegal: {clash}"))
    for line in evidence:
        if isinstance(strategy, RuleStrategy):
            with suppress(BadInput, LookupError, TypeError):
                strategy = evolve(strategy, invariant=invariant_of(strategy, line["invariant"]))
    try:
        result = prove(
            strategy,
            asked.start,
            turns=asked.game.turns,
            misere=asked.game.misere,
            within=asked.within,
            timeout=None if deadline.timeout is None else deadline.remaining,
        )
    except BadInput as error:
        raise Malformed(f"the claim makes no sense: {error}") from None
    if result.verdict is Verdict.REFUTED:
        return ProvedAgain(Outcome(claim, statement, f"the strategy loses a game: {result.reason}"))
    if not result.ok:
        raise Stopped(f"the claim was not proved again: {result.reason}")
    return ProvedAgain(Outcome(claim, statement), result.evidence, result.assumes)
