"""Read a proof in LRAT's text form: `id literals 0 hints 0` for each lemma."""

from collections.abc import Iterable
from itertools import count, filterfalse, islice
from typing import NamedTuple

from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import Disagreement

_LINES_A_LOOK_AT_THE_CLOCK = 1000


class Lemma(NamedTuple):
    """The given clauses are numbered from 0 as they were added, and the lemmas after them."""

    number: int
    literals: list[int]
    hints: list[int]


def needed_lemmas(lines: Iterable[bytes], given: int, deadline: Deadline) -> list[Lemma]:
    """The lemmas that the empty clause rests on, in order. Only those are parsed."""
    bodies: dict[int, bytes] = {}
    for index, line in enumerate(lines):
        if not index % _LINES_A_LOOK_AT_THE_CLOCK:
            deadline.check()
        name, _, body = line.partition(b" ")
        if not body.startswith(b"d"):
            bodies[int(name)] = body
            if body.startswith(b"0"):
                break
    else:
        raise Disagreement("CaDiCaL's proof does not reach the empty clause")
    # CaDiCaL derives clauses while it is still being given others, from one run of ids.
    ids = [*islice(filterfalse(bodies.__contains__, count(1)), given), *bodies]
    number = dict(zip(ids, count()))
    needed, lemmas = {len(ids) - 1}, []
    for lemma_id, body in reversed(bodies.items()):
        if number[lemma_id] in needed:
            deadline.check()
            numbers = list(map(int, body.split()))
            end = numbers.index(0)
            hints = [number[hint] for hint in numbers[end + 1 : -1]]
            needed.update(hints)
            lemmas.append(Lemma(number[lemma_id], numbers[:end], hints))
    return lemmas[::-1]
