import pytest

from sudoku_models import BadInput, Board, Move
from sudoku_verify.reading.strategy_file import parse_strategy, read_strategy

CELL = 'row = "r"\ncol = "N + 1 - c"\n'


def test_formulas_give_the_opening_and_the_reply():
    strategy = parse_strategy(CELL + 'label = "x + n"\nopening = [["N", "k", 5]]')
    assert strategy.opening(Board(2, 3)) == Move.of(6, 3, 5)
    assert strategy.reply(Board(2, 3), Move.of(1, 2, 3)) == Move.of(1, 5, 5)


def test_tables_are_read_in_row_order():
    strategy = parse_strategy("cells = [[1, 1], [2, 2], [1, 2], [2, 1]]\nlabel = [2, 1]")
    assert strategy.reply(Board(1, 2), Move.of(1, 2, 1)) == Move.of(2, 2, 2)
    assert strategy.reply(Board(1, 2), Move.of(2, 1, 2)) == Move.of(1, 2, 1)


def test_a_file_without_a_name_is_called_after_itself(tmp_path):
    path = tmp_path / "idea.toml"
    path.write_text(CELL + "label = 1")
    assert read_strategy(path).name == "idea"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_file_reads_the_same_however_an_editor_saved_it(tmp_path, encoding, newline):
    text = CELL + 'label = 1\nname = "idée"'
    (tmp_path / "idea.toml").write_text(text, encoding=encoding, newline=newline)
    assert read_strategy(tmp_path / "idea.toml") == parse_strategy(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CELL + 'lable = "x"', "line 3: unknown key 'lable' (use label)"),
        (CELL + "[extra]", "line 3: unknown key 'extra'"),
        (CELL, "label: this key is missing"),
        (CELL + 'label = "N - y"', "line 3: label: at character 5 of 'N - y': unknown name 'y'"),
        (CELL + "label = [2, 1, 3]", "line 3: label: the table has 3 entries, and the board 4"),
        (CELL + "label = [1, 2, 3, true]", "expected a whole number, not True"),
        (CELL + f"label = [0x{'f' * 5000}]", "line 3: a number has over 100 digits"),
        (CELL + f"label = [{10**30}]", "over 30 digits"),
        (CELL + 'label = "1if x else 2"', "invalid decimal literal"),
        (CELL + "label = 1.5", "expected a formula in quotes"),
        (CELL + "label = 1\nopening = [1, 1, 1]", "line 4: opening: must be [] or hold one move"),
        (CELL + 'label = 1\nopening = [["r", 1, 1]]', "unknown name 'r'"),
        (CELL + "label = 1\ncells = [[1, 1]]", "line 4: cells: give just one of"),
        (CELL + "label = 1\nname = 7", "name: must be one line"),
        ("cells = [[1, 1]]\nlabel = 1", "line 1: cells: the table has 1 entries"),
        ("cells = [[1, 1], [2]]\nlabel = 1", "entry 2 must have 2 coordinates"),
        ('cell = ["c1", "c2", "c3"]\nlabel = 1', "3 coordinates, and the board has 2"),
        ("row = N + 1 - r", "not valid TOML"),
        ("label = " + "[" * 5000, "not valid TOML"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_file_gets_a_message_that_points_at_the_spot(text, message):
    with pytest.raises(BadInput) as raised:
        parse_strategy(text, Board(2))
    assert message in str(raised.value)


def test_an_unreadable_file_is_bad_input(tmp_path):
    (tmp_path / "binary.toml").write_bytes(b"\x89PNG\x00")
    for name in ("binary.toml", "absent.toml", "."):
        with pytest.raises(BadInput, match=r"not valid TOML|cannot read"):
            read_strategy(tmp_path / name)


@pytest.mark.parametrize("name", ["👩\u200d🔬 mirror", "🏴\U000e0067\U000e007f", "می\u200cرود"])
def test_a_name_may_hold_joined_letters_and_emoji(name):
    assert parse_strategy(CELL + f'label = 1\nname = "{name}"').name == name


@pytest.mark.parametrize("name", [r"\u200d", r"a\u202eb", r"a\u001b[2J", r"a\n", " "])
def test_a_name_may_not_hide_or_move_text(name):
    with pytest.raises(BadInput, match="line 4: name: must be one line"):
        parse_strategy(CELL + f'label = 1\nname = "{name}"')


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "[[{}]]", "a = {{ {} = 1 }}"])
@pytest.mark.parametrize("part", ["a", '"a.b"', " '' "])
def test_an_endless_dotted_key_is_refused_before_it_is_read(form, part):
    with pytest.raises(BadInput, match="line 3: a dotted key has more than 16 parts"):
        parse_strategy(CELL + form.format(".".join([part] * 30_000)))


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_and_digits_in_strings_and_comments_are_no_keys_or_numbers(quote):
    name = "1.2" * 50 + "3" * 200
    assert parse_strategy(f"{CELL}label = 1 # {name}\nname = {quote}{name}{quote}").name == name


def test_a_reply_may_range_over_the_board_within_the_limit():
    text = 'row = "max(i for i in rows) + 1 - r"\ncol = "abs(c - N - 1)"\nlabel = "min(x, N)"'
    assert parse_strategy(text, Board(2)).reply(Board(2), Move.of(1, 2, 3)) == Move.of(4, 3, 3)
    with pytest.raises(BadInput, match="can expand to 729,000,000 cases"):
        parse_strategy(text, Board(30))
