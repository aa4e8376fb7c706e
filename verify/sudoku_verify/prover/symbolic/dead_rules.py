"""Rules that can never apply: their condition is false, or an earlier rule always comes first."""

import z3

from sudoku_verify.encoding.finite.rules import Term
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.prover.knowledge import Knowledge
from sudoku_verify.prover.schedule import afresh
from sudoku_verify.prover.symbolic import asking
from sudoku_verify.prover.symbolic.rounds import Round
from sudoku_verify.prover.symbolic.samples import Samples
from sudoku_verify.prover.symbolic.steps import Steps


@afresh
def dead_rules(known: Knowledge, prover: Prover) -> None:
    """Those that Z3 proves to decide a turn in no legal state.

    A rule that divides by zero gives no move, but it loses the game, and so is not dead.
    """
    question = known.question
    samples = Samples(question, prover)
    unseen = known.unused_rules - {rule for state in samples.states for rule in state.rules}
    steps = Steps(question, asking.on_board(question, prover), samples)

    def is_dead(number: int) -> bool:
        def is_idle(now: Round) -> Term:
            return z3.And([z3.Not(reply.decides[number - 1]) for reply in now.replies])

        claim = "dead", f"rule {number} does not apply", is_idle
        return steps.at_start(*claim).attempt.holds and steps.in_any_round([], *claim).attempt.holds

    # A later rule is more often dead, and the work may run out.
    for number in sorted(unseen, reverse=True):
        if steps.forms.lemmas().holds and is_dead(number):
            known.dead_rules |= {number}
