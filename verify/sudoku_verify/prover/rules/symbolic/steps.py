"""The base and the step of an induction over the rounds, for any list of formulas.

Legality and the start's clues come for free: only legal moves are played, and none is taken back.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial

import z3
from attrs import evolve, frozen

from sudoku_models import Board, Role
from sudoku_models.expressions import Expression
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.encoding.finite.rules import Term
from sudoku_verify.evidence.obligations import Attempt, Engine, Obligation, Prover
from sudoku_verify.prover.rules.findings import BrokenStep
from sudoku_verify.prover.rules.symbolic import rounds
from sudoku_verify.prover.rules.symbolic.forms import Form, first_answer
from sudoku_verify.prover.rules.symbolic.rounds import Round
from sudoku_verify.prover.rules.symbolic.samples import Sample

MAX_CELLS_DRAWN = 64 * 64

Invariant = Sequence[Expression]


@frozen(eq=False)
class Checked:
    """An attempt at one obligation, about this round. It is that `claim` holds."""

    attempt: Attempt
    round: Round | None
    claim: str
    within: Callable[[Expression, float], "Checked"] | None = None
    """The same attempt, in so many seconds, on the states that also meet a formula."""

    def broken(self, board: Board) -> BrokenStep | None:
        """The state that Z3 found, if it did."""
        if self.round is None or not self.attempt.has_failed or board.cell_count > MAX_CELLS_DRAWN:
            return None
        model, move, reply = self.attempt.value, self.round.move, self.round.reply
        position, memory = self.round.before.read(board, model)
        rules = enumerate(reply.applies if reply else (), 1)
        return BrokenStep(
            position=position,
            memory=memory,
            move=move.read(model) if move else None,
            reply=reply.read(model) if reply else None,
            rule=next((number for number, applies in rules if model(applies)), None),
            broken=self.claim,
        )


class Steps:
    """`lemmas` proves what the forms take as given.

    `example` is a real state, which shows Z3 that the hypotheses of a step can be met.
    """

    def __init__(
        self,
        strategy: RuleStrategy,
        opens: bool,
        forms: Sequence[Form],
        lemmas: Attempt,
        prover: Prover,
        example: Sample | None,
    ) -> None:
        self.strategy, self._forms, self._prover, self._example = strategy, forms, prover, example
        self.lemmas, self.assumes = lemmas, tuple(step for form in forms for step in form.assumes)
        self._order = " (it opens)" if opens and isinstance(strategy.role, Role) else ""
        self._opening = cache(lambda form: rounds.opening_round(form, strategy, opens))
        self._any_round = cache(self._new_round)
        self._holds = cache(lambda state, formula: state.holds(formula))

    def at_start(self, name: str, says: str, goal: Callable[[Round], Term]) -> Checked:
        def ask(form: Form) -> Obligation:
            now = self._opening(form)
            return form.obligation(name + self._order, says, [*now.facts, now.is_played], goal(now))

        attempt, form = first_answer(self._forms, ask, self._prover)
        return Checked(attempt, self._opening(form) if form else None, says)

    def in_any_round(
        self, invariant: Invariant, name: str, says: str, goal: Callable[[Round], Term]
    ) -> Checked:
        ask = partial(self._step, invariant, name, says, goal)
        attempt, form = first_answer(self._forms, ask, self._prover)
        if form is None:
            return Checked(attempt, None, says)
        now = self._any_round(form)[0]

        def within(formula: Expression, seconds: float) -> Checked:
            narrowed = self._step([*invariant, formula], name, says, goal, form)
            return Checked(self._prover.attempt([narrowed], seconds), now, says)

        return Checked(attempt, now, says, within if form.engine is Engine.BITS else None)

    def start_is_safe(self) -> Checked:
        return self.at_start("start", "no game is lost at the start", lambda now: now.is_safe)

    def is_safe(self, invariant: Invariant) -> Checked:
        says = rounds.in_words(self.strategy)
        return self.in_any_round(invariant, "legal", says, lambda now: now.is_safe)

    def begins(self, formula: Expression, name: str) -> Checked:
        says = f"{_part(name)} holds at the start"
        checked = self.at_start(f"base{name}", says, self._leaves(formula))
        return evolve(checked, claim=f"at the start, {formula}")

    def returns(self, invariant: Invariant, formula: Expression, name: str) -> Checked:
        says = f"{_part(name)} holds after the reply"
        checked = self.in_any_round(invariant, f"invariant{name}", says, self._leaves(formula))
        return evolve(checked, claim=f"after the reply, {formula}")

    def implies(self, invariant: Invariant, formula: Expression, name: str, says: str) -> Checked:
        return self.in_any_round(
            invariant, name, says, lambda now: self._holds(now.before, formula)
        )

    def is_plainly_enough(self, invariant: Invariant) -> bool:
        """Whether the first form, the quickest, proves the whole step."""

        def goal(now: Round) -> Term:
            return z3.And(now.is_safe, *(self._leaves(formula)(now) for formula in invariant))

        ask = partial(self._step, invariant, "step", "", goal)
        return first_answer(self._forms[:1], ask, self._prover)[0].holds

    def _step(
        self, invariant: Invariant, name: str, says: str, goal: Callable[[Round], Term], form: Form
    ) -> Obligation:
        now, known, example = self._any_round(form)
        assumed = [self._holds(now.before, formula) for formula in invariant]
        return form.obligation(name, says, [*known, *assumed], goal(now), example)

    def _leaves(self, formula: Expression) -> Callable[[Round], Term]:
        return lambda now: z3.Implies(
            z3.And(now.is_safe, now.goes_on), self._holds(now.after, formula)
        )

    def _new_round(self, form: Form) -> tuple[Round, list[Term], list[Term]]:
        state, facts = form.any_state()
        now, real = rounds.next_round(state, self.strategy), self._example
        known = [facts, rounds.is_not_lost(state, self.strategy), *now.facts, now.is_played]
        return now, known, [state.equals(real.position, real.last, real.memory)] if real else []


def _part(name: str) -> str:
    return f"formula {name.lstrip('-')} of the invariant" if name else "the invariant"
