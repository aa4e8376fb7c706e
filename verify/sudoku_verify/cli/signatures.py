"""A command's flags are its annotated parameters, from which Click's are made.

Typer does the same, but it loads pydantic, which took two fifths of a command's start-up.
"""

from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

import click
from attrs import fields_dict, frozen

T = TypeVar("T")


@frozen
class Option:
    """Without a `name`, the flag is named after its parameter."""

    name: str = ""
    alias: str = ""
    help: str = ""
    metavar: str | None = None
    min: int | None = None
    hidden: bool = False


@frozen(kw_only=True)
class Argument:
    metavar: str
    help: str


def click_command(name: str, command: Callable[..., None]) -> click.Command:
    run = with_flags(command)
    parameters = [_click_parameter(each) for each in signature(run).parameters.values()]
    return click.Command(name, callback=run, params=parameters, help=command.__doc__)


def with_flags(command: Callable[..., T]) -> Callable[..., T]:
    """Make a flag for each field of the command's parameter `flags`, if it has one.

    A command may take a flag over, by a parameter of that name.
    """
    parameters = dict(signature(command).parameters)
    if "flags" not in parameters:
        return command
    flag_set = parameters.pop("flags").annotation
    fields = {name: f for name, f in fields_dict(flag_set).items() if name not in parameters}

    @wraps(command)
    def run(**arguments: Any) -> T:
        flags = flag_set(**{name: arguments.pop(name) for name in fields})
        return command(flags=flags, **arguments)

    flags = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=field.default, annotation=field.type)
        for name, field in fields.items()
    ]
    taken_over = [parameters.pop(name) for name in fields_dict(flag_set) if name not in fields]
    return taking(run, [*taken_over, *flags, *parameters.values()])


def taking(command: Callable[..., T], parameters: list[Parameter]) -> Callable[..., T]:
    """The command with this signature. Click passes every argument by name."""
    named = [parameter.replace(kind=Parameter.KEYWORD_ONLY) for parameter in parameters]
    command.__signature__ = Signature(named)  # type: ignore[attr-defined]
    return command


def _click_parameter(parameter: Parameter) -> click.Parameter:
    kind, marker = get_args(parameter.annotation)
    if isinstance(kind, UnionType):
        kind = get_args(kind)[0]  # the other is None
    is_list = get_origin(kind) is list
    settings: dict[str, Any] = {"help": marker.help, "metavar": marker.metavar}
    if is_list:
        settings["callback"] = lambda _, __, given: list(given) or None
    elif issubclass(kind, StrEnum):
        settings["type"] = click.Choice([str(member) for member in kind])
        settings["callback"] = lambda _, __, given: given and kind(given)
        settings["metavar"] = f"<{'|'.join(kind)}>"
    elif kind is Path:
        settings["type"] = click.Path(path_type=Path, readable=False)
    elif kind in (int, float):
        at_least = click.IntRange if kind is int else click.FloatRange
        settings["type"] = kind if marker.min is None else at_least(marker.min)
    if isinstance(marker, Argument):
        is_required = parameter.default is Parameter.empty
        shown = marker.metavar if is_required else f"[{marker.metavar}]"
        settings["metavar"] = f"{shown}..." if is_list else shown
        return click.Argument([parameter.name], is_required, nargs=-1 if is_list else 1, **settings)
    if parameter.default is not None:
        is_word = isinstance(parameter.default, StrEnum)
        settings["default"] = str(parameter.default) if is_word else parameter.default
    flag = marker.name or "--" + parameter.name.replace("_", "-")
    names = [flag, *filter(None, [marker.alias]), parameter.name]
    if kind is bool:
        settings["is_flag"] = True
    return click.Option(
        names, show_default=True, multiple=is_list, hidden=marker.hidden, **settings
    )
