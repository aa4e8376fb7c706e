"""Integer expressions in Python's syntax, with Python's meaning. Nothing is ever executed."""

import ast
import warnings
from collections.abc import Sequence

from attrs import field, frozen

from sudoku_models.errors import BadInput
from sudoku_models.evaluation import OPERATORS, Scope, value_of

MAX_LENGTH = 4000
MAX_DEPTH = 60
MAX_DIGITS = 30
MAX_DEGREE = 32

FUNCTIONS = {"at": ("i", "j"), "legal": ("i", "j", "y"), "box": ("i", "j")}
"""What a formula that sees the board may call, with the arguments."""
QUANTIFIERS = ("all", "any", "sum")
RANGES = ("rows", "cols", "labels")
KEYWORDS = (*FUNCTIONS, *QUANTIFIERS, *RANGES, "range")


@frozen
class Expression:
    """Arithmetic, comparisons, `and`, `or`, `not` and `a if test else b`. True counts as 1.

    One that `sees_board` may also call the `FUNCTIONS`, and the `QUANTIFIERS` on one generator,
    whose `for` clauses each bind one name to one of the `RANGES` or to `range(a, b)`.
    `origin` says where it was written, for messages.
    """

    text: str
    tree: ast.expr = field(eq=False, repr=False)
    origin: str = field(default="", eq=False, repr=False)

    @classmethod
    def parse(cls, source: str, names: Sequence[str], *, sees_board: bool = False) -> "Expression":
        """Read an expression in these names, or say what is wrong with it, and where."""
        text = " ".join(source.split())
        try:
            tree = _syntax_tree(text)
            _check(tree, names, sees_board, depth=1)
        except _Fault as fault:
            problem, offset = fault.args
            start = max(0, offset - 20)
            excerpt = "..." * (start > 0) + text[start : start + 50]
            excerpt += "..." * (len(text) > start + 50)
            raise BadInput(f"at character {offset + 1} of {excerpt!r}: {problem}") from None
        return cls(text, tree)

    def evaluate(self, scope: Scope) -> int:
        """The value. Raises `ZeroDivisionError` just where Python would."""
        return int(value_of(self.tree, scope))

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


def _check(node: ast.expr, names: Sequence[str], sees_board: bool, depth: int) -> int:
    """Hold `node` to the allow-list. Returns its degree, which bounds the size of its value."""
    if depth > MAX_DEPTH:
        raise _Fault(f"nested more than {MAX_DEPTH} deep", node.col_offset)
    if sees_board and isinstance(node, ast.Call):
        return _check_call(node, names, depth + 1)
    if problem := _problem(node, names):
        raise _Fault(problem, node.col_offset)
    parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    degrees = [_check(part, names, sees_board, depth + 1) for part in parts]
    match node:
        case ast.BinOp(_, ast.Pow(), ast.Constant(int(exponent))):
            degree = degrees[0] * max(exponent, 1)
        case ast.BinOp(_, ast.Mult()):
            degree = sum(degrees)
        case _:
            degree = max(degrees, default=1)
    if degree > MAX_DEGREE:
        raise _Fault(f"the power is too large (over {MAX_DEGREE} factors)", node.col_offset)
    return degree


def _check_call(call: ast.Call, names: Sequence[str], depth: int) -> int:
    match call:
        case ast.Call(ast.Name(name), [ast.GeneratorExp() as generator], []) if name in QUANTIFIERS:
            degree = _check_generator(generator, names, depth)
            return degree if name == "sum" else 1
        case ast.Call(ast.Name(name)) if name in QUANTIFIERS:
            problem = f"{name} takes one generator, as in {name}(at(i, 1) == 0 for i in rows)"
        case ast.Call(ast.Name(name), arguments, keywords) if name in FUNCTIONS:
            if len(arguments) == len(FUNCTIONS[name]) and not keywords:
                for argument in arguments:
                    _check(argument, names, True, depth)
                return 1
            problem = f"call it as {name}({', '.join(FUNCTIONS[name])})"
        case _:
            known = ", ".join((*FUNCTIONS, *QUANTIFIERS))
            problem = f"unknown function {ast.unparse(call.func)!r:.30} (use {known})"
    raise _Fault(problem, call.col_offset)


def _check_generator(generator: ast.GeneratorExp, names: Sequence[str], depth: int) -> int:
    bound = _bound_names(generator)
    # In Python, only the first range sees an outer name that the generator binds again.
    inner = [name for name in names if name not in bound]
    for place, (name, clause) in enumerate(zip(bound, generator.generators, strict=True)):
        match clause.iter:
            case ast.Name(whole) if whole in RANGES:
                pass
            case ast.Call(ast.Name("range"), [_, _] as ends, []):
                for end in ends:
                    _check(end, inner if place else names, True, depth + place)
            case other:
                raise _Fault(f"a range is {', '.join(RANGES)} or range(a, b)", other.col_offset)
        inner.append(name)
        for condition in clause.ifs:
            _check(condition, inner, True, depth + place)
    return _check(generator.elt, inner, True, depth + len(bound))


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


def _problem(node: ast.expr, names: Sequence[str]) -> str | None:
    match node:
        case ast.Constant(value) if type(value) is not int:
            return "only whole numbers are allowed"
        case ast.Constant(int(value)):
            return f"the number has over {MAX_DIGITS} digits" if value >= 10**MAX_DIGITS else None
        case ast.Name(name):
            return None if name in names else f"unknown name {name!r:.30} (use {', '.join(names)})"
        case ast.Call():
            return "a call is not allowed"
        case ast.BinOp(_, ast.Div()):
            return "use // to divide"
        case ast.BinOp(_, ast.Pow(), exponent) if not isinstance(exponent, ast.Constant):
            return f"a power needs a plain number from 0 to {MAX_DEGREE} as its exponent"
        case ast.BinOp(op=op) | ast.UnaryOp(op=op) if type(op) in OPERATORS:
            return None
        case ast.Compare(ops=ops) if all(type(op) in OPERATORS for op in ops):
            return None
        case ast.BoolOp() | ast.IfExp():
            return None
    return "only + - * // % **, comparisons, and, or, not and if-else are allowed"
