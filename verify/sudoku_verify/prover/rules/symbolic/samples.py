"""States from a few random games in the model. They guide the search, and prove nothing."""

from collections.abc import Iterator, Mapping
from random import Random

from attrs import frozen

from sudoku_models import Move, Position, Role
from sudoku_models.rule_play import decide
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.prover.rules.findings import Question
from sudoku_verify.search.completion import complete
from sudoku_verify.search.layout import layout_of

GAMES = 6
ROUNDS = 8
_OFFERS = 200


@frozen
class Sample:
    """A state with the opponent to move, his moves so far, and the rule that led to it."""

    position: Position
    line: tuple[Move, ...]
    memory: Mapping[str, int]
    rule: int | None = None

    @property
    def last(self) -> Move | None:
        return self.line[-1] if self.line else None


def samples(question: Question, prover: Prover) -> Iterator[Sample]:
    """The first is the state in which the opponent first moves, unless the opening fails."""
    strategy, random = question.strategy, Random(prover.seed)
    for _ in range(GAMES):
        solution = _a_solution(question.start, random) if strategy.role is Role.SPOILER else None

        def reply(state: Sample, solution: list[Move] | None = solution) -> Sample | None:
            prover.deadline.check()
            decision = decide(strategy, state.position, state.last, state.memory)
            move = decision.move
            if move is None or not state.position.allows(move):
                return None
            if solution is not None and move not in solution:
                return None
            return Sample(state.position.play(move), state.line, decision.memory, decision.rule)

        start = Sample(question.start, (), dict(strategy.memory))
        state = reply(start) if question.opens else start
        for _ in range(ROUNDS):
            if state is None:
                break
            yield state
            move = next(filter(state.position.allows, _offers(question, solution, random)), None)
            if move is None:
                break
            state = reply(Sample(state.position.play(move), (*state.line, move), state.memory))


def _offers(question: Question, solution: list[Move] | None, random: Random) -> Iterator[Move]:
    if solution is not None:
        return iter(random.sample(solution, len(solution)))
    side = question.start.board.side
    return (Move.of(*(random.randint(1, side) for _ in "rcx")) for _ in range(_OFFERS))


def _a_solution(start: Position, random: Random) -> list[Move]:
    """Spoiler's invariant need hold only inside one. Empty if none is found quickly."""
    layout = layout_of(start.board)
    clues = map(layout.number, start.moves)
    found = complete(layout, list(clues), budget=10_000, seed=random.getrandbits(30))
    return [layout.move(number) for each in found.solutions for number in layout.numbers_in(each)]
