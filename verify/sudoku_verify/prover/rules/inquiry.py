"""One start and one order of play: the methods that can settle it, and what they have shown."""

import math
from functools import cached_property

from attrs import evolve, field, frozen

from sudoku_models import Loss, Move, Position, Role, play_against
from sudoku_models.referee import RoleStrategy
from sudoku_models.rule_strategy import RuleStrategy
from sudoku_verify.evidence.obligations import Attempt, Prover
from sudoku_verify.prover.hidden_state import Watch
from sudoku_verify.prover.rules.arena import Arena, Line
from sudoku_verify.prover.rules.every_game import EveryGame
from sudoku_verify.prover.rules.findings import Induction, Question
from sudoku_verify.prover.rules.hostile import Opponents, shrunk
from sudoku_verify.prover.rules.judge import Judge
from sudoku_verify.prover.rules.players import PythonPlayer, RulePlayer
from sudoku_verify.prover.rules.result import Method
from sudoku_verify.prover.rules.steering import goals_of
from sudoku_verify.prover.rules.symbolic.dead_rules import dead_rules
from sudoku_verify.prover.rules.symbolic.induction import induct
from sudoku_verify.prover.rules.symbolic.unrolling import unroll
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.search.move_sets import MAX_MOVES, move_sets_of

_SECONDS_TO_SHORTEN = 4.0
_WORK_TO_SHORTEN_EXACTLY = 30_000
"""The rounds before a lost game are searched in full if that may take only this many moves."""


@frozen(kw_only=True)
class Proof:
    """`attempt` has the obligations that it rests on, which are none if every game was played."""

    method: Method
    attempt: Attempt = field(factory=Attempt)
    assumes: tuple[str, ...] = ()
    invariant: tuple[str, ...] | None = None
    moves: int | None = None

    @classmethod
    def by(cls, induction: Induction) -> "Proof":
        return cls(
            method=Method.INDUCTION,
            attempt=induction.attempt,
            assumes=induction.assumes,
            invariant=induction.invariant,
            moves=induction.moves,
        )


class Inquiry:
    """Each method takes a deadline, and keeps what it has learnt if that passes.

    `first` begins the Solver-Spoiler game, and is None in the other.
    """

    def __init__(
        self, strategy: RoleStrategy, start: Position, first: Role | None, prover: Prover
    ) -> None:
        self.strategy, self.start, self.first, self._prover = strategy, start, first, prover
        self.opens = opens(strategy, first)
        self.proof: Proof | None = None
        self.lost: tuple[Method, Loss] | None = None
        self.induction: Induction | None = None
        self.dead_rules: frozenset[int] = frozenset()
        self._rounds_unrolled = self._rounds_played = -1

    @property
    def is_open(self) -> bool:
        return self.proof is None and self.lost is None

    @property
    def can_play(self) -> bool:
        return self.start.board.cell_count * self.start.board.side <= MAX_MOVES

    @property
    def legal_moves(self) -> float:
        return self._arena.sets.legal(self._arena.start).bit_count() if self.can_play else math.inf

    @property
    def safe_rounds(self) -> int:
        return max(self._rounds_unrolled, self._rounds_played)

    @property
    def unused_rules(self) -> frozenset[int]:
        """Those that have applied in none of the games played so far."""
        count = len(self.strategy.rules) if isinstance(self.strategy, RuleStrategy) else 0
        return frozenset(range(1, count + 1)) - (self._arena.rules_used if self.can_play else set())

    def play_every_game(self, deadline: Deadline, work: float = math.inf) -> None:
        if not self.can_play:
            return
        search = self._every_game
        try:
            search.run(deadline, work)
        finally:
            self._confirm_answers()
            self._rounds_played = search.safe_rounds
        if search.lost is not None:
            self._lose(Method.EVERY_GAME, self._moves(search.lost))
        elif search.is_won:
            moves = search.most_moves if self.strategy.role is Role.SPOILER else None
            self.proof = Proof(method=Method.EVERY_GAME, moves=moves)
            self.dead_rules = self.unused_rules

    def play_hostile(self, deadline: Deadline, work: float = math.inf) -> None:
        if self.can_play and (line := self._opponents.hunt(deadline, work)) is not None:
            self._lose(Method.HOSTILE_PLAY, self._moves(self._shortened(line)))

    def induct(self, deadline: Deadline) -> None:
        if not isinstance(self.strategy, RuleStrategy):
            return
        question = Question(self.strategy, self.start, self.opens)
        self.induction = induction = induct(
            question, evolve(self._prover, deadline=deadline), self.is_open
        )
        if induction.holds and self.lost:
            raise Disagreement("Z3 proves a strategy that loses a game in the model")
        if induction.holds:
            # A proof that came first, by playing or by unrolling, has the tighter bound.
            self.proof = evolve(Proof.by(induction), moves=(self.proof or induction).moves)
        elif (step := induction.broken) and self.can_play:
            moves = filter(None, (*step.position, step.move))
            self._opponents.favourites = self._arena.sets.set_of(moves)

    def unroll(self, deadline: Deadline) -> None:
        if not isinstance(self.strategy, RuleStrategy):
            return
        question = Question(self.strategy, self.start, self.opens)
        for known in unroll(question, evolve(self._prover, deadline=deadline)):
            self._rounds_unrolled = max(self._rounds_unrolled, known.safe_rounds)
            if known.line is not None:
                self._lose(Method.UNROLLING, known.line)
            elif known.is_won:
                self.proof = Proof(
                    method=Method.UNROLLING,
                    attempt=known.attempt,
                    assumes=known.assumes,
                    moves=known.moves,
                )

    def find_dead_rules(self, deadline: Deadline) -> None:
        if isinstance(self.strategy, RuleStrategy) and self.unused_rules - self.dead_rules:
            question = Question(self.strategy, self.start, self.opens)
            self.dead_rules |= dead_rules(question, evolve(self._prover, deadline=deadline))

    def _shortened(self, line: Line) -> Line:
        empty_cells = self.start.board.cell_count - len(self.start.moves)
        if self.strategy.role is Role.SPOILER and 2 * len(line) + self.opens >= empty_cells:
            return line  # every game that Solver wins by filling the board is as long
        run = self._prover.deadline
        deadline = run.within(min(_SECONDS_TO_SHORTEN, run.remaining / 3))
        line = shrunk(self._arena, line, deadline)
        if self.legal_moves ** (len(line) - 1) <= _WORK_TO_SHORTEN_EXACTLY:
            search = self._every_game
            run.attempt(deadline.remaining, lambda time: search.run(time, rounds=len(line) - 1))
            line = line if search.lost is None else search.lost
        return line

    def _lose(self, method: Method, moves: tuple[Move, ...]) -> None:
        """Only the model can say that a game is lost."""
        judge = Judge(self._prover.deadline).is_extendable
        self._confirm_answers()
        loss = play_against(self.strategy, self.start, moves, first=self.first, is_extendable=judge)
        self._confirm_answers()
        if not isinstance(loss, Loss):
            raise Disagreement(f"{method} finds a lost game that is not lost in the model")
        if (len(loss.game) + 1 - self.opens) // 2 <= self.safe_rounds:
            raise Disagreement(f"{method} finds a lost game within the rounds proved safe")
        self.lost = method, loss

    def _confirm_answers(self) -> None:
        if not isinstance(self.strategy, RuleStrategy):
            self._watch.confirm()

    def _moves(self, line: Line) -> tuple[Move, ...]:
        return tuple(map(self._arena.sets.layout.move, line))

    @cached_property
    def _watch(self) -> Watch:
        return Watch(self.strategy)

    @cached_property
    def _arena(self) -> Arena:
        strategy, sets = self.strategy, move_sets_of(self.start.board)
        role = strategy.role if isinstance(strategy.role, Role) else None
        if isinstance(strategy, RuleStrategy):
            return Arena(RulePlayer(strategy, sets), role, sets, self.start, self.opens)
        return Arena(PythonPlayer(strategy, sets, self._watch), role, sets, self.start, self.opens)

    @cached_property
    def _every_game(self) -> EveryGame:
        return EveryGame(self._arena)

    @cached_property
    def _opponents(self) -> Opponents:
        player, goals = self._arena.player, []
        if isinstance(self.strategy, RuleStrategy) and isinstance(player, RulePlayer):
            goals = goals_of(self.strategy, player.machine)
        return Opponents(self._arena, goals, self._prover.seed)


def opens(strategy: RoleStrategy, first: Role | None) -> bool:
    return strategy.role in ("first", first)
