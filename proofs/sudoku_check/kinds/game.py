"""A side wins a game, under any order of turns and any ending.

With `within`, the game is the one in which Spoiler has just so many moves of his own to win in.

Each line is a symmetry or a node; each sort is numbered from 0. Every node says that the winner
wins from its position, whose size tells whose turn it is. Moves go by their numbers.

    {"position": moves, "moves": [[move, node, symmetry], ...]}
        Each move leads to an earlier node, turned by the symmetry if one is named. One is enough
        at the winner's turn. At the loser's, they are all the legal moves.
    {"position": moves, "refutation": steps}
        No solution is left, so Spoiler has won.
    {"position": moves, "solutions": [[labels], ...]}
        These solutions hold every move that Spoiler can still make, so Solver has won.

The last node is the start's.
"""

import math
from collections.abc import Iterator
from typing import Any

from sudoku_check.errors import require
from sudoku_check.kinds.spoiler_wins import WHEN_HE_HAS_WON
from sudoku_check.move_sets import MoveSets
from sudoku_check.refute import refute
from sudoku_check.rules import Board, cited, is_number, listed, spell
from sudoku_check.solution import flag

FIELDS = frozenset({"position", "turns", "misere", "winner", "within"})


def statement(board: Board, claim: dict[str, Any]) -> str:
    turns, winner, misere = listed(claim["turns"]), claim["winner"], flag(claim, "misere")
    is_sudoku_game = set(turns) == {"first", "second"}
    has_sides = is_sudoku_game or set(turns) == {"solver", "spoiler"}
    require(has_sides, "the sides must be first and second, or solver and spoiler")
    require(winner in turns, "the winner must be one of the sides")
    moves = board.moves(claim["position"])
    start = f"{spell(moves)} on the" if moves else "the empty"
    setting = f"from {start} {board}, with the turns {','.join(turns)} repeating"
    if is_sudoku_game:
        require("within" not in claim, "within is for the Solver-Spoiler game")
        name, fate = ("misère Sudoku", "wins") if misere else ("Sudoku", "loses")
        ending = f"the side that has no legal move at its turn {fate}"
        return f"The side called {winner} wins the {name} game {setting}; {ending}"
    require(not misere, "misere is for the Sudoku game")
    game = f"the Solver-Spoiler game {setting}"
    if "within" not in claim:
        return f"{winner.title()} wins {game}"
    require(is_number(within := claim["within"], 0, 1 << 30), "within must be a whole number")
    if winner == "spoiler":
        return f"Spoiler needs at most {within} moves to win {game}; {WHEN_HE_HAS_WON}"
    game += ", if he can win at all"
    return f"Spoiler needs at least {within + 1} moves to win {game}; {WHEN_HE_HAS_WON}"


def check(board: Board, claim: dict[str, Any], evidence: Iterator[Any]) -> None:
    proof = _Proof(board, claim)
    for line in evidence:
        if "labels" in line:
            proof.sets.symmetries.append(line)
        else:
            proof.add(line)
    require(proof.nodes[-1:] == [proof.start], "the last node is not the start's")


class _Proof:
    def __init__(self, board: Board, claim: dict[str, Any]) -> None:
        self.sets = MoveSets(board)
        self.start = self.sets.position(claim["position"])
        self.turns, self.winner = claim["turns"], claim["winner"]
        self.misere, self.within = claim.get("misere", False), claim.get("within", math.inf)
        self.nodes: list[int] = []

    def add(self, line: Any) -> None:
        sets, position, legal = self.sets, 0, self.sets.everything
        for move in map(sets.numbered, listed(line["position"])):
            require(move & legal, "a position is illegal")
            position, legal = position | move, legal & ~sets.conflicts(move)
        cycles, place = divmod(position.bit_count() - self.start.bit_count(), len(self.turns))
        require(cycles >= 0, "a node has fewer moves than the start")
        mover = self.turns[place]
        made = cycles * self.turns.count("spoiler") + self.turns[:place].count("spoiler")
        if self.winner == "spoiler":
            require(position.bit_count() < len(sets.cells), "a game ends in a solution")
            require(made <= self.within, "Spoiler makes too many moves")
        if "refutation" in line:
            require(self.winner == "spoiler", "a refutation serves Spoiler alone")
            refute(sets.board, [sets.moves[i - 1] for i in line["position"]], line["refutation"])
        elif "solutions" in line:
            require(self.winner == "solver", "solutions serve Solver alone")
            self._solved(position, legal, mover, self.within - made, line["solutions"])
        else:
            self._played(position, legal, mover, line["moves"])
        self.nodes.append(position)

    def _played(self, position: int, legal: int, mover: str, steps: Any) -> None:
        answered = 0
        for number, node, *symmetry in listed(steps):
            move = self.sets.numbered(number)
            require(move & legal, "a move is illegal")
            after = self.sets.image(cited(self.nodes, node), *symmetry)
            require(after == position | move, "a move does not lead to its node")
            answered |= move
        require(mover == self.winner or answered == legal, "a move of the loser's has no answer")
        if not answered:
            require(not legal, "the winner makes no move")
            # For Spoiler, the board is not full. A solution is Solver's only way to end a game.
            is_won = self.winner != "solver" and (mover == self.winner) == self.misere
            require(is_won, "a game ends in the loser's favour")

    def _solved(self, position: int, legal: int, mover: str, left: float, lists: Any) -> None:
        solutions, unheld = list(map(self.sets.labelled, lists)), legal
        require(solutions, "a node lists no solution")
        for solution in solutions:
            require(not position & ~solution, "a solution does not contain its position")
            unheld &= ~solution
        is_forced = not legal & ~solutions[0]
        is_last_move = left == 1 and mover == "spoiler" and not unheld
        require(left <= 0 or is_forced or is_last_move, "Spoiler has a move that no solution holds")
