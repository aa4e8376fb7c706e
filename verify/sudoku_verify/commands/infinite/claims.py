"""The claims about infinite boards: what each says, its lemmas, and what stays on paper."""

from collections.abc import Callable, Iterable
from itertools import chain

from attrs import evolve, frozen

from sudoku_verify.commands.infinite import constructions, counting, steps
from sudoku_verify.encoding.infinite.rules import Shape
from sudoku_verify.evidence.obligations import Obligation
from sudoku_verify.evidence.result import Verdict

_BOUNDED = "induction on the number of moves: a finite position has a bound"
_PIGEONHOLE = "induction on the number of holes, from pigeonhole-base and pigeonhole-step"
_LISTED = "the enumeration lists every requirement (tested, not proved)"
_LIMIT = (
    "induction over the turns, and the limit stage: a union of a chain of legal positions is "
    "legal, and meets every requirement that one of them meets"
)
_SMALL = (
    "cardinal arithmetic, with choice: the requirements can be listed in order type kappa, and "
    "fewer than kappa moves leave a value of each infinite coordinate untouched"
)
_STAYS_SMALL = "cardinal arithmetic: before turn kappa, fewer than kappa moves have been made"
_CHOICE = "Solver can choose a solution on each turn; no computable strategy is claimed"
_PAIRS = "the labellings use pairs as labels, of which there are countably many"
_SHIFT = (
    "every infinite set of rows has a one-to-one shift that misses one (with choice; "
    "block-shift-exists is the countable case)"
)
_FEW = "finitely many moves leave a member of an infinite set untouched"


@frozen
class Argument:
    """If every lemma holds, and the steps in `assumes` do, the statement has this `verdict`."""

    statement: str
    lemmas: tuple[Obligation, ...] = ()
    assumes: tuple[str, ...] = ()
    verdict: Verdict = Verdict.PROVED
    reason: str | None = None
    theorem: str | None = None
    """The id of the Lean theorem that settles the statement, where it is not the claim's own."""

    def adding(
        self, statement: str, *lemmas: Iterable[Obligation], assumes: Iterable[str]
    ) -> "Argument":
        """An argument for another statement, which builds on this one."""
        return Argument(statement, (*self.lemmas, *chain(*lemmas)), (*self.assumes, *assumes))


def _never_stuck(shape: Shape) -> Argument:
    return Argument(
        "a finite legal position always has a legal move",
        (*steps.finiteness(shape), *steps.spare_move(shape)),
        (_BOUNDED,),
    )


def _step(shape: Shape) -> Argument:
    return Argument(
        "any one requirement can be met, given an untouched value of each infinite coordinate",
        (*counting.room(shape), *steps.steps(shape)),
        (_PIGEONHOLE,) if counting.needs_pigeonhole(shape) else (),
    )


def _requirement_step(shape: Shape) -> Argument:
    return _step(shape).adding(
        "any one requirement can be met from any finite legal position",
        steps.finiteness(shape),
        assumes=[_BOUNDED],
    )


def _finite_extends(shape: Shape) -> Argument:
    return _requirement_step(shape).adding(
        "every finite legal position extends to a solution",
        steps.stays_legal(shape),
        steps.deadlines(),
        assumes=[_LISTED, _LIMIT],
    )


def _solver_countable(shape: Shape) -> Argument:
    # The lemmas allow for any legal moves between Solver's, so Spoiler needs none of his own.
    return evolve(
        _finite_extends(shape),
        statement="Solver wins in omega turns, first or second, from any finite legal start, "
        "against finitely many Spoiler moves a turn",
    )


def _small_extends(shape: Shape) -> Argument:
    shape = evolve(shape, any_cardinal=True)
    return _step(shape).adding(
        f"on {_boxes(shape)} boxes, for any infinite kappa, every legal position smaller than "
        "kappa extends to a solution",
        steps.stays_legal(shape),
        assumes=[_SMALL, _STAYS_SMALL, _LIMIT],
    )


def _solver_any_cardinal(shape: Shape) -> Argument:
    return evolve(
        _small_extends(shape),
        statement=f"on {_boxes(shape)} boxes, for any infinite kappa, Solver wins in kappa turns "
        "from a legal start smaller than kappa; Spoiler may make fewer than kappa moves a turn if "
        "kappa is regular, and a fixed number below kappa if it is singular",
    )


def _solver_vs_infinite_moves(shape: Shape) -> Argument:
    return Argument(
        "from an extendable start, Solver wins in omega turns against infinitely many Spoiler "
        "moves a turn that keep the position extendable",
        (*steps.steps_within_a_solution(shape), *steps.deadlines()),
        (_CHOICE, _LISTED, _LIMIT),
    )


def _integers_naturals(shape: Shape) -> Argument:
    return Argument(
        "the boards over the integers and over the naturals are isomorphic",
        tuple(constructions.isomorphism(shape)),
    )


def _full_is_not_solved(shape: Shape) -> Argument:
    return Argument(
        "a full legal labelling can miss a label, and every unit can hold every label while a "
        "cell is empty; on a finite board neither happens",
        (
            *constructions.full_labelling(shape),
            *constructions.sparse_labelling(shape),
            *counting.finite_units(),
        ),
        (_PAIRS, _PIGEONHOLE),
    )


def _asymmetric_block(shape: Shape) -> Argument:
    if not _has_finite_side(shape):
        return Argument(
            "on lambda x kappa boxes, both infinite, lambda moves can shut a label out of a row",
            tuple(constructions.blocking()),
            (_SHIFT,),
        )
    step = _step(evolve(shape, any_cardinal=True))
    return Argument(
        f"on {_boxes(shape)} boxes, kappa infinite, {shape.n or shape.k} moves can shut a label "
        "out of a row",
        step.lemmas,
        (*step.assumes, _FEW),
        Verdict.REFUTED,
        "no finite legal position shuts a label out of any unit",
        "asymmetric-block-finite-fails",
    )


def _asymmetric_spoiler(shape: Shape) -> Argument:
    wins = "Spoiler wins from the empty board with one move a turn"
    if not _has_finite_side(shape):
        return Argument(
            f"on lambda x kappa boxes, with infinite lambda < kappa, {wins}",
            verdict=Verdict.UNKNOWN,
            reason="no lemma here reaches two infinite sides. The Lean theorem asymmetric-solver "
            "says that Solver wins there, and `sudoku-verify theorems` checks it. For a finite "
            "side, give -n, -k or --all-sizes",
            theorem="asymmetric-solver",
        )
    return evolve(
        _small_extends(shape),
        statement=f"on {_boxes(shape)} boxes, kappa infinite, {wins}",
        verdict=Verdict.REFUTED,
        reason="Solver wins in kappa turns, moving first or second",
        theorem="asymmetric-solver",
    )


def _jigsaw_infinite(_: Shape) -> Argument:
    return Argument(
        "an infinite jigsaw board that has solutions can have a finite legal position that is "
        "unextendable",
        tuple(constructions.brick_wall()),
    )


def _has_finite_side(shape: Shape) -> bool:
    return (shape.n, shape.k) != (None, None)


def _boxes(shape: Shape) -> str:
    return f"{shape.n or 'kappa'} x {shape.k or 'kappa'}"


JIGSAW = "jigsaw-infinite"

CLAIMS: dict[str, Callable[[Shape], Argument]] = {
    "never-stuck": _never_stuck,
    "requirement-step": _requirement_step,
    "finite-extends": _finite_extends,
    "small-extends": _small_extends,
    "solver-countable": _solver_countable,
    "solver-vs-infinite-moves": _solver_vs_infinite_moves,
    "integers-naturals": _integers_naturals,
    "solver-any-cardinal": _solver_any_cardinal,
    "full-is-not-solved": _full_is_not_solved,
    "asymmetric-block": _asymmetric_block,
    "asymmetric-spoiler": _asymmetric_spoiler,
    JIGSAW: _jigsaw_infinite,
}
