"""Hypothesis strategies for rule files. Many of the rules are sensible, so that games last."""

from collections.abc import Sequence
from typing import Any, get_args

from attrs import evolve
from hypothesis import strategies as st

from sudoku_models import formulas as f
from sudoku_models.games import ROLES
from sudoku_models.printing import text_of
from sudoku_models.rule_strategy import STATE_NAMES, RuleStrategy
from sudoku_verify.reading.rule_file import rule_strategy_of
from sudoku_verify.reading.toml import Places

MEMORY = ("R", "S")
_ON_THE_BOARD = (f.At, f.Box, f.Legal)
_BOUND_NAMES = ("u", "i", "x", "N", "min")
"""All but the first may hide a name from outside."""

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
_BLIND_TESTS = ("j > 1", "j > c", "y != x", "y == S", "i == R", "not at(i, 1)", "at(r, 1) != y")
_SIGHTED_TESTS = ("y == 2", "y < j", "y == R", "max(at(1, u) for u in cols) > 2")
_HINTS = (
    "0",
    "1",
    "filled % 2 == 0",
    "filled <= 2",
    "R == 0",
    "all(at(i, j) == at(N+1-i, N+1-j) for i in rows for j in cols)",
    "all(at(i, j) == 0 for i in rows for j in cols)",
)


def formulas(
    names: Sequence[str], depth: int = 2, sees_board: bool = True
) -> st.SearchStrategy[str]:
    """The text of a formula, in brackets. It may have no value, or look off the board."""
    return trees(names, depth, sees_board).map(lambda tree: f"({text_of(tree)})")


@st.composite
def trees(draw: st.DrawFn, names: Sequence[str], depth: int = 2, sees_board: bool = True) -> f.Node:
    """Every kind of node, operator, relation and fold is read off the tree's own types."""

    def part(*bound: str) -> f.Node:
        return draw(trees((*bound, *names), draw(st.integers(0, depth - 1)), sees_board))

    def several() -> tuple[f.Node, ...]:
        return tuple(part() for _ in range(draw(st.integers(2, 3))))

    def one_of(literals: Any) -> Any:
        return draw(st.sampled_from(get_args(literals)))

    if depth == 0:
        return draw(st.sampled_from(names).map(f.Name) | st.integers(-1, 4).map(_number))
    # These two have five meanings each.
    kinds = [*get_args(f.Node)[2:], *[f.Operation, f.Aggregate] * 3]
    kind = draw(st.sampled_from([k for k in kinds if sees_board or k not in _ON_THE_BOARD]))
    match kind:
        case f.Negative | f.Abs | f.Not | f.Conditional | f.At | f.Box | f.Legal:
            node: f.Node = kind(*(part() for _ in kind.__match_args__))
            return node
        case f.Operation:
            return f.Operation(part(), one_of(f.Operator), part())
        case f.Power:
            return f.Power(part(), draw(st.integers(0, 2)))
        case f.Comparison:
            operands = several()
            return f.Comparison(operands, tuple(one_of(f.Relation) for _ in operands[1:]))
        case f.And:
            return f.And(several())
        case f.Or:
            return f.Or(several())
        case f.Extremum:
            return f.Extremum(one_of(f.Extreme), several())
        case f.Aggregate:
            outer, inner = draw(st.permutations(_BOUND_NAMES))[:2]
            loops = {outer: draw(_ranges(names))}
            if draw(st.booleans()):
                loops[inner] = draw(_ranges([outer]))
            clauses = [f.Clause(name, over) for name, over in loops.items()]
            if draw(st.booleans()):
                clauses[-1] = evolve(clauses[-1], tests=(part(*loops),))
            if inner in loops and draw(st.booleans()):
                test = draw(trees([outer], min(1, depth - 1), sees_board))
                clauses[0] = evolve(clauses[0], tests=(test,))
            return f.Aggregate(one_of(f.Fold), part(*loops), tuple(clauses))
    raise NotImplementedError(f"no formula with {kind.__name__} is generated")


@st.composite
def rule_strategies(draw: st.DrawFn, roles: Sequence[str] = tuple(ROLES)) -> RuleStrategy:
    """Strategies with the `MEMORY`, and with invariants that are mostly false or useless."""
    names = (*STATE_NAMES, *MEMORY)
    hints = draw(st.lists(st.sampled_from(_HINTS) | formulas(names), max_size=2))
    shapes = draw(st.lists(st.sampled_from([*_SENSIBLE, None]), min_size=1, max_size=2))
    rules = []
    for shape in [*shapes, *[_ANY_LEGAL_MOVE] * draw(st.booleans())]:
        choose = shape[0] if shape else draw(st.sampled_from(["", "i", "ij"]))
        formula = formulas((*choose, *names))
        when, play = shape[1:] if shape else (draw(formula), draw(st.tuples(*[formula] * 3)))
        if draw(st.integers(0, 2)) == 2:
            when = " and ".join(draw(st.permutations([when, draw(formula)])))
        values = formulas((*choose, *names), 1).map("{} % (N+1)".format)
        remember = draw(st.dictionaries(st.sampled_from(MEMORY), values))
        rules.append({"choose": list(choose), "when": when, "play": [*play], "remember": remember})
    memory = {name: draw(st.integers(0, 2)) for name in MEMORY}
    return strategy_of(
        role=draw(st.sampled_from(roles)), invariant=hints, memory=memory, rule=rules
    )


@st.composite
def blind_spoilers(draw: st.DrawFn) -> RuleStrategy:
    """Spoilers who keep a line in R and a label in S. Some can tell labels apart, in one place."""
    flaw = draw(st.sampled_from([*[None] * 4, "when", "label", "R", "S", "start"]))

    def pick(place: str, blind: Sequence[Any], sighted: Sequence[Any]) -> Any:
        return draw(st.sampled_from(sighted if place == flaw else blind))

    rules = [
        {
            "choose": draw(st.permutations("ijy")),
            "when": f"legal(i, j, y) and {pick('when', _BLIND_TESTS, _SIGHTED_TESTS)}",
            "play": ["i", "j", pick("label", ["y", "y", "S or y"], ["2", "j"])],
            "remember": {
                "R": pick("R", ["i", "r", "min(i, j)"], ["y + 1", "y % 2"]),
                "S": pick("S", ["y", "x", "at(1, j)"], ["i", "y if i > 1 else j"]),
            },
        }
        for _ in range(draw(st.integers(1, 2)))
    ]
    return strategy_of(role="spoiler", memory={"R": 1, "S": pick("start", [0], [1])}, rule=rules)


def strategy_of(**keys: Any) -> RuleStrategy:
    return rule_strategy_of({"name": "generated", **keys}, Places("generated", {}))


def _number(value: int) -> f.Node:
    return f.Number(value) if value >= 0 else f.Negative(f.Number(-value))


def _ranges(names: Sequence[str]) -> st.SearchStrategy[f.Whole | f.Range]:
    named = st.sampled_from(names).map(f.Name)
    past = named.map(lambda name: f.Operation(name, "+", f.Number(1)))
    end = named | past | st.integers(-1, 4).map(_number)
    wholes: st.SearchStrategy[f.Whole] = st.sampled_from(get_args(f.Whole))
    return wholes | st.builds(f.Range, end, end)
