"""The groups of `cnf` as SMT-LIB text, which Z3 reads far faster than it builds terms."""

from collections.abc import Iterable, Sequence

from sudoku_verify.search.cnf import Group


def name_of(variable: int) -> str:
    return f"m{variable}"


def assertions(groups: Sequence[Group], variables: int, extra: Iterable[Sequence[int]] = ()) -> str:
    """Exactly one variable of each group is true, and the `extra` clauses hold."""
    lines = [f"(declare-const {name_of(v)} Bool)" for v in range(1, variables + 1)]
    lines += [f"(assert (or false {_terms(clause)}))" for clause in (*groups, *extra)]
    lines += [f"(assert ((_ at-most 1) {_terms(group)}))" for group in groups if len(group) > 1]
    return "\n".join([*lines, ""])


def _terms(literals: Iterable[int]) -> str:
    return " ".join(name_of(v) if v > 0 else f"(not {name_of(-v)})" for v in literals)
