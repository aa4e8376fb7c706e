import pytest

from sudoku_verify.evidence.result import ExitCode, Result, Verdict, worst


@pytest.mark.parametrize(
    ("codes", "expected"), [([], 0), ([0, 3], 3), ([3, 1, 0], 1), ([1, 2, 3], 2), ([2, 4, 1], 4)]
)
def test_the_worst_exit_code_of_a_batch_wins(codes, expected):
    assert worst(map(ExitCode, codes)) == expected


def test_only_these_verdicts_exit_0():
    assert {verdict.value for verdict in Verdict if Result(verdict=verdict).ok} == {
        *("proved", "found", "extendable", "spoiler-wins"),
        *("first-wins", "second-wins", "agree", "valid"),
    }


def test_a_result_cannot_be_asserted_by_mistake():
    with pytest.raises(TypeError, match="`ok`"):
        bool(Result(verdict=Verdict.REFUTED))
