import pytest

from sudoku_models import Board, Game, Position
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.prover import methods
from sudoku_verify.prover.knowledge import Knowledge
from sudoku_verify.prover.question import Question
from sudoku_verify.prover.schedule import try_once
from sudoku_verify.runtime.threads import using_z3
from sudoku_verify.runtime.work import Work


@pytest.fixture
def alone():
    """What the method of this name learns on its own."""

    @using_z3()
    def run(name, subject, where, turns=None, within=None, seconds=600):
        where = Position(where) if isinstance(where, Board) else where
        known = Knowledge(Question(subject, where, Game(turns) if turns else Game(), within))
        plans = (methods.THE_HINT, methods.DEAD_RULES, *methods.METHODS)
        [plan] = [each for each in plans if each.name == name and not each.unmet(known.question)]
        try_once(plan, known, Prover(), Work.worth(seconds))
        return known

    return run


@pytest.fixture
def only(monkeypatch):
    """Leave `prove` the methods of these names."""

    def keep(*names):
        kept = [plan for plan in methods.METHODS if plan.name in names]
        monkeypatch.setattr(methods, "METHODS", kept)

    return keep
