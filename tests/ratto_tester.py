"""A scripted tester for play.html. It goes by the screen and the rulebook, not by the page's data."""

import csv
import io

OWN_COLOUR = {"apple": "green", "egg": "white", "cheese": "yellow", "fish": "blue", "chili": "red"}
KEYS = {
    **{f"grab:{food}": key for food, key in zip(OWN_COLOUR, "asdfg", strict=True)},
    **{f"shout:{food}": key for food, key in zip(sorted(OWN_COLOUR), "qwert", strict=True)},
    **{"shout:fly": "j", "shout:rat": "k", "knock": "Space"},
}
#: Notes when the card turned, and where the fly was last to be seen.
EYES = """
window.seen = {};
new MutationObserver(() => {
  const [card, fly, cup] = ["card", "fly-piece", "cup-piece"].map((id) => document.getElementById(id));
  if (!card) return;
  const place = (piece) => piece.className.match(/at-(\\w+)/)?.[1];
  if (fly.classList.contains("shown")) seen.fly = place(fly);
  seen.cup = place(cup);
  seen.turnedAt = card.className === "up" ? seen.turnedAt ?? performance.now() : null;
}).observe(document, { subtree: true, attributeFilter: ["class"] });
window.look = () => ({
  fly: seen.fly,
  cup: seen.cup,
  upFor: seen.turnedAt == null ? null : performance.now() - seen.turnedAt,
  picture: document.getElementById("card-picture").getAttribute("href")?.slice(1),
  colour: document.getElementById("card-word").textContent,
  stage: document.getElementById("stage").textContent,
  canKnock: !document.querySelector(".knock").hidden,
  isWaiting: document.getElementById("go").checkVisibility(),
  isOver: document.getElementById("results").checkVisibility(),
});
"""


def by_the_rulebook(view):
    """The rule and the right response, with the default settings."""
    picture, fly, cup = view["picture"], view["fly"], view["cup"]
    if picture == "fly":
        return "fly-under-rat" if fly == cup else "fly", f"grab:{fly}"
    if picture == "rat":
        return ("rat-with-fly", "shout:fly") if fly == cup else ("rat", f"shout:{cup}")
    if picture == cup:
        return "food-under-rat-and-fly" if fly == cup else "food-under-rat", "shout:rat"
    if picture == fly:
        return "food-with-fly", "shout:fly"
    if view["colour"] != OWN_COLOUR[picture]:
        return "food-wrong-colour", f"grab:{picture}"
    return ("knock", "knock") if view["canKnock"] else ("food-own-colour", f"grab:{picture}")


class Tester:
    """Plays on a clock that stands still until `wait` moves it."""

    __test__ = False

    def __init__(self, page, address, touch=False, own_clock=True):
        self.page, self.touch = page, touch
        if own_clock:
            page.clock.install(time=0)
            page.clock.pause_at(3600)
        page.add_init_script(EYES)
        page.goto(address)

    def wait(self, milliseconds):
        self.page.clock.run_for(max(round(milliseconds), 0))

    def look(self):
        return self.page.evaluate("look()")

    def click(self, selector):
        self.page.locator(selector).click(force=True)

    def join(self, name, practise=False):
        self.page.fill("#name", name)
        self.page.keyboard.press("Enter")
        if not practise:
            self.click("#skip")

    def next_card(self):
        """Waits for a card to turn. None once the results are up."""
        for _ in range(50):
            view = self.look()
            if view["isOver"]:
                return None
            if view["isWaiting"]:
                self.page.keyboard.press("Enter")
            elif view["upFor"] is not None:
                return view
            else:
                self.wait(400)
        raise AssertionError("no card turned")

    def respond(self, response):
        if self.touch:
            self.page.locator(f'[data-response="{response}"]').tap(force=True)
        else:
            self.page.keyboard.press(KEYS[response])

    def play(self, cards=1000, plan=lambda rule, response: (800, response)):
        """`plan` gives the milliseconds to take and the response to make."""
        for _ in range(cards):
            if (view := self.next_card()) is None:
                return
            milliseconds, response = plan(*by_the_rulebook(view))
            self.wait(milliseconds - view["upFor"])
            self.respond(response)

    def download(self, selector, folder):
        with self.page.expect_download() as started:
            self.click(selector)
        path = folder / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def rows(self):
        """Stops, and reads the timings that the results offer."""
        if not self.look()["isOver"]:
            self.page.keyboard.press("Escape")
            self.click("#stop")
        return list(csv.DictReader(io.StringIO(self.page.input_value("#csv-text"))))
