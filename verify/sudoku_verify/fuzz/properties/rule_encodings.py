"""Rule files in the model against every form that the prover can ask for.

A form is built with variables, as for a proof, and only then pinned to a real game. That game
must be possible in the form, or a proof could overlook it. Unless the form `assumes` something,
nothing else may be.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

import z3
from attrs import frozen
from hypothesis import strategies as st

from sudoku_models import Board, Player, Position, formulas as f
from sudoku_models.expressions import Expression
from sudoku_models.printing import text_of
from sudoku_models.rule_strategy import STATE_NAMES, RuleStrategy
from sudoku_models.solutions import solutions
from sudoku_verify.encoding.finite import link
from sudoku_verify.encoding.finite.rules import Term
from sudoku_verify.encoding.rule_files import forms
from sudoku_verify.encoding.rule_files.forms import Form, Kind
from sudoku_verify.encoding.rule_files.label_blind import label_names
from sudoku_verify.encoding.rule_files.states import Played, State, Unencodable
from sudoku_verify.evidence.obligations import Engine
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.evaluating import Pinned
from sudoku_verify.fuzz.property import Property, for_all
from sudoku_verify.fuzz.rule_generators import MEMORY, blind_spoilers, rule_strategies, trees
from sudoku_verify.fuzz.scenes import EXAMPLES, Case, Moment, Scene, Step, scenes
from sudoku_verify.prover.sizes import Sizes
from sudoku_verify.runtime.deadline import NEVER
from sudoku_verify.runtime.threads import using_z3

_OBLONGS = st.sampled_from([Board(2, 3), Board(3, 2)])
_LONGEST_SIDE_SOLVED = 4
_MOST_STEPS_ENCODED = 2
_FORMULAS_A_CASE = 3
_NAMES = (*STATE_NAMES, *MEMORY)


@frozen
class Route:
    """One way for the prover to get a form."""

    kind: Kind
    is_for_all_sizes: bool

    def form(self, start: Position, strategy: RuleStrategy) -> Form | None:
        if not self.is_for_all_sizes:
            return forms.on_board(self.kind, start, strategy, NEVER)
        if start.moves:
            return None
        sizes = Sizes(diagonals=start.board.diagonals)
        return forms.for_all_sizes(
            self.kind, sizes.terms(), sizes.given, link.LEMMAS, strategy, start.board
        )

    def __str__(self) -> str:
        return self.kind.name.lower() + "_for_all_sizes" * self.is_for_all_sizes


@st.composite
def _cases_for(draw: st.DrawFn, route: Route) -> Case:
    """Most of them are such that the route has a form."""
    kinds = ("boxes", "diagonals", *(() if route.is_for_all_sizes else ("jigsaw", "groups")))
    small = generators.boards(_LONGEST_SIDE_SOLVED, min_side=2, kinds=kinds)
    if route.kind is Kind.RENAMED:
        strategy, start = draw(blind_spoilers()), Position(draw(small))
    else:
        strategy, board = draw(rule_strategies(["second"])), draw(small | _OBLONGS)
        start = draw(generators.legal_positions(board, 0 if route.is_for_all_sizes else 4))
        if route.kind is Kind.BITS and board.side <= _LONGEST_SIDE_SOLVED and draw(st.booleans()):
            _, game = draw(generators.games(board))
            start = Position(board, game[: -draw(st.integers(1, 3))])
    scene = draw(scenes(strategy, start))
    cuts = [None, *range(len(scene.steps))]
    near = [cut for cut in cuts if len(scene.steps) - (cut or 0) <= _MOST_STEPS_ENCODED]
    formulas = st.tuples(*[trees(_NAMES)] * _FORMULAS_A_CASE)
    return Case(scene, draw(st.sampled_from(near)), draw(formulas))


def matches_the_model(route: Route, case: Case) -> bool:
    """Raises a `Disagreement`, or tells whether Z3 settled each step."""
    scene = case.scene
    form = route.form(scene.start, scene.strategy)
    if form is None:
        return False
    tells_ends = scene.start.board.side <= _LONGEST_SIDE_SOLVED and _tells_ends(form)
    solution = next(solutions(scene.moments[-1].position), None) if tells_ends else None
    if form.kind is Kind.RENAMED and solution is not None:
        scene = _named_by(solution, scene)
    settled = []
    try:
        state, pinned = _pinned(form, scene, case.cut)
        for number, step in enumerate(scene.steps[case.cut :]):
            played, pinned, claims = _stepped(state, pinned, scene.strategy, step, f"step{number}")
            settled.append(pinned.confirms(claims, f"the move {step.move}", not form.assumes))
            state, pinned = played.after if step.after else state, pinned.also(*claims)
    except Unencodable:
        return False
    for tree in case.formulas:
        with suppress(Unencodable):
            _compare_values(state, pinned, scene.moments[-1], tree)
    if tells_ends:
        _compare_ends(state, pinned, scene.moments[-1], is_extendable=solution is not None)
    return all(settled)


def _named_by(solution: Position, scene: Scene) -> Scene:
    """The scene with its labels renamed, so that the solution's first row reads 1 to N."""
    first_row = [move.label for move in solution if move.row == 1]
    labels = [first_row.index(label) + 1 for label in scene.start.board.labels]
    return scene.renamed(labels, label_names(scene.strategy) or frozenset())


def _pinned(form: Form, scene: Scene, cut: int | None) -> tuple[State, Pinned]:
    now, (state, facts) = scene.moments[cut or 0], form.start() if cut is None else form.any_state()
    known = [*form.given, *form.example, facts]
    if cut is not None:
        known.append(state.equals(now.position, now.last, now.memory))
    pinned = Pinned(known, is_boolean=form.engine in (Engine.BITS, Engine.HARD_BITS))
    pinned.confirms(list(_description(state, now)), "the first state")
    return state, pinned


def _stepped(
    state: State, pinned: Pinned, strategy: RuleStrategy, step: Step, name: str
) -> tuple[Played, Pinned, list[Term]]:
    """The step in the form, what is then known, and what the model says of it."""
    claims: list[Term] = []
    if step.decision is None:
        assert step.move is not None
        played = state.any_move(name)
        pinned = pinned.also(*played.facts, played.equals(step.move))
    else:
        played, rule = state.reply(strategy, name), step.decision.rule
        pinned = pinned.also(*played.facts)

        for number, _ in enumerate(strategy.rules, 1):
            claims.append(_is(played.decides[number - 1], number == rule))
            claims.append(_is(played.applies[number - 1], number == rule and bool(step.move)))
    claims.append(_is(played.is_legal, step.after is not None))
    if step.move is not None and step.after is not None:
        claims += [played.equals(step.move), *_description(played.after, step.after)]
    return played, pinned, claims


def _description(state: State, now: Moment) -> Iterator[Term]:
    """That the state is this moment."""
    yield state.equals(now.position, now.last, now.memory)
    filled = f.Comparison((f.Name("filled"), f.Number(len(now.position.moves))), ("==",))
    yield state.holds(Expression.of(filled))


def _compare_values(state: State, pinned: Pinned, now: Moment, tree: f.Node) -> None:
    """Between them, four questions tell the value of a formula, or that it has none."""
    value = f.Number(now.value(tree) or 0)
    relations: Sequence[f.Relation] = ("==", "<", ">")
    questions = [tree, *(f.Comparison((tree, value), (each,)) for each in relations)]
    claims = [_is(state.holds(Expression.of(each)), bool(now.value(each))) for each in questions]
    pinned.confirms(claims, text_of(tree))


def _tells_ends(form: Form) -> bool:
    """Whether a form says how a game of Solver and Spoiler ends."""
    try:
        form.start()[0].is_full()
    except Unencodable:
        return False
    return True


def _compare_ends(state: State, pinned: Pinned, now: Moment, is_extendable: bool) -> None:
    position = now.position
    empty = {cell for cell in position.board.cells() if position.label_at(cell) is None}
    dead = empty - {move.cell for move in position.legal_moves()}
    pinned.confirms([_is(state.is_full(), not empty)], "whether the board is full")
    pinned.confirms([_is(state.has_dead_cell(), bool(dead))], "whether a cell is dead")
    is_inside = _is(state.is_inside_solution(), is_extendable)
    pinned.confirms([is_inside], "whether the position is extendable", not is_extendable)


def _is(formula: Term, truth: bool) -> Term:
    return formula if truth else z3.Not(formula)


def property_of(route: Route) -> Property:
    name = f"z3_rule_form_{route}_matches_the_model"
    examples = tuple((case,) for case in EXAMPLES)
    decorate = for_all(
        _cases_for(route), premise="Z3 settles each move", examples=examples, name=name
    )
    return decorate(partial(matches_the_model, route))


def _routes() -> Iterator[Route]:
    """Every kind is tried on one board, and for all sizes if it has a form there."""
    probe = RuleStrategy("probe", Player.SECOND, ())
    for kind in Kind:
        yield Route(kind, is_for_all_sizes=False)
        if (route := Route(kind, is_for_all_sizes=True)).form(Position(Board(2)), probe):
            yield route


with using_z3():
    ROUTES = tuple(_routes())
FORMS = tuple(map(property_of, ROUTES))
