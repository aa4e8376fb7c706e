"""Reports as JUnit XML: one test case each, which passes where the command would exit 0."""

from collections import Counter
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from sudoku_verify.evidence.result import ExitCode
from sudoku_verify.render.report import Report, Tone
from sudoku_verify.render.terminal import printable, text_of


def junit_of(reports: Sequence[Report]) -> str:
    tags = Counter(map(_tag, reports))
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
    # Jenkins' schema allows properties on a suite, and none on a case.
    properties = SubElement(suite, "properties")
    for report, name in zip(reports, _names(reports), strict=True):
        result, text = report.result, text_of(report)
        case = SubElement(
            suite,
            "testcase",
            classname=f"sudoku-verify.{result.command}",
            name=name,
            time=f"{result.seconds:.3f}",
        )
        if result.evidence:
            SubElement(properties, "property", name=f"{name}: evidence", value=result.evidence)
        for number, assumption in enumerate(map(printable, result.assumes), 1):
            SubElement(properties, "property", name=f"{name}: assumes {number}", value=assumption)
        if tag := _tag(report):
            message = printable(report.headline)
            SubElement(case, tag, message=message, type=result.verdict.value).text = text
        SubElement(case, "system-out").text = text
    indent(root)
    return tostring(root, encoding="unicode", xml_declaration=True) + "\n"


def _names(reports: Sequence[Report]) -> Iterator[str]:
    """CI systems merge cases that share a name, so a repeated title gets a number."""
    taken: set[str] = set()
    repeats: Counter[str] = Counter()
    for report in reports:
        name = title = printable(report.title)
        while name in taken:
            repeats[title] += 1
            name = f"{title} ({repeats[title] + 1})"
        taken.add(name)
        yield name


def _tag(report: Report) -> str | None:
    if report.tone in (Tone.OPEN, Tone.SKIPPED):
        return "skipped"
    # An `unknown` is an error, since CI systems show a skipped test as green.
    return {ExitCode.YES: None, ExitCode.NO: "failure"}.get(report.result.exit_code, "error")
