"""Turn a function that returns results into a command that shows them and exits."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import wraps
from inspect import Parameter, signature
from itertools import product
from pathlib import Path
from time import monotonic
from typing import Any

import click

from sudoku_models import BadInput
from sudoku_verify.cli import console, options
from sudoku_verify.cli.reports import ReportFiles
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
from sudoku_verify.render.report import report_of
from sudoku_verify.render.tally import Tally
from sudoku_verify.render.terminal import text_of
from sudoku_verify.runtime.errors import Stopped
from sudoku_verify.runtime.files import require_distinct

_REPORTS = {
    "junit": options.JUnit,
    "html": options.Html,
    "svg": options.Svg,
    "tikz": options.Tikz,
    "summary": options.Summary,
}
_OUTPUT_OPTIONS = (
    Parameter("json", Parameter.KEYWORD_ONLY, default=False, annotation=options.Json),
    *(
        Parameter(k, Parameter.KEYWORD_ONLY, default=None, annotation=v)
        for k, v in _REPORTS.items()
    ),
)


def reporting(command: Command) -> Callable[..., None]:
    """Add sweeps, --json and the report files. The command returns a result, or yields a batch."""
    name = command.__module__.rpartition(".")[2]

    @wraps(command)
    def run(*, json: bool, **arguments: Any) -> None:
        paths = {flag: path for flag in _REPORTS if (path := arguments.pop(flag))}
        if arguments.get("table") and (json or paths):
            raise BadInput("--table runs nothing, so it takes no --json, and writes no report")
        items = [with_own_files(item) for item in items_of(arguments)]
        _protect_files(items, paths)
        files, tally, codes = ReportFiles(paths), Tally(), set[ExitCode]()

        def take(result: Result | ForThePage) -> None:
            if isinstance(result, ForThePage):
                files.add_to_the_page(result.result)
                return
            files.add(result)
            if listener := click.get_current_context().obj:
                listener(result, name)
            else:
                _show(result, name, json, first=not codes)
            tally.add(result)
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
        if tally.total > 1:
            console.remark(f"{tally.total:,} results in {monotonic() - started:.1f} s: {tally}")
        files.write()
        click.get_current_context().exit(worst(codes))

    return taking(run, [*listing(list(signature(command).parameters.values())), *_OUTPUT_OPTIONS])


def _protect_files(items: Sequence[Item], reports: dict[str, Path]) -> None:
    inputs = {name for item in items for name in inputs_of(item.arguments)}
    outputs: dict[str, Path | None] = {f"--{key}": path for key, path in reports.items()}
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
