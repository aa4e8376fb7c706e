"""States from a few random games in the model. They guide the search, and prove nothing."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from random import Random

from sudoku_models import Move, Position
from sudoku_models.referee import Contest, begin
from sudoku_verify.evidence.obligations import Prover
from sudoku_verify.prover.question import Question
from sudoku_verify.search.completion import complete
from sudoku_verify.search.layout import layout_of

GAMES = 6
ROUNDS = 8
MAX_CELLS = 64 * 64
_OFFERS = 200
_SHIFTS = 3


class Samples:
    """Each state is a `Contest` that goes on, with the opponent to move."""

    def __init__(self, question: Question, prover: Prover) -> None:
        self._question, self._deadline, self._seed = question, prover.deadline, prover.seed
        self.side = question.start.board.side
        self.is_small = question.start.board.cell_count <= MAX_CELLS

    @cached_property
    def states(self) -> list[Contest]:
        """There are none on a board so large that the rules take too long to search it."""
        searches = any(rule.choose for rule in self._question.rules.rules)
        return list(self._played()) if self.is_small or not searches else []

    def at_turn(self, place: int) -> Contest | None:
        """The first at this place in the list of turns."""
        rest = self._question.game.after(place)
        return next((state for state in self._played() if state.rest == rest), None)

    def longest_line(self) -> list[Move]:
        """The opponent's moves in one game."""
        game = max((state.game for state in self.states), key=len, default=())
        seat = self._question.seat
        return [move for played, move in enumerate(game) if not seat.is_to_move(played)]

    def answers(self) -> Iterator[tuple[Move, Move]]:
        """Moves in every row and column and with every label, each with the one reply to it."""
        lines = range(1, self.side + 1)
        for state, shift, row in product(self.states[:1], range(_SHIFTS), lines):
            self._deadline.check()
            move = Move.of(row, (row - shift) % self.side + 1, (row + shift) % self.side + 1)
            if state.position.allows(move):
                replies = state.after(move).game[len(state.game) + 1 :]
                yield from ((move, reply) for reply in replies if len(replies) == 1)

    def _played(self) -> Iterator[Contest]:
        random = Random(self._seed)
        for _ in range(GAMES):
            yield from self._game(random)

    def _game(self, random: Random) -> Iterator[Contest]:
        """Spoiler's is played inside one solution, since his invariant need hold only there."""
        question, game = self._question, self._question.game
        solution = _a_solution(question.start, random) if question.seat.is_spoiler else None

        def is_followed(position: Position) -> bool:
            return solution is None or position.moves <= set(solution)

        rules, start = question.rules, question.start
        state = begin(rules, start, None, is_followed, turns=game.turns, misere=game.misere)
        for _ in range(ROUNDS):
            self._deadline.check()
            if state.is_decided:
                return
            yield state
            move = next(filter(state.position.allows, _offers(start, solution, random)), None)
            if move is None:
                return
            state = state.after(move)


def _offers(start: Position, solution: list[Move] | None, random: Random) -> Iterator[Move]:
    if solution is not None:
        return iter(random.sample(solution, len(solution)))
    side = start.board.side
    return (Move.of(*(random.randint(1, side) for _ in "rcx")) for _ in range(_OFFERS))


def _a_solution(start: Position, random: Random) -> list[Move]:
    """Empty if none is found quickly."""
    layout = layout_of(start.board)
    clues = map(layout.number, start.moves)
    found = complete(layout, list(clues), budget=10_000, seed=random.getrandbits(30))
    return [layout.move(number) for each in found.solutions for number in layout.numbers_in(each)]
