"""One round of a game in any of the four roles: the opponent's move, and the strategy's reply.

Spoiler loses only games that stay extendable, and each of those lies inside one solution. So his
games are followed only while they stay inside a solution, which Z3 may choose.

Solver's games are followed past an unextendable position. She wins just if no cell is ever left
without a label, and her rules give a legal move until the board is full.
"""

from collections.abc import Sequence

import z3
from attrs import evolve, frozen

from sudoku_models import Role
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.encoding.finite.rules import Term
from sudoku_verify.encoding.rule_files.states import Played, State
from sudoku_verify.prover.rules.symbolic.forms import Form

INSIDE_A_SOLUTION = "a game that Spoiler loses lies inside one solution, and every game ends"
NO_DEAD_CELL = "a game in which every empty cell keeps a legal label ends in a solution"


@frozen(eq=False)
class Round:
    """If the round `is_played`, the strategy must make it `is_safe`. Then the game `goes_on`,
    or else it is won. The round that opens a game has no `move`, and may have no `reply`.
    """

    before: State
    move: Played | None
    reply: Played | None
    after: State
    facts: Sequence[Term]
    is_played: Term
    is_safe: Term
    goes_on: Term


def opening_round(form: Form, strategy: RuleStrategy, opens: bool) -> Round:
    start, facts = form.start()
    now = _round(start, None, start.reply(strategy, "opening") if opens else None, strategy)
    return evolve(now, facts=[facts, *now.facts])


def next_round(before: State, strategy: RuleStrategy, number: int | str = "") -> Round:
    move = before.any_move(f"move{number}")
    return _round(before, move, move.after.reply(strategy, f"reply{number}"), strategy)


def is_not_lost(state: State, strategy: RuleStrategy) -> Term:
    """What each safe round leaves true of the position."""
    if strategy.role is Role.SPOILER:
        return z3.Not(state.is_full())
    return z3.Not(state.has_dead_cell()) if strategy.role is Role.SOLVER else z3.BoolVal(True)


def in_words(strategy: RuleStrategy) -> str:
    """What it is for a round to be safe."""
    more = {Role.SPOILER: ", and the board is not full", Role.SOLVER: ", and no cell is left dead"}
    return "the rules give a legal move" + more.get(strategy.role, "")  # type: ignore[arg-type]


def assumed(strategy: RuleStrategy) -> tuple[str, ...]:
    """The step on paper from safe rounds to a win."""
    if isinstance(strategy.role, Role):
        return (INSIDE_A_SOLUTION if strategy.role is Role.SPOILER else NO_DEAD_CELL,)
    return ()


def _round(
    before: State, move: Played | None, reply: Played | None, strategy: RuleStrategy
) -> Round:
    between = move.after if move else before
    after = reply.after if reply else between
    is_played, goes_on = [move.is_legal] if move else [], z3.BoolVal(True)
    if strategy.role is Role.SPOILER:
        is_played.append(between.is_inside_solution())
        goes_on = after.is_inside_solution()
    elif strategy.role is Role.SOLVER:
        is_played.append(z3.Not(between.is_full()))
    return Round(
        before,
        move,
        reply,
        after,
        facts=[fact for played in (move, reply) if played for fact in played.facts],
        is_played=z3.And(is_played),
        is_safe=z3.And(reply.is_legal if reply else True, is_not_lost(after, strategy)),
        goes_on=goes_on,
    )
