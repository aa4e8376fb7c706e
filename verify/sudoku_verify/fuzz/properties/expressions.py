"""The two interpreters of expressions: on integers, and into Z3 terms."""

import re

import z3
from hypothesis import strategies as st

from sudoku_models import BadInput
from sudoku_models.expressions import Expression
from sudoku_verify.encoding.finite.expressions import encode_expression
from sudoku_verify.fuzz.property import agree, for_all

NAMES = ("r", "c", "x")
_OPERATORS = ("//", "%", "+", "-", "*", "and", "or", "==", "!=", "<", "<=", ">", ">=")


def _compound(part: st.SearchStrategy[str]) -> st.SearchStrategy[str]:
    operator = st.sampled_from(_OPERATORS)
    return st.one_of(
        st.builds("({} {} {})".format, part, st.sampled_from(["//", "%"]), part),
        st.builds("({} {} {})".format, part, operator, part),
        st.builds("({} {} {} {} {})".format, part, operator, part, operator, part),
        st.builds("({} if {} else {})".format, part, part, part),
        st.builds("({}{})".format, st.sampled_from(["-", "+", "not "]), part),
        st.builds("({} ** {})".format, part, st.integers(0, 2)),
    )


_ATOMS = st.sampled_from(NAMES) | st.integers(-4, 4).map(str)
sources = _compound(st.recursive(_ATOMS, _compound, max_leaves=4))
scopes = st.fixed_dictionaries({name: st.integers(-7, 7) for name in NAMES})


@for_all(
    sources,
    st.lists(scopes, min_size=4, max_size=4),
    premise="a value, with a negative operand",
    examples=(("r // c + 100 * (r % c) + 10000 * (r // -2)", [{"r": 7, "c": -2, "x": 0}]),),
)
def z3_expressions_match_the_interpreter(source: str, tried: list[dict[str, int]]) -> bool:
    try:
        expression = Expression.parse(source, NAMES)
    except BadInput:  # too high a power
        return False
    # Values go in last, so that these are the terms that a proof would see.
    value = encode_expression(expression, {name: z3.Int(name) for name in NAMES})
    met = False
    for scope in tried:
        values = [(z3.Int(name), z3.IntVal(number)) for name, number in scope.items()]
        number, defined = (
            z3.simplify(z3.substitute(term, *values)) for term in (value.number, value.defined)
        )
        try:
            expected = expression.evaluate(scope)
        except ZeroDivisionError:
            agree(True, z3.is_false(defined), f"{source} divides by zero at {scope}")
        else:
            agree(True, z3.is_true(defined), f"{source} is defined at {scope}")
            agree(expected, number.as_long(), f"{source} at {scope}")
            met |= any(scope[name] < 0 for name in NAMES if re.search(rf"\b{name}\b", source))
    return met
