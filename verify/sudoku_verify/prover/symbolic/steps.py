"""The base and the step of an induction over the rounds, for any list of formulas.

Some things come for free, since every game keeps them true: the position is legal, the start's
clues stand, and the number of entries fits the turn.
"""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cache, partial

import z3
from attrs import evolve, frozen

from sudoku_models import Board, Position
from sudoku_models.expressions import Expression
from sudoku_verify.encoding.finite.rules import Term
from sudoku_verify.encoding.rule_files.forms import Form, Kind
from sudoku_verify.evidence.obligations import Attempt, Obligation
from sudoku_verify.prover.question import Question
from sudoku_verify.prover.result import BrokenStep
from sudoku_verify.prover.symbolic.asking import Forms
from sudoku_verify.prover.symbolic.guesses import parse
from sudoku_verify.prover.symbolic.rounds import Round, Rounds
from sudoku_verify.prover.symbolic.samples import MAX_CELLS, Samples

_UNITS_TO_NARROW = 400_000

Invariant = Sequence[Expression]
Goal = Callable[[Round], Term]


@frozen(eq=False)
class Checked:
    """An attempt at one obligation, about this round. It is that `claim` holds."""

    attempt: Attempt
    round: Round | None
    claim: str
    narrowed: Callable[[Expression], "Checked"] | None = None
    """A brief attempt at the same, on the states that also meet a formula."""

    def broken(self, board: Board) -> BrokenStep | None:
        """The state that Z3 found, if it did."""
        if self.round is None or not self.attempt.has_failed or board.cell_count > MAX_CELLS:
            return None
        model, move = self.attempt.value, self.round.move
        reply = next(iter(self.round.replies), None)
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
    """One of the `samples` shows Z3 that the hypotheses of a step can be met."""

    def __init__(self, question: Question, forms: Forms, samples: Samples) -> None:
        self.strategy, self.forms = question.rules, forms
        # An invariant does not count moves. Its bound on them is proved afterwards.
        self.rounds = Rounds(evolve(question.seat, within=None), question.rules)
        self._clues = len(question.where.moves) if isinstance(question.where, Position) else 0
        self._sample = cache(samples.at_turn)
        self._opening = cache(self._new_opening)
        self._any_round = cache(self._new_round)
        self._holds = cache(lambda state, formula: state.holds(formula))

    def quickly(self) -> "Steps":
        """The same steps, in the first form alone."""
        steps = copy(self)
        steps.forms = self.forms.first
        return steps

    def at_start(self, name: str, says: str, goal: Goal) -> Checked:
        order = " (it opens)" if self.rounds.assumes and self.rounds.seat.is_to_move(0) else ""

        def ask(form: Form) -> Obligation:
            now = self._opening(form)
            return form.obligation(name + order, says, [*now.facts, now.is_played], goal(now))

        attempt, form = self.forms.first_answer(ask)
        return Checked(attempt, self._opening(form) if form else None, says)

    def in_any_round(
        self, invariant: Invariant, name: str, says: str, goal: Goal, limit: float | None = None
    ) -> Checked:
        """At each of the opponent's turns, up to the first at which it is not proved."""
        places, attempt = self.rounds.seat.opponents_turns, Attempt()
        for place in places:
            named = f"{name} (turn {place + 1})" if len(places) > 1 else name
            step = partial(self._step, place, named, says, goal)
            answer, form = self.forms.first_answer(partial(step, invariant), limit)
            attempt += answer
            if not answer.holds:
                break
        if form is None:
            return Checked(attempt, None, says)
        now, in_that_form = self._any_round(form, place)[0], self.forms.only([form])

        def narrowed(formula: Expression) -> Checked:
            ask = partial(step, [*invariant, formula])
            return Checked(in_that_form.first_answer(ask, _UNITS_TO_NARROW)[0], now, says)

        return Checked(attempt, now, says, narrowed if form.kind is Kind.BITS else None)

    def start_is_safe(self) -> Checked:
        return self.at_start("start", "no game is lost at the start", lambda now: now.is_safe)

    def is_safe(self, invariant: Invariant) -> Checked:
        return self.in_any_round(invariant, "legal", self.rounds.in_words, lambda now: now.is_safe)

    def begins(self, formula: Expression, name: str = "") -> Checked:
        says = f"{_part(name)} holds at the start"
        checked = self.at_start(f"base{name}", says, self._leaves(formula))
        return evolve(checked, claim=f"at the start, {formula}")

    def returns(self, invariant: Invariant, formula: Expression, name: str = "") -> Checked:
        says = f"{_part(name)} holds after the reply"
        checked = self.in_any_round(invariant, f"invariant{name}", says, self._leaves(formula))
        return evolve(checked, claim=f"after the reply, {formula}")

    def ends_before(self, invariant: Invariant, number: int, limit: float) -> Checked:
        """That the invariant leaves too few entries for this round to be played."""
        played = self.rounds.seat.played_before(number)
        few = parse(f"filled < {self._clues + played}", self.strategy)
        says = f"every game is won before round {number}"
        return self.in_any_round(
            invariant, "moves", says, lambda now: self._holds(now.before, few), limit
        )

    def is_enough(self, invariant: Invariant) -> bool:
        """Whether the whole step goes through."""

        def goal(now: Round) -> Term:
            return z3.And(now.is_safe, *(self._leaves(formula)(now) for formula in invariant))

        return self.in_any_round(invariant, "step", "", goal, _UNITS_TO_NARROW).attempt.holds

    def _step(
        self, place: int, name: str, says: str, goal: Goal, invariant: Invariant, form: Form
    ) -> Obligation:
        now, known, example = self._any_round(form, place)
        assumed = [self._holds(now.before, formula) for formula in invariant]
        return form.obligation(name, says, [*known, *assumed], goal(now), example)

    def _leaves(self, formula: Expression) -> Goal:
        return lambda now: z3.Implies(
            z3.And(now.is_safe, now.goes_on), self._holds(now.after, formula)
        )

    def _new_opening(self, form: Form) -> Round:
        self.forms.afford_a_round(form)
        return self.rounds.opening(*form.start())

    def _new_round(self, form: Form, place: int) -> tuple[Round, list[Term], list[Term]]:
        """The round, what is known of it, and an example of that."""
        self.forms.afford_a_round(form)
        state, facts = form.any_state()
        now, real = self.rounds.following(state, place), self._sample(place)
        known = [facts, *self.rounds.is_not_lost(state, place), *now.facts, now.is_played]
        # Counting entries takes many gates, so the usual games leave that to the invariant.
        if not (game := self.rounds.seat.game).alternates:
            fits = f"(filled - {self._clues}) % {len(game.turns)} == {place}"
            known.append(state.holds(parse(fits, self.strategy)))
        return now, known, [state.equals(real.position, real.last, real.memory)] if real else []


def _part(name: str) -> str:
    return f"formula {name.lstrip('-')} of the invariant" if name else "the invariant"
