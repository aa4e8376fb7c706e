"""One theorem of Lean's."""

from sudoku_verify.commands.theorems.result import TheoremResult
from sudoku_verify.render.opening import Game, Opening
from sudoku_verify.render.report import Block, Fact, Report, Text

_OPENING = Opening(Game.BOTH, question="Does the proof assistant Lean accept each theorem's proof?")


def describe(result: TheoremResult) -> Report:
    blocks: list[Block] = [Text(result.statement)]
    if result.lean:
        blocks.append(Text(result.lean, verbatim=True))
    if result.reason:
        blocks.append(Fact("Not checked", f"{result.reason}."))
    else:
        blocks.append(Fact("Axioms", f"{', '.join(result.axioms) or 'none'}."))
    return Report(result, result.id, blocks, opening=_OPENING, gist=result.statement)
