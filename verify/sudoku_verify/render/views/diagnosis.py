"""What to do about a position: the clues to remove, and which moves are safe."""

from collections.abc import Iterable, Iterator

from sudoku_models import Move, Position
from sudoku_verify.commands.extend.result import ExtendResult
from sudoku_verify.render.figure import Mark, Meanings, Pencil, figure_of, symbol_of
from sudoku_verify.render.report import Block, Table, Text
from sudoku_verify.search.layout import layout_of
from sudoku_verify.words import counted


def repair_blocks(result: ExtendResult) -> Iterator[Block]:
    repair, suspects = result.repair, result.suspects
    if result.clashes is None or (position := result.position) is None:
        return
    if repair == ():
        yield Text("No repair is needed.")
        return
    if result.clashes:
        yield Text("Every clash:")
        yield from (Text(f"{clash}.") for clash in result.clashes)
    if repair is None:
        hopeless = "No removal helps: the empty board has no solution."
        yield Text("No repair was found in time." if suspects is None else hopeless)
    else:
        least = "No fewer clues will do." if result.repair_smallest else "Fewer clues may do."
        yield Text(f"Repair: remove {_spelled(repair)}. {least}")
        if suspects:
            yield Text("Removing any one of these suspects is enough, and no other clue is:")
            rows = (
                (str(each.clue), " ".join(symbol_of(x, result.symbols) for x in each.labels))
                for each in suspects
            )
            yield Table(("Suspect", "Labels that would serve there"), tuple(rows))
        elif suspects is None:
            yield Text("The suspects were not settled in time.")
    marks = {move.cell: Mark.CLASH for each in result.clashes for move in (each.first, each.second)}
    named = [suspect.clue for suspect in suspects] if suspects else repair or ()
    marks |= {move.cell: Mark.FOCUS for move in named}
    meanings: Meanings = {Mark.FOCUS: "a suspect" if suspects else "a clue to remove"}
    if marks:
        kinds = ["the suspects" if suspects else "the clues to remove"] * bool(named)
        kinds += ["the clues that clash"] * (Mark.CLASH in marks.values())
        yield figure_of(position, marks, f"Marked: {', and '.join(kinds)}.", meanings=meanings)


def moves_blocks(result: ExtendResult) -> Iterator[Block]:
    if result.moves_complete is None or (position := result.position) is None:
        return
    safe, forced, fatal = result.safe or (), result.forced or (), result.fatal or ()
    pencil = dict.fromkeys(() if result.moves_complete else _legal(position), Pencil.UNSETTLED)
    for moves, kind in ((safe, Pencil.SAFE), (forced, Pencil.FORCED), (fatal, Pencil.FATAL)):
        pencil |= dict.fromkeys(moves, kind)
    if not pencil:
        yield Text("No legal move is left.")
        return
    counts = f"{len(safe):,} safe, of which {len(forced):,} forced, and {len(fatal):,} fatal"
    yield Text(f"{counted(len(pencil), 'legal move')}: {counts}.")
    if not result.moves_complete:
        yield Text("The run was stopped, so these counts are only what was settled.")
    meanings: Meanings = {
        Pencil.SAFE: "safe: in some solution",
        Pencil.FORCED: "forced: in every solution",
        Pencil.FATAL: "fatal: in no solution",
    }
    yield figure_of(position, pencil=pencil, meanings=meanings)


def _legal(position: Position) -> Iterator[Move]:
    """The model takes seconds over this on a board that is large enough to time out."""
    layout = layout_of(position.board)
    taken = {slot for clue in layout.numbers(position) for slot in layout.slots(clue)}
    numbers = range(1, layout.move_count + 1)
    return (layout.move(move) for move in numbers if taken.isdisjoint(layout.slots(move)))


def _spelled(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))
