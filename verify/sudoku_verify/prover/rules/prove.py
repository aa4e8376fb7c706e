"""Decide whether a strategy that sees the board wins every game, and say how that is known."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from typing import TypeVar

from attrs import asdict, evolve

from sudoku_models import BadInput, Board, Position, Role
from sudoku_models.expansion import require_fit
from sudoku_models.referee import RoleStrategy
from sudoku_models.rule_play import MemoryOverflow
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.evidence.obligations import Attempt, Prover
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.evidence.run import settle
from sudoku_verify.evidence.witnesses import exhausted
from sudoku_verify.prover.hidden_state import KeepsState
from sudoku_verify.prover.result import ProveResult
from sudoku_verify.prover.rules import schedule
from sudoku_verify.prover.rules.findings import Induction
from sudoku_verify.prover.rules.inquiry import Inquiry, Proof, opens
from sudoku_verify.prover.rules.result import BrokenStep, RulesResult
from sudoku_verify.prover.rules.symbolic.induction import induct_for
from sudoku_verify.prover.sizes import Sizes
from sudoku_verify.runtime.errors import Stopped
from sudoku_verify.search.move_sets import MAX_MOVES

T = TypeVar("T")

SIZES_SEARCHED = 35
"""A claim about all sizes is tried on this many of the smallest boards, which reach side 12."""
_LONGEST_SIDE_TRIED_FIRST = 4
_NO_STATE = "the strategy's move depends on nothing but the position and the game that it is given"


def prove_rules(
    asked: ProveResult,
    strategy: RoleStrategy,
    where: Position | Sizes,
    first: Role | None,
    prover: Prover,
) -> RulesResult:
    """`asked` states the question. Without `first`, Solver and Spoiler must win in both orders."""
    is_sudoku_game = not isinstance(strategy.role, Role)
    if is_sudoku_game and first is not None:
        raise BadInput(f"--first is for Solver and Spoiler: this strategy plays {strategy.role}")
    if isinstance(strategy, RuleStrategy):
        require_fit(strategy, where.board if isinstance(where, Position) else where.board(2, 2))
    question = evolve(
        RulesResult(**asdict(asked, recurse=False)),
        player=strategy.role,
        first=first,
        aim="is safe" if is_sudoku_game else "wins",
        rule_file=strategy if isinstance(strategy, RuleStrategy) else None,
    )
    orders: list[Role | None] = [first] if first or is_sudoku_game else [*Role]

    def inquiries_at(start: Position) -> list[Inquiry]:
        return [Inquiry(strategy, start, order, prover) for order in orders]

    inquiries = inquiries_at(where) if isinstance(where, Position) else []

    def answer() -> RulesResult:
        try:
            if isinstance(where, Position):
                return _on_one_board(question, inquiries, prover)
            boards = (b for b in islice(where.smallest(), SIZES_SEARCHED) if _fits(strategy, b))
            on_boards = [inquiries_at(Position(board)) for board in boards]
            return _for_all_sizes(question, strategy, where, orders, on_boards, prover)
        except MemoryOverflow as error:
            raise Stopped(str(error)) from None
        except KeepsState as error:
            return evolve(question, reason=str(error))  # not even the safe rounds stand
        except BadInput as error:
            # The alarm of a time-out can ring inside the user's function, which is no fault in it.
            raise error.__cause__ if isinstance(error.__cause__, Stopped) else error  # noqa: B904

    return settle(prover.deadline, answer, partial(_known, question, inquiries))


def _on_one_board(
    question: RulesResult, inquiries: Sequence[Inquiry], prover: Prover
) -> RulesResult:
    schedule.investigate(inquiries, prover.deadline)
    result = _known(question, inquiries)
    proofs = [inquiry.proof for inquiry in inquiries if inquiry.proof]
    if len(proofs) == len(inquiries):
        return _proved(result, proofs, prover)
    if result.verdict is Verdict.REFUTED:
        return result
    reason = "no method settled it"
    if not inquiries[0].can_play:
        reason += f", and games are played only on boards of up to {MAX_MOVES:,} moves"
    return _unproved(result, [each.induction for each in inquiries if each.is_open], reason, prover)


def _for_all_sizes(
    question: RulesResult,
    strategy: RoleStrategy,
    sizes: Sizes,
    orders: Sequence[Role | None],
    on_boards: Sequence[Sequence[Inquiry]],
    prover: Prover,
) -> RulesResult:
    run, inductions = prover.deadline, list[Induction | None]()
    if not sizes.is_inhabited(prover):
        return evolve(question, reason="Z3 cannot tell whether any size meets the condition")

    def is_refuted(inquiries: Sequence[Inquiry], seconds: float) -> bool:
        schedule.try_quickly(inquiries, run)
        if seconds:
            schedule.search(inquiries, run, seconds)
        return any(inquiry.lost for inquiry in inquiries)

    for inquiries in on_boards:
        if inquiries[0].start.board.side <= _LONGEST_SIDE_TRIED_FIRST and is_refuted(inquiries, 0):
            return _known(question, inquiries)
    for seconds in schedule.passes(run):
        this_pass = run.within(seconds)
        if isinstance(strategy, RuleStrategy):
            half = evolve(prover, deadline=run.within(seconds / 2))
            attempts = (partial(induct_for, sizes, strategy, opens(strategy, o)) for o in orders)
            inductions = [
                run.attempt(half.deadline.remaining, lambda _: attempt(half))  # noqa: B023
                for attempt in attempts
            ]
            if len(proofs := [Proof.by(i) for i in inductions if i and i.holds]) == len(orders):
                return _proved(evolve(question, state=_broken(inductions)), proofs, prover)
        for quickly in (True, False):
            for place, inquiries in enumerate(on_boards):
                share = 0 if quickly else 0.9 / min(8, len(on_boards) - place)
                if this_pass.remaining and is_refuted(inquiries, share * this_pass.remaining):
                    return _known(question, inquiries)
    reason = "no induction covers every size, and no game was lost on the smallest boards"
    return _unproved(evolve(question, state=_broken(inductions)), inductions, reason, prover)


def _known(question: RulesResult, inquiries: Sequence[Inquiry]) -> RulesResult:
    """All that the methods have shown, short of a proof."""
    if not inquiries:
        return question
    lost = [(len(each.lost[1].game), each.lost, each) for each in inquiries if each.lost]
    rounds = min((each.safe_rounds for each in inquiries if not each.proof), default=-1)
    result = evolve(
        question,
        state=_broken(inquiry.induction for inquiry in inquiries),
        safe_rounds=rounds if rounds >= 0 else None,
        dead_rules=tuple(sorted(frozenset.intersection(*(i.dead_rules for i in inquiries)))),
    )
    if not lost:
        return result
    _, (method, loss), inquiry = min(lost, key=lambda each: each[0])
    return evolve(
        result.refuted_by(loss),
        board=inquiry.start.board,
        first=inquiry.first,
        methods=(method,),
        rules=loss.rules if question.rule_file else None,
        reply_rule=loss.reply_rule,
        safe_rounds=None,
    )


def _proved(result: RulesResult, proofs: Sequence[Proof], prover: Prover) -> RulesResult:
    """One proof for each order of play. The evidence is that of the weakest."""
    invariants = [proof.invariant for proof in proofs if proof.invariant is not None]
    assumes = _once(step for proof in proofs for step in proof.assumes)
    attempt = sum((proof.attempt for proof in proofs), Attempt())
    proved = evolve(result, verdict=Verdict.PROVED)
    if attempt.obligations and not (proved := prover.conclude(result, attempt)).ok:
        return proved
    if not attempt.obligations and (prover.export or prover.cross_check):
        proved = proved.noting("This proof has no obligations to export or to cross-check.")
    is_symbolic = all(proof.attempt.obligations for proof in proofs)
    return evolve(
        proved,
        evidence=proved.evidence if is_symbolic else exhausted(),
        assumes=assumes if result.rule_file else (_NO_STATE,),
        methods=_once(proof.method for proof in proofs),
        invariant=_once(text for each in invariants for text in each) if invariants else None,
        moves=max((proof.moves for proof in proofs if proof.moves is not None), default=None),
    )


def _unproved(
    result: RulesResult, inductions: Sequence[Induction | None], reason: str, prover: Prover
) -> RulesResult:
    failed = next((each for each in inductions if each and not each.holds), None)
    if prover.deadline.timeout is None:
        reason += f". The search stops after {schedule.USUAL_SECONDS:.0f} s unless given a time-out"
    return prover.record(evolve(result, reason=reason), failed.attempt if failed else Attempt())


def _broken(inductions: Iterable[Induction | None]) -> BrokenStep | None:
    return next((each.broken for each in inductions if each and each.broken), None)


def _fits(strategy: RoleStrategy, board: Board) -> bool:
    try:
        if isinstance(strategy, RuleStrategy):
            require_fit(strategy, board)
    except BadInput:
        return False
    return True


def _once(items: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(items))
