"""The claim of a certificate for a strategy, to and from its JSON."""

import json
from collections.abc import Iterable
from typing import Any

from attrs import frozen

from sudoku_check import Malformed
from sudoku_check.rules import BOARD_FIELDS, board_of
from sudoku_models import BadInput, Game, Move, Position, Role
from sudoku_models.expressions import Expression
from sudoku_models.formula_strategy import CellTable, FormulaStrategy, LabelTable, formula_of
from sudoku_models.games import game_for
from sudoku_models.printing import text_of
from sudoku_models.referee import side_of
from sudoku_models.rule_strategy import STATE_NAMES, Rule, RuleStrategy
from sudoku_verify.evidence.certificates import Claim, board_from_fields, claim_about, move_lists
from sudoku_verify.reading.rule_file import rule_strategy_of
from sudoku_verify.reading.toml import Places

KIND = "strategy"
_FIELDS = ("kind", *BOARD_FIELDS, "position", "turns", "misere", "side", "within", "strategy")
_PLACES = Places("the claim", {})

StrategyFile = FormulaStrategy | RuleStrategy


@frozen
class StrategyClaim:
    """The strategy wins this game from `start`, `within` so many moves of its own if given."""

    strategy: StrategyFile
    start: Position
    game: Game
    within: int | None = None

    @classmethod
    def read(cls, claim: Claim) -> "StrategyClaim":
        try:
            return _read(claim)
        except KeyError as missing:
            raise Malformed(f"the claim lacks {missing}") from None
        except (AttributeError, BadInput, TypeError, ValueError) as error:
            raise Malformed(f"the claim makes no sense: {error}") from None

    def as_json(self) -> Claim:
        strategy = self.strategy
        return claim_about(
            self.start.board,
            KIND,
            position=move_lists(self.start),
            turns=[str(side) for side in self.game.turns],
            **({"misere": True} if self.game.misere else {}),
            side=str(side_of(strategy, self.start)),
            **({} if self.within is None else {"within": self.within}),
            strategy=_rule_keys(strategy)
            if isinstance(strategy, RuleStrategy)
            else _reply_keys(strategy),
        )

    def __str__(self) -> str:
        start, claim = self.start, self.as_json()
        where = f"{' '.join(map(str, start))} on the" if start.moves else "the empty"
        board = start.board
        sizes = f", where n = {board.n} and k = {board.k}" if board.regions else ""
        within = "" if self.within is None else f", within {self.within} moves of its own"
        return (
            f"playing as {claim['side']}, this strategy wins {self.game},"
            f" from {where} {board_of(claim)}{sizes}{within}: {json.dumps(claim['strategy'])}"
        )


def invariant_of(strategy: RuleStrategy, texts: Iterable[str]) -> tuple[Expression, ...]:
    names = (*STATE_NAMES, *dict(strategy.memory))
    return tuple(formula_of("invariant", text, names, sees_board=True) for text in texts)


def texts_of(formulas: Iterable[Expression]) -> list[str]:
    """Printed afresh, since Lean reads none of Python's other spellings, such as 0x10."""
    return [text_of(formula.root) for formula in formulas]


def _read(claim: Claim) -> StrategyClaim:
    _PLACES.require_known(claim, _FIELDS)
    board_of(claim)  # for the limits that every kind of claim has
    start = Position(board_from_fields(claim), [Move.of(*move) for move in claim["position"]])
    keys, side, within = claim["strategy"], claim["side"], claim.get("within")
    strategy: StrategyFile
    if "rule" in keys:
        _PLACES.require_known(keys, ("memory", "rule"))
        strategy = rule_strategy_of({"name": KIND, "role": side, **keys}, _PLACES)
    else:
        _PLACES.require_known(keys, ("opening", "cell", "cells", "label"))
        strategy = FormulaStrategy(KIND, **keys)
    if side != side_of(strategy, start):
        raise BadInput(f"from this start the strategy plays {side_of(strategy, start)}")
    if "within" in claim and not (side == Role.SPOILER and type(within) is int and within >= 0):
        raise BadInput("within is a number of Spoiler's moves")
    game = game_for(
        side_of(strategy, start), turns=claim["turns"], misere=claim.get("misere", False)
    )
    return StrategyClaim(strategy, start, game, within)


def _rule_keys(strategy: RuleStrategy) -> dict[str, Any]:
    return _given(memory=dict(strategy.memory), rule=[*map(_keys_of_rule, strategy.rules)])


def _keys_of_rule(rule: Rule) -> dict[str, Any]:
    return _given(
        choose=list(rule.choose),
        when=text_of(rule.when.root),
        play=texts_of(rule.play),
        remember={name: text_of(formula.root) for name, formula in rule.remember},
    )


def _reply_keys(strategy: FormulaStrategy) -> dict[str, Any]:
    cell, label = strategy.cell, strategy.label
    return _given(
        opening=strategy.first_move and [texts_of(strategy.first_move)],
        cell=None if isinstance(cell, CellTable) else texts_of(cell),
        cells=[*map(list, cell.entries)] if isinstance(cell, CellTable) else None,
        label=list(label.entries) if isinstance(label, LabelTable) else text_of(label.root),
    )


def _given(**keys: Any) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}
