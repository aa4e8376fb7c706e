"""Evaluate the Z3 encoding on one board, in either of the forms that proofs use."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import z3
from attrs import evolve, frozen
from hypothesis import strategies as st

from sudoku_models import Board, Move
from sudoku_verify.encoding.finite import link, rules
from sudoku_verify.encoding.finite.rules import EXACT, BoardTerms, MoveTerms, PositionTerms, Term
from sudoku_verify.encoding.finite.strategies import StrategyTerms
from sudoku_verify.fuzz import generators
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.runtime.work import OutOfWork, Work
from sudoku_verify.solvers.z3_solver import BOOLEAN, Z3Solver

_WORK = 30_000
"""Z3 may be slow on a formula with quantifiers. That case then counts as vacuous."""


@frozen(eq=False)
class Pinned:
    """Formulas that pin an encoding to a real case, which must be able to meet them."""

    known: Sequence[Term]
    is_boolean: bool = False

    def also(self, *more: Term) -> "Pinned":
        return Pinned([*self.known, *more], self.is_boolean)

    def confirms(self, claims: Sequence[Term], about: str, is_forced: bool = True) -> bool:
        """The claims can hold and, if `is_forced`, they must. False if Z3 cannot tell."""
        can_fail = self.can(z3.Not(z3.And(claims))) if is_forced else None
        can_hold = self._is_possible if can_fail is False else self.can(*claims)
        if can_fail or can_hold is False:
            raise Disagreement(f"the model and Z3 differ on {about}")
        return can_hold is True and (can_fail is False or not is_forced)

    @cached_property
    def _is_possible(self) -> bool | None:
        return self.can()

    def can(self, *formulas: Term) -> bool | None:
        solver = Z3Solver(BOOLEAN) if self.is_boolean else Z3Solver(macro_finder=True)
        solver.add(*self.known, *formulas)
        try:
            return solver.check(work=Work() if self.is_boolean else Work(_WORK))
        except OutOfWork:
            return None


@frozen
class Encoded:
    """With `any_size`, terms are built as for all sizes, and only then given the board's."""

    board: Board
    any_size: bool = False

    @property
    def terms(self) -> BoardTerms:
        if not self.any_size:
            return BoardTerms.of(self.board)
        exact = BoardTerms.of_any_size(self.board.dimensions, self.board.diagonals)
        return evolve(exact, arithmetic=link.OPAQUE)

    def pinned(self, term: Term) -> Term:
        if self.any_size:
            a, b = z3.Var(0, z3.IntSort()), z3.Var(1, z3.IntSort())
            term = z3.substitute_funs(
                term,
                (link.OPAQUE.times, EXACT.times(a, b)),
                (link.OPAQUE.quotient, EXACT.quotient(a, b)),
            )
            n, k = z3.IntVal(self.board.n), z3.IntVal(self.board.k)
            term = z3.substitute(term, (z3.Int("n"), n), (z3.Int("k"), k))
        return z3.simplify(term)

    def always(self, formula: Term) -> bool:
        """Whether the formula holds whatever its free variables, such as witnesses, may be."""
        pinned = self.pinned(formula)
        if z3.is_true(pinned) or z3.is_false(pinned):
            return bool(z3.is_true(pinned))
        solver = Z3Solver()
        solver.push()  # which selects the incremental solver, as a proof does
        solver.add(z3.Not(pinned))
        broken = solver.check()
        if broken is None:
            raise Disagreement("Z3 gave up on a statement about one position")
        return not broken

    def move(self, terms: MoveTerms) -> Move | None:
        """The move that closed terms stand for, or None if that is off the board."""
        if not self.always(self.terms.has_move(terms)):
            return None
        return Move.of(*(self.pinned(number).as_long() for number in terms.numbers))

    def reply(self, strategy: StrategyTerms, move: Move) -> Move | None:
        """The move goes in last, so that the terms are those that a proof would see."""
        free = self.terms.any_move("move")
        *cell, label = (at_move(term, free, move) for term in strategy.reply(free).numbers)
        return self.move(MoveTerms(tuple(cell), label))


def at_move(term: Term, free: MoveTerms, move: Move) -> Term:
    values = zip(free.numbers, MoveTerms.of(move).numbers, strict=True)
    return z3.simplify(z3.substitute(term, *values))


def position_terms(moves: Iterable[Move]) -> PositionTerms:
    return rules.position_of(map(MoveTerms.of, moves))


def encodings(board: Board) -> st.SearchStrategy[Encoded]:
    forms = [False, True] if board.regions is None and not board.groups else [False]
    return st.sampled_from([Encoded(board, any_size) for any_size in forms])


def boards_of_every_kind(max_side: int = 8) -> st.SearchStrategy[Encoded]:
    oblong = st.sampled_from([Board(2, 3), Board(3, 2)]) if max_side >= 6 else st.nothing()
    return (oblong | generators.boards(max_side, kinds=generators.KINDS)).flatmap(encodings)
