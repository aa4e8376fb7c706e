from pathlib import Path

import pytest

from sudoku_models import BadInput, Board, Move, Role, play_against
from sudoku_verify.reading.strategy_file import parse_strategy, read_strategy

EXAMPLES = Path(__file__).parents[3] / "examples" / "strategies"
ROLE = 'role = "second"\n'
RULE = '[[rule]]\nplay = ["r", "c", "x"]\n'
TWO = ROLE + RULE + RULE


def test_a_rule_file_gives_its_role_memory_and_rules():
    strategy = read_strategy(EXAMPLES / "stay-in-my-row.toml", Board(4))
    assert (strategy.role, strategy.memory) == (Role.SPOILER, (("R", 0),))
    assert [rule.choose for rule in strategy.rules] == [("j", "y"), ("i", "j", "y")]
    assert [(name, str(value)) for name, value in strategy.rules[1].remember] == [("R", "i")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RULE, "role: this key is missing"),
        ('role = "spolier"\n' + RULE, "line 1: role: 'spolier' is no role"),
        (ROLE, "rule: give one or more rules"),
        (ROLE + "[rule]\nplay = [1, 1, 1]", "line 2: rule: give one or more rules"),
        (ROLE + "[[rules]]", "line 2: unknown key 'rules' (use rule)"),
        (ROLE + 'row = "r"\n' + RULE, "line 2: row is for a strategy without rules"),
        (TWO + 'wen = "1"', "line 6: unknown key 'wen' (use when)"),
        (TWO + 'invariant = "1"', "line 6: rule 2: invariant: this key must stand above"),
        (TWO + '[[rule]]\nwhen = "1"', "line 6: rule 3: play: give a row, a column and a label"),
        (TWO + 'when = "i == 1"', "line 6: rule 2: when: at character 1 of 'i == 1': unknown name"),
        (TWO + 'when = "att(1, 1)"', "unknown function 'att'"),
        (TWO + 'when = "at(1)"', "call it as at(i, j)"),
        (TWO + 'when = "all([1 for i in rows])"', "call it as all(E for i in rows)"),
        (TWO + 'when = "any(1 for i in range(N))"', "a range is rows, cols, labels or range(a, b)"),
        (TWO + 'when = "any(1 for i, j in rows)"', "each `for` takes one name"),
        (TWO + 'when = "any(1 for at in rows)"', "the name 'at' is taken"),
        (TWO + 'when = "any(1 for i in rows if x for x in labels)"', "unknown name 'x'"),
        (TWO + 'choose = ["i", "k"]', "line 6: rule 2: choose: the name 'k' is taken"),
        (TWO + 'choose = "i"', "choose: expected a list"),
        (TWO + 'remember = { R = "1" }', "line 6: rule 2: remember.R: give this name a first"),
        (ROLE + "[memory]\nR = 0\nS = 1.5\n" + RULE, "line 4: memory.S: expected a whole number"),
        (ROLE + "[memory]\nx = 0\n" + RULE, "line 3: memory.x: the name 'x' is taken"),
        (ROLE + 'invariant = [\n"1",\n"y"]\n' + RULE, "line 2: invariant: at character 1 of 'y'"),
        (
            ROLE + '[[rule]]\nwhen = """\n1\n"""\nplay = [\n1,\n1, "z"]\n' + RULE,
            "line 6: rule 1: play: at character 1 of 'z'",
        ),
        (
            TWO + 'when = "any(0 for i in range(0, 10 ** 9))"',
            "line 6: rule 2: when: the quantifiers can expand to 1,000,000,000 cases",
        ),
        (
            TWO + 'choose = ["a", "b", "d", "e"]\nwhen = "any(all(1 for i in rows for j in cols)'
            ' for y in labels)"',
            "line 7: rule 2: when: the quantifiers can expand to 268,435,456 cases",
        ),
        (
            ROLE + "[memory]\nR = 2\n" + RULE + 'remember = { R = "R * R" }\n'
            'when = "all(1 for i in range(0, R))"',
            "line 7: rule 1: when: the quantifiers can expand to more than",
        ),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_rule_file_gets_the_line_and_the_cause(text, message):
    with pytest.raises(BadInput) as raised:
        parse_strategy(text, Board(4))
    assert message in str(raised.value)


def test_a_range_may_end_at_an_entry_that_counts_the_rounds():
    counting = 'remember = { R = "R + 1" }\nwhen = "all(1 for i in range(0, R))"'
    assert parse_strategy(ROLE + "[memory]\nR = 0\n" + RULE + counting, Board(4)).rules


@pytest.mark.parametrize(
    ("name", "reply"), [("rules-with-invariant", (4, 3, 3)), ("rules-with-memory", (1, 1, 1))]
)
def test_a_stored_rule_file_keeps_its_meaning(root, name, reply):
    strategy = read_strategy(root / f"tests/samples/v1/strategies/{name}.toml")
    assert Move.of(*reply) in play_against(strategy, Board(2), [Move.of(1, 2, 3)]).moves
