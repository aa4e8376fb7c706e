"""The Lean theorems that prove a claim whole, with the steps that Z3's proof leaves on paper."""

from sudoku_models import Complement, Mirror, Player
from sudoku_models.board import has_only_boxes
from sudoku_verify.prover.catalogue import Family, Subject
from sudoku_verify.prover.result import ProveResult


def theorems_covering(proof: ProveResult, subject: Subject) -> tuple[str, ...]:
    """Their ids. Most speak of the empty board with lines and boxes alone."""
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
