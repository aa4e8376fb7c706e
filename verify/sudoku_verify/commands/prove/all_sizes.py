"""Decide a strategy for every n and k at once, or find a smallest size on which it fails."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

import z3
from attrs import evolve, frozen

from sudoku_models import BadInput, Board, Strategy
from sudoku_models.expressions import Expression
from sudoku_models.formula_strategy import sizes_of
from sudoku_verify.commands.prove.catalogue import Family, Subject, cases_of
from sudoku_verify.commands.prove.induction import Induction
from sudoku_verify.commands.prove.linking import link_obligations
from sudoku_verify.commands.prove.one_board import cases_on, find_loss
from sudoku_verify.commands.prove.prover import BY_INDUCTION, Attempt, Finding, Prover, player_of
from sudoku_verify.commands.prove.unrolling import TWO_ROUNDS_SUFFICE, unroll
from sudoku_verify.encoding.finite import link
from sudoku_verify.encoding.finite.expressions import encode_expression
from sudoku_verify.encoding.finite.rules import BoardTerms, Term
from sudoku_verify.encoding.finite.strategies import StrategyTerms
from sudoku_verify.evidence.obligations import Obligation
from sudoku_verify.evidence.result import Evidence, Verdict
from sudoku_verify.runtime.errors import Disagreement

SIZES_TRIED = 35
"""The smallest sizes are searched one by one for a lost game: this many reach side 12."""
_LONGEST_SIDE_LISTED = 1024


@frozen
class Sizes:
    """The boards of one kind whose n, k and N meet `assume`."""

    assume: Expression | None = None
    diagonals: bool = False
    dimensions: int = 2

    def board(self, n: int, k: int) -> Board:
        return Board(n, k, diagonals=self.diagonals, dimensions=self.dimensions)

    def includes(self, board: Board) -> bool:
        try:
            return self.assume is None or bool(self.assume.evaluate(sizes_of(board)))
        except ZeroDivisionError:
            return False

    def smallest(self) -> Iterator[Board]:
        """By side, then by n."""
        sides = range(1, _LONGEST_SIDE_LISTED + 1)
        shapes = ((n, side // n) for side in sides for n in range(1, side + 1) if side % n == 0)
        if self.dimensions > 2:
            shapes = ((n, n) for n in sides)
        return filter(self.includes, (self.board(n, k) for n, k in shapes))

    def terms(self) -> BoardTerms:
        return BoardTerms.of_any_size(self.dimensions, self.diagonals)

    def given(self, terms: BoardTerms) -> list[Term]:
        given = [terms.n >= 1, terms.k >= 1, *link.facts_about_sizes(terms)]
        if self.assume is None:
            return given
        condition = encode_expression(self.assume, terms.sizes)
        return [*given, condition.defined, condition.truth]

    def __str__(self) -> str:
        if self.dimensions > 2:
            return f"{self.dimensions}-dimensional boards of every size"
        return "boards of every size" + (" with diagonals" if self.diagonals else "")


def decide_for(sizes: Sizes, subject: Subject, prover: Prover) -> Finding:
    terms = evolve(sizes.terms(), arithmetic=link.OPAQUE)
    given = sizes.given(terms)
    cases, ruled_out = _possible_cases(cases_of(subject, terms), given, prover)
    finding = partial(Finding, player=player_of(cases))
    if not _is_inhabited(sizes, prover):
        reason = "Z3 cannot tell whether any size meets the condition"
        return finding(verdict=Verdict.UNKNOWN, reason=reason)

    # Few lemmas make a short proof, so each is added only once the others have fallen short.
    for count in range(1, len(link.LEMMAS) + 1):
        lemmas = link.LEMMAS[:count]
        steps = prover.induct(Induction(terms, c, [*given, c.condition], lemmas) for c in cases)
        if not steps.has_failed:
            break
    attempt = ruled_out + steps
    if attempt.holds:
        attempt = prover.attempt(link_obligations(lemmas)) + attempt
    if attempt.holds:
        return finding(
            verdict=Verdict.PROVED,
            evidence=Evidence.SOLVER,
            attempt=attempt,
            assumes=(BY_INDUCTION,),
        )
    undecided = finding(
        verdict=Verdict.UNKNOWN, attempt=attempt, reason="the induction does not go through"
    )
    return undecided if isinstance(subject, Family) else _search(sizes, subject, prover, undecided)


def _possible_cases(
    cases: Sequence[StrategyTerms], given: Sequence[Term], prover: Prover
) -> tuple[list[StrategyTerms], Attempt]:
    """The cases that some size may fall under, and the proof that none falls under the rest."""
    kept, ruled_out = list(cases), Attempt()
    for case in cases:
        if len(kept) > 1 and not z3.is_true(case.condition):
            statement = f"the condition rules out that {case.case}"
            attempt = prover.attempt([Obligation("sizes", statement, given, ~case.condition)])
            if attempt.holds:
                kept.remove(case)
                ruled_out += attempt
    return kept, ruled_out


def _is_inhabited(sizes: Sizes, prover: Prover) -> bool:
    """A claim about no board at all would be proved, and would mean nothing."""
    if next(sizes.smallest(), None) is not None:
        return True
    given = sizes.given(sizes.terms())
    none = prover.attempt([Obligation("sizes", "no size", [], z3.Not(z3.And(given)))])
    if none.holds:
        raise BadInput(f"no size meets the condition {str(sizes.assume)!r:.80}")
    return none.has_failed


def _search(sizes: Sizes, strategy: Strategy, prover: Prover, undecided: Finding) -> Finding:
    """Look for a lost game on the smallest boards, and then with the size left to Z3."""
    linked = prover.attempt(link_obligations(link.lemmas_for(sizes.terms())))
    if not linked.holds:
        return undecided
    among = "" if sizes.assume is None else " that meets the condition"
    safe: list[Board] = []
    for board in islice(sizes.smallest(), SIZES_TRIED):
        rounds, refuted = _refutation(board, strategy, prover, f"No smaller size{among} fails.")
        if refuted is not None:
            return refuted
        if not rounds.holds:
            break
        safe.append(board)

    rounds = _unrolled(sizes, strategy, prover)
    if rounds.holds:
        assumes = (TWO_ROUNDS_SUFFICE,)
        proved = evolve(undecided, verdict=Verdict.PROVED, evidence=Evidence.SOLVER, reason=None)
        return evolve(proved, attempt=linked + rounds, assumes=assumes)
    if rounds.has_failed:
        board = _shrunk(sizes, strategy, prover, rounds)
        rounds, refuted = _refutation(board, strategy, prover, "This is the smallest size found.")
        if refuted is not None:
            return refuted
        if rounds.holds:
            raise Disagreement(f"Z3 both finds and rules out a lost game on the {board}")
    tried = f", but no game is lost on the {len(safe)} smallest boards" if safe else ""
    return evolve(undecided, reason=f"{undecided.reason}{tried}")


def _refutation(
    board: Board, strategy: Strategy, prover: Prover, note: str
) -> tuple[Attempt, Finding | None]:
    rounds, loss = find_loss(board, strategy, prover)
    if loss is None:
        return rounds, None
    return rounds, Finding(
        verdict=Verdict.REFUTED,
        evidence=Evidence.REPLAYED,
        attempt=rounds,
        player=player_of(cases_on(BoardTerms.of(board), strategy)),
        board=board,
        loss=loss,
        notes=(note,),
    )


def _unrolled(sizes: Sizes, strategy: Strategy, prover: Prover, *bounds: Term) -> Attempt:
    terms = sizes.terms()
    given = [*sizes.given(terms), *bounds]
    games = [unroll(terms, case, [*given, case.condition]) for case in cases_of(strategy, terms)]
    return prover.attempt(each.obligation for game in games for each in game)


def _shrunk(sizes: Sizes, strategy: Strategy, prover: Prover, failed: Attempt) -> Board:
    """Bisect on the side, for as long as Z3 keeps answering."""
    terms, safe_side = sizes.terms(), 0
    while (side := failed.value(terms.side)) > safe_side + 1:
        middle = (safe_side + side) // 2
        attempt = _unrolled(sizes, strategy, prover, terms.side > safe_side, terms.side <= middle)
        if attempt.has_failed:
            failed = attempt
        elif attempt.holds:
            safe_side = middle
        else:
            break
    board = sizes.board(failed.value(terms.n), failed.value(terms.k))
    if not sizes.includes(board):
        raise Disagreement(f"Z3 takes the {board} to meet the condition, and the model does not")
    return board
