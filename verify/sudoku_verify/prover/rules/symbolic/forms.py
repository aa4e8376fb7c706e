"""The forms in which a question can be put to Z3, and the order in which to try them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

import z3
from attrs import evolve, frozen

from sudoku_models import Board, Move, Position, Role
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.encoding.finite import link
from sudoku_verify.encoding.finite.rules import EXACT, BoardTerms, Term
from sudoku_verify.encoding.rule_files import term_states
from sudoku_verify.encoding.rule_files.bit_states import BoardBits
from sudoku_verify.encoding.rule_files.circuit import Circuit
from sudoku_verify.encoding.rule_files.label_blind import label_names
from sudoku_verify.encoding.rule_files.states import State, Unencodable
from sudoku_verify.evidence.obligations import Attempt, Engine, Obligation, Prover
from sudoku_verify.evidence.outcomes import ObligationOutcome, Status
from sudoku_verify.prover.linking import link_obligations
from sudoku_verify.prover.rules.findings import Question
from sudoku_verify.prover.sizes import Sizes
from sudoku_verify.runtime.deadline import Deadline

T = TypeVar("T")

MAX_SIDE_IN_BITS = 25
_BITS_FIRST_UP_TO = 4
_BITS_SUFFICE_UP_TO = 9
SECONDS_UP_TO_RENAMING = 180.0
"""For one obligation. A Spoiler's take long, and no other method would settle his game."""
SECONDS_FOR_TERMS = 5.0
"""For one obligation. With quantifiers, Z3 answers at once or hardly ever."""

_RENAMING = (
    "no formula tells labels apart, so the first row of that solution may be taken as 1 to N"
)
NO_FORM = Attempt(
    outcomes=(ObligationOutcome("encoding", "the rules fit a form of Z3's", Status.UNKNOWN),)
)

_T, _quotient = z3.Int("t"), link.OPAQUE.quotient
_BY_LEMMAS = evolve(EXACT, quotient=_quotient)
"""Even on one board, Z3 is erratic with division under a quantifier unless it has the lemmas."""


@frozen(eq=False)
class Form:
    """The start and an arbitrary state, each with what is true of it.

    `given` holds in every obligation, and `example` is a size that meets it. A form that
    `assumes` something lets the rules do more than they would, so it can prove but never break.
    """

    start: Callable[[], tuple[State, Term]]
    any_state: Callable[[], tuple[State, Term]]
    engine: Engine
    given: Sequence[Term] = ()
    example: Sequence[Term] = ()
    assumes: tuple[str, ...] = ()
    seconds: float | None = None

    def obligation(
        self, name: str, says: str, known: Sequence[Term], goal: Term, example: Sequence[Term] = ()
    ) -> Obligation:
        hypotheses, example = [*self.given, *known], [*self.example, *example]
        return Obligation(name, says, hypotheses, goal, example, engine=self.engine)


def forms_for(question: Question, deadline: Deadline) -> list[Form]:
    """Matching finds the proof of a mirror at once, on any board. Bits find what breaks one."""
    start, strategy = question.start, question.strategy
    bits = [in_bits(start, strategy, deadline)] if start.board.side <= MAX_SIDE_IN_BITS else []
    if isinstance(strategy.role, Role):
        return bits
    board = evolve(BoardTerms.of(start.board), arithmetic=_BY_LEMMAS)
    exact = [
        z3.ForAll([_T], (block := _quotient(_T, axis.size)) == _T / axis.size, patterns=[block])
        for axis in board.axes
    ]
    matching = evolve(
        in_terms(board, list(start), strategy, Engine.MATCHING),
        given=[*_facts(board, link.lemmas_for(board)), *exact],
        example=[_quotients_on(start.board)],
    )
    general = in_terms(BoardTerms.of(start.board), list(start), strategy, Engine.GENERAL)
    if start.board.side <= _BITS_FIRST_UP_TO:
        return [*bits, matching]
    return [matching, *bits, *([general] if start.board.side > _BITS_SUFFICE_UP_TO else [])]


def lemmas_of(question: Question, prover: Prover) -> Attempt:
    """The proof of what `forms_for` takes as given."""
    is_needed = not isinstance(question.strategy.role, Role)
    lemmas = link.lemmas_for(BoardTerms.of(question.start.board)) if is_needed else ()
    return prover.attempt(link_obligations(lemmas))


def up_to_renaming(question: Question, deadline: Deadline) -> list[Form]:
    """For a Spoiler who cannot tell labels apart, the form that names them by the solution."""
    start, strategy = question.start, question.strategy
    is_fit = strategy.role is Role.SPOILER and start.board.side <= MAX_SIDE_IN_BITS
    names = label_names(strategy) if is_fit and not start.moves else None
    return [in_bits(start, strategy, deadline, names)] if names else []


def in_bits(
    start: Position, strategy: RuleStrategy, deadline: Deadline, names: frozenset[str] | None = None
) -> Form:
    # With a circuit of its own, the step is the same formula whoever opens, and is proved once.
    one, other = (BoardBits(start.board, Circuit(deadline), names) for _ in range(2))
    states = partial(one.start, start, strategy), partial(other.any_state, start, strategy)
    if names:
        return Form(*states, Engine.HARD_BITS, assumes=(_RENAMING,), seconds=SECONDS_UP_TO_RENAMING)
    return Form(*states, Engine.BITS)


def in_terms(
    board: BoardTerms, clues: Sequence[Move], strategy: RuleStrategy, engine: Engine
) -> Form:
    return Form(
        partial(term_states.start_state, board, clues, strategy, engine is Engine.MATCHING),
        partial(term_states.any_state, board, clues, strategy),
        engine,
        seconds=SECONDS_FOR_TERMS,
    )


def for_all_sizes(
    sizes: Sizes, strategy: RuleStrategy, lemmas: Sequence[link.Lemma], example: Board
) -> list[Form]:
    board = evolve(sizes.terms(), arithmetic=link.OPAQUE)
    given = [*sizes.given(board), *_facts(board, lemmas)]
    pinned = [board.n == example.n, board.k == example.k, board.side == example.side]
    pinned.append(_quotients_on(example))
    return [
        evolve(in_terms(board, [], strategy, engine), given=given, example=pinned)
        for engine in (Engine.MATCHING, Engine.GENERAL)
    ]


def _facts(board: BoardTerms, lemmas: Sequence[link.Lemma]) -> list[Term]:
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


def first_answer(
    forms: Sequence[Form], ask: Callable[[Form], Obligation], prover: Prover
) -> tuple[Attempt, Form | None]:
    """Z3's answer in the first form in which it has one, and that form.

    Each form states the same obligation about real states, so one proof may mix them.
    """
    attempt = NO_FORM
    for form in forms:
        with suppress(Unencodable):
            attempt = prover.attempt([ask(form)], form.seconds)
            if form.assumes and not attempt.holds:
                attempt = NO_FORM
            if not attempt.has(Status.UNKNOWN):
                return attempt, form
    return attempt, None
