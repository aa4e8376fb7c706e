from sudoku_check.certificate import read_file
from sudoku_verify.commands.claims.rows import read_ledger
from sudoku_verify.commands.theorems.statements import read_statements
from sudoku_verify.commands.theorems.theorems import SOURCES

ROWS = read_ledger()


def test_every_command_of_our_ledger_names_its_evidence_and_none_is_merely_tested():
    evidence = {row.evidence for row in ROWS if row.run and row.expect != "unknown"}
    assert evidence <= {"certified", "solver", "replayed", "exhaustive"}


def test_every_row_has_a_topic_and_every_proof_by_solver_counts_its_steps_on_paper():
    assert [row.id for row in ROWS if not row.topic] == []
    assert [row.id for row in ROWS if row.evidence == "solver" and row.paper_steps is None] == []


def test_a_row_that_checks_a_certificate_is_bound_to_its_whole_claim():
    rows = [row for row in ROWS if row.run[:1] == ("check",)]
    assert rows
    for row in rows:
        assert row.fields["claim"] == next(read_file(row.folder / row.run[1]))[0], row.id


def test_every_theorem_that_a_row_names_is_stated():
    named = {row.theorem for row in ROWS} - {None}
    assert named
    assert named <= {statement.id for statement in read_statements(SOURCES)}
