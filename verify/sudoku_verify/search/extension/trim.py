"""Cut a refutation down to the steps and clues that its contradiction rests on."""

from collections import Counter
from collections.abc import Iterable, Sequence

from sudoku_verify.search.extension.steps import (
    Forced,
    Hall,
    Relabel,
    Resolve,
    Step,
    Stuck,
    Suppose,
)
from sudoku_verify.search.layout import Layout


def trim(layout: Layout, clues: list[int], steps: Sequence[Step]) -> tuple[list[int], list[Step]]:
    trimmer = _Trimmer(layout, clues)
    kept = trimmer.keep(steps)
    return sorted(trimmer.wanted), kept


class _Trimmer:
    """Replays the steps, then undoes them, keeping each that gives a fact wanted later on.

    A fact is a move's number if the move is played, and its negative if the move is barred.
    """

    def __init__(self, layout: Layout, clues: list[int]) -> None:
        self.layout = layout
        self.wanted: set[int] = set()
        self.age: dict[int, int] = {}
        """The facts known at this point: 0 for a clue, and more for a later deduction."""
        self.taken_by: dict[int, int] = {}
        self._learn(clues, 0)

    def keep(self, steps: Sequence[Step]) -> list[Step]:
        gains = [self._learn(self._gains(step), len(self.age) + 1) for step in steps]
        kept: list[Step] = []
        for step, facts in zip(reversed(steps), reversed(gains), strict=True):
            if self._forget(facts) or not kept:
                kept.append(self._justify(step))
        return kept[::-1]

    def _gains(self, step: Step) -> Iterable[int]:
        match step:
            case Forced(move) | Relabel(move):
                return [move]
            case Suppose(move):
                return [-move]
            case Hall():
                return [-move for move in step.bars(self.layout)]
        return []

    def _learn(self, facts: Iterable[int], age: int) -> list[int]:
        new = [fact for fact in facts if fact not in self.age]
        for fact in new:
            self.age[fact] = age
            if fact > 0:
                self.taken_by.update(dict.fromkeys(self.layout.slots(fact), fact))
        return new

    def _forget(self, facts: list[int]) -> bool:
        """Whether any of these facts was wanted."""
        for fact in facts:
            del self.age[fact]
            for slot in self.layout.slots(fact) if fact > 0 else ():
                del self.taken_by[slot]
        wanted = not self.wanted.isdisjoint(facts)
        self.wanted.difference_update(facts)
        return wanted

    def _justify(self, step: Step) -> Step:
        match step:
            case Suppose(move, inner):
                supposed = self._learn([move], 0)
                step = Suppose(move, self.keep(inner))
                self._forget(supposed)
            case Forced(_, requirement) | Stuck(requirement):
                self._rule_out(self._ways([requirement]))
            case Relabel(move):
                self._rule_out(self._ways(self.layout.requirements(move)[:1]))
            case Hall(needs, covers):
                self._rule_out(self._ways(needs) - self._ways(covers))
            case Resolve(premises):
                self._rule_out(self._ways(premises))
        return step

    def _ways(self, requirements: Sequence[int]) -> set[int]:
        return set().union(*map(self.layout.ways, requirements))

    def _rule_out(self, moves: set[int]) -> None:
        """Want a fact against each of these moves that is impossible here: few facts, and early."""
        pending = [facts for facts in map(self._against, sorted(moves)) if facts]
        reach = Counter(fact for facts in pending for fact in facts)
        for facts in sorted(pending, key=len):
            if self.wanted.isdisjoint(facts):
                self.wanted.add(min(facts, key=lambda fact: (self.age[fact], -reach[fact])))

    def _against(self, move: int) -> set[int]:
        facts = {self.taken_by[s] for s in self.layout.slots(move) if s in self.taken_by}
        return facts | {-move} if -move in self.age else facts
