"""A synthesized strategy, or exactly what was searched in vain."""

from functools import partial

from sudoku_verify.commands.synthesize.result import SynthesizeResult
from sudoku_verify.commands.synthesize.writing import in_words
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.render.opening import Game, Opening
from sudoku_verify.render.report import Block, Report, Text, obligation_table
from sudoku_verify.render.views.strategies import pairing

_QUESTION = "Is there a mirror strategy that always has a legal reply, and so wins?"


def describe(result: SynthesizeResult) -> Report:
    def opening(answer: str) -> Opening:
        return Opening(Game.SUDOKU, answer, question=_QUESTION)

    if result.symmetry is not None:
        title = f"a safe mirror for the {result.player} player on the {result.board}"
        file = Text("--output FILE writes it as a strategy file for `prove`.")
        if result.output is not None:
            file = Text(f"Strategy file: {result.output}", verbatim=True)
        return Report(
            result,
            title,
            [Text(in_words(result.symmetry, result.opening)), file],
            opening=opening(f"Yes. The {result.player} player wins, with the mirror below."),
            picture=result.strategy
            and result.board
            and partial(pairing, result.strategy, result.board),
        )
    if result.verdict is Verdict.UNKNOWN:
        title = f"{result.reason}, on the {result.board}"
        return Report(result, title, opening=opening("It is not known."))
    blocks: list[Block] = [
        Text(f"Searched: {result.family}."),
        Text("This does not say who wins. A strategy of another kind may be safe."),
        obligation_table(result.obligations),
    ]
    title = f"no safe mirror of this family on the {result.board}"
    return Report(result, title, blocks, opening=opening("Not among those that were searched."))
