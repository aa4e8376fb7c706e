"""Formulas that cannot tell one label from another, as their syntax alone shows.

Each formula gets a type, which says what renaming the labels does to its value. Every node lists
the types of its parts that give it one, so a formula that fits no such line has none.

A formula with a type also has a value in every state. So the order in which labels are tried
decides nothing but ties.
"""

from collections.abc import Iterable, Set
from enum import Flag, auto
from functools import reduce
from typing import assert_never

from sudoku_models import formulas as f
from sudoku_models.formula_strategy import SIZE_NAMES
from sudoku_models.rule_strategy import Rule, RuleStrategy


class _Type(Flag):
    NONE = 0
    TRUTH = auto()
    """Whether it is 0 stays as it is."""
    _STAYS = auto()
    _RENAMED = auto()
    NUMBER = TRUTH | _STAYS
    """It stays as it is."""
    LABEL = TRUTH | _RENAMED
    """It is renamed with the labels, and 0 stays 0."""


def label_names(strategy: RuleStrategy) -> frozenset[str] | None:
    """x and the entries of the memory that hold labels. None unless every rule is blind."""
    names = {"x"}
    for rule in strategy.rules:
        labels = {"x", *_chosen_labels(rule)}
        names |= {name for name, value in rule.remember if _are(_Type.LABEL, [value.root], labels)}
    starts_blind = all(first == 0 for entry, first in strategy.memory if entry in names)
    is_blind = starts_blind and all(_is_blind_rule(rule, names) for rule in strategy.rules)
    return frozenset(names) if is_blind else None


def is_blind(node: f.Node, labels: Set[str]) -> bool:
    """Whether the formula's truth is, where these names are labels."""
    return _are(_Type.TRUTH, [node], labels)


def _is_blind_rule(rule: Rule, names: Set[str]) -> bool:
    labels = {*names, *_chosen_labels(rule)}
    row, column, label = (formula.root for formula in rule.play)
    kept_labels = [value.root for entry, value in rule.remember if entry in names]
    kept_numbers = [value.root for entry, value in rule.remember if entry not in names]
    return (
        is_blind(rule.when.root, labels)
        and _are(_Type.NUMBER, [row, column, *kept_numbers], labels)
        and _are(_Type.LABEL, [label, *kept_labels], labels)
    )


def _chosen_labels(rule: Rule) -> set[str]:
    """A guess, which the types then hold the rule to."""
    tried = [node.label for node in f.walk(rule.when.root) if isinstance(node, f.Legal)]
    places = [rule.play[2].root, *tried]
    return {node.name for node in places if isinstance(node, f.Name)} & set(rule.choose)


def _are(wanted: _Type, nodes: Iterable[f.Node], labels: Set[str]) -> bool:
    return wanted in _shared(nodes, labels)


def _shared(nodes: Iterable[f.Node], labels: Set[str]) -> _Type:
    types = (_type(node, labels) for node in nodes)
    return reduce(_Type.__and__, types, _Type.NUMBER | _Type.LABEL)


def _type(node: f.Node, labels: Set[str]) -> _Type:
    parts = f.children(node)
    match node:
        case f.Number(value):
            return _Type.NUMBER | _Type.LABEL if value == 0 else _Type.NUMBER
        case f.Name(name):
            return _Type.LABEL if name in labels else _Type.NUMBER
        case f.At():
            return _Type.LABEL if _are(_Type.NUMBER, parts, labels) else _Type.NONE
        case f.And() | f.Or():
            return _shared(parts, labels)
        case f.Conditional(test, then, otherwise):
            return _shared([then, otherwise], labels) if is_blind(test, labels) else _Type.NONE
        case f.Not(operand):
            is_number = is_blind(operand, labels)
        case f.Operation(_, operator, right):
            is_number = _never_fails(operator, right) and _are(_Type.NUMBER, parts, labels)
        case f.Negative() | f.Abs() | f.Power() | f.Extremum() | f.Box():
            is_number = _are(_Type.NUMBER, parts, labels)
        case f.Comparison(_, relations):
            shared, is_equality = _shared(parts, labels), set(relations) <= {"==", "!="}
            is_number = _Type.NUMBER in shared or (is_equality and _Type.LABEL in shared)
        case f.Legal(row, column, label):
            is_cell = _are(_Type.NUMBER, [row, column], labels)
            is_number = is_cell and _are(_Type.LABEL, [label], labels)
        case f.Aggregate():
            is_number = _is_blind_aggregate(node, labels)
        case _:
            assert_never(node)
    return _Type.NUMBER if is_number else _Type.NONE


def _never_fails(operator: f.Operator, right: f.Node) -> bool:
    match operator:
        case "+" | "-" | "*":
            return True
        case "//" | "%":
            is_size = isinstance(right, f.Name) and right.name in SIZE_NAMES
            return is_size or (isinstance(right, f.Number) and right.value != 0)
    assert_never(operator)


def _is_blind_aggregate(node: f.Aggregate, labels: Set[str]) -> bool:
    """Renaming only puts the items in another order, and no fold depends on that."""
    for clause in node.clauses:
        if clause.name in SIZE_NAMES or not _are(_Type.NUMBER, clause.ends, labels):
            return False
        labels = {*labels, clause.name} if clause.over == "labels" else {*labels} - {clause.name}
        if not _are(_Type.TRUTH, clause.tests, labels):
            return False
    match node.fold:
        case "all" | "any":
            return is_blind(node.element, labels)
        case "sum":
            return _are(_Type.NUMBER, [node.element], labels)
        case "min" | "max":
            has_items = not any(clause.ends or clause.tests for clause in node.clauses)
            return has_items and _are(_Type.NUMBER, [node.element], labels)
    assert_never(node.fold)
