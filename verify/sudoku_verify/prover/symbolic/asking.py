"""The order in which a question is put to the forms, and the work that each may take."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from attrs import evolve, field, frozen

from sudoku_models import Board
from sudoku_verify.encoding.finite import link
from sudoku_verify.encoding.rule_files import forms
from sudoku_verify.encoding.rule_files.forms import Form, Kind
from sudoku_verify.encoding.rule_files.states import Unencodable
from sudoku_verify.evidence.obligations import Attempt, Obligation, Prover
from sudoku_verify.evidence.outcomes import ObligationOutcome, Status
from sudoku_verify.prover.question import Question
from sudoku_verify.prover.symbolic.linking import link_obligations

LIMITS = {Kind.MATCHING: 200_000, Kind.GENERAL: 500_000}
"""For one obligation. With quantifiers, Z3 answers at once or hardly ever."""
_UNITS_A_MOVE_IN_BITS = 500
"""To build a round's circuit, for each move of the board."""
_BITS_FIRST_UP_TO = 4
_BITS_SUFFICE_UP_TO = 9

NO_FORM = Attempt(
    outcomes=(ObligationOutcome("encoding", "the rules fit a form of Z3's", Status.UNKNOWN),)
)


@frozen(eq=False)
class Forms:
    """Each states the same obligations about real states, so one proof may mix them."""

    forms: Sequence[Form]
    prover: Prover
    limits: Mapping[Kind, float] = field(factory=dict)
    units_a_circuit: int = 0

    @property
    def first(self) -> "Forms":
        """The quickest, on its own."""
        return self.only(self.forms[:1])

    @property
    def assumes(self) -> tuple[str, ...]:
        return tuple(step for form in self.forms for step in form.assumes)

    def only(self, some: Sequence[Form]) -> "Forms":
        return evolve(self, forms=some)

    def lemmas(self) -> Attempt:
        """The proof of what the forms take as given."""
        lemmas = dict.fromkeys(lemma for form in self.forms for lemma in form.lemmas)
        return self.prover.attempt(link_obligations(list(lemmas)))

    def afford_a_round(self, form: Form) -> None:
        """Before building one, which cannot be stopped halfway."""
        if form.kind in (Kind.BITS, Kind.RENAMED):
            self.prover.work.afford(self.units_a_circuit)

    def first_answer(
        self, ask: Callable[[Form], Obligation], limit: float | None = None
    ) -> tuple[Attempt, Form | None]:
        """The answer in the first form that has one, and that form."""
        attempt = NO_FORM
        for form in self.forms:
            with suppress(Unencodable):
                attempt = self.prover.attempt([ask(form)], self.limits.get(form.kind, limit))
                if form.assumes and not attempt.holds:
                    attempt = NO_FORM
                if attempt.is_settled:
                    return attempt, form
        return attempt, None


def on_board(question: Question, prover: Prover) -> Forms:
    """Matching finds the proof of a mirror at once, on any board. Bits find what breaks one."""
    board = question.start.board
    if board.side <= _BITS_FIRST_UP_TO:
        kinds = [Kind.RENAMED, Kind.BITS]
    elif board.side <= _BITS_SUFFICE_UP_TO:
        kinds = [Kind.MATCHING, Kind.RENAMED, Kind.BITS]
    else:
        kinds = [Kind.MATCHING, Kind.GENERAL, Kind.RENAMED, Kind.BITS]
    made = (forms.on_board(kind, question.start, question.rules, prover.deadline) for kind in kinds)
    return _of(made, prover, board.cell_count * board.side * _UNITS_A_MOVE_IN_BITS)


def for_all_sizes(
    question: Question, prover: Prover, lemmas: Sequence[link.Lemma], example: Board
) -> Forms:
    sizes, rules = question.sizes, question.rules
    made = (
        forms.for_all_sizes(kind, sizes.terms(), sizes.given, lemmas, rules, example)
        for kind in Kind
    )
    return _of(made, prover, 0)


def _of(made: Iterable[Form | None], prover: Prover, units_a_circuit: int) -> Forms:
    return Forms([form for form in made if form], prover, LIMITS, units_a_circuit)
