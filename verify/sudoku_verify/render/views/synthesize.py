"""A synthesized strategy, or exactly what was searched in vain."""

from functools import partial

from sudoku_models import Position
from sudoku_verify.commands.synthesize.result import SynthesizeResult
from sudoku_verify.commands.synthesize.writing import in_words
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.render.opening import Game, Opening
from sudoku_verify.render.report import Block, Drawing, Report, Text, obligation_table
from sudoku_verify.render.views.strategies import from_start, pairing, start_picture

_QUESTION = "Is there a mirror strategy that always has a legal reply, and so wins?"


def describe(result: SynthesizeResult) -> Report:
    def report(title: str, answer: str, *blocks: Block, strategy: str | None = None) -> Report:
        return Report(
            result,
            f"{title} on the {result.board}{from_start(result.position)}",
            [*map(Text, result.notes), *blocks],
            opening=Opening(Game.SUDOKU, answer, strategy, question=_QUESTION),
            picture=_picture(result),
        )

    if result.symmetry is not None:
        file = Text("--output FILE writes it as a strategy file for `prove`.")
        if result.output is not None:
            file = Text(f"Strategy file: {result.output}", verbatim=True)
        words = in_words(result.symmetry, result.opening)
        title = f"a safe mirror for the {result.player} player"
        answer = f"Yes, so the {result.player} player wins."
        return report(title, answer, Text(words), file, strategy=words)
    if result.verdict is Verdict.UNKNOWN:
        return report(f"{result.reason},", "It is not known.")
    return report(
        "no safe mirror of this family",
        "Not among those that were searched.",
        Text(f"Searched: {result.family}."),
        Text("This does not say who wins. A strategy of another kind may be safe."),
        obligation_table(result.obligations),
    )


def _picture(result: SynthesizeResult) -> Drawing:
    if result.strategy is not None and result.board is not None:
        return partial(pairing, result.strategy, result.position or Position(result.board))
    return start_picture(result.position)
