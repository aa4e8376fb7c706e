"""Induction over the rounds of a game, on the file's invariant or on one that is found.

To find one, start from many guesses, and drop each that the others do not keep true, until all
that are left keep each other. That is the Houdini algorithm of Flanagan and Leino.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import count, islice

from attrs import evolve

from sudoku_models import Position, formulas as f
from sudoku_verify.encoding.finite import link
from sudoku_verify.evidence.obligations import Attempt, Prover
from sudoku_verify.prover.knowledge import Knowledge, Proof, Setback
from sudoku_verify.prover.result import BrokenStep, Method
from sudoku_verify.prover.schedule import Turn
from sudoku_verify.prover.symbolic import asking
from sudoku_verify.prover.symbolic.guesses import Guesses, parse
from sudoku_verify.prover.symbolic.reply_induction import BY_INDUCTION
from sudoku_verify.prover.symbolic.samples import Samples
from sudoku_verify.prover.symbolic.steps import Checked, Invariant, Steps
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.runtime.work import Work

SIZES_SAMPLED = 8
_LONGEST_SIDE_DRAWN = 6
_FEW_ENTRIES = (1, 3, 7, 15)
_UNITS_FOR_A_BOUND = Work.worth(60).left


def on_the_hint(known: Knowledge, prover: Prover) -> Turn:
    return Induction(known, prover).try_the_hint


class Induction:
    """On one board, or for every size at once from the empty board."""

    def __init__(self, known: Knowledge, prover: Prover) -> None:
        self._known, self._question, self._prover = known, known.question, prover
        where = known.question.where
        self._start = where if isinstance(where, Position) else None

    def __call__(self) -> None:
        self.try_the_hint()
        if self._known.is_open and self._all_steps:
            self._known.setback = self._first_proof(self._search)

    def try_the_hint(self) -> None:
        """A wrong invariant is reported, whatever else settles the question."""
        hint = self._question.rules.invariant
        if not hint or self._known.broken_hint or not self._all_steps:
            return
        setback = self._first_proof(lambda steps: self._proof(steps, hint))
        if setback and self._start is None:
            setback = evolve(setback, state=self._broken_on_a_small_board())
        self._known.broken_hint = setback

    def _first_proof(self, induct: Callable[[Steps], Proof | Setback]) -> Setback | None:
        setbacks = []
        for steps in self._all_steps:
            outcome = induct(steps)
            if isinstance(outcome, Proof):
                self._accept(outcome)
                return None
            setbacks.append(outcome)
        return setbacks[0]

    def _accept(self, proof: Proof) -> None:
        within = self._question.within
        if within is None or (proof.moves or 0) <= within:
            self._known.prove(proof)
        else:
            self._known.notes.append(f"By induction, he wins within {proof.moves} moves.")

    def _proof(self, steps: Steps, invariant: Invariant) -> Proof | Setback:
        def obligations() -> Iterator[Checked]:
            names = [f"-{i}" if len(invariant) > 1 else "" for i in range(1, len(invariant) + 1)]
            yield steps.start_is_safe()
            yield from map(steps.begins, invariant, names)
            yield steps.is_safe(invariant)
            for formula, name in zip(invariant, names, strict=True):
                yield steps.returns(invariant, formula, name)

        attempt = steps.forms.lemmas()
        for checked in obligations():
            attempt += checked.attempt
            if not attempt.holds:
                return Setback(attempt, self._broken(checked))
        is_spoiler = self._question.seat.is_spoiler
        moves, bound = self._bound(steps, invariant) if is_spoiler else (None, Attempt())
        return Proof(
            method=Method.INDUCTION,
            attempt=attempt + bound,
            assumes=(BY_INDUCTION, *steps.rounds.assumes, *steps.forms.assumes),
            invariant=tuple(formula.text for formula in invariant),
            moves=moves,
        )

    def _search(self, steps: Steps) -> Proof | Setback:
        """Few guesses make a quick proof. One that the first form cannot prove is slow to break."""

        def tries() -> Iterator[tuple[Steps, Invariant]]:
            if self._guesses.pairing:
                yield steps.quickly(), self._guesses.pairing
                yield steps, self._guesses.pairing
            yield steps.quickly(), self._guesses.everything
            yield steps, self._guesses.everything

        for tried, guessed in tries():
            kept, safe = _houdini(tried, guessed)
            if safe.attempt.holds:
                return self._proof(steps, _pruned(steps, kept))
        return Setback(safe.attempt, self._broken(safe))

    def _bound(self, steps: Steps, invariant: Invariant) -> tuple[int, Attempt]:
        """Spoiler never wins by the move that fills the board. His invariant may say more."""
        seat, start = steps.rounds.seat, self._question.start
        last = start.board.cell_count - len(start.moves) - 1
        reached, unreached = 0, next(i for i in count(1) if seat.played_before(i) >= last)
        counts = "filled" in f.free_names(*(formula.root for formula in invariant))
        bound = Attempt()
        with suppress(OutOfTime):  # the proof stands, with a looser bound
            while counts and unreached > reached + 1:
                number = (reached + unreached) // 2
                attempt = steps.ends_before(invariant, number, _UNITS_FOR_A_BOUND).attempt
                if attempt.holds:
                    unreached, bound = number, attempt
                else:
                    reached = number
        return seat.own_moves(max(0, min(last, seat.played_before(unreached)))), bound

    def _broken(self, checked: Checked) -> BrokenStep | None:
        """Left to itself Z3 fills half of the board, so ask for a state with few entries."""
        if self._start is None:
            return None
        for entries in _FEW_ENTRIES if checked.attempt.has_failed else ():
            few = parse(f"filled <= {len(self._start.moves) + entries}", self._question.rules)
            if checked.narrowed and (plainer := checked.narrowed(few)).attempt.has_failed:
                return evolve(plainer, claim=checked.claim).broken(self._start.board)
        return checked.broken(self._start.board)

    def _broken_on_a_small_board(self) -> BrokenStep | None:
        """A state of no particular size cannot be drawn."""
        for start in self._starts:
            if start.board.side <= _LONGEST_SIDE_DRAWN:
                there = Knowledge(evolve(self._question, where=start))
                Induction(there, self._prover).try_the_hint()
                if there.broken_hint and there.broken_hint.state:
                    return there.broken_hint.state
        return None

    @cached_property
    def _starts(self) -> list[Position]:
        if self._start is not None:
            return [self._start]
        return [*map(Position, islice(self._question.sizes.smallest(), SIZES_SAMPLED))]

    @cached_property
    def _samples(self) -> list[Samples]:
        return [Samples(evolve(self._question, where=each), self._prover) for each in self._starts]

    @cached_property
    def _guesses(self) -> Guesses:
        return Guesses(self._question.rules, self._samples, self._prover.deadline)

    @cached_property
    def _all_steps(self) -> list[Steps]:
        """For all sizes, few lemmas make a short proof, so the rest come in only at need."""
        question, prover = self._question, self._prover
        if self._start is not None:
            return [Steps(question, asking.on_board(question, prover), self._samples[0])]
        # On the board of side 1 there may be no round at all.
        examples = sorted(
            zip(self._starts, self._samples, strict=True), key=lambda each: each[0].board.side == 1
        )
        return [
            Steps(question, asking.for_all_sizes(question, prover, lemmas, start.board), samples)
            for start, samples in examples[:1]
            for lemmas in (link.LEMMAS[:1], link.LEMMAS)
        ]


def _houdini(steps: Steps, guessed: Invariant) -> tuple[Invariant, Checked]:
    """The guesses that keep each other true, and whether they make a round safe.

    It stops once they do not, since fewer would make it no safer.
    """
    kept = [guess for guess in guessed if steps.begins(guess).attempt.holds]
    while (safe := steps.is_safe(kept)).attempt.holds:
        before = len(kept)
        for guess in list(kept):
            if not steps.returns(kept, guess).attempt.holds:
                kept.remove(guess)
        if len(kept) == before:
            break
    return kept, safe


def _pruned(steps: Steps, invariant: Invariant) -> Invariant:
    """Without the formulas that the proof plainly does not need, the longest first."""
    if steps.rounds.seat.is_spoiler or len(invariant) == 1:
        return invariant  # no proof of his is plain
    for formula in sorted(invariant, key=lambda each: -len(each.text)):
        rest = [each for each in invariant if each is not formula]
        if steps.quickly().is_enough(rest):
            invariant = rest
    return invariant
