"""A formula is a closed tree of these values. `evaluation` says what each one means.

Whatever walks a tree matches every case and ends in `assert_never`, so mypy shows a missing one.
The same goes for the operators, the relations and the folds.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import Literal, assert_never

from attrs import evolve, frozen

Operator = Literal["+", "-", "*", "//", "%"]
Relation = Literal["==", "!=", "<", "<=", ">", ">="]
Extreme = Literal["min", "max"]
Fold = Literal["all", "any", "sum", Extreme]
Whole = Literal["rows", "cols", "labels"]
"""Each of these ranges is 1..N."""


@frozen
class Number:
    value: int


@frozen
class Name:
    name: str


@frozen
class Negative:
    operand: "Node"


@frozen
class Abs:
    operand: "Node"


@frozen
class Not:
    operand: "Node"


@frozen
class Operation:
    left: "Node"
    operator: Operator
    right: "Node"


@frozen
class Power:
    base: "Node"
    exponent: int


@frozen
class Comparison:
    """A chain such as `a < b <= c`, with one relation between each two operands."""

    operands: tuple["Node", ...]
    relations: tuple[Relation, ...]


@frozen
class And:
    operands: tuple["Node", ...]


@frozen
class Or:
    operands: tuple["Node", ...]


@frozen
class Conditional:
    test: "Node"
    then: "Node"
    otherwise: "Node"


@frozen
class Extremum:
    """`min` or `max` of two or more operands."""

    extreme: Extreme
    operands: tuple["Node", ...]


@frozen
class At:
    row: "Node"
    column: "Node"


@frozen
class Box:
    row: "Node"
    column: "Node"


@frozen
class Legal:
    row: "Node"
    column: "Node"
    label: "Node"


@frozen
class Range:
    """From `start` up to `stop`, which is left out."""

    start: "Node"
    stop: "Node"


@frozen
class Clause:
    """`for name in over`, and its `if` tests. The name is bound in them and in all that follows."""

    name: str
    over: Whole | Range
    tests: tuple["Node", ...] = ()

    @property
    def ends(self) -> tuple["Node", ...]:
        return (self.over.start, self.over.stop) if isinstance(self.over, Range) else ()


@frozen
class Aggregate:
    """`fold(element for ...)`, with one clause or more."""

    fold: Fold
    element: "Node"
    clauses: tuple[Clause, ...]


Node = (
    Number
    | Name
    | Negative
    | Abs
    | Not
    | Operation
    | Power
    | Comparison
    | And
    | Or
    | Conditional
    | Extremum
    | At
    | Box
    | Legal
    | Aggregate
)


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Number() | Name():
            return ()
        case Negative(operand) | Abs(operand) | Not(operand) | Power(operand):
            return (operand,)
        case Operation(a, _, b) | At(a, b) | Box(a, b):
            return a, b
        case Conditional(a, b, c) | Legal(a, b, c):
            return a, b, c
        case Comparison(operands) | And(operands) | Or(operands) | Extremum(_, operands):
            return operands
        case Aggregate(_, element, clauses):
            return (*(part for each in clauses for part in (*each.ends, *each.tests)), element)
    assert_never(node)


def walk(node: Node) -> Iterator[Node]:
    """The node and all below it, each before its children."""
    yield node
    for child in children(node):
        yield from walk(child)


def conjuncts(node: Node) -> tuple[Node, ...]:
    return node.operands if isinstance(node, And) else (node,)


def free_names(*nodes: Node) -> set[str]:
    """The names that these formulas take from outside. A range such as `rows` is no name."""
    names: set[str] = set()
    for node in nodes:
        if isinstance(node, Name):
            names.add(node.name)
        elif isinstance(node, Aggregate):
            inside = free_names(node.element)
            for clause in reversed(node.clauses):
                inside |= free_names(*clause.tests)
                inside = (inside - {clause.name}) | free_names(*clause.ends)
            names |= inside
        else:
            names |= free_names(*children(node))
    return names


def substitute(node: Node, values: Mapping[str, Node]) -> Node:
    """Put these formulas for free names, all at once. A `for` that would capture is renamed."""

    def put(part: Node) -> Node:
        return substitute(part, values)

    match node:
        case Number():
            return node
        case Name(name):
            return values.get(name, node)
        case Negative() | Abs() | Not() | Conditional() | At() | Box() | Legal():
            rebuild: Callable[..., Node] = type(node)
            return rebuild(*map(put, children(node)))
        case Operation(left, operator, right):
            return Operation(put(left), operator, put(right))
        case Power(base, exponent):
            return Power(put(base), exponent)
        case Comparison(operands) | And(operands) | Or(operands) | Extremum(_, operands):
            return evolve(node, operands=tuple(map(put, operands)))
        case Aggregate():
            return _substitute_inside(node, values)
    assert_never(node)


def _substitute_inside(node: Aggregate, values: Mapping[str, Node]) -> Aggregate:
    brought = free_names(*(values[name] for name in free_names(node) & values.keys()))
    taken = brought | free_names(*children(node)) | {clause.name for clause in node.clauses}
    fresh = (name for name in map("v{}".format, count(1)) if name not in taken)
    clauses = []
    for clause in node.clauses:
        ends = [substitute(end, values) for end in clause.ends]
        name = next(fresh) if clause.name in brought else clause.name
        values = {**values, clause.name: Name(name)}
        tests = tuple(substitute(test, values) for test in clause.tests)
        clauses.append(Clause(name, Range(*ends) if ends else clause.over, tests))
    return Aggregate(node.fold, substitute(node.element, values), tuple(clauses))
