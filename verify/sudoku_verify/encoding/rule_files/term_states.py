"""States as Z3 terms, for boards of any size.

In an arbitrary state, `filled` is not tied to the position. A proof covers the real states, but a
solver's answer may be none of them.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import product

import z3
from attrs import evolve, frozen

from sudoku_models import Board, Move, Position
from sudoku_models.expressions import Expression
from sudoku_models.rule_strategy import Rule, RuleStrategy
from sudoku_verify.encoding.finite import rules
from sudoku_verify.encoding.finite.expressions import FormulaTerms, Scope
from sudoku_verify.encoding.finite.folds import for_all
from sudoku_verify.encoding.finite.rules import (
    EMPTY,
    BoardTerms,
    CellTerms,
    MoveTerms,
    PositionTerms,
    Term,
)
from sudoku_verify.encoding.finite.tables import lookup
from sudoku_verify.encoding.rule_files.states import (
    Model,
    Played,
    State,
    Unencodable,
    numbered_regions,
)

_NOT_MEMORY = ("r", "c", "x", "filled")


def start_state(
    board: BoardTerms, clues: Sequence[Move], strategy: RuleStrategy, for_matching: bool
) -> tuple["StateTerms", Term]:
    """The start, and what is true of it.

    To instantiate by patterns, Z3 needs the position to be a function, even if it is empty.
    """
    numbers = {"r": 0, "c": 0, "x": 0, "filled": len(clues), **dict(strategy.memory)}
    terms = {name: z3.IntVal(value) for name, value in numbers.items()}
    state = StateTerms(board, None, tuple(map(MoveTerms.of, clues)), terms)
    if not for_matching:
        return state, z3.BoolVal(True)
    position, cell = board.any_position(), _any_cell()
    return evolve(state, unknown=position), z3.ForAll(list(cell), position(cell) == EMPTY)


def any_state(
    board: BoardTerms, clues: Sequence[Move], strategy: RuleStrategy
) -> tuple["StateTerms", Term]:
    """A state with the opponent to move, and what is true of it in every game from these clues."""
    position, last, filled = board.any_position(), board.any_move("last"), z3.Int("filled")
    numbers = dict(zip(_NOT_MEMORY, (*last.numbers, filled), strict=True))
    changing = {name for rule in strategy.rules for name, _ in rule.remember}
    for name, value in strategy.memory:
        numbers[name] = z3.Int(f"memory_{name}") if name in changing else z3.IntVal(value)
    a, b = _any_cell(), _any_cell()
    facts = z3.And(
        z3.ForAll(list(a), z3.And(position(a) >= EMPTY, position(a) <= board.side)),
        z3.ForAll([*a, *b], rules.is_legal(board, position, [a, b])),
        *(rules.holds(board, position, MoveTerms.of(clue)) for clue in clues),
        z3.Or(rules.holds(board, position, last), z3.And([part == 0 for part in last.numbers])),
        filled >= len(clues),
    )
    return StateTerms(board, position, (), numbers), facts


@frozen(eq=False)
class StateTerms(State):
    """The position is `unknown`, or else empty, with `entries` played on it."""

    board: BoardTerms
    unknown: PositionTerms | None
    entries: tuple[MoveTerms, ...]
    numbers: Mapping[str, Term]

    def holds(self, formula: Expression) -> Term:
        formulas = self._formulas([])
        value = formulas.value(formula.root, self._scope)
        if formulas.facts:
            raise Unencodable  # one term cannot carry them both as a hypothesis and as a goal
        return z3.And(z3.simplify(value.defined), value.truth)

    def any_move(self, name: str) -> Played:
        move = self.board.any_move(name)
        after = self._after(move, dict(zip("rcx", move.numbers, strict=True)))
        return Played(after, self._allows(*move.numbers), move.read, _equality(move))

    def reply(self, strategy: RuleStrategy, name: str) -> Played:
        reply, is_reached = self.board.any_move(name), z3.BoolVal(True)
        changing = {entry for rule in strategy.rules for entry, _ in rule.remember}
        memory = {entry: z3.Int(f"{name}_memory_{entry}") for entry in sorted(changing)}
        facts: list[Term] = []
        formulas, applies, decides = self._formulas(facts), [], []
        for number, rule in enumerate(strategy.rules, 1):
            stops, scope, fact = self._first_fit(rule, f"{name}_rule{number}", formulas)
            when, *values = (formulas.value(each.root, scope) for each in rule.formulas)
            defined = z3.simplify(z3.And([value.defined for value in (when, *values)]))
            applies.append(z3.And(is_reached, stops, defined))
            decides.append(z3.And(is_reached, stops))
            numbers = [value.number for value in values]
            kept = {**self.numbers, **dict(zip(dict(rule.remember), numbers[3:], strict=True))}
            results = [part == value for part, value in zip(reply.numbers, numbers, strict=False)]
            results += [term == kept[entry] for entry, term in memory.items()]
            facts += [fact, z3.Implies(applies[-1], z3.And(results))]
            is_reached = z3.And(is_reached, z3.Not(stops))
        # Naming these lets a model be read, though they may hold quantifiers.
        named = [z3.Bool(f"{name}_rule{i}_applies") for i in range(1, len(applies) + 1)]
        facts += [flag == condition for flag, condition in zip(named, applies, strict=True)]
        return Played(
            self._after(reply, memory),
            z3.And(z3.Or(named), self._allows(*reply.numbers)),
            lambda model: reply.read(model) if model(z3.Or(named)) else None,
            _equality(reply),
            facts,
            named,
            decides,
        )

    def equals(self, position: Position, last: Move | None, memory: Mapping[str, int]) -> Term:
        values = (*(last.as_list() if last else (0, 0, 0)), len(position.moves))
        numbers = dict(zip(_NOT_MEMORY, values, strict=True), **memory)
        cell, labels = _any_cell(), rules.position_of(map(MoveTerms.of, position))
        return z3.And(
            z3.ForAll(list(cell), self._label(cell) == labels(cell)),
            *(self.numbers[name] == value for name, value in numbers.items()),
        )

    def read(self, board: Board, model: Model) -> tuple[Position, dict[str, int]]:
        cells = product(board.labels, repeat=2)
        moves = (Move(cell, model(self._label(tuple(map(z3.IntVal, cell))))) for cell in cells)
        memory = {name: model(t) for name, t in self.numbers.items() if name not in _NOT_MEMORY}
        return Position(board, (move for move in moves if move.label != EMPTY)), memory

    def _first_fit(self, rule: Rule, name: str, formulas: FormulaTerms) -> tuple[Term, Scope, Term]:
        """Whether the search of the tuples stops, the scope where it does, and what says so."""

        def stops_at(numbers: Sequence[Term]) -> tuple[Term, Scope]:
            scope = {**self._scope, **dict(zip(rule.choose, numbers, strict=True))}
            when = evolve(formulas, bound=tuple(numbers)).value(rule.when.root, scope)
            stops = z3.Or(z3.Not(z3.simplify(when.defined)), when.truth)
            return z3.And(self.board.in_range(*numbers), stops), scope

        first = [z3.Int(f"{name}_choice_{each}") for each in rule.choose]
        other = [z3.FreshInt("other") for _ in rule.choose]
        stops, (stops_there, scope) = z3.Bool(f"{name}_stops"), stops_at(first)
        is_earlier = z3.BoolVal(False)
        for a, b in zip(other[::-1], first[::-1], strict=True):
            is_earlier = z3.Or(a < b, z3.And(a == b, is_earlier))
        is_passed = z3.Implies(z3.Or(z3.Not(stops), is_earlier), z3.Not(stops_at(other)[0]))
        return stops, scope, z3.And(z3.Implies(stops, stops_there), for_all(other, is_passed))

    def _after(self, move: MoveTerms, numbers: Mapping[str, Term]) -> "StateTerms":
        numbers = {**self.numbers, **numbers, "filled": self.numbers["filled"] + 1}
        return evolve(self, entries=(*self.entries, move), numbers=numbers)

    def _label(self, cell: CellTerms) -> Term:
        position = self.unknown or rules.position_of([])
        for move in self.entries:
            position = rules.play(position, move)
        return position(cell)

    def _at(self, *cell: Term) -> Term:
        return z3.If(self.board.in_range(*cell), self._label(cell), EMPTY)

    def _allows(self, row: Term, column: Term, label: Term) -> Term:
        board, move = self.board, MoveTerms((row, column), label)
        is_free = [z3.Not(board.conflict(entry, move)) for entry in self.entries]
        if self.unknown is not None:
            cell = _any_cell()
            everywhere = z3.ForAll(list(cell), rules.allows(board, self.unknown, move, [cell]))
            # The first is implied, but it gives Z3 a term to instantiate the quantifiers with.
            is_free += [self.unknown(move.cell) == EMPTY, everywhere]
        return z3.And(board.has_move(move), *is_free)

    def _box(self, *cell: Term) -> Term:
        board = self.board
        if board.regions is not None:
            number = lookup(numbered_regions(board.regions), cell)
        else:
            band, stack = (axis.block(line) for axis, line in zip(board.axes, cell, strict=True))
            number = band * board.n + stack + 1
        return z3.If(board.in_range(*cell), number, 0)

    def _formulas(self, facts: list[Term]) -> FormulaTerms:
        functions = {"at": self._at, "legal": self._allows, "box": self._box}
        return FormulaTerms(self.board.side, functions, facts)

    @property
    def _scope(self) -> Scope:
        return {**self.board.sizes, **self.numbers}


def _equality(move: MoveTerms) -> Callable[[Move], Term]:
    return lambda other: move.equals(MoveTerms.of(other))


def _any_cell() -> CellTerms:
    return z3.FreshInt("row"), z3.FreshInt("column")
