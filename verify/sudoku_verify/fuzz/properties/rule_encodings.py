"""Rule files in the model against their Z3 encodings, in each form that a proof uses.

The state is built with variables, as for an induction, and only then pinned to a real one.
"""

from collections.abc import Mapping

import z3
from attrs import evolve, frozen
from hypothesis import strategies as st

from sudoku_models import Board, Move, Position
from sudoku_models.expressions import Expression
from sudoku_models.rule_play import decide, holds
from sudoku_models.rule_strategy import STATE_NAMES, RuleStrategy
from sudoku_verify.encoding.finite.rules import BoardTerms, Term
from sudoku_verify.encoding.rule_files.label_blind import is_blind
from sudoku_verify.encoding.rule_files.states import State, Unencodable
from sudoku_verify.evidence.obligations import Engine
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.property import agree, for_all
from sudoku_verify.fuzz.rule_generators import MEMORY, formulas, rule_strategies
from sudoku_verify.prover.rules.symbolic.forms import Form, in_bits, in_terms
from sudoku_verify.runtime.deadline import NEVER
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.solvers.z3_solver import BOOLEAN, Z3Solver

_BOARDS = st.sampled_from([Board(2), Board(2, 3), Board(3, 2)]) | generators.boards(
    4, min_side=2, kinds=("boxes", "diagonals", "jigsaw", "groups")
)
_SECONDS = 0.5
"""Z3 may be slow on a formula with quantifiers. That example then counts as vacuous."""


@frozen
class Situation:
    """A legal position, with the opponent's `last` move among its entries."""

    strategy: RuleStrategy
    position: Position
    last: Move | None
    in_bits: bool

    @property
    def memory(self) -> Mapping[str, int]:
        return dict(self.strategy.memory)

    @property
    def form(self) -> Form:
        board = self.position.board
        if self.in_bits:
            return in_bits(Position(board), self.strategy, NEVER)
        return in_terms(BoardTerms.of(board), [], self.strategy, Engine.GENERAL)

    def pinned(self) -> tuple[State, list[Term]]:
        state, facts = self.form.any_state()
        return state, [facts, state.equals(self.position, self.last, self.memory)]

    def must_hold(self, known: list[Term], claim: Term, what: str) -> bool:
        """False if Z3 cannot tell."""

        def can(formula: Term) -> bool | None:
            solver = Z3Solver(BOOLEAN) if self.in_bits else Z3Solver(macro_finder=True)
            solver.add(*known, formula)
            return NEVER.attempt(_SECONDS, lambda time: solver.check(deadline=time))

        answers = can(claim), can(z3.Not(claim))
        if answers[0] is False or answers[1]:
            raise Disagreement(f"the model and Z3 differ on {what}")
        return answers == (True, False)


@st.composite
def situations(draw: st.DrawFn) -> Situation:
    position = draw(generators.legal_positions(_BOARDS, 6))
    last = draw(st.sampled_from([*position, None]))
    return Situation(draw(rule_strategies()), position, last, draw(st.booleans()))


def _parsed(text: str) -> Expression:
    return Expression.parse(text, (*STATE_NAMES, *MEMORY), sees_board=True)


_ANY = formulas((*STATE_NAMES, *MEMORY))
_FORMULAS = _ANY | st.builds("({}) // ({})".format, _ANY, _ANY)


@for_all(situations(), _FORMULAS, premise="Z3 settles the formula")
def z3_rule_formulas_match_the_model(now: Situation, text: str) -> bool:
    """Several comparisons pin down the value, and whether it divides by zero."""
    questions = [_parsed(f"({text}) {test}") for test in ("* 0 == 0", "!= 0", "> 1", "% 3 == 1")]
    try:
        state, known = now.pinned()
        claims = [
            _is(state.holds(each), holds(each, now.position, now.last, now.memory))
            for each in questions
        ]
    except Unencodable:
        return False
    return now.must_hold(known, z3.And(claims), text)


@for_all(situations(), st.data(), premise="the rules give a legal move")
def z3_rule_replies_match_the_model(now: Situation, data: st.DataObject) -> bool:
    board = now.position.board
    move = data.draw(generators.moves(board))
    try:
        state, known = now.pinned()
        moved = state.any_move("move")
        reply = moved.after.reply(now.strategy, "reply")
    except Unencodable:
        return False
    known += [*moved.facts, moved.equals(move)]
    if not now.position.allows(move):
        now.must_hold(known, z3.Not(moved.is_legal), f"whether {move} is legal")
        return False
    position = now.position.play(move)
    decision = decide(now.strategy, position, move, now.memory)
    is_legal = decision.move is not None and position.allows(decision.move)
    claims = [moved.is_legal, _is(reply.is_legal, is_legal)]
    if decision.move is not None and is_legal:
        after = position.play(decision.move)
        numbers = {**decision.memory, "filled": len(after.moves), "x": move.label}
        facts = [f"{name} == {value}" for name, value in numbers.items()]
        facts += [f"at({entry.row}, {entry.column}) == {entry.label}" for entry in after]
        claims += [reply.after.holds(_parsed(fact)) for fact in facts]
        claims += [_is(each, i == decision.rule) for i, each in enumerate(reply.applies, 1)]
        claims.append(reply.equals(decision.move))
    is_settled = now.must_hold([*known, *reply.facts], z3.And(claims), f"the reply to {move}")
    return is_settled and is_legal


_BLIND_OR_NOT = st.sampled_from(
    [
        *("x", "at(r, c)", "at(1, 2)", "R", "0", "1", "r", "(x or r)", "(at(2, 1) and x)"),
        *("legal(1, 1, x)", "legal(1, 2, r)", "at(x, 1)", "(x if r else 0)", "(not at(1, 1))"),
        *(f"sum(legal(1, 1, u) for u in {each})" for each in ("labels", "rows", "range(1, 3)")),
        *(f"sum({each} for u in labels if legal(2, 2, u))" for each in ("u", "u == x", "1 // r")),
    ]
)


@for_all(
    generators.legal_positions(Board(2), 6),
    st.tuples(_BLIND_OR_NOT, st.sampled_from(["==", "!=", "<", "+", "and", "%"]), _BLIND_OR_NOT),
    premise="the formula counts as blind",
)
def label_blind_formulas_survive_renaming(position: Position, parts: tuple[str, ...]) -> bool:
    formula = _parsed(" ".join(parts))
    if not is_blind(formula.root, {"x"}):
        return False
    for names in ((2, 3, 4, 1), (2, 1, 3, 4), (4, 3, 2, 1)):
        renamed = {move: evolve(move, label=names[move.label - 1]) for move in position}
        other = Position(position.board, renamed.values())
        for last in position:
            before = holds(formula, position, last, {"R": 1})
            agree(before, holds(formula, other, renamed[last], {"R": 1}), f"{formula}, renamed")
    return True


def _is(formula: Term, truth: bool) -> Term:
    return formula if truth else z3.Not(formula)
