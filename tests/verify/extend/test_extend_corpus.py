"""Public files give their published answers, certified.

Long files are sampled, and the slow 25x25 puzzles left out, unless WHOLE_CORPUS is set.
"""

import os

import pytest

from sudoku_verify.commands.extend.batch import extend_all
from sudoku_verify.reading.positions import read_layouts, read_positions
from sudoku_verify.reading.values import ReadOptions

WHOLE = bool(os.environ.get("WHOLE_CORPUS"))


def results(entries, **options):
    entries = list(entries)
    sample = entries if WHOLE else entries[:: 1 + len(entries) // 50 * 4]
    found = list(extend_all(sample, shrink=float(WHOLE), **options))
    assert {result.evidence for result in found} == {"certified"}
    return found


def flat(rows):
    return [label for row in rows for label in row]


@pytest.mark.parametrize(
    "files", ["pytudes/sudoku-*", "sudoku-exchange/diab*", "fiveham/[fv]*", "qqwing/*"]
)
def test_published_puzzles_are_unique(corpus, files):
    entries = (entry for file in sorted(corpus.glob(files)) for entry in read_positions(file))
    assert all(result.unique for result in results(entries, unique=True))


def test_a_saved_game_is_unique_too(corpus):
    entries = read_positions(corpus / "fiveham/fileformatexample.sdk", ReadOptions(state=True))
    assert results(entries, unique=True)[0].unique


def test_tdoku_counts_and_solutions(corpus):
    file = corpus / "tdoku/test_puzzles"
    found = results(read_positions(file), unique=True, count=True)
    for result, line in zip(found, file.read_text().split(), strict=True):
        _, count, *solution = line.split(":")
        assert (result.count, result.unique) == (int(count), count == "1")
        if result.unique:
            assert ["".join(map(str, flat(result.solution.rows())))] == solution


def test_norvigs_two_special_puzzles(corpus):
    [hard] = results(read_positions(corpus / "pytudes/essay-hard1.txt"), unique=True)
    [impossible] = results(read_positions(corpus / "pytudes/essay-impossible.txt"))
    assert (hard.verdict, hard.unique, impossible.verdict) == ("extendable", False, "unextendable")
    assert impossible.reasons[-1].text.startswith("These 7 cells of column 5 share 6 labels")


def test_solo_games_are_unique_on_every_kind_of_board(corpus):
    found = results(read_positions(corpus / "sgt-solo/generated_ids.txt"), unique=True)
    table = (corpus / "sgt-solo/generated_expected.tsv").read_text().splitlines()
    for result in found:
        solution = table[result.source.line - 1].split("\t")[2]
        assert result.unique and flat(result.solution.rows()) == [*map(int, solution.split())]


@pytest.mark.parametrize("name", ["p20", "p22", "p23", "p29", "p90"] if WHOLE else ["p90"])
def test_the_25x25_puzzles_extend(corpus, name):
    entries = read_positions(corpus / f"mzn-challenge/sudoku_{name}.dzn")
    assert results(entries, unique=name in ("p20", "p90"))[0].ok


@pytest.mark.parametrize(
    ("files", "verdict"), [("valid_*", "extendable"), ("*invalid_*", "unextendable")]
)
def test_jigsaw_layouts(corpus, files, verdict):
    entries = (
        entry for file in sorted(corpus.glob(f"iss/{files}")) for entry in read_layouts(file)
    )
    assert {result.verdict for result in results(entries)} == {verdict}
