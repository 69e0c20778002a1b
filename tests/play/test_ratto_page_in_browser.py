"""play.html, played in Chromium on a clock that the tests control."""

import csv
import random
import shutil
from collections import Counter, defaultdict
from statistics import mean

import pytest
from ratto_tester import KEYS, OWN_COLOUR, Tester, by_the_rulebook
from scipy import stats

import gamesim
from gamesim.reports.play.ratto_zakko.page import write_page
from gamesim.sim.protocol import Matchup
from gamesim.sim.ratto_zakko.game import GAME
from gamesim.sim.ratto_zakko.rules import Rules
from gamesim.strategies.ratto_zakko import Adult

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright drives the browser")
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on the PATH")

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PLANTED = {"rat": 0.4, "food-under-rat": 0.25}
#: The script sees a card as it is drawn, which is one frame before it is on the screen.
FRAME = 16
SAME_DEAL_AND_WAITS = "Math.random = ((last) => () => (last = last * 48271 % 2147483647) / 2147483647)(20251)"
HIDE_THE_TAB = """
Object.defineProperty(document, "hidden", { value: true, configurable: true });
document.dispatchEvent(new Event("visibilitychange"));
delete document.hidden;
"""


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
        yield driver.chromium.launch(executable_path=CHROMIUM, args=flags)


def page_address(folder, seed):
    return write_page(Matchup(GAME, Rules(), (Adult(),) * 2, seed), folder).as_uri()


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    return page_address(tmp_path_factory.mktemp("play"), 5)


@pytest.fixture
def sit_down(browser, address):
    contexts, requests, complaints = [], [], []

    def sit_down(script="", **device):
        contexts.append(browser.new_context(offline=True, **device))
        page = contexts[-1].new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.add_init_script(f"{SAME_DEAL_AND_WAITS}; {script}")
        return Tester(page, address, touch=bool(device))

    yield sit_down
    for context in contexts:
        context.close()
    assert ([url for url in requests if not url.endswith("/play.html")], complaints) == ([], [])


@pytest.fixture
def tester(sit_down):
    tester = sit_down()
    tester.join("Ann")
    return tester


def read(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def outcomes(rows):
    return [(row["status"], row["time_ms"] and float(row["time_ms"]) + FRAME) for row in rows]


def test_planted_delays_come_back_on_the_page_and_through_calibrate(sit_down, tmp_path):
    tester, dice, taken = sit_down(), random.Random(1), defaultdict(list)

    def plan(rule, response):
        taken[rule].append(round(dice.gauss(800, 40) + 1000 * PLANTED.get(rule, 0)))
        return taken[rule][-1] + FRAME, response

    tester.join("Zoë", practise=True)
    for practice_cards, cards in [(7 + 6, 30), (2, 40), (1, 50)]:
        tester.play(practice_cards)
        tester.play(cards, plan)
    assert tester.next_card() is None
    file = tester.download("#save", tmp_path)

    rows = read(file)
    assert Counter((row["status"], row["correct"]) for row in rows) == {
        ("practice", "1"): 6,
        ("counted", "1"): 120,
    }
    for rule, times in taken.items():
        assert [float(row["time_ms"]) for row in rows[6:] if row["rule"] == rule] == times
    shown = tester.page.locator("#by-rule tbody tr")
    assert [shown.nth(place).get_attribute("data-rule") for place in (0, 1)] == list(PLANTED)
    seconds = [time / 1000 for time in taken["rat"]]
    low, high = stats.ttest_1samp(seconds, 0).confidence_interval()
    _, time, model_time, errors, _ = shown.first.locator("td").all_inner_texts()
    assert time == f"{mean(seconds):.2f} s\n{low:.2f} to {high:.2f}"
    assert (errors, 0.8 < float(model_time.removesuffix(" s")) < 1.3) == ("0 of 10\n0% to 28%", True)

    result = gamesim.calibrate(file, out=tmp_path / "fit", report=False)
    table = result.table("observed_and_predicted")
    for column in ("observed_time", "predicted_time"):
        times = dict(zip(table["rule"], table[column], strict=True))
        usual = mean(time for rule, time in times.items() if rule not in PLANTED)
        assert {rule: times[rule] - usual for rule in PLANTED} == pytest.approx(PLANTED, abs=0.04)


def test_a_lesson_waits_for_the_right_response(sit_down):
    tester = sit_down()
    tester.join("Ann", practise=True)
    first = tester.next_card()
    tester.respond("shout:rat")
    tester.wait(60_000)
    assert tester.next_card()["picture"] == first["picture"] == "apple"
    assert "Grab the green cloche (A)" in tester.page.inner_text("#message")
    tester.respond("grab:apple")
    assert tester.next_card()["picture"] != "apple"


def test_the_foods_and_the_fly_are_hidden_while_a_card_is_timed(tester):
    for _ in range(12):
        tester.next_card()
        assert tester.page.locator(".food:visible, .food-word:visible, #fly-piece.shown").count() == 0
        assert tester.page.locator(".colour-word:visible").all_inner_texts() == list(OWN_COLOUR.values())
        tester.play(1)


def test_the_time_is_the_events_own_and_not_that_of_handling_it(tester):
    view = tester.next_card()
    tester.wait(900 - view["upFor"])
    tester.page.evaluate(
        """(key) => dispatchEvent(Object.defineProperty(
            new KeyboardEvent("keydown", { key }), "timeStamp", { value: performance.now() - 250 }
        ))""",
        KEYS[by_the_rulebook(view)[1]],
    )
    assert outcomes(tester.rows()) == [("counted", 650)]


def test_a_held_key_and_a_second_press_are_no_responses(tester):
    tester.page.keyboard.press("Enter")
    tester.page.keyboard.down("a")
    assert tester.page.inner_text("#headline") == "Too early"
    tester.wait(850)
    assert tester.look()["upFor"] is None
    view = tester.next_card()
    tester.wait(600 - view["upFor"])
    tester.page.keyboard.down("a")
    tester.page.keyboard.up("a")
    tester.play(1)
    tester.respond("shout:fly")
    [row] = tester.rows()
    assert (outcomes([row]), row["response"]) == ([("counted", 800)], by_the_rulebook(view)[1])


def test_a_press_before_anybody_could_see_the_card_drops_it(tester):
    tester.page.keyboard.press("Enter")
    while tester.look()["upFor"] is None:
        tester.wait(50)
    tester.respond(by_the_rulebook(tester.look())[1])
    tester.play(1)
    assert outcomes(tester.rows()) == [("dropped", ""), ("counted", 800)]


@pytest.mark.parametrize(
    "leave", [HIDE_THE_TAB, "dispatchEvent(new Event('blur'))", None], ids=["hide", "blur", "reload"]
)
def test_leaving_drops_the_card_that_was_seen_and_loses_nothing_else(tester, leave):
    tester.play(2)
    tester.next_card()
    tester.page.evaluate(leave) if leave else tester.page.reload()
    tester.wait(60_000)
    assert tester.look()["isWaiting"]
    tester.play(8)
    rows = tester.rows()
    assert outcomes(rows) == [("counted", 800)] * 2 + [("dropped", "")] + [("counted", 800)] * 8
    assert {row["correct"] for row in rows} == {"1", ""}
    assert "Left out: 1 card," in tester.page.inner_text("#dropped")


def test_a_card_that_runs_out_of_time_is_an_error_and_pauses_the_game(tester):
    tester.next_card()
    tester.wait(600_000)
    assert [(row["status"], row["correct"], row["time_ms"]) for row in tester.rows()] == [
        ("counted", "0", "")
    ]


def test_mistakes_are_explained_and_cost_a_card(tester):
    tester.play(1)
    score, last_fly, wanted = 1, None, {"colour", "memory"}
    while wanted:
        view = tester.next_card()
        rule, right = by_the_rulebook(view)
        by_colour = next((food for food, colour in OWN_COLOUR.items() if colour == view["colour"]), None)
        stale = by_the_rulebook(view | {"fly": last_fly or view["fly"]})[1]
        slip = "memory" if stale != right else "colour" if rule == "food-wrong-colour" else None
        response = {"memory": stale, "colour": f"grab:{by_colour}"}[slip] if slip in wanted else right
        tester.play(1, lambda *_, response=response: (800, response))
        if slip in wanted:
            wanted.remove(slip)
            assert {"memory": "the fly's old place", "colour": "the card's colour"}[
                slip
            ] in tester.page.inner_text("#message")
        score = score + 1 if response == right else max(score - 1, 0)
        assert tester.page.inner_text("#score") == f"{score} won"
        if rule in ("fly", "fly-under-rat", "food-with-fly", "rat-with-fly"):
            last_fly = view["fly"]
    assert sorted(row["slip"] for row in tester.rows() if row["correct"] == "0") == ["colour", "memory"]


def test_blocked_storage_is_said_and_the_game_goes_on(sit_down, tmp_path):
    block = (
        "Object.defineProperty(window, '{}', {{ get() {{ throw new DOMException('', 'SecurityError') }} }});"
    )
    tester = sit_down(block.format("localStorage") + block.format("sessionStorage"))
    assert "cannot keep your times" in tester.page.inner_text("#no-storage:visible")
    tester.join("Ann")
    tester.play(3)
    tester.rows()
    tester.click("#again")
    assert (
        outcomes(read(tester.download("#tester-list :text-is('Save')", tmp_path))) == [("counted", 800)] * 3
    )


def test_testers_share_a_device_and_their_names_stay_text(sit_down, tmp_path):
    tester, cards = sit_down(), set()
    names = {"=1+1": "'=1+1", "007": "'007", "May 5": "'May 5", 'Jo "<b>", 李': 'Jo "<b>", 李'}
    for name in names:
        tester.join(name)
        tester.play(4)
        cards.add(tuple(row["card"] for row in tester.rows()))
        assert tester.page.inner_text("#result-title").endswith(name)
        tester.click("#again")
    rows = read(tester.download("#save-all", tmp_path))
    assert Counter(row["player"] for row in rows) == dict.fromkeys(names.values(), 4)
    assert len(cards) == len({row["game_id"] for row in rows}) == 4


def test_a_second_tab_takes_up_where_the_first_left_off(tester, address):
    tester.play(2)
    tester.page.keyboard.press("Escape")
    other = Tester(tester.page.context.new_page(), address, own_clock=False)
    other.click("#tester-list :text-is('Play on')")
    other.play(3)
    other.page.close()
    tester.play(1)
    assert [row["correct"] for row in tester.rows()] == ["1"] * 6


def test_a_new_page_still_saves_the_games_of_the_one_that_it_replaced(tester, tmp_path):
    tester.play(2)
    tester.page.goto(page_address(tmp_path, 6))
    assert tester.page.locator("#tester-list button").all_inner_texts() == ["Save", "Delete"]
    assert len(read(tester.download("#tester-list :text-is('Save')", tmp_path))) == 2


def test_a_phone_is_played_by_touch_without_scrolling(sit_down):
    tester = sit_down(**PHONE)
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    tester.join("", practise=True)
    for _ in range(7 + 6 + 3):
        tester.play(1)
        assert tester.page.evaluate(size) == [360, 640]
    assert (
        min(
            control.bounding_box()["height"]
            for control in tester.page.locator("[data-response]:visible").all()
        )
        >= 44
    )
    rows = tester.rows()
    assert {(row["timing"], row["correct"], row["player"][:7]) for row in rows} == {("touch", "1", "tester-")}
    assert tester.page.evaluate(size)[0] == 360
