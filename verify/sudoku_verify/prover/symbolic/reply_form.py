"""A reply's games as plain lists of moves, with no quantifier, on a board of any size."""

from collections.abc import Iterable, Sequence
from typing import NoReturn

import z3
from attrs import evolve, frozen

from sudoku_models import Move
from sudoku_verify.encoding.finite import link
from sudoku_verify.encoding.finite.rules import BoardTerms, MoveTerms, Term
from sudoku_verify.encoding.finite.strategies import StrategyTerms
from sudoku_verify.encoding.rule_files.forms import Form, Kind
from sudoku_verify.encoding.rule_files.states import Played, State, Unencodable
from sudoku_verify.evidence.obligations import Engine, Prover
from sudoku_verify.prover.symbolic.asking import Forms


def reply_forms(
    board: BoardTerms, start: Iterable[Move], given: Sequence[Term], prover: Prover
) -> Forms:
    state = _Listed(board, tuple(map(MoveTerms.of, start)), None)
    form = Form(
        Kind.GENERAL,
        lambda: (state, z3.BoolVal(True)),
        _unencodable,
        Engine.GENERAL,
        given,
        link.lemmas_for(board),
    )
    return Forms([form], prover)


def _unencodable(*_: object, **__: object) -> NoReturn:
    raise Unencodable


@frozen(eq=False)
class _Listed(State):
    """It serves for unrolling alone, and only until someone has no legal move."""

    board: BoardTerms
    entries: tuple[MoveTerms, ...]
    last: MoveTerms | None

    holds = equals = read = _unencodable

    def any_move(self, name: str) -> Played:
        move = self.board.any_move(name)
        facts = link.facts_about_cells(self.board, link.lemmas_for(self.board), [move.cell])
        return evolve(evolve(self, last=move)._played(move), facts=facts)

    def reply(self, strategy: object, name: str) -> Played:
        assert isinstance(strategy, StrategyTerms)
        if self.last is not None:
            return self._played(strategy.reply(self.last))
        nowhere = MoveTerms.of(Move((0,) * self.board.dimensions, 0))
        return self._played(strategy.opening or nowhere)

    def _played(self, move: MoveTerms) -> Played:
        is_free = (z3.Not(self.board.conflict(entry, move)) for entry in self.entries)
        return Played(
            evolve(self, entries=(*self.entries, move)),
            z3.And(self.board.has_move(move), *is_free),
            move.read,
            lambda other: move.equals(MoveTerms.of(other)),
        )
