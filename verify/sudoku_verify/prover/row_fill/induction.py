"""The induction over a game. At Solver's turn the row satisfies the invariant, or is forked, or
is blocked. Whatever she plays, the row is blocked or Spoiler has an option, and each of his
options leads to one of those three stages again, never to an earlier one.
"""

from collections.abc import Collection, Iterator

import z3

from sudoku_models import Role
from sudoku_verify.encoding.row_fill.position import (
    COLUMN,
    MOVE,
    MoveTerms,
    PositionTerms,
    Term,
    exists,
    for_all,
)
from sudoku_verify.encoding.row_fill.strategy import RowTerms
from sudoku_verify.evidence.obligations import Obligation
from sudoku_verify.prover.row_fill import endgame
from sudoku_verify.prover.row_fill.cases import Case, Leaf, Split, unfold
from sudoku_verify.prover.row_fill.pigeonhole import Line
from sudoku_verify.prover.row_fill.sizes import Room

FIRST, SOLVER, SPOILER = map(MoveTerms.named, ["first", "solver", "spoiler"])

_INVARIANT = {
    "unused": "no missing label stands anywhere",
    "clean": "at most one open column has an entry outside the row's band",
    "unmarked": "the first move's label is in the row, and in no open column",
    "open": "two columns or more are open",
}


def obligations(firsts: Collection[Role]) -> Iterator[Obligation]:
    """Spoiler wins on any board with `Room`, if the game is opened by one of `firsts`."""
    yield from openings(firsts)
    yield from _fill_exists()
    yield from _from_invariant()
    yield from fork_obligations()


def fork_obligations() -> Iterator[Obligation]:
    """From a fork or a block, Spoiler wins on any board at all."""
    yield from _from_fork()
    yield from _options()
    yield from _victory()


def openings(firsts: Collection[Role]) -> Iterator[Obligation]:
    start = RowTerms(PositionTerms.empty().play(FIRST), FIRST)
    room = Room.somewhere().has_columns
    if Role.SPOILER in firsts:
        yield Obligation(
            "spoiler-first", "Spoiler's opening sets up the invariant", [room], _holds(start)
        )
    if Role.SOLVER in firsts:
        yield Obligation(
            "solver-first",
            "after Solver's opening, three columns are open",
            [room],
            start.is_early,
        )
        yield Obligation(
            "solver-first-reply",
            "if Spoiler then fills, he sets up the invariant",
            [room, start.fills(SPOILER)],
            _holds(start.after(SPOILER)),
        )


def _fill_exists() -> Iterator[Obligation]:
    now = RowTerms(PositionTerms.arbitrary(), FIRST)
    _, column, label = SPOILER
    fills = Leaf(
        "fill-move", "if there is one, he can fill", now.fills(MoveTerms(FIRST.row, column, label))
    )
    stuck = Leaf("fill-stuck", "if it fits nowhere, the row is blocked", now.is_blocked)
    place = Split(
        "fill-column",
        "there is a column for him to pick, or that label fits nowhere in the row",
        [
            Case([column], now.picks_column(column, label), fills),
            Case([], now.has_no_cell(label), stuck),
        ],
    )
    pick = Split(
        "fill-label",
        "while three columns are open, there is a label for Spoiler to pick",
        [Case([label], now.picks_label(label), place)],
        lemmas=[Line.row(now.position, FIRST.row).is_balanced(1)],
    )
    return unfold(pick, [now.is_early])


def _from_invariant() -> Iterator[Obligation]:
    before = RowTerms(PositionTerms.arbitrary(), FIRST)
    now = before.after(SOLVER)
    then = now.after(SPOILER)
    moved = [_holds(before), before.position.allows(SOLVER)]
    filled = [*moved, now.is_early, now.fills(SPOILER)]
    for name, goal in then.invariant.items():
        yield Obligation(f"fill-{name}", f"after he fills, {_INVARIANT[name]}", filled, goal)
    none_opens = for_all([COLUMN], lambda c: z3.Implies(then.is_open(c), before.is_open(c)))
    closes = z3.And(before.is_open(SPOILER.column), z3.Not(then.is_open(SPOILER.column)))
    yield Obligation(
        "progress",
        "each such round closes a column and opens none",
        filled,
        z3.And(closes, none_opens),
    )
    yield from unfold(endgame.blocks_or_forks(before, SOLVER), [*moved, z3.Not(now.is_early)])


def _from_fork() -> Iterator[Obligation]:
    before = RowTerms(PositionTerms.arbitrary(), FIRST)
    moved = [before.is_forked, before.position.allows(SOLVER)]
    yield Obligation(
        "fork-late",
        "a move after a fork leaves at most two columns open",
        moved,
        z3.Not(before.after(SOLVER).is_early),
    )
    yield from unfold(endgame.blocks_after_fork(before, SOLVER), moved)


def _options() -> Iterator[Obligation]:
    """The other steps speak of fills, blocks and forks. These tie them to Spoiler's options."""
    now = RowTerms(PositionTerms.arbitrary(), FIRST)
    then = now.after(SPOILER)
    legal = now.position.allows(SPOILER)
    yield Obligation(
        "rules-legal",
        "a fill is legal; a block is legal and blocks; a fork is legal and forks",
        [],
        z3.And(
            z3.Implies(now.fills(SPOILER), legal),
            z3.Implies(now.blocks(SPOILER), z3.And(legal, then.is_blocked)),
            z3.Implies(now.forks(SPOILER), z3.And(legal, then.is_forked)),
        ),
    )
    any_rules = _AnyRules(now.position, FIRST)
    early, fills = any_rules.is_early, any_rules.fills(SPOILER)
    blocks, forks = any_rules.blocks(SPOILER), any_rules.forks(SPOILER)
    other_blocks = any_rules.blocks(MoveTerms.named("other"))
    yield Obligation(
        "option-exists",
        "given an early fill, or a late block or fork, Spoiler has an option or has won",
        [z3.If(early, fills, z3.Or(blocks, forks))],
        z3.Or(
            exists(MOVE, lambda *move: any_rules.permits(MoveTerms(*move))), any_rules.is_blocked
        ),
    )
    yield Obligation(
        "option-kind",
        "an early option fills; a late one blocks or, if no move blocks, forks",
        [any_rules.permits(SPOILER)],
        z3.If(early, fills, z3.Or(blocks, z3.And(forks, z3.Not(other_blocks)))),
    )


class _AnyRules(RowTerms):
    """How `permits` chooses among the rules does not depend on what they say, so hide that."""

    is_early = z3.Bool("is_early")
    is_blocked = z3.Bool("is_blocked")

    def fills(self, move: MoveTerms) -> Term:
        return z3.Function("fills", *MOVE, z3.BoolSort())(*move)

    def blocks(self, move: MoveTerms) -> Term:
        return z3.Function("blocks", *MOVE, z3.BoolSort())(*move)

    def forks(self, move: MoveTerms) -> Term:
        return z3.Function("forks", *MOVE, z3.BoolSort())(*move)


def _victory() -> Iterator[Obligation]:
    now = RowTerms(PositionTerms.arbitrary(), FIRST)
    move = MoveTerms.named("move")
    yield Obligation(
        "stays-blocked",
        "a blocked row stays blocked, whoever plays what",
        [now.is_blocked, now.position.allows(move)],
        now.after(move).is_blocked,
    )
    yield Obligation(
        "no-solution",
        "a position with the invariant, a fork or a block is no solution",
        [z3.Or(_holds(now), now.is_forked, now.is_blocked)],
        z3.Not(now.is_complete),
    )


def _holds(state: RowTerms) -> Term:
    return z3.And(*state.invariant.values())
