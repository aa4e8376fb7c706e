"""A round as formulas, under any rules: a move of the opponent's, and the replies that are due.

Spoiler loses only games that stay extendable, and each of those lies inside one solution. So his
games are followed only while they stay inside a solution, which Z3 may choose.

Solver's games are followed past an unextendable position. She wins just if no cell is ever left
without a label, and her rules give a legal move until the board is full.
"""

from collections.abc import Sequence
from enum import Enum
from typing import Any, assert_never

import z3
from attrs import evolve, frozen

from sudoku_models.expressions import Expression
from sudoku_models.games import Ending
from sudoku_verify.encoding.finite.rules import Term
from sudoku_verify.encoding.rule_files.states import Played, State
from sudoku_verify.prover.seat import Seat

_HAS_A_MOVE = Expression.parse(
    "any(legal(i, j, y) for i in rows for j in cols for y in labels)", (), sees_board=True
)


class Aim(Enum):
    """How a strategy wins. The value is what a safe round needs, beside a legal move."""

    OUTLAST = ""
    RUN_OUT = ", and the opponent is left a move"
    SOLVE = ", and no cell is left dead"
    SPOIL = ", and the board is not full"


_ON_PAPER = {
    Aim.SOLVE: ("a game in which every empty cell keeps a legal label ends in a solution",),
    Aim.SPOIL: ("a game that Spoiler loses lies inside one solution, and every game ends",),
}


@frozen(eq=False)
class Round:
    """If the round `is_played`, it must meet each of its `duties`. Then the game `goes_on`, or
    else it is won. Round 0 has no `move`. Any round may have no `replies`.
    """

    before: State
    move: Played | None
    replies: Sequence[Played]
    after: State
    facts: Sequence[Term]
    is_played: Term
    duties: Sequence[Term]
    goes_on: Term

    @property
    def is_safe(self) -> Term:
        return z3.And(self.duties)


@frozen(eq=False)
class Rounds:
    """The rounds of one seat. `strategy` is whatever the form's states take to make a reply."""

    seat: Seat
    strategy: Any

    @property
    def aim(self) -> Aim:
        match ending := self.seat.game.ending:
            case Ending.USUAL:
                return Aim.OUTLAST
            case Ending.MISERE:
                return Aim.RUN_OUT
            case Ending.SOLVER_SPOILER:
                return Aim.SPOIL if self.seat.is_spoiler else Aim.SOLVE
        assert_never(ending)

    @property
    def in_words(self) -> str:
        """What it is for a round to be safe."""
        return f"every reply is legal{self.aim.value}"

    @property
    def assumes(self) -> tuple[str, ...]:
        """The step on paper from safe rounds to a win."""
        return _ON_PAPER.get(self.aim, ())

    def opening(self, start: State, facts: Term) -> Round:
        now = self._round(start, None, 0, "opening")
        return evolve(now, facts=[facts, *now.facts])

    def following(self, before: State, played: int, name: object = "") -> Round:
        """The round that begins when so many moves have been `played`."""
        return self._round(before, before.any_move(f"move{name}"), played + 1, f"reply{name}")

    def is_not_lost(self, state: State, played: int) -> list[Term]:
        """Of a state in which the game is not won."""
        if played == self.seat.limit:
            return [z3.BoolVal(False)]
        match self.aim:
            case Aim.OUTLAST:
                return []  # with no legal move, the strategy fails to reply
            case Aim.RUN_OUT:
                return [] if self.seat.is_to_move(played) else [state.holds(_HAS_A_MOVE)]
            case Aim.SOLVE:
                return [z3.Not(state.has_dead_cell())]
            case Aim.SPOIL:
                return [z3.Not(state.is_full())]
        assert_never(self.aim)

    def _is_not_won(self, state: State, played: int) -> list[Term]:
        match self.aim:
            case Aim.OUTLAST:
                return []  # with no legal move, the opponent begins no round
            case Aim.RUN_OUT:
                return [state.holds(_HAS_A_MOVE)] if self.seat.is_to_move(played) else []
            case Aim.SOLVE:
                return [z3.Not(state.is_full())]
            case Aim.SPOIL:
                return [state.is_inside_solution()]
        assert_never(self.aim)

    def _round(self, before: State, move: Played | None, played: int, name: str) -> Round:
        state = move.after if move else before
        is_played = [*([move.is_legal] if move else []), *self._is_not_won(state, played)]
        duties, goes_on, replies = self.is_not_lost(state, played), list[Term](), list[Played]()
        while self.seat.is_to_move(played):
            reply = state.reply(self.strategy, name + "_again" * len(replies))
            replies.append(reply)
            state, played = reply.after, played + 1
            duties.append(_given(goes_on, reply.is_legal))
            goes_on += self._is_not_won(state, played)
            duties += [_given(goes_on, duty) for duty in self.is_not_lost(state, played)]
        facts = [fact for each in (move, *replies) if each for fact in each.facts]
        return Round(
            before, move, replies, state, facts, z3.And(is_played), duties, z3.And(goes_on)
        )


def _given(conditions: Sequence[Term], duty: Term) -> Term:
    return z3.Implies(z3.And(conditions), duty) if conditions else duty
