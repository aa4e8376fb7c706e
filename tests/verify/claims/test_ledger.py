from xml.etree import ElementTree

import pytest

from sudoku_verify.commands.claims.rows import read_ledger, select

MIRROR = 'statement = "Mirror is safe."\nrun = "prove mirror -n 2"\nexpect = "proved"\n'


@pytest.fixture
def ledger(tmp_path):
    def write(encoding="utf-8", **rows):
        text = "".join(f'[[claim]]\nid = "{name}"\n{body}\n' for name, body in rows.items())
        (tmp_path / "claims.toml").write_text(text, encoding)
        return tmp_path / "claims.toml"

    return write


def test_a_row_that_fails_or_times_out_stops_no_other(cli, ledger, tmp_path):
    path = ledger(
        wrong=MIRROR.replace("-n 2", "-n 3"),
        late=MIRROR + "timeout = 0.001",
        weaker=MIRROR + 'evidence = "exhaustive"',
        other=MIRROR + "fields = { k = 3 }",
        guess='statement = "<b>&"\nexpect = "open"',
        right=MIRROR + "fields = { k = 2 }",
        long=MIRROR + "slow = true",
    )
    run = cli("claims", path, "--json", "--junit", tmp_path / "out.xml")
    assert [(r["id"], r["verdict"], r["as_expected"]) for r in run.records] == [
        ("wrong", "refuted", False),
        ("late", "unknown", False),
        ("weaker", "proved", False),
        ("other", "proved", False),
        ("guess", "open", True),
        ("right", "proved", True),
    ]
    assert run.code == 1
    assert "Not as expected: wrong, late, weaker, other" in run.err
    assert "Slow rows left out: 1" in run.err
    suite = ElementTree.parse(tmp_path / "out.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == list("6311")


def test_an_expected_refutation_passes(cli, ledger):
    row = MIRROR.replace("-n 2", "-n 3").replace("proved", "refuted") + 'correction = "Not so."'
    run = cli("claims", ledger(odd=row))
    assert run.code == 0
    assert "REFUTED (replayed): odd" in run.out
    assert "Correction: Not so." in run.out


def test_a_row_finds_files_beside_its_ledger_and_fails_an_unmet_requirement(cli, ledger, tmp_path):
    (tmp_path / "mine.txt").write_text("1" + "." * 15)
    row = 'statement = "s"\nrun = "extend mine.txt"\nexpect = "extendable"'
    path = ledger(plain=row, unique=row.replace(".txt", ".txt --unique"))
    run = cli("claims", path, "--json")
    assert (run.code, [record["as_expected"] for record in run.records]) == (1, [True, False])


def test_a_row_with_bad_input_is_named(cli, ledger):
    run = cli("claims", ledger(typo=MIRROR.replace("-n 2", "-n 0")))
    assert run.code == 2
    assert "row typo" in run.err


def test_rows_are_selected_by_id_glob_or_stem(ledger):
    rows = read_ledger(ledger(**dict.fromkeys(["a", "a-1", "b-1", "b-2"], MIRROR)))
    for only, ids in {"a": "a", "b": "b-1 b-2", "*-1": "a-1 b-1"}.items():
        assert [row.id for row in select(rows, [only])] == ids.split()


@pytest.mark.parametrize(("only", "cause"), [("nope", "no row"), ("long", "add --slow")])
def test_selecting_nothing_is_an_error(cli, ledger, only, cause):
    run = cli("claims", ledger(a=MIRROR, long=MIRROR + "slow = true"), "--only", only)
    assert (run.code, run.out) == (2, "")
    assert cause in run.err


@pytest.mark.parametrize(
    ("body", "key"),
    [
        (MIRROR + "expected = 1", "expected"),
        (MIRROR + 'slow = "yes"', "slow"),
        (MIRROR + "timeout = -1", "timeout"),
        (MIRROR + 'evidence = "trust me"', "evidence"),
        (MIRROR.replace("proved", "unknown"), "expect"),
        (MIRROR.replace("proved", "open"), "run"),
        (MIRROR.replace("prove mirror", "claims"), "run"),
        (MIRROR.replace("mirror -n", "'mirror -n"), "run"),
        ('statement = "s"\nexpect = "proved"', "run"),
    ],
)
def test_a_malformed_ledger_names_the_row_and_key(cli, ledger, body, key):
    run = cli("claims", ledger(fine=MIRROR, bad=body))
    assert (run.code, run.out) == (2, "")
    assert "row 2 (bad)" in run.err
    assert f"key '{key}'" in run.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_ledger_reads_the_same_in_any_encoding(ledger, encoding):
    [row] = read_ledger(ledger(encoding, a=MIRROR + 'credit = "Bézout"'))
    assert row.credit == "Bézout"


def test_a_ledger_of_format_1_still_opens(root):
    rows = read_ledger(root / "tests/samples/v1/ledger.toml")
    assert [(row.id, row.expect, row.slow) for row in rows] == [
        ("mirror-9", "refuted", True),
        ("guess", "open", False),
    ]
    assert rows[0].fields == {"n": 3}
