"""The model's rules against the Z3 encoding's."""

import z3
from hypothesis import strategies as st

from sudoku_models import Board, Move, Position
from sudoku_models.move import conflict
from sudoku_verify.encoding.finite import rules
from sudoku_verify.encoding.finite.rules import MoveTerms
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.evaluating import (
    Encoded,
    at_move,
    boards_of_every_kind,
    encodings,
    position_terms,
)
from sudoku_verify.fuzz.property import agree, for_all

_MOVES_TRIED = 36


def _positions(board: Board) -> st.SearchStrategy[Position]:
    """Reachable ones, arbitrary ones, and ones of a single label, which clash most."""
    arbitrary = generators.positions(board, 6)
    one_label = arbitrary.map(lambda moves: Position(board, [Move(m.cell, 1) for m in moves]))
    return generators.legal_positions(board, 6) | arbitrary | one_label


def _is_legal(encoded: Encoded, position: Position) -> bool:
    terms = encoded.terms
    witnesses = [terms.any_cell("witness"), terms.any_cell("other")]
    return encoded.always(rules.is_legal(terms, position_terms(position), witnesses))


@for_all(boards_of_every_kind(), st.data(), premise="two or more moves")
def z3_legality_matches_the_model(encoded: Encoded, data: st.DataObject) -> bool:
    position = data.draw(_positions(encoded.board))
    agree(position.is_legal, _is_legal(encoded, position), "is_legal")
    return len(position.moves) > 1


@for_all(boards_of_every_kind(), st.data(), premise="both legal and illegal moves")
def z3_legal_moves_match_the_model(encoded: Encoded, data: st.DataObject) -> bool:
    board, terms = encoded.board, encoded.terms
    first = data.draw(generators.moves(board))
    others = [m for m in data.draw(generators.positions(board, 2)) if m.cell != first.cell]
    position = Position(board, [first, *others])
    cells = data.draw(st.randoms(use_true_random=True)).sample(
        list(board.cells()), min(board.cell_count, _MOVES_TRIED)
    )
    strays = [Move(first.cell, first.label % board.side + 1), Move(cells[0], board.side + 1)]
    strays.append(Move((0, *cells[0][1:]), 1))
    free = terms.any_move("move")
    # The proofs ask about cells that may be empty, the move's own among them.
    asked = [free.cell, *(MoveTerms.of(move).cell for move in position)]
    allows = encoded.pinned(rules.allows(terms, position_terms(position), free, asked))
    answers = set()
    for move in [*(Move(cell, first.label) for cell in cells), *strays]:
        answer = z3.is_true(at_move(allows, free, move))
        agree(position.allows(move), answer, f"allows {move}")
        answers.add(answer)
    return len(answers) == 2


@st.composite
def _near_moves(draw: st.DrawFn) -> tuple[Encoded, Move, Move]:
    n = draw(st.integers(1, 2000))
    flat = st.builds(Board, st.just(n), st.integers(1, 2000), diagonals=st.booleans())
    board = draw(flat | st.builds(Board, st.just(n), dimensions=st.integers(3, 4)))
    first = draw(generators.moves(board))
    near = [
        draw(st.integers(max(1, line - length), min(board.side, line + length)))
        for line, length in zip(first.cell, board.box_shape, strict=True)
    ]
    return draw(encodings(board)), first, Move(tuple(near), first.label)


@for_all(_near_moves(), premise="different cells")
def z3_conflicts_match_the_model_on_huge_boards(case: tuple[Encoded, Move, Move]) -> bool:
    encoded, a, b = case
    in_z3 = encoded.always(encoded.terms.conflict(MoveTerms.of(a), MoveTerms.of(b)))
    agree(conflict(encoded.board, a, b), in_z3, "conflict")
    return a != b


@for_all(boards_of_every_kind(), st.data(), premise="the symmetry moves the position")
def z3_legality_is_invariant_under_symmetries(encoded: Encoded, data: st.DataObject) -> bool:
    position = data.draw(_positions(encoded.board))
    image = data.draw(generators.symmetries(encoded.board)).of_position(position)
    agree(position.is_legal, image.is_legal, "the model on a position and on its image")
    agree(position.is_legal, _is_legal(encoded, image), "the model, and Z3 on the image")
    return image != position
