"""The one table of rule names, and the words that stand around them. Every reader uses it.

The patterns are for text as `plain_words` leaves it. A space in one may be absent from the text.
"""

import re
import unicodedata
from typing import NamedTuple

DIAGONALS = "diagonals"
MAIN_DIAGONAL = "the main diagonal"
ANTIDIAGONAL = "the antidiagonal"
SOME_DIAGONAL = "a diagonal"
JIGSAW = "jigsaw regions"
NO_BOXES = "no boxes"
GROUPS = "extra groups"
SOME_GROUPS = "marked groups"
BOX_HEIGHT = "the height of a box"
BOX_WIDTH = "the width of a box"
KILLER = "killer cages"
CANDIDATES = "candidates (pencil marks)"


class Names(NamedTuple):
    """A `coined` name means its rule wherever it stands. A `usual` one does in a clause that is
    understood, and leaves any other unclear. A `faint` one counts only where rules are spoken of.
    """

    coined: str = ""
    usual: str = ""
    faint: str = ""


_MOVE = "(?:s )?(?:move|step)s?"
_DIAGONAL = "(?:marked |indicated |blue )?diagonal"

# Where two names start at one place, the earlier row wins.
RULES = {
    # The rules that a board can hold. Those of `VARIANTS` go by their names there.
    "anti-knight": Names(
        "anti (?:knights?|springer|cavali?er|caballo|cavall?o|paard)|无马|アンチナイト",
        f"knight{_MOVE}|springer(?:zug|sudoku)|rosselsprung",
        "knights?|springer|cavalier|caballo",
    ),
    "anti-king": Names(
        "anti (?:kings?|konig|roi|rey)|touchless|无缘",
        f"king{_MOVE}|(?:no |non )touch(?:ing)?|touch diagonally|diagonally (?:adjacent|touching)",
        "kings?",
    ),
    "windoku": Names(
        "windoku|(?:hyper|window|fenster|nrc|four box) (?:su)?doku|窗口数独|виндоку",
        faint="hyper|windows?|nrc",
    ),
    "disjoint": Names(
        "disjoint (?:group|set)s?|offset sudoku|sudoku dg|djg|同位数独", "disjoint|disjunkt"
    ),
    MAIN_DIAGONAL: Names(
        "negative diagonal|diagonal (?:neg|negative|minus)|dneg",
        "(?:main|leading|principal) diagonal",
    ),
    ANTIDIAGONAL: Names("positive diagonal|diagonal (?:pos|positive|plus)|dpos"),
    SOME_DIAGONAL: Names(usual=f"(?:the|one) {_DIAGONAL}(?! ?(?:sudoku|rule|constraint))"),
    DIAGONALS: Names(
        "x (?:su)?doku|sudoku x|diagona+l sudokus?|sudoku diagona+le?|対角線|对角线|對角線",
        f"{_DIAGONAL}s|(?:haupt)?diagona+l(?:e[ns]?|i|nog?)?|diagonais|диагонал\\w*|przekatn\\w*",
        "x|diags?",
    ),
    JIGSAW: Names(
        "(?:irregular|chaos|geometric) (?:sudoku|regions?|boxes)|nonomino(?:es)?|锯齿|ジグソー",
        "jigsaws?|squiggly|freiform|irregular|irreguliere?s?|irregolare"
        r"|region(?:s| map)(?=\s?[:=]\s?(?:$|\[|\d[\s,]?\d|[a-z]{16}))",
    ),
    NO_BOXES: Names(
        "(?:no|without) (?:box(?:es)?|blocks)|boxless|quasigroups?",
        "latin squares?|lateinisches quadrat|carre latin|(?:c|q)uadra[dt]o latino|ラテン方[格陣]",
        "latin",
    ),
    GROUPS: Names("(?:extra|additional) (?:region|group|house)s?", faint="all different"),
    # The rules that it cannot.
    "little killer sums": Names("little killers?"),
    KILLER: Names(
        "killer (?:cages?|sudokus?)|sum(?:men)? (?:su)?doku|sumocue|キラー|杀手|киллер",
        "killers?|cages?|kafige?|jaulas?|asesino",
    ),
    "thermometers": Names("th?ermos?|th?ermomet(?:er|re|ro)s?|温度计|термо\\w*"),
    "Kropki dots": Names("kropki|(?:black|white) dots?|黑白点", faint="ratios?|differences?"),
    "arrows": Names("arrow sums?|箭头|アロー", faint="arrows?|pfeile?|fleches?|flechas?"),
    "sandwich sums": Names(usual="sandwich(?:es)?|sandwich sums?"),
    "palindromes": Names(usual="palindrom(?:e|es|ic|os?)?"),
    "whisper lines": Names("(?:german|dutch) whispers?", "whispers?"),
    "renban lines": Names("renbans?"),
    "other lines": Names("(?:between|lockout|zipper|modular|entropic|region sum|nabner) lines?"),
    "consecutive labels": Names("(?:non|anti) consecutive", faint="consecutive"),
    "XV sums": Names(faint="xv"),
    "odd and even cells": Names("odd even|even odd|奇偶", faint="odds?|evens?|parity"),
    "inequalities": Names("futoshiki|不等号", "inequalit(?:y|ies)", "(?:greater|less) than"),
    "clues outside the grid": Names("x sums?|numbered rooms?", "skyscrapers", "skyscraper"),
    "quadruples": Names(faint="quadruples?"),
    "clones": Names(faint="clones?"),
    "arithmetic cages": Names("kenken|calcudoku|mathdoku|kakuro"),
    "overlapping grids": Names("gattai", faint="samurai"),
    "groups of another variant": Names(
        "girandola|argyle|cent(?:er|re) dot|percent sudoku", faint="asterisk|colou?r(?= sudoku)"
    ),
    "magic squares": Names(usual="magic squares?"),
    "anti-diagonal Sudoku": Names(usual="anti diagonals?"),
    "another chess or distance rule": Names(usual="anti (?:queen|bishop|taxicab|[a-z]+doku)s?"),
    "marked cells": Names(
        faint="circles?|dots|shaded|gr[ae]y|orthogonal(?:ly)?|adjacent|neighbou?r(?:s|ing)?|sums?"
        "|(?:red|green|blue|purple|orange|colou?red|along (?:an?|the|each)) lines?|differ by"
        "|increas(?:e|es|ing)|add up"
    ),
}


def _words(pattern: str) -> str:
    """Only Latin letters can carry a word on: Chinese and Japanese put no space after one."""
    return f"(?<![a-z])(?:{pattern})(?![a-z])"


_CELLS = [
    (rule, strength, pattern.replace(" ", " ?").replace("??", "?"))
    for strength in Names._fields
    for rule, names in RULES.items()
    if (pattern := getattr(names, strength))
]
NAME = re.compile(_words("|".join(f"({pattern})" for _, _, pattern in _CELLS)))


def meaning(name: re.Match[str]) -> tuple[str, str]:
    """The rule that a match of `NAME` stands for, and the field of `Names` that holds it."""
    rule, strength, _ = _CELLS[(name.lastindex or 0) - 1]
    return rule, strength


# The keys, columns and labels under which a value stands.
RULE_KEY = (
    "(?:(?:extra|additional|special|sudoku|puzzle|game|global) ?)?"
    "(?:rules?|rule ?sets?|constraints?|variant(?:s|es?|en)?|variations?|restrictions?"
    "|regeln?|regels|regles?|reglas?|regole|regras?|contraintes?|правила|вариант|ルール|规则)"
)
KIND_KEY = (
    "(?:(?:sudoku|puzzle|game|grid) ?)?"
    "(?:type?|tipo|kind|mode|style|category|genre|tags?|extras?|flags|features)"
)
REGION_KEY = "(?:jigsaw )?(?:regions?|region ?(?:map|ids)|layout|box(?:es)?|blocks|areas|zones)"
METADATA_KEY = (
    "(?:auth?ors?|auteur|autore|setter|creator|constructor|by|publisher|publication|source|quelle"
    "|copyright|licen[cs]e|date|created|url|link|file ?name|difficult[a-z]*|dificultad"
    "|schwierigkeit[a-z]*|level|niveau|nivel|rating|grade|symmetry|pattern|techniques?|font)"
)

HARMLESS = re.compile(
    _words(
        r"(?:anti ?)?diagonal(?:ly)? (?:symmetr|mirror|reflect|pattern)[a-z]*"
        r"|(?:symmetr|mirror|reflect)[a-z]*(?: [a-z]+){0,3} (?:anti ?)?diagonals?"
        r"|[a-z]+ (?:times|post|gazette|herald|tribune|news|press|journal|magazine|books)"
        r"|killer (?:difficulty|level)|(?:difficulty|level|rated) killer"
        r"|x (?:wing|chain|cycle|treme)s?|\d+ ?x ?\d+|no\.? ?\d+|only once|once only"
        r"|no (?:special|extra|other|additional|further) (?:rules?|constraints?)"
    )
)
"""Phrases that hold a rule's name or a negation, and mean neither."""

LETTER = re.compile("[g-zG-Z\u00c0-\u24ff\u2600-\uffff]")
"""Every name has one of these, and no hexadecimal number or frame does."""

NEGATION = _words("no|not|non|never|cannot|cant|without|unlike|ohne|keine?|sans|sin|senza|sem|без")
REPEATS = re.compile(_words("repe[a-z]+|same|identical|twice|duplicates?|more than once"))
SPEAKS_OF_RULES = re.compile(_words("must|cannot|may not|rules?|constraints?|variants?|digits"))
CLASSIC = re.compile(_words("classic|standard|normal|regular|plain|vanilla|ordinary"))

ORDINARY_WORDS = frozenset(
    """
    a additionally addition all allowed along also an and any apart appear appears applies apply
    are as at away be block blocks board both box boxes but by can cell cells chess col cols column
    columns constraint constraints contain contains different digit digits distinct do does each
    either empty every exactly fill for from grid grids has have hold holds if in include into is
    it its label labels long main may more must nine number numbers occur of on once one or other
    outlined bold complete given numeral numerals subgrid subgrids sub mini smaller small
    place plus puzzle puzzles region regions row rows rule rules separated set single so square
    squares such sudoku sudokus than that the them there these this through to too two unique use
    used uses using value values variant variants well which with within
    active enabled true yes false none null default basic traditional usual
    very easy simple medium moderate intermediate hard tough expert evil fiendish diabolical daily
    судоку und mit et avec con com en met regeln normale normales klassisch classique clasico gelten
    """.split()  # noqa: SIM905 (a list would take a line for each word)
)
"""With these alone, a clause says no more than its names of rules do."""

_SIGNED_DIAGONAL = re.compile(r"(?i)diagonal ?([+-])(?![\w -])|diagonal([+-])(?= )")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[\s_*`\"/-]+")
_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f']")


def plain_words(text: str) -> str:
    """`AntiKnight`, `anti_knight` and `Anti-Knight` all become `anti knight`."""
    signed = _SIGNED_DIAGONAL.sub(lambda d: "dpos" if d[0][-1] == "+" else "dneg", text)
    bare = _ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFD", signed))
    words = _WORD_BREAK.sub(" ", unicodedata.normalize("NFC", bare)).lower()
    return " ".join(words.split())
