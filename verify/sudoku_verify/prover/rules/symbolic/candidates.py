"""Guesses at an invariant, as a rule file would write them. A wrong one is simply dropped."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import product

from sudoku_models import BadInput
from sudoku_models.expressions import Expression
from sudoku_models.rule_strategy import STATE_NAMES, Rule, RuleStrategy

_SIZES = {"n", "k", "N"}
_LINE_MAPS = ("{0}", "N+1-{0}", "({0}+1 if {0} % 2 else {0}-1)", "(({0}-1 + N//2) % N + 1)")
_CELL_MAPS = (
    *(f"{row.format('r')}, {column.format('c')}" for row, column in product(_LINE_MAPS, repeat=2)),
    "c, r",
    "N+1-c, N+1-r",
)


def parse(text: str, strategy: RuleStrategy) -> Expression:
    return Expression.parse(text, (*STATE_NAMES, *dict(strategy.memory)), sees_board=True)


def candidates(strategy: RuleStrategy) -> list[Expression]:
    """The parts of the user's invariant, and what is often true of a strategy."""
    guesses: dict[str, Expression] = {}
    for text in (*_parts(strategy), *_counts(strategy), *_pairings(strategy), *_guards(strategy)):
        with suppress(BadInput):  # it is too long or too deep
            guesses.setdefault(ast.dump(parse(text, strategy).tree), parse(text, strategy))
    return list(guesses.values())


def _parts(strategy: RuleStrategy) -> Iterator[str]:
    for formula in strategy.invariant:
        match formula.tree:
            case ast.BoolOp(ast.And(), parts):
                yield from map(ast.unparse, parts)
            case _:
                yield formula.text


def _counts(strategy: RuleStrategy) -> Iterator[str]:
    yield from ("filled % 2 == 0", "filled % 2 == 1", "filled > 0")
    for name, first in strategy.memory:
        yield from (f"{name} == {first}", f"{name} != {first}", f"{name} >= {first}")
        yield from (f"0 <= {name} <= N", *(f"{name} == {i}" for i in (0, 1)))
        yield f"filled // 2 == {name} - {first}"


def _pairings(strategy: RuleStrategy) -> Iterator[str]:
    """Each entry, but for the opening, has its answer on the board."""
    fixed = [rule.play for rule in strategy.rules if _names(*rule.play) <= _SIZES]
    yield from (f"at({row}, {column}) == ({label})" for row, column, label in fixed)
    entries = "for r in rows for c in cols if at(r, c)"
    images = [
        f"at({cell}) == {label.format('at(r, c)')}"
        for cell, label in product(_CELL_MAPS[1:], _LINE_MAPS)
    ]
    yield from (f"all({image} {entries})" for image in images)

    # The rules that answer the last move give a pairing of their own, perhaps in pieces.
    answers = [
        rule for rule in strategy.rules if _answers_last_move(rule) and rule.play not in fixed
    ]
    pieces = "1"
    for rule in reversed(answers):
        when, row, column, label = map(_at_entry, (rule.when, *rule.play))
        stands = f"at({row}, {column}) == ({label})"
        yield f"all({stands} {entries})"
        pieces = f"({stands} if ({when}) else {pieces})"
    if len(answers) > 1:
        yield f"all({pieces} {entries})"
    for opening in fixed if answers else ():
        yield f"all({pieces} {entries} if r != ({opening[0]}) or c != ({opening[1]}))"


def _guards(strategy: RuleStrategy) -> Iterator[str]:
    """A rule that mends something leaves nothing to mend."""
    for rule in strategy.rules:
        loops = "".join(f" for {name} in labels" for name in rule.choose)
        yield f"not any(({rule.when}){loops})" if loops else f"not ({rule.when})"


def _answers_last_move(rule: Rule) -> bool:
    return _names(rule.when, *rule.play) <= {*_SIZES, "r", "c", "x", "box"}


def _names(*formulas: Expression) -> set[str]:
    nodes = (node for formula in formulas for node in ast.walk(formula.tree))
    return {node.id for node in nodes if isinstance(node, ast.Name)}


def _at_entry(formula: Expression) -> str:
    """The formula, for the entry in the cell (r, c) as the last move."""
    tree = deepcopy(formula.tree)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id == "x":
            node.id = "at(r, c)"
    return ast.unparse(tree)
