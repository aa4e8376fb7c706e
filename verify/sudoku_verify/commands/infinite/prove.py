"""Prove claims about infinite boards."""

from collections.abc import Iterable, Mapping

from attrs import evolve

from sudoku_models import BadInput
from sudoku_models.infinite.board import InfiniteBoard
from sudoku_models.infinite.jigsaw import TRAP
from sudoku_verify.arguments import require_type
from sudoku_verify.commands.infinite.claims import CLAIMS, JIGSAW, Argument
from sudoku_verify.commands.infinite.result import ClaimOutcome, InfiniteProveResult
from sudoku_verify.encoding.infinite.rules import Shape
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.evidence.outcomes import Status
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.evidence.run import settle
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.files import FileName
from sudoku_verify.runtime.threads import using_z3


@using_z3()
def infinite_prove(
    claim: str | None = None,
    board: InfiniteBoard | None = None,
    *,
    all_sizes: bool = False,
    timeout: float | None = None,
    export: FileName | None = None,
    cross_check: bool = False,
    seed: int = 0,
) -> InfiniteProveResult:
    """Decide one claim, or with none prove every claim that holds on the board.

    The board is the square one over the integers unless given. With `all_sizes`, its boxes have
    any finite number of rows instead.
    """
    prover = Prover(Deadline(timeout), seed, export, cross_check)
    board = board or InfiniteBoard()
    require_type("the board", board, InfiniteBoard)
    if all_sizes and board.finite_side:
        raise BadInput("--all-sizes covers every finite n with k infinite, so give neither")
    shape = Shape("n" if all_sizes else board.n, board.k, board.naturals)
    arguments = _arguments(claim, shape)
    lemmas = {lemma.name: lemma for argument in arguments.values() for lemma in argument.lemmas}
    question = InfiniteProveResult(
        verdict=Verdict.UNKNOWN,
        n=board.n,
        k=board.k,
        naturals=board.naturals,
        all_sizes=all_sizes,
        claims=_judged(arguments, proved=set()),
        moves=TRAP if JIGSAW in arguments else (),
        theorems=_once(each.theorem or name for name, each in arguments.items()),
    )
    # The arguments of one run all lead to the same verdict.
    first, *_ = arguments.values()
    assumes = _once(step for each in arguments.values() for step in each.assumes)

    def answer() -> InfiniteProveResult:
        if not lemmas:
            return evolve(question, reason=first.reason)
        result = prover.decide(
            question, list(lemmas.values()), first.verdict, reason=first.reason, assumes=assumes
        )
        proved = {each.name for each in result.obligations if each.status is Status.PROVED}
        return evolve(result, claims=_judged(arguments, proved))

    return settle(prover.deadline, answer, question)


def _arguments(claim: str | None, shape: Shape) -> dict[str, Argument]:
    names = [name for name in CLAIMS if name != JIGSAW or shape == Shape()]
    if claim is None:
        every = {name: CLAIMS[name](shape) for name in names}
        return {name: each for name, each in every.items() if each.verdict is Verdict.PROVED}
    if claim not in CLAIMS:
        raise BadInput(f"there is no claim {claim!r}; choose from {', '.join(CLAIMS)}")
    if claim not in names:
        raise BadInput(f"{claim} has a board of its own, so it takes no board options")
    return {claim: CLAIMS[claim](shape)}


def _judged(arguments: Mapping[str, Argument], proved: set[str]) -> tuple[ClaimOutcome, ...]:
    def judged(claim: str, argument: Argument) -> ClaimOutcome:
        names = _once(lemma.name for lemma in argument.lemmas)
        verdict = argument.verdict if proved.issuperset(names) else Verdict.UNKNOWN
        return ClaimOutcome(claim, argument.statement, verdict, names)

    return tuple(judged(*item) for item in arguments.items())


def _once(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))
