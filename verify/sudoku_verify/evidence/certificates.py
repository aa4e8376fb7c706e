"""State claims, and have the checkers judge them. No other route leads to `certified`."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any, BinaryIO

from attrs import fields_dict

from sudoku_check import Malformed, Outcome, check_claim
from sudoku_check.certificate import FORMAT
from sudoku_models import Board, Move
from sudoku_verify.evidence.result import Evidence
from sudoku_verify.evidence.verifying import checker_in_use, encode, judge_by_both
from sudoku_verify.runtime.deadline import NEVER, Deadline
from sudoku_verify.runtime.errors import Disagreement
from sudoku_verify.runtime.files import FileName, replacing

Claim = dict[str, Any]


_decode = json.JSONDecoder().raw_decode


def board_fields(board: Board) -> dict[str, Any]:
    """A board in JSON. A variant's key is there only where it applies."""
    fields: dict[str, Any] = {"n": board.n, "k": board.k}
    if board.diagonals:
        fields["diagonals"] = True
    if board.regions is not None:
        fields["regions"] = [list(row) for row in board.regions]
    if board.dimensions != 2:
        fields["dimensions"] = board.dimensions
    if board.groups:
        fields["groups"] = [[list(cell) for cell in group] for group in board.groups]
    return fields


def board_from_fields(fields: Mapping[str, Any]) -> Board:
    """The inverse of `board_fields`. Other keys are ignored."""
    return Board(**{key: fields[key] for key in fields_dict(Board) if key in fields})


def move_lists(moves: Iterable[Move]) -> list[list[int]]:
    """A position, or a line of play, in JSON."""
    return [move.as_list() for move in moves]


def claim_about(board: Board, kind: str, **fields: Any) -> Claim:
    return {"kind": kind, **board_fields(board), **fields}


def certify(
    claim: Claim,
    evidence: Iterable[Any],
    output: FileName | BinaryIO | None = None,
    deadline: Deadline = NEVER,
) -> Evidence:
    """Stream the evidence through the checker, and raise `Disagreement` unless it accepts.

    The checker sees the very bytes that go to `output`: a file name, written only once the
    certificate is accepted, or an open file that collects a batch.
    """
    with _opened(output) as file:
        [header] = _as_stored([{"format": FORMAT, "claim": claim}], file, deadline)
        return _judged(header["claim"], _as_stored(evidence, file, deadline), deadline)


def certify_plain(claim: Claim, evidence: Iterable[Any], deadline: Deadline = NEVER) -> Evidence:
    """`certify` with no output, for values that are just as JSON would give them back."""
    lines = evidence if deadline.timeout is None else timely(evidence, deadline)
    return _judged(claim, lines, deadline)


def judge(
    claim: Any, evidence: Iterable[Any], deadline: Deadline = NEVER
) -> tuple[Outcome, Evidence | None]:
    """The checker's word on anybody's certificate, and the evidence if it is valid."""
    if checker := checker_in_use():
        return judge_by_both(checker, claim, evidence, deadline)
    outcome = check_claim(claim, evidence)
    return outcome, Evidence.CERTIFIED if outcome.valid else None


def statement_of(claim: Claim) -> str:
    """The claim in the checker's words."""
    return check_claim(claim, []).statement


def _judged(claim: Claim, evidence: Iterable[Any], deadline: Deadline) -> Evidence:
    try:
        outcome, granted = judge(claim, evidence, deadline)
    except Malformed as error:
        raise Disagreement(f"the checker cannot read our claim: {error}") from error
    except _OurFault as fault:
        raise fault.args[0] from None
    if granted is None:
        raise Disagreement(f"the checker rejects our {claim['kind']}: {outcome.reason}")
    return granted


def timely(values: Iterable[Any], deadline: Deadline) -> Iterator[Any]:
    for value in values:
        deadline.check()
        yield value


class _OurFault(Exception):
    """Carries an error in making the evidence past the checker, which would blame the evidence."""


def _opened(output: FileName | BinaryIO | None) -> AbstractContextManager[BinaryIO | None]:
    return replacing(output) if isinstance(output, str | os.PathLike) else nullcontext(output)


def _as_stored(values: Iterable[Any], file: BinaryIO | None, deadline: Deadline) -> Iterator[Any]:
    try:
        for value in timely(values, deadline):
            line = encode(value)
            if file is not None:
                file.write(f"{line}\n".encode())
            yield _decode(line)[0]
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise _OurFault(error) from error
