"""States of one board as bits. Nothing is left out, so a solver's answer is a real state."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from itertools import product

from attrs import evolve, frozen

from sudoku_models import Board, Cell, Move, Position
from sudoku_models.expressions import MAX_DIGITS, Expression
from sudoku_models.rule_strategy import Rule, RuleStrategy
from sudoku_verify.encoding.finite.rules import EMPTY, Term
from sudoku_verify.encoding.rule_files.bit_boards import BoardBits, Cells
from sudoku_verify.encoding.rule_files.bit_formulas import BitFormulas, BoardFunctions
from sudoku_verify.encoding.rule_files.circuit import (
    FALSE,
    TRUE,
    Bit,
    Cases,
    Circuit,
    boolean,
    constant,
)
from sudoku_verify.encoding.rule_files.label_blind import is_blind
from sudoku_verify.encoding.rule_files.states import (
    Model,
    Played,
    State,
    Unencodable,
)

MoveBits = tuple[Cases, ...]
"""The row, the column and the label."""


def start_state(
    board: BoardBits, position: Position, strategy: RuleStrategy
) -> tuple["StateBits", Term]:
    clues = {move.cell: move.label for move in position.moves}
    cells = {cell: constant(clues.get(cell, EMPTY)) for cell in board.box_of}
    numbers = {name: constant(0) for name in "rcx"}
    numbers |= {name: constant(value) for name, value in strategy.memory}
    return _state(board, cells, numbers), board.circuit.term(TRUE)


def any_state(
    board: BoardBits, start: Position, strategy: RuleStrategy
) -> tuple["StateBits", Term]:
    """A state with the opponent to move, and what is true of it in every game from `start`."""
    circuit, up_to_side = board.circuit, range(len(board.lines) + 1)
    clues = {move.cell: move.label for move in start.moves}
    cells, is_legal = board.any_cells("at", clues, up_to_side)
    last = {name: circuit.one_of(f"last_{name}", up_to_side) for name in "rcx"}
    r, c, x = (cases for cases, _ in last.values())
    stands = [
        circuit.implies(circuit.all([r[i], c[j], x[y]]), cells[i, j].get(y, FALSE))
        for i, j, y in product(board.lines, repeat=3)
    ]
    all_or_none = [circuit.implies(a[0], b[0]) for a, b in ((r, c), (c, x), (x, r))]
    state = _state(board, cells, {"r": r, "c": c, "x": x})
    memory = {
        name: circuit.one_of(f"memory_{name}", sorted(values))
        for name, values in state.memory_values(strategy).items()
    }
    facts = [is_legal, *stands, *all_or_none, *(fact for _, fact in (last | memory).values())]
    numbers = {name: cases for name, (cases, _) in (last | memory).items()}
    return evolve(state, numbers=numbers), circuit.term(circuit.all(facts))


def _state(board: BoardBits, cells: Cells, numbers: Mapping[str, Cases]) -> "StateBits":
    taken = {
        (number, label): board.holding(cells, group, label)
        for number, group in enumerate(board.groups)
        for label in board.lines
    }

    def filled() -> Cases:
        count = constant(0)
        for cell in cells.values():
            count = board.circuit.combined(int.__add__, count, boolean(-cell.get(EMPTY, FALSE)))
        return count

    return StateBits(board, cells, taken, numbers, cache(filled))


@frozen(eq=False)
class StateBits(State):
    """`taken` says whether a group holds a label. `numbers` are r, c, x and the memory.

    Counting the entries takes many gates, so `filled` waits until a formula asks.
    """

    board: BoardBits
    cells: Cells
    taken: Mapping[tuple[int, int], Bit]
    numbers: Mapping[str, Cases]
    filled: Callable[[], Cases]

    def holds(self, formula: Expression) -> Term:
        if (names := self.board.label_names) and not is_blind(formula.root, names):
            raise Unencodable
        value = self._formulas.value(formula.root, {})
        return self._circuit.term(self._circuit.both(value.defined, value.truth))

    def any_move(self, name: str) -> Played:
        parts = [self._circuit.one_of(f"{name}_{part}", self.board.lines) for part in "rcx"]
        move, facts = zip(*parts, strict=True)
        played = self._played(move, dict(zip("rcx", move, strict=True)), TRUE)
        return evolve(played, facts=[self._circuit.term(self._circuit.all(facts))])

    def reply(self, strategy: RuleStrategy, name: str) -> Played:
        circuit, is_reached = self._circuit, TRUE
        applies, decides, outcomes, facts = [], [], [], []
        for number, rule in enumerate(strategy.rules, 1):
            stops, is_defined, chosen = self._first_fit(rule)
            if self.board.label_names:
                chosen, fact = self._any_fit(rule, stops, f"{name}_rule{number}")
                facts.append(circuit.term(fact))
            formulas = self._formulas_with(chosen)
            move = [formulas.value(formula.root, {}) for formula in rule.play]
            memory = {entry: formulas.value(formula.root, {}) for entry, formula in rule.remember}
            defined = [is_defined, *(value.defined for value in (*move, *memory.values()))]
            applies.append(circuit.all([is_reached, stops, *defined]))
            decides.append(circuit.term(circuit.both(is_reached, stops)))
            kept = {**self.numbers, **{entry: value.cases for entry, value in memory.items()}}
            outcomes.append((applies[-1], [value.cases for value in move], kept))
            is_reached = circuit.both(is_reached, -stops)
        reply = tuple(circuit.chosen((it, move[i]) for it, move, _ in outcomes) for i in range(3))
        remembered = {
            entry: circuit.chosen((it, kept[entry]) for it, _, kept in outcomes)
            for entry in {entry for rule in strategy.rules for entry, _ in rule.remember}
        }
        played = self._played(reply, remembered, circuit.any(applies))
        terms = [circuit.term(each) for each in applies]
        return evolve(played, facts=facts, applies=terms, decides=decides)

    def memory_values(self, strategy: RuleStrategy) -> dict[str, set[int]]:
        """All that each entry can come to hold in a game, if this state stands for any."""
        values = {name: {value} for name, value in strategy.memory}
        # Under some orders of turns, the strategy makes every move.
        for _ in self.cells:
            ranges = {name: sorted(held) for name, held in values.items()}
            for rule in strategy.rules:
                names = ranges | {name: list(self.board.lines) for name in rule.choose}
                free = {name: self._circuit.any_number(name, each) for name, each in names.items()}
                for entry, formula in rule.remember:
                    values[entry].update(self._formulas_with(free).value(formula.root, {}).cases)
            if any(abs(value) >= 10**MAX_DIGITS for held in values.values() for value in held):
                raise Unencodable  # a power of a power soon outgrows any machine
            if all(len(values[name]) == len(ranges[name]) for name in values):
                break
        return values

    def equals(self, position: Position, last: Move | None, memory: Mapping[str, int]) -> Term:
        labels = {move.cell: move.label for move in position.moves}
        numbers = dict(zip("rcx", last.as_list() if last else (0, 0, 0), strict=True), **memory)
        same = [cases.get(labels.get(cell, EMPTY), FALSE) for cell, cases in self.cells.items()]
        same += [self.numbers[name].get(value, FALSE) for name, value in numbers.items()]
        return self._circuit.term(self._circuit.all(same))

    def read(self, board: Board, model: Model) -> tuple[Position, dict[str, int]]:
        labels = {cell: self._read(cases, model) for cell, cases in self.cells.items()}
        position = Position(board, (Move(cell, label) for cell, label in labels.items() if label))
        entries = [name for name in self.numbers if name not in ("r", "c", "x")]
        return position, {name: self._read(self.numbers[name], model) for name in entries}

    def is_full(self) -> Term:
        return self._circuit.term(-self._circuit.any(map(self._is_empty, self.cells)))

    def has_dead_cell(self) -> Term:
        circuit, labels = self._circuit, self.board.lines
        dead = (
            circuit.all([self._is_empty(cell), *(-self._allows(cell, y) for y in labels)])
            for cell in self.cells
        )
        return circuit.term(circuit.any(dead))

    def is_inside_solution(self) -> Term:
        circuit, (solution, is_solution) = self._circuit, self.board.solution
        agree = [
            circuit.implies(case, solution[cell].get(label, FALSE))
            for cell, cases in self.cells.items()
            for label, case in cases.items()
            if label != EMPTY
        ]
        return circuit.term(circuit.all([is_solution, *agree]))

    def _first_fit(self, rule: Rule) -> tuple[Bit, Bit, dict[str, Cases]]:
        """Whether the search of the tuples stops, whether at a true `when`, and where."""
        circuit, stopped = self._circuit, FALSE
        firsts, faults = {}, []
        for numbers in product(self.board.lines, repeat=len(rule.choose)):
            bound = dict(zip(rule.choose, numbers, strict=True))
            when = self._formulas.value(rule.when.root, bound)
            stops = circuit.any([when.truth, -when.defined])
            firsts[numbers] = circuit.both(stops, -stopped)
            faults.append(circuit.both(-when.defined, -stopped))
            stopped = circuit.any([stopped, stops])
        chosen = {
            name: circuit.gathered((numbers[i], first) for numbers, first in firsts.items())
            for i, name in enumerate(rule.choose)
        }
        return stopped, -circuit.any(faults), chosen

    def _any_fit(self, rule: Rule, exists: Bit, name: str) -> tuple[dict[str, Cases], Bit]:
        """Any tuple, and the fact that it meets `when` if one `exists` that does."""
        circuit, lines = self._circuit, self.board.lines
        free = {each: circuit.one_of(f"{name}_{each}", lines) for each in rule.choose}
        facts = [fact for _, fact in free.values()]
        for numbers in product(lines, repeat=len(rule.choose)):
            bound = dict(zip(rule.choose, numbers, strict=True))
            is_chosen = circuit.all([exists, *(free[each][0][i] for each, i in bound.items())])
            facts.append(
                circuit.implies(is_chosen, self._formulas.value(rule.when.root, bound).truth)
            )
        return {each: cases for each, (cases, _) in free.items()}, circuit.all(facts)

    def _played(self, move: MoveBits, numbers: Mapping[str, Cases], exists: Bit) -> Played:
        circuit, board = self._circuit, self.board
        rows, columns, labels = ({i: part.get(i, FALSE) for i in board.lines} for part in move)
        at: dict[Cell, Bit] = {(i, j): circuit.both(rows[i], columns[j]) for i, j in self.cells}
        within = [circuit.any(at[cell] for cell in group) for group in board.groups]
        takes = {(g, y): circuit.both(within[g], labels[y]) for g, y in self.taken}
        is_legal = circuit.all(
            [
                exists,
                *(circuit.any(part.values()) for part in (rows, columns, labels)),
                *(circuit.implies(at[cell], self._is_empty(cell)) for cell in self.cells),
                *(circuit.implies(takes[slot], -self.taken[slot]) for slot in takes),
            ]
        )

        def after(cell: Cell) -> Cases:
            entries = [(y, case) for y, case in self.cells[cell].items() if y != EMPTY]
            entries += [(y, circuit.both(at[cell], labels[y])) for y in board.lines]
            stays_empty = circuit.both(self._is_empty(cell), -at[cell])
            return circuit.gathered([*entries, (EMPTY, stays_empty)])

        def read(model: Model) -> Move | None:
            is_given = model(circuit.term(exists))
            return Move.of(*(self._read(part, model) for part in move)) if is_given else None

        def equals(other: Move) -> Term:
            return circuit.term(circuit.both(at[other.row, other.column], labels[other.label]))

        state = StateBits(
            board,
            {cell: after(cell) for cell in self.cells},
            {slot: circuit.any([self.taken[slot], takes[slot]]) for slot in takes},
            {**self.numbers, **numbers},
            lambda: {count + 1: case for count, case in self.filled().items()},
        )
        return Played(state, circuit.term(is_legal), read, equals)

    def _allows(self, cell: Cell, label: int) -> Bit:
        free = (-self.taken[group, label] for group in self.board.groups_of[cell])
        return self._circuit.all([self._is_empty(cell), *free])

    def _is_empty(self, cell: Cell) -> Bit:
        return self.cells[cell].get(EMPTY, FALSE)

    def _read(self, number: Cases, model: Model) -> int:
        return next(value for value, case in number.items() if model(self._circuit.term(case)))

    @cached_property
    def _formulas(self) -> BitFormulas:
        return self._formulas_with({})

    def _formulas_with(self, chosen: Mapping[str, Cases]) -> BitFormulas:
        n, k = self.board.board.n, self.board.board.k
        names = {"n": constant(n), "k": constant(k), "N": constant(n * k), **self.numbers, **chosen}

        def named(name: str) -> Cases:
            return self.filled() if name == "filled" else names[name]

        board: BoardFunctions = {
            "at": lambda i, j: self.cells[i, j],
            "box": lambda i, j: constant(self.board.box_of[i, j]),
            "legal": lambda i, j, y: boolean(self._allows((i, j), y)),
        }
        return BitFormulas(self._circuit, n * k, named, board)

    @property
    def _circuit(self) -> Circuit:
        return self.board.circuit
