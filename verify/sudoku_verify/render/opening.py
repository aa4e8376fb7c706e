"""The first words of a page, for a reader who has not seen the manual."""

from collections.abc import Iterator
from enum import Enum

from attrs import frozen

from sudoku_models import Board
from sudoku_verify.render.groups import families_of


class Game(Enum):
    """What a result is about: a heading, and the rules."""

    SUDOKU = (
        "The game",
        "The Sudoku game. Two players take turns writing a label in an empty cell, without "
        "breaking the rules of Sudoku. The first who has no legal move loses.",
    )
    SOLVER_SPOILER = (
        "The game",
        "The Solver-Spoiler game. Two players take turns writing a label in an empty cell, without "
        "breaking the rules of Sudoku, and neither may pass. Solver wants to finish the grid. "
        "Spoiler has won as soon as it can no longer be finished.",
    )
    BOTH = (
        "The games",
        "Two players take turns making legal moves on a Sudoku board. In the Sudoku game, whoever "
        "cannot move loses. In the Solver-Spoiler game, Solver wants to finish the grid, and "
        "Spoiler wants to make that impossible.",
    )
    INFINITE = (
        "The game",
        "The Solver-Spoiler game on an infinite board. Two players take turns writing a label in "
        "an empty cell, without breaking the rules of Sudoku, for infinitely many turns. Solver "
        "wins if the grid ends as a solution, and otherwise Spoiler does.",
    )
    PUZZLE = (
        "The question",
        "Can these clues be completed to a whole Sudoku grid? If not, Spoiler has won the "
        "Solver-Spoiler game, in which Solver tries to finish the grid and Spoiler to ruin it.",
    )


@frozen
class Opening:
    """Whole sentences. A page adds the board's rules, and what the verdict rests on."""

    game: Game | None = None
    answer: str | None = None
    """Who wins, or what else the verdict means."""
    strategy: str | None = None
    """What the strategy does."""
    board: str | None = None
    """For a result that is not about its own one `board`."""
    question: str | None = None

    def lines(self, board: Board | None) -> Iterator[tuple[str, str]]:
        """Each part that there is, under its heading."""
        parts = [
            self.game.value if self.game else ("", None),
            ("The board", self.board or (board_in_words(board) if board else None)),
            ("The question", self.question),
            ("The strategy", self.strategy),
        ]
        return ((heading, text) for heading, text in parts if text)


def board_in_words(board: Board) -> str:
    places = ["row", "column"] if board.dimensions == 2 else ["line along an axis"]
    if board.regions is not None:
        places.append("outlined region")
    elif 1 not in board.box_shape:
        places.append("box")
    places += ["long diagonal"] * board.diagonals
    anywhere = " or ".join(filter(None, [", ".join(places[:-1]), places[-1]]))
    rule = f"The labels are 1 to {board.side}, and none may repeat in a {anywhere}."
    return " ".join([f"The {board}.", rule, *(family.rule for family in families_of(board))])
