"""The obligations of a proof by induction over the game.

The invariant, after each of the strategy's moves: the position is legal, the opening stands, and
so does the reply to every other entry. A goal about every cell is put to a free `witness` cell.
The hypotheses speak only of that cell, its image and the opening, so no quantifier is left.
"""

from collections.abc import Iterable, Sequence

import z3
from attrs import evolve, frozen

from sudoku_verify.encoding.finite import link, rules, strategies
from sudoku_verify.encoding.finite.rules import (
    BoardTerms,
    CellTerms,
    MoveTerms,
    PositionTerms,
    Term,
)
from sudoku_verify.encoding.finite.strategies import StrategyTerms
from sudoku_verify.evidence.obligations import Attempt, Obligation, Prover
from sudoku_verify.evidence.outcomes import Status
from sudoku_verify.runtime.errors import Disagreement

BY_INDUCTION = "the principle of induction over the rounds of a game"


@frozen(eq=False)
class Induction:
    """One case of a strategy, on the sizes that meet `given`, with these lemmas to hand."""

    board: BoardTerms
    strategy: StrategyTerms
    given: Sequence[Term] = ()
    lemmas: Sequence[link.Lemma] = ()

    @property
    def position(self) -> PositionTerms:
        """Any position in which the opponent is to move."""
        return self.board.any_position()

    @property
    def move(self) -> MoveTerms:
        return self.board.any_move("move")

    @property
    def cells(self) -> list[CellTerms]:
        """The witness, its image and the opening's cell: all that the step knows of."""
        witness = self.board.any_cell("witness")
        image = self.strategy.reply(rules.entry(self.position, witness)).cell
        return [witness, image, *(opening.cell for opening in self.strategy.start)]

    def base(self) -> list[Obligation]:
        board, strategy = self.board, self.strategy
        given = [*self.given, *strategy.axioms(self.move, [])]
        holds = self._invariant(rules.position_of(strategy.start))
        opens = [
            self._obligation("opening", "the opening is legal", given, board.has_move(opening))
            for opening in strategy.start
        ]
        return [*opens, self._obligation("base", "the invariant holds at the start", given, holds)]

    def step(self) -> list[Obligation]:
        board, strategy, before, move = self.board, self.strategy, self.position, self.move
        cells = self.cells
        (witness, _, *opened), other = cells, board.any_cell("other")
        reply, after = strategy.reply(move), rules.play(before, move)
        given = [
            *self.given,
            *strategy.axioms(move, [rules.entry(before, witness)]),
            *link.facts_about_cells(board, self.lemmas, [move.cell, witness, *opened]),
            strategies.is_mirrored(board, before, strategy, [witness]),
            rules.is_legal(board, before, cells),
            rules.allows(board, before, move, cells),
        ]
        is_filled = board.has_move(rules.entry(after, witness))
        is_empty = z3.Implies(rules.same_cell(witness, reply.cell), z3.Not(is_filled))
        is_allowed = rules.allows(board, after, reply, [witness])
        # That the reply is legal has been shown for any witness, so now it is a hypothesis.
        answered = [
            *given,
            rules.is_legal(board, before, [witness, other]),
            rules.allows(board, before, move, [other]),
            rules.allows(board, after, reply, [*cells, other]),
        ]
        returns = self._invariant(rules.play(after, reply))
        fits = self._obligation(
            "on-board", "the reply is on the board", given, board.has_move(reply)
        )
        return [
            evolve(fits, if_vacuous=self._no_move()),
            self._obligation("empty", "the reply's cell is empty", given, is_empty),
            self._obligation("legal", "the reply is legal", given, is_allowed),
            self._obligation("invariant", "the invariant returns", answered, returns),
        ]

    def _no_move(self) -> Obligation:
        """What must be so if the step's hypotheses are unsatisfiable."""
        start = self.strategy.start
        position, cells = rules.position_of(start), [opening.cell for opening in start]
        can_move = rules.allows(self.board, position, self.move, cells)
        given = [*self.given, *self.strategy.axioms(self.move, [])]
        # Without an opening there is a move, so it is the family's axioms that nothing meets.
        says = "no move follows the opening" if start else "no such strategy has a first reply"
        return self._obligation("no-move", says, given, z3.Not(can_move))

    def _invariant(self, position: PositionTerms) -> Term:
        witness, other = self.board.any_cell("witness"), self.board.any_cell("other")
        return z3.And(
            rules.is_legal(self.board, position, [witness, other]),
            strategies.is_mirrored(self.board, position, self.strategy, [witness]),
        )

    def _obligation(self, name: str, says: str, given: Sequence[Term], goal: Term) -> Obligation:
        case = self.strategy.case
        return Obligation(f"{name} ({case})" if case else name, says, given, goal)


def induct(inductions: Iterable[Induction], prover: Prover) -> Attempt:
    """The base and the step of each case."""
    attempt = Attempt()
    for induction in inductions:
        for part in (induction.base, induction.step):
            if attempt.holds:
                attempt += prover.attempt(part())
    return not_vacuous(attempt)


def not_vacuous(attempt: Attempt) -> Attempt:
    if attempt.has(Status.VACUOUS):
        raise Disagreement("the hypotheses about the strategy and the sizes contradict each other")
    return attempt
