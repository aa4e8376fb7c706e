"""Lists and ranges on the command line: one item for each combination of their values."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from glob import glob
from inspect import Parameter
from itertools import product
from math import prod
from typing import Annotated, Any, get_args

from attrs import evolve, frozen

from sudoku_models import BadInput, Role
from sudoku_verify.cli.signatures import Option

MAX_ITEMS = 1000

Arguments = dict[str, Any]

_SIZES = {
    "n": "Rows in a box. For 9x9 that is 3, the default. A list or range, as in 2,3 or 1..4, gives"
    " one result for each.",
    "k": "Columns in a box; n by default. The side is n times k. It takes lists and ranges too.",
}
_GLOB = re.compile(r"[*?[]")
_RANGE = re.compile(r"(\d{1,40})\s*\.\.\s*(\d{1,40})")


@frozen
class Item:
    """One question of a sweep, and the words that tell it from the others."""

    arguments: Arguments
    words: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return " ".join(self.words)

    @property
    def file_name(self) -> str:
        """`-n 2 -k 3 --first solver` gives `n2-k3-first-solver`."""
        joined = self.name.replace("-n ", "n").replace("-k ", "k")
        return "-".join(re.findall(r"\w+", joined))


def listing(parameters: Sequence[Parameter]) -> list[Parameter]:
    """A command's parameters, with those that can be swept made to take lists."""
    listed = []
    for parameter in parameters:
        listed.append(_as_list(parameter))
        if parameter.name == "flags":
            listed += [_size_parameter(name, words) for name, words in _SIZES.items()]
    return listed


def items_of(arguments: Arguments) -> list[Item]:
    """The questions that a command line asks, each with the arguments of its command."""
    if "files" in arguments:
        arguments = arguments | {"files": _files(arguments["files"])}
    axes = {
        name: parse(name, arguments[name]) for name, parse in _AXES.items() if name in arguments
    }
    if prod(map(len, axes.values())) > MAX_ITEMS:
        raise BadInput(f"a sweep has at most {MAX_ITEMS:,} items, and this has more")
    items = []
    for values in product(*axes.values()):
        chosen = dict(zip(axes, values, strict=True))
        words = (_words(name, value) for name, value in chosen.items() if len(axes[name]) > 1)
        items.append(Item(_with_sizes(arguments | chosen), tuple(words)))
    return items


def _as_list(parameter: Parameter) -> Parameter:
    if parameter.name not in ("strategy", "first"):
        return parameter
    settings = get_args(parameter.annotation)[1]
    if parameter.name == "strategy":
        return parameter.replace(annotation=Annotated[list[str] | None, settings])
    settings = evolve(settings, metavar="<solver|spoiler|both>")
    default = parameter.default and str(parameter.default)
    return parameter.replace(annotation=Annotated[str | None, settings], default=default)


def _size_parameter(name: str, words: str) -> Parameter:
    settings = Option(f"-{name}", metavar=name.upper(), help=words)
    annotation = Annotated[str | None, settings]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def _strategies(_: str, given: list[str] | None) -> Sequence[str | None]:
    return list(dict.fromkeys(_files(given))) if given else [None]


def _sources(_: str, given: str | None) -> Sequence[str | None]:
    if given is None or not _GLOB.search(given):
        return [given]
    from sudoku_verify.reading.source import name_of

    # A position may have * or ? for a blank, or be a list in brackets.
    return [given] if name_of(given) is None else _files([given])


def _files(names: Sequence[str]) -> list[str]:
    """No shell expands the globs of a ledger's row. A file that has that very name comes first."""
    files = []
    for name in names:
        if not _GLOB.search(name) or os.path.lexists(name):
            files.append(name)
        elif matches := sorted(filter(os.path.isfile, glob(name, recursive=True))):  # noqa: PTH207
            files += matches
        else:
            raise BadInput(f"{name}: no such file, and none matches it as a glob")
    return files


def _sizes(name: str, text: str | None) -> Sequence[str | None]:
    """As words, since an infinite board takes `inf` too."""
    return [None] if text is None else list(dict.fromkeys(_listed_sizes(name, text)))


def _listed_sizes(name: str, text: str) -> Iterator[str]:
    for part in map(str.strip, text.split(",")):
        if not (ends := _RANGE.fullmatch(part)):
            yield part
            continue
        low, high = int(ends[1]), int(ends[2])
        if low > high:
            raise BadInput(f"-{name}: the range {part} is empty; write the smaller end first")
        # One past the limit is enough to be refused.
        yield from map(str, range(low, min(high, low + MAX_ITEMS) + 1))


def _sides(_: str, text: str | None) -> Sequence[Role | None]:
    if text is None:
        return [None]
    names = list(Role) if text == "both" else [name.strip() for name in text.split(",")]
    if not set(names) <= set(Role):
        raise BadInput(f"--first is solver, spoiler or both, not {text!r:.40}")
    return [Role(name) for name in dict.fromkeys(names)]


_AXES: dict[str, Callable[[str, Any], Sequence[object]]] = {
    "strategy": _strategies,
    "source": _sources,
    "n": _sizes,
    "k": _sizes,
    "first": _sides,
}


def _words(name: str, value: object) -> str:
    if name in ("strategy", "source"):
        return str(value)
    return f"--first {value}" if name == "first" else f"-{name} {value}"


def _with_sizes(arguments: Arguments) -> Arguments:
    """A finite board's sizes belong to its flags."""
    if "flags" not in arguments:
        return arguments
    sizes = {name: _number(name, arguments[name]) for name in _SIZES}
    others = {name: value for name, value in arguments.items() if name not in _SIZES}
    return others | {"flags": evolve(arguments["flags"], **sizes)}


def _number(name: str, word: str | None) -> int | None:
    try:
        return None if word is None else int(word)
    except ValueError:
        forms = "a whole number, a list such as 2,3 or a range such as 1..4"
        raise BadInput(f"-{name} takes {forms}, not {word!r:.40}") from None
