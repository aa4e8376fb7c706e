"""Describe what a program can rely on, as plain data, through public names alone."""

import inspect
import re
from enum import Enum
from importlib import import_module

MODULES = (
    "sudoku_verify",
    "sudoku_verify.infinite",
    "sudoku_verify.testing",
    "sudoku_models",
    "sudoku_check",
)
_PROTOCOLS = {"__bool__", "__call__", "__contains__", "__getitem__", "__iter__", "__len__"}
_PROTOCOLS |= {"__lt__", "_repr_html_"}


def api():
    """Each public name. A further name for the same object points to the first."""
    described, first_names = {}, {}
    for module in map(import_module, MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            first = first_names.setdefault(id(value), path)
            described[path] = describe(value) if first == path else {"same as": first}
    return described


def describe(value):
    if inspect.isclass(value):
        return _class(value)
    if isinstance(value, tuple):
        return {"items": list(value)}
    return {"()": parameters(value)} if inspect.isroutine(value) else {}


def _class(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("sudoku_")]
    public = {name for module in MODULES for name in import_module(module).__all__}
    bases = [b for b in cls.__mro__[1:-1] if b.__name__ in public or b.__module__ == "builtins"]
    found = {"bases": [base.__name__ for base in bases]}
    if issubclass(cls, Enum):
        return found | {"members": [f"{k}={v.value!r}" for k, v in cls.__members__.items()]}
    if inspect.isfunction(cls.__init__) or issubclass(cls, tuple):
        found["()"] = parameters(cls)
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    found["attributes"] = ["__hash__"] if cls.__hash__ else []
    for name in sorted(name for name in names if name[0] != "_" or name in _PROTOCOLS):
        member = getattr(cls, name, None)
        if name[0] != "_" and (inspect.isfunction(member) or inspect.ismethod(member)):
            found[f"{name}()"] = parameters(member)
        else:
            found["attributes"].append(name)
    return found


def parameters(function):
    """As in a `def` with no annotations, and with `*name` or `*` before the keywords."""
    signature = inspect.signature(function)
    words = []
    for p in signature.parameters.values():
        if p.kind is p.KEYWORD_ONLY and not any(word.startswith("*") for word in words):
            words.append("*")
        word = str(p.replace(annotation=p.empty))
        words.append(re.sub(r"<function (\S+) at \w+>", "<function>", word))
    if only := sum(p.kind is p.POSITIONAL_ONLY for p in signature.parameters.values()):
        words.insert(only, "/")
    return words


def usage(help_text):
    """A command's arguments and flags, from what `--help` prints."""
    line = " ".join(help_text.split("\n\n")[0].split()).partition("[OPTIONS]")[2]
    # An argument's name is only a word in the help.
    found = {"()": [_argument(word) for word in line.split()]}
    options = help_text.partition("\nOptions:\n")[2].split("\n\n")[0]
    for entry in re.split(r"^  (?=-)", options, flags=re.MULTILINE)[1:]:
        head = re.split(r"\s{2,}", entry)[0]
        traits = ["no value" if head.split()[-1].startswith("-") else "value"]
        if choices := re.search(r"<(\S+\|\S+)>", head):
            traits += [f"choice {choice}" for choice in choices[1].split("|")]
        if default := re.search(r"\[default: ([^];]+)", " ".join(entry.split())):
            traits.append(f"default {default[1]}")
        found |= dict.fromkeys(re.findall(r"(?<!\S)--?[\w-]+", head), traits)
    return found


def _argument(word):
    return ("many" if "..." in word else "one") + ("=optional" if word.startswith("[") else "")


def outcome(code, records):
    """A run's exit code, its verdicts, and the path and JSON type of each field."""
    fields = {field for record in records for field in _fields(record, "")}
    verdicts = " ".join(record["verdict"] for record in records)
    return {"exit": code, "verdicts": verdicts, "fields": sorted(fields)}


def _fields(value, path):
    kinds = {dict: "object", list: "array", str: "string", bool: "boolean", int: "integer"}
    kinds |= {float: "number", type(None): "null"}
    if path:
        yield f"{path}:{kinds[type(value)]}"
    if isinstance(value, list):
        for item in value:
            yield from _fields(item, f"{path}[]")
    elif isinstance(value, dict) and not path.endswith("solvers"):  # those that are installed
        for key, item in value.items():
            yield from _fields(item, f"{path}.{key}".lstrip("."))


def broken(old, new):
    """What the old description promised and the new one lacks. Additions break nothing."""
    faults = []
    for key, promised in old.items():
        if key not in new:
            faults.append(f"{key} is gone")
        elif isinstance(promised, list) and not key.endswith("()"):
            # A proof may come to assume nothing, and an empty list shows no type.
            gone = [item for item in promised if item not in [*new[key], "assumes[]:string"]]
            faults += [f"{key}: {item} is gone" for item in gone]
        elif not (_accepts(promised, new[key]) if key.endswith("()") else promised == new[key]):
            faults.append(f"{key} was {promised}, and is {new[key]}")
    return faults


def _accepts(old, new):
    """Whether every call that fits the old parameters means the same under the new."""
    (old_order, old_keywords), (new_order, new_keywords) = _split(old), _split(new)
    if len(new_order) < len(old_order) or not all(map(_keeps, old_order, new_order)):
        return False
    rest = new_order[len(old_order) :] + new_keywords
    kept = all(any(_keeps(word, other) for other in rest) for word in old_keywords)
    return kept and all("=" in word or word[0] == "*" or word in old_keywords for word in rest)


def _keeps(old, new):
    """A required parameter may gain a default, and a default's class may gain fields.

    A command that took one argument may take many. A default may become None, for "not given";
    the pinned runs show that it still means the same.
    """
    if "=" in old and new == f"{old.partition('=')[0]}=None":
        return True
    if new == old.replace("one", "many", 1) and old.startswith("one"):
        return True
    has_more_fields = bool(re.search(r"=\w+\(.*\)$", old)) and new.startswith(f"{old[:-1]}, ")
    return new == old or new.startswith(f"{old}=") or has_more_fields


def _split(words):
    """Those whose order matters, and the keywords."""
    for i, word in enumerate(words):
        if word.startswith("*"):
            end = i if word == "*" or word.startswith("**") else i + 1
            return words[:end], [keyword for keyword in words[end:] if keyword != "*"]
    return words, []
