"""The complete search. Whoever wins within the bound, it returns the proof.

A defence may rest on promised endgames, so it counts only once `Endgames` has found none broken.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from sudoku_verify.search.layout import lowest
from sudoku_verify.search.move_sets import MoveSets
from sudoku_verify.search.symmetry import Symmetries, Symmetry, one_of_each, orbit
from sudoku_verify.search.traps.defences import Defence, Reply, mildest_first
from sudoku_verify.search.traps.endgames import Endgames
from sudoku_verify.search.traps.solutions import Solutions
from sudoku_verify.search.traps.wins import Answers, Blocks, Case, Trap

_SHORTLIST = 12
"""How many of Solver's mildest replies are compared by the work that they would leave."""
_RECENT = 256
"""On 8x8, keeping more wins of each length saves no time."""


class FittedDefence(NamedTuple):
    """A defence, with the symmetry that takes its position to the one at hand."""

    defence: Defence
    symmetry: Symmetry | None = None


class Exact:
    def __init__(
        self,
        sets: MoveSets,
        symmetries: Symmetries,
        solutions: Solutions,
        endgames: Endgames,
        tick: Callable[[], None],
        width: int | None = None,
    ) -> None:
        """With a `width`, Spoiler tries only so many moves at a turn. Then only a win counts."""
        self._sets, self._symmetries, self._tick = sets, symmetries, tick
        self._solutions, self._endgames, self._blocks = solutions, endgames, Blocks(sets)
        self.trail: list[str] = []
        """At each of Spoiler's turns so far: which of how many moves he is trying."""
        self._traps: dict[bytes, tuple[Trap, int]] = {}
        self._defences: dict[bytes, Defence] = {}
        self._broken: set[bytes] = set()
        self._killers: dict[int, int] = {}
        """By length, the play that last won in so many. It often beats the next reply too."""
        self._recent: dict[int, deque[Case]] = defaultdict(lambda: deque(maxlen=_RECENT))
        """By length, the latest wins. Most rest on a few entries, and so serve many positions."""
        self._width = width

    def spoiler(self, position: int, moves: int, known: list[int]) -> Case | FittedDefence:
        """Whether Spoiler, at his turn, wins in so many moves.

        The `known` solutions were found for similar positions. Some may serve here too.
        """
        self._tick()
        key, between = self._symmetries.key(position), self._symmetries.between
        defence = self._defences.get(key)
        if defence and defence.needs > moves:
            return FittedDefence(defence, between(defence.position, position))
        if key in self._traps and (won := self._traps[key])[0].moves <= moves:
            return Case.of(won[0], between(won[1], position))
        legal = self._sets.legal(position)
        if block := self._blocks.find(position, self._endgames.tight(legal, 1), legal):
            return block
        fixing = self._symmetries.fixing(position)
        fork = self._endgames.fork(position, fixing) if moves == 2 else None
        proof: Trap | Defence
        if fork and (sprung := self._sprung(position, fork)):
            proof = sprung
        elif fork == 0 and key not in self._broken:
            proof = Defence(position, 3, symmetries=tuple(fixing), is_promised=True)
        elif defence and not defence.is_promised:
            proof = defence
        else:
            proof = self._solutions.last_move(position, fixing, known)
        if isinstance(proof, Defence) and proof.needs <= moves:
            self._defences[key] = proof
            proof = self._try_every_play(
                position, moves, fixing, fork or self._killers.get(moves, 0)
            )
        if isinstance(proof, Trap):
            self._traps[key] = proof, position
            return Case.of(proof)
        self._defences[key] = proof
        return FittedDefence(proof)

    def solver(self, position: int, moves: int, known: list[int], play: int = 0) -> Trap | Reply:
        """Whether Spoiler wins in so many more moves, at Solver's turn after his `play`.

        The position must be extendable and not full.
        """
        # With one move left the cases are quick to find, and symmetry would widen their zone.
        fixing = self._symmetries.fixing(position) if moves > 1 else []
        answers = Answers(self._sets, position, fixing)
        for reply in self._replies(position, moves, fixing):
            if reply & answers.unanswered:
                case = self._recalled(position | reply, moves)
                if case is None:
                    outcome = self.spoiler(position | reply, moves, known)
                    if isinstance(outcome, FittedDefence):
                        return Reply(play, reply, *outcome)
                    case = outcome
                    self._recent[case.trap.moves].appendleft(case)
                answers.add(case)
        return answers.trap(play)

    def retract(self, broken: list[Defence]) -> None:
        """Forget these promises and all that rests on them. Their positions get no second one."""
        self._broken.update(self._symmetries.key(each.position) for each in broken)
        fallen = set(broken)

        @cache
        def stands(defence: Defence) -> bool:
            return defence not in fallen and all(stands(each.defence) for each in defence.replies)

        self._defences = {key: each for key, each in self._defences.items() if stands(each)}

    def _recalled(self, position: int, moves: int) -> Case | None:
        """A recent win that fits as it stands, the shortest first."""
        lacking, barred = ~position, ~self._sets.legal(position)
        for length in range(moves + 1):
            for case in self._recent[length]:
                if not (case.given & lacking or case.zone & barred):
                    return case
        return None

    def _sprung(self, position: int, fork: int) -> Trap | None:
        """The win in two, if a block answers every reply to the fork."""
        sets, position = self._sets, position | fork
        answers, legal = Answers(sets, position, ()), sets.legal(position)
        tight = self._endgames.tight(legal, 2)
        for threat in self._blocks.each(position, tight, legal):
            answers.add(threat)
        while answers.unanswered:
            reply = lowest(answers.unanswered)
            block = self._blocks.find(position | 1 << reply, tight, legal & ~sets.conflicts[reply])
            if block is None:
                return None
            answers.add(block)
        return answers.trap(fork) if legal else None

    def _try_every_play(
        self, position: int, moves: int, fixing: list[Symmetry], likely: int
    ) -> Trap | Defence:
        replies, known, likely = [], list[int](), orbit(likely, fixing)
        plays = mildest_first(self._sets, position, one_of_each(self._sets.legal(position), fixing))
        plays = sorted(plays, key=lambda play: not play & likely)[: self._width]
        for number, play in enumerate(plays, 1):
            self.trail.append(f"{number}/{len(plays)}")
            try:
                outcome = self.solver(position | play, moves - 1, known, play)
            finally:
                self.trail.pop()
            if isinstance(outcome, Trap):
                self._killers[moves] = play
                return outcome
            replies.append(outcome)
        needs = 1 + min(reply.defence.needs for reply in replies)
        return Defence(position, needs, replies=tuple(replies), symmetries=tuple(fixing))

    def _replies(self, position: int, moves: int, fixing: list[Symmetry]) -> Iterator[int]:
        """Every reply. First come any that lead to a known defence, then those of a small one."""
        if moves > 1:
            different = one_of_each(self._sets.legal(position), fixing)
            replies = mildest_first(self._sets, position, different)
            for reply in replies:
                defence = self._defences.get(self._symmetries.key(position | reply))
                if defence and defence.needs > moves:
                    yield reply
            yield from sorted(replies[:_SHORTLIST], key=lambda reply: self._work(position | reply))
        yield from mildest_first(self._sets, position)

    def _work(self, position: int) -> int:
        """How many of Spoiler's moves a defence of this position would have to answer."""
        fixing = self._symmetries.fixing(position)
        return one_of_each(self._sets.legal(position), fixing).bit_count()
