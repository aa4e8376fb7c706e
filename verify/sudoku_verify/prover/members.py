"""A claim about a family of strategies says nothing on a board where the family is empty."""

from sudoku_models import Board, Complement, Position
from sudoku_verify.encoding.finite import link
from sudoku_verify.encoding.finite.rules import BoardTerms
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.prover.catalogue import cases_from
from sudoku_verify.prover.induction import Induction, induct
from sudoku_verify.prover.mirror_search import find_mirror, is_searchable


def has_safe_mirror(board: Board, prover: Prover) -> bool:
    """False says only that none was found. Complement, if it is safe, is in every family."""
    empty, terms = Position(board), BoardTerms.of(board)
    [complement] = cases_from(empty, Complement())
    if induct([Induction(terms, complement, lemmas=link.lemmas_for(terms))], prover).holds:
        return True
    return is_searchable(board) and bool(find_mirror(empty, prover.deadline, seed=prover.seed))
