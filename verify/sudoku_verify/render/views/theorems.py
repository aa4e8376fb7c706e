"""One theorem of Lean's."""

from sudoku_verify.commands.theorems.result import TheoremResult
from sudoku_verify.render.opening import Game, Opening
from sudoku_verify.render.report import Block, Fact, Report, Text

_QUESTION = "Does the proof assistant Lean accept the theorem's proof?"


def describe(result: TheoremResult) -> Report:
    blocks: list[Block] = [Text(result.statement)]
    if result.lean:
        blocks.append(Text(result.lean, verbatim=True))
    if result.reason:
        blocks.append(Fact("Not checked", f"{result.reason}."))
    else:
        blocks.append(Fact("Axioms", f"{', '.join(result.axioms) or 'none'}."))
        blocks.append(Fact("Checked by", f"Lean {result.lean_version}."))
    answer = "Yes, so the theorem is true." if result.ok else "It is not known."
    opening = Opening(Game.BOTH, answer, question=_QUESTION)
    return Report(result, result.id, blocks, opening=opening, gist=result.statement)
