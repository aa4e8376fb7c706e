"""A strategy's turns on move sets: quickly for a rule file, and watchfully for Python code."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, assert_never

from sudoku_models import Move, Position, formulas as f
from sudoku_models.expressions import MAX_DIGITS
from sudoku_models.python_strategy import PythonStrategy, without_history
from sudoku_models.rule_play import MemoryOverflow
from sudoku_models.rule_strategy import Rule, RuleStrategy
from sudoku_verify.prover.hidden_state import Watch
from sudoku_verify.prover.rules.closures import (
    Machine,
    Names,
    Value,
    all_of,
    move_number,
    some,
)
from sudoku_verify.search.layout import bits
from sudoku_verify.search.move_sets import MoveSets

Memory = tuple[int, ...]
"""All that a strategy knows, beside the position and the opponent's last move."""

_TOO_LARGE = 10**MAX_DIGITS
_ENTRIES_KEPT = 200_000


class Answer(NamedTuple):
    """`move` is 0 if there is none on the board, and `rule` if no rule was reached."""

    move: int
    memory: Memory
    rule: int = 0


class RulePlayer:
    """The memory is the file's own. Fuzzed against `sudoku_models.rule_play.decide`."""

    def __init__(self, strategy: RuleStrategy, sets: MoveSets) -> None:
        self.first_memory = tuple(value for _, value in strategy.memory)
        self.machine = Machine(sets.board, [name for name, _ in strategy.memory])
        self._rules = [_Rule(rule, strategy, self.machine) for rule in strategy.rules]

    def answer(self, position: int, legal: int, last: int, memory: Memory) -> Answer:
        self.machine.load(position, legal, last, memory)
        for number, rule in enumerate(self._rules, 1):
            try:
                if rule.applies():
                    return Answer(rule.move(), rule.remembered(memory), number)
            except ZeroDivisionError:
                return Answer(0, memory, number)
        return Answer(0, memory)


class _Rule:
    def __init__(self, rule: Rule, strategy: RuleStrategy, machine: Machine) -> None:
        names = machine.names
        for name in rule.choose:
            names = machine.binding(names, name)
        self.applies = _search(rule, machine, names)
        """Leaves the first tuple that fits in the registers."""
        row, column, label = (machine.value(formula.root, names) for formula in rule.play)
        side = machine.board.side
        self.move: Value = lambda: move_number(side, row(), column(), label())
        places = {name: place for place, (name, _) in enumerate(strategy.memory)}
        self._changes = [
            (places[name], machine.value(formula.root, names), formula)
            for name, formula in rule.remember
        ]

    def remembered(self, memory: Memory) -> Memory:
        entries = list(memory)
        for place, value, formula in self._changes:
            entries[place] = value()
            if abs(entries[place]) >= _TOO_LARGE:
                raise MemoryOverflow(formula)
        return tuple(entries)


def _search(rule: Rule, machine: Machine, names: Names) -> Value:
    """Nested loops over `choose`, with each part of an `and` tested as far out as it can be."""
    # If a part can lack a value, then the order of the tests is part of the meaning.
    keeps_order = any(map(_can_fail, f.walk(rule.when.root)))
    tests: list[list[Value]] = [[] for _ in range(len(rule.choose) + 1)]
    depth = 0
    for part in f.conjuncts(rule.when.root):
        depth = max(depth * keeps_order, _depth(part, rule.choose))
        tests[depth].append(machine.value(part, names))
    search = all_of(tests.pop())
    for name in reversed(rule.choose):
        search = all_of([*tests.pop(), some(machine.loop(names[name], search))])
    return search


def _can_fail(node: f.Node) -> bool:
    """Whether the node may have no value though each of its children has one."""
    match node:
        case f.Operation(_, operator, right):
            is_safe_divisor = isinstance(right, f.Number) and right.value != 0
            return operator not in ("+", "-", "*") and not is_safe_divisor
        case f.Aggregate(fold):
            return fold not in ("all", "any", "sum")
        case f.Number() | f.Name() | f.Negative() | f.Abs() | f.Power() | f.Extremum():
            return False
        case f.Not() | f.And() | f.Or() | f.Comparison() | f.Conditional():
            return False
        case f.At() | f.Box() | f.Legal():
            return False
    assert_never(node)


def _depth(part: f.Node, choose: Sequence[str]) -> int:
    used = f.free_names(part)
    return max((depth for depth, name in enumerate(choose, 1) if name in used), default=0)


class PythonPlayer:
    """The memory is the game so far, or as much of it as the strategy is shown."""

    first_memory: Memory = ()

    def __init__(self, strategy: PythonStrategy, sets: MoveSets, watch: Watch) -> None:
        self._strategy, self._sets, self._watch = strategy, sets, watch
        numbers = range(1, sets.layout.move_count + 1)
        self._move = {number: sets.layout.move(number) for number in numbers}.__getitem__
        # Many games pass through one position, and making it costs more than most strategies do.
        self._position = lru_cache(_ENTRIES_KEPT // sets.layout.size)(self._new_position)

    def answer(self, position: int, legal: int, last: int, memory: Memory) -> Answer:
        game = (*memory, last) if last else memory
        reply = self._watch.ask(self._reply, position, game)
        move = self._sets.layout.number(reply) if reply and reply.is_on(self._sets.board) else 0
        game, shown = (*game, move), self._strategy.last_moves
        # One of the moves shown next time is the opponent's, which is still to come.
        return Answer(move, game if shown is None else game[max(0, len(game) - shown + 1) :])

    def _reply(self, position: int, game: Memory) -> Move | None:
        try:
            return self._strategy.reply(self._position(position), tuple(map(self._move, game)))
        except ZeroDivisionError:
            return None

    def _new_position(self, position: int) -> Position:
        return without_history(Position(self._sets.board, map(self._move, bits(position))))
