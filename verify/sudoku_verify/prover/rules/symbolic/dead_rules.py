"""Rules that can never apply: their condition is false, or an earlier rule always comes first."""

import z3

from sudoku_verify.encoding.finite.rules import Term
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.prover.rules.findings import Question
from sudoku_verify.prover.rules.symbolic.forms import forms_for, lemmas_of
from sudoku_verify.prover.rules.symbolic.rounds import Round
from sudoku_verify.prover.rules.symbolic.samples import samples
from sudoku_verify.prover.rules.symbolic.steps import Steps
from sudoku_verify.runtime.threads import using_z3


@using_z3()
def dead_rules(question: Question, prover: Prover) -> frozenset[int]:
    """The numbers, from 1, of those that Z3 proves to decide the turn in no legal state.

    A rule that divides by zero gives no move, but it loses the game, and so is not dead.
    """
    strategy, seen = question.strategy, list(samples(question, prover))
    unseen = set(range(1, len(strategy.rules) + 1)) - {sample.rule for sample in seen}
    if not (unseen and (lemmas := lemmas_of(question, prover)).holds):
        return frozenset()
    forms = forms_for(question, prover.deadline)
    steps = Steps(strategy, question.opens, forms, lemmas, prover, seen[0] if seen else None)

    def is_dead(number: int) -> bool:
        def is_idle(now: Round) -> Term:
            return z3.Not(now.reply.decides[number - 1]) if now.reply else z3.BoolVal(True)

        claim = "dead", f"rule {number} does not apply", is_idle
        return steps.at_start(*claim).attempt.holds and steps.in_any_round([], *claim).attempt.holds

    return frozenset(filter(is_dead, sorted(unseen)))
