"""The outcome of a result in a word or two, and a batch's count of each."""

from collections import Counter

from attrs import define, field

from sudoku_verify.evidence.result import ExitCode, Result, Verdict

_UNMET = {"unique": "not unique", "minimal": "not minimal", "stated_solution_ok": "wrong solution"}


def outcome_of(result: Result) -> str:
    """The verdict, unless more was required: "extendable" does not answer "is it unique?"."""
    if result.verdict is not Verdict.EXTENDABLE:
        return result.verdict.value
    if unmet := result.unmet:
        return " and ".join(_UNMET[name] for name in unmet)
    return "unique" if getattr(result, "unique", None) else result.verdict.value


@define
class Tally:
    """Reads as "1 unique, 2 not unique": each yes, then each no, then the rest."""

    _counts: Counter[tuple[ExitCode, str]] = field(factory=Counter, init=False)

    def add(self, result: Result) -> None:
        self._counts[result.exit_code, outcome_of(result)] += 1

    @property
    def total(self) -> int:
        return self._counts.total()

    def __str__(self) -> str:
        outcomes: Counter[str] = Counter()
        for (_, outcome), count in sorted(self._counts.items()):
            outcomes[outcome] += count
        return ", ".join(f"{count:,} {outcome}" for outcome, count in outcomes.items())
