"""Mirror is safe on boards of even order, in every number of dimensions at once.

Four lemmas about opposite cells hold whatever the axes are, and the induction needs no more.
"""

import z3

from sudoku_models import Player
from sudoku_verify.encoding.finite import link
from sudoku_verify.encoding.finite.any_dimension import (
    AXIS,
    CELL,
    AnyDimension,
    AnyUnits,
    coordinate,
    mirror,
    on_every_axis,
    opposite,
)
from sudoku_verify.encoding.finite.expressions import encode_expression
from sudoku_verify.encoding.finite.rules import Axis, Term
from sudoku_verify.encoding.finite.strategies import StrategyTerms
from sudoku_verify.evidence.obligations import Obligation, Prover
from sudoku_verify.prover.knowledge import Knowledge, Proof, Setback
from sudoku_verify.prover.result import Method
from sudoku_verify.prover.schedule import afresh
from sudoku_verify.prover.sizes import EveryDimension
from sudoku_verify.prover.symbolic.linking import link_obligations
from sudoku_verify.prover.symbolic.reply_induction import (
    BY_INDUCTION,
    ReplyInduction,
    induct,
    not_vacuous,
)

_IS_A_CASE = "D axes and a side of n^D are one case of any two axes or more and a side of n*n*k"

a, b = z3.Consts("a b", CELL)


@afresh
def in_every_dimension(known: Knowledge, prover: Prover) -> None:
    """Like a family, this has no one board to replay a game on, so it is never refuted."""
    where = known.question.where
    assert isinstance(where, EveryDimension)
    n, k = z3.Ints("n k")
    board = AnyDimension(n, k, arithmetic=link.OPAQUE)
    hidden = AnyUnits(n, k, arithmetic=link.OPAQUE)
    given = [encode_expression(where.assume, {"n": n}).truth, *_definitions(board)]
    lemmas = [Obligation(name, says, given, goal) for name, says, goal in _lemmas(board)]
    attempt = not_vacuous(prover.attempt([*link_obligations([link.REFLECTION]), *lemmas]))
    if attempt.holds:
        facts = [z3.ForAll([a, b], fact) for _, _, fact in _lemmas(hidden)]
        attempt += induct([ReplyInduction(hidden, StrategyTerms(None, mirror), facts)], prover)
    known.player = Player.SECOND
    if attempt.holds:
        assumes = (BY_INDUCTION, _IS_A_CASE)
        known.prove(Proof(method=Method.INDUCTION, attempt=attempt, assumes=assumes))
    else:
        known.setback = Setback(attempt)


def _lemmas(board: AnyUnits) -> list[tuple[str, str, Term]]:
    """The name, the words and the formula of each, about any cells a and b."""

    def share(one: Term, other: Term) -> Term:
        return board.share_unit((one,), (other,))

    has_a, has_b, image = board.has_cell(a), board.has_cell(b), opposite(a)
    return [
        ("symmetric", "sharing a unit goes both ways", share(a, b) == share(b, a)),
        (
            "involution",
            "the opposite of a cell is a cell, whose opposite is the first",
            z3.And(opposite(image) == a, z3.Implies(has_a, board.has_cell(image))),
        ),
        (
            "keeps-units",
            "if two cells share a unit, so do their opposites",
            z3.Implies(z3.And(has_a, has_b, share(a, b)), share(image, opposite(b))),
        ),
        (
            "apart",
            "a cell is not its opposite, and shares no unit with it",
            z3.Implies(has_a, z3.And(image != a, z3.Not(share(a, image)))),
        ),
    ]


def _definitions(board: AnyDimension) -> list[Term]:
    """The board and `opposite`, with what the link to bands and stacks says of cells a and b."""
    [axis], back = board.axes, opposite(opposite(a))
    agree = on_every_axis(lambda i: coordinate(back, i) == coordinate(a, i))
    return [
        board.n >= 1,
        board.k >= 1,
        z3.Distinct(*z3.Consts("one_axis another_axis", AXIS)),
        z3.Implies(agree, back == a),  # a cell is known by its coordinates
        *map(board.reflects, (a, b, opposite(a))),
        link.product_fact(Axis(board.n, board.k, board.arithmetic)),
        link.product_fact(axis),
        on_every_axis(
            lambda i: z3.And([link.REFLECTION.at(axis, coordinate(c, i)) for c in (a, b)])
        ),
    ]
