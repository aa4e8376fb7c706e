"""Real games from the start, a round at a time, with the opponent's moves left to Z3."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count

import z3
from attrs import frozen

from sudoku_models import IllegalMove, Move
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.encoding.finite.rules import Term
from sudoku_verify.encoding.rule_files.forms import Form
from sudoku_verify.evidence.obligations import Attempt, Obligation, Prover
from sudoku_verify.prover.knowledge import Knowledge, Proof, Refutation
from sudoku_verify.prover.question import Question
from sudoku_verify.prover.replay import lost_game, replayed_loss
from sudoku_verify.prover.result import Method
from sudoku_verify.prover.schedule import Turn
from sudoku_verify.prover.symbolic import asking
from sudoku_verify.prover.symbolic.reply_form import reply_forms
from sudoku_verify.prover.symbolic.rounds import Aim, Round, Rounds

ROUNDS_WITHOUT_PROOF = 4
"""A lost game is often easier to find than the proof that no shorter one is."""

Line = tuple[Move, ...]


@frozen
class Unrolled:
    """By the obligations of `attempt`, the rounds up to `safe` are safe; -1 says nothing.

    Perhaps every game `is_won` by then, or the opponent wins with the moves of `line`.
    """

    safe: int
    attempt: Attempt
    is_won: bool = False
    line: Line | None = None


def unrolling(known: Knowledge, prover: Prover) -> Turn:
    games = unrolling_of(known.question, prover)

    def turn() -> None:
        for unrolled in games:
            take_in(unrolled, games.rounds, known, prover, games.forms.assumes)

    return turn


def unrolling_of(question: Question, prover: Prover) -> "Unrolling":
    if not isinstance(question.subject, RuleStrategy):
        return unrolling_of_reply(question, prover)
    from sudoku_verify.prover.symbolic.samples import Samples  # a reply needs no search loaded

    def is_lost(line: Line) -> bool:
        with suppress(IllegalMove):
            return replayed_loss(question, line, prover.deadline) is not None
        return False

    rounds, forms = Rounds(question.seat, question.rules), asking.on_board(question, prover)
    return Unrolling(rounds, forms, Samples(question, prover).longest_line(), is_lost)


def unrolling_of_reply(question: Question, prover: Prover) -> "Unrolling":
    [case] = question.cases
    forms = reply_forms(question.terms, question.start, [], prover)
    return Unrolling(Rounds(question.seat, case), forms)


def take_in(
    unrolled: Unrolled,
    rounds: Rounds,
    known: Knowledge,
    prover: Prover,
    assumes: tuple[str, ...] = (),
) -> None:
    """Add what unrolling has shown to the knowledge."""
    question, seat = known.question, rounds.seat
    # Solver may have lost already, in a position that has no dead cell yet.
    known.note_safe(-1 if rounds.aim is Aim.SOLVE else unrolled.safe)
    if unrolled.line is not None:
        refutation = Refutation(
            method=Method.UNROLLING,
            question=question,
            loss=lost_game(question, unrolled.line, prover.deadline),
            attempt=unrolled.attempt,
            is_shortest=len(unrolled.line) == known.safe_rounds + 1,
        )
        known.refute(refutation)
    elif unrolled.is_won:
        played = seat.played_before(unrolled.safe + 1)
        moves = seat.own_moves(played if seat.limit is None else min(played, seat.limit))
        proof = Proof(
            method=Method.UNROLLING,
            attempt=unrolled.attempt,
            assumes=(*rounds.assumes, *assumes),
            moves=moves if seat.is_spoiler else None,
            rounds=unrolled.safe + 1,
        )
        known.prove(proof)


class Unrolling:
    """Yields what is known after each round, from round 0.

    The opponent's moves in one `sampled` game show Z3 that a round can be reached. When Z3 gives
    up, its guess often `is_lost` all the same.
    """

    def __init__(
        self,
        rounds: Rounds,
        forms: asking.Forms,
        sampled: Sequence[Move] = (),
        is_lost: Callable[[Line], bool] = lambda _: False,
        case: str = "",
    ) -> None:
        self.rounds, self.forms = rounds, forms
        self._sampled, self._is_lost = sampled, is_lost
        self._case = f" ({case})" if case else ""
        self._played: dict[Form, list[Round]] = {}

    def __iter__(self) -> Iterator[Unrolled]:
        proof, safe, unproved = self.forms.lemmas(), -1, 0
        if not proof.holds:
            return
        for number in count():
            if not unproved and (ended := self._ended(number)).holds:
                yield Unrolled(safe, proof + ended, is_won=True)
                return
            attempt, line = self._search(number)
            if line is not None:
                yield Unrolled(safe, proof + attempt, line=line)
                return
            if attempt.holds and not unproved:
                proof, safe = proof + attempt, number
            elif (unproved := unproved + 1) > ROUNDS_WITHOUT_PROOF:
                return
            yield Unrolled(safe, proof)

    def _ended(self, number: int) -> Attempt:
        """The attempt to prove that no game reaches this round, unless one plainly does."""
        is_plain = self.rounds.aim is Aim.OUTLAST if number == 0 else number <= len(self._sampled)
        if is_plain:
            return asking.NO_FORM
        return self.forms.first_answer(partial(self._have_ended, number))[0]

    def _search(self, number: int) -> tuple[Attempt, Line | None]:
        """The attempt to prove this round safe, and the opponent's moves if it is not."""
        if number == 0 and self.rounds.aim is Aim.OUTLAST and not self.rounds.seat.is_to_move(0):
            return Attempt(), None  # nothing happens in it
        attempt = asking.NO_FORM
        for form in self.forms.forms:
            attempt, _ = self.forms.only([form]).first_answer(partial(self._are_safe, number))
            if attempt.has_failed or attempt.has_guess:
                made = (each.move for each in self._up_to(form, number) if each.move)
                line = tuple(filter(None, (move.read(attempt.value) for move in made)))
                if attempt.has_failed or self._is_lost(line):
                    return attempt, line
            if attempt.is_settled:
                break
        return attempt, None

    def _have_ended(self, number: int, form: Form) -> Obligation:
        *earlier, now = self._up_to(form, number)
        says = f"every game is won before round {number}" if number else "the start is won already"
        is_reached = z3.And(*(each.goes_on for each in earlier[-1:]), now.is_played)
        known = [*_known(earlier), *now.facts]
        return form.obligation(f"won{self._case}", says, known, z3.Not(is_reached))

    def _are_safe(self, number: int, form: Form) -> Obligation:
        *earlier, now = played = self._up_to(form, number)
        name, says = f"round-{number}", f"in round {number}, {self.rounds.in_words}"
        if number == 0:
            name, says = "start", "no game is lost at the start"
        known = [*_known(earlier), *(each.goes_on for each in earlier[-1:]), *now.facts]
        made = [each.move for each in played if each.move]
        example = [move.equals(real) for move, real in zip(made, self._sampled, strict=False)]
        return form.obligation(
            name + self._case, says, [*known, now.is_played], now.is_safe, example
        )

    def _up_to(self, form: Form, last: int) -> list[Round]:
        played = self._played.setdefault(form, [])
        while (number := len(played)) <= last:
            self.forms.afford_a_round(form)
            if played:
                before = self.rounds.seat.played_before(number)
                played.append(self.rounds.following(played[-1].after, before, number))
            else:
                played.append(self.rounds.opening(*form.start()))
        return played[: last + 1]


def _known(rounds: Sequence[Round]) -> list[Term]:
    """They were played, and safe. The game went on after each, except perhaps the last."""
    facts = [fact for each in rounds for fact in (*each.facts, each.is_played, each.is_safe)]
    return [*facts, *(each.goes_on for each in rounds[:-1])]
