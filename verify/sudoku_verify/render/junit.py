"""Reports as JUnit XML: one test case each, which passes where the command would exit 0."""

from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from sudoku_verify.evidence.result import ExitCode, Result, Verdict
from sudoku_verify.render.report import Report
from sudoku_verify.render.terminal import printable, text_of


def junit_of(reports: Sequence[Report]) -> str:
    tags = Counter(_tag(report.result) for report in reports)
    root = Element("testsuites")
    suite = SubElement(
        root,
        "testsuite",
        name="sudoku-verify",
        tests=str(len(reports)),
        failures=str(tags["failure"]),
        errors=str(tags["error"]),
        skipped=str(tags["skipped"]),
        time=f"{sum(report.result.seconds for report in reports):.3f}",
    )
    for report in reports:
        result = report.result
        case = SubElement(
            suite,
            "testcase",
            classname=f"sudoku-verify.{result.command}",
            name=_xml_text(report.title),
            time=f"{result.seconds:.3f}",
        )
        if tag := _tag(result):
            SubElement(case, tag, message=_xml_text(report.headline), type=result.verdict.value)
        SubElement(case, "system-out").text = _xml_text(text_of(report))
    indent(root)
    return tostring(root, encoding="unicode", xml_declaration=True) + "\n"


def _tag(result: Result) -> str | None:
    if result.verdict is Verdict.OPEN:
        return "skipped"
    # An `unknown` is an error, since CI systems show a skipped test as green.
    return {ExitCode.YES: None, ExitCode.NO: "failure"}.get(result.exit_code, "error")


def _xml_text(text: str) -> str:
    return printable(text).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")
