"""From a refutation to a core that is minimal, certified and explained."""

from contextlib import suppress
from typing import Any, BinaryIO

from attrs import evolve

from sudoku_models import BadInput, Position
from sudoku_verify.commands.extend.explain import explain
from sudoku_verify.commands.extend.result import Core
from sudoku_verify.evidence.certificates import certify, claim_about, move_lists
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.errors import Stopped
from sudoku_verify.runtime.files import FileName
from sudoku_verify.runtime.work import Work
from sudoku_verify.search.extension.engine import Engine
from sudoku_verify.search.extension.search import Search, Solution, rows_of
from sudoku_verify.search.layout import layout_of

Output = FileName | BinaryIO | None

# The proof has to fit into what shrinking leaves, and the check into what the proof leaves.
_SHARE_OF_THE_TIME_LEFT = 0.5


def certified_core(
    position: Position,
    deadline: Deadline = NEVER,
    shrink: float | None = None,
    certificate: Output = None,
) -> Core:
    """The core of a legal, unextendable position, shrunk with `shrink` seconds' worth of work."""
    search = Search(layout_of(position.board), deadline)
    if not position.is_legal or search.solution(search.layout.numbers(position)):
        raise BadInput("only a legal position with no completion has a core")
    return core_of(position, search, shrink, certificate)


def core_of(position: Position, search: Search, shrink: float | None, certificate: Output) -> Core:
    """With no `shrink`, the core must be minimal, even if that takes all the time there is."""
    layout, deadline = search.layout, search.deadline

    def in_time() -> Search:
        share = deadline.remaining * (1 if shrink is None else _SHARE_OF_THE_TIME_LEFT)
        return evolve(search, deadline=deadline.within(share))

    proof = search.refutation(layout.numbers(position))
    work = Work() if shrink is None else Work.worth(shrink)
    clues, witnesses = shrunk(proof.clues, evolve(in_time(), work=work))
    if clues != proof.clues:
        with suppress(Stopped):
            proof = in_time().refutation(clues)
    core, minimal = layout.position(proof.clues), witnesses.keys() >= set(proof.clues)
    claim = claim_about(position.board, "refutation", position=move_lists(position))
    evidence: list[Any] = proof.steps
    if core != position:
        claim["core"] = move_lists(core)
    if minimal:
        claim["minimal"] = True
        evidence = [*evidence, *(rows_of(witnesses[clue], layout) for clue in proof.clues)]
    granted = certify(claim, evidence, certificate, deadline)
    return Core(core, minimal, tuple(explain(core, proof.steps)), granted)


def shrunk(core: list[int], search: Search) -> tuple[list[int], dict[int, Solution]]:
    """Drop clues one by one, until the search is stopped.

    A clue that must stay gets a solution of the others as its witness.
    """
    search, witnesses = evolve(search, engine=Engine.CADICAL), dict[int, Solution]()
    with suppress(Stopped):
        for clue in core:
            others = [other for other in core if other != clue]
            if solution := search.solution(others):
                witnesses[clue] = solution
            else:
                core = others
    return core, witnesses
