"""Write the certificate of a proved strategy, and have the verified checker follow it."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import frozen

from sudoku_check.certificate import FORMAT
from sudoku_models import Game, Position
from sudoku_models.formula_strategy import FormulaStrategy
from sudoku_models.games import Ending
from sudoku_models.referee import side_of
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.evidence.certificates import judge
from sudoku_verify.evidence.result import Evidence
from sudoku_verify.evidence.verifying import encode, verifying
from sudoku_verify.prover.strategy_claims import StrategyClaim, StrategyFile, invariant_of, texts_of
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.runtime.files import FileName, replacing

Method = dict[str, Any]
"""The one line of evidence."""

_EVERY_GAME: Method = {"method": "every game"}


@frozen
class StrategyProof:
    """How a strategy was proved to win one game, and the bound on Spoiler's `moves` that it gave.

    That was by induction on the `invariant`, or by unrolling so many `rounds` that every game is
    over, or else by playing.
    """

    game: Game
    invariant: tuple[str, ...] | None = None
    rounds: int | None = None
    moves: int | None = None


def certify_strategy(
    strategy: StrategyFile,
    start: Position,
    proofs: Sequence[StrategyProof],
    *,
    certificate: FileName | None = None,
    verified: bool = False,
    deadline: Deadline = NEVER,
) -> Evidence | None:
    """One certificate for each proof, all in one file. Only a `verified` one has been checked."""
    lines: list[Any] = []
    evidence = None
    with verifying(verified, deadline):
        for proof in proofs:
            claim = StrategyClaim(strategy, start, proof.game, proof.moves)
            method, *others = _methods(claim, proof)
            if verified:
                method, evidence = _first_accepted(claim, [method, *others], deadline)
            lines += [{"format": FORMAT, "claim": claim.as_json()}, method]
    if certificate is not None:
        with replacing(certificate) as file:
            file.writelines(f"{encode(line)}\n".encode() for line in lines)
    return evidence


def _methods(claim: StrategyClaim, proof: StrategyProof) -> Iterator[Method]:
    """The method of the proof comes first. The last two prove any true claim, given the time."""
    strategy, game = claim.strategy, claim.game
    if isinstance(strategy, FormulaStrategy) and game.alternates and game.ending is Ending.USUAL:
        yield {"method": "two rounds"}
    if isinstance(strategy, RuleStrategy) and proof.invariant is not None:
        yield {
            "method": "induction",
            "invariant": texts_of(invariant_of(strategy, proof.invariant)),
        }
    if proof.rounds is not None:
        yield {"method": "unrolling", "rounds": proof.rounds}
    yield _EVERY_GAME
    if proof.rounds is None:
        yield {"method": "unrolling", "rounds": _most_rounds(claim)}


def _most_rounds(claim: StrategyClaim) -> int:
    """The most moves that the other side can make."""
    start, game = claim.start, claim.game
    side = side_of(claim.strategy, start)
    turns = start.board.cell_count - len(start.moves)
    if claim.within is not None:
        turns = min(turns, game.played_before(side, claim.within))
    return game.moves_of(side.other, turns)


def _first_accepted(
    claim: StrategyClaim, methods: Sequence[Method], deadline: Deadline
) -> tuple[Method, Evidence]:
    reasons = []
    for method in methods:
        outcome, evidence = judge(claim.as_json(), [method], deadline)
        if evidence is not None:
            return method, evidence
        reasons.append(f"{method['method']}: {outcome.reason}")
    raise Disagreement(f"the verified checker rejects a proved strategy ({'; '.join(reasons)})")
