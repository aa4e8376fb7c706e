"""Typer reads a command's flags off its signature, so shared flags are added to that."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any, TypeVar

from attrs import fields_dict

T = TypeVar("T")


def with_flags(command: Callable[..., T]) -> Callable[..., T]:
    """Give Typer a flag for each field of the command's parameter `flags`, if it has one.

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
    """Typer reads a command's flags off its signature, and passes them all by name."""
    named = [parameter.replace(kind=Parameter.KEYWORD_ONLY) for parameter in parameters]
    command.__signature__ = Signature(named)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in named}
    return command
