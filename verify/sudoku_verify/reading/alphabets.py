"""From symbols to labels. Where two alphabets fit and disagree, refuse."""

import re
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_uppercase, digits

from sudoku_models import BadInput
from sudoku_verify.reading.drafts import Cells, Fault, quoted

FROM_ONE = digits[1:] + ascii_uppercase
FROM_ZERO = digits + ascii_uppercase
BLANKS = frozenset(".0_-*?X")
NUMBER = re.compile(r"[0-9]{1,9}(?:[.,]0+)?")
NO_VALUE = re.compile(r"(?i:(?:np\.)?nan|n/?a|<na>|none|null|nil|nothing|undefined)")
BLANK_TOKEN = re.compile(r"\.{0,4}|_{1,4}|-{1,4}|[*?xX]|-1(?:[.,]0+)?|<>|" + NO_VALUE.pattern)

CANDIDATES = "this is a grid of candidates (pencil marks); give the clues alone"

_PLAIN = {side: re.compile(f"[.1-{side}]*|[0-{side}]*") for side in range(1, 10)}
_PLAIN_LABELS = bytes.maketrans(b".0123456789", bytes([0, *range(10)]))


@lru_cache(maxsize=16)
def spelled_out(alphabet: str) -> tuple[str, ...]:
    """The symbols of `1-9A-G`, or of a range of numbers such as `0-15`."""
    if numbers := re.fullmatch(r"([01])-(\d{1,4})", alphabet):
        return tuple(map(str, range(int(numbers[1]), int(numbers[2]) + 1)))

    def expand(span: re.Match[str]) -> str:
        first, last = FROM_ZERO.index(span[1]), FROM_ZERO.index(span[2])
        return FROM_ZERO[first : last + 1] if first < last else span[0]

    symbols = re.sub("([0-9A-Z])-([0-9A-Z])", expand, alphabet.upper())
    if not re.fullmatch("[0-9A-Z]+", symbols) or len(set(symbols)) != len(symbols):
        raise BadInput(
            f"--alphabet takes distinct digits and letters, such as 1-9A-G, not {quoted(alphabet)}"
        )
    return tuple(symbols)


def labels_of(cells: Cells, side: int, alphabet: str | None) -> tuple[Sequence[int], str]:
    """The label in each cell, with 0 for a blank, and a name for the alphabet."""
    text, alphabet = cells.symbols, alphabet or cells.alphabet
    if alphabet is None and side <= 9 and isinstance(text, str) and _PLAIN[side].fullmatch(text):
        return text.encode().translate(_PLAIN_LABELS), f"1-{side}"
    used = set(cells.symbols)
    name = _short_name(alphabet.upper()) if alphabet else _alphabet_found(cells, used, side)
    if len(spelled_out(name)) != side:
        raise BadInput(f"the alphabet has {len(spelled_out(name))} symbols, but the side is {side}")
    table = {symbol: _label(symbol, side, name) for symbol in used}
    if "?" in table and len({symbol.upper() for symbol in used if not table[symbol]}) > 1:
        table["?"] = -1  # Beside another blank, it stands for a label that someone could not read.
    if alphabet is None and name == f"1-{side}":
        _refuse_counting_from_zero(table, side)
    labels = tuple(map(table.__getitem__, cells.symbols))
    if -1 in table.values():
        raise _stray(cells, labels.index(-1), side, name)
    return labels, name


def stated_labels(cells: Cells, side: int, name: str) -> tuple[int, ...]:
    """The labels of a solution, in the alphabet of its puzzle. Any other symbol gives 0."""
    table = {symbol: max(0, _label(symbol, side, name)) for symbol in set(cells.symbols)}
    return tuple(map(table.__getitem__, cells.symbols))


@lru_cache(maxsize=4096)
def _label(symbol: str, side: int, name: str) -> int:
    """The label in the alphabet of this name, 0 for a blank, or -1 for neither."""
    if name != f"1-{side}":
        if symbol.upper() in (symbols := spelled_out(name)):
            return symbols.index(symbol.upper()) + 1
    elif NUMBER.fullmatch(symbol) and (number := int(re.split("[.,]", symbol)[0])) <= side:
        return number
    return 0 if symbol == "0" or BLANK_TOKEN.fullmatch(symbol) else -1


def _alphabet_found(cells: Cells, used: set[str], side: int) -> str:
    marks = {"." if NO_VALUE.fullmatch(symbol) else symbol.upper() for symbol in used}
    if _are_numbers(marks, cells.spaced, side):
        return f"1-{side}"
    return _short_name(_alphabet(cells.symbols, marks, side))


def _are_numbers(used: set[str], spaced: bool, side: int) -> bool:
    if any(symbol.isalpha() and symbol != "X" for symbol in used):
        return any(len(symbol) > 1 and symbol.isdigit() for symbol in used)
    only_x = used - BLANKS == set() and "X" in used  # A label of A-Y, perhaps.
    return side <= 9 or (spaced and not only_x)


def _refuse_counting_from_zero(table: dict[str, int], side: int) -> None:
    """Beside another blank, and with the top label absent, 0 may well be a label."""
    blanks = {symbol for symbol, label in table.items() if label == 0}
    if "0" not in blanks or not any(map(BLANK_TOKEN.fullmatch, blanks)):
        return
    if {side, -1} & set(table.values()):
        return
    raise _ambiguous("0", f"0-{side - 1}", f"1-{side}")


def _alphabet(symbols: Sequence[str], used: set[str], side: int) -> str:
    from_one, from_zero, letters = FROM_ONE[:side], FROM_ZERO[:side], ascii_uppercase[:side]
    if side > len(FROM_ONE):
        raise BadInput(f"a side of {side} needs numbers parted by spaces, or --alphabet")
    other_blank = any(BLANK_TOKEN.fullmatch(symbol) for symbol in used - {"X"})
    has_digits = not used.isdisjoint(digits[1:])
    if "0" in used and 9 < side <= 16 and len(used) > 1 and used <= {*from_zero, "", *BLANKS}:
        if other_blank or "X" in used:
            return from_zero
        raise _ambiguous("0", from_zero, from_one if has_digits else letters)
    numeric = has_digits or ("0" in used and used <= {*from_one, *BLANKS} - {"X"})
    if numeric or side > len(letters) or used <= BLANKS - set(letters):
        if "0" in used and other_blank and side > 9:
            raise _ambiguous("0", from_zero, from_one)
        return from_one
    x_may_be_blank = "X" in letters and not other_blank and "0" not in used
    if x_may_be_blank and sum(symbol in ("x", "X") for symbol in symbols) > side:
        raise _ambiguous("x", letters, from_one)
    return letters


def _ambiguous(symbol: str, as_label: str, as_blank: str) -> BadInput:
    return BadInput(
        f"{symbol} may be a label or a blank: choose --alphabet {_short_name(as_label)} "
        f"(a label) or --alphabet {_short_name(as_blank)} (a blank)"
    )


def alphabet_of(symbols: Sequence[str]) -> str:
    """What `--alphabet` takes for these symbols."""
    return f"{symbols[0]}-{symbols[-1]}" if len(symbols[-1]) > 1 else _short_name("".join(symbols))


@lru_cache(maxsize=64)
def _short_name(alphabet: str) -> str:
    if "-" in alphabet:
        return alphabet
    parts = re.findall("[0-9]+|[A-Z]+", alphabet)
    return "".join(f"{p[0]}-{p[-1]}" if len(p) > 2 and p in FROM_ZERO else p for p in parts)


def _stray(cells: Cells, index: int, side: int, name: str) -> BadInput:
    if _are_candidates(cells.symbols, side):
        return BadInput(CANDIDATES)
    row, column = divmod(index, side)
    reason = (
        f"{quoted(cells.symbols[index])} in row {row + 1}, column {column + 1} is neither "
        f"a blank nor a label of the {side}x{side} board ({name})"
    )
    return Fault(cells.row_lines[row], reason) if cells.row_lines else BadInput(reason)


def _are_candidates(symbols: Sequence[str], side: int) -> bool:
    lists = (s for s in symbols if len(s) > 1 and s.isdigit() and list(s) == sorted(set(s)))
    return side <= 9 and sum(1 for _ in lists) >= side
