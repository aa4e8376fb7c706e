"""Apply the rules that an entry states to its board, or refuse them by name."""

from collections.abc import Sequence

from attrs import evolve

from sudoku_models import BadInput, Board
from sudoku_models.variants import VARIANTS
from sudoku_verify.reading import rule_names as names
from sudoku_verify.reading.boards import chosen_board, squarest, with_extras
from sudoku_verify.reading.drafts import Stance, Statement, quoted
from sudoku_verify.reading.layouts import regions_of
from sudoku_verify.reading.values import ReadOptions

SHAPES = (names.JIGSAW, names.NO_BOXES, names.BOX_HEIGHT, names.BOX_WIDTH)
"""The rules that say what the boxes are."""

OVERRULED = "The input shows the {}, which the options overrule."

_ONE_DIAGONAL = (names.MAIN_DIAGONAL, names.ANTIDIAGONAL)
FLAGS = {
    **{name: f"--extra {name}" for name in VARIANTS},
    **dict.fromkeys([*_ONE_DIAGONAL, names.GROUPS, names.SOME_GROUPS], "--extra FILE"),
    names.DIAGONALS: "--diagonals",
    names.SOME_DIAGONAL: "--diagonals or --extra FILE",
    names.JIGSAW: "--regions FILE",
    **dict.fromkeys([names.NO_BOXES, names.BOX_HEIGHT, names.BOX_WIDTH], "-n and -k"),
}
"""The rules that a board can hold, and how the user asks for each."""

_NEED_CELLS = (names.JIGSAW, names.GROUPS, names.SOME_GROUPS, names.SOME_DIAGONAL)
_PLAIN = "--plain for the plain board"


def ruled_board(
    shown: Board, statements: Sequence[Statement], options: ReadOptions
) -> tuple[Board, tuple[str, ...]]:
    """The board under these statements and the options, and a note on what became of them."""
    if not (statements or options.plain):
        return chosen_board(shown, options), ()
    if options.plain:
        return _plain_board(shown, statements, options)
    applied = {s.rule: s for s in statements if _is_whole(s)}
    _require_settled(statements, applied, _held(shown, applied, options))
    stated = _with_shape(shown, statements)
    groups = [group for s in statements if s.rule == names.GROUPS for group in s.detail or ()]
    diagonals = [rule for rule in _ONE_DIAGONAL if rule in applied]
    both = names.DIAGONALS in applied or len(diagonals) == 2
    groups += [_diagonal(shown, rule) for rule in diagonals if not both]
    if groups or both:
        stated = with_extras(stated, ReadOptions(diagonals=both, groups=groups))
    variants = (*options.variants, *(name for name in VARIANTS if name in applied))
    board = chosen_board(stated, evolve(options, variants=variants))
    is_overruled = (board.box_shape, board.regions) != (stated.box_shape, stated.regions)
    kept = [str(rule) for rule in applied if not (is_overruled and rule in SHAPES)]
    notes = [f"Applied, as the input states: {', '.join(kept)}."] if kept else []
    notes += [OVERRULED.format(stated)] if is_overruled and states_boxes(statements) else []
    return board, tuple(notes)


def states_boxes(statements: Sequence[Statement]) -> bool:
    return any(statement.rule in SHAPES and _is_whole(statement) for statement in statements)


def refusal(statement: Statement) -> str:
    """Why a rule that no board can hold stops the reading."""
    if statement.rule is None:
        return f"{_source(statement)} states a rule that is not known here; give {_PLAIN}"
    return f"{_source(statement)} names {statement.rule}, which no board here has; give {_PLAIN}"


def _plain_board(
    shown: Board, statements: Sequence[Statement], options: ReadOptions
) -> tuple[Board, tuple[str, ...]]:
    sides = [s for s in statements if s.rule in (names.BOX_HEIGHT, names.BOX_WIDTH)]
    boxes = Board(shown.n, shown.k, dimensions=shown.dimensions)
    plain = _with_shape(squarest(shown.side) if shown.regions else boxes, sides)
    said = (s for s in statements if s.stance is not Stance.DENIED and s not in sides)
    left = [*_held_by(shown), *(s.rule or quoted(s.words) for s in said)]
    note = f"Left out, for --plain: {', '.join(list(dict.fromkeys(left))[:9])}."
    return chosen_board(plain, options), (note,) if left else ()


def _is_whole(statement: Statement) -> bool:
    has_cells = statement.detail is not None or statement.rule not in _NEED_CELLS
    return statement.stance is Stance.STATED and statement.rule in FLAGS and has_cells


def _held_by(board: Board | ReadOptions) -> list[str]:
    parts = {
        names.DIAGONALS: board.diagonals,
        names.JIGSAW: board.regions,
        names.GROUPS: board.groups,
    }
    return [rule for rule, part in parts.items() if part]


def _held(
    shown: Board, applied: dict[str | None, Statement], options: ReadOptions
) -> set[str | None]:
    """The rules that the board will hold, about which no doubt is left."""
    held = {*applied, *_held_by(shown), *_held_by(options), *options.variants}
    if options.n is not None:
        held.add(names.NO_BOXES)
    if held.issuperset(_ONE_DIAGONAL) or names.DIAGONALS in held:
        held.update([names.DIAGONALS, *_ONE_DIAGONAL])
    if options.groups:
        held.update(_ONE_DIAGONAL)
    if not held.isdisjoint(_ONE_DIAGONAL):
        held.add(names.SOME_DIAGONAL)
    if not held.isdisjoint([names.GROUPS, *VARIANTS]):
        held.add(names.SOME_GROUPS)
    return held


def _require_settled(
    statements: Sequence[Statement], applied: dict[str | None, Statement], held: set[str | None]
) -> None:
    # A rule that has a name makes the best message.
    for statement in sorted(statements, key=lambda s: (s.rule in FLAGS, s.rule is None)):
        rule, source = statement.rule, _source(statement)
        if statement.stance is Stance.DENIED and rule not in applied:
            continue
        if rule is None or rule not in FLAGS:
            raise BadInput(refusal(statement))
        choice = f"give {FLAGS[rule]}, or {_PLAIN}"
        if statement.stance is Stance.DENIED:
            both = f"{_source(applied[rule])} states {rule}, and {source} denies it"
            raise BadInput(f"{both}; give {_PLAIN}, with {FLAGS[rule]} if the rule holds")
        if rule not in held and statement.stance is Stance.UNCLEAR:
            raise BadInput(f"{source} may or may not mean {rule} for this position; {choice}")
        if rule not in held:
            raise BadInput(f"{source} states {rule}, but no cells that can be read; {choice}")


def _with_shape(shown: Board, statements: Sequence[Statement]) -> Board:
    details = {s.rule: s.detail for s in statements if s.rule in SHAPES and _is_whole(s)}
    if not details:
        return shown
    maps = {regions_of(s.detail) for s in statements if s.rule == names.JIGSAW and s.detail}
    if len(maps) > 1 or any(len(regions) != shown.side for regions in maps):
        raise BadInput(f"a puzzle of side {shown.side} takes one region map of that side")
    if maps or names.NO_BOXES in details:
        return evolve(shown, n=1, k=shown.side, regions=next(iter(maps), shown.regions))
    n = details.get(names.BOX_HEIGHT) or shown.side // (details.get(names.BOX_WIDTH) or shown.k)
    k = details.get(names.BOX_WIDTH) or shown.side // max(n, 1)
    if n * k != shown.side:
        raise BadInput(f"the input gives {n}x{k} boxes, which do not suit a side of {shown.side}")
    return evolve(shown, n=n, k=k)


def _diagonal(board: Board, rule: str) -> list[tuple[int, int]]:
    return [(i, i if rule == names.MAIN_DIAGONAL else board.side + 1 - i) for i in board.labels]


def _source(statement: Statement) -> str:
    return quoted(statement.words) + f" in line {statement.line}" * bool(statement.line)
