"""The checker's word on one certificate."""

from attrs import evolve

from sudoku_models import games
from sudoku_verify.commands.check.check import CheckResult
from sudoku_verify.evidence.certificates import Claim, board_from_fields
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.render.opening import Game, Opening, board_in_words
from sudoku_verify.render.report import Fact, Report

_QUESTION = "Does the certificate in this file prove the claim that it makes?"
_ANSWERS = {
    Verdict.INVALID: "No. That does not make the claim false.",
    Verdict.UNKNOWN: "It is not known: the check was not finished.",
}
_KINDS = {
    Game.PUZZLE: ("clash", "completion", "moves", "refutation", "repair", "suspects"),
    Game.SUDOKU: ("maximal", "pairing"),
    Game.SOLVER_SPOILER: ("minimum", "no-faster-win", "solver-wins", "spoiler-wins", "unspoilable"),
}
_GAMES = {kind: game for game, kinds in _KINDS.items() for kind in kinds}


def describe(result: CheckResult) -> Report:
    opening = Opening(answer=_ANSWERS.get(result.verdict), question=_QUESTION)
    if result.statement is None:
        return Report(result, result.reason or result.file, opening=opening)
    if result.verdict is Verdict.VALID and result.claim:
        question = "What does the certificate in this file prove?"
        opening = evolve(_setting(result.claim), question=question, answer=result.statement)
    rejection = [Fact("Rejected", result.reason)] if result.reason else []
    blocks = [Fact("Claim", result.statement), *rejection]
    return Report(result, result.file, blocks, opening=opening, gist=result.statement)


def _setting(claim: Claim) -> Opening:
    """The game and the board of a claim that the checker has accepted."""
    board = board_in_words(board_from_fields(claim))
    if "turns" not in claim and "misere" not in claim:
        return Opening(_GAMES.get(claim["kind"]), board=board)
    rules = games.Game(claim.get("turns", games.Game().turns), claim.get("misere", False))
    spoils = rules.ending is games.Ending.SOLVER_SPOILER
    return Opening(Game.SOLVER_SPOILER if spoils else Game.SUDOKU, board=board, rules=rules)
