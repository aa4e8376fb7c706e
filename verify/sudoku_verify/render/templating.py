"""The Jinja environment for all markup. It escapes every value, so users' text stays text."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from sudoku_verify.render.shapes import board_sheet, sample
from sudoku_verify.render.terminal import printable


def _printable(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


_ENVIRONMENT = Environment(
    loader=PackageLoader("sudoku_verify.render"),
    autoescape=True,
    finalize=_printable,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
_ENVIRONMENT.globals |= {"board_sheet": board_sheet, "sample": sample}
_ENVIRONMENT.tests["a"] = lambda value, kind: type(value).__name__ == kind
_ENVIRONMENT.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def rendered(template: str, **values: object) -> Markup:
    return Markup(_ENVIRONMENT.get_template(template).render(values))
