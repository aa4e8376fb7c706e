"""Small changes to the body of a function, one at a time."""

import ast
import copy
from typing import NamedTuple

_SWAPS = {
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE],
    ast.GtE: [ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
}
_NAMES = {"all": "any", "any": "all", "min": "max", "max": "min", "And": "Or", "Or": "And"}
_NAMES |= {"n": "k", "k": "n", "ForAll": "Exists", "Exists": "ForAll"}
_BITS = {"TRUE": "FALSE", "FALSE": "TRUE"}


class Mutant(NamedTuple):
    function: str
    first_line: int
    lines: range
    before: str
    after: str
    module: ast.Module


def mutants_of(source):
    """Each mutant's `module` is only valid until the next is asked for."""
    module = ast.parse(source)
    for name, function in _functions(module):
        first_line = min(node.lineno for node in [function, *function.decorator_list])
        for statement, node, put in _places(function, function):
            for changed in _changes(node):
                put(ast.fix_missing_locations(ast.copy_location(changed, node)))
                lines = range(statement.lineno, node.end_lineno + 1)
                yield Mutant(name, first_line, lines, _brief(node), _brief(changed), module)
                put(node)


def _functions(parent, prefix=""):
    for node in parent.body:
        if isinstance(node, ast.ClassDef):
            yield from _functions(node, f"{node.name}.")
        elif isinstance(node, ast.FunctionDef):
            yield prefix + node.name, node


def _places(parent, statement):
    """Each node that bears on a verdict, with a function that replaces it. Messages do not."""
    for field, value in ast.iter_fields(parent):
        if field in ("annotation", "returns", "decorator_list", "pattern"):
            continue
        for index, node in enumerate(value if isinstance(value, list) else [value]):
            if not isinstance(node, ast.AST) or isinstance(node, ast.JoinedStr | ast.arguments):
                continue

            def put(new, field=field, value=value, index=index):
                if isinstance(value, list):
                    value[index] = new
                else:
                    setattr(parent, field, new)

            inner = node if isinstance(node, ast.stmt) else statement
            yield inner, node, put
            if not isinstance(node, ast.Raise):
                yield from _places(node, inner)


def _changes(node):
    def altered(**fields):
        changed = copy.copy(node)
        vars(changed).update(fields)
        return changed

    match node:
        case ast.Expr(ast.Call(ast.Name("assert_never"))):
            pass  # mypy has shown that nothing gets here
        case ast.Raise() | ast.Expr(ast.Call()) | ast.AugAssign() | ast.Delete() | ast.Continue():
            yield ast.Pass()
        case ast.Assign([ast.Subscript() | ast.Attribute(), *_]):
            yield ast.Pass()
        case ast.BoolOp(op, values):
            for i in range(len(values)):
                neutral = ast.Constant(isinstance(op, ast.And))
                yield altered(values=[*values[:i], neutral, *values[i + 1 :]])
        case ast.Compare(_, ops):
            for i, op in enumerate(ops):
                for other in _SWAPS.get(type(op), []):
                    yield altered(ops=[*ops[:i], other(), *ops[i + 1 :]])
        case ast.BinOp(_, op):
            yield from (altered(op=other()) for other in _SWAPS.get(type(op), []))
        case ast.UnaryOp(ast.Not() | ast.USub() | ast.Invert(), operand):
            yield copy.copy(operand)
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield ast.Constant(0 if value == 1 else value + 1)
        case ast.Call(ast.Name("all" | "any" | "min" | "max" as name)):
            yield altered(func=ast.Name(_NAMES[name], ast.Load()))
        case ast.Attribute(_, name) if name in _NAMES:
            yield altered(attr=_NAMES[name])
        case ast.Name(name) if name in _BITS:
            yield altered(id=_BITS[name])
        case ast.Call(ast.Attribute(_, "And" | "Or"), [_, _, *_] as parts):
            yield from (altered(args=rest) for rest in _without_one(parts))
        case ast.Call(ast.Attribute(_, "And" | "Or" | "all" | "any"), [ast.List(parts)]):
            yield from (altered(args=[ast.List(rest, ast.Load())]) for rest in _without_one(parts))
        case ast.Call(ast.Attribute(_, "Not" | "Implies" | "implies" | "both"), parts):
            yield copy.copy(parts[-1])


def _without_one(parts):
    return (parts[:i] + parts[i + 1 :] for i in range(len(parts)))


def _brief(node):
    return " ".join(ast.unparse(node).split())[:110]
