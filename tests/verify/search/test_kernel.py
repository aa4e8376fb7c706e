"""What fuzzing leaves out: published counts, budgets, stopping, threads and the build."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from sudoku_models import Board, Move
from sudoku_verify.runtime.deadline import Deadline
from sudoku_verify.runtime.errors import OutOfTime
from sudoku_verify.search import kernel
from sudoku_verify.search.completion import complete, count_solutions
from sudoku_verify.search.layout import layout_of
from sudoku_verify.search.move_sets import move_sets_of
from sudoku_verify.search.symmetry import Symmetries, one_of_each

NINE = layout_of(Board(3))
UNCOMPILED = os.environ | {"SUDOKU_VERIFY_UNCOMPILED": "1"}


def python(*arguments, env):
    line = [sys.executable, *map(str, arguments)]
    return subprocess.run(line, env=env, capture_output=True, text=True, check=True)


@pytest.mark.parametrize(
    ("board", "count"),
    [(Board(1), 1), (Board(1, 3), 12), (Board(1, 4), 576), (Board(2), 288)],
)
def test_solutions_are_as_many_as_published(board, count):
    counted = count_solutions(layout_of(board), [])
    assert (counted.found, counted.is_exhaustive, len(counted.solutions)) == (count, True, 1)


def test_a_spent_budget_claims_nothing():
    assert complete(NINE, [], budget=3) == ([], 0, False, 3)


def test_clues_that_clash_have_no_solution():
    assert complete(NINE, [1, 10]) == ([], 0, True, 0)


@pytest.mark.parametrize("where", ["clues", "barred", "wanted"])
@pytest.mark.parametrize("number", [0, -1, 730])
def test_a_move_off_the_board_is_refused(where, number):
    with pytest.raises(ValueError, match="no move number"):
        complete(NINE, **{"clues": [], where: [number]})


def test_the_last_bit_of_a_word_is_a_label_like_any_other():
    layout = layout_of(Board(1, 64))
    square = [(row + column) % 64 + 1 for row in range(64) for column in range(64)]
    found = complete(layout, layout.numbers_in(square)[64:])
    assert (found.solutions, found.is_exhaustive) == ([bytes(square)], True)


def test_a_side_beyond_one_word_is_left_open():
    assert complete(layout_of(Board(1, 65)), []) == ([], 0, False, 0)


def test_an_endless_count_stops_at_its_deadline_and_spoils_no_later_search():
    before = complete(NINE, [1], seed=5)
    with pytest.raises(OutOfTime):
        count_solutions(NINE, [], deadline=Deadline(0.01))
    assert complete(NINE, [1], seed=5) == before


def test_threads_get_the_answers_that_one_thread_gets():
    def search(seed):
        return count_solutions(NINE, [seed + 1], budget=3000)

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(search, range(4))) == list(map(search, range(4)))


def test_all_first_moves_on_9x9_are_alike():
    everything = move_sets_of(Board(3)).everything
    assert one_of_each(everything, Symmetries(Board(3)).fixing(0)).bit_count() == 1


def test_second_moves_on_9x9_fall_into_their_seven_classes():
    # Two in its box, one in its line beyond, and two labels both in its band and elsewhere.
    sets, symmetries = move_sets_of(Board(3)), Symmetries(Board(3))
    first = sets.set_of([Move.of(5, 5, 5)])
    seconds = (sets.set_of([move]) for move in sets.moves(sets.legal(first)))
    assert len({symmetries.key(first | second) for second in seconds}) == 2 + 1 + 2 + 2


def test_the_uncompiled_source_agrees_with_the_models_too():
    only = ["--only=completer", "--only=fixing_symmetries", "--only=one_key"]
    done = python("-m", "sudoku_verify", "fuzz", "--examples=8", *only, env=UNCOMPILED)
    assert done.stdout.startswith("AGREE")


def test_the_uncompiled_source_writes_the_same_certificate(cli, tmp_path):
    line = ["trap", "-n", 2, "-k", 3, "--shortest", "--jobs", 1, "--certificate"]
    python("-m", "sudoku_verify", *line, tmp_path / "plain", env=UNCOMPILED)
    assert cli(*line, tmp_path / "ours").code == 0
    assert b"rounds" in (tmp_path / "ours").read_bytes() == (tmp_path / "plain").read_bytes()


@pytest.mark.skipif(not kernel.IS_COMPILED, reason="the kernel is not compiled")
def test_a_changed_source_runs_in_place_of_its_stale_binary_and_says_so(tmp_path):
    shutil.copytree(kernel.SOURCES.parents[1], tmp_path / "sudoku_verify")
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    script = "from sudoku_verify.search.kernel import forms; print(hasattr(forms, 'CHANGED'))"
    before = python("-c", script, env=env)
    with (tmp_path / "sudoku_verify/search/kernel/forms.py").open("a") as source:
        source.write("CHANGED = True\n")
    after = python("-c", script, env=env)
    assert (before.stdout, before.stderr) == ("False\n", "")
    assert after.stdout == "True\n" and "slower" in after.stderr


def test_another_platform_does_not_take_these_binaries_for_its_own(monkeypatch):
    ours = kernel.binaries()
    monkeypatch.setattr(kernel, "PLATFORM", ".cpython-311-darwin.soarm64")
    assert kernel.binaries() != ours
