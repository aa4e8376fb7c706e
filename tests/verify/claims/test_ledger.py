from xml.etree import ElementTree

import pytest

from sudoku_verify.commands.claims.claims import claims
from sudoku_verify.commands.claims.comparing import Answer, difference
from sudoku_verify.commands.claims.rows import read_ledger, select
from sudoku_verify.solvers.lean import has_lean
from sudoku_verify.testing import ledger_tests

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


def test_a_row_can_stay_out_of_the_cross_check(cli, ledger):
    pytest.importorskip("cvc5")
    path = ledger(asked=MIRROR, spared=MIRROR + "cross_check = false")
    run = cli("claims", path, "--cross-check", "--json")
    checked = [{each["cross_checked"] for each in r["result"]["obligations"]} for r in run.records]
    assert checked == [{True}, {False}]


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
        (MIRROR.replace("proved", "error"), "expect"),
        ('statement = "s"\ntheorem = "t"\nexpect = "proved"\nevidence = "solver"', "evidence"),
        ('statement = "s"\ntheorem = ""\nexpect = "proved"', "theorem"),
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


def checking(root, name, claim):
    file = root / "proofs/certificates" / f"{name}.jsonl.gz"
    fields = f"fields = {{ claim = {{ {claim} }} }}"
    return f"statement = 's'\nrun = 'check \"{file}\"'\nexpect = 'valid'\n{fields}"


@pytest.mark.parametrize(
    ("name", "claim", "missing"),
    [
        ("minimum-3x3-diagonals", 'kind = "minimum", n = 3, k = 3', "diagonals = true"),
        ("minimum-2x2x2", "n = 2, k = 2", "dimensions = 3"),
        ("minimum-2x3", "n = 2", "k = 3"),
    ],
)
def test_a_row_that_names_a_board_means_that_board(cli, ledger, root, name, claim, missing):
    rows = {"short": claim, "whole": f"{claim}, {missing}"}
    run = cli("claims", ledger(**{k: checking(root, name, v) for k, v in rows.items()}), "--json")
    short, whole = run.records
    assert (run.code, short["as_expected"], whole["as_expected"]) == (1, False, True)
    assert f"add {missing} to" in short["reason"]


def test_a_row_may_say_that_a_variant_is_absent(cli, ledger, root):
    row = checking(root, "minimum-2x2", "n = 2, diagonals = false, dimensions = 2")
    assert cli("claims", ledger(plain=row)).code == 0


def test_a_row_can_expect_unknown_but_its_own_time_out_is_no_answer(cli, ledger):
    row = 'statement = "s"\nrun = "trap -n 2 --depth 1"\nexpect = "unknown"\n'
    run = cli("claims", ledger(shallow=row, late=row + "timeout = 0.001"), "--json")
    assert (run.code, [record["as_expected"] for record in run.records]) == (3, [True, False])


def test_a_row_can_assert_that_a_puzzle_is_not_unique_and_names_the_one_that_fails(
    cli, ledger, tmp_path
):
    (tmp_path / "open.txt").write_text("1" + "." * 15 + "\n2" + "." * 15)
    (tmp_path / "mixed.txt").write_text("1" + "." * 15 + "\n123434122143432.")
    row = "statement = 's'\nexpect = 'extendable'\nfields = { unique = false }\n"
    rows = {name: row + f"run = 'extend {name}.txt --unique'" for name in ("open", "mixed")}
    several, mixed = cli("claims", ledger(**rows), "--json").records
    assert several["as_expected"]
    assert mixed["reason"] == "mixed.txt, line 2: expected unique to be false, got true"


def test_steps_on_paper_are_in_the_table_and_the_run_holds_the_row_to_them(cli, ledger):
    row = 'statement = "s"\nrun = "infinite prove finite-extends"\nexpect = "proved"\n'
    path = ledger(hidden=row + "paper_steps = 0", many=row + 'evidence = "solver"\npaper_steps = 9')
    table = cli("claims", path, "--table").out
    assert "| Expected |" in table
    assert "solver, assuming 9 steps on paper" in table
    assert "expected paper_steps to be 0" in cli("claims", path, "--only", "hidden").out


def test_what_a_users_code_prints_does_not_pass_for_a_result(cli, ledger, tmp_path):
    (tmp_path / "loud.py").write_text("print('[{}, 0, []]')\nraise ValueError('mine')")
    row = 'statement = "s"\nrun = "infinite play --spoiler loud.py:f"\nexpect = "extendable"'
    run = cli("claims", ledger(loud=row), "--json")
    assert (run.code, run.record["verdict"]) == (2, "error")
    assert "ValueError: mine" in run.record["reason"]


def test_ledger_tests_finds_a_ledger_beside_the_calling_file(ledger, tmp_path):
    ledger(beside=MIRROR)
    scope = {"__file__": str(tmp_path / "test_mine.py"), "ledger_tests": ledger_tests}
    exec("test = ledger_tests('claims.toml')", scope)
    assert scope["test"].pytestmark[0].kwargs["ids"] == ["beside"]


@pytest.mark.parametrize(
    "line", ["timeout = " + "9" * 5000, "fields" + ".a" * 30_000 + " = 1"], ids=len
)
def test_a_ledger_past_a_limit_is_refused(cli, ledger, line):
    run = cli("claims", ledger(huge=MIRROR + line))
    assert run.code == 2
    assert "line 6" in run.err


@pytest.fixture
def no_lean(monkeypatch, tmp_path):
    """A row's own process inherits this."""
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not has_lean()


def test_fields_cannot_override_or_empty_what_a_row_expects(ledger):
    row = 'statement = "s"\nrun = "extend r1c1=1 -n 2"\nexpect = "extendable"\n'
    path = ledger(
        overridden=row + 'evidence = "formal"\nfields = { evidence = "certified" }',
        overriding=row + 'evidence = "certified"\nfields = { evidence = "formal" }',
        empty=row + "fields = { unique = {} }",
        agreed=row + 'evidence = "certified"\nfields = { evidence = "certified" }',
    )
    assert [result.id for result in claims(path) if result.as_expected] == ["agreed"]


def test_a_row_that_lean_could_never_bear_out_fails_without_lean(cli, ledger, no_lean):
    refuted = 'statement = "s"\nexpect = "refuted"\n'
    path = ledger(
        missing='statement = "s"\nrun = "theorems no-such-theorem"\nexpect = "proved"',
        never=refuted + 'run = "theorems mirror-even"',
        opposite=refuted + 'theorem = "mirror-even"',
        run=refuted + 'theorem = "mirror-even"\nrun = "prove mirror -n 3"',
        failing='statement = "s"\nexpect = "proved"\ntheorem = "mirror-odd-fails"',
        theorem=refuted + 'theorem = "mirror-odd-fails"',
        command='statement = "s"\nrun = "theorems mirror-even"\nexpect = "proved"',
    )
    results = claims(path)
    assert [result.verdict for result in results[:5]] == ["error"] * 5
    assert all(result.as_expected and result.not_run for result in results[5:])
    table = cli("claims", path, "--table")
    assert (table.code, table.out) == (2, "")


@pytest.mark.parametrize(
    ("command", "claim", "missing"),
    [
        ("synthesize -n 2 --from r1c2=3", 'kind = "pairing"', "position = [[1, 2, 3]]"),
        ("unextendable -n 2 --from r1c1=1", "n = 2", "start = [[1, 1, 1]]"),
        ("game -n 1 -k 3 --misere", 'winner = "second"', "misere = true"),
        (
            "game -n 1 -k 2 --turns first,second,second",
            "position = []",
            'turns = ["first", "second", "second"]',
        ),
    ],
)
def test_a_claim_is_about_the_usual_game_from_the_empty_board(
    cli, ledger, tmp_path, command, claim, missing
):
    assert cli(*command.split(), "--certificate", tmp_path / "c.jsonl").code == 0
    row = "statement = 's'\nrun = 'check c.jsonl'\nexpect = 'valid'\nfields.claim = "
    short, whole = claims(
        ledger(short=f"{row}{{ {claim} }}", whole=f"{row}{{ {claim}, {missing} }}")
    )
    assert (short.as_expected, whole.as_expected) == (False, True)
    assert f"add {missing} to" in short.reason


def answered(row, **record):
    return difference(row, Answer({"verdict": row.expect, **record}, 0, []), among_others=False)


def test_holding_out_does_not_pass_for_solvers_win(ledger):
    [row] = read_ledger(ledger(a=MIRROR + 'fields.claim = { winner = "solver" }'))
    claim = {"kind": "game", "turns": ["spoiler", "solver"], "position": [], "winner": "solver"}
    assert answered(row, claim=claim) is None
    assert "add within = 1 to" in answered(row, claim=claim | {"within": 1})


def test_a_row_takes_a_glob(ledger, tmp_path):
    (folder := tmp_path / "my strategies").mkdir()
    (folder / "a.toml").write_text('row = "N + 1 - r"\ncol = "N + 1 - c"\nlabel = "x"')
    (folder / "b[1].toml").write_text('row = "r"\ncol = "c"\nlabel = "x"')
    (tmp_path / "1.txt").write_text("11" + "." * 14)
    (tmp_path / "Nx2==8").touch()
    runs = {
        "some": ("prove 'my strategies/a*.toml' -n 2", "proved"),
        "all": ("prove -n 2 my\\ strategies/*.toml", "proved"),
        "none": ("prove nowhere/*.toml -n 2", "proved"),
        "named": ("prove 'my strategies/b[1].toml' -n 2", "refuted"),
        "condition": ("prove mirror --all-sizes --assume N*2==8", "proved"),
        "blanks": ("extend 1***************", "extendable"),
        "moves": ("extend -n 2 [[1,1,1]]", "extendable"),
        "puzzles": ("extend *.txt", "illegal"),
    }
    rows = {k: f"statement = 's'\nrun = '''{r}'''\nexpect = '{e}'" for k, (r, e) in runs.items()}
    failed = {r.id: r.reason for r in claims(ledger(**rows)) if not r.as_expected}
    assert failed.keys() == {"all", "none"}
    assert failed["all"].startswith("my strategies/b[1].toml: expected proved, got refuted")
    assert "none matches" in failed["none"]


def test_a_batch_is_as_weak_as_its_weakest_result(ledger):
    [result] = claims(ledger(sweep=MIRROR.replace("-n 2", "-n 2,600")))
    assert (result.result["evidence"], result.evidence) == ("certified", "solver")
    assert "4x4" in result.scope and "360000x360000" in result.scope


@pytest.mark.parametrize(
    ("expected", "is_met"),
    [
        ("verified", True),
        ("certified", True),
        ("solver", True),
        ("formal", False),
        ("tested", False),
    ],
)
def test_verified_satisfies_a_row_that_expects_a_weaker_proof(ledger, expected, is_met):
    [row] = read_ledger(ledger(a=MIRROR + f'evidence = "{expected}"\npaper_steps = 2'))
    assert (answered(row, evidence="verified") is None) == is_met
    assert answered(row, evidence="certified") is not None


def test_without_lean_nothing_passes_as_verified(cli, ledger, no_lean):
    path = ledger(a=MIRROR, b=MIRROR.replace("proved", "unknown"))
    run = cli("claims", path, "--verified", "--json")
    assert (run.code, [record["as_expected"] for record in run.records]) == (3, [False, False])
    assert "Lean" in run.records[0]["reason"]


@pytest.mark.skipif(not has_lean(), reason="Lean is not installed")
def test_rows_are_verified_or_seen_not_to_be(cli, ledger):
    runs = {
        "found": "synthesize --from .4.3.124423.3.1.",
        "least": "unextendable -n 2 --all --jobs 1",
    }
    rows = {k: f"statement = 's'\nrun = '{r}'\nexpect = 'found'" for k, r in runs.items()}
    rows["family"] = MIRROR.replace("mirror", "any-involution")
    run = cli("claims", ledger(**rows), "--verified", "--json")
    seen = [(record["evidence"], bool(record["not_verified"])) for record in run.records]
    assert (run.code, seen) == (0, [("verified", False), ("verified", False), ("solver", True)])
    assert "Not verified, for want of a certificate: family" in run.err
