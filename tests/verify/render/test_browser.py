"""The pages in headless Chromium."""

import os
import shutil

import pytest

from sudoku_models import Board, Move, Position
from sudoku_verify.commands.extend.decide import Refuted, decide
from sudoku_verify.runtime.deadline import Deadline

webdriver = pytest.importorskip("selenium.webdriver", reason="selenium is not installed")
Keys = webdriver.Keys

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1100,900"
)
# Every first move, and `width` moves spread over the legal ones at each later turn.
GAMES = """
const [width] = arguments;
const start = Game.from(JSON.parse(document.querySelector(".player script").textContent));
const { rules } = start;
const asList = (move) => [...rules.cells[rules.cell(move)], rules.label(move)];
let turn = 0;
function ends(game) {
  if (game.isOver) return [game.log.map(({ by, move }) => [by, asList(move)])];
  const legal = rules.moves.filter(game.allows);
  const some = Array.from({ length: width }, () => legal[(turn += 7919) % legal.length]);
  return (game === start || legal.length <= width ? legal : some).flatMap((move) =>
    ends(game.after(move)),
  );
}
return ends(start);
"""


@pytest.fixture(scope="module")
def browser():
    binary, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (binary and driver):
        pytest.skip("chromium and chromedriver are not on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in FLAGS.split() + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chromium:
        yield chromium


class Page:
    def __init__(self, browser):
        self.browser = browser

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def one(self, selector):
        return self.browser.find_element("css selector", selector)

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def tab_to(self, selector):
        for _ in range(10):
            self.press(Keys.TAB)
            if self.all(f"{selector}:focus"):
                return
        pytest.fail(f"Tab never reaches {selector}")

    def log(self):
        return [item.text for item in self.all(".log li")]


@pytest.fixture
def show(browser, cli, tmp_path):
    def open_page(*command):
        assert cli(*command, "--html", tmp_path / "page.html").code in (0, 1)
        browser.get((tmp_path / "page.html").as_uri())
        return Page(browser)

    yield open_page
    # Script errors land here, and so does anything that the page's own policy blocks.
    assert browser.get_log("browser") == []


def test_a_counterexample_steps_by_keyboard_and_by_mouse(show):
    page = show("prove", "mirror", "-n", 3)
    count = len(page.all(".steps li"))
    assert page.one(".stepper output").text == f"Step 1 of {count}"
    assert not page.all(".stage .clash")
    page.tab_to(".next")
    page.press(Keys.END, Keys.ARROW_RIGHT)
    assert page.one(".stepper output").text == f"Step {count} of {count}"
    assert page.all(".stage .clash")
    page.one(".back").click()
    assert page.one(".steps [aria-current]") == page.all(".steps li button")[-2]


def test_a_title_from_a_file_stays_text(show):
    title = "<b>bold</b> & </script><i>"
    page = show("extend", f"{'1' + '.' * 15} # {title}")
    assert title in page.one("main").text
    assert not page.all("b, i")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_and_marks_stand_out_from_the_page(show, browser, scheme):
    features = [{"name": "prefers-color-scheme", "value": scheme}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    show("prove", "mirror", "-n", 3)
    colours = browser.execute_script("""
        const pen = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
        const rgb = (colour) => {
          pen.fillStyle = colour;
          pen.fillRect(0, 0, 1, 1);
          return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
        };
        const inks = ["", "added", "new", "focus", "clash"].map((className) => {
          const span = Object.assign(document.createElement("span"), { className });
          return getComputedStyle(document.querySelector("main").appendChild(span)).color;
        });
        return [getComputedStyle(document.documentElement).backgroundColor, ...inks].map(rgb);
    """)
    paper, *inks = map(luminance, colours)
    assert (paper > 0.5) == (scheme == "light")
    assert all((max(ink, paper) + 0.05) / (min(ink, paper) + 0.05) >= 4.5 for ink in inks)


def luminance(rgb):
    """As the Web Content Accessibility Guidelines define it."""
    linear = (c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in rgb)
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_clicking_plays_a_move_and_spoiler_answers(show):
    page = show("trap", "-n", 2, "--first", "solver")
    page.all(".sheet button")[6].click()
    page.all(".labels button")[3].click()
    yours, his = page.log()
    assert yours == "You: r2c3=4"
    assert f"Spoiler plays {his.removeprefix('Spoiler: ')}." in page.one(".status").text
    page.one(".undo").click()
    assert page.log() == []


def test_an_illegal_move_is_refused_with_its_reason(show):
    page = show("trap", "-n", 2, "--first", "solver", "--from", "r1c1=1")
    page.tab_to(".sheet button")
    page.press(Keys.ARROW_DOWN, Keys.ARROW_RIGHT, "1")
    assert page.one(".status").text == "r2c2=1 is illegal: box 1 already holds r1c1=1."
    assert page.log() == []


def test_a_whole_game_can_be_played_by_keyboard(show):
    page = show("trap", "-n", 2, "--first", "solver")
    page.tab_to(".sheet button")
    page.press(Keys.ENTER, Keys.TAB, Keys.ENTER)
    assert page.log()[0] == "You: r1c1=2"
    row = ["1234", Keys.ARROW_RIGHT] * 4 + [Keys.ARROW_LEFT] * 3 + [Keys.ARROW_DOWN]
    page.press(*row * 4)
    assert "Spoiler has won" in page.one(".status").text
    assert page.all(".sheet .focus")


@pytest.mark.parametrize(
    ("board", "first", "width"),
    [
        (Board(2), "solver", 64),
        (Board(2), "spoiler", 64),
        (Board(2, diagonals=True), "solver", 4),
        (Board(2, 3), "solver", 2),
    ],
    ids=str,
)
def test_the_page_wins_as_the_certificate_claims(show, browser, board, first, width):
    shape = ["-n", board.n, "-k", board.k, *["--diagonals"] * board.diagonals]
    show("trap", *shape, "--first", first)
    bound = browser.execute_script(
        "return JSON.parse(document.querySelector('.player script').textContent).moves"
    )
    games = browser.execute_script(GAMES, width)
    assert len(games) > board.cell_count
    for game in games:
        turns = [by for by, _ in game]
        assert set(turns[::2]) == {first} and first not in turns[1::2]
        assert turns.count("spoiler") <= bound
    for game in games[:: len(games) // 300 + 1]:
        position = Position(board, (Move.of(*move) for _, move in game))
        assert position.is_legal and len(position.moves) == len(game)
        assert isinstance(decide(position, Deadline(None)), Refuted)
