"""A rule file that looks at nothing but the last move is a reply, spelt another way."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce

from sudoku_models import BadInput, Player, Position, formulas as f
from sudoku_models.evaluation import value_of
from sudoku_models.formula_strategy import FormulaStrategy
from sudoku_models.printing import text_of
from sudoku_models.referee import side_of
from sudoku_models.rule_strategy import Rule, RuleStrategy

Case = tuple[f.Node | None, list[f.Node]]
"""A rule's test, or None if it always applies, and its row, column and label."""

_NOWHERE = f.Number(0)


class _SeesMore(Exception):
    """The rule depends on more than the last move, for all that its form shows."""


def as_reply(strategy: RuleStrategy, start: Position | None) -> FormulaStrategy | None:
    """A strategy that plays just as this one does, in the usual Sudoku game. It is fuzzed.

    Without a `start`, that is from every empty board.
    """
    clues = len(start.moves) if start else 0
    memory = {name: f.Number(value) for name, value in strategy.memory}
    unmoved = {**memory, **dict.fromkeys("rcx", f.Number(0)), "filled": f.Number(clues)}
    least = {**dict.fromkeys("rcx", 1), "filled": clues + 1}
    # A reply file's parser refuses whatever still looks at the board, or has grown too long.
    with suppress(_SeesMore, BadInput):
        row, column, label = _move(list(_cases(strategy, memory, least)))
        opens = strategy.role is Player.FIRST
        opening = [_move(list(_cases(strategy, unmoved, {})))] if opens else []
        reply = FormulaStrategy(strategy.name, opening=opening, row=row, col=column, label=label)
        if start is None or side_of(reply, start) is strategy.role:
            return reply
    return None


def _cases(
    strategy: RuleStrategy, values: Mapping[str, f.Node], least: Mapping[str, int]
) -> Iterator[Case]:
    """The rules that may be reached, when some names have `values` and others their `least`."""
    for rule in strategy.rules:
        tests, play = _without_choice(rule)
        tests = [f.substitute(test, values) for test in tests]
        tests = [test for test in tests if _truths(test, least) != {True}]
        if tests and _truths(tests[0], least) == {False}:
            continue
        test = f.And(tuple(tests)) if len(tests) > 1 else next(iter(tests), None)
        yield test, [f.substitute(part, values) for part in play]
        if test is None:
            return


def _without_choice(rule: Rule) -> tuple[list[f.Node], list[f.Node]]:
    """The tests and the move. A name may be chosen only by beginning with `name == formula`."""
    if rule.remember:
        raise _SeesMore
    tests, play = list(f.conjuncts(rule.when.root)), [part.root for part in rule.play]
    for name in rule.choose:
        value = _value_given(name, tests[0])
        if f.free_names(value) & set(rule.choose):
            raise _SeesMore
        is_on_board = f.Comparison((f.Number(1), value, f.Name("N")), ("<=", "<="))
        tests = [is_on_board, *(f.substitute(test, {name: value}) for test in tests[1:])]
        play = [f.substitute(part, {name: value}) for part in play]
    return tests, play


def _value_given(name: str, test: f.Node) -> f.Node:
    match test:
        case f.Comparison((left, right), ("==",)) if f.Name(name) in (left, right):
            return right if left == f.Name(name) else left
    raise _SeesMore


def _truths(test: f.Node, least: Mapping[str, int]) -> set[bool]:
    """Those that it may take. Both, unless it just compares numbers and at most one name."""
    nodes, names = list(f.walk(test)), f.free_names(test)
    is_simple = all(isinstance(node, f.Number | f.Name | f.Comparison | f.Not) for node in nodes)
    if not (is_simple and len(names) <= 1 and names <= least.keys()):
        return {True, False}
    # Its truth can change only at one of its numbers, or at those that a comparison yields.
    lowest = max((least[name] for name in names), default=0)
    numbers = {0, 1, lowest, *(node.value for node in nodes if isinstance(node, f.Number))}
    tried = {max(lowest, number + step) for number in numbers for step in (0, 1)}
    return {bool(value_of(test, dict.fromkeys(names, value))) for value in tried}


def _move(cases: Sequence[Case]) -> list[str]:
    """The move of the first case that applies, or else one that is off the board."""

    def before(later: list[f.Node], case: Case) -> list[f.Node]:
        test, play = case
        if test is None:
            return play
        # A part that does not depend on the test leaves it out, so that a pairing shows as one.
        # Some part must keep it, since it may divide by zero.
        return [
            own if own == other and play != later else f.Conditional(test, own, other)
            for own, other in zip(play, later, strict=True)
        ]

    # Where no case applies, one part is 0: the label if the last test looks at the label.
    test, play = cases[-1] if cases else (None, [_NOWHERE] * 3)
    is_about_label = test is not None and "x" in f.free_names(test)
    otherwise = [*play[:2], _NOWHERE] if is_about_label else [_NOWHERE, *play[1:]]
    return list(map(text_of, reduce(before, reversed(cases), otherwise)))
