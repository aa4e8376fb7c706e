"""Real games from the start, a round at a time, with the opponent's moves left to Z3."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count

import z3

from sudoku_models import IllegalMove, Loss, Move, Role, play_against
from sudoku_verify.encoding.finite.rules import Term
from sudoku_verify.evidence.obligations import Attempt, Obligation, Prover
from sudoku_verify.evidence.outcomes import Status
from sudoku_verify.prover.rules.findings import Question, Unrolled
from sudoku_verify.prover.rules.symbolic import rounds
from sudoku_verify.prover.rules.symbolic.forms import (
    NO_FORM,
    Form,
    first_answer,
    forms_for,
    lemmas_of,
)
from sudoku_verify.prover.rules.symbolic.rounds import Round
from sudoku_verify.prover.rules.symbolic.samples import samples

ROUNDS_WITHOUT_PROOF = 4
"""A lost game is often easier to find than the proof that no shorter one is."""


def unroll(question: Question, prover: Prover) -> Iterator[Unrolled]:
    """What is known after each round. The caller must be `using_z3`."""
    role, forms = question.strategy.role, forms_for(question, prover.deadline)
    sampled = max((sample.line for sample in samples(question, prover)), key=len, default=())
    games, proof, safe, unproved = _Games(question, sampled), lemmas_of(question, prover), -1, 0
    if not proof.holds:
        return
    for number in count():
        if not (unproved or 0 < number <= len(sampled)):
            ended, _ = first_answer(forms, partial(games.have_ended, number), prover)
            if ended.holds:
                moves = max(0, number - 1 + question.opens) if role is Role.SPOILER else None
                assumes = rounds.assumed(question.strategy)
                yield Unrolled(safe, None, True, proof + ended, moves, assumes)
                return
        attempt, line = games.search(number, forms, prover)
        if line is not None:
            yield Unrolled(safe, line, attempt=proof + attempt)
            return
        if attempt.holds and not unproved:
            # Solver may have lost already, in a position that has no dead cell yet.
            proof, safe = proof + attempt, -1 if role is Role.SOLVER else number
        elif (unproved := unproved + 1) > ROUNDS_WITHOUT_PROOF:
            return
        yield Unrolled(safe, attempt=proof)


class _Games:
    """The rounds so far, in each form. Round 0 opens the game.

    The opponent's moves in one `sampled` game show Z3 that a round can be reached.
    """

    def __init__(self, question: Question, sampled: Sequence[Move]) -> None:
        self._question, self._sampled = question, sampled
        self._rounds: dict[Form, list[Round]] = {}

    def played(self, form: Form, last: int) -> list[Round]:
        strategy, played = self._question.strategy, self._rounds.setdefault(form, [])
        if not played:
            played.append(rounds.opening_round(form, strategy, self._question.opens))
        while len(played) <= last:
            played.append(rounds.next_round(played[-1].after, strategy, len(played)))
        return played[: last + 1]

    def search(
        self, number: int, forms: Sequence[Form], prover: Prover
    ) -> tuple[Attempt, tuple[Move, ...] | None]:
        """The attempt to prove this round safe, and the opponent's moves if it is not."""
        attempt = NO_FORM
        for form in forms:
            attempt, _ = first_answer([form], partial(self.are_safe, number), prover)
            if attempt.has_failed or attempt.has_guess:
                made = (each.move for each in self.played(form, number) if each.move)
                line = tuple(filter(None, (move.read(attempt.value) for move in made)))
                if attempt.has_failed or self._is_lost(line):
                    return attempt, line
            if not attempt.has(Status.UNKNOWN):
                break
        return attempt, None

    def _is_lost(self, line: Sequence[Move]) -> bool:
        """A guess of Z3's often is a lost game, and the model tells at once."""
        with suppress(IllegalMove):
            return isinstance(
                play_against(self._question.strategy, self._question.start, line), Loss
            )
        return False

    def have_ended(self, number: int, form: Form) -> Obligation:
        known, now = self._known(form, number)
        says = f"every game is won before round {number}" if number else "the start is won already"
        return form.obligation("won", says, known, z3.Not(now.is_played))

    def are_safe(self, number: int, form: Form) -> Obligation:
        known, now = self._known(form, number)
        says = f"in round {number}, {rounds.in_words(self._question.strategy)}"
        if number == 0:
            says = "the opening is safe" if now.reply else "the start is not lost"
        name = f"round-{number}" if number else "start"
        made = [each.move for each in self.played(form, number) if each.move]
        example = [move.equals(real) for move, real in zip(made, self._sampled, strict=False)]
        return form.obligation(name, says, [*known, now.is_played], now.is_safe, example)

    def _known(self, form: Form, number: int) -> tuple[list[Term], Round]:
        *earlier, now = self.played(form, number)
        known = [fact for each in earlier for fact in (*each.facts, each.is_played, each.is_safe)]
        return [*known, *now.facts], now
