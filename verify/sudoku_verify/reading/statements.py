"""What a piece of prose says about the rules."""

import re
from collections.abc import Iterator
from functools import lru_cache

from sudoku_verify.reading import rule_names as names
from sudoku_verify.reading.drafts import Stance, Statement
from sudoku_verify.reading.rule_names import NAME, NEGATION, plain_words

_ADDRESS_OR_CREDIT = re.compile(
    r"""\w{3,5}://\S* | [?&](?:load|q)=\S* | \.\w{0,30}~\S* | N4Ig\S* | [\w+/=%]{200,}
    | \b[Bb]y(?:\ [A-Z][\w.']*){1,3}""",
    re.VERBOSE,
)
_NUMBER = re.compile("[0-9]{2,9}|[2-9]")
_FLAG = re.compile(r"(?<!\S)--([a-z][\w=-]*)")
_RULE_FLAG = re.compile(r"(?<!\S)(?:-c=|--(?:extra|variant|constraint|rule)s?[= ])(\S+)")
# The value after a label ends where the next label starts.
_VALUE = r" ?[:=>](.*?)(?=[a-z]+ ?[:=](?<!rule:)|{}|$)"
_METADATA = re.compile(rf"\b{names.METADATA_KEY}{_VALUE.format('[,;|()<]')}")
_RULE_FIELD = re.compile(rf"\b(?:({names.RULE_KEY})|{names.KIND_KEY}){_VALUE.format('[|<]')}")
_DENIED_BEFORE = re.compile(rf"{NEGATION} (?:(?:an?|any|the|use|have|extra) )*$")
_DENIED_AFTER = re.compile(
    r"""(?:\ (?:rules?|constraints?))?
    (?: \ ?[:=>(]\ ?(?:no|none|null|nein|non|0|\[\ ?\]|\{\ ?\})(?=\ ?(?:$|[,)<]|[a-z]+\ ?[:=]))
      | [\ :=>(]+(?:false|off|disabled|(?:(?:do|does|is|are)\ )?not\ (?:apply|used?)) \b )""",
    re.VERBOSE,
)


def in_text(text: str) -> tuple[Statement, ...]:
    """A title, a comment, a command line or any other text that need not speak of rules."""
    # The titles of a batch differ mostly in their numbers, so this is usually in the cache.
    return _in_text(_NUMBER.sub("1", text)) and _in_text(text)


@lru_cache(maxsize=64)
def _in_text(text: str) -> tuple[Statement, ...]:
    text = _ADDRESS_OR_CREDIT.sub(" ", text)
    found = [statement for value in _RULE_FLAG.findall(text) for statement in in_rules(value)]
    words = _METADATA.sub(" ", plain_words(_FLAG.sub(r" | \1 ", _RULE_FLAG.sub(" ", text))))
    if words.strip(" ,;#%") == "x":
        found.append(Statement(names.DIAGONALS, "X", Stance.UNCLEAR))
    found += _in_words(_RULE_FIELD.sub(" | ", words), False, False)
    for field in _RULE_FIELD.finditer(words):
        found += _in_words(field[2], True, bool(field[1]))
    return tuple(found)


def in_rules(text: str, closed: bool = True) -> Iterator[Statement]:
    """The value of a field for rules. If it is `closed`, whatever else it says is a rule too."""
    words = plain_words(_ADDRESS_OR_CREDIT.sub(" ", text.replace("\n", ";")))
    return _in_words(_METADATA.sub(" ", words), True, closed)


def _in_words(words: str, is_field: bool, closed: bool) -> Iterator[Statement]:
    for clause in re.split(r"[.;!?|]", names.HARMLESS.sub(" ", words)):
        if closed or NAME.search(clause):
            yield from _in_clause(clause.strip(" ,:#%"), is_field, closed)


def _in_clause(clause: str, is_field: bool, closed: bool) -> Iterator[Statement]:
    mentions, rest = _mentions(clause)
    # "May not repeat" and "must differ" say what we think. "May repeat" says something else.
    is_consistent = bool(re.search(NEGATION, rest)) == bool(names.REPEATS.search(rest))
    others = names.CLASSIC.sub(" ", names.REPEATS.sub(" ", re.sub(NEGATION, " ", rest)))
    is_known = set(re.findall(r"[^\W\d]{2,}", others)) <= names.ORDINARY_WORDS
    speaks_of_rules = is_field or bool(names.SPEAKS_OF_RULES.search(clause))
    for name, stance in mentions:
        rule, strength = names.meaning(name)
        is_variant = clause.startswith(" sudoku", name.end())
        is_word = len(name[0]) > 1  # An x may be a blank, a label or a variable.
        is_meant = is_field or is_variant or (is_word and (speaks_of_rules or is_known))
        if strength == "faint" and not is_meant:
            continue
        is_sure = strength == "coined" or (is_known and (is_field or strength == "usual"))
        if stance is Stance.STATED and not (is_sure and is_consistent):
            stance = Stance.UNCLEAR
        yield Statement(rule, clause, stance)
    if closed and not (is_known and (is_consistent or rest.strip() == "no")):
        yield Statement(None, clause)


def _mentions(clause: str) -> tuple[list[tuple[re.Match[str], Stance]], str]:
    """Each name, and whether it is denied; and the words that are neither name nor denial."""
    mentions: list[tuple[re.Match[str], Stance]] = []
    rest, start, follows_denial = [], 0, False
    for name in NAME.finditer(clause):
        before, denials = _DENIED_BEFORE.subn(" ", clause[start : name.start()])
        denial_after = _DENIED_AFTER.match(clause, name.end())
        joint = before.strip()
        is_listed = joint == "," and " or " in clause[name.end() : name.end() + 99]
        goes_on = follows_denial and (is_listed or re.fullmatch(",? ?n?or( an?| any)?", joint))
        if denials or denial_after or goes_on:
            stance = Stance.DENIED
        else:
            stance = Stance.UNCLEAR if follows_denial and joint == "and" else Stance.STATED
        mentions.append((name, stance))
        rest.append("" if goes_on else before)
        start, follows_denial = (denial_after or name).end(), bool(denials or goes_on)
    return mentions, " ".join([*rest, clause[start:]])
