"""Formulas that cannot tell one label from another, as their syntax alone shows.

A label may be compared for equality with a label or with 0, tested, played and remembered.
Renaming the labels then changes no such formula's value. Division is by the sizes and by plain
numbers only, so the order in which labels are tried decides nothing but ties.
"""

import ast
from collections.abc import Set

from sudoku_models.formula_strategy import SIZE_NAMES
from sudoku_models.rule_strategy import Rule, RuleStrategy


def label_names(strategy: RuleStrategy) -> frozenset[str] | None:
    """x and the entries of the memory that hold labels. None unless every rule is blind."""
    names = {"x"}
    for rule in strategy.rules:
        labels = {"x", *_chosen_labels(rule)}
        names |= {entry for entry, value in rule.remember if _is_label(value.tree, labels)}
    starts_blind = all(first == 0 for entry, first in strategy.memory if entry in names)
    is_blind = starts_blind and all(_is_blind_rule(rule, names) for rule in strategy.rules)
    return frozenset(names) if is_blind else None


def is_blind(node: ast.expr, labels: Set[str]) -> bool:
    """Whether the formula's truth is, where these names are labels."""
    if isinstance(node, ast.BoolOp):
        return all(is_blind(operand, labels) for operand in node.values)
    return _is_label(node, labels) or _is_number(node, labels)


def _is_blind_rule(rule: Rule, names: Set[str]) -> bool:
    labels = {*names, *_chosen_labels(rule)}
    row, column, label = (formula.tree for formula in rule.play)
    return (
        is_blind(rule.when.tree, labels)
        and _is_number(row, labels)
        and _is_number(column, labels)
        and _is_label(label, labels)
        and all(
            (_is_label if entry in names else _is_number)(value.tree, labels)
            for entry, value in rule.remember
        )
    )


def _chosen_labels(rule: Rule) -> set[str]:
    """A guess, which the checks then hold the rule to."""
    places = [rule.play[2].tree]
    for node in ast.walk(rule.when.tree):
        match node:
            case ast.Call(ast.Name("legal"), [_, _, label]):
                places.append(label)
    return {node.id for node in places if isinstance(node, ast.Name)} & set(rule.choose)


def _is_label(node: ast.expr, labels: Set[str]) -> bool:
    """Its value is renamed with the labels."""
    match node:
        case ast.Name(name):
            return name in labels
        case ast.Call(ast.Name("at"), cell):
            return all(_is_number(line, labels) for line in cell)
    return isinstance(node, ast.Constant) and node.value == 0


def _is_number(node: ast.expr, labels: Set[str]) -> bool:
    """Its value stays as it is."""

    def are_numbers(*parts: ast.expr) -> bool:
        return all(_is_number(part, labels) for part in parts)

    match node:
        case ast.Constant():
            return True
        case ast.Name(name):
            return name not in labels
        case ast.UnaryOp(op, operand):
            return is_blind(operand, labels) if isinstance(op, ast.Not) else are_numbers(operand)
        case ast.BinOp(left, ast.FloorDiv() | ast.Mod(), right):
            is_size = isinstance(right, ast.Name) and right.id in SIZE_NAMES
            is_plain = isinstance(right, ast.Constant) and right.value != 0
            return (is_size or is_plain) and are_numbers(left)
        case ast.BinOp(left, _, right):
            return are_numbers(left, right)
        case ast.BoolOp(_, operands):
            return are_numbers(*operands)
        case ast.IfExp(test, body, otherwise):
            return is_blind(test, labels) and are_numbers(body, otherwise)
        case ast.Compare(first, ops, others):
            is_equality = all(isinstance(op, ast.Eq | ast.NotEq) for op in ops)
            are_labels = all(_is_label(part, labels) for part in (first, *others))
            return (is_equality and are_labels) or are_numbers(first, *others)
        case ast.Call(ast.Name("box"), cell):
            return are_numbers(*cell)
        case ast.Call(ast.Name("legal"), [row, column, label]):
            return are_numbers(row, column) and _is_label(label, labels)
        case ast.Call(ast.Name(name), [ast.GeneratorExp(element, clauses)]):
            inner = _inside(clauses, labels)
            return inner is not None and (_is_number if name == "sum" else is_blind)(element, inner)
    return False


def _inside(clauses: list[ast.comprehension], labels: Set[str]) -> Set[str] | None:
    """The names that are labels inside a generator. None if a clause is not blind."""
    for clause in clauses:
        assert isinstance(clause.target, ast.Name)
        name, ends = clause.target.id, clause.iter.args if isinstance(clause.iter, ast.Call) else []
        if name in SIZE_NAMES or not all(_is_number(end, labels) for end in ends):
            return None
        is_label = isinstance(clause.iter, ast.Name) and clause.iter.id == "labels"
        labels = {*labels, name} if is_label else {*labels} - {name}
        if not all(is_blind(test, labels) for test in clause.ifs):
            return None
    return labels
