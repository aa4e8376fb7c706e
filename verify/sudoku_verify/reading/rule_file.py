"""Rule files: strategy files with a `role` and `[[rule]]` tables."""

import keyword
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from attrs import evolve, frozen

from sudoku_models import BadInput, Player, Role
from sudoku_models.expressions import KEYWORDS, Expression
from sudoku_models.formula_strategy import (
    BadKey,
    formula_of,
    list_of,
    number_of,
    require_name,
    shown,
)
from sudoku_models.games import ROLES
from sudoku_models.rule_strategy import STATE_NAMES, Rule, RuleStrategy
from sudoku_verify.reading.toml import Path, Places

KEYS = ("name", "role", "invariant", "memory", "rule")
RULE_KEYS = ("choose", "when", "play", "remember")
MAX_CHOSEN = 12


def rule_strategy_of(keys: Mapping[str, Any], places: Places) -> RuleStrategy:
    places.require_known(keys, KEYS)
    top = _Table(keys, places)
    try:
        memory = _memory(top)
        names = (*STATE_NAMES, *memory)
        hints = keys.get("invariant", [])
        return RuleStrategy(
            require_name(keys["name"]),
            _role(keys.get("role")),
            tuple(_rule(table, names, memory) for table in _rule_tables(top)),
            tuple(memory.items()),
            tuple(top.formulas("invariant", hints if isinstance(hints, list) else [hints], names)),
        )
    except BadKey as error:
        raise BadInput(f"{top.spot(error.key)}: {error.problem}") from None


@frozen
class _Table:
    """Some keys of the file, which messages introduce by `title`."""

    keys: Mapping[str, Any]
    places: Places
    path: Path = ()
    title: str = ""

    def spot(self, key: str) -> str:
        return f"{self.places.spot(*self.path, key)}: {self.title}{key:.40}"

    def table(self, key: str) -> "_Table":
        keys = self.keys.get(key, {})
        if not isinstance(keys, dict):
            raise BadKey(key, f"expected a table of names, not {shown(keys)}")
        return _Table(keys, self.places, (*self.path, key), f"{self.title}{key}.")

    def formulas(self, key: str, sources: Sequence[Any], names: Sequence[str]) -> list[Expression]:
        try:
            formulas = [formula_of(key, source, names, sees_board=True) for source in sources]
        except BadKey as error:
            raise BadInput(f"{self.spot(key)}: {error.problem}") from None
        return [evolve(formula, origin=self.spot(key)) for formula in formulas]


def _role(role: object) -> Player | Role:
    if isinstance(role, str) and role in ROLES:
        return ROLES[role]
    found = "this key is missing" if role is None else f"{shown(role)} is no role"
    raise BadKey("role", f"{found} (use {', '.join(ROLES)})")


def _memory(top: _Table) -> dict[str, int]:
    table = top.table("memory")
    try:
        for name, value in table.keys.items():
            if name in KEYS and type(value) is not int:
                raise BadKey(name, "this key must stand above [memory], at the top of the file")
            _require_new(name, name, ())
            number_of(name, value, "a whole number")
    except BadKey as error:
        raise BadInput(f"{table.spot(error.key)}: {error.problem}") from None
    return dict(table.keys)


def _rule_tables(top: _Table) -> list[_Table]:
    rules = top.keys.get("rule")
    if not rules or not isinstance(rules, list) or not all(isinstance(r, dict) for r in rules):
        raise BadKey("rule", "give one or more rules, each under a line [[rule]]")
    return [
        _Table(keys, top.places, ("rule", place), f"rule {place + 1}: ")
        for place, keys in enumerate(rules)
    ]


def _rule(table: _Table, state: Sequence[str], memory: Collection[str]) -> Rule:
    keys = table.keys
    try:
        for key in set(keys) & {"role", "invariant"}:
            raise BadKey(key, "this key must stand above the first table, at the top of the file")
        table.places.require_known(keys, RULE_KEYS, *table.path)
        choose = _chosen(keys.get("choose", []), memory)
        names = (*choose, *state)
        [when] = table.formulas("when", [keys.get("when", 1)], names)
        if not isinstance(keys.get("play"), list) or len(keys["play"]) != 3:
            raise BadKey("play", 'give a row, a column and a label, as in play = ["r", "c", "x"]')
        play = table.formulas("play", keys["play"], names)
        return Rule(choose, when, tuple(play), _remembered(table.table("remember"), names, memory))
    except BadKey as error:
        raise BadInput(f"{table.spot(error.key)}: {error.problem}") from None


def _chosen(names: object, memory: Collection[str]) -> tuple[str, ...]:
    chosen: list[str] = []
    for name in list_of("choose", names):
        chosen.append(_require_new("choose", name, (*memory, *chosen)))
        if len(chosen) > MAX_CHOSEN:
            raise BadKey("choose", f"there are more than {MAX_CHOSEN} names, the limit")
    return tuple(chosen)


def _remembered(
    table: _Table, names: Sequence[str], memory: Collection[str]
) -> tuple[tuple[str, Expression], ...]:
    for name in table.keys:
        if name not in memory:
            raise BadInput(f"{table.spot(name)}: give this name a first value under [memory]")
    return tuple((key, table.formulas(key, [text], names)[0]) for key, text in table.keys.items())


def _require_new(key: str, name: object, taken: Collection[str]) -> str:
    if not (isinstance(name, str) and name.isascii() and name.isidentifier()):
        raise BadKey(key, f"expected a name of letters and digits, not {shown(name)}")
    if name in taken or name in (*STATE_NAMES, *KEYWORDS) or keyword.iskeyword(name):
        raise BadKey(key, f"the name {name!r:.30} is taken")
    return name
