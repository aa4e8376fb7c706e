"""Proof by cases. Obligations are read off a tree, so that no case can be left out."""

from collections.abc import Iterator, Sequence

import z3
from attrs import frozen

from sudoku_verify.encoding.row_fill.position import Term
from sudoku_verify.evidence.obligations import Obligation


@frozen(eq=False)
class Leaf:
    name: str
    statement: str
    goal: Term


@frozen(eq=False)
class Case:
    """Some values satisfy the condition. `names`, which are new to the branch, stand for them."""

    names: Sequence[Term]
    condition: Term
    then: "Leaf | Split"

    @property
    def arises(self) -> Term:
        return z3.Exists(list(self.names), self.condition) if self.names else self.condition


@frozen(eq=False)
class Split:
    """One of the cases arises. `lemmas` are proved elsewhere, and serve this step alone."""

    name: str
    statement: str
    cases: Sequence[Case]
    lemmas: Sequence[Term] = ()


def unfold(step: Leaf | Split, hypotheses: Sequence[Term]) -> Iterator[Obligation]:
    """If all of these hold, the hypotheses imply the goal of some leaf, for some values."""
    if isinstance(step, Leaf):
        yield Obligation(step.name, step.statement, hypotheses, step.goal)
        return
    covered = z3.Or([case.arises for case in step.cases])
    yield Obligation(step.name, step.statement, [*hypotheses, *step.lemmas], covered)
    for case in step.cases:
        _require_new(case.names, hypotheses)
        yield from unfold(case.then, [*hypotheses, case.condition])


def _require_new(names: Sequence[Term], hypotheses: Sequence[Term]) -> None:
    """A name that already means something would smuggle in a hypothesis."""
    known = z3.And(*hypotheses)
    for name in names:
        if not z3.substitute(known, (name, z3.FreshConst(name.sort()))).eq(known):
            raise ValueError(f"the name {name} is already in use")
