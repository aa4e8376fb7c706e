"""Every form in which a question about rules is put to a solver.

The prover gets its forms from `on_board` and `for_all_sizes`. The fuzzer calls both with every
`Kind`, and compares what it gets with the models. So a new kind is fuzzed as soon as it is listed.
"""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from typing import assert_never

import z3
from attrs import evolve, frozen

from sudoku_models import Board, Move, Position, Role
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.encoding.finite import link
from sudoku_verify.encoding.finite.rules import EXACT, BoardTerms, Term
from sudoku_verify.encoding.rule_files import bit_states, term_states
from sudoku_verify.encoding.rule_files.bit_boards import BoardBits
from sudoku_verify.encoding.rule_files.circuit import Circuit
from sudoku_verify.encoding.rule_files.label_blind import label_names
from sudoku_verify.encoding.rule_files.states import State
from sudoku_verify.evidence.obligations import Engine, Obligation
from sudoku_verify.runtime.deadline import Deadline

MAX_SIDE_IN_BITS = 25

_RENAMING = (
    "no formula tells labels apart, so the first row of that solution may be taken as 1 to N"
)
_T, _quotient = z3.Int("t"), link.OPAQUE.quotient


class Kind(Enum):
    BITS = auto()
    """A circuit. It leaves nothing out, so it finds what breaks a proof."""
    RENAMED = auto()
    """A circuit up to a renaming of the labels, for a Spoiler who cannot tell them apart."""
    MATCHING = auto()
    """Terms, with quantifiers that Z3 instantiates by patterns. It proves a mirror at once."""
    GENERAL = auto()
    """Terms, for all of Z3's methods."""


@frozen(eq=False)
class Form:
    """The start and an arbitrary state, each with what is true of it.

    `given` holds in every obligation once the `lemmas` are proved, and `example` is a size that
    meets it. A form that `assumes` something lets the rules do more than they would, so it can
    prove but never break.
    """

    kind: Kind
    start: Callable[[], tuple[State, Term]]
    any_state: Callable[[], tuple[State, Term]]
    engine: Engine
    given: Sequence[Term] = ()
    lemmas: Sequence[link.Lemma] = ()
    example: Sequence[Term] = ()
    assumes: tuple[str, ...] = ()

    def obligation(
        self, name: str, says: str, known: Sequence[Term], goal: Term, example: Sequence[Term] = ()
    ) -> Obligation:
        hypotheses, example = [*self.given, *known], [*self.example, *example]
        return Obligation(name, says, hypotheses, goal, example, engine=self.engine)


def on_board(
    kind: Kind, start: Position, strategy: RuleStrategy, deadline: Deadline
) -> Form | None:
    """The form of this kind for games from `start`, if there is one."""
    is_small = start.board.side <= MAX_SIDE_IN_BITS
    match kind:
        case Kind.BITS:
            return _in_bits(start, strategy, deadline, None) if is_small else None
        case Kind.RENAMED:
            is_fit = is_small and strategy.role is Role.SPOILER and not start.moves
            names = label_names(strategy) if is_fit else None
            return _in_bits(start, strategy, deadline, names) if names else None
        case Kind.MATCHING:
            # Even on one board, Z3 is erratic with division under a quantifier without the lemmas.
            board = evolve(BoardTerms.of(start.board), arithmetic=evolve(EXACT, quotient=_quotient))
            exact = [
                z3.ForAll([_T], (block := _quotient(_T, size)) == _T / size, patterns=[block])
                for size in (axis.size for axis in board.axes)
            ]
            lemmas = link.lemmas_for(board)
            given, example = [*_instances(board, lemmas), *exact], [_quotients_on(start.board)]
            form = _in_terms(kind, board, list(start), strategy)
            return form and evolve(form, given=given, lemmas=lemmas, example=example)
        case Kind.GENERAL:
            return _in_terms(kind, BoardTerms.of(start.board), list(start), strategy)
    assert_never(kind)


def for_all_sizes(
    kind: Kind,
    terms: BoardTerms,
    given: Callable[[BoardTerms], Sequence[Term]],
    lemmas: Sequence[link.Lemma],
    strategy: RuleStrategy,
    example: Board,
) -> Form | None:
    """The form of this kind for the empty boards whose sizes meet `given`, if there is one."""
    board = evolve(terms, arithmetic=link.OPAQUE)
    match kind:
        case Kind.BITS | Kind.RENAMED:
            return None
        case Kind.MATCHING | Kind.GENERAL:
            facts = [*given(board), *_instances(board, lemmas)]
            pinned = [board.n == example.n, board.k == example.k, board.side == example.side]
            pinned.append(_quotients_on(example))
            form = _in_terms(kind, board, [], strategy)
            return form and evolve(form, given=facts, lemmas=lemmas, example=pinned)
    assert_never(kind)


def _in_bits(
    start: Position, strategy: RuleStrategy, deadline: Deadline, names: frozenset[str] | None
) -> Form:
    # With a circuit of its own, the step is the same formula whoever opens, and is proved once.
    one, other = (BoardBits(start.board, Circuit(deadline), names) for _ in range(2))
    states = (
        partial(bit_states.start_state, one, start, strategy),
        partial(bit_states.any_state, other, start, strategy),
    )
    if names:
        return Form(Kind.RENAMED, *states, Engine.HARD_BITS, assumes=(_RENAMING,))
    return Form(Kind.BITS, *states, Engine.BITS)


def _in_terms(
    kind: Kind, board: BoardTerms, clues: Sequence[Move], strategy: RuleStrategy
) -> Form | None:
    if isinstance(strategy.role, Role):
        return None  # terms cannot say that a position is full, dead or extendable
    is_matching = kind is Kind.MATCHING
    return Form(
        kind,
        partial(term_states.start_state, board, clues, strategy, is_matching),
        partial(term_states.any_state, board, clues, strategy),
        Engine.MATCHING if is_matching else Engine.GENERAL,
    )


def _instances(board: BoardTerms, lemmas: Sequence[link.Lemma]) -> list[Term]:
    # Z3 cannot match the pattern quotient(line - 1, size), so the lemmas speak of the line t + 1.
    return [
        z3.ForAll([_T], lemma.at(axis, _T + 1), patterns=[_quotient(_T, axis.size)])
        for axis in board.axes
        for lemma in lemmas
    ]


def _quotients_on(board: Board) -> Term:
    size = z3.Int("size")
    exact = z3.If(size == board.n, _T / board.n, _T / board.k)
    return z3.ForAll([_T, size], _quotient(_T, size) == exact)
