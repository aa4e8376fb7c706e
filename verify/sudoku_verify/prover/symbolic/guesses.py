"""Guesses at an invariant, as a rule file would write them. A wrong one is simply dropped."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, product

from sudoku_models import BadInput, formulas as f
from sudoku_models.expressions import Expression
from sudoku_models.printing import text_of
from sudoku_models.rule_play import holds
from sudoku_models.rule_strategy import STATE_NAMES, Rule, RuleStrategy
from sudoku_verify.prover.symbolic.samples import Samples
from sudoku_verify.runtime.deadline import Deadline

_SIZES = {"n", "k", "N"}
_ENTRY = f.At(f.Name("r"), f.Name("c"))
_ENTRIES = "for r in rows for c in cols if at(r, c)"
_LINE_MAPS = ("{0}", "N+1-{0}", "({0}+1 if {0} % 2 else {0}-1)", "(({0}-1 + N//2) % N + 1)")
_CELL_MAPS = (
    *(f"{row.format('r')}, {column.format('c')}" for row, column in product(_LINE_MAPS, repeat=2)),
    "c, r",
    "N+1-c, N+1-r",
)


def parse(text: str, strategy: RuleStrategy) -> Expression:
    return Expression.parse(text, (*STATE_NAMES, *dict(strategy.memory)), sees_board=True)


class Guesses:
    """Those that every sampled state meets. That rules out most, far faster than Z3 would."""

    def __init__(
        self, strategy: RuleStrategy, samples: Sequence[Samples], deadline: Deadline
    ) -> None:
        self._strategy, self._samples, self._deadline = strategy, samples, deadline

    @cached_property
    def pairing(self) -> list[Expression]:
        """That the opening stands and each entry has its image, which mostly is enough."""
        pairings = self._kept(_usual_pairings(), _stated_pairings(self._strategy))
        if not pairings and len(self._samples) == 1:
            pairings = self._kept(_learnt_pairings(self._samples[0]))
        return [*self._kept(_openings(self._strategy)), *pairings]

    @cached_property
    def everything(self) -> list[Expression]:
        strategy = self._strategy
        others = self._kept(_parts(strategy), _counts(strategy), _guards(strategy))
        return list({guess.root: guess for guess in (*self.pairing, *others)}.values())

    def _kept(self, *texts: Iterable[str]) -> list[Expression]:
        parsed: dict[f.Node, Expression] = {}
        for text in chain(*texts):
            with suppress(BadInput):  # it is too long or too deep
                guess = parse(text, self._strategy)
                parsed.setdefault(guess.root, guess)
        return list(filter(self._is_met, parsed.values()))

    def _is_met(self, guess: Expression) -> bool:
        self._deadline.check()
        states = (state for each in self._samples if each.is_small for state in each.states)
        return all(holds(guess, state.position, state.last, state.memory) for state in states)


def _parts(strategy: RuleStrategy) -> Iterator[str]:
    for formula in strategy.invariant:
        parts = f.conjuncts(formula.root)
        yield from map(text_of, parts) if len(parts) > 1 else [formula.text]


def _counts(strategy: RuleStrategy) -> Iterator[str]:
    yield from ("filled % 2 == 0", "filled % 2 == 1", "filled > 0")
    for name, first in strategy.memory:
        yield from (f"{name} == {first}", f"{name} != {first}", f"{name} >= {first}")
        yield from (f"0 <= {name} <= N", *(f"{name} == {i}" for i in (0, 1)))
        yield f"filled // 2 == {name} - {first}"


def _openings(strategy: RuleStrategy) -> Iterator[str]:
    """A fixed move stands."""
    for row, column, label in _fixed_moves(strategy):
        yield f"at({row}, {column}) == ({label})"


def _guards(strategy: RuleStrategy) -> Iterator[str]:
    """A rule that mends something leaves nothing to mend."""
    for rule in strategy.rules:
        loops = "".join(f" for {name} in labels" for name in rule.choose)
        yield f"not any(({rule.when}){loops})" if loops else f"not ({rule.when})"


def _usual_pairings() -> Iterator[str]:
    """Each entry has its image on the board, under a symmetry that people think of."""
    for cell, label in product(_CELL_MAPS[1:], _LINE_MAPS):
        yield f"all(at({cell}) == {label.format('at(r, c)')} {_ENTRIES})"


def _stated_pairings(strategy: RuleStrategy) -> Iterator[str]:
    """Each entry has on the board what the rules would play for it, perhaps in pieces."""
    answers = list(filter(None, map(_answer_to_an_entry, strategy.rules)))
    pieces = "1"
    for when, stands in reversed(answers):
        yield f"all({stands} {_ENTRIES})"
        pieces = f"({stands} if ({when}) else {pieces})"
    if len(answers) > 1:
        yield f"all({pieces} {_ENTRIES})"
    for row, column, _ in _fixed_moves(strategy) if answers else ():
        yield f"all({pieces} {_ENTRIES} if r != ({row}) or c != ({column}))"


def _answer_to_an_entry(rule: Rule) -> tuple[str, str] | None:
    """When the rule answers the entry in the cell (r, c), and that its answer stands.

    The entry is the last move, or else one in a cell that the rule chooses.
    """
    values: dict[str, f.Node] = {"x": _ENTRY}
    for node in f.walk(rule.when.root):
        match node:
            case f.At(f.Name(i), f.Name(j)) if {i, j} <= set(rule.choose) and len(values) == 1:
                values |= {i: _ENTRY.row, j: _ENTRY.column}
    row, column, label = play = [f.substitute(part.root, values) for part in rule.play]
    if not _SIZES < f.free_names(*play) | _SIZES <= {*_SIZES, "r", "c"}:
        return None
    tests = [f.substitute(test, values) for test in f.conjuncts(rule.when.root) if _is_blind(test)]
    when = " and ".join(f"({text_of(test)})" for test in tests) or "1"
    return when, text_of(f.Comparison((f.At(row, column), label), ("==",)))


def _is_blind(test: f.Node) -> bool:
    looks = any(isinstance(node, f.At | f.Legal) for node in f.walk(test))
    return not looks and f.free_names(test) <= {*_SIZES, "r", "c", "x"}


def _fixed_moves(strategy: RuleStrategy) -> list[tuple[Expression, ...]]:
    plays = (rule.play for rule in strategy.rules)
    return [play for play in plays if f.free_names(*(part.root for part in play)) <= _SIZES]


def _learnt_pairings(samples: Samples) -> Iterator[str]:
    """The symmetry that takes sampled moves to their replies, however the rules compute it."""
    answers, side = list(samples.answers()), samples.side
    label = _line_map("at(r, c)", [(move.label, reply.label) for move, reply in answers], side)
    for axes in ((0, 1), (1, 0)):
        row, column = (
            _line_map("rc"[axis], [(a.cell[axis], b.cell[i]) for a, b in answers], side)
            for i, axis in enumerate(axes)
        )
        if answers and row and column and label:
            yield f"all(at({row}, {column}) == {label} {_ENTRIES})"


def _line_map(name: str, pairs: Sequence[tuple[int, int]], side: int) -> str | None:
    """A formula that takes the first of each pair to the second: a usual one, or else a table."""
    for usual in _LINE_MAPS:
        formula = Expression.parse(usual.format("t"), ["t", "N"])
        if all(formula.evaluate({"t": a, "N": side}) == b for a, b in pairs):
            return usual.format(name)
    images = dict(sorted(pairs))
    if len(images) < len(set(pairs)):
        return None
    cases = "".join(f"{b} if {name} == {a} else " for a, b in images.items() if a != b)
    return f"({cases}{name})"
