"""A table of the properties, then each failure."""

from sudoku_verify.evidence.result import Verdict
from sudoku_verify.fuzz.result import FuzzResult
from sudoku_verify.render.opening import Opening
from sudoku_verify.render.report import Block, Report, Table, Text
from sudoku_verify.words import counted

_QUESTION = (
    "This tool states the rules and strategies of Sudoku games twice: as Python, and as formulas "
    "for a theorem prover. Do the two, and its searches, agree on random cases?"
)
_ANSWERS = {
    Verdict.AGREE: "Yes, on every case that was tried.",
    Verdict.DISAGREE: "No. That is a fault in this tool.",
}


def describe(result: FuzzResult) -> Report:
    rows = tuple(
        (
            "FAILED" if each.failure else f"{each.met_premise}/{each.cases}",
            f"{each.name}: {each.premise}",
        )
        for each in result.properties
    )
    # In a column of its own, a long name would be cut in two.
    blocks: list[Block] = [Table(("Met/cases", "Property, and its premise"), rows)]
    for each in result.properties:
        if each.failure:
            blocks.append(Text(f"{each.name}: {each.failure}", verbatim=True))
        elif not each.met_premise:
            blocks.append(Text(f"No case met the premise of {each.name}: raise --examples."))
    cases = sum(each.cases for each in result.properties)
    properties = counted(len(rows), "property", "properties")
    title = f"{properties}, {counted(cases, 'case')}, seed {result.seed}"
    answer = _ANSWERS.get(
        result.verdict, f"It is not settled. None of {counted(cases, 'case')} failed."
    )
    return Report(
        result, result.reason or title, blocks, opening=Opening(None, answer, question=_QUESTION)
    )
