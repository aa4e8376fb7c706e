from sudoku_verify.commands.claims.rows import read_ledger


def test_every_row_of_our_ledger_that_runs_names_its_evidence_and_none_is_merely_tested():
    evidence = {row.evidence for row in read_ledger() if row.expect != "open"}
    assert evidence <= {"certified", "solver", "replayed", "exhaustive"}


def test_a_row_that_checks_a_certificate_says_which_claim_that_must_be():
    rows = [row for row in read_ledger() if row.run[:1] == ("check",)]
    assert rows
    assert all({"kind", "n", "k", "position"} <= row.fields["claim"].keys() for row in rows)
