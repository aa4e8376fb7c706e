"""The pages in headless Chromium and Firefox. Selenium is given each driver, so it fetches none."""

import json
import os
import shutil
from functools import cache
from itertools import cycle, islice
from random import Random

import pytest
from attrs import evolve

from sudoku_models import Board, Move, Position
from sudoku_models.variants import with_variant
from sudoku_verify import ReadOptions, extend, prove, read_position, to_html, trap

webdriver = pytest.importorskip("selenium.webdriver", reason="selenium is not installed")
Keys = webdriver.Keys

CHROMIUM_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1100,900"
)
START = """
const data = JSON.parse(document.querySelector(".player script").textContent);
const start = Game.from(data);
const { rules } = start;
"""
# Every first move, and `width` moves spread over the legal ones at each later turn.
GAMES = """
const [width] = arguments;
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
return [data.moves, JSON.stringify(ends(start))];
"""
FOCUS_IS_SEEN = """
const focused = document.activeElement;
const { top, bottom } = focused.getBoundingClientRect();
const { outlineStyle, outlineWidth } = getComputedStyle(focused);
return focused.matches("button") && outlineStyle === "solid" && parseFloat(outlineWidth) >= 2
  && top > -1 && bottom < innerHeight + 1;
"""
KNIGHTS = with_variant(Board(2), "anti-knight")


def installed(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{names[0]} is not on the PATH")


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = installed("chromium")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in CHROMIUM_FLAGS.split() + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    return webdriver.Chrome(options, webdriver.ChromeService(installed("chromedriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("fission.autostart", False)  # one process is enough, and starts sooner
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver")))


@pytest.fixture(scope="module", params=[chromium, firefox])
def browser(request):
    with request.param() as started:
        yield started


def in_chromium_only(test):
    """For what needs its developer tools, or tests arithmetic and not the browser."""
    return pytest.mark.parametrize("browser", [chromium], indirect=True, scope="module")(test)


class Page:
    def __init__(self, browser):
        self.browser = browser
        self.run = browser.execute_script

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

    def play(self, row, column, label):
        side = len(self.all(".labels button"))
        self.one(f".squares :nth-child({(row - 1) * side + column})").click()
        self.press(str(label))
        return self.one(".status").text

    def log(self):
        return [item.text for item in self.all(".log li")]


@cache
def game_page(board, turns="solver,spoiler"):
    return to_html(trap(board, turns=turns))


@pytest.fixture
def show(browser, tmp_path):
    def open_page(markup):
        path = tmp_path / "page.html"
        path.write_text(markup, encoding="utf-8")
        browser.get(path.as_uri())
        return Page(browser)

    yield open_page
    if browser.name != "firefox":  # whose driver keeps no log
        # Script errors land here, and so does anything that the page's own policy blocks.
        assert browser.get_log("browser") == []


def test_a_counterexample_steps_by_keyboard_and_by_mouse(show):
    page = show(to_html(prove("mirror", Board(3))))
    count = len(page.all(".steps ol > li"))
    assert page.one(".stepper output").text == f"Step 1 of {count}"
    assert not page.all(".stage .clash")
    page.tab_to(".next")
    page.press(Keys.END, Keys.ARROW_RIGHT)
    assert page.one(".stepper output").text == f"Step {count} of {count}"
    assert page.all(".stage .clash")
    page.one(".back").click()
    assert page.one(".steps [aria-current]") == page.all(".steps li button")[-2]


@in_chromium_only
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_and_marks_stand_out_from_the_page(show, browser, scheme):
    features = [{"name": "prefers-color-scheme", "value": scheme}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    colours = show(to_html(prove("mirror", Board(3)))).run("""
        const pen = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
        const rgb = (colour) => {
          pen.fillStyle = colour;
          pen.fillRect(0, 0, 1, 1);
          return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
        };
        const inks = ["", "added", "new", "focus", "clash", "overlay"].map((className) => {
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


def test_a_double_click_plays_one_move_and_spoiler_answers(show, browser):
    page = show(game_page(Board(2)))
    page.all(".squares button")[6].click()
    webdriver.ActionChains(browser, duration=0).double_click(
        page.all(".labels button")[3]
    ).perform()
    yours, his = page.log()
    assert yours == "You: r2c3=4"
    assert page.one(".status").text.startswith(f"Spoiler plays {his.removeprefix('Spoiler: ')}.")
    page.one(".undo").click()
    assert page.log() == []


@in_chromium_only
def test_under_changed_turns_spoiler_waits_for_his_own(show):
    page = show(game_page(Board(2), "solver,solver,spoiler"))
    assert "The turns are Solver, Solver, Spoiler" in page.one(".player p").text
    assert "Spoiler plays" not in page.play(1, 1, 1)
    assert "Spoiler plays" in page.play(4, 4, 2)


def test_an_illegal_move_is_refused_with_its_reason(show):
    page = show(game_page(Position(KNIGHTS, [Move.of(1, 1, 1)])))
    assert page.play(2, 2, 1) == "r2c2=1 is illegal: box 1 already holds r1c1=1."
    assert page.play(3, 2, 1) == "r3c2=1 is illegal: group 2 (anti-knight) already holds r1c1=1."
    assert page.log() == []


def test_a_whole_game_can_be_played_by_keyboard_with_the_focus_in_sight(show):
    page = show(game_page(Board(2)))
    page.tab_to(".squares button")
    for key in (Keys.SPACE, Keys.ARROW_RIGHT, Keys.ENTER):
        page.press(key)
        assert page.run(FOCUS_IS_SEEN)
    assert page.log()[0] == "You: r1c1=2"
    row = ["1234", Keys.ARROW_RIGHT] * 4 + [Keys.ARROW_LEFT] * 3 + [Keys.ARROW_DOWN]
    page.press(*row * 2)
    assert "Spoiler has won" in page.one(".status").text
    assert page.all(".squares .focus")
    for key in (Keys.BACKSPACE, Keys.TAB, Keys.ESCAPE):
        page.press(key)
        assert page.run(FOCUS_IS_SEEN)


def test_the_game_ends_as_soon_as_no_solution_is_left(show):
    page = show(game_page(Board(2)))
    assert "can still be finished" in page.play(1, 1, 1)
    played = " ".join(entry.partition(": ")[2] for entry in page.log())
    fatal = extend(read_position(played, ReadOptions(n=2)).position, moves=True).fatal[0]
    assert page.play(*fatal.as_list()).startswith(f"Your {fatal} spoils the grid. Spoiler has won")
    assert "Undo to try" in page.play(1, 1, 2)
    assert page.log()[2:] == [f"You: {fatal}"]


def test_a_9x9_page_fits_a_narrow_screen(show):
    # No browser's window shrinks this far, so the page's own root is made narrow.
    right, board, last = show(game_page(Board(3))).run("""
        document.documentElement.style.width = "390px";
        const right = (each) => each.getBoundingClientRect().right;
        return [":is(svg, button, p, dd)", ".sheet .walls", ".squares button"].map((selector) =>
          Math.max(...[...document.querySelectorAll(`main ${selector}`)].map(right)));
    """)
    assert right <= 390
    assert last > 330 and abs(board - last) < 10


@in_chromium_only
def test_on_a_phone_the_game_is_a_tap_away_and_its_targets_suit_a_finger(show, browser):
    phone = {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    try:
        page = show(game_page(Board(2, 3)))
        assert page.one(".invitation a").rect["y"] < 200
        page.run("document.querySelector('.invitation a').click()")
        boxes = page.run("""
            const buttons = [...document.querySelectorAll(".player button")];
            return buttons.map((button) => button.getBoundingClientRect().toJSON());
        """)
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert all(min(box["width"], box["height"]) >= 44 for box in boxes)
    assert all(box["top"] > 0 and box["bottom"] < 800 and box["right"] <= 390 for box in boxes)
    assert "Backspace undoes" in page.one(".keys").text


def test_a_game_is_played_in_the_setters_symbols(show):
    start = Position(Board(2), [Move.of(1, 1, 1)])
    page = show(to_html(evolve(trap(start), symbols=tuple("ABCD"))))
    assert [label.text for label in page.all(".labels button")] == list("ABCD")
    assert page.play(2, 2, "a") == "r2c2=A is illegal: box 1 already holds r1c1=A."


@in_chromium_only
@pytest.mark.parametrize(("board", "size"), [(KNIGHTS, 3), (Board(3), 30)], ids=str)
def test_the_page_tells_extendable_positions_as_extend_does(show, board, size):
    random, positions, moves = Random(0), [], list(Position(board).legal_moves())
    for _ in range(25):
        position, clues = Position(board), random.randint(size // 2, size)
        for move in random.sample(moves, len(moves)):
            if len(position.moves) < clues and position.allows(move):
                position = position.play(move)
        positions.append(position)
    lists = [[move.as_list() for move in position] for position in positions]
    script = "return arguments[0].map((moves) => isExtendable(rules, moves.map(rules.read), 6e4))"
    expected = [extend(position).ok for position in positions]
    assert show(game_page(board)).run(START + script, lists) == expected
    assert set(expected) == {True, False}


@in_chromium_only
def test_a_search_that_runs_out_of_time_calls_no_game_open(show):
    page = show(game_page(Board(3)))
    page.run("let now = 0; performance.now = () => (now += 1e4)")
    assert "You may have lost already" in page.play(1, 1, 1)


@in_chromium_only
@pytest.mark.parametrize(
    ("board", "turns", "width"),
    [
        (Board(2), "solver,spoiler", 64),
        (Board(2), "spoiler,solver", 64),
        (Board(2, diagonals=True), "solver,spoiler", 4),
        (KNIGHTS, "solver,spoiler", 4),
        (Board(2, 3), "solver,spoiler", 2),
        (Board(2), "solver,solver,spoiler", 3),
        (Board(1, 4), "solver,spoiler,spoiler", 8),
    ],
    ids=str,
)
def test_the_page_wins_as_the_certificate_claims(show, board, turns, width):
    bound, games = show(game_page(board, turns)).run(START + GAMES, width)
    games = json.loads(games)
    assert len(games) > board.cell_count
    for game in games:
        movers = [by for by, _ in game]
        assert movers == [*islice(cycle(turns.split(",")), len(game))]
        assert movers.count("spoiler") <= bound
    for game in games[:: len(games) // 60 + 1]:
        position = Position(board, (Move.of(*move) for _, move in game))
        assert position.is_legal and len(position.moves) == len(game)
        assert extend(position).verdict == "unextendable"
