"""The first words of a page, for a reader who has not seen the manual."""

from collections.abc import Iterator
from enum import Enum

from attrs import frozen

from sudoku_models import Board, games
from sudoku_verify.evidence.result import Result
from sudoku_verify.render.figure import Symbols
from sudoku_verify.render.groups import families_of

_MOVES = (
    "Two players take turns writing a label in an empty cell, without breaking the rules of Sudoku"
)


class Game(Enum):
    """What a result is about: a heading, and the rules."""

    SUDOKU = ("The game", f"The Sudoku game. {_MOVES}. The first who has no legal move loses.")
    MISERE = (
        "The game",
        f"The misère Sudoku game. {_MOVES}. The first who has no legal move wins.",
    )
    SOLVER_SPOILER = (
        "The game",
        f"The Solver-Spoiler game. {_MOVES}, and neither may pass. Solver wants to finish the "
        "grid. Spoiler has won as soon as it can no longer be finished.",
    )
    BOTH = (
        "The games",
        "Two players take turns making legal moves on a Sudoku board. In the Sudoku game, whoever "
        "cannot move loses. In the Solver-Spoiler game, Solver wants to finish the grid, and "
        "Spoiler wants to make that impossible.",
    )
    INFINITE = (
        "The game",
        f"The Solver-Spoiler game on an infinite board. {_MOVES}, for infinitely many turns. "
        "Solver wins if the grid ends as a solution, and otherwise Spoiler does.",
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
    rules: games.Game | None = None
    """For a result that has no `turns` of its own."""

    def lines(self, result: Result) -> Iterator[tuple[str, str]]:
        """Each part that there is, under its heading. No view can forget a changed rule."""
        rules, board = self.rules or game_of(result), result.board
        game = Game.MISERE if rules and rules.misere else self.game
        parts = [
            game.value if game else ("", None),
            ("The turns", _turns_in_words(rules) if rules else None),
            ("The board", self.board or (board_in_words(board, result.symbols) if board else None)),
            ("The question", self.question),
            ("The strategy", self.strategy),
        ]
        return ((heading, text) for heading, text in parts if text)


def game_of(result: Result) -> games.Game | None:
    turns = getattr(result, "turns", None)
    return games.Game(turns, getattr(result, "misere", False)) if turns else None


def between(least: int | None, most: int | None) -> str:
    """What is known of a number, so that a bound never looks like the number itself."""
    if most is None:
        return "unknown" if least is None else f"at least {least}"
    if least is None:
        return f"at most {most}"
    return str(most) if least == most else f"{least} to {most}"


def _turns_in_words(rules: games.Game) -> str | None:
    if "turns" not in rules.changes():
        return None
    order = ", ".join(side.title() for side in rules.turns)
    return f"Their order is changed. It is {order}, and then the same again. A turn is one move."


def board_in_words(board: Board, symbols: Symbols = None) -> str:
    places = ["row", "column"] if board.dimensions == 2 else ["line along an axis"]
    if board.regions is not None:
        places.append("outlined region")
    elif 1 not in board.box_shape:
        places.append("box")
    places += ["long diagonal"] * board.diagonals
    anywhere = " or ".join(filter(None, [", ".join(places[:-1]), places[-1]]))
    labels = f"1 to {board.side}"
    if symbols:
        labels = f"{' '.join(symbols)} ({labels} in formulas and JSON)"
    rule = f"The labels are {labels}, and none may repeat in a {anywhere}."
    return " ".join([f"The {board}.", rule, *(family.rule for family in families_of(board))])
