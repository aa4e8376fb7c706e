"""Compiled formulas and the fast referee, against the models."""

from attrs import evolve
from hypothesis import strategies as st

from sudoku_models import Board, Position
from sudoku_models.expressions import Expression
from sudoku_models.referee import Contest
from sudoku_models.rule_play import holds
from sudoku_models.rule_strategy import STATE_NAMES
from sudoku_verify.fuzz.generators import boards, legal_positions
from sudoku_verify.fuzz.properties.verdicts import contest_of, questions
from sudoku_verify.fuzz.property import agree, for_all
from sudoku_verify.fuzz.rule_generators import formulas
from sudoku_verify.prover.play.compiled import Machine
from sudoku_verify.prover.play.referee import End, FastReferee, State
from sudoku_verify.prover.question import Question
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
def compiled_formulas_match_the_interpreter(sources: list[str], position: Position) -> bool:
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
    questions(legal_positions(boards(4, min_side=2, kinds=_KINDS), 3)),
    st.lists(st.integers(0, 63), min_size=12, max_size=12),
    premise="the strategy makes a legal move",
)
def the_fast_referee_matches_the_model(question: Question, picks: list[int]) -> bool:
    referee = FastReferee(evolve(question, within=None), NEVER)
    state, contest = referee.begin(), contest_of(question)
    for pick in picks:
        _compare(referee, state, contest)
        if state.end:
            break
        moves = list(contest.position.legal_moves())
        move = moves[pick % len(moves)]
        state, contest = referee.round(state, referee.sets.layout.number(move)), contest.after(move)
    return question.seat.own_moves(len(contest.game)) > 0


def _compare(referee: FastReferee, state: State, contest: Contest) -> None:
    sets, about = referee.sets, f"after {' '.join(map(str, contest.game))}"
    end = End.LOST if contest.loss else End.WON if contest.rest.winner(contest.position) else None
    agree((contest.position, end), (sets.position(state.position), state.end), about)
    agree(list(contest.position.legal_moves()), sets.moves(state.legal), about)
    agree((tuple(contest.memory.values()), len(contest.game)), (state.memory, state.played), about)


def _formula(source: str) -> Expression:
    return Expression.parse(source, STATE_NAMES, sees_board=True)
