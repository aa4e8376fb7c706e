"""Whole families of strategies, with uninterpreted functions for the part that varies."""

from collections.abc import Callable, Sequence

import z3

from sudoku_verify.encoding.finite.rules import BoardTerms, MoveTerms, Term
from sudoku_verify.encoding.finite.strategies import StrategyTerms, centre, opposite

MoveMap = Callable[[MoveTerms], MoveTerms]


def any_involution(board: BoardTerms) -> list[StrategyTerms]:
    """Answer in the opposite cell, with the label's image under any involution.

    If N is odd the involution must fix exactly one label, and that label opens in the centre.
    """
    swap = z3.Function("swap", z3.IntSort(), z3.IntSort())
    fixed = z3.Int("fixed_label")

    def reply(move: MoveTerms) -> MoveTerms:
        return MoveTerms(opposite(board, move.cell), swap(move.label))

    def is_involution(move: MoveTerms, others: Sequence[MoveTerms]) -> list[Term]:
        return [
            z3.Implies(board.in_range(x), z3.And(board.in_range(swap(x)), swap(swap(x)) == x))
            for x in (each.label for each in (move, *others))
        ]

    def fixes_one_label(move: MoveTerms, others: Sequence[MoveTerms]) -> list[Term]:
        no_other = z3.Implies(swap(move.label) == move.label, move.label == fixed)
        return [
            *is_involution(move, others),
            z3.And(board.in_range(fixed), swap(fixed) == fixed),
            z3.Implies(board.in_range(move.label), no_other),
        ]

    opening = MoveTerms(centre(board), fixed)
    return [
        StrategyTerms(None, reply, board.side % 2 == 0, "N is even", is_involution),
        StrategyTerms(opening, reply, board.side % 2 == 1, "N is odd", fixes_one_label),
    ]


def disguised_mirror(board: BoardTerms) -> list[StrategyTerms]:
    """Undo any symmetry, answer by any safe mirror, and apply the symmetry again.

    A symmetry is a bijection of moves that keeps conflicts. A safe mirror is a symmetry that is
    its own inverse, keeps its opening in place, and has a legal reply in the first round.
    """
    mirror, disguise, undo = (_any_map(name, board) for name in ("mirror", "disguise", "undo"))

    def case(start: list[MoveTerms], name: str) -> StrategyTerms:
        def axioms(move: MoveTerms, others: Sequence[MoveTerms]) -> list[Term]:
            plain = undo(move)
            near = [plain, mirror(plain)]
            far = [*start, *(image for m in others for image in (undo(m), mirror(undo(m))))]
            is_free = [board.has_move(plain), *(z3.Not(board.conflict(plain, o)) for o in start)]
            return [
                *(_is_undone(board, undo, disguise, m) for m in (move, *others)),
                *(_is_undone(board, disguise, undo, m) for m in near + far),
                *(_is_undone(board, mirror, mirror, m) for m in near + far),
                _keeps_conflict(board, disguise, *near),
                *(_keeps_conflict(board, disguise, a, b) for a in near for b in far),
                *(_keeps_conflict(board, mirror, plain, b) for b in far),
                *(z3.And(board.has_move(o), mirror(o).equals(o)) for o in start),
                z3.Implies(z3.And(is_free), z3.Not(board.conflict(*near))),
            ]

        opening = disguise(start[0]) if start else None
        return StrategyTerms(opening, lambda m: disguise(mirror(undo(m))), case=name, axioms=axioms)

    return [case([], "it has no opening"), case([board.any_move("opening")], "it opens")]


def _any_map(name: str, board: BoardTerms) -> MoveMap:
    sorts = [z3.IntSort()] * (board.dimensions + 2)
    *cell, label = (z3.Function(str(part), *sorts) for part in board.any_move(name).numbers)
    return lambda m: MoveTerms(tuple(line(*m.numbers) for line in cell), label(*m.numbers))


def _is_undone(board: BoardTerms, there: MoveMap, back: MoveMap, move: MoveTerms) -> Term:
    image = there(move)
    return z3.Implies(board.has_move(move), z3.And(board.has_move(image), back(image).equals(move)))


def _keeps_conflict(board: BoardTerms, symmetry: MoveMap, a: MoveTerms, b: MoveTerms) -> Term:
    kept = board.conflict(a, b) == board.conflict(symmetry(a), symmetry(b))
    return z3.Implies(z3.And(board.has_move(a), board.has_move(b)), kept)
