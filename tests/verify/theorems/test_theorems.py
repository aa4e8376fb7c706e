import shutil

import pytest

from sudoku_verify import Evidence, Verdict, theorems
from sudoku_verify.commands.theorems.statements import read_statements
from sudoku_verify.commands.theorems.theorems import SOURCES
from sudoku_verify.evidence.audit import audited_checker
from sudoku_verify.runtime.deadline import NEVER, silent
from sudoku_verify.runtime.errors import Stopped

needs_lean = pytest.mark.skipif(not shutil.which("lake"), reason="Lean is not installed")

PROOFS = {
    "sound": "rfl",
    "sound_fails": "rfl",
    "gap": "by sorry",
    "hidden_gap": "unfinished",
    "assumed": "given",
    "native": "by unfold Statement.native; native_decide",
    "missing": None,
    "other": None,
}


@pytest.fixture(scope="module")
def planted_sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lean")
    for name in ("lakefile.toml", "lean-toolchain"):
        shutil.copy(SOURCES / name, folder)
    (folder / "Sudoku/Statements").mkdir(parents=True)
    stated = [f"/-- Two is\n  two. -/\ndef {name} : Prop := 1 + 1 = 2" for name in PROOFS]
    (folder / "Sudoku/Statements/Small.lean").write_text(
        "\n".join(["namespace Sudoku.Statement", *stated])
    )
    head = [
        "import Sudoku.Statements.Small",
        "namespace Sudoku.Theorem",
        "axiom given : 1 + 1 = 2",
        "theorem unfinished : 1 + 1 = 2 := sorry",
        "theorem other : True := trivial",
    ]
    proved = [f"theorem {name} : Statement.{name} := {p}" for name, p in PROOFS.items() if p]
    (folder / "Sudoku/Proofs.lean").write_text("\n".join(head + proved))
    return folder


@pytest.fixture
def planted(planted_sources, monkeypatch):
    monkeypatch.setattr("sudoku_verify.commands.theorems.theorems.SOURCES", planted_sources)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda _: planted_sources / "cache")
    return planted_sources


@pytest.fixture
def no_lean(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.fixture
def ledger(tmp_path):
    rows = {
        "both": 'run = "prove mirror -n 2"\ntheorem = "sound"\nexpect = "proved"',
        "alone": 'theorem = "sound-fails"\nexpect = "refuted"',
        "backwards": 'theorem = "sound"\nexpect = "refuted"',
        "gap": 'run = "prove mirror -n 2"\ntheorem = "gap"\nexpect = "proved"',
    }
    text = "".join(f'[[claim]]\nid = "{k}"\nstatement = "s"\n{v}\n' for k, v in rows.items())
    (tmp_path / "claims.toml").write_text(text)
    return tmp_path / "claims.toml"


@needs_lean
@pytest.mark.usefixtures("planted")
def test_a_sorry_an_axiom_and_a_missing_theorem_are_each_caught():
    results = {result.id: result for result in theorems()}
    sound = results.pop("sound")
    assert (sound.verdict, sound.evidence, sound.assumes) == (Verdict.PROVED, Evidence.FORMAL, ())
    assert (sound.statement, sound.lean.split()[-5:]) == ("Two is two.", ["1", "+", "1", "=", "2"])
    assert f"v{sound.lean_version}" in (SOURCES / "lean-toolchain").read_text()
    causes = {
        "gap": "sorry",
        "hidden-gap": "sorry",
        "assumed": "further axioms: Sudoku.Theorem.given",
        "native": "further axioms",
        "missing": "no proof",
        "other": "no proof",
    }
    for id_, cause in causes.items():
        assert (results[id_].verdict, results[id_].evidence) == (Verdict.UNKNOWN, None)
        assert cause in results[id_].reason


@pytest.fixture
def alter(planted):
    """Rewrite a planted file, for one test."""
    before = {}

    def write(name, text):
        file = planted / name
        before.setdefault(file, file.read_text() if file.exists() else None)
        file.write_text(text)

    yield write
    for file, text in before.items():
        file.unlink() if text is None else file.write_text(text)


def objection(id_):
    [result] = theorems(id_)
    assert (result.verdict, result.evidence) == (Verdict.UNKNOWN, None)
    return result.reason


@needs_lean
def test_an_earlier_build_does_not_vouch_for_sources_that_no_longer_build(planted, alter):
    assert theorems("sound")[0].ok
    proofs = (planted / "Sudoku/Proofs.lean").read_text()
    alter("Sudoku/Proofs.lean", f"{proofs}\ntheorem wrong : False := trivial")
    assert "cannot build" in objection("sound")


UNCHECKED = """
set_option debug.skipKernelTC true in
theorem lie : 1 = 2 := of_decide_eq_true (by decide +kernel)
"""


@needs_lean
def test_a_proof_that_skipped_the_kernel_is_caught_in_any_module_that_it_rests_on(alter):
    head = "namespace Sudoku.Statement\n"
    alter("Sudoku/Statements/Odd.lean", f"{head}/-- Odd. -/\ndef odd : Prop := 1 = 2")
    proof = "import Sudoku.Statements.Odd\nimport Sudoku.Lemma\nnamespace Sudoku.Theorem\n"
    alter("Sudoku/Odd.lean", f"{proof}theorem odd : Statement.odd := lie")
    alter("Sudoku/Lemma.lean", "theorem lie : 1 = 2 := sorry")
    assert "sorry" in objection("odd")  # so a replay of these modules is on record
    alter("Sudoku/Lemma.lean", UNCHECKED)
    for _ in range(2):
        assert "found a problem in Sudoku.Lemma" in objection("odd")


@needs_lean
def test_a_second_run_replays_nothing(planted):
    theorems("sound")
    said = []
    assert theorems("sound", progress=said.append)[0].ok
    assert not [line for line in said if "kernel" in line]


@needs_lean
def test_another_version_of_lean_is_refused(alter, monkeypatch):
    monkeypatch.setenv("ELAN_TOOLCHAIN", (SOURCES / "lean-toolchain").read_text().strip())
    alter("lean-toolchain", "leanprover/lean4:v4.1.0\n")
    assert "for Lean 4.1.0, but Lean 4." in objection("sound")


@needs_lean
@pytest.mark.parametrize(
    ("code", "word"),
    [
        ("unsafe def one := 1", "unsafe"),
        ("partial /- really -/ def loop (n : Nat) : Nat := loop n", "partial"),
        ("def two := 2\n@[implemented_by two] def one := 1", "implemented_by"),
        ('@[extern "abs"] def same (n : UInt32) := n', "extern"),
        ("def one := 1\n@[csimp] theorem swap : @one = @one := rfl", "csimp"),
    ],
)
def test_code_that_could_run_otherwise_than_it_is_proved_is_banned(alter, code, word):
    alter("Sudoku/Trick.lean", code)
    assert f"Trick.lean uses `{word}`" in objection("sound")


@needs_lean
@pytest.mark.parametrize(("proof", "tables"), [("sorry", "rfl"), ("rfl", "sorry")])
def test_a_checker_with_a_gap_in_its_theorem_or_its_program_is_not_run(
    planted, alter, monkeypatch, proof, tables
):
    monkeypatch.setattr("sudoku_verify.solvers.lean.SOURCES", planted)
    (planted / "Sudoku/Proofs/Checker").mkdir(parents=True, exist_ok=True)
    stated = "def Sudoku.Statement.checker_sound : Prop := 1 = 1"
    proved = f"theorem Sudoku.Theorem.checker_sound : Sudoku.Statement.checker_sound := {proof}"
    alter("Sudoku/Proofs/Checker/Sound.lean", f"{stated}\n{proved}")
    alter("Check.lean", f"def main : IO Unit := IO.print (⟨1, {tables}⟩ : {{n // n = 1}}).val")
    with pytest.raises(Stopped, match=r"fails its audit: .*sorry"):
        audited_checker(NEVER, silent)


@needs_lean
@pytest.mark.usefixtures("planted")
def test_a_ledger_row_gets_the_strongest_evidence_and_fails_with_its_theorem(cli, ledger):
    run = cli("claims", ledger, "--json")
    assert [(r["verdict"], r["evidence"], r["as_expected"]) for r in run.records] == [
        ("proved", "formal", True),
        ("refuted", "formal", True),
        ("error", None, False),  # it expects the opposite of its theorem
        ("unknown", None, False),
    ]


@pytest.mark.usefixtures("planted", "no_lean")
def test_without_lean_a_ledger_lists_those_rows_as_not_run(cli, ledger):
    run = cli("claims", ledger, "--json", "--only", "both", "--only", "alone")
    both, alone = run.records
    assert run.code == 0
    assert both["evidence"] not in (None, "formal")
    assert "elan" in both["theorem_not_run"]
    assert (alone["verdict"], alone["evidence"]) == ("unknown", None)
    assert "Not run, for want of Lean: alone" in run.err


@pytest.mark.usefixtures("no_lean")
def test_without_lean_a_theorem_is_unknown_and_says_how_to_get_it(cli):
    run = cli("theorems", "mirror-even")
    assert run.code == 3
    assert "elan" in run.out and "conda-forge" in run.out


@pytest.mark.usefixtures("planted")
def test_a_time_out_is_unknown():
    assert {result.verdict for result in theorems(timeout=0)} == {Verdict.UNKNOWN}


@pytest.mark.parametrize("ids", [["fermat"], ["fermat-*"], [""], ["mirror-even", "fermat"]])
def test_selecting_no_theorem_is_bad_input(cli, ids):
    assert cli("theorems", *ids).code == 2


def test_every_statement_of_ours_is_listed_with_its_words_and_its_proof():
    statements = read_statements(SOURCES)
    files = SOURCES.glob("Sudoku/Statements/*.lean")
    assert len(statements) == sum(file.read_text().count("\ndef ") for file in files)
    assert [s.id for s in statements if not s.words or len(s.modules) != 2] == []
