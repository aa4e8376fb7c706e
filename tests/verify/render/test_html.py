import re
from html.parser import HTMLParser

from sudoku_models import Board, Move, Position
from sudoku_verify.evidence.result import Result, Verdict
from sudoku_verify.render.figure import Mark, figure_of
from sudoku_verify.render.html import fragment, page
from sudoku_verify.render.report import Report, Step, Steps, Table, Text

POSITION = Position(Board(2), [Move.of(1, 1, 1), Move.of(1, 3, 1)])


def report(words, verdict=Verdict.REFUTED):
    figure = figure_of(POSITION, {(1, 1): Mark.CLASH}, words)
    steps = Steps(words, (Step(words), Step(words, figure)))
    blocks = [Text(words), Text(words, verbatim=True), Table((words,), ((words,),)), figure, steps]
    return Report(Result(verdict=verdict), words, blocks)


class Parsed(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, attributes))

    def handle_data(self, data):
        self.text += data


def test_users_words_add_no_markup():
    words = "</title></pre><b onclick=\"f('&amp;')\">"
    for render in (fragment, lambda shown: page([shown])):
        marked_up, plain = Parsed(render(report(words))), Parsed(render(report("WORDS")))
        assert marked_up.tags == plain.tags
        assert marked_up.text == plain.text.replace("WORDS", words)


def test_a_page_refers_to_nothing_outside_itself():
    assert not re.search(r'src=|href="[^#]|url\(|@import|https?:', page([report("a")]))


def test_a_batch_opens_with_its_counts():
    reports = [report("a"), report("b", Verdict.UNKNOWN), report("c")]
    assert "<h1>3 results: 2 refuted, 1 unknown</h1>" in page(reports)
    assert page(reports).count("<article>") == 3


def test_the_legend_names_only_the_marks_in_use():
    legend = Parsed(page([report("a")]).partition('class="legend"')[2]).text
    assert "in conflict" in legend
    assert "filled in" not in legend


def test_a_fragment_has_no_script_and_styles_only_itself():
    markup = fragment(report("a"))
    selectors = re.findall(r"^(.*)\{", re.search("(?s)<style>(.*)</style>", markup)[1], re.M)
    assert "<script" not in markup
    assert selectors
    assert all(selector.startswith(".sudoku-verify ") for selector in selectors)


def test_results_boards_and_positions_draw_themselves_in_notebooks():
    assert "UNKNOWN" in Result(verdict=Verdict.UNKNOWN)._repr_html_()
    assert "<svg" in Board(2, 3)._repr_html_()
    assert "r1c1 and r1c3 both put 1 in row 1" in POSITION._repr_html_()
    assert len(Board(1000)._repr_html_()) < 10_000
