"""From a refutation to a core that is minimal, certified and explained."""

from contextlib import suppress
from typing import Any, BinaryIO

from attrs import evolve

from sudoku_models import BadInput, Position
from sudoku_verify.commands.extend.explain import explain
from sudoku_verify.commands.extend.result import Core
from sudoku_verify.commands.extend.search import Proof, Search
from sudoku_verify.evidence.certificates import certify, claim_about, move_lists
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.errors import Stopped
from sudoku_verify.runtime.files import FileName
from sudoku_verify.search.layout import layout_of

Output = FileName | BinaryIO | None

# Checking has to fit into what shrinking leaves of the time.
_SHARE_FOR_SHRINKING = 0.5


def certified_core(
    position: Position,
    deadline: Deadline = NEVER,
    shrink: float | None = None,
    certificate: Output = None,
) -> Core:
    """The core of a legal, unextendable position. Shrinking stops after `shrink` seconds."""
    search = Search(layout_of(position.board), deadline)
    answer = search.complete(search.layout.numbers(position)) if position.is_legal else None
    if not isinstance(answer, Proof):
        raise BadInput("only a legal position with no completion has a core")
    return core_from(position, answer, search, shrink, certificate)


def core_from(
    position: Position, proof: Proof, search: Search, shrink: float | None, certificate: Output
) -> Core:
    layout, deadline = search.layout, search.deadline
    budget = deadline
    if shrink is not None:
        budget = Deadline(min(shrink, deadline.remaining * _SHARE_FOR_SHRINKING))
    proof, witnesses = _shrunk(proof, evolve(search, deadline=budget))
    core, minimal = layout.position(proof.clues), len(witnesses) == len(proof.clues)
    claim = claim_about(position.board, "refutation", position=move_lists(position))
    evidence: list[Any] = proof.steps
    if core != position:
        claim["core"] = move_lists(core)
    if minimal:
        claim["minimal"] = True
        evidence = [*evidence, *(layout.rows(witnesses[clue]) for clue in proof.clues)]
    certify(claim, evidence, certificate, deadline)
    return Core(core, minimal, tuple(explain(core, proof.steps)))


def _shrunk(proof: Proof, search: Search) -> tuple[Proof, dict[int, list[int]]]:
    """Drop clues one by one. A clue that must stay gets a solution of the others as its witness."""
    witnesses: dict[int, list[int]] = {}
    with suppress(Stopped):
        for clue in proof.clues:
            if clue in proof.clues:
                answer = search.complete([other for other in proof.clues if other != clue])
                if isinstance(answer, Proof):
                    proof = answer
                else:
                    witnesses[clue] = answer
    return proof, witnesses
