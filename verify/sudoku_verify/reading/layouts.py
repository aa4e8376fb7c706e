"""Region maps: N² symbols, each used N times."""

from collections import Counter
from collections.abc import Sequence
from math import isqrt
from operator import eq

from sudoku_models import BadInput
from sudoku_models.board import Regions
from sudoku_verify.reading.alphabets import NUMBER
from sudoku_verify.reading.boards import usual_board
from sudoku_verify.reading.drafts import quoted
from sudoku_verify.words import counted


def is_layout(symbols: Sequence[object]) -> bool:
    side = isqrt(len(symbols))
    if side < 2 or side * side != len(symbols):
        return False
    return len(set(symbols)) == side and set(Counter(symbols).values()) == {side}


def looks_like_layout(symbols: Sequence[object]) -> bool:
    """Regions hang together, so most cells touch one of their own. In a solution none does."""
    side = isqrt(len(symbols))
    if side < 3 or symbols.count(symbols[0]) != side or not is_layout(symbols):
        return False
    across, down = (sum(map(eq, symbols, symbols[step:])) for step in (1, side))
    return across > 0 and 4 * (across + down) >= 3 * side * (side - 1)


def regions_of(symbols: Sequence[str]) -> Regions:
    side = usual_board(len(symbols), 2).side
    names = list(map(_name, symbols))
    sizes = Counter(names)
    if odd := [name for name, size in sizes.items() if size != side]:
        found = ", ".join(f"{quoted(name)} {counted(sizes[name], 'time')}" for name in odd[:3])
        raise BadInput(f"a region map uses each symbol {side} times, but this has {found}")
    number = {name: i for i, name in enumerate(sorted(sizes, key=lambda n: (len(n), n)), 1)}
    numbers = tuple(number[name] for name in names)
    return tuple(numbers[i : i + side] for i in range(0, len(names), side))


def _name(symbol: str) -> str:
    is_number = NUMBER.fullmatch(symbol)
    return str(int(float(symbol.replace(",", ".")))) if is_number else symbol.upper()
