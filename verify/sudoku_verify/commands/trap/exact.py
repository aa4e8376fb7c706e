"""The complete search. Whoever wins within the bound, it returns the proof."""

from collections.abc import Callable, Hashable

from attrs import frozen

from sudoku_verify.commands.trap.defences import Completions, Defence, Reply
from sudoku_verify.commands.trap.table import Table
from sudoku_verify.commands.trap.turns import Entry, Turn, Turns, one_of_each, orbit
from sudoku_verify.commands.trap.wins import Answers, Blocks, Case, Trap

_SHORTLIST = 12
"""How many of Solver's mildest replies are compared by the work that they would leave."""


@frozen
class Held:
    """A defence, with the turn that fits it to a position."""

    defence: Defence
    turn: Turn | None = None


class Exact:
    def __init__(
        self, table: Table, turns: Turns, completions: Completions, tick: Callable[[], None]
    ) -> None:
        self._table, self._turns, self._completions, self._tick = table, turns, completions, tick
        self.trail: list[str] = []
        """At each of Spoiler's turns so far: which of how many moves he is trying."""
        self._blocks = Blocks(table)
        self._traps: dict[Hashable, tuple[Trap, int]] = {}
        self._defences: dict[Hashable, Defence] = {}

    def spoiler(self, position: int, moves: int, solutions: list[int]) -> Case | Held:
        """Whether Spoiler, at his turn, wins in so many moves.

        `solutions` are those found for similar positions. Some of them may serve here too.
        """
        self._tick()
        table, turns = self._table, self._turns
        key, entries = turns.form(turns.entries(position))
        held = self._defences.get(key)
        if held and held.needs > moves:
            return Held(held, self._turn(held.position, entries))
        if key in self._traps and (won := self._traps[key])[0].moves <= moves:
            return Case.of(won[0], self._turn(won[1], entries))
        if block := self._blocks.find(position, table.ways, table.legal(position)):
            return block
        symmetries = turns.fixing(entries)
        proof = held or self._completions.cover(position, symmetries, solutions)
        if isinstance(proof, Defence) and proof.needs <= moves:
            self._defences[key] = proof
            proof = self._try_every_play(position, moves, symmetries)
        if isinstance(proof, Trap):
            self._traps[key] = proof, position
            return Case.of(proof)
        self._defences[key] = proof
        return Held(proof)

    def solver(
        self, position: int, moves: int, solutions: list[int], play: int = 0
    ) -> Trap | Reply:
        """Whether Spoiler wins in so many more moves, at Solver's turn after his `play`.

        The position must be extendable and not full.
        """
        # With one move left the cases are quick to find, and symmetry would widen their zone.
        symmetries = self._turns.fixing(self._turns.entries(position)) if moves > 1 else []
        answers = Answers(self._table, position, symmetries)
        for reply in self._replies(position, moves, symmetries):
            if reply & answers.unanswered:
                outcome = self.spoiler(position | reply, moves, solutions)
                if isinstance(outcome, Held):
                    return Reply(play, reply, outcome.defence, outcome.turn)
                answers.add(outcome)
        return answers.trap(play)

    def _try_every_play(self, position: int, moves: int, symmetries: list[Turn]) -> Trap | Defence:
        replies, solutions = [], list[int]()
        plays = one_of_each(self._table.legal(position), symmetries)
        for number, play in enumerate(self._table.mildest_first(position, plays), 1):
            self.trail.append(f"{number}/{plays.bit_count()}")
            outcome = self.solver(position | play, moves - 1, solutions, play)
            self.trail.pop()
            if isinstance(outcome, Trap):
                return outcome
            replies.append(outcome)
        needs = 1 + min(reply.defence.needs for reply in replies)
        return Defence(position, needs, replies=tuple(replies), symmetries=tuple(symmetries))

    def _replies(self, position: int, moves: int, symmetries: list[Turn]) -> list[int]:
        """Every reply, after a shortlist of those that promise a small defence."""
        replies = self._table.mildest_first(position)
        shortlist, seen = list[int](), 0
        for reply in replies if moves > 1 else ():
            if not reply & seen and len(shortlist) < _SHORTLIST:
                shortlist.append(reply)
                seen |= orbit(reply, symmetries)
        return sorted(shortlist, key=lambda reply: self._work(position | reply, moves)) + replies

    def _work(self, position: int, moves: int) -> int:
        """How many of Spoiler's moves a defence of this position would have to answer."""
        key, entries = self._turns.form(self._turns.entries(position))
        if key in self._defences and self._defences[key].needs > moves:
            return 0
        return one_of_each(self._table.legal(position), self._turns.fixing(entries)).bit_count()

    def _turn(self, position: int, entries: list[Entry]) -> Turn | None:
        _, old = self._turns.form(self._turns.entries(position))
        return self._turns.between(old, entries)
