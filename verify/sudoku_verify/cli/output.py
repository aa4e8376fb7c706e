"""Turn a function that returns results into a command that shows them and exits."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from time import monotonic
from typing import Any

import typer
from attrs import frozen

from sudoku_models import BadInput
from sudoku_verify.cli import console, options
from sudoku_verify.cli.inputs import taking
from sudoku_verify.evidence.result import ExitCode, Result, Verdict, worst
from sudoku_verify.evidence.run import Interrupted
from sudoku_verify.render.json import json_line
from sudoku_verify.render.report import Report, report_of
from sudoku_verify.render.terminal import text_of
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import Stopped
from sudoku_verify.runtime.files import require_distinct, write_text
from sudoku_verify.runtime.signals import backstop


@frozen
class ForThePage:
    """A result that only --html shows, such as that of a ledger's row that was left out."""

    result: Result


Command = Callable[..., Result | Iterable[Result | ForThePage]]

_OUTPUT_OPTIONS = (
    Parameter("context", Parameter.KEYWORD_ONLY, annotation=typer.Context),
    Parameter("json", Parameter.KEYWORD_ONLY, default=False, annotation=options.Json),
    Parameter("junit", Parameter.KEYWORD_ONLY, default=None, annotation=options.JUnit),
    Parameter("html", Parameter.KEYWORD_ONLY, default=None, annotation=options.Html),
    Parameter("svg", Parameter.KEYWORD_ONLY, default=None, annotation=options.Svg),
)
# The parameters by which commands name the files that they read, and those that they write.
_READ = ("source", "strategy", "ledger")
_WRITTEN = ("checkpoint", "certificate", "output", "junit", "html", "svg")


def reporting(command: Command) -> Callable[..., None]:
    """Add --json, --junit, --html and --svg. The command returns a result, or yields a batch."""
    name = command.__module__.rpartition(".")[2]

    @wraps(command)
    def run(
        *,
        context: typer.Context,
        json: bool,
        junit: Path | None,
        html: Path | None,
        svg: Path | None,
        **arguments: Any,
    ) -> None:
        if arguments.get("table") and (json or junit or html or svg):
            raise BadInput("--table runs nothing, so it takes no --json, --junit, --html or --svg")
        _protect_files({**arguments, "junit": junit, "html": html, "svg": svg})
        reports: list[Report] = []
        for_the_page: list[Report] = []
        verdicts: Counter[Verdict] = Counter()
        codes: set[ExitCode] = set()

        def take(result: Result | ForThePage) -> None:
            if isinstance(result, ForThePage):
                for_the_page.append(report_of(result.result))
                return
            if junit or html or svg:
                reports.append(report_of(result))
            if context.obj:
                context.obj(result, name)
            else:
                _show(result, name, json, first=not verdicts)
            verdicts[result.verdict] += 1
            codes.add(result.exit_code)

        started = monotonic()
        # Whatever stops the command, what it has produced so far is still shown and written.
        try:
            _produce(command, arguments, take)
        except (Stopped, KeyboardInterrupt) as stop:
            take(_last_word(stop, monotonic() - started))
            codes.add(ExitCode.UNKNOWN if isinstance(stop, Stopped) else ExitCode.INTERRUPTED)
        if verdicts.total() > 1:
            counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
            console.remark(f"{verdicts.total()} results in {monotonic() - started:.1f} s: {counts}")
        _write_reports(reports, for_the_page, junit, html, svg)
        raise typer.Exit(worst(codes))

    return taking(run, [*signature(command).parameters.values(), *_OUTPUT_OPTIONS])


def _protect_files(arguments: dict[str, Any]) -> None:
    inputs = [*filter(None, map(arguments.get, _READ)), *arguments.get("files", ())]
    if flags := arguments.get("flags"):
        inputs += flags.files()
    if spoiler := arguments.get("spoiler"):
        inputs.append(spoiler.rpartition(":")[0])  # FILE.py:FUNCTION
    require_distinct({f"--{key}": arguments.get(key) for key in _WRITTEN}, inputs)


def _produce(
    command: Command, arguments: dict[str, Any], take: Callable[[Result | ForThePage], None]
) -> None:
    with backstop(Deadline(arguments.get("timeout"))):
        produced = command(**arguments)
    try:
        for result in [produced] if isinstance(produced, Result) else produced:
            take(result)
    finally:
        if isinstance(produced, Generator):
            produced.close()  # which ends its workers, and removes its unfinished files


def _last_word(stop: BaseException, seconds: float) -> Result:
    if isinstance(stop, Interrupted):
        return stop.result
    return Result(verdict=Verdict.UNKNOWN, reason=str(stop) or "interrupted", seconds=seconds)


def _show(result: Result, name: str, json: bool, first: bool) -> None:
    if result.verdict is Verdict.ERROR:
        console.remark(f"error: {result.reason}")
    if json:
        console.show(json_line(result, name) + "\n")
    elif result.verdict is not Verdict.ERROR:
        text = text_of(report_of(result), console.width(), console.wants_colour())
        console.show(text if first or text.count("\n") == 1 else f"\n{text}")


def _write_reports(
    reports: list[Report],
    for_the_page: list[Report],
    junit: Path | None,
    html: Path | None,
    svg: Path | None,
) -> None:
    if junit:
        from sudoku_verify.render.junit import junit_of

        write_text(junit, junit_of(reports))
    if html:
        from sudoku_verify.render.html import page

        write_text(html, page(reports + for_the_page))
    if svg:
        from sudoku_verify.render.svg import drawing

        figure = next(filter(None, map(Report.main_figure, reports)), None)
        if figure is None:
            console.remark(f"{svg} was not written: this result has no board to draw")
        else:
            write_text(svg, drawing(figure))
