"""What the proofs need of a state of play, whichever form encodes it.

A state is a position, the opponent's last move and the strategy's memory.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence

from attrs import frozen

from sudoku_models import Board, Move, Position
from sudoku_models.expressions import Expression
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.encoding.finite.rules import Term

Model = Callable[[Term], int]
"""The value of each term in a solver's answer."""


class Unencodable(Exception):
    """This form cannot express the formula, or would grow too large."""


@frozen(eq=False)
class Played:
    """A move, and the state `after` it, which means nothing unless the move `is_legal`.

    `facts` define its variables, and can be met in every state. For a reply, `applies` says of
    each rule whether it is the one that gives the move, and `decides` whether it is that one or
    the one with no value. `read` gives None if there is no move.
    """

    after: "State"
    is_legal: Term
    read: Callable[[Model], Move | None]
    equals: Callable[[Move], Term]
    facts: Sequence[Term] = ()
    applies: Sequence[Term] = ()
    decides: Sequence[Term] = ()


class State(ABC):
    @abstractmethod
    def holds(self, formula: Expression) -> Term:
        """The formula has a value here, and is true."""

    @abstractmethod
    def any_move(self, name: str) -> Played:
        """A move of the opponent's."""

    @abstractmethod
    def reply(self, strategy: RuleStrategy, name: str) -> Played:
        """The move that the rules give."""

    @abstractmethod
    def equals(self, position: Position, last: Move | None, memory: Mapping[str, int]) -> Term: ...

    @abstractmethod
    def read(self, board: Board, model: Model) -> tuple[Position, dict[str, int]]:
        """The position and the memory."""

    # Only the Solver-Spoiler game needs the rest.

    def is_full(self) -> Term:
        raise Unencodable

    def has_dead_cell(self) -> Term:
        """No label is legal in some empty cell."""
        raise Unencodable

    def is_inside_solution(self) -> Term:
        """The position lies in the solution: one that the solver chooses, for the whole game."""
        raise Unencodable


def numbered_regions(regions: Sequence[Sequence[int]]) -> list[list[int]]:
    """`box` numbers the regions in the order of their first cells, whatever the map calls them."""
    order = list(dict.fromkeys(region for row in regions for region in row))
    return [[order.index(region) + 1 for region in row] for row in regions]
