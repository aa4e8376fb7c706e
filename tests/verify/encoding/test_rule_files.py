"""Plant a fault in an encoding of rule files, and see the comparison with the model catch it."""

import pytest
import z3
from hypothesis import Phase, settings

from sudoku_verify.encoding.rule_files import label_blind
from sudoku_verify.encoding.rule_files.bit_formulas import BitFormulas, Value
from sudoku_verify.encoding.rule_files.bit_states import StateBits
from sudoku_verify.encoding.rule_files.circuit import TRUE
from sudoku_verify.encoding.rule_files.states import Unencodable
from sudoku_verify.encoding.rule_files.term_states import StateTerms
from sudoku_verify.fuzz.properties import rule_encodings
from sudoku_verify.runtime.errors import Disagreement

FORMULAS = rule_encodings.z3_rule_formulas_match_the_model
REPLIES = rule_encodings.z3_rule_replies_match_the_model
RENAMING = rule_encodings.label_blind_formulas_survive_renaming


def forgiving(arithmetic):
    return lambda *arguments: Value(arithmetic(*arguments).cases, TRUE)


def backwards(first_fit):
    def faulty(state, rule):
        stops, defined, chosen = first_fit(state, rule)
        return stops, defined, dict(zip(chosen, reversed(chosen.values()), strict=True))

    return faulty


def in_any_order(first_fit):
    def faulty(*arguments):
        stops, scope, fact = first_fit(*arguments)
        return stops, scope, fact.arg(0)

    return faulty


FAULTS = {
    "division by zero goes unnoticed": (FORMULAS, BitFormulas, "_arithmetic", forgiving),
    "the chosen names are swapped": (REPLIES, StateBits, "_first_fit", backwards),
    "any tuple may come first": (REPLIES, StateTerms, "_first_fit", in_any_order),
    "every move is legal": (REPLIES, StateTerms, "_allows", lambda _: lambda *_: z3.BoolVal(True)),
    "every box is the first": (FORMULAS, StateTerms, "_box", lambda _: lambda *_: z3.IntVal(1)),
    "labels count as numbers": (RENAMING, label_blind, "_are", lambda _: lambda *_: True),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_fuzzer_catches(monkeypatch, fault):
    prop, owner, name, spoil = FAULTS[fault]
    monkeypatch.setattr(owner, name, spoil(getattr(owner, name)))
    # Time spent on the other form could catch nothing.
    pinned, in_bits = rule_encodings.Situation.pinned, owner is not StateTerms

    def in_one_form(now):
        if now.in_bits != in_bits:
            raise Unencodable
        return pinned(now)

    monkeypatch.setattr(rule_encodings.Situation, "pinned", in_one_form)
    no_shrinking = settings(max_examples=400, deadline=None, phases=[Phase.generate], database=None)
    with pytest.raises(Disagreement):
        prop.run(settings(no_shrinking, report_multiple_bugs=False), 0, lambda _: None)
