"""The fewest clues to remove from a position so that it has a solution, and the suspects.

A repair must meet every core. So the search looks for few clues that meet all the cores found so
far, and each such set that fails to repair the position gives one core more.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from attrs import evolve

from sudoku_verify.commands.extend.core import shrunk
from sudoku_verify.commands.extend.result import Suspect
from sudoku_verify.evidence.certificates import move_lists
from sudoku_verify.runtime.errors import Disagreement, Stopped
from sudoku_verify.runtime.work import Work
from sudoku_verify.search.extension.proper import Part
from sudoku_verify.search.extension.search import Search, Solution, clashes, rows_of

Clues = frozenset[int]

MAX_DEPTH = 200
"""The most removals in one case of the proof that a repair is smallest."""

_SECONDS_TO_SHRINK_A_CORE = 0.2


class Repairer:
    """For a position with no solution, on a board that has one."""

    def __init__(self, search: Search, clues: list[int]) -> None:
        self.search, self.layout, self.clues = search, search.layout, frozenset(clues)
        self.cores: list[Clues] = list(map(frozenset, clashes(search.layout, clues)))
        self.best = self.clues

    def repairs(self) -> Iterator[Part]:
        """`repair` claims, ever smaller. The last is of a smallest one."""
        found: Clues | None = self._greedy()
        while found is not None:
            self.best, solution = self._without_spare_removals(found)
            moves = tuple(map(self.layout.move, sorted(self.best)))
            claim, rows = {"repair": move_lists(moves)}, rows_of(solution, self.layout)
            yield Part({"repair": moves, "repair_smallest": False}, claim, [rows])
            cases: list[list[Clues]] = []
            found = self._within(frozenset(), frozenset(), len(self.best) - 1, cases)
        cited = {core: number for number, core in enumerate({c for case in cases for c in case})}
        split = [[cited[core] for core in case] for case in cases]
        evidence = [rows, *self._refuted(cited), *split]
        yield Part(
            {"repair": moves, "repair_smallest": True}, {**claim, "smallest": True}, evidence
        )

    def suspects(self) -> Part:
        """The `suspects` claim."""
        layout, side = self.layout, self.layout.side
        suspects, replacements, solutions, cited = [], [], [], list[Clues]()
        for clue in sorted(self.clues):
            if core := self._core_without(frozenset([clue])):
                cited.append(core)
                continue
            labels, first = [], clue - (clue - 1) % side
            for label, move in enumerate(range(first, first + side), 1):
                trial = sorted(self.clues - {clue} | {move})
                if move == clue:
                    cited.append(self.cores[0])
                elif solution := self.search.solution(trial):
                    labels.append(label)
                    replacements.append(layout.move(move))
                    solutions.append(rows_of(solution, layout))
                elif layout.is_legal(trial):
                    cited.append(frozenset(trial))
            suspects.append(Suspect(layout.move(clue), tuple(labels)))
        evidence = [*self._refuted(dict.fromkeys(cited)), *solutions]
        claim = {"replacements": move_lists(replacements)}
        return Part({"suspects": tuple(suspects)}, claim, evidence)

    def _greedy(self) -> Clues:
        removed: Clues = frozenset()
        while self._core_without(removed):
            unmet = Counter(
                clue for core in filter(removed.isdisjoint, self.cores) for clue in core
            )
            removed |= {max(sorted(unmet), key=unmet.__getitem__)}
        return removed

    def _without_spare_removals(self, repair: Clues) -> tuple[Clues, Solution]:
        for clue in sorted(repair):
            if not self._core_without(repair - {clue}):
                repair -= {clue}
        solution = self.search.solution(sorted(self.clues - repair))
        if solution is None:
            raise Disagreement("a repaired position has no solution")
        return repair, solution

    def _within(
        self, removed: Clues, kept: Clues, spare: int, cases: list[list[Clues]]
    ) -> Clues | None:
        """A repair with at most `spare` more removals, none from `kept`; or else the `cases`."""
        if len(removed) > MAX_DEPTH:
            raise Stopped(f"a smallest repair is sought only up to {MAX_DEPTH} clues")
        if not self._core_without(removed):
            return removed
        case, used = list[Clues](), set[int]()
        for core in sorted(filter(removed.isdisjoint, self.cores), key=lambda c: len(c - kept)):
            if used.isdisjoint(core) and len(case) <= spare:
                case.append(core)
                used |= core - kept
        cases.append(case)
        for clue in sorted(case[0] - kept) if len(case) <= spare else ():
            if repair := self._within(removed | {clue}, kept, spare - 1, cases):
                return repair
            kept |= {clue}
        return None

    def _core_without(self, removed: Clues) -> Clues | None:
        """A core that is left once these clues are gone. None if they are a repair."""
        search = self.search
        search.deadline.check()
        if known := next(filter(removed.isdisjoint, self.cores), None):
            return known
        rest = sorted(self.clues - removed)
        if search.solution(rest):
            return None
        if not search.is_small:  # there a refutation drops clues far faster than trials do
            rest = search.refutation(rest).clues
        core, _ = shrunk(rest, evolve(search, work=Work.worth(_SECONDS_TO_SHRINK_A_CORE)))
        self.cores.append(frozenset(core))
        return self.cores[-1]

    def _refuted(self, cores: Iterable[Clues]) -> Iterator[Any]:
        """The lines that `sudoku_check.refute.refuted_cores` reads."""
        listed = list(map(sorted, cores))
        yield [move_lists(map(self.layout.move, core)) for core in listed]
        for core in listed:
            yield from self.search.steps(core)
