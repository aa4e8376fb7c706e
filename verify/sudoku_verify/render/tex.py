"""Text that stays text in LaTeX, with no package and in any font encoding."""

import re
from unicodedata import normalize

from sudoku_verify.render.terminal import printable

_COMMANDS = {
    **{sign: rf"\{sign}" for sign in "#$%&_{}"},
    # In braces these make no ligature, and are no argument to the end of the row before.
    **{sign: f"{{{sign}}}" for sign in "-[*'`"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "κ": r"$\kappa$",
    "λ": r"$\lambda$",
    "ω": r"$\omega$",
}
_LATIN = re.compile("[ -~À-ž·\u2013\u2014\u2018\u2019“”]")
_NOT_IN_THE_DEFAULT_FONTS = "ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų"


def tex(text: str) -> str:
    """A character that would stop pdflatex is shown by its code, as in [U+6570]."""
    return "".join(map(_character, normalize("NFC", printable(" ".join(text.split())))))


def _character(character: str) -> str:
    if _LATIN.match(character) and character not in _NOT_IN_THE_DEFAULT_FONTS:
        return _COMMANDS.get(character, character)
    return _COMMANDS.get(character, f"{{[}}U+{ord(character):04X}]")
