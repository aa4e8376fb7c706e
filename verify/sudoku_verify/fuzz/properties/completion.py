"""The completer's proofs and the local search, against the models."""

from itertools import islice

from hypothesis import strategies as st

from sudoku_models import Board, Move, Position
from sudoku_models.solutions import solutions
from sudoku_verify.evidence.certificates import Claim, claim_about, move_lists
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.property import agree, for_all, is_accepted
from sudoku_verify.runtime.deadline import NEVER
from sudoku_verify.search.completion import disproof
from sudoku_verify.search.extension.pencil import Pencil
from sudoku_verify.search.extension.steps import Resolve, as_evidence
from sudoku_verify.search.extension.swapping import Swapping
from sudoku_verify.search.layout import layout_of

_POSITIONS = generators.legal_positions(generators.boards(4, kinds=generators.KINDS), 7)
_GUESSES = 10_000


@for_all(
    _POSITIONS,
    premise="there is a proof of more than one lemma",
    examples=(
        (Position(Board(1, 3, diagonals=True)),),
        (Position(Board(1, 4, diagonals=True), [Move.of(2, 3, 1), Move.of(3, 1, 2)]),),
    ),
)
def the_completer_proves_just_what_the_models_find(position: Position) -> bool:
    """That there is no solution, or one only, or that a clue follows from the others."""
    board, layout = position.board, layout_of(position.board)
    if board.side == 1 or board.dimensions > 2:
        return False
    found, clues = list(islice(solutions(position), 2)), layout.numbers(position)
    about = {"position": move_lists(position)}
    cases: list[tuple[list[int], list[int] | None, bool, Claim]]
    cases = [(clues, None, not found, claim_about(board, "refutation", **about))]
    for first in found[:1]:
        claim = claim_about(board, "completion", **about, unique=True)
        cases.append((clues, layout.numbers(first), len(found) == 1, claim))
        for clue in sorted(position.moves)[:1]:
            others = position.without(clue)
            is_spare = all(clue in each.moves for each in solutions(others))
            claim = claim_about(board, "completion", **about, spare=move_lists([clue]))
            cases.append((layout.numbers(others), [layout.number(clue)], is_spare, claim))
    longest = 0
    for given, goal, is_true, claim in cases:
        proof = disproof(layout, given, goal, _GUESSES)
        agree(proof is not None, is_true, f"whether there is a proof of {claim}")
        if proof is not None:
            steps = [*(each.rows() for each in found[:1]), *as_evidence(layout, [Resolve(*proof)])]
            agree(is_accepted(claim, steps), True, f"the checker's word on {claim}")
            longest = max(longest, len(proof[1]))
    return longest > 1


@for_all(
    generators.legal_positions(generators.boards(6, kinds=generators.KINDS), 5),
    st.integers(0, 2**64),
    premise="the local search finds a solution",
)
def what_local_search_finds_is_a_solution(position: Position, seed: int) -> bool:
    layout = layout_of(position.board)
    labels = Swapping(Pencil.of(layout, layout.numbers(position)), seed).turn(20, NEVER)
    if labels is not None:
        solution = layout.position(layout.numbers_in(labels))
        agree((solution.is_solution, position.moves <= solution.moves), (True, True), "a solution")
    return labels is not None
