"""Plant a fault in each form of a rule file, and see the fuzzer catch it."""

import re

import pytest
import z3
from attrs import evolve

from sudoku_verify.encoding.finite import folds, link
from sudoku_verify.encoding.rule_files import bit_states, forms, label_blind, term_states
from sudoku_verify.encoding.rule_files.bit_formulas import BitFormulas, Value
from sudoku_verify.encoding.rule_files.bit_states import StateBits
from sudoku_verify.encoding.rule_files.circuit import TRUE
from sudoku_verify.encoding.rule_files.forms import Kind
from sudoku_verify.encoding.rule_files.term_states import StateTerms
from sudoku_verify.fuzz.fuzz import run_property
from sudoku_verify.fuzz.properties import expressions
from sudoku_verify.fuzz.properties.rule_encodings import ROUTES, Route, property_of

BITS, RENAMED = Route(Kind.BITS, False), Route(Kind.RENAMED, False)
MATCHING, GENERAL = Route(Kind.MATCHING, False), Route(Kind.GENERAL, False)
MATCHING_ALL, GENERAL_ALL = Route(Kind.MATCHING, True), Route(Kind.GENERAL, True)


def giving(value):
    return lambda _: lambda *_: value


def forgiving(arithmetic):
    return lambda *arguments: Value(arithmetic(*arguments).cases, TRUE)


def without_clues(start):
    return lambda board, position, rules: start(board, evolve(position, moves=()), rules)


def in_any_order(first_fit):
    def faulty(*arguments):
        stops, scope, fact = first_fit(*arguments)
        return stops, scope, fact.arg(0)

    return faulty


def first_only(_):
    return lambda state, rule, *_: (state._first_fit(rule)[2], TRUE)


def unconstrained(start_state):
    return lambda *arguments: (start_state(*arguments)[0], z3.BoolVal(True))


def with_a_false_lemma(lemmas):
    return (*lemmas, evolve(link.REFLECTION, claim=lambda axis, line: axis.block(line) == 0))


def only_if_even(facts):
    return lambda board: [*facts(board), board.side % 2 == 0]


FAULTS = {
    "a division by zero goes unnoticed": (BITS, BitFormulas, "_arithmetic", forgiving),
    "the start has no clues": (BITS, bit_states, "start_state", without_clues),
    "no board is full": (BITS, StateBits, "is_full", giving(z3.BoolVal(False))),
    "no cell is dead": (BITS, StateBits, "has_dead_cell", giving(z3.BoolVal(False))),
    "all is extendable": (BITS, StateBits, "is_inside_solution", giving(z3.BoolVal(True))),
    "renaming keeps the first tuple": (RENAMED, StateBits, "_any_fit", first_only),
    "every rule is blind": (RENAMED, label_blind, "_is_blind_rule", giving(True)),
    "the start is any position": (MATCHING, term_states, "start_state", unconstrained),
    "any tuple may come first": (GENERAL, StateTerms, "_first_fit", in_any_order),
    "every move is legal": (GENERAL, StateTerms, "_allows", giving(z3.BoolVal(True))),
    "a lemma is false": (MATCHING_ALL, link, "LEMMAS", with_a_false_lemma),
    "odd sides are left out": (GENERAL_ALL, link, "facts_about_sizes", only_if_even),
}


def catches(tested):
    failure = run_property(tested, examples=300, shrink=False).failure
    return failure is not None and failure.startswith("Disagreement")


def test_every_form_is_fuzzed_and_has_a_planted_fault():
    assert {route.kind for route in ROUTES} == set(forms.Kind)
    assert {route for route, *_ in FAULTS.values()} == set(ROUTES)


def test_no_form_is_made_outside_the_list(root):
    """The list of a reply's moves has no rules, and is fuzzed against playing every game."""
    sources = (root / "verify").rglob("*.py")
    makers = {path.name for path in sources if re.search(r"\bForm\(", path.read_text("utf-8"))}
    assert makers - {"reply_form.py"} == {"forms.py"}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_fuzzer_catches(monkeypatch, fault):
    route, owner, name, spoil = FAULTS[fault]
    monkeypatch.setattr(owner, name, spoil(getattr(owner, name)))
    assert catches(property_of(route))


def test_the_fuzzer_catches_the_greatest_label_taken_for_a_number(monkeypatch):
    def as_all_does(node, labels):
        return is_blind(evolve(node, fold="all") if node.fold == "max" else node, labels)

    is_blind = label_blind._is_blind_aggregate
    monkeypatch.setattr(label_blind, "_is_blind_aggregate", as_all_does)
    assert catches(expressions.label_blind_formulas_survive_renaming)


def test_the_fuzzer_catches_min_for_max(monkeypatch):
    monkeypatch.setattr(folds, "_is_as_far", lambda _, a, b: a <= b)
    assert catches(expressions.z3_expressions_match_the_interpreter)
