"""The fast player of rule files, and the searches built on it, against the models' referee."""

from hypothesis import strategies as st

from sudoku_models import Board, Position, Role
from sudoku_models.expressions import Expression
from sudoku_models.referee import Contest, begin
from sudoku_models.rule_play import holds
from sudoku_models.rule_strategy import STATE_NAMES, RuleStrategy
from sudoku_verify.fuzz.generators import boards, legal_positions
from sudoku_verify.fuzz.property import agree, for_all
from sudoku_verify.fuzz.rule_generators import formulas, rule_strategies
from sudoku_verify.prover.rules.arena import Arena, End, State
from sudoku_verify.prover.rules.closures import Machine
from sudoku_verify.prover.rules.players import RulePlayer
from sudoku_verify.runtime.deadline import NEVER
from sudoku_verify.search.move_sets import move_sets_of

_KINDS = ("boxes", "diagonals", "jigsaw", "groups")


@for_all(
    st.lists(formulas(STATE_NAMES, 3), min_size=3, max_size=3),
    legal_positions(boards(6, min_side=2, kinds=_KINDS), 8),
    premise="a formula that looks at a filled board",
    examples=(
        (["sum(N for N in range(1, N))", "all(0 // 0 for i in range(1, 1))"], Position(Board(2))),
    ),
)
def closures_match_the_interpreter(sources: list[str], position: Position) -> bool:
    sets, last = move_sets_of(position.board), max(position, default=None)
    machine, entries = Machine(position.board, []), sets.set_of(position)
    machine.load(entries, sets.legal(entries), sets.layout.number(last) if last else 0, ())
    for source in sources:
        try:
            value = int(machine.value(_formula(source).root, machine.names)())
        except ZeroDivisionError:
            agree(False, holds(_formula(f"{source} * 0 == 0"), position, last, {}), source)
        else:
            agree(True, holds(_formula(f"{source} == {value}"), position, last, {}), source)
    return bool(last) and any("at(" in source or "legal(" in source for source in sources)


@for_all(
    rule_strategies(),
    legal_positions(boards(4, min_side=2, kinds=_KINDS), 3),
    st.sampled_from(Role),
    st.lists(st.integers(0, 63), min_size=8, max_size=8),
    premise="the strategy makes a legal move",
)
def the_arena_matches_the_referee(
    strategy: RuleStrategy, start: Position, first: Role, picks: list[int]
) -> bool:
    sets = move_sets_of(start.board)
    role = strategy.role if isinstance(strategy.role, Role) else None
    opens = strategy.role in ("first", first)
    arena = Arena(RulePlayer(strategy, sets), role, sets, start, opens)
    state, contest = arena.begin(NEVER), begin(strategy, start, role and first)
    for pick in picks:
        _compare(arena, state, contest)
        if state.end or not (moves := list(contest.position.legal_moves())):
            break
        move = moves[pick % len(moves)]
        state, contest = arena.round(state, sets.layout.number(move), NEVER), contest.after(move)
    return any(contest.rules)


def _compare(arena: Arena, state: State, contest: Contest) -> None:
    sets, about = arena.sets, f"after {' '.join(map(str, contest.game))}"
    end = End.LOST if contest.loss else End.WON if contest.winner else None
    agree((contest.position, end), (sets.position(state.position), state.end), about)
    agree(list(contest.position.legal_moves()), sets.moves(state.legal), about)
    agree(tuple(contest.memory.values()), state.memory, about)
    agree(len(list(filter(None, contest.rules))), arena.moves_made(state), about)


def _formula(source: str) -> Expression:
    return Expression.parse(source, STATE_NAMES, sees_board=True)
