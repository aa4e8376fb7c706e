"""The files that show a command's results: JUnit, a page, a figure or a table."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

from attrs import define, field

from sudoku_models import BadInput
from sudoku_verify.cli import console
from sudoku_verify.evidence.result import Result
from sudoku_verify.render.figure import Figure
from sudoku_verify.render.report import Report, report_of
from sudoku_verify.runtime.files import write_text

_ENDINGS = {
    "junit": ("xml",),
    "html": ("html", "htm"),
    "svg": ("svg", "xml"),
    "tikz": ("tex", "tikz"),
    "summary": ("md", "csv", "tex"),
}
_FORMATS = {ending for endings in _ENDINGS.values() for ending in endings} | {
    *("pdf", "eps", "ps", "png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "svgz"),
    *("json", "doc", "docx", "xls", "xlsx"),
}


@define
class ReportFiles:
    """`paths` has the file of each flag that was given. Only what those need is kept."""

    paths: dict[str, Path]
    _reports: list[Report] = field(factory=list, init=False)
    _for_the_page: list[Report] = field(factory=list, init=False)
    _figure: Figure | None = field(default=None, init=False)
    _rows: list[Any] = field(factory=list, init=False)

    def __attrs_post_init__(self) -> None:
        for flag, path in self.paths.items():
            ending, right = _ending(path), _ENDINGS[flag]
            if ending not in right and (ending in _FORMATS or flag == "summary"):
                endings = " or ".join(f".{each}" for each in right)
                raise BadInput(f"--{flag} cannot write {path}: give a name that ends in {endings}")

    def add(self, result: Result) -> None:
        if self.paths.keys() & {"junit", "html"}:
            self._reports.append(report_of(result))
        if self._figure is None and self.paths.keys() & {"svg", "tikz"}:
            self._figure = report_of(result).main_figure()
        if "summary" in self.paths:
            from sudoku_verify.render.rows import row_of

            self._rows.append(row_of(result))

    def add_to_the_page(self, result: Result) -> None:
        self._for_the_page.append(report_of(result))

    def write(self) -> None:
        """One that cannot be written costs none of the others."""
        with ExitStack() as each:
            for flag, path in self.paths.items():
                each.callback(self._write, flag, path)

    def _write(self, flag: str, path: Path) -> None:
        if flag == "junit":
            from sudoku_verify.render.junit import junit_of

            write_text(path, junit_of(self._reports))
        elif flag == "html":
            from sudoku_verify.render.html import page

            write_text(path, page(self._reports + self._for_the_page))
        elif flag == "summary":
            from sudoku_verify.render.summary import summary

            write_text(path, summary(self._rows, _ending(path)))
        elif self._figure is None:
            console.remark(f"{path} was not written: this result has no board to draw")
        else:
            from sudoku_verify.render import svg, tikz

            write_text(path, (svg.drawing if flag == "svg" else tikz.drawing)(self._figure))


def _ending(path: Path) -> str:
    """Any file is gzipped if its name says so."""
    return Path(path.name.lower().removesuffix(".gz")).suffix.removeprefix(".")
