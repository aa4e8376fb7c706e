"""Induction for a reply under the usual rules, at a cost that does not grow with the board.

The invariant, after each of the strategy's moves: the position is legal, the opening stands, and
so does the reply to every other entry. A goal about every cell is put to a free `witness` cell.
The hypotheses speak only of that cell, its image and the opening, so no quantifier is left.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import z3
from attrs import evolve, frozen

from sudoku_models import Board, Complement, Position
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
from sudoku_verify.prover.catalogue import Family, cases_from, player_of
from sudoku_verify.prover.knowledge import Knowledge, Proof, Setback
from sudoku_verify.prover.question import Question
from sudoku_verify.prover.result import BrokenStep, Method
from sudoku_verify.prover.schedule import afresh
from sudoku_verify.prover.symbolic.linearising import arithmetic_obligations, linearised
from sudoku_verify.prover.symbolic.linking import link_obligations
from sudoku_verify.runtime.errors import Disagreement

BY_INDUCTION = "the principle of induction over the rounds of a game"


@afresh
def on_one_board(known: Knowledge, prover: Prover) -> None:
    question = known.question
    if _is_empty_family(known, question.start.board, prover):
        return
    known.player, lemmas = player_of(question.cases), link.lemmas_for(question.terms)
    inductions = [ReplyInduction(question.terms, case, lemmas=lemmas) for case in question.cases]
    attempt = prover.attempt(link_obligations(lemmas)) + induct(inductions, prover)
    # No one member of a family is meant, so its counter-model cannot be drawn.
    is_drawn = attempt.has_failed and not isinstance(question.reply, Family)
    _take_in(attempt, known, inductions[0].broken(attempt) if is_drawn else None)


@afresh
def for_all_sizes(known: Knowledge, prover: Prover) -> None:
    sizes = known.question.sizes
    if _is_empty_family(known, next(sizes.smallest(), None), prover):
        return
    terms = evolve(sizes.terms(), arithmetic=link.OPAQUE)
    given = sizes.given(terms)
    cases, ruled_out = _possible_cases(known.question.cases_on(terms), given, prover)
    known.player = player_of(cases)
    # Few lemmas make a short proof, so each is added only once the others have fallen short.
    for count in range(1, len(link.LEMMAS) + 1):
        lemmas = link.LEMMAS[:count]
        inductions = (ReplyInduction(terms, c, [*given, c.condition], lemmas) for c in cases)
        if not (steps := induct(inductions, prover)).has_failed:
            break
    attempt = prover.attempt(link_obligations(lemmas)) + ruled_out + steps
    if not (attempt.holds or isinstance(known.question.reply, Family)):
        attempt = _by_plain_arithmetic(known.question, prover)
    _take_in(attempt, known, None)


def _by_plain_arithmetic(question: Question, prover: Prover) -> Attempt:
    """With no lemma, for a reply that works out bands and stacks by itself."""
    terms = question.sizes.terms()
    given = question.sizes.given(terms)
    cases, attempt = _possible_cases(question.cases_on(terms), given, prover)
    inductions = (ReplyInduction(terms, case, [*given, case.condition]) for case in cases)
    attempt += induct(inductions, prover, partial(linearised, sizes=(terms.n, terms.k)))
    return prover.attempt(arithmetic_obligations()) + attempt


@frozen(eq=False)
class ReplyInduction:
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

    def broken(self, attempt: Attempt) -> BrokenStep | None:
        """The counter-model is meaningful only in the cells that the step's hypotheses mention."""
        board, failed = self.board.model, attempt.outcomes[-1]
        if board is None or failed.name not in [each.name for each in self.step()]:
            return None
        entries = (rules.entry(self.position, cell).read(attempt.value) for cell in self.cells)
        return BrokenStep(
            position=Position(board, {move for move in entries if move.is_on(board)}),
            move=self.move.read(attempt.value),
            broken=failed.statement,
        )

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


def induct(
    inductions: Iterable[ReplyInduction],
    prover: Prover,
    restated: Callable[[Obligation], Obligation] = lambda obligation: obligation,
) -> Attempt:
    """The base and the step of each case."""
    attempt = Attempt()
    for induction in inductions:
        for part in (induction.base, induction.step):
            if attempt.holds:
                attempt += prover.attempt(map(restated, part()))
    return not_vacuous(attempt)


def not_vacuous(attempt: Attempt) -> Attempt:
    if attempt.has(Status.VACUOUS):
        raise Disagreement("the hypotheses about the strategy and the sizes contradict each other")
    return attempt


def _take_in(attempt: Attempt, known: Knowledge, state: BrokenStep | None) -> None:
    if attempt.holds:
        known.prove(Proof(method=Method.INDUCTION, attempt=attempt, assumes=(BY_INDUCTION,)))
    else:
        known.setback = Setback(attempt, state)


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


def _is_empty_family(known: Knowledge, board: Board | None, prover: Prover) -> bool:
    """A claim about a family says nothing where it has no member, so one must be found."""
    if board is None or not isinstance(known.question.reply, Family) or _has_mirror(board, prover):
        return False
    known.obstacle = f"no member of this family was found on the {board}, so a proof would be empty"
    return True


def _has_mirror(board: Board, prover: Prover) -> bool:
    """Complement, if it is safe, is in every family."""
    empty, terms = Position(board), BoardTerms.of(board)
    [complement] = cases_from(empty, Complement())
    if induct([ReplyInduction(terms, complement, lemmas=link.lemmas_for(terms))], prover).holds:
        return True
    from sudoku_verify.prover.mirror_search import find_mirror, is_searchable  # seldom needed

    if not is_searchable(board):
        return False
    found = find_mirror(empty, prover.deadline, seed=prover.seed, work=prover.work)
    return found is not None and found.symmetry.preserves(board)
