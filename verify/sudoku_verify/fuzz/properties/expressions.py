"""Formulas in the model against their Z3 terms, and against what is said of their labels."""

import z3
from hypothesis import strategies as st

from sudoku_models import Board, Position, formulas as f
from sudoku_models.evaluation import value_of
from sudoku_models.expressions import Expression
from sudoku_models.printing import text_of
from sudoku_verify.encoding.finite.expressions import FormulaTerms
from sudoku_verify.encoding.rule_files.label_blind import is_blind
from sudoku_verify.encoding.rule_files.states import Unencodable
from sudoku_verify.fuzz import generators
from sudoku_verify.fuzz.evaluating import Pinned
from sudoku_verify.fuzz.property import agree, for_all
from sudoku_verify.fuzz.rule_generators import trees
from sudoku_verify.fuzz.scenes import Moment

NAMES = ("r", "c", "x", "N")
scopes = st.fixed_dictionaries({**dict.fromkeys("rcx", st.integers(-5, 5)), "N": st.integers(1, 3)})

_DIVISIONS = Expression.parse("r // c + 100 * (r % c) + 10000 * (r // -2)", NAMES).root


@for_all(
    trees(NAMES, 3, sees_board=False),
    st.lists(scopes, min_size=3, max_size=3),
    st.booleans(),
    premise="Z3 settles a formula that has a value",
    examples=((_DIVISIONS, [{"r": 7, "c": -2, "x": 0, "N": 1}], True),),
)
def z3_expressions_match_the_interpreter(
    tree: f.Node, tried: list[dict[str, int]], is_for_all_sizes: bool
) -> bool:
    # Values go in last, so that these are the terms that a proof would see.
    side = z3.Int("N") if is_for_all_sizes else z3.IntVal(tried[0]["N"])
    formulas, names = FormulaTerms(side), {name: z3.Int(name) for name in NAMES} | {"N": side}
    try:
        value = formulas.value(tree, names)
    except Unencodable:
        return False
    met = False
    for scope in tried:
        scope = scope if is_for_all_sizes else {**scope, "N": tried[0]["N"]}
        pinned = Pinned([*formulas.facts, *(names[name] == scope[name] for name in NAMES)])
        about = f"{text_of(tree)} at {scope}"
        try:
            met |= pinned.confirms([value.defined, value.number == value_of(tree, scope)], about)
        except ZeroDivisionError:
            pinned.confirms([z3.Not(value.defined)], about)
    return met


_LABELS = frozenset({"x", "S"})
_LABELS_AND_NUMBERS = ("x", "S", "r", "R", "N")


@for_all(
    generators.legal_positions(Board(2), 8),
    st.lists(trees(_LABELS_AND_NUMBERS), min_size=8, max_size=8),
    premise="a formula about labels counts as blind",
)
def label_blind_formulas_survive_renaming(position: Position, tried: list[f.Node]) -> bool:
    parts = {part: None for tree in tried for part in f.walk(tree)}
    whole = [part for part in parts if f.free_names(part) <= {*_LABELS_AND_NUMBERS}]
    # To be taken for a number or a label is more than to be blind, and these show it.
    uses = [f.Comparison((part, f.Name(other)), ("==",)) for part in whole for other in "Rx"]
    uses += [f.Comparison((part, f.Name("R")), (">",)) for part in whole]
    blind = [tree for tree in (*whole, *uses) if is_blind(tree, _LABELS)]
    now = Moment(position, max(position, default=None), {"R": 1, "S": 2})
    others = [now.renamed(names, _LABELS) for names in ((2, 3, 4, 1), (4, 1, 2, 3), (3, 4, 1, 2))]
    for tree in blind:
        values = [each.value(tree) for each in (now, *others)]
        agree(False, None in values, f"whether {text_of(tree)} can lack a value")
        agree(1, len(set(map(bool, values))), f"the truths of {text_of(tree)}, renamed")
    return any(f.free_names(tree) & _LABELS for tree in blind)
