"""A rule file's turns on move sets: the fast path beside `sudoku_models.rule_play`."""

from collections.abc import Sequence
from typing import assert_never

from sudoku_models import formulas as f
from sudoku_models.expressions import MAX_DIGITS
from sudoku_models.rule_play import MemoryOverflow
from sudoku_models.rule_strategy import Rule, RuleStrategy
from sudoku_verify.prover.play.compiled import (
    Machine,
    Names,
    Value,
    all_of,
    move_number,
    some,
)
from sudoku_verify.prover.play.players import Answer, FastPlayer, Memory
from sudoku_verify.search.move_sets import MoveSets

_TOO_LARGE = 10**MAX_DIGITS
_CASES_A_UNIT = 2


class RulePlayer(FastPlayer):
    """The memory is the file's own."""

    def __init__(self, strategy: RuleStrategy, sets: MoveSets) -> None:
        self.first_memory = tuple(value for _, value in strategy.memory)
        self.machine = Machine(sets.board, [name for name, _ in strategy.memory])
        self._rules = [_Rule(rule, strategy, self.machine) for rule in strategy.rules]

    @property
    def work_done(self) -> int:
        return self.machine.cases // _CASES_A_UNIT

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
