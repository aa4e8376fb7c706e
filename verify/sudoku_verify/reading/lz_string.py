"""Pieroxy's lz-string, in the Base64 form in which web pages pack a puzzle into a link.

It is LZW whose dictionary starts empty. Code 0 or 1 brings a new character, of 8 or 16 bits, and
code 2 ends the text. The packages on PyPI set no limit on what a short link unpacks to.
"""

from itertools import islice
from string import ascii_lowercase, ascii_uppercase, digits

from sudoku_models import BadInput

MAX_UNPACKED_LENGTH = 1 << 22

_SIXES = {c: i for i, c in enumerate(ascii_uppercase + ascii_lowercase + digits + "+/")}
_SIXES |= {"-": 63, " ": 62}  # as the form for addresses has it, and as browsers mangle +
_DAMAGED = "this link is cut short or damaged"


def unpacked(packed: str) -> str:
    bits = (_SIXES[c] >> shift & 1 for c in packed if c in _SIXES for shift in range(5, -1, -1))

    def number(width: int) -> int:
        taken = list(islice(bits, width))
        if len(taken) < width:
            raise BadInput(_DAMAGED)
        return sum(bit << place for place, bit in enumerate(taken))

    words, pieces, length = ["", "", ""], [""], 0
    while (code := number(len(words).bit_length())) != 2:
        if code < 2:
            words.append(chr(number(16 if code else 8)))
            code = len(words) - 1
        last = pieces[-1]
        if code > len(words) or (code == len(words) and not last):
            raise BadInput(_DAMAGED)
        word = words[code] if code < len(words) else last + last[0]
        if last:
            words.append(last + word[0])
        pieces.append(word)
        if (length := length + len(word)) > MAX_UNPACKED_LENGTH:
            raise BadInput(f"this link unpacks to over {MAX_UNPACKED_LENGTH:,} characters")
    # The characters are JavaScript's, so some are halves of a pair.
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
