"""Games and proofs on infinite boards."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product

from attrs import evolve

from sudoku_models.infinite import jigsaw
from sudoku_models.infinite.board import Axis, Coordinate, InfiniteBoard
from sudoku_models.infinite.labellings import Cell, Pair, full_label, sparse_label
from sudoku_verify.commands.infinite.result import InfinitePlayResult, InfiniteProveResult
from sudoku_verify.evidence.result import Verdict
from sudoku_verify.render.figure import Figure, Mark, Meanings, Square
from sudoku_verify.render.opening import Game, Opening
from sudoku_verify.render.report import Block, Fact, Report, Table, Text, obligation_table
from sudoku_verify.words import counted

_AXES: tuple[Coordinate, ...] = ("band", "row", "stack", "column")
_HEADINGS = "Rows are band:row, and columns stack:column."
_WIDEST_NUMBER = 7
_ON_BOARDS_OF_THEIR_OWN = ("jigsaw-infinite", "asymmetric-block", "asymmetric-spoiler")
_SOLVER_WINS = ("solver-countable", "solver-any-cardinal", "solver-vs-infinite-moves")
_STRATEGY = (
    "Solver lists every requirement, and on each turn meets the next one. The moves so far always "
    "leave her room to do so, and in the end every requirement has had its turn."
)


def describe(result: InfinitePlayResult | InfiniteProveResult) -> Report:
    if isinstance(result, InfiniteProveResult):
        return evolve(_proof(result), opening=_proof_opening(result))
    board = _board_in_words(result.infinite_board)
    if result.clash:
        opening = Opening(
            Game.INFINITE, "No game was played: the start breaks a rule.", None, board
        )
    else:
        opening = Opening(Game.INFINITE, _play_answer(result), _STRATEGY, board)
    return evolve(_game(result), opening=opening)


def _play_answer(result: InfinitePlayResult) -> str:
    rounds = counted(result.deadlines_met, "round")
    return (
        f"Solver is on course to win: she met her deadline in each of {rounds}. That is only the "
        "start of one endless game, and no proof. That she wins every game is the claim "
        "solver-countable, which `sudoku-verify infinite prove` proves."
    )


def _board_in_words(board: InfiniteBoard, all_sizes: bool = False) -> str:
    rows = "any finite number of" if all_sizes else board.n or "infinitely many"
    return (
        f"An infinite board, whose boxes have {rows} rows and {board.k or 'infinitely many'} "
        f"columns. The labels are the {'natural numbers' if board.naturals else 'integers'}, and "
        "none may repeat in a row, a column or a box."
    )


def _proof_opening(result: InfiniteProveResult) -> Opening:
    board = _board_in_words(result.infinite_board, result.all_sizes)
    if len(result.claims) == 1 and result.claims[0].id in _ON_BOARDS_OF_THEIR_OWN:
        board = "An infinite board, of the kind that the claim names."
    verdicts = {claim.id: claim.verdict for claim in result.claims}
    wins = any(verdicts.get(claim) is Verdict.PROVED for claim in _SOLVER_WINS)
    wins = wins or verdicts.get("asymmetric-spoiler") is Verdict.REFUTED
    words = {Verdict.PROVED: "true", Verdict.REFUTED: "false"}
    counts = Counter(words.get(verdict, "not settled") for verdict in verdicts.values())
    parts = (f"{count} {'is' if count == 1 else 'are'} {word}" for word, count in counts.items())
    answer = f"Of the claims below, {' and '.join(parts)}."
    if len(counts) == 1:
        which = "The claim is" if len(verdicts) == 1 else "All the claims below are"
        answer = f"{which} {next(iter(counts))}."
    answer = "Solver wins. " * wins + answer
    return Opening(Game.INFINITE, answer, _STRATEGY if wins else None, board)


def _game(result: InfinitePlayResult) -> Report:
    board = result.infinite_board
    if result.clash:
        return Report(result, f"the start on the {board}", [Text(f"{result.reason}.")])
    against = f" against the Spoiler {result.spoiler}" if result.spoiler else ""
    by_spoiler = len(result.moves) - result.given - len(result.by_solver)
    moves = f"Moves: {result.given:,} given, {len(result.by_solver):,} by Solver"
    within = "" if result.radius is None else f", among them all within radius {result.radius}"
    lines = [
        *([f"Stopped: {result.reason}."] if result.reason else []),
        moves + (f", {by_spoiler:,} by Spoiler." if result.spoiler else "."),
        f"Deadlines met: {result.deadlines_met:,} of {result.rounds:,}.",
        f"The first {result.settled:,} requirements are met{within}.",
    ]
    return Report(
        result, f"Solver plays{against} on the {board}", [*map(Text, lines), _play(result)]
    )


def _play(result: InfinitePlayResult) -> Figure:
    by_solver = set(result.by_solver)
    played = {move[:4]: (i, move.label) for i, move in enumerate(result.moves)}

    def square(cell: Cell) -> tuple[str, Mark | None]:
        if cell not in played:
            return "", None
        index, label = played[cell]
        return _short(label), Mark.ADDED if index in by_solver else Mark.FOCUS

    caption = f"{_HEADINGS} Marked labels are not Solver's."
    meanings: Meanings = {Mark.ADDED: "played by Solver", Mark.FOCUS: "given, or played by Spoiler"}
    return evolve(_window(result.infinite_board, result.window, square, caption), meanings=meanings)


def _short(number: int) -> str:
    text = str(number)
    return text if len(text) <= _WIDEST_NUMBER else f"{text[:2]}..{text[-2:]}"


def _window(
    board: InfiniteBoard,
    radius: int,
    square: Callable[[Cell], tuple[str, Mark | None]],
    caption: str,
) -> Figure:
    bands, rows, stacks, columns = (_near_zero(board.axes[c], radius) for c in _AXES)
    down, across = list(product(bands, rows)), list(product(stacks, columns))
    return Figure(
        tuple(f"{band}:{row}" for band, row in down),
        tuple(f"{stack}:{column}" for stack, column in across),
        tuple(
            tuple(Square(*square((*row, *column)), box=(row[0], column[0])) for column in across)
            for row in down
        ),
        caption,
    )


def _near_zero(axis: Axis, radius: int) -> range:
    if axis.size is not None:
        return range(1, min(axis.size, 2 * radius + 1) + 1)
    return range(0 if axis.naturals else -radius, radius + 1)


def _proof(result: InfiniteProveResult) -> Report:
    board = str(result.infinite_board)
    if result.all_sizes:
        board = board.replace("inf x", "n x") + ", for every finite n"
    blocks: list[Block]
    if len(result.claims) == 1:
        (claim,) = result.claims
        title, blocks = claim.id, [Fact("Claim", f"{claim.statement}.")]
        if claim.id not in _ON_BOARDS_OF_THEIR_OWN:
            title += f" on the {board}"
        blocks += _illustrations(claim.id, result)
    else:
        rows = tuple((claim.id, claim.verdict, claim.statement) for claim in result.claims)
        title = f"{len(rows)} claims on the {board}"
        blocks = [Table(("Claim", "Verdict", "Statement"), rows)]
    if result.reason:
        opening = "False" if result.verdict is Verdict.REFUTED else "No verdict"
        blocks.insert(1, Text(f"{opening}: {result.reason}."))
    if result.obligations:
        blocks.append(obligation_table(result.obligations))
    return Report(result, title, blocks)


def _illustrations(claim: str, result: InfiniteProveResult) -> Iterator[Figure]:
    if claim == "jigsaw-infinite":
        yield _brick_wall()
    if claim == "full-is-not-solved" and not result.all_sizes:
        board = result.infinite_board
        yield _labelling(board, full_label, "The full labelling.")
        yield _labelling(board, sparse_label, "The sparse labelling.")


def _labelling(
    board: InfiniteBoard, label_of: Callable[[InfiniteBoard, Cell], Pair | None], name: str
) -> Figure:
    def square(cell: Cell) -> tuple[str, None]:
        return ",".join(map(str, label_of(board, cell) or ())), None

    return _window(board, 1, square, f"{name} {_HEADINGS}")


def _brick_wall() -> Figure:
    rows, columns = range(-3, 4), range(-4, 4)
    trap = {(row, column): str(label) for row, column, label in jigsaw.TRAP}
    return Figure(
        tuple(f"r{row}" for row in rows),
        tuple(f"c{column}" for column in columns),
        tuple(
            tuple(Square(trap.get((r, c), ""), None, jigsaw.region_of(r, c)) for c in columns)
            for r in rows
        ),
        "The brick wall, whose regions run on to the left and right. Row 0 has no place for a 0.",
    )
