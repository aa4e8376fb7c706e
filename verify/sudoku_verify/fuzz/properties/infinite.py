"""Infinite boards: the model against the encoding, and Solver against hostile Spoilers."""

from itertools import islice

import z3
from attrs import evolve
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from sudoku_models.infinite import jigsaw, labellings
from sudoku_models.infinite.board import (
    COORDINATES,
    Axis,
    Coordinate,
    InfiniteBoard,
    InfiniteMove,
    Requirement,
    carry,
    requirements_met,
)
from sudoku_models.infinite.enumeration import index_of, requirement_at, requirements
from sudoku_models.infinite.position import InfinitePosition
from sudoku_models.infinite.solver import Agenda, witness
from sudoku_verify.encoding.infinite import examples, rules
from sudoku_verify.fuzz.property import Game, agree, for_all, for_all_games
from sudoku_verify.solvers.z3_solver import Z3Solver

_SIDES = [(None, None), *((n, None) for n in (2, 3, 1)), *((None, k) for k in (2, 3, 1))]
_BOARDS = st.builds(
    lambda sides, naturals: InfiniteBoard(*sides, naturals=naturals),
    st.sampled_from(_SIDES),
    st.booleans(),
)
# Moves are drawn as ranks, which suit every board. Most are small, so that moves conflict.
_RANK = st.sampled_from([0, 1, 2, 0, 1, 2, 3, 10**30])
_RANKS = st.tuples(*[_RANK] * len(COORDINATES))
_STARTS = st.lists(_RANKS, min_size=1, max_size=6)

Ranks = tuple[int, ...]


def _value(axis: Axis, rank: int) -> int:
    return axis.value(rank % axis.size if axis.size else rank)


def _move(board: InfiniteBoard, ranks: Ranks) -> InfiniteMove:
    return InfiniteMove(*map(_value, board.axes.values(), ranks))


def _position(board: InfiniteBoard, start: list[Ranks]) -> InfinitePosition:
    position = InfinitePosition(board)
    for ranks in start:
        if position.allows(move := _move(board, ranks)):
            position.add(move)
    return position


def _shape(board: InfiniteBoard) -> rules.Shape:
    return rules.Shape(board.n, board.k, board.naturals)


def _terms(move: InfiniteMove) -> rules.Terms:
    return {c: z3.IntVal(value) for c, value in move._asdict().items()}


def _placed(moves: list[InfiniteMove]) -> rules.Placed:
    placed = [_terms(move) for move in moves]
    return lambda move: z3.Or([rules.meets(move, each) for each in placed])


def _possible(*formulas: z3.BoolRef) -> bool | None:
    solver = Z3Solver()
    solver.add(*formulas)
    return solver.check()


def _number(term: z3.ArithRef) -> int:
    return int(z3.simplify(term).as_long())


@for_all(_BOARDS, _STARTS, _RANKS, premise="the move conflicts with the position")
def infinite_legality_matches_z3(board: InfiniteBoard, start: list[Ranks], ranks: Ranks) -> bool:
    position, move, shape = _position(board, start), _move(board, ranks), _shape(board)
    moves, allowed = list(position), position.allows(move)
    agree(allowed, _possible(rules.allows(shape, _placed(moves), _terms(move))), f"playing {move}")
    legal = _possible(rules.is_legal(shape, _placed([*moves, move])))
    agree(allowed or move in moves, legal, f"the position with {move}")
    return not allowed


@for_all(_BOARDS, _STARTS, _RANKS, st.integers(0, 3), premise="the requirement is unmet")
def infinite_witness_matches_z3(
    board: InfiniteBoard, start: list[Ranks], ranks: Ranks, which: int
) -> bool:
    position, wanted, shape = _position(board, start), _move(board, ranks), _shape(board)
    placed, kind = _placed(list(position)), list(rules.FIXED)[which]
    requirement, fixed = requirements_met(wanted)[which], rules.requirement_of(_terms(wanted), kind)
    unmet = not position.meets(requirement)
    agree(unmet, _possible(rules.is_unmet(shape, placed, fixed)), f"lacking {requirement}")
    if not unmet:
        return False
    move, unknown = witness(position, requirement), {**shape.move("move"), **fixed}
    chosen = rules.is_witness(shape, placed, kind, unknown)
    agree(True, _possible(chosen, rules.meets(unknown, _terms(move))), f"the witness {move}")
    ours, other = (
        terms if board.naturals else rules.carried(shape, terms, rules.to_natural)
        for terms in (_terms(move), unknown)
    )
    earlier = z3.Or([other[c] < ours[c] for c in COORDINATES])
    agree(False, _possible(chosen, earlier), f"a witness before {move}")
    return True


@for_all(_BOARDS, st.integers(0, 300) | st.integers(0, 10**60), _RANKS, premise="always")
def infinite_index_has_an_inverse(board: InfiniteBoard, index: int, ranks: Ranks) -> bool:
    requirement = requirement_at(board, index)
    agree(index_of(board, requirement), index, f"the index of {requirement}")
    if index <= 300:
        agree(next(islice(requirements(board), index, None)), requirement, f"entry {index}")
    for each in requirements_met(_move(board, ranks)):
        agree(requirement_at(board, index_of(board, each)), each, "the entry at its index")
    return True


@for_all(_BOARDS, _RANKS, premise="the sparse labelling fills the cell")
def infinite_examples_match_z3(board: InfiniteBoard, ranks: Ranks) -> bool:
    move, shape = _move(board, ranks), _shape(board)
    terms, cell = _terms(move), move[:4]
    other = evolve(board, naturals=not board.naturals)
    image = rules.carried(shape, terms, rules.to_integer if board.naturals else rules.to_natural)
    agree(carry(move, board, other), tuple(map(_number, image.values())), f"the image of {move}")

    full = tuple(map(_number, examples.full_label(shape, terms)))
    agree(labellings.full_label(board, cell), full, f"the full label of {cell}")
    filled = z3.is_true(z3.simplify(examples.is_sparsely_filled(shape, terms)))
    sparse = tuple(map(_number, examples.sparse_label(shape, terms))) if filled else None
    agree(labellings.sparse_label(board, cell), sparse, f"the sparse label of {cell}")
    return bool(filled)


@for_all(st.integers(), st.integers(-4, 4) | st.integers(), premise="always")
def infinite_jigsaw_matches_z3(row: int, column: int) -> bool:
    place = (z3.IntVal(row), z3.IntVal(column))
    agree(jigsaw.region_of(row, column), _number(examples.brick_of(place)), "the brick")
    agree(jigsaw.solved_label(row, column), _number(examples.wall_label(place)), "the label")
    return True


class _HostileGame(Game):
    """Spoiler moves as often as he likes between Solver's turns."""

    @initialize(board=_BOARDS, start=_STARTS)
    def begin(self, board: InfiniteBoard, start: list[Ranks]) -> None:
        self.board, self.position = board, _position(board, start)
        self.agenda, self.turns = Agenda(self.position), 0

    @rule(ranks=_RANKS)
    def spoiler_plays_anywhere(self, ranks: Ranks) -> None:
        self._try(_move(self.board, ranks))

    @rule(coordinate=st.sampled_from(COORDINATES), rank=_RANK)
    def spoiler_takes_her_move_away(self, coordinate: Coordinate, rank: int) -> None:
        planned = witness(self.position, self.agenda.first_unmet())
        value = _value(self.board.axes[coordinate], rank)
        self.met_premise |= self._try(planned._replace(**{str(coordinate): value}))

    @rule(turns=st.integers(1, 4))
    def solver_plays(self, turns: int) -> None:
        for _ in range(turns):
            move = witness(self.position, self.agenda.first_unmet())
            agree(self._try(move), True, f"whether Solver's {move} is legal")
            self.turns += 1

    @invariant()
    def deadlines_are_met(self) -> None:
        met: set[Requirement] = {each for move in self.position for each in requirements_met(move)}
        agree(len(met), 4 * len(self.position), "requirements met, four for each move")
        late = [r for r in islice(requirements(self.board), self.turns) if r not in met]
        agree(late, [], "requirements past their deadline")

    def _try(self, move: InfiniteMove) -> bool:
        if allowed := self.position.allows(move):
            self.position.add(move)
        return allowed


infinite_deadlines_are_met = for_all_games(
    "infinite_deadlines_are_met",
    _HostileGame,
    premise="Spoiler took a planned move away",
    steps=20,
)
