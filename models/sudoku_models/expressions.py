"""Formulas as they are written: Python's syntax, with Python's meaning. Nothing is executed.

This is the parser, and the one module that sees Python's own trees.
"""

import ast
import warnings
from collections.abc import Iterable, Sequence
from typing import assert_never, get_args

from attrs import evolve, field, frozen

from sudoku_models import formulas as f
from sudoku_models.errors import BadInput
from sudoku_models.evaluation import Scope, value_of
from sudoku_models.printing import text_of

MAX_LENGTH = 4000
MAX_DEPTH = 60
MAX_DIGITS = 30
MAX_DEGREE = 32

KEYWORDS = ("at", "legal", "box", "all", "any", "sum", "rows", "cols", "labels", "range")
"""No name may be one of these. A file may name something min, max or abs, and still call them."""

_OPERATORS: dict[type[ast.operator], f.Operator] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "//",
    ast.Mod: "%",
}
_RELATIONS: dict[type[ast.cmpop], f.Relation] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_FOLDS: dict[str, f.Fold] = {fold: fold for fold in get_args(f.Fold)}
_WHOLES: dict[str, f.Whole] = {whole: whole for whole in get_args(f.Whole)}
_ON_THE_BOARD = {"at": "at(i, j)", "legal": "legal(i, j, y)", "box": "box(i, j)"}
_ANYWHERE = {
    **{fold: f"{fold}(E for i in rows), with one generator" for fold in ("all", "any", "sum")},
    **{fold: f"{fold}(a, b, ...) or {fold}(E for i in rows)" for fold in ("min", "max")},
    "abs": "abs(a)",
}


@frozen
class Expression:
    """A formula's text, and the `root` of its tree. `origin` says where it was written."""

    text: str
    root: f.Node = field(eq=False, repr=False)
    origin: str = field(default="", eq=False, repr=False)

    @classmethod
    def parse(cls, source: str, names: Sequence[str], *, sees_board: bool = False) -> "Expression":
        """Read a formula in these names, or say what is wrong with it, and where.

        Only one that `sees_board` may call `at`, `legal` and `box`.
        """
        text = " ".join(source.split())
        try:
            return cls(text, _Reader(tuple(names), sees_board).read(_syntax_tree(text)))
        except _Fault as fault:
            problem, offset = fault.args
            start = max(0, offset - 20)
            excerpt = "..." * (start > 0) + text[start : start + 50]
            excerpt += "..." * (len(text) > start + 50)
            raise BadInput(f"at character {offset + 1} of {excerpt!r}: {problem}") from None

    @classmethod
    def of(cls, root: f.Node) -> "Expression":
        """A formula that a program has built. No limit is checked."""
        return cls(text_of(root), root)

    def evaluate(self, scope: Scope) -> int:
        """The value. Raises `ZeroDivisionError` if there is none."""
        return value_of(self.root, scope)

    def __str__(self) -> str:
        return self.text


class _Fault(Exception):
    """A problem, and its offset in the text."""


def _syntax_tree(text: str) -> ast.expr:
    if not text:
        raise _Fault("the expression is empty", 0)
    if len(text) > MAX_LENGTH:
        raise _Fault(f"the expression is longer than {MAX_LENGTH} characters", MAX_LENGTH)
    for offset, character in enumerate(text):
        # Lines have been joined, so a comment would swallow the ones after it.
        if character in "#\\" or not " " <= character <= "~":
            raise _Fault(f"{character!r} is not allowed", offset)
    try:
        # Python only warns of such slips as `1if`, and on the user's terminal.
        with warnings.catch_warnings(action="error"):
            return ast.parse(text, mode="eval").body
    except SyntaxError as error:
        raise _Fault(error.msg.split(";")[0], (error.offset or len(text)) - 1) from None
    except (RecursionError, MemoryError):
        raise _Fault(f"nested more than {MAX_DEPTH} deep", 0) from None


@frozen
class _Reader:
    """Turns Python's tree into ours, and refuses all that ours has no place for."""

    names: tuple[str, ...]
    sees_board: bool
    depth: int = 1

    def read(self, source: ast.expr) -> f.Node:
        if self.depth > MAX_DEPTH:
            raise _Fault(f"nested more than {MAX_DEPTH} deep", source.col_offset)
        node = evolve(self, depth=self.depth + 1)._node(source)
        if _degree(node) > MAX_DEGREE:
            raise _Fault(f"the power is too large (over {MAX_DEGREE} factors)", source.col_offset)
        return node

    def _each(self, sources: Iterable[ast.expr]) -> tuple[f.Node, ...]:
        return tuple(map(self.read, sources))

    def _node(self, source: ast.expr) -> f.Node:
        match source:
            case ast.Constant():
                return f.Number(_whole_number(source))
            case ast.Name(name) if name in self.names:
                return f.Name(name)
            case ast.UnaryOp(ast.UAdd(), operand):
                return self.read(operand)
            case ast.UnaryOp(ast.USub(), operand):
                return f.Negative(self.read(operand))
            case ast.UnaryOp(ast.Not(), operand):
                return f.Not(self.read(operand))
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return f.Operation(self.read(left), _OPERATORS[type(op)], self.read(right))
            case ast.BinOp(base, ast.Pow(), ast.Constant() as exponent):
                return f.Power(self.read(base), _whole_number(exponent))
            case ast.Compare(first, ops, others) if all(type(op) in _RELATIONS for op in ops):
                relations = tuple(_RELATIONS[type(op)] for op in ops)
                return f.Comparison(self._each([first, *others]), relations)
            case ast.BoolOp(op, operands):
                return (f.And if isinstance(op, ast.And) else f.Or)(self._each(operands))
            case ast.IfExp(test, then, otherwise):
                return f.Conditional(*self._each([test, then, otherwise]))
            case ast.Call():
                return self._call(source)
        raise _Fault(self._problem(source), source.col_offset)

    def _problem(self, source: ast.expr) -> str:
        match source:
            case ast.Name(name):
                return f"unknown name {name!r:.30} (use {', '.join(self.names)})"
            case ast.BinOp(_, ast.Div()):
                return "use // to divide"
            case ast.BinOp(_, ast.Pow()):
                return f"a power needs a plain number from 0 to {MAX_DEGREE} as its exponent"
        return "only + - * // % **, comparisons, and, or, not and if-else are allowed"

    def _call(self, call: ast.Call) -> f.Node:
        usages = _ON_THE_BOARD | _ANYWHERE if self.sees_board else _ANYWHERE
        name = call.func.id if isinstance(call.func, ast.Name) else "..."
        if name in _ON_THE_BOARD and not self.sees_board:
            raise _Fault(f"only a rule file can look at the board with {name}", call.col_offset)
        if name not in usages:
            problem = f"unknown function {name!r:.30} (use {', '.join(usages)})"
            raise _Fault(problem, call.col_offset)
        match name, call.args, call.keywords:
            case _, [ast.GeneratorExp() as generator], [] if name in _FOLDS:
                return self._aggregate(_FOLDS[name], generator)
            case "min" | "max", [_, _, *_], []:
                return f.Extremum("min" if name == "min" else "max", self._each(call.args))
            case "abs", [operand], []:
                return f.Abs(self.read(operand))
            case "at", [_, _], []:
                return f.At(*self._each(call.args))
            case "box", [_, _], []:
                return f.Box(*self._each(call.args))
            case "legal", [_, _, _], []:
                return f.Legal(*self._each(call.args))
        raise _Fault(f"call it as {usages[name]}", call.col_offset)

    def _aggregate(self, fold: f.Fold, generator: ast.GeneratorExp) -> f.Aggregate:
        bound = _bound_names(generator)
        # In Python, only the first range sees an outer name that the generator binds again.
        inner = evolve(self, names=tuple(name for name in self.names if name not in bound))
        clauses: list[f.Clause] = []
        for name, clause in zip(bound, generator.generators, strict=True):
            over = (inner if clauses else self)._range(clause.iter)
            inner = evolve(inner, names=(*inner.names, name))
            clauses.append(f.Clause(name, over, inner._each(clause.ifs)))
            inner = evolve(inner, depth=inner.depth + 1)
        return f.Aggregate(fold, inner.read(generator.elt), tuple(clauses))

    def _range(self, source: ast.expr) -> f.Whole | f.Range:
        match source:
            case ast.Name(whole) if whole in _WHOLES:
                return _WHOLES[whole]
            case ast.Call(ast.Name("range"), [_, _] as ends, []):
                return f.Range(*self._each(ends))
        raise _Fault(f"a range is {', '.join(_WHOLES)} or range(a, b)", source.col_offset)


def _whole_number(constant: ast.Constant) -> int:
    if type(constant.value) is not int:
        raise _Fault("only whole numbers are allowed", constant.col_offset)
    if constant.value >= 10**MAX_DIGITS:
        raise _Fault(f"the number has over {MAX_DIGITS} digits", constant.col_offset)
    return constant.value


def _bound_names(generator: ast.GeneratorExp) -> list[str]:
    bound: list[str] = []
    for clause in generator.generators:
        target = clause.target
        if clause.is_async or not isinstance(target, ast.Name):
            raise _Fault("each `for` takes one name, as in `for i in rows`", target.col_offset)
        if target.id in KEYWORDS or target.id in bound:
            raise _Fault(f"the name {target.id!r:.30} is taken", target.col_offset)
        bound.append(target.id)
    return bound


def _degree(node: f.Node) -> int:
    """The most factors that are multiplied together, which bounds the size of the value."""
    match node:
        case f.Number() | f.Name() | f.At() | f.Box() | f.Legal() | f.Aggregate("all" | "any"):
            return 1
        case f.Power(base, exponent):
            return _degree(base) * max(exponent, 1)
        case f.Operation(left, "*", right):
            return _degree(left) + _degree(right)
        case f.Aggregate(_, part) | f.Negative(part) | f.Abs(part) | f.Not(part):
            return _degree(part)
        case f.Operation() | f.Comparison() | f.And() | f.Or() | f.Conditional() | f.Extremum():
            return max(map(_degree, f.children(node)))
    assert_never(node)
