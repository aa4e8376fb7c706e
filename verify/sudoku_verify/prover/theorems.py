"""The Lean theorems that prove a claim whole, with the steps that Z3's proof leaves on paper."""

from sudoku_models import Complement, Mirror, Player
from sudoku_models.board import has_only_boxes
from sudoku_verify.prover.catalogue import Family
from sudoku_verify.prover.question import Question
from sudoku_verify.prover.result import Method, ProveResult


def theorems_covering(proof: ProveResult, question: Question) -> tuple[str, ...]:
    """Their ids. All are about the usual rules, and most about empty boards of lines and boxes."""
    subject = question.subject
    if not question.game.is_usual:
        return ()
    if Method.ROW_FILL in proof.methods:
        return ("spoiler-finite",) if proof.evidence and proof.evidence.is_from_a_solver else ()
    if isinstance(subject, Family) and not subject.needs_only_boxes:
        return (subject.name,)
    if proof.position or proof.diagonals or (proof.board and not has_only_boxes(proof.board)):
        return ()
    if proof.dimensions != 2:
        return ("higher-dimensions",) if type(subject) is Mirror else ()
    if type(subject) is Complement:
        by_player = {Player.SECOND: "complement-even", Player.FIRST: "complement-odd"}
        return tuple(name for player, name in by_player.items() if player in str(proof.player))
    if type(subject) is Mirror:
        return ("mirror-even",)
    return (subject.name,) if isinstance(subject, Family) else ()
