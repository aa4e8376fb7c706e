"""Figures and tables for LaTeX. Those that compile need pdflatex, with TikZ, and pdftotext."""

import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from attrs import evolve

from sudoku_models import BadInput, Board, Move, Position
from sudoku_models.variants import with_variant
from sudoku_verify import extend, prove, to_summary, to_svg, to_tikz, trap
from sudoku_verify.commands.extend.result import Source
from sudoku_verify.render import tikz
from sudoku_verify.render.figure import Mark, Pencil, figure_of
from sudoku_verify.render.tex import tex

TITLE = r"=1+1 50% & $x_1$ \input{y} #"
CLUES = Position(Board(2), [Move.of(1, 1, 1), Move.of(2, 3, 2)])
DOCUMENT = r"""\documentclass{article}
\usepackage{tikz,booktabs,longtable}
\begin{document}\noindent\input{fragment}\end{document}
"""


@pytest.fixture
def typeset(tmp_path):
    """The fragment's text as it is on the page. It must fit, and lack no character."""
    for program in ("pdflatex", "pdftotext"):
        if not shutil.which(program):
            pytest.skip(f"{program} is not on the PATH")

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120, check=False)
        assert done.returncode == 0, done.stdout[-1500:]
        return done.stdout.decode(errors="replace")

    def text_of(fragment):
        (tmp_path / "paper.tex").write_text(DOCUMENT)
        (tmp_path / "fragment.tex").write_text(fragment, encoding="utf-8")
        run("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper")
        log = (tmp_path / "paper.log").read_text(errors="replace")
        assert not re.findall(r"Overfull \\hbox.*|Missing character.*", log)
        return " ".join(run("pdftotext", "-raw", "paper.pdf", "-").split())

    return text_of


def subjects():
    clash = Position(with_variant(Board(2), "anti-knight"), [Move.of(1, 1, 1), Move.of(2, 3, 1)])
    overlaid = with_variant(Board(3, diagonals=True), "windoku")
    return [trap(Board(2)), prove("mirror", Board(2)), extend(CLUES, moves=True), clash, overlaid]


def test_tikz_has_the_words_of_the_svg_at_the_same_places():
    for subject in subjects():
        texts = ElementTree.fromstring(to_svg(subject).encode()).findall(".//{*}text")
        nodes = re.findall(r"at \((.*),(.*)\) \{(.*)\};", to_tikz(subject))
        in_svg = [(float(t.get("x")), float(t.get("y")), tex(t.text)) for t in texts]
        assert "[]" not in to_tikz(subject)  # every shape has its style
        assert [(float(x), float(y), text) for x, y, text in nodes] == in_svg != []


def test_marks_differ_in_black_and_white():
    assert len({tikz.drawing(figure_of(CLUES, {(1, 1): mark})) for mark in Mark}) == len(Mark)


def test_a_figure_that_would_exhaust_tex_is_refused():
    pencil = dict.fromkeys(Position(Board(5)).legal_moves(), Pencil.SAFE)
    with pytest.raises(BadInput, match="use SVG"):
        tikz.drawing(figure_of(Position(Board(5)), pencil=pencil))


def test_figures_compile_and_fit_the_page(typeset):
    hostile = figure_of(CLUES, {(1, 1): Mark.NEW}, f"\n{TITLE}", meanings={Mark.NEW: TITLE})
    figures = [*map(to_tikz, [*subjects(), Board(4)]), tikz.drawing(hostile)]
    text = typeset("\n\\noindent".join(figures))
    assert "played by Spoiler" in text and "c16" in text and r"\input{y} #" in text


def test_a_title_stays_text_in_a_table(typeset):
    titles = [TITLE, "[1pt] <a|b> --", "数独 Straße λ", "a/" * 40, *["filler"] * 60]
    result = evolve(extend(CLUES), assumes=("100% of $it$",))
    results = (evolve(result, source=Source(None, 1, title)) for title in titles)
    text = typeset(to_summary(results, "tex")).replace("x 1", "x_1").replace("x1", "x_1")
    for saying in (TITLE, "[1pt] <a|b> --", "[U+6570][U+72EC] Straße λ", "100% of $it$"):
        assert saying in text
    assert "Board: 4x4" in text  # to make room, what all rows share is said once
    assert text.count("Verdict") > 1  # the headings are on each page


def test_no_character_stops_pdflatex(typeset):
    codes = [*range(0x250), *range(0x2010, 0x2030), 0x301, 0x3BA, 0xD800, 0xFFFF, 0x1F600]
    assert "[U+1F600]" in typeset(r"\raggedright " + " ".join(tex(chr(code)) for code in codes))
