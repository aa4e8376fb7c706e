"""A strategy given by rules that see the board: what a rule file holds. This is data alone."""

from attrs import frozen

from sudoku_models.expressions import Expression
from sudoku_models.formula_strategy import SIZE_NAMES
from sudoku_models.games import Player, Role

STATE_NAMES = ("r", "c", "x", "filled", *SIZE_NAMES)
"""Every formula of a rule file may use these, and the names of the memory."""


@frozen
class Rule:
    """For the first tuple of the names in `choose` at which `when` holds, make the move `play`.

    `remember` then sets these entries of the memory, all at once, from the values before the move.
    """

    choose: tuple[str, ...]
    when: Expression
    play: tuple[Expression, ...]
    remember: tuple[tuple[str, Expression], ...] = ()

    @property
    def formulas(self) -> tuple[Expression, ...]:
        return (self.when, *self.play, *(formula for _, formula in self.remember))


@frozen
class RuleStrategy:
    """At its turn, the first of the `rules` that applies gives the move. They count from 1.

    `memory` has each entry's name and first value. The formulas of `invariant` should hold
    whenever the opponent is to move. They are a hint for the proof, and play no part in a game.
    """

    name: str
    role: Player | Role
    rules: tuple[Rule, ...]
    memory: tuple[tuple[str, int], ...] = ()
    invariant: tuple[Expression, ...] = ()
