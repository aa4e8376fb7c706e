"""A synthesized strategy, or exactly what was searched in vain."""

from sudoku_verify.commands.synthesize.result import SynthesizeResult
from sudoku_verify.commands.synthesize.writing import in_words
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.render.report import Block, Report, Text, obligation_table


def describe(result: SynthesizeResult) -> Report:
    if result.symmetry is not None:
        title = f"a safe mirror for the {result.player} player on the {result.board}"
        file = Text("--output FILE writes it as a strategy file for `prove`.")
        if result.output is not None:
            file = Text(f"Strategy file: {result.output}", verbatim=True)
        return Report(result, title, [Text(in_words(result.symmetry, result.opening)), file])
    if result.verdict is Verdict.UNKNOWN:
        return Report(result, f"{result.reason}, on the {result.board}")
    blocks: list[Block] = [
        Text(f"Searched: {result.family}."),
        Text("This does not say who wins. A strategy of another kind may be safe."),
        obligation_table(result.obligations),
    ]
    return Report(result, f"no safe mirror of this family on the {result.board}", blocks)
