"""Spoiler wins the Solver-Spoiler game within so many moves of his own.

Each line is a symmetry or a trap; each sort is numbered from 0. A trap is one of

    {"given": moves, "play": move, "refutation": steps}
    {"given": moves, "play": move, "cases": [[trap, symmetry], ...], "symmetries": [...]}

Its *zone* is every move that Spoiler makes in it, in any branch, with symmetries unfolded. It
says: Spoiler wins from any legal position that holds the given moves and allows the whole zone.
So a case, an earlier trap turned by a symmetry, answers each reply that supplies what the case
lacks and conflicts with nothing in its zone. Without `play`, a trap starts at Solver's turn.
The last trap is the start's.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sudoku_check.errors import Invalid, require
from sudoku_check.move_sets import MoveSets
from sudoku_check.refute import refute
from sudoku_check.rules import Board, cited, is_number, listed, spell

FIELDS = frozenset({"position", "first", "moves"})
WHEN_HE_HAS_WON = "he has won once no solution is left"


class Trap(NamedTuple):
    given: int
    zone: int
    moves: int
    to_move: str | None  # None if the game is over


def start_in_words(board: Board, claim: dict[str, Any]) -> str:
    require(claim["first"] in ("solver", "spoiler"), "first must be solver or spoiler")
    moves = board.moves(claim["position"])
    start = f"{spell(moves)} on the" if moves else "the empty"
    return f"the Solver-Spoiler game from {start} {board}, with {claim['first'].title()} first"


def statement(board: Board, claim: dict[str, Any]) -> str:
    require(is_number(claim["moves"], 0, 1 << 30), "moves must be a whole number")
    game = start_in_words(board, claim)
    return f"Spoiler needs at most {claim['moves']} moves to win {game}; {WHEN_HE_HAS_WON}"


def check(board: Board, claim: dict[str, Any], evidence: Iterator[Any]) -> None:
    sets = MoveSets(board)
    traps: list[Trap] = []
    for line in evidence:
        if "labels" in line:
            sets.symmetries.append(line)
        else:
            traps.append(_trap(sets, traps, line))
    require(traps, "there is no trap")
    start, last = sets.position(claim["position"]), traps[-1]
    require(not last.given & ~start, "the last trap is given a move that the start lacks")
    require(not last.zone & ~sets.legal(start), "the last trap plays a move that the start bars")
    require(last.to_move in (claim["first"], None), "the last trap has the wrong player first")
    require(last.moves <= claim["moves"], f"the last trap can take {last.moves} moves")


def _trap(sets: MoveSets, traps: list[Trap], line: Any) -> Trap:
    play = [line["play"]] if "play" in line else []
    given, position = sets.position(line["given"]), sets.position(line["given"] + play)
    if "refutation" in line:
        refute(sets.board, sets.board.moves(line["given"] + play), line["refutation"])
        return Trap(given, position & ~given, len(play), "spoiler" if play else None)

    require(position.bit_count() < len(sets.cells), f"trap {len(traps)} ends in a solution")
    legal, answered, zone, moves = sets.legal(position), 0, 0, 0
    for number, *symmetry in listed(line["cases"]):
        case = cited(traps, number)
        lacks = sets.image(case.given, *symmetry) & ~position
        needs = sets.image(case.zone, *symmetry)
        require(case.to_move != "solver", f"trap {len(traps)} lets Spoiler pass")
        require(lacks.bit_count() <= 1, f"a case of trap {len(traps)} lacks several moves")
        require(not needs & ~legal, f"a case of trap {len(traps)} plays an illegal move")
        # A zone never conflicts with its own trap's given moves.
        answered |= lacks or sets.legal(needs)
        zone, moves = zone | needs, max(moves, case.moves)
    symmetries = line.get("symmetries", [])
    if missing := legal & ~sets.unfold(answered, symmetries, position):
        raise Invalid(f"trap {len(traps)} has no answer to {sets.spell_one(missing)}")
    zone = sets.unfold(zone, symmetries, position) | position & ~given
    return Trap(given, zone, moves + len(play), "spoiler" if play else "solver")
