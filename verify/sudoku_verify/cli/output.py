"""Turn a function that returns results into a command that shows them and exits."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import wraps
from inspect import Parameter, signature
from itertools import product
from pathlib import Path
from time import monotonic
from typing import Any

import typer

from sudoku_models import BadInput
from sudoku_verify.cli import console, options
from sudoku_verify.cli.running import (
    OWN_FILES,
    Command,
    ForThePage,
    inputs_of,
    results_of,
    with_own_files,
)
from sudoku_verify.cli.signatures import taking
from sudoku_verify.cli.sweep import Item, items_of, listing
from sudoku_verify.evidence.result import ExitCode, Result, Verdict, worst
from sudoku_verify.evidence.run import Interrupted
from sudoku_verify.render.json import json_line
from sudoku_verify.render.report import Report, report_of
from sudoku_verify.render.terminal import text_of
from sudoku_verify.runtime.errors import Stopped
from sudoku_verify.runtime.files import require_distinct, write_text

_OUTPUT_OPTIONS = (
    Parameter("context", Parameter.KEYWORD_ONLY, annotation=typer.Context),
    Parameter("json", Parameter.KEYWORD_ONLY, default=False, annotation=options.Json),
    Parameter("junit", Parameter.KEYWORD_ONLY, default=None, annotation=options.JUnit),
    Parameter("html", Parameter.KEYWORD_ONLY, default=None, annotation=options.Html),
    Parameter("svg", Parameter.KEYWORD_ONLY, default=None, annotation=options.Svg),
)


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
        items = [with_own_files(item) for item in items_of(arguments)]
        _protect_files(items, {"junit": junit, "html": html, "svg": svg})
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
            with closing(results_of(command, items)) as results:
                for result in results:
                    take(result)
        except (Stopped, KeyboardInterrupt) as stop:
            take(_last_word(stop, monotonic() - started))
            codes.add(ExitCode.UNKNOWN if isinstance(stop, Stopped) else ExitCode.INTERRUPTED)
        if verdicts.total() > 1:
            counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
            console.remark(f"{verdicts.total()} results in {monotonic() - started:.1f} s: {counts}")
        _write_reports(reports, for_the_page, junit, html, svg)
        raise typer.Exit(worst(codes))

    return taking(run, [*listing(list(signature(command).parameters.values())), *_OUTPUT_OPTIONS])


def _protect_files(items: Sequence[Item], reports: dict[str, Path | None]) -> None:
    inputs = {name for item in items for name in inputs_of(item.arguments)}
    outputs = {f"--{key}": path for key, path in reports.items()}
    outputs["--certificate"] = items[0].arguments.get("certificate")
    for item, key in product(items, OWN_FILES):
        outputs[" for ".join(filter(None, [f"--{key}", item.name]))] = item.arguments.get(key)
    require_distinct(outputs, inputs)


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
