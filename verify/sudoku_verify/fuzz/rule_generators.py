"""Hypothesis strategies for rule files. Many of the rules are sensible, so that games last."""

import json
from collections.abc import Sequence

from hypothesis import strategies as st

from sudoku_models.games import ROLES
from sudoku_models.rule_strategy import STATE_NAMES, RuleStrategy
from sudoku_verify.reading.strategy_file import parse_strategy

MEMORY = ("R", "S")
_COMPARISONS = st.sampled_from(["==", "!=", "<", "<=", ">", ">="])
_OPERATORS = st.sampled_from(["+", "-", "*", "//", "%", "and", "or"])

# Each is the `choose`, `when` and `play` of a rule that often gives a legal move.
_SENSIBLE = (
    ("", "1", ("N+1-r", "N+1-c", "x")),
    ("", "x != 0", ("N+1-r", "N+1-c", "N+1-x")),
    ("", "x == 0", ("(N+1) // 2",) * 3),
    ("ij", "at(i, j) != 0 and at(N+1-i, N+1-j) == 0", ("N+1-i", "N+1-j", "at(i, j)")),
    ("jy", "legal(R, j, y)", ("R", "j", "y")),
    ("jy", "legal(r, j, y)", ("r", "j", "y")),
    ("ijy", "legal(i, j, y) and sum(legal(i, j, z) for z in labels) == 1", ("i", "j", "y")),
    ("yji", "legal(i, j, y)", ("i", "j", "y")),
)
_ANY_LEGAL_MOVE = ("ijy", "legal(i, j, y)", ("i", "j", "y"))
_HINTS = (
    "0",
    "1",
    "filled % 2 == 0",
    "filled <= 2",
    "R == 0",
    "all(at(i, j) == at(N+1-i, N+1-j) for i in rows for j in cols)",
    "all(at(i, j) == 0 for i in rows for j in cols)",
)


@st.composite
def formulas(draw: st.DrawFn, names: Sequence[str], depth: int = 2) -> str:
    """The text of a formula in these names. It may divide by zero, or look off the board."""

    def part(*more: str) -> str:
        return draw(formulas((*more, *names), draw(st.integers(0, depth - 1))))

    if depth == 0:
        return draw(st.sampled_from(names) | st.integers(-1, 4).map(str))
    match draw(st.integers(0, 7)):
        case 0:
            return f"({part()} {draw(_COMPARISONS)} {part()})"
        case 1:
            return f"{draw(st.sampled_from(['at', 'box']))}({part()}, {part()})"
        case 2:
            return f"legal({part()}, {part()}, {part()})"
        case 3:
            return f"({part()} {draw(_OPERATORS)} {part()})"
        case 4:
            return f"({part()} if {part()} else {draw(st.sampled_from(['', '-']))}{part()})"
        case 5:
            return f"(not {part()} {draw(_COMPARISONS)} {part()} {draw(_COMPARISONS)} {part()})"
    outer, inner = draw(st.permutations(["u", "i", "x"]))[:2]
    clauses = f"for {outer} in {draw(_ranges(names))}"
    bound = [outer]
    if draw(st.booleans()):
        clauses += f" for {inner} in {draw(_ranges([outer, 'N']))}"
        bound.append(inner)
    if draw(st.booleans()):
        clauses += f" if {part(*bound)}"
    return f"{draw(st.sampled_from(['all', 'any', 'sum']))}({part(*bound)} {clauses})"


@st.composite
def rule_strategies(draw: st.DrawFn, roles: Sequence[str] = tuple(ROLES)) -> RuleStrategy:
    """Strategies with the `MEMORY`, and with invariants that are mostly false or useless."""
    names = (*STATE_NAMES, *MEMORY)
    hints = draw(st.lists(st.sampled_from(_HINTS) | formulas(names), max_size=2))
    lines = [f'role = "{draw(st.sampled_from(roles))}"', f"invariant = {json.dumps(hints)}"]
    lines += ["[memory]", *(f"{name} = {draw(st.integers(0, 2))}" for name in MEMORY)]
    shapes = draw(st.lists(st.sampled_from([*_SENSIBLE, None]), min_size=1, max_size=2))
    for shape in [*shapes, *[_ANY_LEGAL_MOVE] * draw(st.booleans())]:
        choose = shape[0] if shape else draw(st.sampled_from(["", "i", "ij"]))
        formula = formulas((*choose, *names))
        when, play = shape[1:] if shape else (draw(formula), draw(st.tuples(*[formula] * 3)))
        if draw(st.integers(0, 2)) == 2:
            when = " and ".join(draw(st.permutations([when, draw(formula)])))
        lines += ["[[rule]]", f"choose = {json.dumps(list(choose))}", f'when = "{when}"']
        lines.append(f"play = {json.dumps(play)}")
        for name in draw(st.lists(st.sampled_from(MEMORY), unique=True)):
            lines.append(f'remember.{name} = "{draw(formulas((*choose, *names), 1))} % (N+1)"')
    strategy = parse_strategy("\n".join(lines), source="generated")
    assert isinstance(strategy, RuleStrategy)
    return strategy


def _ranges(names: Sequence[str]) -> st.SearchStrategy[str]:
    end = st.sampled_from([*names, "0", "1", "3", "N+1"])
    return st.sampled_from(["rows", "cols", "labels"]) | st.builds("range({}, {})".format, end, end)
