"""The encodings, the search and the checker of `extend`, against the model's backtracking."""

import json
from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from hypothesis import strategies as st

from sudoku_models import Board, Move, Position, Symmetry
from sudoku_models.solutions import is_extendable, solutions
from sudoku_verify.commands.extend.extend import extend
from sudoku_verify.commands.extend.options import Request
from sudoku_verify.commands.extend.question import Question
from sudoku_verify.evidence.certificates import board_from_fields, claim_about, move_lists
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.property import agree, for_all, is_accepted
from sudoku_verify.runtime.deadline import NEVER
from sudoku_verify.search import cnf
from sudoku_verify.search.extension.engine import Engine
from sudoku_verify.search.extension.hall import deduce
from sudoku_verify.search.extension.pencil import Pencil
from sudoku_verify.search.extension.remainder import Remainder
from sudoku_verify.search.extension.steps import Hall, as_evidence
from sudoku_verify.search.ground import solve_in_z3
from sudoku_verify.search.layout import layout_of
from sudoku_verify.solvers.cadical import Cadical

_FLAT = ("boxes", "diagonals", "jigsaw", "groups")
SMALL_BOARDS = generators.boards(4, min_side=2, kinds=_FLAT) | st.just(Board(2))
_RANDOMS = st.integers(0, 2**32).map(Random)


@st.composite
def puzzles(draw: st.DrawFn, boards: st.SearchStrategy[Board]) -> Position:
    """A third or so of a solution, perhaps with one wrong clue: these are the close calls."""
    start, random = draw(generators.legal_positions(boards, max_moves=2)), draw(_RANDOMS)
    solution = extend(start).solution or start
    position = Position(start.board, [move for move in solution if random.random() < 0.35])
    wrong = sorted(set(position.legal_moves()) - solution.moves)
    spoil = draw(st.booleans())
    return position.play(random.choice(wrong)) if wrong and spoil else position


_POSITIONS = (
    puzzles(SMALL_BOARDS)
    | generators.legal_positions(SMALL_BOARDS)
    | generators.positions(SMALL_BOARDS, 5)
)


@for_all(
    generators.positions(generators.boards(8, kinds=(*_FLAT, "dimensions"))), premise="it is legal"
)
def layout_has_the_models_units(position: Position) -> bool:
    board, layout = position.board, layout_of(position.board)
    units = {frozenset(layout.cells[cell] for cell in unit) for unit in layout.units}
    agree(units, {frozenset(board.cells_of(unit)) for unit in board.units()}, "units")
    agree(layout.position(layout.numbers(position)), position, "move numbers")
    agree(layout.is_legal(layout.numbers(position)), position.is_legal, "legality")
    return position.is_legal


@for_all(_POSITIONS, premise="it is extendable")
def formulas_agree_with_backtracking(position: Position) -> bool:
    layout, formula = layout_of(position.board), cnf.of_position(position)
    cadical = Cadical(formula.clauses())
    models = {
        "CaDiCaL": cadical.true_variables() if cadical.solve() else None,
        "Z3": solve_in_z3(formula),
    }
    extendable = is_extendable(position)
    for name, model in models.items():
        agree(model is not None, extendable, f"{name} and the model on extendability")
        if model is not None:
            agree(len(model), layout.size, f"the moves in {name}'s solution, and the cells")
            found = layout.position(model)
            agree(found.is_solution and found.moves >= position.moves, True, f"{name}'s solution")
    return extendable


@for_all(_POSITIONS, st.sampled_from(Engine), premise="it is legal")
def extend_agrees_with_backtracking(position: Position, engine: Engine) -> bool:
    result = extend(position, unique=True, minimal=True, count=True, count_limit=3, engine=engine)
    agree(result.verdict is Verdict.ILLEGAL, not position.is_legal, "illegality")
    count = len(list(islice(solutions(position), 4)))
    agree(result.verdict is Verdict.EXTENDABLE, count > 0, "extendability")
    agree((result.count, result.count_complete), (min(count, 3), count <= 3), "the count")
    agree(result.unique, count == 1, "uniqueness")
    if count:
        agree(result.spare, _spare(position), "spare clues")
    elif result.core is not None and position.is_legal:
        agree((is_extendable(result.core), _spare(result.core)), (False, ()), "the core")
    return position.is_legal


@st.composite
def _puzzles_with_symmetries(draw: st.DrawFn) -> tuple[Position, Symmetry]:
    position = draw(puzzles(generators.boards(9, min_side=4, kinds=("boxes", "diagonals"))))
    return position, draw(generators.symmetries(position.board))


@for_all(_puzzles_with_symmetries(), premise="the symmetry changes the position")
def symmetries_keep_extendability(case: tuple[Position, Symmetry]) -> bool:
    position, image = case[0], case[1].of_position(case[0])
    first, second = (extend(each, unique=True, shrink=0) for each in (position, image))
    agree((first.verdict, first.unique), (second.verdict, second.unique), "the answers")
    return image != position


@for_all(
    puzzles(generators.boards(6, min_side=5, kinds=("boxes", "groups"))),
    premise="deduction takes a Hall step",
)
def deduction_loses_no_solution(position: Position) -> bool:
    layout = layout_of(position.board)
    pencil = Pencil.of(layout, layout.numbers(position))
    refuted = deduce(pencil, NEVER)
    # With extra groups, the model's backtracking can take minutes to find that nothing fits.
    solver = Cadical(cnf.of_position(position).clauses())
    if solver.solve():
        agree(layout.position(solution := solver.true_variables()).is_solution, True, "a solution")
        lost = [move for move in solution if not pencil.allows(move)]
        agree((refuted, lost), (False, sorted(pencil.placed.values())), "what deduction keeps")
    return any(isinstance(step, Hall) for step in pencil.steps)


@for_all(_POSITIONS, _RANDOMS, premise="the checker accepts an altered certificate")
def altered_certificates_stay_sound(position: Position, random: Random) -> bool:
    accepted = False
    for certificate in _certificates(position, random):
        for _ in range(12):
            claim, *evidence = altered = _altered(certificate, random)
            if altered != certificate and is_accepted(claim, evidence):
                agree(_is_true(claim), True, f"the accepted claim {claim}")
                accepted = True
    return accepted


def _certificates(position: Position, random: Random) -> Iterator[list[Any]]:
    """A claim and its evidence: as `extend` gives them, and as lemmas alone where those serve."""
    request = Request(unique=random.random() < 0.7, minimal=random.random() < 0.5)
    question = Question(position, request, keeps_certificates=True)
    core = question.answer().core
    [certificate] = question.certificates.values()
    header, *evidence = map(json.loads, certificate.splitlines())
    yield [header["claim"], *evidence]
    if core is not None and core.is_legal:
        layout = layout_of(core.board)
        pencil = Pencil.of(layout, layout.numbers(core))
        if all(
            ways or slot >= layout.requirement_count for slot, ways in pencil.open_ways().items()
        ):
            steps = as_evidence(layout, [Remainder(pencil).refute()])
            yield [claim_about(core.board, "refutation", position=move_lists(core)), *steps]


def _altered(certificate: list[Any], random: Random) -> list[Any]:
    """Change the claim, and perhaps the evidence as a forger might to match."""
    claim, *evidence = certificate
    claim = changed(claim, random) if random.random() < 0.8 else claim
    if random.random() < 0.2:
        claim = {**claim, random.choice(["unique", "minimal", "diagonals"]): random.random() < 0.7}
    if evidence and random.random() < 0.4:
        evidence = changed(evidence, random)
    return [claim, *evidence]


def changed(value: Any, random: Random) -> Any:
    """One small change somewhere in a JSON value."""
    match value:
        case bool():
            return not value
        case int():
            return random.choice([value + 1, value - 1, -value])
        case str():
            return random.choice(["clash", "completion", "refutation", "stuck", "relabel"])
        case dict():
            key = random.choice([*value, *["position"] * 3])
            rest = {name: item for name, item in value.items() if name != key}
            return rest if random.random() < 0.1 else {**rest, key: changed(value[key], random)}
        case [_, *_]:
            i = random.randrange(len(value))
            middle = random.choice([[], [value[i]] * 2, *[[changed(value[i], random)]] * 3])
            return [*value[:i], *middle, *value[i + 1 :]]
    return value


def _is_true(claim: dict[str, Any]) -> bool:
    board = board_from_fields(claim)
    moves = {Move.of(*move) for move in claim["position"]}
    if len({move.cell for move in moves}) < len(moves) or not Position(board, moves).is_legal:
        return bool(claim["kind"] == "clash")
    position = Position(board, moves)
    if claim["kind"] == "refutation":
        core = Position(board, (Move.of(*move) for move in claim.get("core", claim["position"])))
        spare_claimed_absent = claim.get("minimal") and _spare(core)
        return core.moves <= moves and not is_extendable(core) and not spare_claimed_absent
    count = len(list(islice(solutions(position), 2)))
    named = {Move.of(*move) for move in claim.get("spare", [])}
    return (
        claim["kind"] == "completion"
        and count > 0
        and claim.get("unique", count == 1) == (count == 1)
        and not (claim.get("minimal") and _spare(position))
        and (not named or named <= set(_spare(position)))
    )


def _spare(position: Position) -> tuple[Move, ...]:
    """The clues that no other label can replace, in a position that is still extendable."""

    def is_needed(clue: Move) -> bool:
        rest = position.without(clue)
        others = (Move(clue.cell, x) for x in position.board.labels if x != clue.label)
        return any(rest.allows(move) and is_extendable(rest.play(move)) for move in others)

    return tuple(clue for clue in position if not is_needed(clue))
