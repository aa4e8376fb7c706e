"""Guesses at an invariant, as a rule file would write them. A wrong one is simply dropped."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product

from sudoku_models import BadInput, Move, formulas as f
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


def guesses(
    strategy: RuleStrategy, samples: Sequence[Samples], deadline: Deadline
) -> list[Expression]:
    """Those that every sampled state meets. That rules out most, far faster than Z3 would."""

    def is_met(guess: Expression) -> bool:
        deadline.check()
        states = (state for each in samples for state in each.states)
        return all(holds(guess, state.position, state.last, state.memory) for state in states)

    def kept(*texts: Iterable[str]) -> list[Expression]:
        parsed: dict[f.Node, Expression] = {}
        for text in (text for each in texts for text in each):
            with suppress(BadInput):  # it is too long or too deep
                guess = parse(text, strategy)
                parsed.setdefault(guess.root, guess)
        return list(filter(is_met, parsed.values()))

    pairings = kept(_usual_pairings(), _stated_pairings(strategy))
    if not pairings and len(samples) == 1:
        pairings = kept(_learnt_pairings(list(samples[0].answers())))
    others = kept(_parts(strategy), _counts(strategy), _openings(strategy), _guards(strategy))
    return list({guess.root: guess for guess in (*others, *pairings)}.values())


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


def _learnt_pairings(answers: Sequence[tuple[Move, Move]]) -> Iterator[str]:
    """The symmetry that takes these moves to their replies, as tables, however it is computed."""
    label = _table("at(r, c)", [(move.label, reply.label) for move, reply in answers])
    for axes in ((0, 1), (1, 0)):
        row, column = (
            _table("rc"[axis], [(move.cell[axis], reply.cell[i]) for move, reply in answers])
            for i, axis in enumerate(axes)
        )
        if answers and row and column and label:
            yield f"all(at({row}, {column}) == {label} {_ENTRIES})"


def _table(name: str, pairs: Sequence[tuple[int, int]]) -> str | None:
    """A formula for the involution that swaps these pairs, if there is one."""
    both_ways = {*pairs, *((b, a) for a, b in pairs)}
    images: Mapping[int, int] = dict(sorted(both_ways))
    if len(images) < len(both_ways):
        return None
    cases = "".join(f"{b} if {name} == {a} else " for a, b in images.items() if a != b)
    return f"({cases}{name})" if cases else name
